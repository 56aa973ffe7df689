"""What a printed ARC sheet holds besides the sheet's own keys."""

from typing import Any

from ...projections.arc.character import SKILLS, ArcCharacter
from ...projections.arc.state import ArcState


def extras(state: ArcState, character: ArcCharacter) -> dict[str, Any]:
    return {"skills": SKILLS, "rules": state.rules}
