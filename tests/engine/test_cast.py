"""The cast against a plain dict, and its name index against a search of every name."""

import copy
import random

import pytest
from msgspec.json import decode
from rosebook.core.rules import game, name_index, names
from rosebook.events import common as c
from rosebook.projections.cast import PAGE

GAMES = ("blue-rose", "arc", "redwood")
SYLLABLES = ("a", "ri", "Kel", "é", "Ø", "d'", "-", " ", " ", " 1", "2", "ß", "Ж", "न्", "_", ".", "#", "ﬁ", "\uff13")


def begun(system):
    rules = game.load(system)
    state = rules.new_state()
    rules.fold.evolve(
        state, [c.CampaignBegan("Test", {name: rule.default for name, rule in rules.house_rules.items()})]
    )
    return rules.fold.evolve, state


def plainly(state):
    return copy.deepcopy(dict(state.copy().characters.items()))


def any_event(rng, state):
    known = state.characters.keys()
    if not known or rng.random() < 0.4:
        who = f"@{len(known) + 1000}.{rng.randint(1, 2)}"
        return c.CharacterAdded(who, f"N{rng.randrange(2)}{who}", {"kind": "npc"}, rng.choice(("", "Rat")))
    keys = rng.choice(
        ({"player": rng.choice("ab")}, {"name": f"R{rng.randrange(9)}"}, {"kind": rng.choice(("pc", "npc"))})
    )
    return rng.choice(
        (c.SheetSet(rng.choice(known), keys), c.ItemGained(known[0], "rope", 1), c.ItemLost(known[0], "rope", 1))
    )


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_copies_go_their_own_ways(system, seed):
    rng, (evolve, first) = random.Random(seed), begun(system)
    start = [c.CharacterAdded(f"@{n}", f"Old {n}", {"kind": "npc"}) for n in range(2, 2 * PAGE - 5)]
    evolve(first, start)
    lines = [(first, start)]
    for _ in range(60):
        state, events = rng.choice(lines)
        if rng.random() < 0.3:
            lines.append((state.copy(), [*events]))
        else:
            events.append(any_event(rng, state))
            evolve(state, events[-1:])
    sheets = [plainly(state) for state, _ in lines]
    for (state, events), ours in zip(lines, sheets, strict=True):
        _, alone = begun(system)
        evolve(alone, events)
        assert state == alone == decode(state.encoded(), type=type(state))
        assert state.encoded() == alone.encoded()
        assert state.characters.names() == [each.name for each in ours.values()]
        assert list(state.characters.hero_ids) == [id for id, each in ours.items() if each.kind == "pc"]
        assert state.characters.group("Rat") == [id for id, each in ours.items() if each.group == "Rat"]
        for (other, _), theirs in zip(lines, sheets, strict=True):
            differing = [id for id in ours | theirs if ours.get(id) != theirs.get(id)]
            assert state.characters.differing(other.characters) == differing
            assert (state.characters == other.characters) == (not differing)


def test_only_those_who_are_asked_for_are_decoded():
    evolve, state = begun("blue-rose")
    evolve(state, [c.CharacterAdded(f"@{n}", f"Guard {n}", {"kind": "npc"}) for n in range(2, 500)])
    stored = decode(state.encoded(), type=type(state))
    changed = stored.copy()
    evolve(changed, [c.SheetSet(names.character(changed, "g77"), {"health": 3})])
    assert stored.unlike(changed) == ["@77"]
    assert list(stored.characters.in_play) == list(changed.characters.in_play) == ["@77"]
    assert (
        sum(ours is not theirs for ours, theirs in zip(stored.characters.pages, changed.characters.pages, strict=True))
        == 1
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_what_a_search_of_every_name_does(seed):
    rng, (evolve, state) = random.Random(seed), begun("redwood")

    def word(most):
        return "".join(rng.choices(SYLLABLES, k=rng.randint(1, most)))

    for n in range(2, 60):
        evolve(state, [c.CharacterAdded(f"@{n}", word(5), {}, rng.choice(("", word(2))))])
        everyone = state.characters.names()
        for typed in (*(word(3) for _ in range(15)), rng.choice(everyone).upper()):
            assert names.starting(state, typed) == names.by_start(typed, everyone)
            assert names.called(state, typed) == names.candidates(typed, everyone)
            assert names.candidates(typed, names.narrowed(typed, everyone)) == names.candidates(typed, everyone)
            same = [id for id, each in state.characters.items() if names.identity(each.name) == names.identity(typed)]
            assert names.namesakes(state, typed) == same


def test_looking_for_a_namesake_reads_no_other_name():
    class Watched(str):
        def __eq__(self, other):
            compared.append(self)
            return super().__eq__(other)

        __hash__ = str.__hash__

    class Text(str):
        def split(self, separator):
            return map(Watched, super().split(separator))

    def spell(text):
        spelled.extend(text.split(name_index.START))
        return Text(text)

    (evolve, state), compared, spelled = begun("redwood"), [], []
    for n in range(2, 200):
        assert name_index.listed_as(state.characters, spell, f"Guard {n}") == []
        evolve(state, [c.CharacterAdded(f"@{n}", f"Guard {n}", {})])
    assert (compared, spelled) == ([], state.characters.names()[:-1])


def test_a_namesake_who_joins_a_copy_is_not_in_the_original():
    evolve, state = begun("redwood")
    later = state.copy()
    evolve(later, [c.CharacterAdded("@2", "Wren", {}), c.CharacterAdded("@3", "WREN", {})])
    assert (names.namesakes(later, "wren"), names.namesakes(state, "wren")) == (["@2", "@3"], [])
