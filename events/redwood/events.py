"""Redwood's events: what can happen at the table."""

from typing import Literal

from ..base import Event, Who

Grade = Literal["critical-failure", "failure", "success", "critical-success"]  # from worst to best


class Tested(Event, frozen=True, tag="tested"):
    """A test was made. `at_cost` marks a failure that was taken as a success."""

    __test__ = False  # for pytest, which would collect it
    public = True

    who: Who
    entry: int
    grade: Grade
    at_cost: bool = False


class Contested(Event, frozen=True, tag="contested"):
    """An opposed test was settled. With no `winner`, `lost` says that an opponent without a sheet won."""

    people = ("winner",)
    aloud = True

    winner: Who | None = None
    lost: bool = False


class Marked(Event, frozen=True, tag="marked"):
    who: Who
    skill: str


class Improved(Event, frozen=True, tag="improved"):
    who: Who
    skill: str
    amount: int


class Exerted(Event, frozen=True, tag="exerted"):
    who: Who
    amount: int


class Damaged(Event, frozen=True, tag="damaged"):
    """Someone took damage. `amount` is after armour."""

    who: Who
    amount: int
    by: Who | None = None


class Healed(Event, frozen=True, tag="healed"):
    track = "hp"

    who: Who
    amount: int


class Died(Event, frozen=True, tag="died"):
    track = "state"
    public = True

    who: Who


class Rested(Event, frozen=True, tag="rested"):
    track = "stress"

    who: Who


class ConditionBegan(Event, frozen=True, tag="condition-began"):
    """Someone gained a condition.

    `condition` is as a sheet lists it: `drained`, `impaired quick`, `vulnerable to fire`.
    """

    track = "conditions"

    who: Who
    condition: str


class ConditionEnded(Event, frozen=True, tag="condition-ended"):
    track = "conditions"

    who: Who
    condition: str


class UsageAdded(Event, frozen=True, tag="usage-added"):
    id: str
    name: str
    sides: int

    def introduces(self) -> tuple[str, str]:
        return self.id, self.name


class UsageRolled(Event, frozen=True, tag="usage-rolled"):
    id: str
    shrinks: bool = False


class UsageRemoved(Event, frozen=True, tag="usage-removed"):
    id: str
