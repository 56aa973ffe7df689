"""Who acts when a line does not say."""

from collections.abc import Callable

from ...events.blue_rose.kinds import ActionKind, Cost
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..errors import Hint, Refusal
from ..prose import listed
from .action_time.turns import within_budget


def next_to_act(
    state: BlueRoseState,
    cost: Cost = "free",
    kind: ActionKind | None = None,
    suits: Callable[[BlueRoseCharacter], object] = lambda character: True,
) -> BlueRoseCharacter | None:
    """Whose turn it is; of a group, the first member who can still take such an action. None outside an encounter."""
    encounter = state.world.encounter
    if encounter is None or encounter.turn < 0:
        return None
    turn = encounter.order[encounter.turn]
    members = [state.characters[id] for id in turn.members if id in state.characters and id not in encounter.left]
    if len(members) == 1:
        return members[0]
    ready = [each for each in members if each.state == "standing" and each.id not in encounter.surprised]
    ready = [each for each in ready if suits(each)] or ready
    for member in ready:
        window = state.world.stunt_window(member.id)
        if (window and kind in window.grants) or _has_left(state, member, cost):
            return member
    raise Refusal(f"No {state.turn_name(turn)} can still do that this turn.", Hint("Type {}, or say who acts.", "next"))


def next_to_cast(state: BlueRoseState, knows: Callable[[BlueRoseCharacter], object]) -> BlueRoseCharacter | None:
    """The same for an arcanum. One that only others in the encounter know was most likely typed a turn off."""
    caster, encounter = next_to_act(state, "major", "arcana", knows), state.world.encounter
    if caster and encounter and not knows(caster):
        present = (state.characters[id] for turn in encounter.order for id in turn.members if id in state.characters)
        if adepts := [each.name for each in present if knows(each)]:
            message = f"It is {caster.name}'s turn, but only {listed(adepts)} can use that arcanum."
            raise Refusal(message, Hint("Type {}, or say who casts it.", "next"))
    return caster


def _has_left(state: BlueRoseState, character: BlueRoseCharacter, cost: Cost) -> bool:
    encounter = state.world.encounter
    done = [each for each in encounter.this_turn if each.who == character.id] if encounter else []
    prepared = any(each.action == "Prepare" for each in done)
    return cost == "free" or (not prepared and within_budget(state.world, character, cost, done))


def with_stunt_points(state: BlueRoseState) -> BlueRoseCharacter:
    """Whoever has stunt points from the latest roll. Points from an older one are bought with a name."""
    windows = [*state.world.stunt_windows.items(), *state.world.secret_windows.items()]
    latest = max((window.test.entry for _, window in windows), default=0)
    holders = [state.characters[id] for id, window in windows if window.test.entry == latest and window.points]
    if len(holders) > 1:
        raise Refusal(f"{listed(each.name for each in holders)} have stunt points.", "Say who buys it.")
    if not holders:
        raise Refusal("Nobody has stunt points from the latest roll.", "Say who buys it: `rosebook stunt NAME STUNT`.")
    return holders[0]
