"""What a Blue Rose table can ask for."""

from collections.abc import Mapping

from ..base import Count, Data, Faces, Name, Number, OwnRoll, Positive, Spoken, Text, Who
from ..common.days import Nights

# A number, or a difficulty by its name.
TargetNumber = Number | Name
# Callers may give the other side's name; what is stored is the id, such as "@2~15".
Relation = Name

# For each field, those that an amendment withdraws by giving it.
Rivals = Mapping[str, tuple[str, ...]]
_OWN_ROLL: Rivals = {"dice": ("total", "drama", "doubles"), "total": ("dice",)}
# Results given anew belong to the opponents of that moment, so `vs_for` goes too.
_THEIR_ROLLS: Rivals = {"vs_dice": ("vs_total", "vs_drama", "vs_for"), "vs_total": ("vs_dice", "vs_for")}
_DAMAGE: Rivals = {"damage_dice": ("called_damage",), "called_damage": ("damage_dice",)}


def _as_number(tn: int | str | None) -> int | None:
    return tn if isinstance(tn, int) else None


class Rolling(Spoken, frozen=True, kw_only=True):
    """A command with an ability test, given as faces or as a called-out total, or left for Rosebook to roll."""

    rivals = _OWN_ROLL

    dice: Faces = ()
    total: Number | None = None
    drama: int | None = None
    doubles: bool = False
    mod: Number = 0
    use: tuple[Name, ...] = ()  # bonuses on offer that apply to this test
    hold: tuple[Name, ...] = ()  # bonuses that do not


class Contesting(Rolling, frozen=True, kw_only=True):
    """A command whose test others may oppose. The opponents take the faces in order, and then the totals."""

    rivals = {**_OWN_ROLL, **_THEIR_ROLLS}

    vs_dice: tuple[Faces, ...] = ()
    vs_total: tuple[Number, ...] = ()
    vs_drama: tuple[int, ...] = ()
    vs_mod: tuple[Number, ...] = ()


class Striking(Contesting, frozen=True, kw_only=True):
    """A command whose test may lead to damage."""

    rivals = {**Contesting.rivals, **_DAMAGE}

    damage_dice: Faces = ()
    damage_mod: Number = 0
    range: Count | None = None
    penetrating: bool = False


class Side(Data, frozen=True):
    """One opponent in a test, and what they test."""

    who: Who
    what: Name


class Test(Contesting, frozen=True, tag="test"):
    """Roll a basic, opposed or advanced test."""

    __test__ = False  # for pytest, which would collect it
    people = ("who", "vs")
    several = True

    who: Who
    what: Name
    tn: TargetNumber | None = None
    resist: bool = False
    vs: tuple[Side, ...] = ()
    toward: Name = ""  # the advanced test that it is part of
    threshold: Positive | None = None
    contest: bool = False  # the opponents act, rather than resist
    vs_for: tuple[Name, ...] = ()  # the ids of the opponents when their results were typed
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers

    def stated_tn(self) -> int | None:
        return _as_number(self.tn)


class Stunt(Striking, frozen=True, tag="stunt"):
    """Buy a stunt. `follows` is the entry of the roll that pays."""

    who: Who
    stunt: Name
    points: Positive | None = None
    target: Who | None = None
    intensity: Relation | None = None
    text: Text = ""
    focus: Name = ""
    tn: TargetNumber | None = None
    all: bool = False
    hostile: bool = False
    called_damage: Count | None = None
    follows: int | None = None

    def stated_tn(self) -> int | None:
        return _as_number(self.tn)


class SpendConviction(Rolling, frozen=True, tag="conviction-spend"):
    """Spend a point of Conviction. A reroll can also give the rolls that the action needs only once it succeeds."""

    rivals = Striking.rivals
    several = True

    who: Who
    benefit: Name
    roll: Name = ""  # which of an action's tests to roll again
    damage_dice: Faces = ()
    called_damage: Count | None = None
    heal_dice: Faces = ()
    vs_dice: tuple[Faces, ...] = ()
    vs_total: tuple[Number, ...] = ()
    follows: int | None = None


class GainConviction(Spoken, frozen=True, tag="conviction-gain"):
    several = True

    who: Who
    reason: Name = "reward"
    redeem: bool = False


class Damage(Spoken, frozen=True, tag="damage"):
    several = True

    who: Who
    amount: Name
    penetrating: bool = False
    subdue: bool = False
    dice: Faces = ()
    damage_mod: Number = 0


class Heal(Spoken, frozen=True, tag="heal"):
    several = True

    who: Who
    amount: Name
    dice: Faces = ()


class AddFatigue(Spoken, frozen=True, tag="fatigue-add"):
    several = True

    who: Who
    amount: Positive = 1


class FatigueTest(Rolling, frozen=True, tag="fatigue-test"):
    several = True

    who: Who
    tn: TargetNumber | None = None  # only the answer to a call has none
    what: Name = ""
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers

    def stated_tn(self) -> int | None:
        return _as_number(self.tn)


class Rest(Spoken, frozen=True, tag="rest"):
    fills_up = True

    kind: Name
    cast: tuple[Who, ...] = ()
    nights: Nights = 1

    @property
    def is_a_night(self) -> bool:
        return self.kind == "sleep"


class CorruptionTest(Rolling, frozen=True, tag="corruption-test"):
    several = True

    who: Who
    tn: TargetNumber | None = None  # only the answer to a call has none
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers

    def stated_tn(self) -> int | None:
        return _as_number(self.tn)


class AddCorruption(Spoken, frozen=True, tag="corruption-add"):
    several = True

    who: Who
    amount: Positive = 1


class ResistFate(Rolling, frozen=True, tag="corruption-resist"):
    several = True

    who: Who
    each: tuple[OwnRoll, ...] = ()
    call: int | None = None  # the entry of the call that it answers


class Embrace(Spoken, frozen=True, tag="corruption-embrace"):
    who: Who


class Renounce(Spoken, frozen=True, tag="corruption-renounce"):
    who: Who


class FormRelationship(Spoken, frozen=True, tag="relationship-form"):
    """Form a relationship.

    As stored, a character is the `target`, and `other` is then empty: their name may be a secret.
    """

    who: Who
    other: Name
    intensity: Positive = 1
    bond: Text = ""
    group: bool = False
    self_centered: bool = False
    using: Name = ""
    target: Who | None = None
    new: bool = False  # `other` is a whole name, not the start of a character's


class DeepenRelationship(Spoken, frozen=True, tag="relationship-deepen"):
    who: Who
    other: Relation
    at_cost_of: Relation | None = None
    by: Positive | None = None
    using: Name = ""


class WeakenRelationship(Spoken, frozen=True, tag="relationship-weaken"):
    who: Who
    other: Relation
    by: Positive = 1


class RewriteBond(Spoken, frozen=True, tag="relationship-rewrite"):
    who: Who
    other: Relation
    bond: Text


class EndRelationship(Spoken, frozen=True, tag="relationship-end"):
    who: Who
    other: Relation
    self_centered: bool = False
    bond: Text = ""


class Initiative(Data, frozen=True):
    """One character's or group's initiative as given at the table."""

    cast: tuple[Who, ...]
    dice: Faces = ()
    total: Number | None = None
    drama: int | None = None
    mod: Number = 0


class Joining(Spoken, frozen=True):
    """A command that brings characters into an encounter."""

    people = ("cast", "rolls", "surprised")

    cast: tuple[Who, ...] = ()
    rolls: tuple[Initiative, ...] = ()
    surprised: tuple[Who, ...] = ()


class StartEncounter(Joining, frozen=True, tag="encounter-start"):
    title: Name = ""


class MoveInOrder(Spoken, frozen=True, tag="encounter-move"):
    """Put the turn of `mover`, with any group that shares it, just ahead of that of `before`."""

    people = ("mover", "before")

    mover: tuple[Who, ...]
    before: tuple[Who, ...]


class AbandonTask(Spoken, frozen=True, tag="abandon"):
    name: Name


class JoinEncounter(Joining, frozen=True, tag="encounter-join"):
    pass


class LeaveEncounter(Spoken, frozen=True, tag="encounter-leave"):
    cast: tuple[Who, ...]


class EndEncounter(Spoken, frozen=True, tag="encounter-end"):
    pass


class Next(Spoken, frozen=True, tag="next"):
    """Pass to the next turn.

    As stored it has a round, and one character in `cast`: the first of those whose turn begins.
    """

    cast: tuple[Who, ...] = ()
    round: Positive | None = None
    together: bool = False  # the turn is a group's


class Act(Striking, frozen=True, tag="act"):
    """Take an action other than an attack."""

    who: Who
    action: Name
    detail: Text = ""
    target: Who | None = None
    called_damage: Count | None = None


class Attack(Striking, frozen=True, tag="attack"):
    who: Who
    target: Who
    weapon: Name = ""
    style: Name = ""  # charge, all-out, dive or coup-de-grace
    subdue: bool = False
    aim: bool = False
    reload: bool = False
    called_damage: Count | None = None


class Effect(Data, frozen=True):
    """What an arcanum does. With `forget`, it takes the place of all that was remembered."""

    vs: Name = ""
    damage: Name = ""
    heal: Name = ""
    lasts: Name = ""
    penetrating: bool = False
    forget: bool = False


class Lore(Data, frozen=True):
    """What is remembered of an arcanum from one casting to the next."""

    test: Name | None = None
    tn: TargetNumber | None = None
    fatigue_tn: TargetNumber | None = None
    fatigue_test: Name | None = None
    action: Name | None = None
    sorcery: bool | None = None
    effect: Effect | None = None


class Cast(Striking, frozen=True, tag="cast"):
    """Use an arcanum."""

    people = ("who", "targets")
    rivals = {
        **Striking.rivals,
        "fatigue_dice": ("fatigue_total",),
        "fatigue_total": ("fatigue_dice",),
        "corruption_dice": ("corruption_total",),
        "corruption_total": ("corruption_dice",),
    }

    who: Who
    arcanum: Name
    test: Name | None = None
    tn: TargetNumber | None = None
    fatigue_tn: TargetNumber | None = None
    fatigue_test: Name | None = None
    action: Name | None = None
    sorcery: bool | None = None
    targets: tuple[Who, ...] = ()
    familiarity: Count = 0
    intensity: Relation | None = None
    points: Count | None = None
    vs: Name = ""
    damage: Name = ""
    heal: Name = ""
    heal_dice: Faces = ()
    lasts: Name = ""
    fatigue_dice: Faces = ()
    fatigue_total: Number | None = None
    corruption_dice: Faces = ()
    corruption_total: Number | None = None
    forget: bool = False
    vs_for: tuple[Name, ...] = ()  # the ids of the targets when their results were typed
    # False as format 1 stored it: such a cast has only the effect typed, and knows relationships by their first names.
    recalls: bool = False

    def stated_tn(self) -> int | None:
        return _as_number(self.tn)
