"""Blue Rose's commands and events in the table's words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...events.base import Command, Data, Event
from ...events.blue_rose import commands as c
from ...events.blue_rose import definitions as d
from ...events.blue_rose import events as e
from ...projections.blue_rose.effect_words import BONUSES, POSTURES, effect_terms
from ...projections.blue_rose.effects import TAGS
from ...projections.state import GROUP, AnyState
from ..prose import counted, listed
from ..rules import names, people
from ..rules.game import Lead, Namer, Wording
from ..wording.phrasing import aside, do, does, for_nights, healed, on, taking
from ..wording.telling import Telling, Told, they, together

if TYPE_CHECKING:
    from ..wording.entry_view import EntryView

_STYLES = {
    "": "attacks",
    "charge": "charges",
    "all-out": "goes all out at",
    "dive": "dives at",
    "coup-de-grace": "goes to finish",
}
_RESTS = {"breather": "a breather", "light": "a light rest", "sleep": "a night's sleep"}
_BENEFITS = {
    "reroll": "to reroll",
    "dodge": "to dodge",
    "surge": "on a surge",
    "recover": "to recover",
    "stabilize": "to hold on",
    "resist": "to resist their Fate",
    "other": "as the table allows",
}
# What taking an action is called, and the word that leads to its target.
_DEEDS = {
    "Aid Ally": ("aids", ""),
    "Defend": ("defends", ""),
    "Heal": ("gives first aid", "to "),
    "Run": ("runs", "to "),
    "Fly High": ("flies high", "over "),
    "Activate": ("activates something", "on "),
    "Aim": ("aims", "at "),
    "Guard Up": ("raises their guard", "against "),
    "Maintain": ("maintains an effect", "on "),
    "Move": ("moves", "to "),
    "Stand Up": ("stands up", "by "),
    "Go Prone": ("goes prone", "by "),
    "Mount": ("mounts", ""),
    "Drive": ("takes the reins", "of "),
    "Board": ("climbs aboard", ""),
    "Dismount": ("dismounts", "from "),
    "Prepare": ("prepares", "for "),
    "Press the Attack": ("presses the attack", "on "),
    "Ready": ("readies something", "for "),
    "Stand Firm": ("stands firm", "against "),
    "Wake": ("wakes", ""),
    "Circle": ("circles", "over "),
    "Fly": ("flies", "to "),
    "Land": ("lands", "by "),
    "Concentrate": ("concentrates", "on "),
    "Reload": ("reloads", "for "),
}
_TESTS = {"attack": ("hits", "misses"), "resist": ("resists", "fails to resist")}


def _if(present: object, text: str) -> str:
    return text if present else ""


def _all(ids: tuple[str, ...], name: Namer) -> str:
    return listed(map(name, ids))


def _stunt(x: c.Stunt, name: Namer) -> str:
    target = f" on {on(x.who, name, x.target)}" if x.target else ""
    return f"{name(x.who)} uses {x.stunt}{target}{aside(x.text)}"


def _act(x: c.Act, name: Namer) -> str | Lead:
    deed, toward = _DEEDS.get(x.action, (f"takes a {x.action.lower()} action", "on "))
    headline = f"{name(x.who)} {deed}" + (f" {toward}{on(x.who, name, x.target)}" if x.target else "")
    if x.action == "Heal":
        return Lead(headline)
    # The effect of these two says their detail, and is kept from players where it is an NPC's.
    return f"{headline}: {x.detail}" if x.detail and x.action not in ("Guard Up", "Prepare") else headline


def _effect(x: e.EffectBegan, name: Namer) -> str:
    if "arcanum" in x.bonuses:
        return f"{name(x.who)} is under {x.source} {effect_terms(x, name)}"
    if "disarmed" in x.bonuses:  # the weapon may be a secret one
        return f"{name(x.who)} is disarmed"
    if BONUSES.keys().isdisjoint(x.bonuses):
        return f"{name(x.who)}: {effect_terms(x, name)}"
    return f"{name(x.who)} gets {effect_terms(x, name)}"


def _gain(x: c.GainConviction, name: Namer) -> str:
    if x.redeem:
        return does(x.who, name, "give{s} a point of Conviction to redemption")
    reason = "as a reward" if x.reason == "reward" else f"by their {x.reason.capitalize()}"
    return f"{does(x.who, name, 'earn{s}')} Conviction {reason}"


def _attack(x: c.Attack, name: Namer) -> Lead:
    weapon = _if(x.weapon, f" with {x.weapon}")
    return Lead(f"{name(x.who)} {_STYLES[x.style]} {on(x.who, name, x.target)}{weapon}", attack=True)


def _cast(x: c.Cast, name: Namer) -> Lead:
    uses = f"{name(x.who)} uses {x.arcanum}"
    return Lead(f"{uses} on {on(x.who, name, *x.targets)}" if x.targets else uses, label=x.arcanum, untargeted=uses)


def _other_side(x: c.FormRelationship | e.RelationshipFormed, name: Namer) -> str:
    return name(x.target) if x.target else x.other


def _form(x: c.FormRelationship, name: Namer) -> str:
    what = "a self-centered relationship" if x.self_centered else f"a relationship with {_other_side(x, name)}"
    return f"{name(x.who)} forms {what}{_if(x.bond, f': “{x.bond}”')}"


def _joined(x: e.EncounterJoined, name: Namer) -> str:
    place = f"with {name(x.beside)}" if x.beside else f"before {name(x.before)}" if x.before else "last"
    return f"{name(x.seat.members[0])} goes {place}"


def _tested(x: e.Tested, name: Namer) -> str:
    verb = "rolls" if x.success is None else _TESTS.get(x.kind, ("succeeds", "fails"))[not x.success]
    return f"{name(x.who)} {verb}{_if(x.points, ' with ' + counted(x.points, 'stunt point'))}"


WORDS: dict[type[Data], Wording] = {
    c.Test: "",
    c.Stunt: _stunt,
    c.SpendConviction: lambda x, name: f"{does(x.who, name, 'spend{s}')} Conviction {_BENEFITS[x.benefit]}",
    c.GainConviction: _gain,
    c.Damage: lambda x, name: taking(x.who, name, "take{s}", "penetrating damage" if x.penetrating else "damage"),
    c.Heal: lambda x, name: healed(x.who, name),
    c.AddFatigue: lambda x, name: does(x.who, name, "tire{s}"),
    c.FatigueTest: lambda x, name: does(x.who, name, "test{s} against fatigue"),
    c.Rest: lambda x, name: for_nights(x.cast, name, x.nights) or f"{do(x.cast, name, 'take')} {_RESTS[x.kind]}",
    c.CorruptionTest: lambda x, name: does(x.who, name, "test{s} against corruption"),
    c.AddCorruption: lambda x, name: does(x.who, name, "gain{s} corruption"),
    c.ResistFate: lambda x, name: does(x.who, name, "fight{s} the urge of Fate"),
    c.Embrace: "{who} embraces corruption",
    c.Renounce: "{who} renounces corruption",
    c.FormRelationship: _form,
    c.DeepenRelationship: lambda x, name: f"{name(x.who)}'s relationship with {name(x.other)} deepens",
    c.WeakenRelationship: lambda x, name: f"{name(x.who)}'s relationship with {name(x.other)} weakens",
    c.RewriteBond: lambda x, name: f"{name(x.who)}'s Bond with {name(x.other)} is now “{x.bond}”",
    c.EndRelationship: lambda x, name: f"{name(x.who)}'s relationship with {name(x.other)} ends",
    c.StartEncounter: lambda x, name: (
        "An encounter starts"
        + _if(x.surprised, f", surprising {_all(x.surprised, name)}")
        + _if(x.title, f": {x.title}")
    ),
    c.MoveInOrder: lambda x, name: f"{do(x.mover, name, 'move')} ahead of {_all(x.before, name)} in the order",
    c.AbandonTask: "{name} is abandoned",
    e.TaskAbandoned: "{name} is abandoned",
    e.TurnMoved: lambda x, name: f"{name(x.of)} goes before {name(x.before)}",
    c.JoinEncounter: lambda x, name: f"{do(x.cast, name, 'join')} the encounter",
    c.LeaveEncounter: lambda x, name: f"{do(x.cast, name, 'leave')} the encounter",
    c.EndEncounter: "The encounter ends",
    c.Next: lambda x, name: f"Round {x.round}: {name(x.cast[0] + _if(x.together, GROUP))}'s turn",
    c.Act: _act,
    c.Attack: _attack,
    c.Cast: _cast,
    e.Tested: _tested,
    e.TaskAdvanced: "{name} advances by {amount}",
    e.StuntBought: lambda x, name: f"{name(x.who)} pays {counted(x.rolled, 'rolled point')} for {x.stunt}",
    e.EffectBegan: _effect,
    e.EffectEnded: "{source} ends for {who}",
    e.Damaged: "{who} takes {amount} damage",
    e.Healed: "{who} heals {amount}",
    e.Slain: "{who} is slain",
    e.Woken: "{who} wakes",
    e.Stabilized: "{who}'s dying clock stops",
    e.Rested: "{who} rests and heals {amount}",
    e.FatigueGained: "{who} gains {amount} fatigue",
    e.CorruptionGained: "{who} gains {amount} corruption",
    e.CorruptionEmbraced: "{who} embraces corruption",
    e.CorruptionRenounced: "{who} renounces corruption",
    e.ConvictionSpent: "{who} spends Conviction",
    e.ConvictionGained: "{who} gains Conviction",
    e.ConvictionForgone: "{who} forgoes Conviction",
    e.RelationshipFormed: lambda x, name: f"{name(x.who)} forms a relationship with {_other_side(x, name)}",
    e.IntensityChanged: lambda x, name: f"{name(x.who)}'s Intensity with {name(x.id)} moves by {x.amount:+}",
    e.IntensitySpent: lambda x, name: f"the relationship with {name(x.id)} gives {counted(x.points, 'point')}",
    e.BondRewritten: "{who} rewrites a Bond",
    e.RelationshipEnded: lambda x, name: f"{name(x.who)}'s relationship with {name(x.id)} ends",
    e.SavedIntensityUsed: "{who} uses {points} saved Intensity",
    e.LevelGainTaken: "{who} takes a level's gain",
    e.EncounterStarted: lambda x, name: "the order is " + ", ".join(name(turn.members[0]) for turn in x.order),
    e.EncounterJoined: _joined,
    e.EncounterLeft: "{who} leaves",
    e.EncounterEnded: "the encounter ends",
    e.TurnBegan: lambda x, name: f"{name(x.of)}'s turn begins in round {x.round}",
    e.InitiativeSeized: "{who} leads from the next round",
    e.Acted: lambda x, name: f"{name(x.who)} takes {x.action} ({'granted' if x.cost in TAGS else x.cost})",
    e.Moved: lambda x, name: f"{name(x.who)} is {POSTURES.get(x.posture, x.posture)}",
    e.WeaponFired: "{who}'s {weapon} is spent",
    e.WeaponReloaded: "{who}'s {weapon} is loaded",
    d.ArcanumDefined: "The arcanum {name} is defined",
    d.TalentDefined: "The talent {name} is defined",
    e.ArcanumLearned: "{who} knows {arcanum}",
    e.ArcanumCast: lambda x, name: f"{name(x.who)} uses {x.arcanum}{_if(x.tiring, ', which tires')}",
}

_BONDS = (c.FormRelationship, c.DeepenRelationship, c.WeakenRelationship, c.RewriteBond, c.EndRelationship)
_TURNS = (c.GainConviction, c.ResistFate, c.Embrace, c.Renounce)


class BlueRoseTelling(Telling):
    attacks = (c.Attack,)
    leaving = (e.EncounterLeft,)

    def __init__(self) -> None:
        self._workers: dict[str, dict[str, None]] = {}  # by advanced test: who has worked at it

    def joining(self, event: Event) -> list[str]:
        turns = event.order if type(event) is e.EncounterStarted else ()
        turns = (event.seat,) if type(event) is e.EncounterJoined else turns
        return [id for turn in turns for id in turn.members]

    def is_mechanics(self, command: Command) -> bool:
        return type(command) is c.SpendConviction and command.benefit in ("reroll", "surge")

    def told(self, entry: "EntryView", state: AnyState) -> Iterator[Told]:
        x, corrupted = entry.command, dict[int, list[str]]()
        for event in entry.events:
            if type(event) is e.CorruptionGained:
                corrupted.setdefault(event.amount, []).append(event.who)
        for amount, ids in corrupted.items():
            cause = f" from using {x.arcanum}" if isinstance(x, c.Cast) else ""
            yield Told("deed", f"{they(state, ids, 'gain{s}')} {counted(amount, 'point')} of corruption{cause}")
        resisting = [each.who or "" for each in entry.checks if each.outcome == "no-corruption"]
        if resisting and isinstance(x, c.CorruptionTest):
            yield Told("deed", they(state, resisting, "resist{s} corruption"))
        elif isinstance(x, _BONDS):
            other = _other_side(x, entry.name) if isinstance(x, c.FormRelationship) else entry.name(x.other)
            yield Told("bond", entry.deed, [names.character(state, other) if names.is_name(state, other) else other])
        elif isinstance(x, c.GainConviction) and not (x.redeem or entry.remarks.why or _moves_a_track(entry)):
            return  # it was lost to the cap
        elif isinstance(x, _TURNS) or (isinstance(x, c.Stunt) and _is_roleplay(x, entry)):
            yield Told("deed", entry.deed)
        elif isinstance(x, c.AbandonTask):
            yield Told("task", f"“{x.name}” is given up", key=x.name)
        elif isinstance(x, c.Test) and x.toward:
            yield self._task(x.toward, entry, state)

    def _task(self, task: str, entry: "EntryView", state: AnyState) -> Told:
        ids, opponents = self._workers.setdefault(task, {}), people.others(entry.command)
        ids |= {each.who: None for each in entry.checks if each.who and each.who not in opponents}
        if not any(each.done for each in entry.checks):
            return Told("task", f"{they(state, ids, 'work{s}')} at “{task}”, which is not yet done", ids, task)
        return Told("task", f"“{task}” is done, thanks to {together(state, ids)}", ids, task)


def _moves_a_track(entry: "EntryView") -> bool:
    return any(change.before != change.after for change in entry.changes)


def _is_roleplay(x: c.Stunt, entry: "EntryView") -> bool:
    """Whether a stunt is one of talk or of a relationship, or has been given words."""
    if x.text or any(type(event) is e.StuntBought and event.combat for event in entry.events):
        return bool(x.text or x.intensity)
    from .tables.stunt_table import STUNTS

    return x.stunt in STUNTS and STUNTS[x.stunt].table in ("roleplaying", "relationship")


TELLING = BlueRoseTelling
