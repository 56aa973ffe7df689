"""The fold for relationships and their Intensity."""

from ...events.blue_rose import events as e
from ...events.common import CharacterAdded, SessionStarted, SheetSet
from ..fold import Fold
from ..state import clamp
from .character import MOST_INTENSITY, BlueRoseCharacter, Relationship
from .state import BlueRoseState as State

FOLD = Fold()
SELF = "Self"
UNKNOWN = "someone"  # a character whom the players' story does not have


@FOLD.about(e.RelationshipFormed)
def _formed(state: State, character: BlueRoseCharacter, event: e.RelationshipFormed) -> None:
    formed = Relationship(event.other, min(event.amount, MOST_INTENSITY), event.bond, event.scope, typed=event.other)
    if event.target:
        formed.target, formed.other = event.target, state.name_of(event.target) or _unknown(character)
    elif event.scope == "person":
        name = event.other.casefold()
        everyone = zip(state.characters, state.characters.names(), strict=True)
        if namesake := next((id for id, theirs in everyone if theirs.casefold() == name), None):
            formed.target = namesake
        else:
            state.world.strangers.setdefault(name, []).append(event.id)
    # Format 1 let a second one be formed under a character's new name. A sheet lists each under a name of its own.
    for earlier in character.living_relationships().values():
        if earlier.other == formed.other and earlier.typed:
            earlier.other = earlier.typed
    character.relationships[event.id] = formed


def _unknown(character: BlueRoseCharacter) -> str:
    earlier = sum(each.other.startswith(UNKNOWN) for each in character.relationships.values())
    return f"{UNKNOWN} {earlier + 1}" if earlier else UNKNOWN


@FOLD.about(CharacterAdded)
def _met(state: State, character: BlueRoseCharacter, event: CharacterAdded | SheetSet) -> None:
    """Attach to this character the relationships that were formed under their name."""
    for id in state.world.strangers.pop(character.name.casefold(), ()):
        if relationship := state.relationship(id):
            relationship.target = character.id


@FOLD.about(SheetSet)
def _renamed(state: State, character: BlueRoseCharacter, event: SheetSet) -> None:
    if "name" not in event.keys:
        return
    for holder in state.characters.mentioning(character.id):
        for each in holder.relationships.values():
            if each.target == character.id and character.name not in state.ties(holder):
                each.other, each.former = character.name, (*each.former, each.other)
    _met(state, character, event)


@FOLD.on(e.IntensityChanged)
def _changed(state: State, event: e.IntensityChanged) -> None:
    relationship = state.relationship(event.id)
    if relationship and relationship.intensity:
        relationship.intensity = clamp(relationship.intensity + event.amount, 0, MOST_INTENSITY)


@FOLD.on(e.IntensitySpent)
def _spent(state: State, event: e.IntensitySpent) -> None:
    if relationship := state.relationship(event.id):
        spent = state.world.intensity_spent
        spent[event.id] = spent.get(event.id, 0) + min(event.points, state.intensity_left(event.id, relationship))


@FOLD.on(SessionStarted)
def _refilled(state: State, event: SessionStarted) -> None:
    state.world.intensity_spent.clear()


@FOLD.on(e.BondRewritten)
def _rewritten(state: State, event: e.BondRewritten) -> None:
    if relationship := state.relationship(event.id):
        relationship.bond = event.bond


@FOLD.about(e.RelationshipEnded)
def _ended(state: State, character: BlueRoseCharacter, event: e.RelationshipEnded) -> None:
    relationship = character.relationships.get(event.id)
    if relationship is None:
        return
    if event.into:
        inward = character.relationships.setdefault(event.into, Relationship(SELF, 0, scope="self"))
        inward.intensity = min(inward.intensity + relationship.intensity, MOST_INTENSITY)
        inward.bond = event.bond or inward.bond
    else:
        character.saved_intensity += relationship.intensity
    relationship.intensity = 0


@FOLD.about(e.SavedIntensityUsed)
def _saved_used(state: State, character: BlueRoseCharacter, event: e.SavedIntensityUsed) -> None:
    character.saved_intensity = max(0, character.saved_intensity - event.points)


@FOLD.about(e.LevelGainTaken)
def _gain_taken(state: State, character: BlueRoseCharacter, event: e.LevelGainTaken) -> None:
    character.half_gains_taken += 1 if event.id else 2
    if event.id:
        character.half_gain = "" if character.half_gain else event.id
