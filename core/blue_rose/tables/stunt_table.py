"""Every stunt, as a row."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose.kinds import ActionKind, Tag, Trait
from ....projections.blue_rose.character import BlueRoseCharacter
from ..ruling import BlueRoseRuling
from .effect_rows import EffectRow
from .focuses import SELF_DISCIPLINE

# `own` holds the stunts that only a sheet lists.
StuntTable = Literal["combat", "exploration", "roleplaying", "arcane", "relationship", "own"]
# What more a stunt takes than a row can say.
Special = Literal["shove", "reload", "topple", "disarm", "seize", "lend", "befriend", "refund", "amuse", "disrupt"]


class StuntRow(Struct, frozen=True):
    """One row of the stunt tables."""

    name: str
    table: StuntTable
    cost: int
    step: int = 0  # the cost of each further measure, for a stunt whose cost has a +
    step_rule: str = ""  # the house rule that sets the step
    most: int = 0  # measures on one roll
    needs: Literal["", "attack", "arcana"] = ""  # the kind of successful test that it adds to
    suits: Literal[Trait, "melee", ""] = ""  # it is of use only after such an action
    # `named` needs --target; `same` takes the target of the action, unless one is named.
    targeted: Literal["", "named", "same"] = ""
    reach: int = 0  # yards
    # What it does to the action that it follows:
    damage: int = 0  # further d6
    pierces: bool = False
    second_target: bool = False
    outcome: int = 0
    fatigue_tn: int = 0
    tireless: bool = False
    lasting: bool = False
    # What it does in its own entry. With a test or a contest, the effect and the rest hang on winning.
    test: str = ""
    tn: int = 0
    contest: tuple[str, str] | None = None
    effect: EffectRow | None = None
    yards: int = 0  # moved for each measure
    grants: Literal[ActionKind, ""] = ""  # a further action
    does: Literal[Special, ""] = ""


def _guard() -> EffectRow:
    return EffectRow({"defense": 2}, "turn")


def _on_their_turn(bonuses: dict[Tag, int], **more: str) -> EffectRow:
    return replace(EffectRow(bonuses, "next-turn", on="target", clock="target", waits=True), **more)


_ROWS = (
    StuntRow("Skirmish", "combat", 1, step=1, yards=2, does="shove"),
    StuntRow("Rapid Reload", "combat", 1, suits="ranged", does="reload"),
    StuntRow(
        "Stay Aware", "combat", 1, test="Perception", tn=11,
        effect=EffectRow({"test": 1}, "next-turn", once="test", alone=True),
    ),
    StuntRow("Knock Prone", "combat", 2, targeted="same", does="topple"),
    StuntRow("Defensive Stance", "combat", 2, effect=_guard()),
    StuntRow("Disarm", "combat", 2, suits="melee", targeted="same", does="disarm"),
    StuntRow("Mighty Blow", "combat", 2, needs="attack", damage=1),
    StuntRow("Pierce Armor", "combat", 2, needs="attack", pierces=True),
    StuntRow(
        "Taunt", "combat", 2, targeted="same", reach=10, contest=("Communication (Deception)", SELF_DISCIPLINE),
        effect=_on_their_turn({"attack": -1, "arcana": -1}),
    ),
    StuntRow(
        "Threaten", "combat", 2, targeted="same", reach=10, contest=("Strength (Intimidation)", SELF_DISCIPLINE),
        effect=_on_their_turn({"threatened": 1}, against="actor", text="must make an attack"),
    ),
    StuntRow("Lightning Attack", "combat", 3, grants="attack"),
    StuntRow("Set Up", "combat", 3, targeted="named", effect=_on_their_turn({"test": 2}, once="test")),
    StuntRow("Dual Strike", "combat", 4, needs="attack", targeted="named", reach=6, second_target=True),
    StuntRow("Seize the Initiative", "combat", 4, does="seize"),
    StuntRow("Lethal Blow", "combat", 5, needs="attack", damage=2),
    StuntRow("Advantageous Positioning", "exploration", 1, step=1, yards=2),
    StuntRow("Efficient Search", "exploration", 2),
    StuntRow("Speedy Search", "exploration", 2),
    StuntRow("The Right Tools", "exploration", 2),
    StuntRow("That Makes Me Wonder", "exploration", 3, grants="test"),
    StuntRow("The Object of Your Attention", "exploration", 3, effect=EffectRow({"test": 1}, "scene", offered=True)),
    StuntRow("The Upper Hand", "exploration", 4, effect=EffectRow({"initiative": 3}, "scene", once="test")),
    StuntRow("Resources at Hand", "exploration", 4, effect=EffectRow({"focus": 1}, "scene"), does="lend"),
    StuntRow("With a Flourish", "exploration", 4, effect=EffectRow({"opposed": 1}, "scene", against="target")),
    StuntRow("Bon Mot", "roleplaying", 1),
    StuntRow(
        "Passionate Inspiration", "roleplaying", 1, step=2, step_rule="inspiration-step",
        effect=EffectRow({"action": 1}, "session", once="test"),
    ),
    StuntRow("And Another Thing", "roleplaying", 2, grants="test"),
    StuntRow("Sway the Crowd", "roleplaying", 2, step=2),
    StuntRow("New Friends", "roleplaying", 3, contest=("Communication (Persuasion)", SELF_DISCIPLINE), does="befriend"),
    StuntRow("New Enemies", "roleplaying", 3, step=1, does="refund"),
    StuntRow(
        "Stunned Silence", "roleplaying", 3, effect=EffectRow({"silence": 1}, "turn", text="onlookers cannot speak"),
    ),
    StuntRow("Jest", "roleplaying", 3, test=SELF_DISCIPLINE, tn=11, does="amuse"),
    StuntRow("Exciting Opportunities", "roleplaying", 4),
    StuntRow("Flirt", "roleplaying", 4, targeted="same", contest=("Communication (Romance)", SELF_DISCIPLINE)),
    StuntRow("Tower of Will", "roleplaying", 4, effect=EffectRow({"opposed": 1}, "scene", offered=True)),
    StuntRow("Enrage", "roleplaying", 5),
    StuntRow("Powerful Channeling", "arcane", 1, step=1, most=4, needs="arcana", outcome=1),
    StuntRow("Skillful Channeling", "arcane", 2, needs="arcana", suits="fatigue", fatigue_tn=-2),
    StuntRow("Mighty Arcana", "arcane", 2, needs="arcana", suits="damage", damage=1),
    StuntRow("Lasting Arcana", "arcane", 3, needs="arcana", lasting=True),
    StuntRow("Arcane Shield", "arcane", 3, effect=_guard()),
    StuntRow("Fast Casting", "arcane", 4, needs="arcana", grants="arcana"),
    StuntRow(
        "Imposing Arcana", "arcane", 4,
        effect=EffectRow({"imposing": 1}, "turn", text="melee attackers test their Courage"),
    ),
    StuntRow("Split Arcana", "arcane", 4, needs="arcana", targeted="named", reach=6, second_target=True),
    StuntRow("Disrupt Arcana", "arcane", 5, test="Intelligence (Arcane Lore)", does="disrupt"),
    StuntRow("Lethal Arcana", "arcane", 5, needs="arcana", suits="damage", damage=2),
    StuntRow("Effortless Arcana", "arcane", 6, needs="arcana", suits="fatigue", tireless=True),
    StuntRow("As You Wish", "relationship", 7, effect=EffectRow({"test": 2}, "session", offered=True)),
    StuntRow(
        "Prepare to Die", "relationship", 7, targeted="same",
        effect=EffectRow({"attack": 1, "defense": 1, "damage": 2}, "encounter", against="target"),
    ),
)  # fmt: skip
STUNTS = {row.name: row for row in _ROWS}
# The stunts that have the action before them decided again.
REVISING = {
    row.name
    for row in _ROWS
    if any((row.damage, row.pierces, row.second_target, row.outcome, row.fatigue_tn, row.tireless, row.lasting))
}


def known_to(character: BlueRoseCharacter) -> dict[str, StuntRow]:
    """The stunts as a sheet has them: it can add its own, and lower costs."""
    if not character.stunts:
        return STUNTS
    stunts = dict(STUNTS)
    for listed in character.stunts:
        name, _, cost = listed.rpartition(" ")
        if name and cost.isdecimal():  # a favoured stunt has no cost of its own
            stunts[name] = replace(STUNTS.get(name, StuntRow(name, "own", 0)), cost=int(cost))
    return stunts


class Purchase(NamedTuple):
    """A stunt bought for the action being decided, with the entry that bought it."""

    entry: int
    stunt: c.Stunt
    row: StuntRow


def bought(ruling: BlueRoseRuling, character: BlueRoseCharacter, kind: ActionKind) -> list[Purchase]:
    """The stunts that a character has added to the action being decided, of those that change its kind."""
    if not ruling.follow_ups:
        return []
    rows = known_to(character)
    own = [
        (entry, stunt)
        for entry, stunt in ruling.revisions(c.Stunt)
        if stunt.who == character.id and stunt.stunt in rows
    ]
    return [Purchase(entry, stunt, rows[stunt.stunt]) for entry, stunt in own if rows[stunt.stunt].needs == kind]
