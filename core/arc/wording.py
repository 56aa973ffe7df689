"""ARC's commands and events in the table's words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.base import Command, Data, Event
from ...projections.arc.world import CATEGORIES
from ...projections.state import AnyState
from ..prose import counted, listed
from ..rules.game import Lead, Namer, Wording
from ..wording.phrasing import aside, do, for_nights, on, taking, testing, thing
from ..wording.telling import Telling, Told, they

if TYPE_CHECKING:
    from ..wording.entry_view import EntryView

_GRADES: dict[e.Grade, str] = {"flawless": "is flawless", "success": "succeeds", "tie": "ties", "failure": "fails"}
_CHOICES = {"consequence": "succeeds with a consequence", "opportunity": "fails with an opportunity"}
_DEEDS = {"inconvenience": "puts up with an inconvenience", "harm": "takes harm", "sacrifice": "makes a sacrifice"}
_POWER = "a spell or technique"


def _label(key: str) -> str:
    return key.capitalize().replace("_mod", " modifier")


def _assisted(x: c.Checking, name: Namer) -> str:
    return f", helped by {listed(map(name, x.assist))}" if x.assist else ""


def _using(x: c.SkillCheck | c.Attack, name: Namer) -> str:
    return f"{_label(x.skill)} and {_label(x.approach)}{_assisted(x, name)}"


def _plans(x: c.Planning, name: Namer) -> str:
    doing: dict[str, str] = dict(CATEGORIES.items())
    return "; ".join(f"{listed(map(name, plan.cast))} {doing.get(plan.category, '')}".strip() for plan in x.plans)


def _bond(x: c.Bond, name: Namer) -> str:
    return f"{name(x.who)} {f'{_DEEDS[x.deed]} for' if x.deed else 'has a Bond with'} {name(x.target)}"


def _use(x: c.UsePower, name: Namer) -> str:
    return f"{name(x.who)} uses {thing(name, x.power, _POWER)}" + (
        f" on {on(x.who, name, x.target)}" if x.target else ""
    )


def _clock_set(x: e.ClockSet, name: Namer) -> str:
    pace = f"every {x.every} minutes" if x.every else "at the end of each sitting"
    return f"it has {counted(x.moments, 'moment')}" + ("" if x.every is None else f", and advances {pace}")


WORDS: dict[type[Data], Wording] = {
    c.SkillCheck: lambda x, name: testing(x.who, name, _using(x, name)),
    c.Attack: lambda x, name: Lead(
        f"{name(x.who)} attacks {on(x.who, name, x.target)} with {_using(x, name)}", attack=True
    ),
    c.Choose: lambda x, name: f"{name(x.who)} {_CHOICES[x.choice]}{aside(x.text)}",
    c.Upgrade: lambda x, name: f"{name(x.who)} gives {_label(x.pay)} for an upgrade",
    c.Reroll: "{bond} draws on their Bond, so that {who} can reroll",
    c.Bond: _bond,
    c.Advantage: lambda x, name: (
        f"{name(x.who)} sets up an advantage for {on(x.who, name, x.target)} with {_label(x.skill)}"
    ),
    c.Damage: lambda x, name: taking(x.who, name, "take{s}", f"damage to {_label(x.to)}"),
    c.Heal: lambda x, name: taking(x.who, name, "recover{s}", _label(x.to)),
    c.Fall: lambda x, name: f"{name(x.who)} chooses to {x.choice}",
    c.Rest: lambda x, name: for_nights(x.cast, name, x.nights) or f"{do(x.cast, name, 'take')} a {x.kind} rest",
    c.GainXp: lambda x, name: f"{do(x.cast, name, 'earn')} XP",
    c.SpendXp: lambda x, name: f"{name(x.who)} spends XP on {_label(x.what)}",
    c.LearnSpell: "{who} learns the spell {name}",
    c.LearnTechnique: "{who} learns the technique {name}",
    c.UsePower: _use,
    c.RestorePower: lambda x, name: f"{name(x.who)} regains {thing(name, x.power, _POWER)}",
    c.StartConflict: lambda x, name: f"A conflict starts{f' ({x.title})' if x.title else ''}: {_plans(x, name)}",
    c.JoinConflict: lambda x, name: f"Joining the conflict: {_plans(x, name)}",
    c.Declare: lambda x, name: f"Declared: {_plans(x, name)}",
    c.LeaveConflict: lambda x, name: f"{do(x.cast, name, 'leave')} the conflict",
    c.EndConflict: "The conflict ends",
    c.Next: lambda x, name: f"Round {x.round}: {name(x.who)}'s turn" if x.who else f"Round {x.round} begins",
    c.SetClock: "The Doomsday Clock is set",
    c.AdvanceClock: "The Doomsday Clock advances",
    c.AddOmen: "An Omen: {text}",
    c.ResolveOmen: lambda x, name: f"An Omen is resolved{aside(thing(name, x.omen, ''))}",
    e.Checked: lambda x, name: f"{name(x.who)} {_CHOICES.get(x.choice) or _GRADES[x.grade]}",
    e.AdvantageMade: "{who} gives {target} {amount:+} on their next check",
    e.BondGrew: lambda x, name: f"{name(x.who)}'s Bond with {name(x.target)} gains {counted(x.amount, 'minor level')}",
    e.BondSet: lambda x, name: f"{name(x.who)}'s Bond with {name(x.target)} is {counted(x.amount, 'minor level')}",
    e.BondSpent: lambda x, name: f"{name(x.who)}'s Bond with {name(x.target)} pays {counted(x.amount, 'minor level')}",
    e.Damaged: lambda x, name: f"{name(x.who)} takes {x.amount} damage to {_label(x.to)}",
    e.Sacrificed: lambda x, name: f"{name(x.who)} gives {x.amount} {_label(x.to)}",
    e.Healed: lambda x, name: f"{name(x.who)} recovers {x.amount} {_label(x.to)}",
    e.Renewed: lambda x, name: f"{name(x.who)} wakes with {x.amount} {_label(x.to)}",
    e.Survived: "{who} lives, with consequence {consequence}",
    e.Died: "{who} dies",
    e.XpGained: "{who} earns {amount} XP",
    e.Improved: lambda x, name: f"{name(x.who)} raises {_label(x.what)} for {x.cost} XP",
    e.PowerLearnt: "{who} learns {name}",
    e.PowerUsed: lambda x, name: f"{name(x.who)} uses {thing(name, x.id, _POWER)}",
    e.PowerRestored: lambda x, name: f"{name(x.who)} regains {thing(name, x.id, _POWER)}",
    e.ConflictStarted: "a conflict starts",
    e.Declared: lambda x, name: f"{name(x.who)} is {CATEGORIES.get(x.category, 'in the conflict')}",
    e.ConflictLeft: "{who} leaves",
    e.ConflictEnded: "the conflict ends",
    e.TurnBegan: lambda x, name: (f"{name(x.of)}'s turn in " if x.of else "") + f"round {x.round} begins",
    e.SittingBegan: "the time at the table starts to run",
    e.ClockSet: _clock_set,
    e.ClockAdvanced: lambda x, name: f"the clock loses {counted(x.amount, 'moment')}",
    e.OmenAppeared: "an Omen appears",
    e.OmenResolved: "an Omen is resolved",
}


class ArcTelling(Telling):
    attacks = (c.Attack,)
    leaving = (e.ConflictLeft,)

    def joining(self, event: Event) -> list[str]:
        return [event.who] if type(event) is e.Declared else []

    def is_mechanics(self, command: Command) -> bool:
        return isinstance(command, c.Reroll | c.Upgrade)

    def told(self, entry: "EntryView", state: AnyState) -> Iterator[Told]:
        match x := entry.command:
            case c.Bond():
                yield Told("bond", entry.deed)
            case c.GainXp() if ids := [each.who for each in entry.events if isinstance(each, e.XpGained)]:
                yield Told("growth", f"{they(state, ids, 'earn{s}')} {x.amount} XP")
            case c.SpendXp():
                yield Told("growth", f"{entry.name(x.who)} raises {_label(x.what)}")
            case c.LearnSpell():
                yield Told("growth", entry.deed)
            case c.AddOmen() | c.ResolveOmen() | c.UsePower():
                yield Told("deed", entry.deed)
            case c.Choose() if x.text:
                yield Told("deed", entry.deed)
            case c.SkillCheck() if any(each.outcome == "flawless" for each in entry.checks):
                yield Told("deed", entry.deed)
        for event in entry.events:
            if isinstance(event, e.Survived):
                yield Told("fall", f"{entry.name(event.who)} survives, with a lasting consequence")
            elif isinstance(event, e.ClockAdvanced):
                yield Told("deed", f"The Doomsday Clock loses {counted(event.amount, 'moment')}")


TELLING = ArcTelling
