"""The rules shared by games whose dice must fall under a target number."""

from collections.abc import Iterable

from msgspec import Struct

from ...events.base import Faces
from ...events.entry import Called, Check, Modifier, Origin
from ...projections.state import AnyState, Character
from ..errors import Refusal
from .game import HouseRule
from .ruling import AnyRuling

NPC_DEATH = HouseRule("as-heroes", "`at-once`: an NPC who is not major dies on going down", ("as-heroes", "at-once"))


class Shown(Struct, frozen=True):
    """The faces of one roll, and whether they were rolled, typed or called."""

    faces: Faces
    origin: Origin


def show(
    ruling: AnyRuling,
    role: str,
    dice: tuple[int, int],
    typed: Faces,
    total: int | None,
    by: Character | None,
    option: str = "--dice",
) -> Shown:
    """The faces of a roll of `dice`, a count and sides. Nothing is added, so a result called out is the face kept."""
    count, sides = dice
    if called := ruling.called(role, typed, None if total is None else Called(total)):
        if not 1 <= called.total <= sides:
            raise Refusal(f"A d{sides} cannot show {called.total}.", f"Call out the die itself, from 1 to {sides}.")
        return Shown((called.total,), "called")
    rolled = ruling.roll(role, count, sides, typed, by, option)
    return Shown(rolled.faces, "typed" if rolled.typed else "rolled")


def unrolled(who: str | None, what: str, sides: int, modifiers: Iterable[Modifier], target: str | None = None) -> Check:
    """A test before its die is rolled."""
    counted, tn = [], 0
    for modifier in modifiers:
        if modifier.amount:
            counted.append(modifier)
            tn += modifier.amount
    return Check("test", who, what, sides, modifiers=tuple(counted), tn=tn, target=target, origin="typed", under=True)


def able(ruling: AnyRuling, id: str) -> None:
    """Object to an act by someone who is down."""
    character = ruling.who(id)
    if character.state != "standing":
        hint = "`rosebook status` shows who can act."
        ruling.object("down", f"{character.name} is {character.state}, and cannot do that.", hint)


def alive(ruling: AnyRuling, id: str) -> None:
    character = ruling.who(id)
    if character.state == "dead":
        ruling.object("dead", f"{character.name} is dead.", "If that is a mistake, undo the entry that killed them.")


def party(ruling: AnyRuling, cast: tuple[str, ...]) -> tuple[str, ...]:
    """Those named, or else the heroes present."""
    return cast or tuple(each.id for each in ruling.party())


def healing(ruling: AnyRuling, patient: str, expression: str, typed: Faces) -> int:
    throw = ruling.amount("healing", expression, typed)
    amount = ruling.result["healing"] = max(0, throw.total)
    ruling.checks.append(throw.check("healing", None, "healing", amount, patient))
    return amount


def require_action(state: AnyState, who: str, entry: int | None, what: str) -> int:
    """The entry that a follow-up revises, which must be there."""
    if not entry:
        hint = "To follow up an earlier one, use `rosebook insert N ...`."
        raise Refusal(f"{state.characters[who].name} has made no {what} in this scene.", hint)
    return entry


def still_latest(ruling: AnyRuling, who: str, follows: int | None, latest: int | None, what: str) -> None:
    if follows != latest:
        ruling.object("lapsed", f"#{follows} is no longer {ruling.who(who).name}'s last {what}.", "Undo the follow-up.")
