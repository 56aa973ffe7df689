"""Taking an action: one piece of logic that reads the rows."""

from msgspec.structs import asdict, replace

from ...events.base import Command
from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Modifier
from ...projections.blue_rose import gear
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.sheets import POSTURES
from ...projections.blue_rose.state import BlueRoseState
from .. import keys, names
from ..errors import Refusal, quoted
from ..game import Rules
from ..ruling import Throw
from . import encounters, focuses, health, rolls
from .action_table import ACTIONS, ADJACENT, ALIASES, COSTS, Action
from .boons import grant
from .sheet import Rose

RULES = Rules()
FIRST_AID_TN = 11
DISARMED = "Disarmed"


def find(typed: str) -> Action:
    return names.pick(ALIASES.get(names.plain(typed), typed), ACTIONS, "action")


def weapons(hero: Hero) -> dict[str, gear.Weapon]:
    return {weapon.name: weapon for weapon in map(gear.weapon, hero.weapons)}


def weapon_name(hero: Hero, typed: str) -> str:
    """The character's own weapons are matched before the table's."""
    own = weapons(hero)
    if typed in gear.WEAPONS or typed in own:
        return typed
    return names.match(typed, own if names.candidates(typed, own) else {**own, **gear.WEAPONS}, "weapon")


def weapon(hero: Hero, name: str) -> gear.Weapon:
    if not name:
        return gear.weapon(hero.weapons[0] if hero.weapons else "unarmed")
    if found := weapons(hero).get(name) or gear.WEAPONS.get(name):
        return found
    raise Refusal(f"{hero.name} has no {name}.", "Add it to the sheet's weapons.")


@RULES.resolves(c.Act)
def _resolve(state: BlueRoseState, command: c.Act) -> Command:
    action, hero, detail = find(command.action), state.characters[command.who], command.detail.strip()
    if action.name == "Move" and (changes := names.candidates(detail, ("stand", "prone", "mount", "dismount"))):
        action, detail = find(changes[0]), ""
    if (action.targeted or action.style is not None) and not command.target:
        raise Refusal(f"{action.name} needs a target.", "Add --target NAME.")
    if action.style is not None:
        given = {field: value for field, value in asdict(command).items() if field in c.Attack.__struct_fields__}
        return c.Attack(**given, weapon=weapon_name(hero, detail) if detail else "", style=action.style)
    if (command.dice or command.total is not None) and action.does != "first aid":
        raise Refusal(f"There is nothing to roll for {action.name}.", "Leave the dice out.")
    if detail and action.does == "prepare":
        kinds = {"attack": "attack", "cast": "arcana", "arcana": "arcana", "concentrate": "arcana"}
        prepared = None if names.plain(detail) in kinds else find(detail)
        if prepared and prepared.cost != "major":
            raise Refusal(f"{prepared.name} is not a major action.", "Prepare a major one, such as attack or cast.")
        detail = kinds[names.plain(detail)] if not prepared else "attack" if prepared.style == "" else prepared.name
    elif detail and action.does == "reload":
        detail = weapon_name(hero, detail)
    return replace(command, action=action.name, detail=detail)


@RULES.decides(c.Act)
def _act(ruling: Rose, command: c.Act) -> None:
    hero, action = ruling.who(command.who), ACTIONS[command.action]
    target = ruling.who(command.target) if command.target else None
    if action.does == "reload":
        reload(ruling, hero, command.detail)
        return
    if action.does in ("guard", "prepare") and "major" in encounters.done_this_turn(ruling, hero) and _strict(ruling):
        ruling.object("order", f"{action.name} cannot follow a major action.", "Take it first, or wait a turn.")
    cost = action.cost or next(iter(names.candidates(command.detail, COSTS)), "major")
    perform(ruling, hero, action, cost, command.target, command.range, command.detail)
    if target and action.does == "first aid":
        _first_aid(ruling, hero, target, command)
    elif target and action.does == "wake":
        if target.state != "unconscious":
            ruling.object("awake", f"{target.name} is {target.state}, not unconscious.", "The dying need healing.")
        ruling.emit(e.Woken(target.id))
    elif target and action.does == "press" and ruling.state.world.encounter:
        if f"hit {target.id}" not in encounters.done_this_turn(ruling, hero):
            ruling.object("unhit", f"{hero.name} has not hit {target.name} this turn.", "Attack first.")
    elif action.does == "ready" and ruling.state.world.effect(hero.id, "disarmed"):
        ruling.emit(e.EffectEnded(hero.id, DISARMED))


def _strict(ruling: Rose) -> bool:
    return ruling.state.rules["turns"] == "strict"


def perform(
    ruling: Rose,
    hero: Hero,
    action: Action,
    cost: str,
    target: str | None,
    yards: int | None = None,
    detail: str = "",
    kind: str = "",
) -> bool:
    """All that an action's row says. True if a stunt granted it."""
    if action.flight:
        _check_flight(ruling, hero, action)
    granted = encounters.take(ruling, hero, action.name, cost, kind)
    if action.postures and hero.posture not in action.postures:
        hint = (
            f"First `rosebook act {quoted(hero.name)} stand-up`."
            if hero.posture == "prone"
            else "See docs/blue-rose.md."
        )
        ruling.object(
            "posture", f"{hero.name} is {POSTURES.get(hero.posture, hero.posture)}, and cannot {action.name}.", hint
        )
    if yards is not None and action.reach and yards > (most := _reach(ruling, hero, action.reach)):
        ruling.object(
            "range", f"{hero.name}'s {action.name} reaches {most} yards, not {yards}.", "Give a shorter --range."
        )
    scale = keys.whole(detail or "1", 1, 2) if action.does == "guard" else 1
    for boon in action.boons:
        grant(ruling, action.name, boon, hero.id, target, scale, detail if action.does == "prepare" else "")
    if action.posture and action.posture != hero.posture:
        ruling.emit(
            e.Moved(hero.id, action.posture, target if action.posture in ("mounted", "driving", "passenger") else None)
        )
    return granted


def speed(ruling: Rose, hero: Hero) -> int:
    ruling.reads += [hero.mount] if hero.mount else []
    return ruling.state.speed(hero)


def _reach(ruling: Rose, hero: Hero, reach: str) -> int:
    pace, flight = speed(ruling, hero), ruling.state.flying_speed(hero)
    yards = {"adjacent": ADJACENT, "half": pace // 2, "speed": pace, "double": 2 * pace, "flight": flight}
    return max(ADJACENT, 4 * hero.communication) if reach == "voice" else yards[reach]


def _check_flight(ruling: Rose, hero: Hero, action: Action) -> None:
    if not hero.flying:
        ruling.object(
            "wings", f"{hero.name} cannot fly.", f"Give a Flying Speed: `rosebook set {quoted(hero.name)} flying=12`."
        )
    flown = [name for name in encounters.done_this_turn(ruling, hero) if name in ACTIONS and ACTIONS[name].flight]
    if flown and _strict(ruling):
        ruling.object("flown", f"{hero.name} has taken {flown[0]} this turn.", "A flier takes one such action a turn.")


def unloaded(ruling: Rose, hero: Hero) -> list[str]:
    encounter = ruling.state.world.encounter
    return [name for who, name in encounter.unloaded if who == hero.id] if encounter else []


def missile(ruling: Rose, hero: Hero, name: str = "") -> gear.Weapon:
    """The weapon to reload: that named, else the last one shot, else the sheet's first that needs it."""
    loading = [each.name for each in weapons(hero).values() if each.reload != "free"]
    chosen = weapon(hero, next(iter([name] if name else unloaded(ruling, hero)[::-1] + loading), "unarmed"))
    if not chosen.long:
        raise Refusal(f"{hero.name} has nothing there to reload.", "Name a missile weapon.")
    return chosen


def reload(ruling: Rose, hero: Hero, name: str) -> None:
    chosen = missile(ruling, hero, name)
    encounters.take(ruling, hero, "Reload", chosen.reload)
    ruling.emit(e.WeaponReloaded(hero.id, chosen.name))


def _first_aid(ruling: Rose, healer: Hero, patient: Hero, command: c.Act) -> None:
    if patient.treated:
        ruling.object("treated", f"{patient.name} has had first aid since last being hurt.", "Use arcana, or rest.")
    elif patient.health == patient.max_health:
        ruling.object("unhurt", f"{patient.name} is not hurt.", "Keep the bandages.")
    elif patient.state == "dead":
        ruling.object("dead", f"{patient.name} is dead, and cannot be healed.", "Undo the entry that killed them.")
    made = rolls.attempt(ruling, healer, focuses.ask("Intelligence (Healing)"), command).judge(FIRST_AID_TN)
    rolls.report(ruling, rolls.record(ruling, made))
    if made.success:
        if made.drama is None:
            raise Refusal("First aid heals by the Drama Die.", "Say what it shows with --drama N.")
        throw = Throw(modifiers=[Modifier(made.drama, "Drama Die")])
        throw.modify(healer.intelligence, "Intelligence")
        ruling.result["healing"] = health.mend(ruling, patient, throw, healer.id, first_aid=True)
