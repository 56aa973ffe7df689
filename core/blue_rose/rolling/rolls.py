"""Rolling one ability test, and noting what came of it."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Tag, TestKind, Trait
from ....events.blue_rose.outcomes import OUTCOMES
from ....events.entry import Aside, Called, Check, Modifier, Origin, Rolled
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.effects import TAGS
from ...errors import Hint, Refusal
from ...prose import counted, quoted
from ...rules import names
from ..house_rules import DIFFICULTIES
from ..ruling import BlueRoseRuling
from ..tables.focuses import AbilityFocus
from . import bonuses, talents
from .attempts import Attempt

S = TypeVar("S", bound=c.Striking)

ACTIONS = ("test", "attack", "arcana")  # the kinds of test that can give stunt points
SIDE_TESTS = ("fatigue", "corruption", "courage")  # the roles that a reroll must name
_LATE = ("damage_dice", "called_damage", "heal_dice", "vs_dice", "vs_total")


def target_number(ruling: BlueRoseRuling, tn: int | str | None) -> int | None:
    if isinstance(tn, str):
        return ruling.state.number("tn-" + names.match(tn, DIFFICULTIES, "difficulty", "Or give a number."))
    return tn


def needed_tn(ruling: BlueRoseRuling, tn: int | str | None) -> int | None:
    """The TN of a test that means nothing without one."""
    if tn is None:
        raise Refusal("That test needs a TN.", Hint("Give it with --tn.", field="tn"))
    return target_number(ruling, tn)


def able(ruling: BlueRoseRuling, character: BlueRoseCharacter, resisting: bool = False) -> None:
    """Object to an act by someone who cannot act. The fallen may still resist."""
    if character.state == "standing":
        return
    if character.gone:
        hint = "If that is a mistake, `rosebook undo N` takes back the entry that did it."
        ruling.object("unable", f"{character.name} is {character.state}.", hint)
    elif not resisting:
        hint = Hint("Healing gets them up: {}.", f"heal {quoted(character.name)}", blank="AMOUNT")
        ruling.object("unable", f"{character.name} is {character.state}.", hint)


def roll_test(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    tested: AbilityFocus,
    typed_roll: c.Rolling,
    kind: TestKind = "test",
    *,
    role: str = "test",
    prefix: str = "",
    target: str | None = None,
    opposed: bool = False,
    modifiers: Sequence[Modifier] = (),
) -> Attempt:
    """Roll a test, and any rerolls bought for it. `prefix` is that of its options: `vs-` for --vs-dice."""
    focus = bonuses.focus(ruling, character, tested)
    itemised = bonuses.from_sheet(character, tested, focus)
    if modifiers:
        itemised += [each for each in modifiers if each.amount]
    talented = ruling.state.talents(character) if character.talents else ()
    if ruling.state.world.effects or talented:
        tags: tuple[Tag, ...] = (*TAGS[kind], "opposed") if opposed else TAGS[kind]
        own = talents.effects(talented, character, tested, kind) if talented else ()
        itemised += bonuses.from_effects(ruling, character, typed_roll, tags, target, modifiers, own)
    attempt = _throw(ruling, character, tested, kind, typed_roll, role, prefix, itemised, typed_roll.mod)
    if ruling.follow_ups:
        for entry, again in rerolls(ruling, character, role):
            other = _throw(
                ruling, character, tested, kind, again, f"reroll #{entry}", "", itemised, typed_roll.mod + again.mod
            )
            worse, attempt = sorted((other, attempt), key=lambda each: (each.total, each.doubles, each.drama or 0))
            attempt.dropped += worse.faces + worse.dropped
    attempt.focus, attempt.target, attempt.held = focus.amount, target, typed_roll.hold
    attempt.hopeless = tested.required and not focus.amount
    if talented:
        attempt.more_points = talents.stunt_points(talented, tested, kind, typed_roll)
    return attempt


def rerolls(ruling: BlueRoseRuling, character: BlueRoseCharacter, role: str) -> list[tuple[int, c.SpendConviction]]:
    own = [(entry, again) for entry, again in ruling.revisions(c.SpendConviction) if again.who == character.id]
    if role in SIDE_TESTS:
        return [(entry, again) for entry, again in own if again.roll == role]
    return [(entry, again) for entry, again in own if again.roll not in SIDE_TESTS]


def check_rerolls(ruling: BlueRoseRuling) -> None:
    """Object to a reroll of a side test that the action did not have."""
    if not ruling.follow_ups:
        return
    for entry, again in ruling.revisions(c.SpendConviction):
        if again.roll in SIDE_TESTS and f"reroll #{entry}" not in ruling.dice:
            ruling.object(
                "roll", f"#{ruling.entry} had no {again.roll} test.", Hint("Leave --roll out.", field="roll"), entry
            )


def with_late_rolls(ruling: BlueRoseRuling, command: S) -> S:
    """The command with the rolls given with its reroll: a miss that turns into a hit needs its damage."""
    if not ruling.follow_ups:
        return command
    for _, again in ruling.revisions(c.SpendConviction):
        fields = [name for name in _LATE if getattr(again, name) not in (None, ())]
        if "damage_dice" in fields or "called_damage" in fields:
            fields += ("damage_dice", "called_damage")
        command = replace(command, **{name: getattr(again, name) for name in fields if hasattr(command, name)})
        if isinstance(command, c.Cast) and (again.vs_dice or again.vs_total):
            command = replace(command, vs_for=())
        if isinstance(command, c.Cast) and command.damage and again.called_damage is not None:
            command = replace(command, damage=str(again.called_damage))
    return command


def _throw(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    tested: AbilityFocus,
    kind: TestKind,
    typed_roll: c.Rolling,
    role: str,
    prefix: str,
    modifiers: list[Modifier],
    mod: int,
) -> Attempt:
    extra = [Modifier(mod, "modifier")] if mod else []
    if called := ruling.called(role, typed_roll.dice, _called(typed_roll)):
        # A called-out total has its modifiers in it already.
        items = [Modifier(called.total, "called out"), *extra]
        return Attempt(character, tested, kind, called.total + mod, called.drama, called.doubles, (), "called", items)
    if typed_roll.dice:
        rolled = ruling.roll(role, 3, 6, typed_roll.dice, character, f"--{prefix}dice")
    elif ruling.die is None:  # nobody is asked to roll
        rolled = ruling.roll(role, 3, 6)
    else:
        rolled = _roll_or_refuse(ruling, character, role, _ways_to_give(character, tested, kind, prefix))
    faces, items = rolled.faces, modifiers + extra
    total = sum(faces)
    for modifier in items:
        total += modifier.amount
    origin: Origin = "typed" if rolled.typed else "rolled"
    return Attempt(character, tested, kind, total, faces[2], len(set(faces)) < 3, faces, origin, items)


def _roll_or_refuse(ruling: BlueRoseRuling, character: BlueRoseCharacter, role: str, options: str) -> Rolled:
    """Roll 3d6. A table that rolls its own dice hears what the rules object to before anyone is sent to roll."""
    try:
        return ruling.roll(role, 3, 6, (), character, options)
    except Refusal:
        if not ruling.objections:
            raise
        first = ruling.objections[0]
        raise Refusal(
            first.message, f"{first.hint} To record it anyway, add --overrule REASON and {options}."
        ) from None


def _ways_to_give(character: BlueRoseCharacter, tested: AbilityFocus, kind: TestKind, prefix: str) -> str:
    if kind == "initiative":
        return f"--dice {quoted(character.name)}=FACES, or the result with --total {quoted(character.name)}=N"
    if prefix:
        return f"--{prefix}dice, or the result with --{prefix}total: it is a test of {tested.words}"
    return "--dice, or the result with --total"


def _called(typed_roll: c.Rolling) -> Called | None:
    if typed_roll.total is None:
        if typed_roll.drama is not None or typed_roll.doubles:
            raise Refusal(
                "The Drama Die and doubles go with a total that was called out.",
                Hint("Give --total too, or the faces with --dice.", field="total"),
            )
        return None
    if typed_roll.drama is not None and not 1 <= typed_roll.drama <= 6:
        raise Refusal(
            f"The Drama Die cannot show {typed_roll.drama}.", Hint("Give --drama a face from 1 to 6.", field="drama")
        )
    if typed_roll.doubles and typed_roll.drama is None:
        raise Refusal(
            "Doubles give the Drama Die in stunt points.", Hint("Say what it shows with --drama N.", field="drama")
        )
    return Called(typed_roll.total, typed_roll.drama, typed_roll.doubles)


def is_typed(typed_roll: c.Rolling) -> bool:
    return bool(typed_roll.dice) or typed_roll.total is not None


def opponents(typed_roll: c.Contesting, count: int) -> list[c.Rolling]:
    """How each opponent's roll is given: the faces in order, then the totals."""
    if len(typed_roll.vs_drama) > len(typed_roll.vs_total):
        raise Refusal(
            "An opponent's Drama Die goes with their total.",
            Hint("Give --vs-total too, or the faces with --vs-dice.", field="vs_total"),
        )
    rolls = [c.Rolling(dice=faces) for faces in typed_roll.vs_dice]
    dramas, mods = iter(typed_roll.vs_drama), iter(typed_roll.vs_mod)
    rolls += [c.Rolling(total=total, drama=next(dramas, None)) for total in typed_roll.vs_total]
    if max(len(rolls), len(typed_roll.vs_mod)) > count:
        hint = "Give one --vs-dice or --vs-total for each." if count else "Name the opponent, or leave those out."
        raise Refusal(
            f"There are more opposing results than the {counted(count, 'opponent')}.", Hint(hint, field="vs_dice")
        )
    rolls += [c.Rolling()] * (count - len(rolls))
    return [replace(roll, mod=next(mods, 0), use=typed_roll.use, hold=typed_roll.hold) for roll in rolls]


def typed_for(command: c.Test | c.Cast, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Whom the --vs- results belong to, given the opponents of now. One who takes another's place takes theirs."""
    if not (command.vs_dice or command.vs_total or command.vs_mod):
        return ()
    gone, new = set(command.vs_for).difference(ids), set(ids).difference(command.vs_for)
    if len(gone) == len(new) == 1:
        return tuple(min(new) if id in gone else id for id in command.vs_for)
    return command.vs_for or ids


def lone_opponent(typed_roll: c.Contesting) -> c.Rolling:
    """The other side's roll, where only they roll: --dice will then do for --vs-dice."""
    return opponents(typed_roll, 1)[0] if typed_roll.vs_dice or typed_roll.vs_total else typed_roll


def record(
    ruling: BlueRoseRuling,
    attempt: Attempt,
    outcomes: tuple[str, str] = ("success", "failure"),
    *,
    extra: bool = False,
    what: str = "",
    more: Aside | None = None,
    graded: bool = False,
    traits: tuple[Trait, ...] = (),
) -> Attempt:
    """Note a judged test. An `extra` one neither gives stunt points nor ends them. A `graded` one says its degree."""
    if attempt.doubles and attempt.success is not False and not extra and attempt.kind in ACTIONS:
        attempt.win_points()
    who, words_tested = attempt.roller.id, attempt.tested.words
    outcome = "" if attempt.success is None else outcomes[not attempt.success]
    says, asides = outcome and OUTCOMES[outcome].says, _asides(attempt, more, graded)
    check = Check(
        "test", who, words_tested, 6, attempt.faces, attempt.dropped, tuple(attempt.modifiers), attempt.total,
        attempt.against, attempt.success, says, attempt.target, attempt.origin,
        drama=True, asides=asides, hopeless=attempt.hopeless, outcome=outcome,
    )  # fmt: skip
    ruling.checks.append(check)
    if attempt.kind == "test" and not extra:
        what = words_tested
    ruling.emit(
        e.Tested(
            who, ruling.entry, attempt.kind, attempt.success, attempt.points, extra, attempt.target, what,
            attempt.held, traits, ruling.secret,
        )
    )  # fmt: skip
    return attempt


def record_contest(ruling: BlueRoseRuling, side: Attempt, decided: bool, extra: bool, graded: bool = False) -> None:
    """Note one side of an opposed test. `decided` is whether anyone won it."""
    more = Aside("on a tie", "margin") if decided and side.tied else None
    record(ruling, side, ("wins", "loses" if decided else "no-winner"), extra=extra, more=more, graded=graded)


def _asides(attempt: Attempt, more: Aside | None, graded: bool) -> tuple[Aside, ...]:
    asides = []
    if attempt.hopeless:
        asides.append(Aside(f"for want of {attempt.tested.focus}"))
    if more:
        asides.append(more)
    if graded and attempt.success and attempt.degree:
        asides.append(Aside(f"degree {attempt.degree}", "own" if attempt.degree == attempt.drama else "bonus"))
    if attempt.points:
        asides.append(Aside(counted(attempt.points, "stunt point"), "gain"))
        for each in attempt.more_points:
            asides.append(Aside(f"{each.amount:+} SP {each.source}", "bonus"))
    return tuple(asides)


def report(ruling: BlueRoseRuling, attempt: Attempt) -> None:
    if not ruling.reports:
        return
    ruling.result |= {
        "total": attempt.total,
        "tn": attempt.against,
        "success": attempt.success,
        "outcome": attempt.outcome,
        "degree": attempt.degree,
        "stunt_points": attempt.points,
        "winner": None,
        "dice": attempt.faces,
        "rolled": attempt.origin == "rolled",
    }
