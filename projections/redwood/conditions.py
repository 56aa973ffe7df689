"""The ten conditions, as rows of data."""

from typing import Literal

from msgspec import Struct

from .character import Attribute


class Condition(Struct, frozen=True):
    """What a condition does.

    `on` is what may follow its name: an attribute, which it needs, or a kind of harm, which narrows it.
    """

    about: str
    on: Literal["attribute", "harm", ""] = ""
    own: int = 0  # advantage (1) or disadvantage (-1) on tests of `attributes`, or of the one that it is on
    attributes: tuple[Attribute, ...] = ()
    attacker: int = 0  # the same for attacks and damage against its bearer
    slows: bool = False


CONDITIONS = {
    "impaired": Condition("disadvantage on those tests", "attribute", own=-1),
    "enhanced": Condition("advantage on those tests", "attribute", own=1),
    "drained": Condition("fails critically more often, Spirit impaired", own=-1, attributes=("spirit",)),
    "exhausted": Condition("half speed, Grit and Quick impaired", own=-1, attributes=("grit", "quick"), slows=True),
    "vulnerable": Condition("attacks and damage against them have advantage", "harm", attacker=1),
    "resistant": Condition("attacks and damage against them have disadvantage", "harm", attacker=-1),
    "blinded": Condition("vulnerable, cannot defend, half speed", attacker=1, slows=True),
    "deafened": Condition("vulnerable, no supernatural abilities, cannot communicate", attacker=1),
    "wounded": Condition("bears a Wound"),
    "dying": Condition("unconscious, and must be healed soon"),
}


def written(name: str, on: str) -> str:
    """A condition as a sheet lists it: `drained`, `impaired quick`, `vulnerable to fire`."""
    if not on:
        return name
    return f"{name} to {on}" if CONDITIONS[name].on == "harm" else f"{name} {on}"


def parts(listed: str) -> tuple[str, str]:
    """A listed condition's name, and what it is on."""
    name, _, on = listed.partition(" ")
    return name, on.removeprefix("to ")
