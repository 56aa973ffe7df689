"""Reading a short line into its long form, by the fields that its command declares.

Every way of taking the words is followed to its end. One whole reading is the line's meaning. Of several, that of
the long form wins, and otherwise the line is refused with all of them.
"""

from collections.abc import Iterator, Mapping, Sequence

import click
from msgspec.structs import replace

from ...core import Refusal
from ...core.prose import listed
from ...core.rules import names
from ...core.rules.game import provided
from ...core.rules.people import JOINING
from .app import App
from .command_types import Recording
from .fields import Field, PartialCommand
from .name_spans import KINDS, check_amount, name_lengths, new_name_length
from .option_reader import OptionReader
from .reading import Grammar, Reading, Unclear, Unplaced, longest
from .syntax import FREE_TEXT, PEOPLE, is_dashed, is_numeric

MOST_STEPS = 5_000
# A failed reading ranks by the words that it took. These two come between none and one.
UNFINISHED, NO_ACTOR = 0.25, 0.5


class Nobody(Refusal):
    """A word in a character's place that names none. Suggestions are slow to find, so they wait until it is shown."""


def _explained(reading: Reading, refusal: Refusal) -> Refusal:
    try:
        if isinstance(refusal, Nobody):
            names.character(reading.state, refusal.message)
    except Refusal as with_suggestions:
        return with_suggestions
    return Refusal(f"'{refusal.message[:40]}' is no one character.") if isinstance(refusal, Nobody) else refusal


def grammar_of(app: App) -> Grammar:
    return provided(app.campaign.game.system, "cli.short_lines", "GRAMMAR", Grammar())


def read(
    app: App, command: click.Command, path: str, words: Sequence[str], amended: Mapping[str, str] | None = None
) -> Reading | None:
    """The line's one reading, or None if it is to be taken as it stands.

    With `amended`, the fields of an entry, the words are only the options and keys that change.
    """
    grammar = grammar_of(app) if isinstance(command, Recording) else Grammar()
    start = Reading(app, command, words, path)
    if amended is not None:
        start.slots = tuple(replace(slot, required=False) for slot in start.slots if slot.holds.kind == "keys")
        start.values = dict(amended)
    return Reader(grammar, list(words)).choose(start)


class Reader:
    """The search for the readings of one line."""

    def __init__(self, grammar: Grammar, words: list[str]) -> None:
        self.grammar, self.words = grammar, words
        self.options = OptionReader(grammar)
        self.failures: list[tuple[float, Reading, Refusal]] = []

    def choose(self, start: Reading) -> Reading | None:
        whole = [*self._whole([start])]
        if not any(map(self._names_actor_in_full, whole)):
            whole += self._whole([*self._implied(start)])
        whole = list({tuple(each.words()): each for each in whole}.values())
        if any(not each.short for each in whole):
            return None
        if len(whole) > 1:
            readings = listed((f"`{each.line()}`" for each in whole), "or", most=4)
            raise Unclear(f"That could be {readings}.", "Type the one that you mean.")
        if not whole:
            self._refuse(start)
        return next(iter(whole), None)

    def _implied(self, start: Reading) -> Iterator[Reading]:
        if not (start.slots and start.slots[0].name == "who"):
            return
        try:
            name = self.grammar.actor(start, self.words)
        except Refusal as refusal:
            self.failures.append((NO_ACTOR, start, refusal))
            return
        if name:
            reading = start.fork()
            reading.place(start.slots[0], name)
            reading.slots, reading.short, reading.implied = start.slots[1:], True, True
            yield reading

    def _names_actor_in_full(self, reading: Reading) -> bool:
        actor = reading.actor if "who" in reading.values else None
        return actor is not None and names.plain(actor.name) == names.plain(reading.values["who"])

    def _whole(self, pending: list[Reading]) -> Iterator[Reading]:
        pending.reverse()
        for _ in range(MOST_STEPS):
            if not pending:
                return
            reading = pending.pop()
            if reading.at < len(self.words):
                try:
                    pending += self._next(reading)
                except Unclear:
                    raise
                except Refusal as refusal:
                    skips_a_name = isinstance(refusal, Nobody) and refusal.message.lower() in _fixed_choices(reading)
                    self.failures.append((UNFINISHED if skips_a_name else reading.at, reading, refusal))
            elif missing := [slot for slot in reading.slots if slot.required and slot.name not in reading.values]:
                shown = missing[0].holds.shown or missing[0].name.upper()
                usage = " ".join(each.holds.shown or each.name.upper() for each in reading.syntax.slots)
                lack = Unplaced(f"That line lacks its {shown}.", f"Type `rosebook {reading.path} {usage}`.")
                self.failures.append((UNFINISHED, reading, lack))
            else:
                yield reading
        raise Unclear("That line has too many words to read in its short form.", "Give its options their dashes.")

    def _refuse(self, start: Reading) -> None:
        """Raise the fault of the reading that came furthest, unless the command itself can say it as well."""
        failures = ((reached, reading, _explained(reading, refusal)) for reached, reading, refusal in self.failures)
        reached, reading, refusal = max(failures, key=lambda each: (each[0], "Did you mean" in each[2].hint))
        loose = start.syntax.loose(self.words) or []
        placed = start.syntax.placed(loose)
        if placed is not None and not reading.implied and reached != NO_ACTOR:
            # A correction may use a name that its character got later, which only the rules can find.
            misnamed = not reading.arguments and not reading.short and not any(word[:1] == "-" for word in loose)
            if start.syntax.is_plain(placed) or (misnamed and not isinstance(refusal, Unplaced)):
                return
        if isinstance(refusal, Unplaced) and not reading.short:
            return
        raise refusal

    def _next(self, reading: Reading) -> list[Reading]:
        """The ways of taking the next word."""
        rest, slot = self.words[reading.at :], reading.slots[0] if reading.slots else None
        if is_dashed(rest[0]):
            return [self.options.named(reading, rest[0].partition("=")[0], rest)]
        if slot is None:
            return self.options.bare(reading, rest)
        if slot.holds.kind in PEOPLE:
            return self._people(reading, slot, rest)
        if pair := self._pair(reading, slot, rest):
            taken = _placed(reading, slot, [pair[0]], pair[1])
            taken.short = True
            return [taken]
        nameless = slot.holds.kind == "by character" and not reading.is_someone(rest[0].partition("=")[0])
        if nameless and self.grammar.word(taken := reading.fork(), rest[:1]):
            return [taken.advanced(1)]
        if self._fills(reading, slot, rest[0]):
            return self._argument(reading, slot, rest)
        return self.options.bare(reading, rest)

    def _argument(self, reading: Reading, slot: Field, rest: list[str]) -> list[Reading]:
        if not slot.phrase:
            is_new = reading.command.name == "add" and not reading.arguments
            count = new_name_length(reading, rest) if is_new else self.grammar.span(reading, slot.name, rest) or 1
            return [_placed(reading, slot, [" ".join(rest[:count])], count)]
        try:
            count = self._span(reading, slot, rest)
        except Refusal:
            if not reading.syntax.dashless(rest[0]):
                raise
            return self.options.bare(reading, rest)
        return [_placed(reading, slot, rest[:count], count)]

    def _pair(self, reading: Reading, slot: Field, rest: list[str]) -> tuple[str, int] | None:
        """KEY=VALUE from `health 20`, `npc` or `Ila stand`, and how many words that took."""
        if slot.holds.kind == "keys" and reading.command.name in ("add", "set"):
            game, key = reading.app.campaign.game, names.plain(rest[0])
            if key in KINDS:
                return f"kind={key}", 1
            # `dex -1` could be a value or a change.
            has_value = rest[1:] and "=" not in rest[1] and rest[1][:1] not in "+-"
            if has_value and (key in game.aliases or key in map(names.plain, game.keys)):
                return f"{rest[0]}={rest[1]}", 2
        if slot.holds.kind == "by character" and (then := slot.holds.then) and not callable(then.choices):
            count = next(iter(name_lengths(reading, rest)), 0)
            value = "".join(rest[count : count + 1]).lower()
            if count and value in then.choices and not reading.is_someone(value):
                return f"{' '.join(rest[:count])}={value}", count + 1
            if count > 1:
                return " ".join(rest[:count]), count
        return None

    def _fills(self, reading: Reading, slot: Field, word: str) -> bool:
        kind, flag = slot.holds.kind, reading.syntax.dashless(word)
        if kind in FREE_TEXT or (kind == "dice" and slot.phrase):
            return True
        if kind == "keys":
            key, equals, _ = word.partition("=")
            in_a_name = slot.holds.after_a_name and not (equals or "=" in "".join(reading.arguments))
            if word.lower() in JOINING and not in_a_name:
                return False
            return not flag or in_a_name or bool(equals and names.by_start(key, reading.app.campaign.game.keys))
        if kind in ("name", "file"):
            return not (flag and "=" in word)
        fixed = _fixed_choices(reading)
        if reading.implied and not callable(slot.holds.choices) and slot.holds.choices and not slot.phrase:
            return bool(names.by_start(word, fixed) or len(reading.arguments) > 2)
        if kind == "choice" and is_numeric(word) and reading.has("--dice"):
            return False
        return not flag or word.lower() in fixed or (slot.phrase and "=" not in word)

    def _span(self, reading: Reading, slot: Field, rest: list[str]) -> int:
        free = slot.holds.kind in FREE_TEXT or slot.holds.kind == "dice"
        ends = (is_dashed(word) or (not free and "=" in word and reading.syntax.dashless(word)) for word in rest)
        words = rest[: next((index for index, ended in enumerate(ends) if ended), len(rest))]
        words = words[: max(1, len(words) - len(reading.slots[1:]))]
        if (count := self.grammar.span(reading, slot.name, words)) is not None:
            return count
        if slot.holds.kind == "choice" and len(words) > 1:
            return longest(
                words, slot.holds.offered(PartialCommand(reading.app.campaign.view(), reading.values))
            ) or len(words)
        return len(words)

    def _people(self, reading: Reading, slot: Field, rest: list[str]) -> list[Reading]:
        """A name in a character's place; and whatever else the same word could be."""
        counts = name_lengths(reading, rest)
        aimed = counts and reading.implied and slot.name == "target"
        if aimed and names.called(reading.state, " ".join(rest[: counts[0]])) == [reading.values["who"]]:
            raise Refusal(f"It is {reading.values['who']}'s own turn.", "Name their target, or say who acts.")
        if (
            aimed
            and not any(map(reading.is_someone, rest[counts[0] :][:1]))
            and reading.actor.kind == "pc"
            and _is_hero(reading, " ".join(rest[: counts[0]]))
        ):
            actor = reading.values["who"]
            raise Unclear(f"It is {actor}'s turn, and that would aim at a hero.", "Say who acts, before the target.")
        found = [_placed(reading, slot, [" ".join(rest[:count])], count) for count in counts]
        if counts and counts[0] > 1 and rest[counts[0] - 1].isdecimal():
            check_amount(reading, rest[: counts[0]], rest[counts[0] :])
        if slot.repeats and reading.slots[1:] and not counts and not reading.syntax.dashless(rest[0]):
            passed = reading.fork()
            passed.slots = reading.slots[1:]
            return [passed]
        exact = names.is_name(reading.state, rest[0])
        if reading.syntax.is_marked(rest[0]) and not exact and not (counts and rest[0].lower() == "all"):
            try:
                return found + self.options.bare(reading, rest)
            except Refusal:
                if not found:
                    raise
        if not found and slot.repeats and self.grammar.word(taken := reading.fork(), rest[:1]):
            return [taken.advanced(1)]
        if not found:
            raise Nobody(rest[0])
        return found


def _is_hero(reading: Reading, typed: str) -> bool:
    return names.called(reading.state, typed) in ([each.name] for each in reading.state.characters.heroes())


def _fixed_choices(reading: Reading) -> list[str]:
    """The words, such as skills, that the arguments still to come are chosen from."""
    held = [each.holds.choices for each in reading.slots]
    return [choice for choices in held if not callable(choices) for choice in choices]


def _placed(reading: Reading, slot: Field, words: list[str], count: int) -> Reading:
    taken = reading.advanced(count)
    taken.place(slot, *words)
    taken.short = reading.short or count > len(words)
    if not (slot.repeats or (slot.phrase and slot.holds.kind in (*FREE_TEXT, "dice") and not reading.slots[1:])):
        taken.slots = reading.slots[1:]
    return taken
