"""The moves that a Blue Rose seat offers."""

from collections.abc import Iterator, Mapping, Sequence

from ...events.blue_rose import commands as c
from ...events.blue_rose.definitions import TalentDefined
from ...events.blue_rose.kinds import TestKind
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..rules import dice_notation
from ..seats.moves import MODIFIER, Input, Move, Panel, any_dice, choice, faces, target
from ..seats.rules import RecentPlay
from .arcana import lore as arcanum_lore
from .arcana.casting import needs_no_test
from .combat import figures
from .rolling import bonuses, talents
from .seat_follow_ups import amount, can_spend, damage, effect_dice, rerolls, three_dice
from .seat_stunts import after_a_roll, with_intensity
from .tables import focuses
from .tables.action_table import ACTIONS, AIR, Action

ANY_ACTION = ("Major", "Minor", "Free")  # these say only what they cost


def panels(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay) -> Iterator[Panel]:
    scores = [_test(state, hero, each.capitalize(), each, f"{hero.score(each)}") for each in ABILITIES]
    attacks = [_attack(state, hero, weapon) for weapon in figures.arms(hero)]
    lores = {name: arcanum_lore.of(state, hero, name) for name in arcanum_lore.castable(state, hero)}
    arcana = [_cast(state, hero, name, it) for name, it in lores.items() if it.test or needs_no_test(state, name, it)]
    if hero.state == "standing":
        window = state.world.stunt_window(hero.id)
        waiting = window.grants if window else ()
        yield Panel("A free attack is waiting", attacks if "attack" in waiting else [], "now")
        yield Panel("A free arcanum is waiting", arcana if "arcana" in waiting else [], "now")
        yield Panel("A free test is waiting", scores if "test" in waiting else [], "now")
        yield from after_a_roll(state, hero)
    yield Panel("Not the roll you wanted?", list(rerolls(state, hero, recent)), "now")
    yield Panel("Abilities", scores, "scores")
    yield Panel(
        "Focuses", [_test(state, hero, it.focus, it.words, note=it.ability.capitalize()) for it in _focuses(hero)]
    )
    yield Panel("Weapons", attacks)
    yield Panel("Arcana", arcana)
    yield Panel(f"Conviction: {hero.conviction} to spend", list(_conviction(state, hero)))
    yield from with_intensity(state, hero)
    yield Panel("Actions", [_act(state, hero, each) for each in ACTIONS.values() if _offered(hero, each)], folded=True)
    yield Panel("Other rolls", [*_saves(state, hero), any_dice(state, hero)], folded=True)


def _focuses(hero: BlueRoseCharacter) -> list[focuses.AbilityFocus]:
    listed = dict.fromkeys(hero.focuses + hero.improved_focuses)
    return [focuses.parse(it if "(" in it else focuses.read(it)) for it in listed]


def _rolling(
    state: BlueRoseState,
    hero: BlueRoseCharacter,
    tests: Sequence[focuses.AbilityFocus],
    kind: TestKind = "test",
    weapon: gear.Weapon | None = None,
) -> list[Input]:
    """The inputs of a roll that is one of these tests. A talent is on offer only if it would add something."""

    def helps(talent: TalentDefined, tested: focuses.AbilityFocus) -> bool:
        used = c.Rolling(use=(talent.name,))
        blows = (talents.damaging, talents.attack_dice) if weapon else ()
        strikes = any(talent in find(state, hero, weapon.group, used) for find in blows if weapon)
        adds = [*talents.effects([talent], hero, tested, kind), *talents.stunt_points([talent], tested, kind, used)]
        return strikes or bool(adds)

    offered = [effect.source for effect in state.world.in_force(hero.id) if effect.offered]
    offered += [it.name for it in state.talents(hero) if it.offered and any(helps(it, tested) for tested in tests)]
    dice = _attack_dice(state, hero, weapon) if weapon else three_dice(state)
    return [dice, *(Input("use", name, only=name) for name in dict.fromkeys(offered)), MODIFIER]


def called(state: BlueRoseState, hero: BlueRoseCharacter, fixed: Mapping[str, str]) -> list[Input]:
    """The inputs of a test that is called for. If only an ability is named, the player may add a focus of theirs."""
    tested = focuses.parse(fixed.get("what", focuses.SELF_DISCIPLINE))
    own = [] if tested.focus else [it for it in _focuses(hero) if it.ability == tested.ability]
    choices = {tested.words: "No focus", **{it.words: it.focus for it in own}}
    focus = [choice("what", choices, "if one of yours applies", label="Focus")] if own else []
    resist = [Input("resist", seldom=True)] if "what" in fixed else []
    return [*focus, *_rolling(state, hero, [tested, *own]), *resist]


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
    rolling = _rolling(state, hero, [focuses.parse(what[:1].upper() + what[1:])])
    inputs = [Input("tn", "if you were told it"), *rolling, Input("resist", seldom=True)]
    return Move(label, c.Test, {"who": hero.id, "what": what}, inputs, figure=figure, note=note)


def _attack(state: BlueRoseState, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Move:
    rolling = _rolling(state, hero, [bonuses.attack_test(weapon)], "attack", weapon)
    inputs = [target(), *rolling, damage(state, hero, weapon)]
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


def _cast(state: BlueRoseState, hero: BlueRoseCharacter, name: str, lore: c.Lore) -> Move:
    effect = lore.effect or c.Effect()
    hostile = bool(effect.vs or effect.damage)
    kindly = not hostile and bool(effect.heal or effect.lasts)
    aim = target("targets", friendly=kindly, oneself=not hostile, several=True, optional=not (hostile or kindly))
    inputs = [aim, *(_rolling(state, hero, [focuses.parse(lore.test)], "arcana") if lore.test else ())]
    inputs += [amount(state, field, dice) for field, dice in effect_dice(lore).items()]
    notes = [effect.damage and f"{effect.damage} damage", effect.heal and f"heals {effect.heal}"]
    notes.append(lore.test or "no test")
    if lore.fatigue_tn is not None:
        inputs.append(three_dice(state, "fatigue_dice"))
        now, base = figures.fatigue_tn(state, hero, lore.fatigue_tn), figures.target_number(state, lore.fatigue_tn)
        raised = f" ({base}, {now - base:+} for earlier casting)" if now != base else ""
        notes.append(f"fatigue TN {now}{raised}")
    if lore.sorcery:
        inputs.append(three_dice(state, "corruption_dice"))
    if lore.test and (others := {each.other: each.other for each in hero.living_relationships().values()}):
        inputs.append(choice("intensity", {"": "No", **others}, "spend a point for +1", seldom=True))
    figure = f"TN {figures.target_number(state, lore.tn)}" if lore.tn else ""
    verb = "Roll" if any(each.dice for each in inputs) else "Use it"
    return Move(name, c.Cast, {"who": hero.id, "arcanum": name}, inputs, verb, figure, "; ".join(filter(None, notes)))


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
    return fits and not grounded and action.style is None and action.name not in ANY_ACTION


def _act(state: BlueRoseState, hero: BlueRoseCharacter, action: Action) -> Move:
    inputs = []
    if takes_target(action):
        nobody = "" if action.targeted == "needed" else "Myself"
        inputs.append(target(friendly=action.does != "press", nobody=nobody, oneself=action.does == "first aid"))
    if action.does == "first aid":
        inputs.append(three_dice(state))
    if action.does == "guard":
        inputs.append(choice("detail", {"1": "1", "2": "2"}, "by how much", label="Guard"))
    fixed = {"who": hero.id, "action": action.name}
    return Move(action.name, c.Act, fixed, inputs, "Take this action", note=action.cost)


def _saves(state: BlueRoseState, hero: BlueRoseCharacter) -> Iterator[Move]:
    fixed, tn = {"who": hero.id}, Input("tn", required=True)
    rolling = _rolling(state, hero, [focuses.parse(focuses.SELF_DISCIPLINE)])
    yield Move("Fatigue test", c.FatigueTest, fixed, [tn, *rolling])
    yield Move("Corruption test", c.CorruptionTest, fixed, [tn, *rolling])
    if hero.corruption:
        yield Move("Resist Fate", c.ResistFate, fixed, rolling)
