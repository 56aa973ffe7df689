"""What bare words and numbers mean in Blue Rose's short lines.

The tables of actions, stunts and arcana are loaded only by a line that needs them.
"""

import re
from collections.abc import Sequence

from ...core import Refusal
from ...core.blue_rose.house_rules import DIFFICULTIES
from ...core.blue_rose.tables import focuses
from ...core.blue_rose.tables.corrupt_acts import CORRUPT_ACTS
from ...core.prose import quoted
from ...core.rules import names
from ...events.blue_rose import commands as c
from ...events.common.calls import CallForRoll
from ...projections.blue_rose import gear
from ..framework.name_spans import name_lengths
from ..framework.reading import Grammar, Reading, Unclear, latest_roller, longest
from ..framework.syntax import is_dashed, is_numeric

FACES = re.compile(r"[1-6]{3}|[1-6],[1-6],[1-6]")
MOST_CALLED = 30
TESTED = ("what", "--what", "--test", "--fatigue_test", "--focus", "--vs")


class BlueRoseGrammar(Grammar):
    def actor(self, reading: Reading, words: Sequence[str]) -> str | None:
        from ...core.blue_rose import implied

        state, found = reading.state, None
        match reading.struct:
            case c.Stunt:
                from .short_stunts import starts_one

                found = implied.with_stunt_points(state) if not words or starts_one(reading, words[0]) else None
            case c.Attack:
                found = implied.next_to_act(state, "major", "attack")
            case c.Cast:
                from ...core.blue_rose.arcana import lore

                found = implied.next_to_cast(state, lambda each: longest(words, lore.castable(state, each)))
            case c.Act:
                from .short_actions import named_first

                action = named_first(words)
                found = implied.next_to_act(state, action.cost or "major") if action else None
            case c.Test:
                found = implied.next_to_act(state)
            case c.SpendConviction if words and words[0].lower() == "reroll":
                return latest_roller(reading, state.world.last_tests, "test")
        return found.name if found else None

    def span(self, reading: Reading, field: str, words: Sequence[str]) -> int | None:
        if field == "what":
            count = reading.plain_words(words)
            if reading.struct is not CallForRoll:  # which may also be for fatigue or corruption
                focuses.read(" ".join(words[:count]), reading.actor)
            return count
        if field == "other":
            return _other_span(reading, words)
        if field in TESTED:
            return _tested_span(words)
        if field == "--weapon":
            return longest(words, (*_weapons(reading), *gear.WEAPONS))
        if field == "--tn" and names.plain(" ".join(words[:2])) == "nigh impossible":
            return 2
        return _name_span(reading, field, words) if issubclass(reading.struct or str, c.Rolling) else None

    def check_value(self, reading: Reading, flag: str, taken: Sequence[str], words: Sequence[str]) -> None:
        if reading.struct is not c.Test or reading.syntax.options[flag].name != "vs":
            return
        if not words or is_dashed(words[0]) or (taken and (is_numeric(words[0]) or "=" in words[0])):
            name = quoted(taken[0]) if taken and reading.is_someone(taken[0]) else "NAME"
            hint = f"Put an ability or focus after the name, like `vs {name} seeing`."
            raise Unclear("An opposed test needs the opponent, and what they test.", hint)

    def number(self, reading: Reading, word: str) -> None:
        _refuse_spaced_faces(reading)
        first, *later = word.split("/")
        if first:
            _first_number(reading, first)
        flags = _later_rolls(reading) if later else []
        if len(later) > len(flags):
            rolls = ", then ".join(flag[2:].removesuffix("-dice") for flag in flags)
            raise Refusal(f"{word[:40]} has more rolls than that can have.", f"After the test: {rolls or 'none'}.")
        for flag, faces in zip(flags, later, strict=False):
            if faces:
                reading.give(flag, _with_commas(faces))

    def signed(self, reading: Reading, word: str) -> str | None:
        if reading.options[-2:-1] == ("--vs-dice",) and reading.has("--vs-mod"):
            raise Unclear(f"That could be mod={word[:20]} or vs-mod={word[:20]}.", "Type the one that you mean.")
        return next(filter(reading.has, ("--mod", "--damage-mod")), None)

    def word(self, reading: Reading, words: Sequence[str]) -> int:
        if names.plain(" ".join(words[:2])) == "nigh impossible" and reading.has("--tn"):
            reading.give("--tn", "nigh-impossible")
            return 2
        if reading.struct is c.FormRelationship and " " in words[0] and not reading.slots:
            reading.give("--bond", words[0])
            return 1
        if words[0].lower() == "rolled" and words[1:] and FACES.match(words[1]):
            return 1
        for count in (3, 2):  # `all out`, `coup de grace`
            if len(words) >= count and reading.syntax.dashless("-".join(words[:count])) and reading.struct is c.Attack:
                reading.give(reading.syntax.dashless("-".join(words[:count])))
                return count
        if reading.has("--with") and not reading.slots and not reading.is_given("--with"):
            for count in range(reading.plain_words(words), 0, -1):
                if names.candidates(" ".join(words[:count]), _weapons(reading)):
                    reading.give("--with", " ".join(words[:count]))
                    return count
        return super().word(reading, words)

    def by_name(self, value: str) -> str:
        return "--mod" if value[0] in "+-" else "--dice" if FACES.fullmatch(value) else "--total"

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        numbers = [word for word in words[1:] if is_numeric(word)]
        match group:
            case "fatigue" | "corruption" if any(map(_is_of_a_test, words[1:])):
                return ["test", *words]
            case "fatigue" | "corruption" if not numbers or numbers[-1].startswith("+"):
                return ["add", *words] if numbers or len(words) == 1 else None
            case "fatigue" | "corruption" if numbers[-1].isdecimal():
                line = " ".join(map(quoted, words))[:120]
                raise Unclear(
                    f"That could be `{group} add {line}` or `{group} test {line}`.", "Type the one that you mean."
                )
            case "fatigue" | "corruption" if numbers[-1].startswith("-"):
                name = " ".join(quoted(word) for word in words if word != numbers[-1])[:120]
                raise Unclear(
                    f"`{group}` only adds.", f"Type `set {name} {group}-={numbers[-1][1:9]}`, or undo the entry."
                )
            case "relationship" if len(words) > 1 and words[0].lower() not in ("set", "change", "raise", "lower"):
                return ["form", *words]
            case "conviction" if numbers == ["+1"]:
                return ["gain", *(word for word in words if word != "+1")]
            case "conviction" if {"reroll", "dodge", "surge", "recover", "stabilize", "resist"} & set(words):
                return ["spend", *words]
            case "encounter" if len(words) > 1:
                return ["start", *words]
        return None


def _is_of_a_test(word: str) -> bool:
    """Whether a word gives faces or a TN."""
    key = word.lower().lstrip("-").partition("=")[0]
    return bool(FACES.fullmatch(word.rpartition("=")[2])) or key in ("tn", *DIFFICULTIES, *CORRUPT_ACTS)


def _other_span(reading: Reading, words: Sequence[str]) -> int:
    """The other side of a relationship is one word, unless more of them spell a character's name."""
    lengths = name_lengths(reading, list(words))
    count = next((count for count in lengths if names.called(reading.state, " ".join(words[:count]))), 1)
    *name, last = words[:count]
    has_intensity = any(word.isdecimal() or "intensity" in word.lower() for word in words[count:])
    if name and last.isdecimal() and reading.struct is c.FormRelationship and not has_intensity:
        message = f"That could be {' '.join(name)} {last}, or {' '.join(name)} with an Intensity of {last}."
        raise Unclear(message, f"Put quotes round the name, or type intensity={last}.")
    return count


def _weapons(reading: Reading) -> list[str]:
    return [gear.weapon(each).name for each in reading.actor.weapons] if reading.actor else []


def _tested_span(words: Sequence[str]) -> int:
    """As an option's value, a test is one word, unless more of them spell a known focus."""
    ability = int(words[0].lower() in (*focuses.FOCUSES, *focuses.ABILITY_ALIASES))
    known = [focus for listed in focuses.FOCUSES.values() for focus in listed.split(", ")]
    whole = [
        focus for focus in known if any(names.plain(word) in names.words_of(focus) for word in words[ability:][:2])
    ]
    return ability + longest(words[ability:], whole)


def _name_span(reading: Reading, field: str, words: Sequence[str]) -> int | None:
    match field:
        case "stunt":
            from .short_stunts import span
        case "words":
            from .short_actions import span
        case "arcanum":
            from .short_arcana import span
        case _:
            return None
    return span(reading, words)


def _with_commas(faces: str) -> str:
    return faces if "," in faces else ",".join(faces)


def _refuse_spaced_faces(reading: Reading) -> None:
    words = reading.line_words[reading.at - 1 : reading.at + 2]
    if len(words) == 3 and FACES.fullmatch(faces := "".join(words)) and issubclass(reading.struct or str, c.Rolling):
        raise Unclear(f"{' '.join(words)} looks like faces.", f"Type them together: {faces}.")


def _first_number(reading: Reading, word: str) -> None:
    attacks = reading.struct is c.Attack
    if reading.struct is c.Act:
        from .short_actions import strikes

        attacks = strikes(reading)
    if reading.struct is c.Stunt:
        from ...core.blue_rose.stunts.buying import find

        if not (reading.actor and "stunt" in reading.values):
            raise Refusal("That line names no stunt.", "Put the stunt before its number.")
        row = find(reading.state, reading.actor, reading.values["stunt"])[0]
        if not (attacks := row.grants == "attack"):
            return reading.give("--points", word) if row.step else reading.give("--dice", _with_commas(word))
    if reading.struct in (c.Damage, c.Heal) and re.search(r"(?i)d[\d%]", reading.values.get("amount", "")):
        return reading.give("--dice", word)
    if reading.struct is c.FormRelationship:
        return reading.give("--intensity", word)
    if reading.struct is CallForRoll and word.isdecimal() and int(word[:3]) <= MOST_CALLED:
        return reading.give("--tn", word)
    if not issubclass(reading.struct or str, c.Rolling):
        raise Refusal(f"It is not clear what {word[:20]} is.", reading.ways_to_give(word[:20]))
    if FACES.fullmatch(word):
        return reading.give(_whose_faces(reading, word), _with_commas(word))
    if attacks and reading.is_given("--dice", "--total"):
        return reading.give("--damage", word)
    if not word.isdecimal() or len(word) > 2 or int(word) > MOST_CALLED:
        hint = "Three digits from 1 to 6 are the faces. For so high a number, type tn=N or total=N."
        raise Unclear(f"{word[:20]} looks like mistyped faces.", hint)
    if reading.struct is c.Cast:
        raise Unclear(f"That could be tn={word} or total={word}.", "Type the one that you mean.")
    if reading.options[-3:-2] in (("--vs",), ("--against",)):
        raise Unclear(f"That could be tn={word} or vs-total={word}.", "Type the one that you mean.")
    return reading.give("--tn" if reading.has("--tn") and not attacks else "--total", word)


def _whose_faces(reading: Reading, word: str) -> str:
    """Once the actor has a roll, faces after `vs` are those of the opponent who was named last."""
    opponents = sum(flag in ("--vs", "--against") for flag in reading.options)
    if not (opponents and reading.is_given("--dice", "--total")):
        return "--dice"
    if reading.options.count("--vs-dice") != opponents - 1:
        raise Unclear(f"It is not clear whose faces {word} are.", "Put each side's faces straight after what it tests.")
    return "--vs-dice"


def _later_rolls(reading: Reading) -> list[str]:
    """The options for what the actor rolls after the test, in order."""
    if reading.struct is c.Cast:
        from .short_arcana import later_rolls

        return later_rolls(reading)
    return ["--damage-dice"] if reading.has("--damage-dice") and reading.has("--total") else []


GRAMMAR = BlueRoseGrammar()
