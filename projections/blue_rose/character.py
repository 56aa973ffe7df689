"""One Blue Rose character, and the figures that follow from their sheet alone."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict, replace

from ...events.blue_rose.commands import Effect, Lore
from ...events.blue_rose.kinds import Condition, Posture, Scope
from ..state import Character
from . import gear
from .definitions import folded, without_degree

ABILITIES = (
    "accuracy", "communication", "constitution", "dexterity", "fighting", "intelligence", "perception",
    "strength", "willpower",
)  # fmt: skip
FATIGUE = ("rested", "Winded", "Fatigued", "Exhausted", "Dying")
EXHAUSTED, SPENT = 3, 4
MOST_INTENSITY = 5
GAIN_LEVELS = (4, 8, 12, 16)
REDEMPTION_POINTS = 10
LOWEST_SCORE = -5
UNSTATED_HEALTH = 20
FOCUS, IMPROVED_FOCUS = 2, 3
_NOTHING_NEW = Lore()


class Relationship(Struct, omit_defaults=True, gc=False):
    """A character's tie to someone.

    One that has ended stays, at Intensity 0, so that its history can be asked for.
    """

    other: str  # the other side's name today
    intensity: int
    bond: str = ""
    scope: Scope = "person"
    target: str = ""  # their id, if they are a character
    typed: str = ""  # the name that it was formed under, if it was not formed with an id
    former: tuple[str, ...] = ()  # the other side's earlier names


def _remembered(known: Effect, typed: Effect) -> Effect:
    """An arcanum's known effect, brought up to date with what was typed.

    Damage and healing replace each other. A plain number is a roll called out, so the dice stay.
    """
    if typed.forget:
        return typed
    if typed.damage or typed.heal:
        known = replace(known, damage=_amount(known.damage, typed.damage), heal=_amount(known.heal, typed.heal))
    penetrating = typed.penetrating or known.penetrating
    return replace(known, vs=typed.vs or known.vs, lasts=typed.lasts or known.lasts, penetrating=penetrating)


def _amount(known: str, typed: str) -> str:
    return known if typed.isdecimal() and "d" in known.lower() else typed


@lru_cache(maxsize=1024)
def _implied_training(weapons: tuple[str, ...], armor: int | str, shield: int | str) -> tuple[str, ...]:
    """The training of one whose sheet states none: it is for the gear that they have."""
    groups = filter(None, (gear.weapon(listed).group for listed in weapons))
    worn = [f"{armor} armor"] if armor in ("light", "medium", "heavy") else []
    carried = [] if shield == "none" else ["shield"]
    return (*dict.fromkeys(groups), *worn, *carried)


class BlueRoseCharacter(Character, omit_defaults=True, gc=False):
    """A player character or an NPC."""

    state: Condition = "standing"
    # The figures that move most come first, where a comparison meets them soonest.
    health: int = 0
    fatigue: int = 0
    corruption: int = 0
    conviction: int = 0
    max_health: int = 0
    redemption: int = 0
    embraced: bool = False
    fell: int = 0  # the round from which the dying clock counts
    stable: bool = False
    treated: bool = False  # has had first aid since last hurt
    tiring_casts: int = 0
    posture: Posture = "foot"
    mount: str | None = None
    level: int = 1
    accuracy: int = 0
    communication: int = 0
    constitution: int = 0
    dexterity: int = 0
    fighting: int = 0
    intelligence: int = 0
    perception: int = 0
    strength: int = 0
    willpower: int = 0
    focuses: tuple[str, ...] = ()
    improved_focuses: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    stunts: tuple[str, ...] = ()
    trained: tuple[str, ...] | None = None
    armor: int | str = "none"
    stated_penalty: int | None = None  # the armour's, as a stat block gives it
    shield: int | str = "none"
    defense: int | None = None
    speed: int | None = None
    # The talents that were on the sheet when each of those two was stated, and so are part of it.
    in_defense: tuple[str, ...] = ()
    in_speed: tuple[str, ...] = ()
    flying: int = 0
    profession: str = ""
    calling: str = ""
    destiny: str = ""
    fate: str = ""
    relationships: dict[str, Relationship] = {}
    saved_intensity: int = 0
    half_gains_taken: int = 0
    first_level: int = 0  # no gain is owed for the levels up to this one
    half_gain: str = ""  # the relationship that had the first half of a level's gain
    rhy_bond: str = ""  # an id, or the name of someone who is no character yet
    talents: tuple[str, ...] = ()
    listed_arcana: tuple[str, ...] = ()
    arcana: dict[str, Lore] = {}  # those that have been cast, with what is remembered of them
    # For each arcanum cast only in format 1, which kept no effect: whether it is known to have none.
    effectless: dict[str, bool] = {}

    def taint(self, ability: str) -> int:
        return self.corruption if ability in ("constitution", "willpower") and not self.embraced else 0

    def score(self, ability: str) -> int:
        score: int = getattr(self, ability)
        return score - self.taint(ability) if self.corruption else score

    def training(self) -> tuple[str, ...]:
        return _implied_training(self.weapons, self.armor, self.shield) if self.trained is None else self.trained

    def is_trained_in(self, weapon: gear.Weapon) -> bool:
        own = weapon.attack is not None or bool(weapon.test)
        return own or weapon.group == "Brawling" or weapon.group in self.training()

    def all_arcana(self) -> tuple[str, ...]:
        """The arcana on the sheet, and then any others that have been cast."""
        listed = {folded(without_degree(name)) for name in self.listed_arcana}
        return (*self.listed_arcana, *(name for name in self.arcana if folded(name) not in listed))

    def focus_bonus(self, listed: str) -> int:
        if listed in self.improved_focuses:
            return IMPROVED_FOCUS
        return FOCUS if listed in self.focuses else 0

    def recall(self, arcanum: str, typed: Lore) -> Lore:
        """What is remembered of an arcanum, with whatever has just been typed in its place."""
        known = self.arcana.get(arcanum, typed)
        if typed in (known, _NOTHING_NEW):
            return known
        if typed.effect and known.effect:
            typed = replace(typed, effect=_remembered(known.effect, typed.effect))
        return replace(known, **{name: value for name, value in asdict(typed).items() if value is not None})

    def includes(self, figure: str, talent: str) -> bool:
        """Whether a talent is part of a finished Defense or Speed already."""
        counted = {"defense": self.in_defense, "speed": self.in_speed}.get(figure, ())
        return any(folded(talent.partition(" (")[0]) == folded(each.partition(" (")[0]) for each in counted)

    def armor_rating(self) -> int:
        return self.armor if isinstance(self.armor, int) else gear.ARMOR[self.armor][0]

    def armor_penalty(self) -> int:
        if self.stated_penalty is not None:
            return self.stated_penalty
        return 0 if isinstance(self.armor, int) else gear.ARMOR[self.armor][1]

    def clumsiness(self) -> int:
        """The armour's penalty on Dexterity tests."""
        if self.trained is None or isinstance(self.armor, int) or f"{self.armor} armor" in self.trained:
            return 0
        return self.armor_penalty()

    def shield_bonus(self) -> int:
        bonus = self.shield if isinstance(self.shield, int) else gear.SHIELDS[self.shield]
        return bonus if self.trained is None or "shield" in self.trained else min(bonus, 1)

    def half_gains_left(self) -> int:
        return 2 * sum(self.first_level < level <= self.level for level in GAIN_LEVELS) - self.half_gains_taken

    def living_relationships(self) -> dict[str, Relationship]:
        return {id: relationship for id, relationship in self.relationships.items() if relationship.intensity}

    def rise(self) -> None:
        """Put them back on their feet after healing."""
        self.state, self.stable, self.fell = "standing", False, 0
        self.fatigue = min(self.fatigue, EXHAUSTED)

    @property
    def gone(self) -> bool:
        return self.state in ("dead", "consumed")
