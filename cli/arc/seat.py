"""An ARC seat: what it offers, and what it may record."""

from collections.abc import Iterator

from ...core.arc.checks import DIFFICULTIES, HARMS
from ...events.arc import commands as c
from ...events.base import Command
from ...projections.arc.character import APPROACHES, HEALTH, SKILLS, ArcCharacter
from ...projections.arc.state import ArcState as State
from ...projections.arc.world import CATEGORIES
from ..serve import forms
from ..serve.forms import MODIFIER, Control, Move, Panel, Seat, choice, flag, someone, steps, text

# A reroll or an assist draws on a second character, and a Bond is an award, so the Narrator records those.
_CHECKING = "who skill approach difficulty dice mod"
ALLOWED: dict[type[Command], str] = {
    c.SkillCheck: _CHECKING,
    c.Attack: f"{_CHECKING} target far",
    c.Choose: "who choice text",
    c.Upgrade: "who pay",
    c.Advantage: "who target skill",
    c.UsePower: "who power target",
    c.Fall: "who choice dice",
    c.Declare: "plans",
}


def panels(state: State, hero: ArcCharacter) -> Iterator[Panel]:
    if hero.state == "fallen":
        yield Panel("You have fallen", list(_fall(state, hero)), "now")
    if hero.id in state.world.open_ties:
        yield Panel("A tie: choose", list(_tie(hero)), "now")
    if entry := state.world.last_checks.get(hero.id):
        yield Panel("Lift it one step", list(_upgrades(state, hero)), "now", mends=entry)
    ranked = [skill for skill in SKILLS if hero.skills.get(skill)]
    yield Panel("Skills", [_check(state, hero, skill) for skill in ranked], "scores")
    yield Panel("Attack", [_attack(state, hero, skill) for skill in HARMS])
    yield Panel("Spells and techniques", list(_powers(state, hero)))
    yield Panel("Your plan", list(_plans(state, hero)))
    yield Panel("Skills without a rank", [_check(state, hero, each) for each in SKILLS if each not in ranked], "folded")
    yield Panel("Other moves", [*_advantage(state, hero, ranked), forms.any_dice(state, hero)], "folded")


def _checking(state: State, hero: ArcCharacter) -> list[Control]:
    approaches = {each: f"{each.capitalize()} {hero.gauges[each].now}" for each in APPROACHES}
    return [
        choice("Approach", "", approaches, start=False),
        steps("Difficulty", "--difficulty", DIFFICULTIES),
        forms.dice(state, "Your die; after a 1, a second", 2, 6),
        MODIFIER,
    ]


def _check(state: State, hero: ArcCharacter, skill: str) -> Move:
    rank = hero.skills.get(skill)
    return Move(skill.capitalize(), ["check", hero.id, skill], _checking(state, hero), figure=str(rank or ""))


def _attack(state: State, hero: ArcCharacter, skill: str) -> Move:
    asks = [someone(state, hero, ""), Control("fixed", "", chosen=skill), *_checking(state, hero)]
    asks.append(flag("No enemy who stands ground is near", "--far"))
    rank, note = str(hero.skills.get(skill, 0)), f"Harms {HARMS[skill].capitalize()}"
    return Move(skill.capitalize(), ["attack", hero.id], asks, figure=rank, note=note)


def _tie(hero: ArcCharacter) -> Iterator[Move]:
    for word, label in (("consequence", "Succeed"), ("opportunity", "Fail")):
        asks, note = [text("What it is, if you know", "")], f"With {'an' if word[0] == 'o' else 'a'} {word}"
        yield Move(label, ["choose", hero.id, word], asks, label, note=note)


def _upgrades(state: State, hero: ArcCharacter) -> Iterator[Move]:
    cost = state.number("upgrade-cost")
    for track in (track for track in HEALTH if hero.gauges[track].now >= cost and hero.state == "standing"):
        label = f"Pay {cost} {track.capitalize()}"
        yield Move(label, ["upgrade", hero.id, track], verb=label)


def _fall(state: State, hero: ArcCharacter) -> Iterator[Move]:
    die = forms.dice(state, "Your die; after a repeat, another", 0, 6)
    yield Move("Live", ["fall", hero.id, "live"], [die], note="Roll a consequence. A 6 is death")
    yield Move("Die", ["fall", hero.id, "die"], verb=f"Let {hero.name} die")


def _powers(state: State, hero: ArcCharacter) -> Iterator[Move]:
    asks = [someone(state, hero, "--target", default="Nobody")]
    for id, power in hero.powers.items():
        uses = f"{power.uses.now}/{power.uses.most}"
        yield Move(power.name, [power.kind, "use", hero.id, id], asks, "Spend one use", uses)


def _plans(state: State, hero: ArcCharacter) -> Iterator[Move]:
    plans = state.world.conflict.plans if state.world.conflict else {}
    for plan, doing in CATEGORIES.items() if hero.id in plans else ():
        words = ["conflict", "declare", f"{hero.id}={plan}"]
        yield Move(doing.capitalize(), words, verb="Declare it", figure="✓" * (plans[hero.id] == plan))


def _advantage(state: State, hero: ArcCharacter, ranked: list[str]) -> Iterator[Move]:
    if ranked:
        skills = {skill: f"{skill.capitalize()} {hero.skills[skill]}" for skill in ranked}
        asks = [someone(state, hero, "", friendly=True), choice("Skill", "", skills)]
        yield Move("Give an advantage", ["advantage", hero.id], asks, "Give it")


SEAT = Seat(ALLOWED, panels)
