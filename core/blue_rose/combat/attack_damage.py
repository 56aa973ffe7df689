"""The damage of an attack that hits, with the stunts bought for it."""

from itertools import islice

from msgspec.structs import replace

from ....events.base import Faces
from ....events.blue_rose import commands as c
from ....events.blue_rose.outcomes import OUTCOMES
from ....events.entry import Called, Check, Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ...errors import Hint, Refusal
from ...prose import counted, listed
from ...rules import dice_notation, typed_faces
from ...rules.ruling import Throw
from ..character import health
from ..rolling import talents
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables.action_table import ADJACENT
from ..tables.stunt_table import Purchase, bought
from . import attack_setup
from .attack_setup import AttackSetup


def land(ruling: BlueRoseRuling, setup: AttackSetup, attempt: Attempt) -> int:
    """Deal an attack's damage if it hit, and return what is left after armour."""
    if not attempt.success:
        keep_unused(ruling, setup)
        return 0
    stunts = bought(ruling, setup.attacker, "attack")
    throw = _throw(ruling, setup, setup.command, "damage")
    if not stunts:
        return _deal(ruling, setup, throw, pierced=False)
    for purchase in stunts:
        if purchase.row.damage:
            add_damage(ruling, setup.attacker, throw, purchase)
    dealt = _deal(ruling, setup, throw, any(purchase.row.pierces for purchase in stunts))
    for purchase in stunts:
        if purchase.row.second_target and purchase.stunt.target:
            second = replace(setup, target=ruling.who(purchase.stunt.target))
            _check_second(ruling, setup, second, purchase)
            _carry_over(ruling, second, attempt.total, purchase)
    return dealt


def keep_unused(ruling: BlueRoseRuling, setup: AttackSetup) -> None:
    """Check and keep the damage typed for an attack that deals none."""
    if setup.command.damage_dice or setup.command.called_damage is not None:
        _throw(ruling, setup, setup.command, "damage")


def _check_second(ruling: BlueRoseRuling, first: AttackSetup, second: AttackSetup, purchase: Purchase) -> None:
    name, yards = purchase.row.name, purchase.stunt.range or 0
    if second.target.id in (first.target.id, first.attacker.id) or second.target.state == "dead":
        ruling.object("second", f"{name} needs a second, living target.", "Name another.", purchase.entry)
    elif not first.ranged and yards > ADJACENT:
        message = f"In melee, {name} reaches {ADJACENT} yards, not {yards}."
        ruling.object("range", message, "Choose an adjacent target.", purchase.entry)


def _carry_over(ruling: BlueRoseRuling, setup: AttackSetup, total: int, purchase: Purchase) -> None:
    """Hold the same roll against a second target. It is no new test, so its check is of another kind."""
    tn, stunt = attack_setup.defense(ruling, setup), purchase.stunt
    hit = total >= tn
    outcome = "hit" if hit else "miss"
    check = Check(
        "carried", setup.attacker.id, purchase.row.name, modifiers=(Modifier(total, ""),), total=total, tn=tn,
        success=hit, outcome=outcome, says=OUTCOMES[outcome].says, target=setup.target.id, origin="typed",
    )  # fmt: skip
    ruling.checks.append(check)
    if hit:
        command = replace(stunt, damage_dice=stunt.damage_dice or stunt.dice)
        _deal(ruling, setup, _throw(ruling, setup, command, f"damage #{purchase.entry}"), pierced=False)


def _called(command: c.Attack | c.Stunt) -> Called | None:
    return None if command.called_damage is None else Called(command.called_damage)


def _throw(ruling: BlueRoseRuling, setup: AttackSetup, command: c.Attack | c.Stunt, role: str) -> Throw:
    if called := ruling.called(role, command.damage_dice, _called(command)):
        throw = Throw(modifiers=[Modifier(called.total, "called out")], origin="called")
    else:
        throw = _rolled(ruling, setup, command, role)
    throw.modify(command.damage_mod, "modifier")
    return throw


def _rolled(ruling: BlueRoseRuling, setup: AttackSetup, command: c.Attack | c.Stunt, role: str) -> Throw:
    character, weapon, style, typed = setup.attacker, setup.weapon, setup.command.style, command.damage_dice
    option = "--damage-dice" if typed else "--damage-dice, or the result with --damage"
    helping = talents.damaging(ruling.state, character, weapon.group, command) if character.talents else []
    shares = [typed]
    if typed or helping:
        shares = _shared_out(ruling, role, [weapon.damage, *(talent.damage or "" for talent in helping)], typed)
    throw = ruling.throw(role, weapon.damage, shares[0], character, option)
    if throw.modifiers:
        throw.modifiers = [replace(each, source=each.source or weapon.name) for each in throw.modifiers]
    if ability := weapon.damage_ability:
        throw.modify(character.score(ability), ability.capitalize())
    if style in ("all-out", "dive"):
        throw.modify(1, style)
    for number, talent in enumerate(helping, 1):
        more = ruling.throw(f"{role}, talent {number}", talent.damage or "", shares[number], character, option)
        throw.modify(more.total, talent.name if more.origin == "typed" else f"{talent.name} (rolled)", talent.entry)
    add_effects(ruling, character, setup.target, throw)
    return throw


def _shared_out(ruling: BlueRoseRuling, role: str, amounts: list[str], typed: Faces) -> list[Faces]:
    """The typed faces for the weapon's damage, and then those for each talent's.

    Faces that are recorded already stay with their rolls, so that a correction can add a talent or take one away.
    """
    recorded = {name: rolled for name, rolled in ruling.dice.items() if f"{name}, ".startswith(f"{role}, ")}
    if len(amounts) == 1 and not any(", talent " in name for name in recorded):
        return [typed]
    sides = [typed_faces.sides_of(dice_notation.parse(amount)) for amount in amounts]
    all_sides = [each for part in sides for each in part]
    kept = tuple(face for rolled in recorded.values() if rolled.typed for face in rolled.faces)
    if not typed or (typed == kept and len(typed) != len(all_sides)):
        return [()] * len(amounts)
    typed = ruling.spell_out(typed, all_sides)
    if len(typed) != len(all_sides):
        raise Refusal(
            f"That is {counted(len(typed), 'face')}, but {listed(amounts)} take {len(all_sides)}.",
            Hint("Give the weapon's faces, and then those of each talent.", field="damage_dice"),
        )
    faces = iter(typed)
    return [tuple(islice(faces, len(part))) for part in sides]


def add_effects(ruling: BlueRoseRuling, character: BlueRoseCharacter, target: BlueRoseCharacter, throw: Throw) -> None:
    for effect in ruling.state.world.in_force(character.id, target.id):
        throw.modify(effect.bonuses.get("damage", 0), effect.source, effect.entry)


def add_damage(ruling: BlueRoseRuling, character: BlueRoseCharacter, throw: Throw, purchase: Purchase) -> None:
    """Add the further dice of Mighty Blow and its like."""
    entry, stunt, row = purchase
    role, typed = f"damage #{entry}", stunt.dice or stunt.damage_dice
    said = _called(stunt) if stunt.total is None else Called(stunt.total)
    if called := ruling.called(role, typed, said):
        throw.modify(called.total, row.name, entry)
    else:
        rolled = ruling.roll(role, 1 if stunt.all and row.needs == "arcana" else row.damage, 6, typed, character)
        throw.modify(sum(rolled.faces), row.name if rolled.typed else f"{row.name} (rolled)", entry)
    throw.modify(stunt.damage_mod, "modifier", entry)


def _deal(ruling: BlueRoseRuling, setup: AttackSetup, throw: Throw, pierced: bool) -> int:
    if not setup.trained:
        halved_already = throw.modifiers[0].amount if throw.origin == "called" else 0
        whole = max(0, throw.total - halved_already)
        if whole:
            throw.modifiers.append(Modifier(whole // 2 - whole, "untrained", kind="halving"))
    penetrating, subdue = setup.command.penetrating or setup.weapon.penetrating, setup.command.subdue
    use = talents.left_to_target(ruling.state, setup.attacker, setup.command.use)
    return health.harm(
        ruling, setup.target, throw, setup.attacker.id, penetrating=penetrating, pierced=pierced, subdue=subdue, use=use
    )
