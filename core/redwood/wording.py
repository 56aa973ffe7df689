"""Redwood's commands and events in the table's words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...events.base import Command, Data
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.conditions import written
from ...projections.state import AnyState
from ..prose import listed
from ..rules.game import Lead, Namer, Wording
from ..wording.phrasing import aside, do, does, for_nights, healed, on, taking, testing, thing
from ..wording.telling import Telling, Told, they

if TYPE_CHECKING:
    from ..wording.entry_view import EntryView

_GRADES: dict[e.Grade, str] = {
    "critical-success": "succeeds critically",
    "success": "succeeds",
    "failure": "fails",
    "critical-failure": "fails critically",
}
_PURPOSES = {"": "", "spell": " for a spell", "ability": " for an ability", "gambit": " for a Gambit"}


def _how(x: c.Testing, name: Namer) -> str:
    return (f" ({x.skill})" if x.skill else "") + (f", aided by {listed(map(name, x.aid))}" if x.aid else "")


def _test(x: c.Test, name: Namer) -> Lead:
    what = f"{x.attribute.capitalize()}{_how(x, name)}"
    return Lead(f"{does(x.who, name, 'defend{s}')} with {what}") if x.defend else testing(x.who, name, what)


def _fortune(x: c.Fortune, name: Namer) -> str:
    return f"{does(x.who, name, 'test{s}')} their fortune{' for their life' if x.or_die else ''}{_how(x, name)}"


def _attack(x: c.Attack, name: Namer) -> Lead:
    using = f"{x.attribute.capitalize()}{_how(x, name)}"
    return Lead(f"{name(x.who)} attacks {on(x.who, name, x.target)} with {using}", attack=True)


def _exert(x: c.Exert, name: Namer) -> str | Lead:
    if x.reroll:  # it does not lead into its die, which would read as the new roll
        return f"{name(x.who)} exerts to reroll"
    return Lead(f"{name(x.who)} exerts{_PURPOSES.get(x.purpose, ' against horror')}")


def _usage(id: str, name: Namer) -> str:
    return thing(name, id, "a resource")


def _contested(x: e.Contested, name: Namer) -> str:
    return f"{name(x.winner) if x.winner else 'the opposition' if x.lost else 'nobody'} wins"


WORDS: dict[type[Data], Wording] = {
    c.Test: _test,
    c.GroupTest: lambda x, name: f"{do(x.cast, name, 'test')} {x.attribute.capitalize()} as a group{_how(x, name)}",
    c.Fortune: _fortune,
    c.Attack: _attack,
    c.Exert: _exert,
    c.Cost: lambda x, name: f"{name(x.who)} succeeds at a cost{aside(x.text)}",
    c.Damage: lambda x, name: taking(x.who, name, "take{s}", f"{x.harm} damage".lstrip()),
    c.Heal: lambda x, name: healed(x.who, name),
    c.Die: "{who} dies",
    c.Rest: lambda x, name: for_nights(x.cast, name, x.nights) or do(x.cast, name, "rest"),
    c.Improve: lambda x, name: f"{name(x.who)} {'improves' if x.amount else 'does not improve'} at {x.skill}",
    c.AddCondition: lambda x, name: f"{does(x.who, name, 'gain{s}')} a condition: {written(x.condition, x.on)}",
    c.RemoveCondition: lambda x, name: f"{does(x.who, name, 'lose{s}')} a condition: {written(x.condition, x.on)}",
    c.AddUsage: "{name} has a usage die of d{sides}",
    c.RollUsage: lambda x, name: Lead(f"{name(x.who) if x.who else 'The table'} draws on {_usage(x.usage, name)}"),
    c.RemoveUsage: lambda x, name: f"The usage die of {_usage(x.usage, name)} is put away",
    e.Tested: lambda x, name: f"{name(x.who)} {'succeeds at a cost' if x.at_cost else _GRADES[x.grade]}",
    e.Contested: _contested,
    e.Marked: "{who} marks {skill}",
    e.Improved: "{who} raises {skill} by {amount}",
    e.Exerted: "{who} takes {amount} stress",
    e.Damaged: "{who} takes {amount} damage",
    e.Healed: "{who} heals {amount}",
    e.Died: "{who} dies",
    e.Rested: "{who} rests",
    e.ConditionBegan: "{who} is {condition}",
    e.ConditionEnded: "{who} is no longer {condition}",
    e.UsageAdded: "{name} starts at d{sides}",
    e.UsageRolled: lambda x, name: f"{_usage(x.id, name)} {'shrinks' if x.shrinks else 'holds'}",
    e.UsageRemoved: lambda x, name: f"{_usage(x.id, name)} is put away",
}


class RedwoodTelling(Telling):
    attacks = (c.Attack,)

    def is_mechanics(self, command: Command) -> bool:
        return type(command) is c.Exert and command.reroll

    def told(self, entry: "EntryView", state: AnyState) -> Iterator[Told]:
        x, critical = entry.command, any(each.outcome.startswith("critical") for each in entry.checks)
        if isinstance(x, c.Improve) and x.amount:
            yield Told("growth", entry.deed)
        elif type(x) is c.AddCondition and entry.people:
            how = (
                f"impaired in {x.on.capitalize()}" if x.condition == "impaired" and x.on else written(x.condition, x.on)
            )
            yield Told("deed", f"{they(state, entry.people, '{is}')} {how}")
        elif isinstance(x, c.Cost) or (critical and not isinstance(x, c.Attack)):
            yield Told("deed", entry.deed)
        elif isinstance(x, c.RollUsage) and (die := state.world.usage.get(x.usage)) and not die.sides:
            yield Told("deed", f"The party runs out of {die.name}")
        for change in entry.changes:
            if change.track == "broken" and change.before is not None and not change.item:
                yield Told(
                    "deed", f"{entry.name(change.who)} {'breaks under the stress' if change.after else 'recovers'}"
                )


TELLING = RedwoodTelling
