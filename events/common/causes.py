"""The event for an entry whose cause has gone otherwise."""

from ..base import Event


class Lapsed(Event, frozen=True, tag="lapsed"):
    """The test that an entry rests on no longer has the result that led to it, so the entry does nothing."""

    aloud = True
    public = True

    test: int
