"""Random play and corrections on several copies of a campaign, merged every way, in each game."""

import os
import random
import re
import shlex
import shutil
from datetime import timedelta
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
from rosebook.core.transfer.merge.lineage import Branch
from rosebook.events.common import Note, Set
from rosebook.events.corrections import Merge
from several_moves import GAMES as PLAYERS
from several_moves import for_several, for_the_campaign
from support import Table, fixed_clock, seeded_die

SEEDS = range(int(os.environ.get("MERGE_SEEDS", 2)))
COMMON_MOVES = ("session start", "session end", "scene Elsewhere", "note Onward", "add Extra", "roll 2d6")

MARKED = (
    "note {mark}", "note {mark} --secret", "note {mark} --secret --why {mark}", "set {hero} race=Race{number}",
    "set {hero} race=Race{number} goals=Goal{number}", "define calendar months='Thaw {number}'", "rule dice auto",
)  # fmt: skip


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
    """One copy, and random play on it. All share a clock, which often stands still."""

    now = fixed_clock()
    keeps_merges = False  # whether it never undoes one
    disputed = ()  # a few shared entries, which every copy keeps correcting

    def __init__(self, path, system, seed):
        self.path, self.system, self.rng = path, system, random.Random(f"{seed} {path.name}")
        self.campaign = Campaign.open(path, die=seeded_die(f"{seed} {path.name}"), clock=lambda: Copy.now)
        self.campaign._log.db.query("PRAGMA synchronous = OFF")
        self.hero = PLAYERS[system][0][0]

    def attempt(self, line):
        try:
            return list(root.run(App(self.campaign), shlex.split(line)).lines())
        except (Refusal, click.UsageError):
            return None

    def move(self):
        draw, rng = self.rng.random(), self.rng
        if draw < 0.2:
            return for_several(rng, self.system, self.campaign.entries)
        if draw < 0.36:
            return for_the_campaign(rng, self.system)
        if draw < 0.48:
            return rng.choice(MARKED).format(mark=self.mark(), hero=self.hero, number=rng.randint(1, 3))
        return rng.choice(COMMON_MOVES) if draw < 0.53 else import_module(f"{GAMES[self.system]}.moves").move(rng)

    def mark(self):
        return f"mark{self.rng.getrandbits(32)}x"

    def play(self, moves, corrections=0.3):
        rng = self.rng
        for _ in range(moves):
            Copy.now += timedelta(seconds=rng.choice((0, 1)))
            if rng.random() < corrections:
                self.correct()
            else:
                self.attempt(self.move() + rng.choice(("", "", "", "", "", " --secret", " --overrule so")))

    def correct(self):
        rng, last = self.rng, self.campaign.entries
        n = rng.randint(max(2, last - 8) if rng.random() < 0.5 else 2, last)
        n = rng.choice(self.disputed) if self.disputed and rng.random() < 0.5 else n
        flags = rng.choice(("", "--cascade ")) + rng.choice(("", "", "--rejudge", "--rejudge --keep-deaths"))
        if self.keeps_merges and isinstance(self.campaign.view().story.command(n), Merge):
            return
        flags += rng.choice(("", "", f" --why {self.mark()}", " --secret"))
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
            change = rng.choice(
                (self.move(), f"--mod {rng.randint(-6, 6)}", "player=Sam", "--secret", "", f"note {self.mark()}")
            )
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

    def origins(self):
        story = self.campaign.view().story
        branch = Branch(story, 0)
        return {n: origin for n, origin in branch.origins.items() if branch.offers(n)}

    def standing(self):
        story = self.campaign.view().story
        return {origin: story.stands(n) for n, origin in self.origins().items() if story.has_slot(n)}

    def shown(self):
        """The entries that players get, and the marked words in them."""
        origins, views = self.origins(), (self.campaign.view(players=True, as_played=each) for each in (False, True))
        entries = [(each.entry, each.text) for view in views for each in view.log(everything=True)]
        marks = {mark for _, text in entries for mark in re.findall(r"mark\d+x", text)}
        return {origins[n] for n, _ in entries if n in origins} | marks

    def wordings(self):
        """Each standing entry's command, without the numbers of entries, which differ between copies."""
        view, origins = self.campaign.view(), self.origins()
        slots = [n for n in origins if view.story.has_slot(n) and view.story.stands(n)]
        return {origins[n]: re.sub(r"([@~!#]|follows=|call=|entry=)\d+", "", repr(view.story.asked(n))) for n in slots}

    def exactly(self, last):
        """All that tells how the entries up to one stand."""
        logs = (self.campaign.view(players=each).log(everything=True) for each in (False, True))
        told = [
            (each.entry, each.text, each.standing, each.secret) for log in logs for each in log if each.entry <= last
        ]
        return told, self.states(), self.findings()

    def every_remedy_works(self, merged):
        for ripple in self.rng.sample(merged.ripples, min(4, len(merged.ripples))):
            for line in re.findall(r"`rosebook (.*?)`", ripple["remedy"] or ""):
                try:
                    with self.campaign.batch(dry_run=True):
                        root.run(App(self.campaign), shlex.split(line))
                except Refusal as refusal:
                    if not isinstance(refusal, Clash) and "would show the players" not in refusal.message:
                        raise

    def merge(self, other):
        """Merge, renaming whoever has to be, and check all that holds of any merge."""
        campaign, content = self.campaign, other.path.read_bytes()
        for _ in range(20):
            seal, last = campaign.seal, campaign.entries
            try:
                dry = campaign.merge(other.path, dry_run=True)
                break
            except Clash as clash:
                name = re.search(r"`rosebook set (.*) name=NEW`", clash.hint)[1].strip('"')
                renamer = self if name in campaign.view().status()["characters"] else other
                renamer.campaign.record(Set(name, {"name": f"Renamed {self.rng.getrandbits(32)}"}), overrule="so")
                content = other.path.read_bytes()
        assert campaign.seal == seal
        findings, before = self.findings(), self.exactly(last)
        first_secret = campaign.view().story.log.first_secret()
        shown, stood = self.shown() | other.shown(), (self.standing(), other.standing())
        merged = campaign.merge(other.path, rejudge=self.rng.random() < 0.3)
        assert (dry.numbers, other.path.read_bytes()) == (merged.numbers, content)
        assert campaign.verify(seal).faults == []
        assert campaign.merge(other.path).entries == 0
        if merged.entries:
            reported = {ripple["entry"] for ripple in merged.ripples}
            assert set(self.findings()) <= {*findings, *reported}
            assert self.shown() <= shown
            lost = {
                each for each, stands in self.standing().items() if not stands and all(s.get(each, True) for s in stood)
            }
            assert lost <= {self.origins()[each["entry"]] for each in merged.ripples if each["now"] == "undone"}
            self.holds_together()
            self.every_remedy_works(merged)
            after = self.exactly(merged.entry)
            campaign.undo()
            # Once the log holds an earlier secret, the players get an open ripple's roll as it would now be judged.
            start = int(campaign.view().story.log.first_secret() != first_secret)
            assert self.exactly(last)[start:] == before[start:]
            campaign.redo()
            assert self.exactly(merged.entry) == after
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
        for each in made:
            each.disputed = random.Random(seed).sample(range(6, made[0].campaign.entries + 1), 3)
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
    assert first.standing() == second.standing()
    first.campaign.export("jsonl", "log.jsonl")
    with Campaign.restore("log.jsonl", "restored.rosebook") as restored:
        assert restored.seal == first.campaign.seal
    for line in ("export -o out.csv", "export -o out.db --players", "report -o out.html", "stats"):
        assert first.attempt(line)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_two_copies_agree_once_merged_both_ways(copies, system, seed):
    pair = copies(system, seed, 2)
    pair[0].keeps_merges = pair[1].keeps_merges = True
    for round in range(3):
        parted = pair[0].shown() & pair[1].shown() & {*pair[0].origins().values()}
        for each in pair * 3:
            each.play(4, corrections=0.5)
        hidden_since = parted - (pair[0].shown() & pair[1].shown())
        ours, theirs = pair if (seed + round) % 2 else reversed(pair)
        ours.merge(theirs)
        unlike = theirs.merge(ours).unlike
        assert hidden_since.isdisjoint(ours.shown() | theirs.shown())
        assert (ours.standing(), ours.wordings()) == (theirs.standing(), theirs.wordings())
        sheets = [each.campaign.view().status()["characters"] for each in pair]
        figures = [
            {name: sheet.get("health", sheet.get("hp", sheet.get("blood"))) for name, sheet in each.items()}
            for each in sheets
        ]
        assert {name for name in figures[0] if figures[0][name] != figures[1][name]} <= {*unlike}
