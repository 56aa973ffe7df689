"""The commands and events for items and money."""

from typing import Annotated

from msgspec import Meta

from ..base import Command, Data, Event, Faces, Name, Positive, Who

MOST_LOTS = 200  # in one entry


class Lot(Data, frozen=True):
    """Some of one item: a `count` of it, or as many as a `roll` such as `2d6` gives."""

    item: Name
    count: Positive | None = None
    roll: Name = ""


Lots = Annotated[tuple[Lot, ...], Meta(max_length=MOST_LOTS)]


class Give(Command, frozen=True, tag="give"):
    """`holder` and `giver` are each a character, or `party` for the shared purse.

    `holder` may be a list or a group, of whom each gets that much. Without a `count`, one is found, or all that the
    giver has moves. `more` are the items after the first. Without an `item`, all that the giver has is `taken`.
    With `shares`, the count is split among the holders.
    """

    rivals = {"count": ("roll",), "roll": ("count",)}

    # No field is `who` or among the `people`, for which `party` would stand for each of its members.
    holder: Who
    item: Name = ""
    count: Positive | None = None
    giver: Who | None = None
    roll: Name = ""
    more: Lots = ()
    dice: Faces = ()
    taken: bool = False
    shares: bool = False


class Spend(Command, frozen=True, tag="spend"):
    rivals = Give.rivals

    holder: Who
    item: Name
    count: Positive = 1
    roll: Name = ""
    more: Lots = ()
    dice: Faces = ()


class ItemEvent(Event, frozen=True):
    """A change to what a character or the party has. `other` is the holder at the other end, if there is one."""

    who: Who
    item: str
    amount: int
    other: Who | None = None


class ItemGained(ItemEvent, frozen=True, tag="item-gained"):
    pass


class ItemLost(ItemEvent, frozen=True, tag="item-lost"):
    pass


def lots_of(command: Give | Spend) -> tuple[Lot, ...]:
    return (Lot(command.item, None if command.roll else command.count, command.roll), *command.more)
