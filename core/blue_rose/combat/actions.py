"""Taking an action: one piece of logic that reads the rows."""

from msgspec.structs import asdict, replace

from ....events.base import Command
from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Cost
from ....events.entry import Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.effect_words import POSTURES
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...prose import listed, quoted
from ...rules import names, sheet_keys
from ...rules.game import Rules
from ...rules.ruling import Throw
from ..action_time import turns
from ..character import health
from ..rolling import bonuses, rolls
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.action_table import ACTIONS, ADJACENT, ALIASES, ANY_ACTION, CARRIED, COSTS, FLIGHTS, HELD, Action, Reach
from ..tables.effect_rows import grant
from . import weapons

RULES = Rules()
FIRST_AID_TN = 11
_PREPARED = {"attack": "attack", "cast": "arcana", "arcana": "arcana", "arcanum": "arcana", "concentrate": "arcana"}


def find(typed: str) -> Action:
    return names.pick(ALIASES.get(names.plain(typed), typed), ACTIONS, "action")


def as_attack(command: c.Act | c.Stunt, **fields: str) -> c.Attack:
    shared = {name: value for name, value in asdict(command).items() if name in c.Attack.__struct_fields__}
    return replace(c.Attack(**shared), **fields)


@RULES.resolves(c.Act)
def _resolve(state: BlueRoseState, command: c.Act) -> Command:
    action, character, detail = find(command.action), state.characters[command.who], command.detail.strip()
    if action.name == "Move" and (changes := names.by_start(detail, ("stand up", "prone", "mount", "dismount"))):
        action, detail = find(changes[0]), ""
    command = bonuses.spell_out(state, _sort_detail(state, action, replace(command, detail=detail)))
    if action.targeted == "needed" and not command.target:
        raise Refusal(f"{action.name} needs a target.", Hint("Add --target NAME.", field="target"))
    if action.style is not None:
        weapon = weapons.identify(character, command.detail) if command.detail else ""
        return as_attack(command, weapon=weapon, style=action.style)
    rolled = rolls.is_typed(command) or command.mod
    if command.damage_dice or command.called_damage is not None or (rolled and action.does != "first aid"):
        raise Refusal(f"{action.name} has no such roll.", "Leave the dice and their modifiers out.")
    return replace(command, action=action.name, detail=_read_detail(character, action, command.detail))


def _sort_detail(state: BlueRoseState, action: Action, command: c.Act) -> c.Act:
    """Move a detail that is a target or a range to its field, as in `act Kel heal Aria` and `act Kel run 20`."""
    detail = command.detail
    if action.reach and detail.isdecimal() and command.range is None:
        return replace(command, detail="", range=sheet_keys.whole(detail))
    lacks_target = action.targeted and detail and not command.target
    if lacks_target and (action.targeted == "needed" or names.called(state, detail)):
        return replace(command, detail="", target=names.character(state, detail))
    return command


def _read_detail(character: BlueRoseCharacter, action: Action, detail: str) -> str:
    if not detail:
        return ""
    match action.does:
        case "prepare":
            return _prepared(detail)
        case "guard":
            return str(sheet_keys.whole(detail, 1, 2))
        case "reload" if detail.lower() not in COSTS:
            return weapons.identify(character, detail)
    return detail.lower() if detail.lower() in COSTS else detail


def _prepared(detail: str) -> str:
    if kind := _PREPARED.get(names.plain(detail).partition(" ")[0]):
        return kind
    action = find(detail)
    if action.cost != "major":
        raise Refusal(f"{action.name} is not a major action.", "Prepare a major one, such as attack or cast.")
    return "attack" if action.style == "" else action.name


@RULES.decides(c.Act)
def _act(ruling: BlueRoseRuling, command: c.Act) -> None:
    character, action = ruling.who(command.who), ACTIONS[command.action]
    target = ruling.who(command.target) if command.target else None
    cost = action.cost or COSTS.get(command.detail)
    if action.does == "reload":
        weapon = (
            weapons.wielded(character, command.detail)
            if command.detail and not cost
            else weapons.missile(ruling, character)
        )
        weapons.reload(ruling, character, weapon, cost)
        return
    if action.first and turns.strict(ruling) and any(each.cost == "major" for each in turns.taken(ruling, character)):
        ruling.object("order", f"{action.name} cannot follow a major action.", "Take it first, or wait a turn.")
    yards = None if action.reach == "voice" and target and _rhy_bonded(character, target) else command.range
    perform(ruling, character, action, cost or "major", command.target, yards, command.detail, command.use)
    if target:
        _act_on(ruling, character, target, action, command)
    if action.does == "ready" and ruling.state.world.effect(character.id, "disarmed"):
        ruling.emit(e.EffectEnded(character.id, weapons.DISARMED))


def _rhy_bonded(one: BlueRoseCharacter, other: BlueRoseCharacter) -> bool:
    """Whether two share a rhy-bond, which either sheet may state."""
    return one.rhy_bond in (other.id, other.name) or other.rhy_bond in (one.id, one.name)


def _act_on(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, target: BlueRoseCharacter, action: Action, command: c.Act
) -> None:
    encounter = ruling.state.world.encounter
    match action.does:
        case "first aid":
            _first_aid(ruling, character, target, command)
        case _ if target is character and (action.targeted == "needed" or action.posture):
            ruling.object("self", f"{action.name} takes someone other than {character.name}.", "Change the target.")
        case "wake":
            if target.state != "unconscious":
                ruling.object("awake", f"{target.name} is {target.state}, not unconscious.", "The dying need healing.")
            ruling.emit(e.Woken(target.id))
        case "press" if encounter and (character.id, target.id) not in encounter.struck:
            ruling.object("unhit", f"{character.name} has not hit {target.name} in melee this turn.", "Attack first.")


def perform(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    action: Action,
    cost: Cost,
    target: str | None,
    yards: int | None = None,
    detail: str = "",
    use: tuple[str, ...] = (),
) -> bool:
    """Do all that an action's row says. True if a stunt granted it."""
    if action.flight:
        _check_flight(ruling, character)
    granted = turns.take(ruling, character, action.name, cost, "" if action.style is None else "attack")
    if action.postures and character.posture not in action.postures:
        _object_to_posture(ruling, character, action)
    if yards is not None and action.reach and yards > (most := _reach(ruling, character, action.reach, use)):
        message = f"{character.name}'s {action.name} reaches {most} yards, not {yards}."
        ruling.object("range", message, Hint("Give a shorter --range.", field="range"))
    scale = int(detail or 1) if action.does == "guard" else 1
    text = HELD.format(detail or ANY_ACTION) if action.does == "prepare" else ""
    for effect in action.effects:
        grant(ruling, action.name, effect, character.id, target, scale, text)
    if action.posture and action.posture != character.posture:
        ruling.emit(e.Moved(character.id, action.posture, target if action.posture in CARRIED else None))
    return granted


def _object_to_posture(ruling: BlueRoseRuling, character: BlueRoseCharacter, action: Action) -> None:
    now, *needed = (POSTURES.get(posture, posture) for posture in (character.posture, *action.postures))
    hint = f"It takes being {listed(needed, 'or')}."
    if character.posture == "prone":
        hint = Hint("First {}.", f"act {quoted(character.name)} stand-up")
    ruling.object("posture", f"{character.name} is {now}, and cannot {action.name}.", hint)


def speed(ruling: BlueRoseRuling, character: BlueRoseCharacter, use: tuple[str, ...] = ()) -> int:
    """A character's Speed, with the talents on offer that are used."""
    if character.mount:
        ruling.reads.append(character.mount)
    used = [talent.speed or 0 for talent in ruling.state.talents(character) if talent.offered and talent.name in use]
    return ruling.state.speed(character, sum(used))


def _reach(ruling: BlueRoseRuling, character: BlueRoseCharacter, reach: Reach, use: tuple[str, ...]) -> int:
    pace = speed(ruling, character, use)
    return {
        "adjacent": ADJACENT,
        "voice": max(ADJACENT, 4 * character.communication),
        "half": pace // 2,
        "speed": pace,
        "double": 2 * pace,
        "flight": ruling.state.flying_speed(character),
    }[reach]


def _check_flight(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    if not character.flying:
        hint = Hint("Give a Flying Speed: {}.", f"set {quoted(character.name)} flying=12")
        ruling.object("wings", f"{character.name} cannot fly.", hint)
    flown = [each.action for each in turns.taken(ruling, character) if each.action in FLIGHTS]
    if flown and turns.strict(ruling):
        ruling.object(
            "flown", f"{character.name} has taken {flown[0]} this turn.", "A flier takes one such action a turn."
        )


def _first_aid(ruling: BlueRoseRuling, healer: BlueRoseCharacter, patient: BlueRoseCharacter, command: c.Act) -> None:
    if patient is healer and ruling.state.rules["first-aid"] == "ally":
        hint = Hint("Have another give it. {} allows it.", "rule first-aid anyone")
        ruling.object("self", f"First aid is for an ally, not for {healer.name}'s own wounds.", hint)
    if patient.state == "dead":
        health.object_to_healing(ruling, patient)
    elif patient.treated:
        ruling.object("treated", f"{patient.name} has had first aid since last being hurt.", "Use arcana, or rest.")
    elif patient.health == patient.max_health:
        ruling.object("unhurt", f"{patient.name} is not hurt.", "Keep the bandages.")
    attempt = rolls.roll_test(ruling, healer, focuses.parse("Intelligence (Healing)"), command).judge(FIRST_AID_TN)
    rolls.report(ruling, rolls.record(ruling, attempt))
    rolls.check_rerolls(ruling)
    ruling.result["healing"] = 0
    if attempt.success:
        if attempt.drama is None:
            raise Refusal("First aid heals by the Drama Die.", Hint("Say what it shows with --drama N.", field="drama"))
        throw = Throw(modifiers=[Modifier(attempt.drama, "Drama Die")])
        throw.modify(healer.intelligence, "Intelligence")
        ruling.result["healing"] = health.mend(ruling, patient, throw, healer.id, first_aid=True)
