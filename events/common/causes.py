"""The events of an entry that stands, and does nothing."""

from ..base import Event


class Lapsed(Event, frozen=True, tag="lapsed"):
    """The test that an entry rests on no longer has the result that led to it, so the entry does nothing."""

    aloud = True
    public = True

    test: int


class NobodyConcerned(Event, frozen=True, tag="nobody-concerned"):
    """The entry is for those who failed or passed a test, and there are none."""

    aloud = True
    public = True

    def consequences(self) -> None:
        return None


class Overtaken(Event, frozen=True, tag="overtaken"):
    """The entry came from a copy where its fight, thread or session went on. Here that is over: it does nothing."""

    aloud = True
    public = True
