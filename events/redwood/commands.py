"""Redwood's commands: what the table can ask for."""

from ..base import Count, Faces, Name, Number, OwnRoll, Spoken, Text, Who
from ..common.days import Nights


def _either(faces: str, called: str) -> dict[str, tuple[str, ...]]:
    """The `rivals` for a roll that is given by its faces or by its result."""
    return {faces: (called,), called: (faces,)}


_ROLL = _either("dice", "total")
_DAMAGE = _either("damage_dice", "called_damage")


class Rolling(Spoken, frozen=True, kw_only=True):
    """A command that rolls. `advantage` and `disadvantage` count instances, beside those that conditions give."""

    rivals = _ROLL

    dice: Faces = ()
    total: Number | None = None
    advantage: Count = 0
    disadvantage: Count = 0


class Testing(Rolling, frozen=True, kw_only=True):
    people = ("who", "target", "cast", "aid", "vs")

    skill: Name = ""
    skilled: bool = False  # of an NPC who has no such skill listed
    difficulty: Number = 0
    mod: Number = 0
    aid: tuple[Who, ...] = ()


class Test(Testing, frozen=True, tag="test"):
    """An attribute test. It may be opposed by `vs`, or by someone with no sheet whose Difficulty is `vs_difficulty`."""

    __test__ = False  # for pytest, which would collect it
    rivals = _ROLL | _either("vs_dice", "vs_total")
    several = True

    who: Who
    attribute: Name
    defend: bool = False
    vs: Who | None = None
    vs_attribute: Name = ""
    vs_skill: Name = ""
    vs_skilled: bool = False
    vs_difficulty: Number | None = None
    vs_mod: Number = 0
    vs_advantage: Count = 0
    vs_disadvantage: Count = 0
    vs_dice: Faces = ()
    vs_total: Number | None = None
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers


class GroupTest(Testing, frozen=True, tag="group"):
    attribute: Name
    cast: tuple[Who, ...] = ()


class Fortune(Testing, frozen=True, tag="fortune"):
    several = True

    who: Who
    or_die: bool = False  # in place of an exertion, for someone who is dying
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers


class Attack(Testing, frozen=True, tag="attack"):
    rivals = _ROLL | _DAMAGE

    who: Who
    target: Who
    attribute: Name
    weapon: Name = ""  # its damage dice
    harm: Name = ""  # the kind of harm, such as fire
    penetrating: bool = False
    damage_dice: Faces = ()
    called_damage: Count | None = None
    damage_mod: Number = 0
    damage_advantage: Count = 0
    damage_disadvantage: Count = 0


class Exert(Rolling, frozen=True, tag="exert"):
    rivals = _ROLL | _DAMAGE | _either("reroll_dice", "reroll_total")

    who: Who
    purpose: Name = ""
    reroll: bool = False
    reroll_dice: Faces = ()
    reroll_total: Number | None = None
    damage_dice: Faces = ()
    called_damage: Count | None = None
    follows: int | None = None


class Cost(Spoken, frozen=True, tag="cost"):
    rivals = _DAMAGE

    who: Who
    text: Text = ""
    damage_dice: Faces = ()
    called_damage: Count | None = None
    follows: int | None = None


class Damage(Spoken, frozen=True, tag="damage"):
    several = True

    who: Who
    amount: Text
    dice: Faces = ()
    damage_mod: Number = 0
    harm: Name = ""
    penetrating: bool = False
    advantage: Count = 0
    disadvantage: Count = 0


class Heal(Spoken, frozen=True, tag="heal"):
    several = True

    who: Who
    amount: Text
    dice: Faces = ()


class Die(Spoken, frozen=True, tag="die"):
    who: Who


class Rest(Spoken, frozen=True, tag="rest"):
    fills_up = True
    is_a_night = True

    cast: tuple[Who, ...] = ()
    nights: Nights = 1


class Improve(Spoken, frozen=True, tag="improve"):
    who: Who
    skill: Name
    amount: Count = 1


class AddCondition(Spoken, frozen=True, tag="condition-add"):
    several = True

    who: Who
    condition: Name
    on: Name = ""


class RemoveCondition(AddCondition, frozen=True, tag="condition-remove"):
    pass


class AddUsage(Spoken, frozen=True, tag="usage-add"):
    name: Name
    sides: int


class RollUsage(Rolling, frozen=True, tag="usage-roll"):
    """A roll of a usage die. Callers may give the die's name; what is stored is its id, such as "!12"."""

    usage: Name
    who: Who | None = None


class RemoveUsage(Spoken, frozen=True, tag="usage-remove"):
    usage: Name
