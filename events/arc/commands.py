"""ARC's commands: what the table can ask for.

A word such as a skill or a track is a `Name` here, since it may be abbreviated. Events hold it as a Literal.
"""

from typing import ClassVar

from ..base import Count, Data, Faces, Name, Number, OwnRoll, Positive, Spoken, Text, Who
from ..common.days import Nights
from .events import PowerKind

# Callers may give the name of an Omen, a spell or a technique; what is stored is its id, such as "!12" or "@2~15".
Thing = Name


class Rolling(Spoken, frozen=True, kw_only=True):
    """A command that rolls a d6, whose face may be typed or called out."""

    rivals = {"dice": ("total",), "total": ("dice",)}

    dice: Faces = ()
    total: Number | None = None
    mod: Number = 0


class Checking(Rolling, frozen=True, kw_only=True):
    people = ("who", "target", "assist")

    difficulty: Number = 0
    assist: tuple[Who, ...] = ()


class SkillCheck(Checking, frozen=True, tag="check"):
    several = True

    who: Who
    skill: Name
    approach: Name
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers


class Attack(Checking, frozen=True, tag="attack"):
    who: Who
    target: Who
    skill: Name
    approach: Name
    to: Name = ""  # blood or guts, if the skill does not say
    split: dict[Name, Count] = {}  # of damage that reaches the Approaches
    far: bool = False  # nobody who stands ground is near the attacker
    called_damage: Count | None = None
    damage_mod: Number = 0


class Choose(Spoken, frozen=True, tag="choose"):
    who: Who
    choice: Name
    text: Text = ""
    follows: int | None = None


class Upgrade(Spoken, frozen=True, tag="upgrade"):
    who: Who
    pay: Name
    follows: int | None = None


class Reroll(Rolling, frozen=True, tag="reroll"):
    people = ("who", "bond")

    who: Who
    bond: Who  # who pays
    follows: int | None = None


class Bond(Spoken, frozen=True, tag="bond"):
    """A deed that raises a Bond; or, without one, the levels that the Bond has."""

    rivals = {"deed": ("major", "minor"), "major": ("deed",), "minor": ("deed",)}

    who: Who
    target: Who
    deed: Name = ""
    major: Count | None = None
    minor: Count | None = None


class Advantage(Spoken, frozen=True, tag="advantage"):
    who: Who
    target: Who
    skill: Name


class Damage(Spoken, frozen=True, tag="damage"):
    several = True

    who: Who
    amount: Text
    to: Name
    dice: Faces = ()
    damage_mod: Number = 0
    split: dict[Name, Count] = {}


class Heal(Spoken, frozen=True, tag="heal"):
    several = True

    who: Who
    amount: Text
    to: Name
    dice: Faces = ()


class Fall(Spoken, frozen=True, tag="fall"):
    who: Who
    choice: Name
    dice: Faces = ()


class Rest(Spoken, frozen=True, tag="rest"):
    """A short or long rest. A long one with `blood` or `guts` shares out points instead of rerolling."""

    fills_up = True

    kind: Name
    cast: tuple[Who, ...] = ()
    dice: Faces = ()
    blood: Count | None = None
    guts: Count | None = None
    nights: Nights = 1

    @property
    def is_a_night(self) -> bool:
        return self.kind == "long"


class GainXp(Spoken, frozen=True, tag="xp-gain"):
    amount: Positive
    cast: tuple[Who, ...] = ()


class SpendXp(Spoken, frozen=True, tag="xp-spend"):
    who: Who
    what: Name


class LearnSpell(Spoken, frozen=True, tag="spell-add"):
    kind: ClassVar[PowerKind] = "spell"

    who: Who
    name: Name
    uses: Positive = 1


class LearnTechnique(LearnSpell, frozen=True, tag="technique-add"):
    kind: ClassVar[PowerKind] = "technique"


class UsePower(Spoken, frozen=True, tag="power-use"):
    aimed = ("target",)

    who: Who
    power: Thing
    target: Who | None = None


class RestorePower(Spoken, frozen=True, tag="power-restore"):
    who: Who
    power: Thing
    uses: Positive | None = None  # all, if not given


class Plan(Data, frozen=True):
    cast: tuple[Who, ...]
    category: Name = ""


class Planning(Spoken, frozen=True):
    people = ("plans",)

    plans: tuple[Plan, ...] = ()


class StartConflict(Planning, frozen=True, tag="conflict-start"):
    title: Name = ""


class JoinConflict(Planning, frozen=True, tag="conflict-join"):
    pass


class Declare(Planning, frozen=True, tag="conflict-declare"):
    pass


class LeaveConflict(Spoken, frozen=True, tag="conflict-leave"):
    cast: tuple[Who, ...]


class EndConflict(Spoken, frozen=True, tag="conflict-end"):
    pass


class Next(Spoken, frozen=True, tag="next"):
    """The next turn of a conflict, stored with its round. Without `who`, that round begins."""

    who: Who | None = None
    round: Count = 0


class SetClock(Spoken, frozen=True, tag="clock-set"):
    moments: Positive | None = None
    minutes: Positive | None = None  # of play, in all sittings together
    sittings: Positive | None = None
    time: Name = ""


class AdvanceClock(Spoken, frozen=True, tag="clock-advance"):
    dice: Faces = ()
    time: Name = ""


class AddOmen(Spoken, frozen=True, tag="omen-add"):
    text: Name


class ResolveOmen(Spoken, frozen=True, tag="omen-resolve"):
    omen: Thing
