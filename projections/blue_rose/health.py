"""The fold for Health, fatigue, corruption and Conviction."""

from ...events.blue_rose import events as e
from ...events.common import RuleChanged
from ..fold import Fold
from .character import REDEMPTION_POINTS, BlueRoseCharacter
from .state import BlueRoseState as State

FOLD = Fold()


@FOLD.about(e.Damaged)
def _damaged(state: State, character: BlueRoseCharacter, event: e.Damaged) -> None:
    if event.amount <= 0 or character.state == "dead":
        return
    character.treated = False
    if event.amount < character.health:
        character.health -= event.amount
    elif event.subdue and character.health and not character.gone:
        character.health, character.state = 1, "unconscious"
    else:
        state.fall(character)


def _heal(character: BlueRoseCharacter, amount: int) -> None:
    if amount > 0 and character.state != "dead":
        character.health = min(character.max_health, character.health + amount)
        if character.state != "standing" and not character.gone:
            character.rise()


@FOLD.about(e.Healed)
def _healed(state: State, character: BlueRoseCharacter, event: e.Healed) -> None:
    if event.raises and event.amount > 0 and character.state == "dead":
        character.rise()
    _heal(character, event.amount)
    character.treated |= event.first_aid


@FOLD.about(e.Slain)
def _slain(state: State, character: BlueRoseCharacter, event: e.Slain) -> None:
    character.health, character.state = 0, "dead"


@FOLD.about(e.Woken)
def _woken(state: State, character: BlueRoseCharacter, event: e.Woken | e.Rested) -> None:
    if character.state == "unconscious":
        character.state = "standing"


@FOLD.about(e.Stabilized)
def _stabilized(state: State, character: BlueRoseCharacter, event: e.Stabilized) -> None:
    character.stable = character.state == "dying"


@FOLD.about(e.Rested)
def _rested(state: State, character: BlueRoseCharacter, event: e.Rested) -> None:
    if character.state == "dead":
        return
    if character.fatigue <= event.clears:
        character.fatigue = 0
    character.tiring_casts = 0
    _heal(character, event.amount)
    _woken(state, character, event)
    breathers = state.world.breathers
    if event.kind == "breather":
        breathers[character.id] = breathers.get(character.id, 0) + 1
    elif event.kind == "sleep":
        breathers.pop(character.id, None)


@FOLD.about(e.FatigueGained)
def _fatigue_gained(state: State, character: BlueRoseCharacter, event: e.FatigueGained) -> None:
    state.tire(character, event.amount)


@FOLD.about(e.CorruptionGained)
def _corruption_gained(state: State, character: BlueRoseCharacter, event: e.CorruptionGained) -> None:
    character.corruption += event.amount
    state.wither(character)


@FOLD.about(e.CorruptionEmbraced)
def _embraced(state: State, character: BlueRoseCharacter, event: e.CorruptionEmbraced) -> None:
    character.embraced = True


@FOLD.about(e.CorruptionRenounced)
def _renounced(state: State, character: BlueRoseCharacter, event: e.CorruptionRenounced) -> None:
    character.embraced = False
    state.wither(character)


@FOLD.about(e.ConvictionSpent)
def _conviction_spent(state: State, character: BlueRoseCharacter, event: e.ConvictionSpent) -> None:
    character.conviction = max(0, character.conviction - 1)
    if state.world.encounter:
        state.world.encounter.this_round.append((character.id, event.benefit))


@FOLD.about(e.ConvictionGained)
def _conviction_gained(state: State, character: BlueRoseCharacter, event: e.ConvictionGained) -> None:
    character.conviction = min(character.conviction + 1, state.max_conviction(character))


@FOLD.about(e.ConvictionForgone)
def _conviction_forgone(state: State, character: BlueRoseCharacter, event: e.ConvictionForgone) -> None:
    if character.corruption:
        redeemed, character.redemption = divmod(character.redemption + 1, REDEMPTION_POINTS)
        character.corruption -= redeemed


@FOLD.on(RuleChanged)
def _rule_changed(state: State, event: RuleChanged) -> None:
    for character in state.characters.heroes():
        character.conviction = min(character.conviction, state.max_conviction(character))
