"""What a printed Redwood sheet holds besides the sheet's own keys."""

from typing import Any

from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.conditions import CONDITIONS, parts
from ...projections.redwood.state import RedwoodState


def extras(state: RedwoodState, character: RedwoodCharacter) -> dict[str, Any]:
    borne = character.listed_conditions()
    conditions = [
        (name, condition.about, [each for each in borne if parts(each)[0] == name])
        for name, condition in CONDITIONS.items()
    ]
    return {"conditions": conditions, "rules": state.rules}
