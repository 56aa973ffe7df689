"""What a printed ARC sheet holds besides the sheet's own keys."""

from typing import Any

from ...core.arc.checks import HARMS
from ...core.prose import counted
from ...projections.arc.character import HEALTH, SKILLS, ArcCharacter
from ...projections.arc.state import ArcState


def extras(state: ArcState, character: ArcCharacter) -> dict[str, Any]:
    return {
        "skills": SKILLS,
        "harms": {track: [skill for skill in HARMS if HARMS[skill] == track] for track in HEALTH},
        "reroll_cost": counted(state.number("reroll-cost"), "minor level"),
        "rules": state.rules,
    }
