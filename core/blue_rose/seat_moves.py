"""The moves that a Blue Rose seat offers."""

from collections.abc import Iterator

from ...events.blue_rose import commands as c
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..prose import counted
from ..rules import dice_notation
from ..seats.moves import MODIFIER, Input, Move, Panel, any_dice, choice, faces, target
from ..seats.rules import RecentPlay
from .arcana import lore as arcanum_lore
from .combat import figures
from .rolling import talents
from .seat_follow_ups import can_spend, rerolls, stunt, three_dice
from .stunts.hints import within_reach
from .tables import focuses
from .tables.action_table import ACTIONS, AIR, Action


def panels(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay) -> Iterator[Panel]:
    points, stunts, with_intensity = within_reach(state, hero.id)
    scores = [_test(state, hero, each.capitalize(), each, f"{hero.score(each)}") for each in ABILITIES]
    attacks = [_attack(state, hero, weapon) for weapon in figures.arms(hero)]
    lores = {name: arcanum_lore.of(state, hero, name) for name in arcanum_lore.castable(state, hero)}
    arcana = [_cast(state, hero, name, lore) for name, lore in lores.items() if lore.test]
    if hero.state == "standing":
        window = state.world.stunt_window(hero.id)
        waiting = window.grants if window else ()
        yield Panel("A free attack is waiting", attacks if "attack" in waiting else [], "now")
        yield Panel("A free arcanum is waiting", arcana if "arcana" in waiting else [], "now")
        yield Panel("A free test is waiting", scores if "test" in waiting else [], "now")
        yield Panel(counted(points, "stunt point"), [stunt(state, hero, row, points) for row in stunts], "now")
    yield Panel("Not the roll you wanted?", list(rerolls(state, hero, recent)), "now")
    yield Panel("Abilities", scores, "scores")
    known = (
        focuses.parse(it if "(" in it else focuses.read(it))
        for it in dict.fromkeys(hero.focuses + hero.improved_focuses)
    )
    yield Panel("Focuses", [_test(state, hero, it.focus, it.words, note=it.ability.capitalize()) for it in known])
    yield Panel("Weapons", attacks)
    yield Panel("Arcana", arcana)
    yield Panel(f"Conviction: {hero.conviction} to spend", list(_conviction(state, hero)))
    for other, rows in with_intensity.items():
        yield Panel(f"Draw on {other}", [stunt(state, hero, row, row.cost, other) for row in rows], "folded")
    yield Panel("Actions", [_act(state, hero, each) for each in ACTIONS.values() if _offered(hero, each)], "folded")
    yield Panel("Other rolls", [*_saves(state, hero), any_dice(state, hero)], "folded")


def _rolling(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon | None = None) -> list[Input]:
    offered = dict.fromkeys(effect.source for effect in state.world.in_force(hero.id) if effect.offered)
    for talent in state.talents(hero):
        strikes = weapon and (talent.attack or talent.damage) and weapon.group in (talent.groups or (weapon.group,))
        if talent.offered and (strikes or talent.test or talent.stunt_points):
            offered[talent.name] = None
    dice = _attack_dice(state, hero, weapon) if weapon else three_dice(state)
    return [dice, *(Input("use", name, only=name) for name in offered), MODIFIER]


def _attack_dice(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Input:
    """With a talent that adds dice, the number of faces is left open."""
    every = c.Rolling(use=tuple(talent.name for talent in state.talents(hero)))
    amounts = [str(talent.attack) for talent in talents.attack_dice(state, hero, weapon.group, every)]
    if not amounts:
        return three_dice(state)
    sides = max(6, *(term.sides for amount in amounts for term in dice_notation.parse(amount)))
    return faces(state, 0, sides, "the Drama Die third, and then the dice of any talent that counts")


def _test(
    state: BlueRoseState, hero: BlueRoseCharacter, label: str, what: str, figure: str = "", note: str = ""
) -> Move:
    inputs = [Input("tn", "if you were told it"), *_rolling(state, hero), Input("resist", seldom=True)]
    return Move(label, c.Test, {"who": hero.id, "what": what}, inputs, figure=figure, note=note)


def _attack(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Move:
    inputs = [target(), *_rolling(state, hero, weapon), _damage(state, hero, weapon)]
    inputs.append(Input("aim", seldom=True))
    if weapon.reload != "free":
        inputs.append(Input("reload"))
    if weapon.long:
        inputs.append(Input("range", "in yards", seldom=True))
    if weapon.group != "Bows":
        inputs.append(
            choice("style", {"": "Plain", "charge": "Charge", "all-out": "All-out"}, seldom=True, label="Style")
        )
    inputs.append(Input("subdue", "knock out rather than kill", seldom=True))
    label = weapon.name[:1].upper() + weapon.name[1:]
    return Move(label, c.Attack, {"who": hero.id, "weapon": weapon.name}, inputs, figure=weapon.damage, attack=0)


def _damage(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Input:
    """The faces of a weapon's damage and its talents'. With dice on offer, their number is left open."""

    def dice(*use: str) -> list[str]:
        helping = talents.damaging(state, hero, weapon.group, c.Rolling(use=use))
        return [weapon.damage, *(talent.damage for talent in helping if talent.damage and "d" in talent.damage.lower())]

    always, most = dice(), dice(*(talent.name for talent in state.talents(hero)))
    if always == most:
        return _amount(state, "damage_dice", "+".join(always))
    return faces(state, 0, 6, f"{'+'.join(always)}, and the dice of any talent that you use", "damage_dice")


def _amount(state: BlueRoseState, field: str, dice: str) -> Input:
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


def _cast(state: BlueRoseState, hero: BlueRoseCharacter, name: str, lore: c.Lore) -> Move:
    effect = lore.effect or c.Effect()
    nobody = "" if effect.vs or effect.damage else "Myself" if effect.heal or effect.lasts else "Nobody"
    inputs = [target("targets", friendly=bool(effect.heal), nobody=nobody), *_rolling(state, hero)]
    inputs += [_amount(state, field, dice) for field, dice in effect_dice(lore).items()]
    notes = [effect.damage and f"{effect.damage} damage", effect.heal and f"heals {effect.heal}", lore.test or ""]
    if lore.fatigue_tn is not None:
        inputs.append(three_dice(state, "fatigue_dice"))
        notes.append(f"fatigue TN {figures.fatigue_tn(state, hero, lore.fatigue_tn)}")
    if lore.sorcery:
        inputs.append(three_dice(state, "corruption_dice"))
    if others := {each.other: each.other for each in hero.living_relationships().values()}:
        inputs.append(choice("intensity", {"": "No", **others}, "spend a point for +1", seldom=True))
    figure = f"TN {figures.target_number(state, lore.tn)}" if lore.tn else ""
    return Move(
        name, c.Cast, {"who": hero.id, "arcanum": name}, inputs, figure=figure, note="; ".join(filter(None, notes))
    )


def _conviction(state: BlueRoseState, hero: BlueRoseCharacter) -> Iterator[Move]:
    for benefit, note, fits in (
        ("dodge", f"+{state.number('dodge')} Defense", hero.state == "standing"),
        ("surge", "One more action", hero.state == "standing"),
        ("recover", "Regain Health", 0 < hero.health < hero.max_health),
        ("stabilize", "Stop dying", hero.state == "dying" and not hero.stable),
        ("resist", "The urge of Fate", hero.corruption),
        ("other", "As you have agreed", True),
    ):
        if fits and can_spend(state, hero, benefit):
            fixed, inputs = {"who": hero.id, "benefit": benefit}, [Input("why")] if benefit == "other" else []
            yield Move(benefit.title(), c.SpendConviction, fixed, inputs, "Spend Conviction", note=note)


def takes_target(action: Action) -> bool:
    """Whether a seat names a target. A mount is left to the Narrator, since its rider's sheet shows its Speed."""
    return bool(action.targeted) and not action.posture


def _offered(hero: BlueRoseCharacter, action: Action) -> bool:
    fits = not action.postures or hero.posture in action.postures
    grounded = action.flight and not hero.flying and hero.posture not in AIR
    return fits and not grounded and action.style is None and action.name not in ("Major", "Minor", "Free")


def _act(state: BlueRoseState, hero: BlueRoseCharacter, action: Action) -> Move:
    inputs = []
    if takes_target(action):
        nobody = "" if action.targeted == "needed" else "Myself"
        inputs.append(target(friendly=action.does != "press", nobody=nobody))
    if action.does == "first aid":
        inputs.append(three_dice(state))
    if action.does == "guard":
        inputs.append(choice("detail", {"1": "1", "2": "2"}, "by how much", label="Guard"))
    fixed = {"who": hero.id, "action": action.name}
    return Move(action.name, c.Act, fixed, inputs, "Take this action", note=action.cost)


def _saves(state: BlueRoseState, hero: BlueRoseCharacter) -> Iterator[Move]:
    fixed, tn, rolling = {"who": hero.id}, Input("tn", required=True), _rolling(state, hero)
    yield Move("Fatigue test", c.FatigueTest, fixed, [tn, *rolling])
    yield Move("Corruption test", c.CorruptionTest, fixed, [tn, *rolling])
    if hero.corruption:
        yield Move("Resist Fate", c.ResistFate, fixed, rolling)
