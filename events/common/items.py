"""The commands and events for items and money."""

from ..base import Command, Event, Name, Positive, Who


class Give(Command, frozen=True, tag="give"):
    """`holder` and `giver` are each a character, or `party` for the shared purse.

    `holder` may be a list or a group, of whom each gets that much. Without a `count`, one is found, or all that the
    giver has moves.
    """

    # No field is `who` or among the `people`, for which `party` would stand for each of its members.
    holder: Who
    item: Name
    count: Positive | None = None
    giver: Who | None = None


class Spend(Command, frozen=True, tag="spend"):
    holder: Who
    item: Name
    count: Positive = 1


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
