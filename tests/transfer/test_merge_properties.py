"""Random play and corrections on several copies of a campaign, merged every way, in each game."""

import os
import random
import re
import shlex
import shutil
from importlib import import_module

import click
import pytest
from msgspec.structs import replace
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.core import Campaign, Refusal
from rosebook.core.errors import Clash
from rosebook.core.history import overlay_loader, story, timeline
from rosebook.core.recording import writer
from rosebook.core.rules.game import GAMES
from rosebook.core.store import change_index, schema, snapshots
from rosebook.events.common import Note, Set
from several_moves import for_several, for_the_campaign
from support import Table, fixed_clock, seeded_die

SEEDS = range(int(os.environ.get("MERGE_SEEDS", 2)))
COMMON_MOVES = ("session start", "session end", "scene Elsewhere", "note Onward", "add Extra", "roll 2d6")


@pytest.fixture(autouse=True)
def _small_world(monkeypatch):
    """Snapshots, pages and blocks so short that a brief story crosses many of their edges."""
    for module, name, value in (
        (timeline, "SNAPSHOT_EVERY", 9),
        (writer, "SNAPSHOT_EVERY", 9),
        (story, "PAGE", 7),
        (overlay_loader, "BLOCK", 3),
        *((module, "FAR", "n - alters > 4") for module in (change_index, schema, snapshots)),
        *((module, "NEAR", 4) for module in (change_index, snapshots)),
    ):
        monkeypatch.setattr(module, name, value)


class Copy:
    """One copy, and random play on it."""

    def __init__(self, path, system, seed):
        self.path, self.system, self.rng = path, system, random.Random(f"{seed} {path.name}")
        self.campaign = Campaign.open(path, die=seeded_die(f"{seed} {path.name}"), clock=fixed_clock)
        self.campaign._log.db.query("PRAGMA synchronous = OFF")

    def attempt(self, line):
        try:
            return list(root.run(App(self.campaign), shlex.split(line)).lines())
        except (Refusal, click.UsageError):
            return None

    def move(self):
        draw, rng = self.rng.random(), self.rng
        if draw < 0.2:
            return for_several(rng, self.system, self.campaign.entries)
        if draw < 0.3:
            return for_the_campaign(rng, self.system)
        return rng.choice(COMMON_MOVES) if draw < 0.35 else import_module(f"{GAMES[self.system]}.moves").move(rng)

    def play(self, moves, corrections=0.3):
        rng = self.rng
        for _ in range(moves):
            if rng.random() < corrections:
                self.correct()
            else:
                self.attempt(self.move() + rng.choice(("", "", "", "", "", " --secret", " --overrule so")))

    def correct(self):
        rng, last = self.rng, self.campaign.entries
        n = rng.randint(max(2, last - 8) if rng.random() < 0.5 else 2, last)
        flags = rng.choice(("", "--cascade ")) + rng.choice(("", "", "--rejudge", "--rejudge --keep-deaths"))
        kind = rng.choice(("undo", "undo", "redo", "amend", "amend", "insert", "script", "accept", "reveal"))
        if kind == "script":
            try:
                with self.campaign.batch(after=n, cascade=True):
                    self.play(3, corrections=0)
            except Refusal:
                pass
        elif kind == "accept":
            self.attempt(f"accept {rng.choice([n, *self.findings()])}")
        elif kind == "reveal":
            self.attempt(f"reveal {rng.choice([n, *(e.entry for e in self.campaign.view().log() if e.secret)])}")
        elif kind == "redo":
            undone = [each.entry for each in self.campaign.view().log(everything=True) if not each.standing]
            self.attempt(f"redo {flags} {rng.choice([*undone, ''])}")
        else:
            change = rng.choice((self.move(), f"--mod {rng.randint(-6, 6)}", "player=Sam", "--secret"))
            line = {"undo": "", "amend": change, "insert": self.move()}[kind]
            self.attempt(f"{kind} {flags} {n} {line}")

    def findings(self):
        return [finding.entry for finding in self.campaign.audit().findings]

    def told(self, players, last):
        """The whole log in words, without its numbers, and the campaign as it ends."""
        view = self.campaign.view(players=players)
        entries = (each for each in view.log(everything=True) if each.entry <= last)
        texts = [(each.text, each.standing, each.secret, each.time) for each in entries]
        texts = [re.sub(r"#\d+", "#", repr(each)) for each in texts if not each[0].startswith("Note: Filler")]
        return [*texts, view.status()["characters"]]

    def merge(self, other):
        """Merge, renaming whoever has to be, and check all that holds of any merge."""
        campaign, content = self.campaign, other.path.read_bytes()
        for _ in range(20):
            seal, states = campaign.seal, self.states()
            try:
                dry = campaign.merge(other.path, dry_run=True)
                break
            except Clash as clash:
                name = re.search(r"`rosebook set (.*) name=NEW`", clash.hint)[1].strip('"')
                renamer = self if name in campaign.view().status()["characters"] else other
                renamer.campaign.record(Set(name, {"name": f"Renamed {self.rng.getrandbits(32)}"}), overrule="so")
                content = other.path.read_bytes()
        assert campaign.seal == seal
        findings, merged = self.findings(), campaign.merge(other.path, rejudge=self.rng.random() < 0.3)
        assert (dry.numbers, other.path.read_bytes()) == (merged.numbers, content)
        assert campaign.verify(seal).faults == []
        assert campaign.merge(other.path).entries == 0
        if merged.entries:
            reported = {ripple["entry"] for ripple in merged.ripples}
            assert set(self.findings()) <= {*findings, *reported}
            self.holds_together()
            after = self.states()
            campaign.undo()
            assert (self.states(), self.findings()) == (states, findings)
            campaign.redo()
            assert self.states() == after
        return merged

    def states(self):
        return [self.campaign.view(players=players).state for players in (False, True)]

    def holds_together(self):
        view, state = self.campaign.view(), self.campaign.game.new_state()
        for slot in view.story.slots(0, view.story.head):
            assert not slot.standing or all(map(state.exists, slot.links.uses)), f"#{slot.n} lacks what it uses"
            alone = view.story.slot(slot.n)
            assert replace(slot, as_recorded=slot.events if slot.as_recorded is None else slot.as_recorded) == alone
            self.campaign.game.fold.evolve(state, slot.events)
        assert state == view.state
        for players in (False, True):
            assert [each.text for each in self.campaign.view(as_played=True, players=players).replay()]


@pytest.fixture
def copies(tmp_path):
    made = []

    def make(system, seed, count):
        table = Table(tmp_path / "first.rosebook", system)
        table.given(import_module(f"{GAMES[system]}.moves").SETUP)
        table.campaign.close()
        made.append(Copy(table.path, system, seed))
        made[0].play(30, corrections=0.1)
        made.extend(Copy(shutil.copy(table.path, tmp_path / f"{n}.rosebook"), system, seed) for n in range(1, count))
        return made

    yield make
    for each in made:
        each.campaign.close()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_entries_are_the_same_under_other_numbers(copies, system, seed):
    ours, theirs = copies(system, seed, 2)
    for _ in range(shift := seed % 5 + 7):
        ours.campaign.record(Note("Filler"))
    theirs.play(120)
    merged = ours.campaign.merge(theirs.path)
    ours.holds_together()
    assert ours.findings() == [n + shift if n + shift >= merged.numbers[0] else n for n in theirs.findings()]
    for players in (False, True):
        assert ours.told(players, merged.numbers[-1]) == theirs.told(players, theirs.campaign.entries)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_copies_merge_every_way(copies, system, seed):
    everyone, rng = copies(system, seed, 3), random.Random(seed)
    for _ in range(5):
        for each in everyone:
            each.play(rng.choice((0, 8, 20)))
        ours, theirs = rng.sample(everyone, 2)
        if ours.merge(theirs).entries and rng.random() < 0.3:
            ours.play(3)
            ours.attempt(f"undo --cascade {ours.campaign.entries - rng.randint(0, 5)}")
        if rng.random() < 0.5:
            theirs.merge(ours)
    first, second, _ = everyone
    while first.merge(second).entries + second.merge(first).entries:
        assert first.campaign.entries < 1000
    first.campaign.export("jsonl", "log.jsonl")
    with Campaign.restore("log.jsonl", "restored.rosebook") as restored:
        assert restored.seal == first.campaign.seal
    for line in ("export -o out.csv", "export -o out.db --players", "report -o out.html", "stats"):
        assert first.attempt(line)
