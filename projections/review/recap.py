"""The parts of a recap, as they are handed to a reader."""

from msgspec import Struct, field

from .account import Line


class RecapScene(Struct):
    """The lines of one scene. Those before the first scene have one without a title."""

    entry: int
    title: str
    secret: bool = False
    lines: list[Line] = field(default_factory=list, name="beats")  # its key in `recap --json`


class Figure(Struct):
    """One of a hero's tracks, at the start of a session and at its end."""

    track: str
    start: int | str
    end: int | str

    @property
    def text(self) -> str:
        if self.track == "state":
            return str(self.end)
        return f"{self.track} {self.end if self.start == self.end else f'{self.start} → {self.end}'}"


class Days(Struct):
    """The days of the story on which a session began and ended."""

    first: int
    last: int
    first_date: str | None = None
    last_date: str | None = None

    @property
    def text(self) -> str:
        first = f"{self.first} ({self.first_date})" if self.first_date else self.first
        last = f"{self.last} ({self.last_date})" if self.last_date else self.last
        if self.last <= self.first:
            return f"Day {last}."
        passed = self.last - self.first
        return f"{passed} {'day passes' if passed == 1 else 'days pass'}, from day {first} to day {last}."


class Recap(Struct):
    """A session in brief.

    `session` is None for a campaign that has had none. `seal` is that printed at the end, or else the latest.
    """

    session: int | None
    entry: int
    title: str
    date: str
    ended: bool = False
    seal: str = ""
    scenes: list[RecapScene] = []
    heroes: dict[str, list[Figure]] = {}
    campaign: str = ""
    days: Days | None = None
    company: str = ""  # who came and who was away, in words
    sections: dict[str, list[Line]] = {}  # what the session came to, by heading
