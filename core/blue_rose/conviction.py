"""Gaining and spending Conviction."""

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import Refusal, quoted
from ..game import Rules
from . import corruption, health, rolls, turns
from .boons import Boon, grant
from .sheet import Rose

RULES = Rules()
BENEFITS = ("reroll", "dodge", "surge", "recover", "stabilize", "resist", "other")
REASONS = ("destiny", "fate", "reward")


def _player_character(ruling: Rose, who: str) -> Hero:
    hero = ruling.who(who)
    rolls.able(ruling, hero, resisting=True)
    if hero.kind != "pc":
        ruling.object("npc", f"{hero.name} is an NPC, and NPCs have no Conviction.", "Name a player character.")
    return hero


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
def _spend(ruling: Rose, command: c.SpendConviction) -> None:
    hero, benefit, encounter = _player_character(ruling, command.who), command.benefit, ruling.state.world.encounter
    if not hero.conviction:
        hint = f"They regain it with `rosebook conviction gain {quoted(hero.name)} --for destiny`."
        ruling.object("pool", f"{hero.name} has no Conviction left.", hint)
    if encounter and benefit != "other" and (hero.id, benefit) in encounter.this_round:
        message = f"{hero.name} has spent Conviction on {benefit} this round."
        ruling.object("once", message, "Each benefit is once a round.")
    ruling.emit(e.ConvictionSpent(hero.id, benefit))
    ruling.result["conviction"] = max(0, hero.conviction - 1)
    if benefit == "reroll":
        _check_reroll(ruling, hero, command)
    elif benefit in _GIVES:
        _GIVES[benefit](ruling, hero)


def _dodge(ruling: Rose, hero: Hero) -> None:
    grant(ruling, "Dodge", Boon({"defense": ruling.state.number("dodge")}, "turn"), hero.id, None)


def _surge(ruling: Rose, hero: Hero) -> None:
    rolls.able(ruling, hero)
    until = "this-turn" if turns.has_turn(ruling, hero) else "next-turn"
    grant(ruling, "Surge", Boon({"major": ruling.state.number("surge")}, until), hero.id, None)


def _recover(ruling: Rose, hero: Hero) -> None:
    if not hero.health:
        hint = f"`rosebook conviction spend {quoted(hero.name)} stabilize` stops the dying clock."
        ruling.object("rest", "Like a breather, that does nothing at 0 Health.", hint)
    ruling.emit(e.Healed(hero.id, health.recovery(hero, ruling.state.number("recover"))))


def _stabilize(ruling: Rose, hero: Hero) -> None:
    if hero.state != "dying" or hero.stable:
        ruling.object(
            "stable", f"{hero.name} is {'stable already' if hero.stable else 'not dying'}.", "Keep the point."
        )
    ruling.emit(e.Stabilized(hero.id))


def _resist(ruling: Rose, hero: Hero) -> None:
    corruption.require_corrupt(ruling, hero)
    if ruling.state.world.effect(hero.id, "urge"):
        ruling.emit(e.EffectEnded(hero.id, corruption.URGE))


_GIVES = {"dodge": _dodge, "surge": _surge, "recover": _recover, "stabilize": _stabilize, "resist": _resist}


def _check_reroll(ruling: Rose, hero: Hero, command: c.SpendConviction) -> None:
    """The new roll itself is made where the test is decided again."""
    world = ruling.state.world
    opening = world.opening(hero.id, world.rolled_in_secret(hero.id, command.follows))
    if command.follows not in (world.last_tests.get(hero.id), world.secret_tests.get(hero.id)):
        ruling.object("lapsed", f"#{command.follows} is no longer {hero.name}'s last test.", "Undo the reroll.")
    elif opening and opening.bought and opening.test.entry == command.follows and command.roll in ("", "test"):
        ruling.object("stunts", f"{hero.name} has bought stunts with that roll.", "Undo them first, then reroll.")


@RULES.resolves(c.GainConviction)
def _resolve_gain(state: BlueRoseState, command: c.GainConviction) -> c.GainConviction:
    return replace(command, reason=names.match(command.reason, REASONS, "reason for Conviction"))


@RULES.decides(c.GainConviction)
def _gain(ruling: Rose, command: c.GainConviction) -> None:
    hero = _player_character(ruling, command.who)
    if hero.embraced and command.reason == "destiny":
        hint = f"They must first renounce it: `rosebook corruption renounce {quoted(hero.name)}`."
        ruling.object("embraced", f"{hero.name} has embraced corruption, so Destiny earns no Conviction.", hint)
    if not command.redeem:
        ruling.emit(e.ConvictionGained(hero.id, command.reason))
        ruling.result["conviction"] = min(hero.conviction + 1, ruling.state.max_conviction(hero))
        return
    if command.reason != "destiny":
        ruling.object("redeem", "Only Conviction from Destiny can go to redemption.", "Give --for destiny.")
    corruption.require_corrupt(ruling, hero)
    ruling.emit(e.ConvictionForgone(hero.id))
