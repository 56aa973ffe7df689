"""Rulings: what a game's rules may read, roll, object to and conclude."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import PARTY, Command, Event, Faces
from ...events.entry import EVERYONE, Called, Check, Modifier, Origin, Rolled
from ...projections.state import AnyState, Character
from ..errors import Hint, Refusal
from ..prose import counted
from . import dice_notation, names, typed_faces
from .people import Results, members, no_results

S = TypeVar("S", bound=AnyState)
C = TypeVar("C", bound=Character)
R = TypeVar("R", bound=Mapping[str, object])
F = TypeVar("F", bound=Command)

# Rolls one die of so many sides.
Die = Callable[[int], int]
# Gives the value of a name in an amount, such as `wil` in `2d6+wil`, or refuses it.
Values = Callable[[str], Modifier]


def fair_die(sides: int) -> int:
    # With 128 bits, the remainder's bias is below one part in 10**32.
    return int.from_bytes(os.urandom(16)) % sides + 1


class Objection(Struct, frozen=True):
    """A refusal that the Narrator may overrule. `entry` is the follow-up at fault, if it is one."""

    kind: str
    message: str
    hint: str = ""
    entry: int = 0


class Ruling(Struct, Generic[S, C, R], eq=False):
    """One decision in the making. A game's rules fill it in, and never change `state`.

    `R` is the game's TypedDict, with no required key, of what a receipt's `result` may hold.
    Without a `die`, nothing is rolled: middling faces stand in, and `guessed` says so.
    """

    state: S
    entry: int
    die: Die | None = None
    dice: dict[str, Rolled] = {}
    follow_ups: Sequence[tuple[int, Command]] = ()
    secret: bool = False  # the slot was recorded as secret, whether or not it has been revealed since
    results: Results = no_results
    reports: bool = True  # without this, nobody will read `result`, so what is only for that may be left out
    events: list[Event] = []
    checks: list[Check] = []
    objections: list[Objection] = []
    result: R = cast(R, {})
    uses: list[str] = []
    reads: list[str] = []
    guessed: bool = False
    by_word: Collection[str] = ()  # those of a cast whom only a word such as `party` takes in
    among_several: bool = False  # it is for one member of a command for several
    alongside: Sequence[Event] = ()  # if so, the events of the members decided before
    spellings: list[tuple[Faces, Faces]] = []  # faces as typed, such as `335`, and spelled out

    def __post_init__(self) -> None:
        self.dice = self.dice.copy()  # rolling adds to them

    def who(self, id: str) -> C:
        characters = self.state.characters
        character: C | None = characters.in_play.get(id) or characters.get(id)
        if character is None:
            raise Refusal(
                f"That uses a character before #{names.creator(id)} adds them.",
                "Choose a later place in the story, or another character.",
            )
        self.reads.append(id)
        return character

    def subject(self, id: str) -> str:
        """The id of a subject, with or without a sheet, once it is sure to be in the story."""
        return id if self.state.records.holds(id) else self.who(id).id

    def reads_all(self) -> None:
        """Say that the decision may depend on anything in the state."""
        self.reads.append(EVERYONE)

    def heroes(self) -> list[C]:
        self.reads_all()
        return self.state.characters.heroes()

    def party(self) -> list[C]:
        """The heroes present, of whom there must be one."""
        self.reads.append(PARTY)
        return [self.who(id) for id in members(self.state, PARTY)]

    def revisions(self, kind: type[F]) -> list[tuple[int, F]]:
        """This action's follow-ups of one kind, with their entries, oldest first."""
        return [(entry, command) for entry, command in self.follow_ups if isinstance(command, kind)]

    def emit(self, *events: Event) -> None:
        self.events += events

    def object(self, kind: str, message: str, hint: str = "", entry: int = 0) -> None:
        """Refuse, unless overruled: the decision goes on as if allowed. An empty pool is of kind `pool`."""
        self.objections.append(Objection(f"{kind} #{entry}" if entry else kind, message, hint, entry))

    def called(self, role: str, typed: Faces, called: Called | None) -> Called | None:
        """The result called out for a roll, now or in the entry that this one amends."""
        if called and typed:
            hint = Hint("Give one or the other.", field="total")
            raise Refusal("Both the faces and the result of one roll were given.", hint)
        if called:
            self.dice[role] = Rolled(typed=True, called=called)
        recorded = self.dice.get(role)
        return recorded.called if recorded and not typed else None

    def spell_out(self, typed: Faces, sides: Sequence[int]) -> Faces:
        """Typed faces as one for each die of these sides. The command is stored with them so."""
        faces = typed_faces.spelled_out(typed, sides)
        if faces is not typed:
            self.spellings.append((typed, faces))
        return faces

    def roll(
        self, role: str, count: int, sides: int, typed: Faces = (), by: C | None = None, option: str = "--dice"
    ) -> Rolled:
        """Faces as typed, else as recorded under `role`, else new ones. Those not needed stay recorded."""
        recorded = self.dice.get(role)
        if typed and not (recorded and recorded.faces == typed and recorded.sides == sides):
            typed = self.spell_out(typed, [sides] * count)
            _check_faces(typed, count, sides, option)
            recorded = self.dice[role] = Rolled(sides, typed, typed=True)
        if recorded is None or recorded.called:
            recorded = self.dice[role] = Rolled(sides, self._fresh(count, sides, by, option))
        if recorded.sides != sides:
            return self.roll(f"{role}, d{sides}", count, sides, (), by, option)
        if len(recorded.faces) == count:
            return recorded
        if len(recorded.faces) > count:
            return Rolled(sides, recorded.faces[:count], recorded.typed)
        more = self.roll(f"{role}, more", count - len(recorded.faces), sides, (), by, option)
        return Rolled(sides, recorded.faces + more.faces)

    def rolls_own(self, by: C | None) -> bool:
        """Whether dice that were not typed must be asked for."""
        return bool(self.die and by and by.kind == "pc" and self.state.rules["dice"] == "table")

    def _fresh(self, count: int, sides: int, by: C | None, option: str) -> Faces:
        if self.die is None:
            self.guessed = True
            return tuple(max(1, min(sides, sides // 2 + index % 3)) for index in range(count))
        if by and self.rolls_own(by):
            raise Refusal(
                f"This table rolls its own dice, and {by.name} has {count}d{sides} to roll.",
                _about(option, f"Add the {'face' if count == 1 else 'faces'} with {option}."),
            )
        return tuple(self.die(sides) for _ in range(count))

    def throw(
        self,
        role: str,
        expression: str,
        typed: Faces = (),
        by: C | None = None,
        option: str = "--dice",
        values: Values | None = None,
    ) -> "Throw":
        """Roll dice notation. Typed faces go to its dice from left to right. Only with `values` may it hold names."""
        read = dice_notation.read(expression, values is not None)
        terms = typed_faces.as_recorded(read.terms, role, typed, self.dice) if read.paired else read.terms
        counts = [term.count for term in terms if term.sides] if typed else []
        if len(counts) > 1:
            typed = self.spell_out(typed, typed_faces.sides_of(terms))
        if typed and len(counts) != 1 and len(typed) != sum(counts):
            raise _miscounted(typed, sum(counts), expression, option)
        throw, amounts = Throw(), []
        for index, term in enumerate(terms):
            before = throw.total if read.formula else 0
            if term.sides:
                mine, typed = (typed, ()) if len(counts) == 1 else (typed[: term.count], typed[term.count :])
                part = f"{role}, term {index + 1}" if throw.faces else role
                throw.add(self.roll(part, term.count, term.sides, mine, by, option), term)
            elif values and term.name:
                value = values(term.name)
                throw.modify(term.sign * value.amount, term.label or value.source, value.entry, value.of)
            else:
                throw.modifiers.append(Modifier(term.sign * term.count, term.label))
            if read.formula:
                amounts.append(term.sign * (throw.total - before))
        if read.formula:
            throw.work_out(*dice_notation.worked(read.formula, iter(amounts)))
        return throw

    def amount(
        self,
        role: str,
        expression: str,
        typed: Faces = (),
        by: C | None = None,
        option: str = "--dice",
        values: Values | None = None,
    ) -> "Throw":
        """As `throw`, for damage or healing."""
        terms = dice_notation.parse(expression, values is not None)
        if terms[0].sign < 0 and all(term.sign < 0 for term in terms):
            hint = Hint("To give back what was taken, undo that entry.", field="amount")
            raise Refusal("An amount cannot be negative.", hint)
        return self.throw(role, expression, typed, by, option, values)


class Throw(Struct):
    """Dice and modifiers that add up to an amount. A subtracted die has a negative face."""

    faces: Faces = ()
    dropped: Faces = ()
    modifiers: list[Modifier] = []
    sides: int = 0  # 0 if the dice are of several kinds
    origin: Origin = "typed"

    @property
    def total(self) -> int:
        total = sum(self.faces)
        for modifier in self.modifiers:
            total += modifier.amount
        return total

    def add(self, rolled: Rolled, term: dice_notation.Term) -> None:
        kept, dropped = term.split(rolled.faces)
        sides = 0 if term.paired else rolled.sides
        self.sides = sides if not self.faces or self.sides == sides else 0
        self.faces += kept if term.sign > 0 else tuple(-face for face in kept)
        if self.modifiers and (formula := self.modifiers[0]).working:
            self.modifiers[0] = replace(formula, working=f"{formula.working}{term.sign * sum(kept):+}")
        self.dropped += dropped
        if not rolled.typed:
            self.origin = "rolled"

    def work_out(self, total: int, working: str) -> None:
        """Put a formula's working in place of its numbers. It is as secret as any sheet that one came from."""
        of = next((each.of for each in self.modifiers if each.of), "")
        self.modifiers = [Modifier(total - sum(self.faces), "arithmetic", of=of, working=working)]

    def modify(self, amount: int, source: str, entry: int = 0, of: str = "") -> None:
        if amount:
            self.modifiers.append(Modifier(amount, source, entry, of))

    def check(self, kind: str, who: str | None, what: str, total: int, target: str | None = None) -> Check:
        modifiers = tuple(self.modifiers)
        return Check(
            kind, who, what, self.sides, self.faces, self.dropped, modifiers, total,
            target=target, origin=self.origin,
        )  # fmt: skip


def _check_faces(faces: Faces, count: int, sides: int, option: str) -> None:
    if len(faces) != count:
        raise _miscounted(faces, count, f"{count}d{sides}", option)
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}.", _about(option, f"Give {option} faces from 1 to {sides}."))


def _miscounted(faces: Faces, count: int, rolled: str, option: str) -> Refusal:
    hint = f"Give {counted(count, 'face')} for {option}, with commas between them." if count else f"Leave {option} out."
    message = f"That gives {counted(len(faces), 'face')}, but {rolled[:60]} takes {count or 'none'}."
    return Refusal(message, _about(option, hint))


def _about(option: str, hint: str) -> Hint:
    """A hint about the faces of a roll. The words for giving them start with the flag of their field."""
    return Hint(hint, field=option.split()[0].strip("-,").replace("-", "_"))


AnyRuling = Ruling[Any, Any, Any]
Decider = Callable[[AnyRuling, Command], None]
