"""A Blue Rose seat: what it offers, and what it may record."""

from collections.abc import Iterator

from ...core import Refusal
from ...core.blue_rose.combat import weapons
from ...core.blue_rose.hints import within_reach
from ...core.blue_rose.tables import focuses
from ...core.blue_rose.tables.action_table import ACTIONS, AIR, Action
from ...core.blue_rose.tables.stunt_table import StuntRow, known_to
from ...core.prose import counted
from ...core.rules import dice_notation
from ...events.base import Command
from ...events.blue_rose import commands as c
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ...projections.blue_rose.sheets import BONUSES
from ...projections.blue_rose.state import BlueRoseState as State
from ..serve import forms
from ..serve.forms import MODIFIER, Control, Move, Panel, Seat, choice, flag, narrators, number, someone, text

_ROLLING = "who dice mod use hold"
ALLOWED: dict[type[Command], str] = {
    c.Test: f"{_ROLLING} what tn resist",
    c.Attack: f"{_ROLLING} target weapon style subdue aim reload range damage_dice",
    c.Cast: f"{_ROLLING} arcanum targets intensity points damage_dice heal_dice fatigue_dice corruption_dice",
    c.Act: f"{_ROLLING} action detail target range",
    c.Stunt: "who stunt points target intensity text focus dice damage_dice",
    c.SpendConviction: "who benefit roll dice",
    c.FatigueTest: f"{_ROLLING} tn",
    c.CorruptionTest: f"{_ROLLING} tn",
    c.ResistFate: _ROLLING,
}


def check(state: State, hero: BlueRoseCharacter, command: Command) -> None:
    match command:
        case c.Attack() if command.weapon not in ("", "unarmed", *weapons.carried(hero)):
            raise narrators(f"A weapon that is not on {hero.name}'s sheet")
        # Were they asked for only after a hit, a seat could try out an NPC's Defense without recording anything.
        case c.Attack() if state.rules["dice"] == "table" and not command.damage_dice:
            raise Refusal("This table rolls its own dice.", "Roll the damage along with the attack.")
        case c.Cast() if state.rules["dice"] == "table" and _lacks_amounts(hero, command):
            raise Refusal("This table rolls its own dice.", "Roll the damage or healing along with the test.")
        case c.Act() if command.target and not _aimed(ACTIONS[command.action]):
            raise narrators(f"A target for {command.action}")
        case c.Stunt():
            row = known_to(hero)[command.stunt]
            if (command.dice and not _own_dice(row)) or (command.damage_dice and not _damage_dice(row)):
                raise narrators("Another character's roll")


def _amounts(lore: c.Lore) -> dict[str, str]:
    """The dice of an arcanum's effect, by the field that takes their faces."""
    effect = lore.effect or c.Effect()
    amounts = {"damage_dice": effect.damage, "heal_dice": effect.heal}
    return {
        field: dice for field, dice in amounts.items() if dice and any(term.sides for term in dice_notation.parse(dice))
    }


def _lacks_amounts(hero: BlueRoseCharacter, command: c.Cast) -> bool:
    return not all(getattr(command, field) for field in _amounts(hero.arcana.get(command.arcanum, c.Lore())))


def panels(state: State, hero: BlueRoseCharacter) -> Iterator[Panel]:
    points, stunts, with_intensity = within_reach(state, hero.id)
    if hero.state == "standing":
        yield Panel(counted(points, "stunt point"), [_stunt(state, hero, row, points) for row in stunts], "now")
    yield Panel("Not the roll you wanted?", list(_reroll(state, hero)), "now")
    scores = [_test(state, hero, each.capitalize(), each, f"{hero.score(each)}") for each in ABILITIES]
    yield Panel("Abilities", scores, "scores")
    known = map(focuses.ask, map(focuses.read, dict.fromkeys(hero.focuses + hero.improved_focuses)))
    yield Panel("Focuses", [_test(state, hero, ask.focus, ask.words, note=ask.ability.capitalize()) for ask in known])
    arms = {**weapons.carried(hero), "unarmed": gear.WEAPONS["unarmed"]}
    yield Panel("Weapons", [_attack(state, hero, weapon) for weapon in arms.values()])
    yield Panel("Arcana", [_cast(state, hero, name, lore) for name, lore in hero.arcana.items()])
    yield Panel(f"Conviction: {hero.conviction} to spend", list(_conviction(state, hero)))
    for other, rows in with_intensity.items():
        bought = [_stunt(state, hero, row, row.cost, f"--intensity={other}") for row in rows]
        yield Panel(f"Draw on {other}", bought, "folded")
    yield Panel("Actions", [_act(state, hero, each) for each in ACTIONS.values() if _offered(hero, each)], "folded")
    yield Panel("Other rolls", [*_saves(state, hero), forms.any_dice(state, hero)], "folded")


def _three(state: State, label: str = "Your dice, the Drama Die last", option: str = "--dice") -> Control:
    return forms.dice(state, label, 3, 6, option)


def _rolling(state: State, hero: BlueRoseCharacter) -> list[Control]:
    offered = dict.fromkeys(effect.source for effect in state.world.in_force(hero.id) if effect.offered)
    return [_three(state), *(flag(f"Use {name}", f"--use={name}", extra=False) for name in offered), MODIFIER]


def _test(state: State, hero: BlueRoseCharacter, label: str, what: str, figure: str = "", note: str = "") -> Move:
    asks = [number("Target number, if you were told it", "--tn"), *_rolling(state, hero)]
    return Move(label, ["test", hero.id, what], [*asks, flag("To resist or avoid", "--resist")], "Roll", figure, note)


def _attack(state: State, hero: BlueRoseCharacter, weapon: gear.Weapon) -> Move:
    asks = [someone(state, hero, ""), *_rolling(state, hero), _damage(state, weapon), flag("Aim first", "--aim")]
    if weapon.reload != "free":
        asks.append(flag("Reload first", "--reload", extra=False))
    if weapon.long:
        asks.append(number("Range in yards", "--range", extra=True))
    if weapon.group != "Bows":
        asks.append(choice("Style", "--", {"": "Plain", "charge": "Charge", "all-out": "All-out"}, extra=True))
    asks.append(flag("Knock out rather than kill", "--subdue"))
    label = weapon.name[:1].upper() + weapon.name[1:]
    return Move(label, ["attack", hero.id, f"--with={weapon.name}"], asks, figure=weapon.damage)


def _damage(state: State, weapon: gear.Weapon) -> Control:
    return _amount(state, "damage_dice", weapon.damage)


def _amount(state: State, field: str, dice: str) -> Control:
    terms = [term for term in dice_notation.parse(dice) if term.sides]
    count, sides = sum(term.count for term in terms), max((term.sides for term in terms), default=6)
    label = "Healing dice" if field == "heal_dice" else "Damage dice"
    return forms.dice(state, f"{label} ({dice})", count, sides, "--" + field.replace("_", "-"))


def _cast(state: State, hero: BlueRoseCharacter, name: str, lore: c.Lore) -> Move:
    effect = lore.effect or c.Effect()
    default = "" if effect.vs or effect.damage else "Myself" if effect.heal or effect.lasts else "Nobody"
    asks = [someone(state, hero, "--target", friendly=bool(effect.heal), default=default), *_rolling(state, hero)]
    asks += [_amount(state, field, dice) for field, dice in _amounts(lore).items()]
    asks += [_three(state, "Fatigue test", "--fatigue-dice")] * (lore.fatigue_tn is not None)
    asks += [_three(state, "Corruption test", "--corruption-dice")] * bool(lore.sorcery)
    if others := {each.other: each.other for each in hero.living_relationships().values()}:
        asks.append(choice("Spend a point of Intensity", "--intensity", {"": "No", **others}, extra=True))
    return Move(name, ["cast", hero.id, name], asks, figure=f"TN {lore.tn}" if lore.tn else "", note=lore.test or "")


def _own_dice(row: StuntRow) -> int:
    """How many dice the buyer rolls for a stunt. Where only its target rolls, Rosebook does."""
    if row.does in ("amuse", "befriend"):
        return 0
    return 3 if row.test or row.contest or row.does == "disarm" else row.damage or int(row.lasting)


def _damage_dice(row: StuntRow) -> bool:
    return row.does == "disarm" or (row.second_target and row.needs == "attack")


def _stunt(state: State, hero: BlueRoseCharacter, row: StuntRow, points: int, *more: str) -> Move:
    opening = state.world.opening(hero.id)
    test = opening.test if opening else None
    asks = []
    if row.targeted:
        same = state.name_of(test.target) if test and test.target and row.targeted == "same" else None
        asks.append(someone(state, hero, "--target", default=f"The same: {same}" if same else ""))
    if row.step and points > row.cost:
        step = state.number(row.step_rule) if row.step_rule else row.step
        costs = range(row.cost, min(points, row.most or points) + 1, step or 1)
        asks.append(choice("Points to spend", "--points", {str(cost): str(cost) for cost in costs}))
    if count := _own_dice(row):
        asks.append(forms.dice(state, "Your dice", count, 6, needed=not row.lasting))
    if _damage_dice(row):
        asks.append(
            forms.dice(state, "Damage dice" if row.second_target else "How far it flies", 0, 6, "--damage-dice")
        )
    asks += [text("The focus", "--focus", required=True)] * (row.does == "lend")
    asks.append(text("What happens, in your words", "--text", extra=True))
    figure = f"{row.cost}{'+' * bool(row.step)} SP"
    return Move(row.name, ["stunt", hero.id, row.name, *more], asks, "Buy this stunt", figure, _gist(row))


def _gist(row: StuntRow) -> str:
    """What a stunt does, as far as its row says."""
    bonuses = row.effect.bonuses.items() if row.effect else ()
    tests = "on one test" if row.effect and row.effect.once else "on tests"
    parts = [
        *(f"{amount:+} {BONUSES[tag]}".replace("on tests", tests) for tag, amount in bonuses if tag in BONUSES),
        f"+{row.damage}d6 damage" * bool(row.damage),
        f"{row.fatigue_tn:+} to the fatigue TN" * bool(row.fatigue_tn),
        f"{row.outcome:+} Outcome" * bool(row.outcome),
        f"{row.yards} yards a point" * bool(row.yards),
        f"a further {row.grants.replace('arcana', 'arcanum')}" * bool(row.grants),
        "less armour" * bool(row.pierces),
        "a second target" * bool(row.second_target),
        "no fatigue test" * bool(row.tireless),
    ]
    return ", ".join(filter(None, parts)) + " for the target" * bool(
        row.effect and any(parts) and row.effect.on == "target"
    )


def _reroll(state: State, hero: BlueRoseCharacter) -> Iterator[Move]:
    opening = state.world.opening(hero.id)
    if hero.conviction and state.world.last_test(hero.id) and not (opening and opening.bought):
        words = ["conviction", "spend", hero.id, "reroll"]
        yield Move("Reroll", words, [_three(state)], "Spend Conviction", note="1 Conviction; keep the better")


def _conviction(state: State, hero: BlueRoseCharacter) -> Iterator[Move]:
    for benefit, note, fits in (
        ("dodge", f"+{state.number('dodge')} Defense", hero.state == "standing"),
        ("surge", "One more action", hero.state == "standing"),
        ("recover", "Regain Health", 0 < hero.health < hero.max_health),
        ("stabilize", "Stop dying", hero.state == "dying" and not hero.stable),
        ("resist", "The urge of Fate", hero.corruption),
        ("other", "As you have agreed", True),
    ):
        if fits and hero.conviction:
            asks = [text("What for", "--why")] * (benefit == "other")
            yield Move(benefit.title(), ["conviction", "spend", hero.id, benefit], asks, "Spend Conviction", note=note)


def _aimed(action: Action) -> bool:
    """A mount is left to the Narrator, since its rider's sheet shows its Speed."""
    return bool(action.targeted) and not action.posture


def _offered(hero: BlueRoseCharacter, action: Action) -> bool:
    fits = not action.postures or hero.posture in action.postures
    grounded = action.flight and not hero.flying and hero.posture not in AIR
    return fits and not grounded and action.style is None and action.name not in ("Major", "Minor", "Free")


def _act(state: State, hero: BlueRoseCharacter, action: Action) -> Move:
    asks = []
    if _aimed(action):
        default = "" if action.targeted == "needed" else "Myself"
        asks.append(someone(state, hero, "--target", friendly=action.does != "press", default=default))
    asks += [_three(state)] * (action.does == "first aid")
    asks += [choice("By how much", "", {"1": "1", "2": "2"})] * (action.does == "guard")
    return Move(action.name, ["act", hero.id, action.name], asks, "Take this action", note=action.cost)


def _saves(state: State, hero: BlueRoseCharacter) -> Iterator[Move]:
    asks = [number("Target number", "--tn", required=True), *_rolling(state, hero)]
    yield Move("Fatigue test", ["fatigue", "test", hero.id], asks)
    yield Move("Corruption test", ["corruption", "test", hero.id], asks)
    if hero.corruption:
        yield Move("Resist Fate", ["corruption", "resist", hero.id], asks[1:])


SEAT = Seat(ALLOWED, panels, check)
