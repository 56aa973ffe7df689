"""A Blue Rose seat: what it may record. The other `seat_` modules have what it offers."""

from ...events.base import Command
from ...events.blue_rose import commands as c
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..errors import Refusal
from ..seats.rules import SeatRules, narrator_only
from .arcana import lore
from .combat import weapons
from .seat_follow_ups import effect_dice
from .seat_moves import ANY_ACTION, called, panels, takes_target
from .seat_stunts import buyers_dice, takes_damage_dice
from .tables.action_table import ACTIONS
from .tables.stunt_table import known_to

_ROLLING = "who dice mod use hold"
ALLOWED: dict[type[Command], str] = {
    c.Test: f"{_ROLLING} what tn resist",
    c.Attack: f"{_ROLLING} target weapon style subdue aim reload range damage_dice",
    c.Cast: f"{_ROLLING} arcanum targets intensity points damage_dice heal_dice fatigue_dice corruption_dice",
    c.Act: f"{_ROLLING} action detail target range",
    c.Stunt: "who stunt points target intensity text focus dice damage_dice",
    c.SpendConviction: "who benefit roll dice damage_dice heal_dice",
    c.FatigueTest: f"{_ROLLING} tn what",
    c.CorruptionTest: f"{_ROLLING} tn",
    c.ResistFate: _ROLLING,
}


def check(state: BlueRoseState, hero: BlueRoseCharacter, command: Command) -> None:
    match command:
        case c.Attack() if command.weapon not in ("", "unarmed", *weapons.carried(hero)):
            raise narrator_only(f"A weapon that is not on {hero.name}'s sheet")
        # Were they asked for only after a hit, a seat could try out an NPC's Defense without recording anything.
        case c.Attack() if state.rules["dice"] == "table" and not command.damage_dice:
            raise Refusal("This table rolls its own dice.", "Roll the damage along with the attack.")
        case c.Cast() if command.arcanum not in lore.castable(state, hero):
            raise narrator_only(f"An arcanum that is not on {hero.name}'s sheet")
        case c.Cast() if state.rules["dice"] == "table" and _lacks_effect_dice(state, hero, command):
            raise Refusal("This table rolls its own dice.", "Roll the damage or healing along with the test.")
        case c.Act() if command.target and not (takes_target(ACTIONS[command.action]) or command.action in ANY_ACTION):
            raise narrator_only(f"A target for {command.action}")
        case c.Stunt():
            row = known_to(hero)[command.stunt]
            if (command.dice and not buyers_dice(row)) or (command.damage_dice and not takes_damage_dice(row)):
                raise narrator_only("Another character's roll")


def _lacks_effect_dice(state: BlueRoseState, hero: BlueRoseCharacter, command: c.Cast) -> bool:
    return not all(getattr(command, field) for field in effect_dice(lore.of(state, hero, command.arcanum)))


SEAT_RULES = SeatRules(ALLOWED, panels, check, called)
