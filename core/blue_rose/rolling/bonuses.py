"""What bears on a test besides its dice: the sheet, and the effects in force."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import astuple, replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Tag, TestKind
from ....events.entry import Modifier
from ....projections.blue_rose.character import FOCUS, BlueRoseCharacter
from ....projections.blue_rose.gear import Weapon
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...rules import names, people
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.focuses import AbilityFocus
from . import talents

R = TypeVar("R", bound=c.Rolling)

_NO_FOCUS = Modifier(0, "focus")


class FinishedTest(AbilityFocus, frozen=True):
    """A test whose ability and focus are part of a stat block's figure already."""


@lru_cache(maxsize=1024)
def attack_test(weapon: Weapon) -> AbilityFocus:
    tested = focuses.parse(weapon.tested)
    return tested if weapon.attack is None else FinishedTest(*astuple(tested))


def spell_out(state: BlueRoseState, command: R) -> R:
    """The command with the bonuses of --use and --hold by their full names. They may be anyone's in the test."""
    if not (command.use or command.hold):
        return command
    named = people.named(command)
    people_named = [state.characters[id] for id in named if id in state.characters]
    # For each bonus, whether it is one that cannot be held.
    theirs = {talent.name: False for each in people_named for talent in state.talents(each)}
    theirs |= {effect.source: effect.alone for effect in state.world.effects if effect.who in named}
    hint = "`rosebook sheet NAME` shows the effects in force and the talents. A talent counts once it is defined."
    use, hold = (
        tuple(names.match(typed, theirs, "bonus", hint) for typed in option) for option in (command.use, command.hold)
    )
    for source in hold:
        if theirs[source]:
            raise Refusal(f"{source} cannot be kept for later.", Hint("Leave --hold out.", field="hold"))
    return replace(command, use=use, hold=hold)


def focus(ruling: BlueRoseRuling, character: BlueRoseCharacter, tested: AbilityFocus) -> Modifier:
    if type(tested) is FinishedTest:
        return _NO_FOCUS
    if bonus := character.focus_bonus(tested.listed):
        return Modifier(bonus, "focus" if bonus == FOCUS else "improved focus")
    for effect in ruling.state.world.effects:
        if effect.who == character.id and "focus" in effect.bonuses and effect.text == tested.listed:
            return Modifier(FOCUS, effect.source, effect.entry)
    return _NO_FOCUS


def from_sheet(character: BlueRoseCharacter, tested: AbilityFocus, focus: Modifier) -> list[Modifier]:
    """The modifiers from the sheet, without those that are 0."""
    ability, found = tested.ability, []
    if type(tested) is not FinishedTest and (score := getattr(character, ability)):
        found.append(Modifier(score, ability.capitalize()))
    if character.corruption and (taint := character.taint(ability)):
        found.append(Modifier(-taint, "corruption"))
    if focus.amount:
        found.append(focus)
    if character.fatigue:
        found.append(Modifier(-character.fatigue, "fatigue"))
    if ability == "dexterity" and (clumsiness := character.clumsiness()):
        found.append(Modifier(-clumsiness, "untrained armour"))
    return found


def standing(state: BlueRoseState, character: BlueRoseCharacter, tested: AbilityFocus, kind: TestKind = "test") -> int:
    """What the sheet and its talents add to every such test, whatever is in force, when the character is rested."""
    focus = Modifier(0 if type(tested) is FinishedTest else character.focus_bonus(tested.listed), "focus")
    own = sum(each.amount for each in from_sheet(replace(character, fatigue=0), tested, focus))
    helping = talents.effects(state.talents(character), character, tested, kind)
    return own + sum(effect.bonuses["test"] for effect in helping if not effect.offered)


def from_effects(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    typed_roll: c.Rolling,
    tags: Sequence[Tag],
    target: str | None,
    others: Sequence[Modifier],
    of_talents: Iterable[e.EffectBegan] = (),
) -> list[Modifier]:
    """The modifiers from talents and effects. A bonus among the test's `others` puts out one that does not stack."""
    effects = (*of_talents, *ruling.state.world.in_force(character.id, target))
    if not effects:
        return []
    stacking: list[Modifier] = []
    alone: list[Modifier] = []
    for effect in effects:
        modifier = Modifier(_amount(effect, typed_roll, tags), effect.source, effect.entry)
        if modifier.amount and not (effect.once and _used_up(ruling, effect, modifier)):
            (alone if effect.alone else stacking).append(modifier)
    if alone and not (typed_roll.mod > 0 or any(modifier.amount > 0 for modifier in (*others, *stacking))):
        stacking.append(alone[0])
    return stacking


def _amount(effect: e.EffectBegan, typed_roll: c.Rolling, tags: Sequence[Tag]) -> int:
    if effect.offered:
        return sum(effect.bonuses.values()) if effect.source in typed_roll.use else 0
    return 0 if effect.source in typed_roll.hold else sum([effect.bonuses.get(tag, 0) for tag in tags])


def _used_up(ruling: BlueRoseRuling, effect: e.EffectBegan, modifier: Modifier) -> bool:
    """Whether a test or action earlier in this entry used the effect up, which the state does not show yet."""
    if effect.once == "action":
        return sum(type(event) is e.Acted and event.cost != "free" for event in ruling.events) > 1
    return any(check.who == effect.who and modifier in check.modifiers for check in ruling.checks)
