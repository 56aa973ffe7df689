"""The rerolls that a Blue Rose seat is offered, and the dice of what they may bring about."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..rules import dice_notation
from ..seats.moves import Input, Move, faces
from ..seats.rules import RecentPlay
from .arcana import lore as arcanum_lore
from .combat import figures
from .rolling import talents
from .rolling.rolls import SIDE_TESTS


def three_dice(state: BlueRoseState, field: str = "dice") -> Input:
    return faces(state, 3, 6, "the Drama Die last", field)


def damage(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Input:
    """The faces of a weapon's damage and its talents'. With dice on offer, their number is left open."""

    def dice(*use: str) -> list[str]:
        helping = talents.damaging(state, hero, weapon.group, c.Rolling(use=use))
        return [weapon.damage, *(talent.damage for talent in helping if talent.damage and "d" in talent.damage.lower())]

    always, most = dice(), dice(*(talent.name for talent in state.talents(hero)))
    if always == most:
        return amount(state, "damage_dice", "+".join(always))
    return faces(state, 0, 6, f"{'+'.join(always)}, and the dice of any talent that you use", "damage_dice")


def amount(state: BlueRoseState, field: str, dice: str) -> Input:
    terms = [term for term in dice_notation.parse(dice, named=True) if term.sides]
    count, sides = sum(term.count for term in terms), max((term.sides for term in terms), default=6)
    return faces(state, count, sides, dice, field)


def effect_dice(lore: c.Lore) -> dict[str, str]:
    """The dice of an arcanum's effect, by the field that takes their faces."""
    effect = lore.effect or c.Effect()
    amounts = {"damage_dice": effect.damage, "heal_dice": effect.heal}
    return {
        field: dice
        for field, dice in amounts.items()
        if dice and any(term.sides for term in dice_notation.parse(dice, named=True))
    }


def can_spend(state: BlueRoseState, hero: BlueRoseCharacter, benefit: str) -> bool:
    """Whether a character has Conviction for a benefit, each of which is once a round."""
    encounter = state.world.encounter
    used = encounter and benefit != "other" and (hero.id, benefit) in encounter.this_round
    return bool(hero.conviction) and not used and not hero.gone


def rerolls(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay) -> Iterator[Move]:
    """A move for each roll of the character's last test that Conviction can still make again."""
    entry, encounter = state.world.last_test(hero.id), state.world.encounter
    if not entry or not can_spend(state, hero, "reroll"):
        return
    if encounter and encounter.id == f"!{entry}" and encounter.this_turn:  # initiative that has been acted on
        return
    window = state.world.stunt_window(hero.id)
    has_stunts = window and window.bought and window.test.entry == entry
    for roll, name in _rolls_in(recent, entry, hero).items():
        if roll or not has_stunts:
            fixed = {"who": hero.id, "benefit": "reroll", "roll": roll, "follows": entry}
            note = f"#{entry}. 1 Conviction; keep the better"
            inputs = [three_dice(state), *(() if roll else late_dice(state, hero, recent, entry))]
            yield Move(f"Reroll {name}", c.SpendConviction, fixed, inputs, "Spend Conviction", note=note)


def late_dice(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay, n: int) -> list[Input]:
    """The damage or healing of a character's own action that failed, which a reroll may bring after all."""
    command, inputs = recent.entry(n).command, []
    took_effect = any(check.kind in ("damage", "healing") for check in recent.entry(n).checks)
    if took_effect or getattr(command, "who", None) != hero.id:
        return []
    if isinstance(command, c.Attack):
        inputs = [damage(state, hero, each) for each in figures.arms(hero) if command.weapon in ("", each.name)][:1]
    elif isinstance(command, c.Cast):
        amounts = effect_dice(arcanum_lore.of(state, hero, command.arcanum))
        inputs = [amount(state, field, dice) for field, dice in amounts.items()]
    return [
        replace(each, note=f"{each.note}, in case it now succeeds")
        for each in inputs
        if not getattr(command, each.field)
    ]


def _rolls_in(recent: RecentPlay, n: int, hero: BlueRoseCharacter) -> dict[str, str]:
    """The names of a character's tests in an entry, by the `roll` that rerolls each. The main one's is empty."""
    entry, story = recent.entry(n), recent.view.story
    tests = [check for check in entry.checks if check.who == hero.id and check.drama]
    roles = story.workings(n, story.slot(n).by).dice if getattr(entry.command, "who", None) == hero.id else {}
    sides = [role for role in SIDE_TESTS if role in roles]
    if isinstance(entry.command, c.Cast) and roles and not any(role.startswith("test") for role in roles):
        return {role: f"the {role} test" for role in sides}  # the arcanum itself has none
    if "fatigue" in sides and len(tests) <= len(sides):  # a stunt has done away with it, though its dice are kept
        sides.remove("fatigue")
    rolls = {role: f"the {role} test" for role in sides}
    if isinstance(entry.command, c.Joining):
        return {"": "initiative"}
    if len(tests) <= len(sides):  # courage failed, so there was no attack
        return rolls
    own_cast = isinstance(entry.command, c.Cast) and entry.command.who == hero.id
    return {"": "the casting" if own_cast else tests[1 if "courage" in sides else 0].what} | rolls
