"""Damage, healing, death and rest."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import Faces
from ...events.entry import Called, Modifier
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..errors import Hint, Refusal
from ..prose import counted
from ..rules import dice_notation, names, roll_under, typed_faces
from ..rules.common import rests
from ..rules.common.days import pass_nights
from ..rules.game import Rules
from ..rules.ruling import Throw
from . import advantage
from .ruling import RedwoodRuling

RULES = Rules()


class DamageRoll(Struct):
    """A damage roll. A critical one has one more die, of the first kind among its own."""

    expression: str
    edge: int
    by: RedwoodCharacter | None = None
    option: str = "--dice"
    critical: bool = False


def roll_damage(ruling: RedwoodRuling, damage: DamageRoll, role: str, typed: Faces, called: int | None = None) -> Throw:
    """Roll damage. With an edge the whole roll is made again. Typed faces go to one roll after the other."""
    if said := ruling.called(role, typed, None if called is None else Called(called)):
        return Throw(modifiers=[Modifier(said.total, "called out")], origin="called")
    terms = typed_faces.as_recorded(dice_notation.parse(damage.expression), role, (), ruling.dice)
    dice = [term for term in terms if term.sides]
    own, times = sum(term.count for term in dice), advantage.count(ruling, damage.edge) if dice else 1
    extra = dice_notation.Term(1, 1, dice[0].sides if dice else ruling.state.number("damage-die"))
    typed = ruling.spell_out(typed, typed_faces.sides_of([*dice, extra] if damage.critical else dice) * times)
    faces = iter(_fitting(ruling, damage, role, typed, (own + damage.critical) * times))
    throws = []
    for again in range(times):
        part = f"{role}, roll {again + 1}" if again else role
        throw = ruling.amount(part, damage.expression, tuple(islice(faces, own)), damage.by, damage.option)
        if damage.critical:
            face = tuple(islice(faces, 1))
            throw.add(ruling.roll(f"{part}, critical", 1, extra.sides, face, damage.by, damage.option), extra)
        throws.append(throw)
    kept, *others = sorted(throws, key=lambda throw: throw.total, reverse=damage.edge > 0)
    for other in others:
        kept.dropped += other.faces + other.dropped
    return kept


def _fitting(ruling: RedwoodRuling, damage: DamageRoll, role: str, typed: Faces, count: int) -> Faces:
    """The typed faces, checked against the roll.

    Faces that were recorded for a roll of another shape are not typed again: they serve as far as they go.
    """
    recorded = ruling.dice.get(role)
    why = (", as it is critical" if damage.critical else "") + (advantage.words(damage.edge) if count else "")
    if count and not (typed or recorded) and ruling.rolls_own(damage.by):
        hint = Hint(
            f"Add {counted(count, 'face')} with {damage.option}, or the result with --damage N.", field="damage_dice"
        )
        raise Refusal(f"This table rolls its own dice, and there is damage to roll{why}.", hint)
    if not typed or len(typed) == count:
        return typed
    # Of several victims, some may have the damage rolled twice. The first roll is everyone's.
    once = count // advantage.count(ruling, damage.edge)
    if ruling.among_several and once and len(typed) % once == 0:
        return typed
    if recorded and recorded.faces and typed[: len(recorded.faces)] == recorded.faces:
        return ()
    message = f"That is {counted(len(typed), 'face')}, but that damage takes {count or 'none'}{why}."
    raise Refusal(message, "Give each roll's faces in turn, with commas." if count else f"Leave {damage.option} out.")


def harm(
    ruling: RedwoodRuling, victim: RedwoodCharacter, throw: Throw, penetrating: bool, by: str | None = None
) -> int:
    """Deal a throw as damage, less armour, and return the amount."""
    throw.modify(0 if penetrating else -victim.armor, "armour", of=victim.id)
    amount = max(0, throw.total)
    ruling.checks.append(throw.check("damage", by, "damage", amount, victim.id))
    ruling.emit(e.Damaged(victim.id, amount, by))
    return amount


@RULES.resolves(c.Damage)
def _resolve_damage(state: RedwoodState, command: c.Damage) -> c.Damage:
    return replace(command, harm=names.unmarked(command.harm))


@RULES.decides(c.Damage)
def _damage(ruling: RedwoodRuling, command: c.Damage) -> None:
    victim = ruling.who(command.who)
    edge = command.advantage - command.disadvantage + advantage.against(victim, command.harm)
    throw = roll_damage(ruling, DamageRoll(command.amount, edge), "damage", command.dice)
    throw.modify(command.damage_mod, "modifier")
    ruling.result["damage"] = harm(ruling, victim, throw, command.penetrating)


@RULES.decides(c.Heal)
def _heal(ruling: RedwoodRuling, command: c.Heal) -> None:
    roll_under.alive(ruling, command.who)
    ruling.emit(e.Healed(command.who, roll_under.healing(ruling, command.who, command.amount, command.dice)))


@RULES.decides(c.Die)
def _die(ruling: RedwoodRuling, command: c.Die) -> None:
    roll_under.alive(ruling, command.who)
    ruling.emit(e.Died(command.who))


@RULES.decides(c.Rest)
def _rest(ruling: RedwoodRuling, command: c.Rest) -> None:
    resting = roll_under.party(ruling, command.cast)
    for id in resting:
        roll_under.alive(ruling, id)
        ruling.emit(e.Rested(id))
    pass_nights(ruling, command, resting)
    rests.resting(ruling, [ruling.who(id) for id in resting])
