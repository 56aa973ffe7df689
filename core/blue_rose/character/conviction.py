"""Gaining and spending Conviction."""

from typing import get_args

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Benefit, Reason, Until
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...prose import quoted
from ...rules import names
from ...rules.game import Rules
from ..rolling import rolls
from ..ruling import BlueRoseRuling
from ..tables.effect_rows import EffectRow, grant
from . import corruption

RULES = Rules()
BENEFITS: dict[str, Benefit] = {benefit: benefit for benefit in get_args(Benefit)}
REASONS: dict[str, Reason] = {reason: reason for reason in get_args(Reason)}


def _player_character(ruling: BlueRoseRuling, who: str) -> BlueRoseCharacter:
    character = ruling.who(who)
    rolls.able(ruling, character, resisting=True)
    if character.kind != "pc":
        ruling.object("npc", f"{character.name} is an NPC, and NPCs have no Conviction.", "Name a player character.")
    return character


@RULES.resolves(c.SpendConviction)
def _resolve_spend(state: BlueRoseState, command: c.SpendConviction) -> c.SpendConviction:
    benefit = names.match(command.benefit.lower().replace("stabilise", "stabilize"), BENEFITS, "use of Conviction")
    if benefit != "reroll":
        if rolls.is_typed(command) or command.roll:
            raise Refusal(f"There is nothing to roll for {benefit}.", "Leave the dice out.")
        return replace(command, benefit=benefit, follows=None)
    follows = command.follows or state.world.last_test(command.who)
    if not follows:
        raise Refusal(
            f"{state.characters[command.who].name} has no test to reroll.",
            "A reroll comes before the next turn or scene. To add a forgotten one, use `rosebook insert N ...`.",
        )
    encounter = state.world.encounter
    if encounter and encounter.id == f"!{follows}" and encounter.this_turn:
        raise Refusal(
            "It is too late to reroll initiative: the first turn has been acted on.", "Undo that action first."
        )
    roll = names.match(command.roll, ("test", *rolls.SIDE_TESTS), "roll") if command.roll else ""
    return replace(command, benefit=benefit, follows=follows, roll=roll)


@RULES.decides(c.SpendConviction)
def _spend(ruling: BlueRoseRuling, command: c.SpendConviction) -> None:
    character, benefit = _player_character(ruling, command.who), BENEFITS[command.benefit]
    encounter = ruling.state.world.encounter
    if not character.conviction:
        hint = Hint("They regain it with {}.", f"conviction gain {quoted(character.name)} --for destiny")
        ruling.object("pool", f"{character.name} has no Conviction left.", hint)
    if encounter and benefit != "other" and (character.id, benefit) in encounter.this_round:
        message = f"{character.name} has spent Conviction on {benefit} this round."
        ruling.object("once", message, "Each benefit is once a round.")
    ruling.emit(e.ConvictionSpent(character.id, benefit))
    ruling.result["conviction"] = max(0, character.conviction - 1)
    if benefit == "reroll":
        _check_reroll(ruling, character, command)
    elif benefit in _GIVES:
        _GIVES[benefit](ruling, character)


def _dodge(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    grant(ruling, "Dodge", EffectRow({"defense": ruling.state.number("dodge")}, "turn"), character.id, None)


def _surge(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    from ..action_time import turns

    rolls.able(ruling, character)
    until: Until = "this-turn" if turns.has_turn(ruling, character) else "next-turn"
    grant(ruling, "Surge", EffectRow({"major": ruling.state.number("surge")}, until), character.id, None)


def _recover(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    from . import health

    if not character.health:
        hint = Hint("{} stops the dying clock.", f"conviction spend {quoted(character.name)} stabilize")
        ruling.object("rest", "Like a breather, that does nothing at 0 Health.", hint)
    ruling.emit(e.Healed(character.id, health.recovery(character, ruling.state.number("recover"))))


def _stabilize(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    if character.state != "dying" or character.stable:
        ruling.object(
            "stable", f"{character.name} is {'stable already' if character.stable else 'not dying'}.", "Keep the point."
        )
    ruling.emit(e.Stabilized(character.id))


def _resist(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    corruption.require_corrupt(ruling, character)
    if ruling.state.world.effect(character.id, "urge"):
        ruling.emit(e.EffectEnded(character.id, corruption.URGE))


_GIVES = {"dodge": _dodge, "surge": _surge, "recover": _recover, "stabilize": _stabilize, "resist": _resist}


def _check_reroll(ruling: BlueRoseRuling, character: BlueRoseCharacter, command: c.SpendConviction) -> None:
    """Object to a reroll that comes too late. The new roll itself is made where the test is decided again."""
    world = ruling.state.world
    window = world.stunt_window(character.id, world.rolled_in_secret(character.id, command.follows))
    if command.follows not in (world.last_tests.get(character.id), world.secret_tests.get(character.id)):
        ruling.object("lapsed", f"#{command.follows} is no longer {character.name}'s last test.", "Undo the reroll.")
    elif window and window.bought and window.test.entry == command.follows and command.roll in ("", "test"):
        ruling.object("stunts", f"{character.name} has bought stunts with that roll.", "Undo them first, then reroll.")


@RULES.resolves(c.GainConviction)
def _resolve_gain(state: BlueRoseState, command: c.GainConviction) -> c.GainConviction:
    return replace(command, reason=names.match(command.reason, REASONS, "reason for Conviction"))


@RULES.decides(c.GainConviction)
def _gain(ruling: BlueRoseRuling, command: c.GainConviction) -> None:
    character = _player_character(ruling, command.who)
    if character.embraced and command.reason == "destiny":
        hint = Hint("They must first renounce it: {}.", f"corruption renounce {quoted(character.name)}")
        ruling.object("embraced", f"{character.name} has embraced corruption, so Destiny earns no Conviction.", hint)
    if not command.redeem:
        ruling.emit(e.ConvictionGained(character.id, REASONS[command.reason]))
        ruling.result["conviction"] = min(character.conviction + 1, ruling.state.max_conviction(character))
        return
    if command.reason != "destiny":
        ruling.object(
            "redeem", "Only Conviction from Destiny can go to redemption.", Hint("Give --for destiny.", field="reason")
        )
    corruption.require_corrupt(ruling, character)
    ruling.emit(e.ConvictionForgone(character.id))
