"""Buying a stunt: which one is meant, on whom, and who pays."""

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...prose import counted, listed, quoted
from ...rules import names
from ...rules.game import Rules
from .. import name_parsing
from ..character import relationships
from ..rolling import bonuses, rolls
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.stunt_table import StuntRow, known_to
from .prices import affordable, obstacle, priced_now, stunt_window
from .stunt_effects import second_attack, take_effect

RULES = Rules()


@RULES.resolves(c.Stunt)
def _resolve(state: BlueRoseState, command: c.Stunt) -> c.Stunt:
    character = state.characters[command.who]
    row, named = find(state, character, command.stunt)
    window = stunt_window(state, character, command.follows)
    command = replace(
        command,
        stunt=row.name,
        target=command.target or named,
        follows=command.follows or (window.test.entry if window else None),
        intensity=relationships.identify(state, character.id, command.intensity) if command.intensity else None,
        focus=focuses.read(command.focus, character) if command.focus else "",
    )
    return bonuses.spell_out(state, replace(command, target=_target(state, character, row, command)))


def matching(state: BlueRoseState, character: BlueRoseCharacter, typed: str) -> list[str]:
    """The stunts that some words may mean. Of several, only those that the latest roll can buy, if it can any."""
    rows = known_to(character)
    typed = typed.replace("rmour", "rmor").replace("hannelling", "hanneling").replace("efence", "efense")
    found = names.by_start(typed, rows) or names.by_start(f"the {typed}", rows) or names.candidates(typed, rows)
    if len(found) > 1:
        return [row.name for row in affordable(state, character) if row.name in found] or found
    return found


def find(state: BlueRoseState, character: BlueRoseCharacter, typed: str) -> tuple[StuntRow, str | None]:
    """The stunt, and the target if one is named after it."""
    rows = known_to(character)
    if typed in rows:
        return rows[typed], None
    typed, target = name_parsing.with_target(state, typed, lambda words: matching(state, character, words))
    hint = f"`rosebook stunt {quoted(character.name)}` lists those within reach."
    found = matching(state, character, typed)
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", "Type more of the name.")
    return names.pick(found[0] if found else typed, rows, "stunt", hint), target


def _target(state: BlueRoseState, character: BlueRoseCharacter, row: StuntRow, command: c.Stunt) -> str | None:
    """The target named; else, for some stunts, the action's; else the other side of the relationship that pays."""
    window, target, strikes = (
        stunt_window(state, character, command.follows),
        command.target,
        _strikes_at_once(row, command),
    )
    if not target and (row.targeted == "same" or strikes):
        target = window.test.target if window else None
    if not target and row.targeted and row.table == "relationship" and command.intensity:
        other = character.relationships[command.intensity].target
        target = other if other in state.characters else None
    if not target and (row.targeted or strikes):
        raise Refusal(f"{row.name} needs a target.", Hint("Add --target NAME.", field="target"))
    if target and strikes and state.characters[target].state == "dead":
        raise Refusal(
            f"{state.characters[target].name} is dead already.",
            Hint("Choose another with --target NAME.", field="target"),
        )
    return target


def _strikes_at_once(row: StuntRow, command: c.Stunt) -> bool:
    return row.grants == "attack" and (command.target is not None or rolls.is_typed(command))


@RULES.decides(c.Stunt)
def _stunt(ruling: BlueRoseRuling, command: c.Stunt) -> None:
    character, state = ruling.who(command.who), ruling.state
    if (on_sheet := known_to(character).get(command.stunt)) is None:
        raise Refusal(f"{character.name} does not know {command.stunt}.", "Add it to the sheet's stunts.")
    window, secret = (
        stunt_window(state, character, command.follows),
        state.world.rolled_in_secret(character.id, command.follows),
    )
    ruling.secret |= secret  # what follows a secret roll is secret, however it was typed
    row = priced_now(state, window, on_sheet)
    # An arcanum can fell its own caster, whose stunts may be just what prevents that.
    if not (window and window.test.kind == "arcana"):
        rolls.able(ruling, character)
    points, at_once = command.points or row.cost, _strikes_at_once(row, command)
    measures = _measures(row, points)
    if found := obstacle(state, character, window, row, points):
        ruling.object(*found)
    left = window.points if window and window.test.entry == command.follows else 0
    rolled = _pay(ruling, character, row, command, left)
    refund = points + 1 if row.does == "refund" else 0
    grants = "" if at_once else row.grants
    ruling.emit(e.StuntBought(character.id, row.name, points, rolled, row.table == "combat", refund, grants, secret))
    if at_once:
        second_attack(ruling, window, command)
    else:
        take_effect(ruling, character, window, row, rolls.with_late_rolls(ruling, command), measures)
    rolls.check_rerolls(ruling)
    ruling.result |= {"stunt": row.name, "cost": points, "stunt_points": max(0, left - rolled) + refund}


def _pay(ruling: BlueRoseRuling, character: BlueRoseCharacter, row: StuntRow, command: c.Stunt, left: int) -> int:
    """Pay for a stunt, with rolled points first, and return how many of those it takes."""
    points = command.points or row.cost
    if command.intensity:
        relationships.draw_on(ruling, character, command.intensity, max(0, points - left))
        return min(points, left)
    if points > left:
        hint = f"`rosebook stunt {quoted(character.name)}` lists what is within reach"
        hint += "; --intensity OTHER lets a relationship pay the rest." if character.living_relationships() else "."
        hidden = ruling.state.world.secret_windows.get(character.id)
        if hidden and hidden.points >= points and hidden.test.entry != command.follows:
            hint = Hint(f"Add --secret to buy it with the secret roll, #{hidden.test.entry}.", field="secret")
        ruling.object(
            "pool", f"{row.name} takes {counted(points, 'stunt point')}, and {character.name} has {left}.", hint
        )
    elif row.table == "relationship":
        ruling.object(
            "intensity",
            f"{row.name} draws on a relationship.",
            Hint("Name it with --intensity OTHER.", field="intensity"),
        )
    return points


def _measures(row: StuntRow, points: int) -> int:
    further, odd = divmod(points - row.cost, row.step) if row.step else (0, points - row.cost)
    if further < 0 or odd:
        costs = f"{row.cost}, {row.cost + row.step}, {row.cost + 2 * row.step} and so on" if row.step else row.cost
        raise Refusal(f"{row.name} does not cost {points}.", f"It costs {costs}.")
    return 1 + further
