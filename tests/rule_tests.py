"""Given, when, then for the rules of any game: commands are resolved, decided and folded, with no file and no shell.

play = Play("arc").given(add("Ila", weaponry=2, careful=2, blood=8))
assert play.when(SkillCheck("Ila", "weaponry", "careful", dice=(5,))).result["grade"] == "failure"
assert play.when(Upgrade("Ila", "blood")).events == [Sacrificed(play.id("Ila"), "blood", 3)]
assert play.sheet("Ila", "blood") == 5
assert "Ila has 0" in play.refused(Upgrade("Ila", "guts"))
"""

import random
from dataclasses import dataclass, field, replace
from datetime import datetime

import pytest
from rosebook.core.errors import Refusal
from rosebook.core.history import verdicts
from rosebook.core.history.codec import validated
from rosebook.core.rules import common, names, people
from rosebook.core.rules.game import load
from rosebook.core.rules.ruling import Ruling
from rosebook.events.base import Event, followed
from rosebook.events.common import Add, CampaignBegan, Set

NOW = datetime.fromisoformat("2026-03-14T19:30:00+00:00")


def add(name, /, count=None, **keys):
    return Add(name, keys, count)


def set_keys(who, keys=None, /, **more):
    """`set_keys("Ila", blood=2)`, or for a relative key `set_keys("Ila", {"blood+": 2})`."""
    return Set(who, (keys or {}) | more)


@dataclass
class Entry:
    """One command as it was last decided. A follow-up's `result` includes that of its `action`."""

    n: int
    command: object = None
    events: list = field(default_factory=list)
    checks: list = field(default_factory=list)
    dice: dict = field(default_factory=dict)
    result: dict = field(default_factory=dict)
    action: "Entry | None" = None


class Play:
    """A campaign in memory. Entries are numbered as in a file, so the first one given is 2."""

    def __init__(self, system, seed=1):
        self.game, self._rng = load(system), random.Random(seed)
        rules = {name: rule.default for name, rule in self.game.house_rules.items()}
        self.entries = [Entry(1, events=[CampaignBegan("Test", rules)])]
        self.state = self._folded(self.entries)

    def given(self, *steps):
        """Commands, which must be accepted, or events, which are folded as they are. Either may use names."""
        for step in steps:
            if isinstance(step, Event):
                self._append(Entry(len(self.entries) + 1, events=[people.identify(self.state, step)]))
            else:
                self.when(step)
        return self

    def when(self, command, overrule=False):
        """Play one command, and return its Entry."""
        command = people.identify(self.state, validated(command))
        command = validated(common.resolve(self.game, self.state, command, clock=lambda: NOW))
        entry = Entry(len(self.entries) + 1, command)
        if verdicts.revises(self.game, command):
            return self._follow_up(entry, overrule)
        return self._append(self._decide(self.state, entry, entry.n, overrule))

    def refused(self, command):
        """The message and the hint of a command that must be refused."""
        with pytest.raises(Refusal) as caught:
            self.when(command)
        return str(caught.value)

    def id(self, name):
        return names.character(self.state, name)

    def sheet(self, name, *keys):
        """A sheet, one of its values, or a tuple of several."""
        return _picked(self.state.sheet(self.state.characters[self.id(name)]), keys)

    def table(self, *keys):
        """The same for the game's own keys of `status`, and the round."""
        return _picked({"round": self.state.round or None, **self.state.table()}, keys)

    def hints(self):
        """What the table is told after the last command."""
        return self.game.hints(self.state, next(each.command for each in reversed(self.entries) if each.command))

    def _follow_up(self, entry, overrule):
        """Its action is decided again where it stood, on its own dice. What came between keeps its events."""
        n = followed(entry.command)
        before, action, between = self.entries[: n - 1], self.entries[n - 1], self.entries[n:]
        follow_ups = [
            (each.n, each.command)
            for each in (*between, entry)
            if followed(each.command) == n and self.game.revises(each.command)
        ]
        action = self._decide(self._folded(before), action, entry.n, overrule, follow_ups)
        state = self._folded([*before, action, *between])
        entry = self._decide(state, entry, entry.n, overrule)
        self.entries[n - 1], self.state = action, state
        return self._append(replace(entry, result=action.result | entry.result, action=action))

    def _decide(self, state, entry, newest, overrule, follow_ups=()):
        """Only the `newest` entry can be refused: the others have been accepted."""
        ruling = Ruling(state, entry.n, lambda sides: self._rng.randint(1, sides), entry.dice, follow_ups)
        common.decide(self.game, ruling, entry.command)
        verdicts.waive([each for each in ruling.objections if (each.entry or entry.n) == newest], overrule)
        events = [validated(event) for event in ruling.events]
        return replace(entry, events=events, checks=ruling.checks, dice=ruling.dice, result=dict(ruling.result))

    def _append(self, entry):
        self.entries.append(entry)
        self.game.fold.evolve(self.state, entry.events)
        return entry

    def _folded(self, entries):
        state = self.game.new_state()
        self.game.fold.evolve(state, (event for entry in entries for event in entry.events))
        return state


def _picked(values, keys):
    return values if not keys else values[keys[0]] if len(keys) == 1 else tuple(values[key] for key in keys)
