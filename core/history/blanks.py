"""Stand-ins for characters whose sheets a view does not know."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...projections.state import AnyState, Character

UNNAMED = "Someone"


def blanked(state: AnyState, ids: Iterable[str], names_from: AnyState | None = None) -> AnyState:
    """A state to judge on, in which these characters are NPCs with nothing on their sheets, or stand in for them."""
    blanks = {}
    for id in ids:
        known = (names_from or state).characters.get(id) or Character(id, UNNAMED)
        blank = state.create(id, known.name, {"kind": "npc"})
        blanks[id] = replace(blank, group=known.group, state=known.state)
    return replace(state, characters=state.characters | blanks) if blanks else state
