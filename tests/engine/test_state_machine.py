"""Play and every kind of correction, mixed at random in each game, against slow and obvious references."""

import os
import random
import re
import shlex
import shutil
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import click
import msgspec
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace
from rosebook.cli.framework import root
from rosebook.cli.framework.app import App
from rosebook.core import Refusal
from rosebook.core.history import overlay_loader, recent_states, story, timeline, verdicts
from rosebook.core.queries.read_model.model import ReadModel, cache_for
from rosebook.core.recording import writer
from rosebook.core.recording.corrections import ripples
from rosebook.core.rules import people
from rosebook.core.rules.game import GAMES
from rosebook.core.rules.ruling import Ruling
from rosebook.core.store import change_index, schema, snapshots
from rosebook.core.wording.layout import line as printed
from rosebook.events.common import Add, Define, EndSession, Lapsed, NobodyConcerned, Note, Set, UsePrepared
from rosebook.events.corrections import Accept, Reveal
from several_moves import GAMES as PLAYERS
from several_moves import STORY, for_several, for_the_campaign
from support import Table

SEEDS = st.integers(0, 2**32)
COMMON_MOVES = (
    "session start",
    "session end",
    "scene Elsewhere",
    "note Onward",
    "add Extra",
    "roll 2d6",
    "set Extra kind=npc",
)
# Dice are drawn by whose they are, not by when they are rolled, so two tellings of one story share them.
ALIASES = {}
# What these name is settled as they are typed, so a correction can leave one that a fresh telling would read otherwise.
NAMED_ONCE = (Add, Define, Set, UsePrepared)
ENTRY_NUMBER = r'(?:(?<=[@~!])|(?<="follows":)|(?<="call":)|(?<="entry":)|(?<=ed#))\d+'


@pytest.fixture(autouse=True)
def _small_world(monkeypatch):
    """Snapshots, pages and trails so short that a brief story crosses many of their edges."""
    for module, name, value in (
        (timeline, "SNAPSHOT_EVERY", 5),
        (writer, "SNAPSHOT_EVERY", 5),
        (timeline, "BYTES_PER_ENTRY", 200),
        (story, "PAGE", 7),
        (overlay_loader, "BLOCK", 3),
        (overlay_loader, "MOST_CHANGES", 1),
        (overlay_loader, "MOST_KEPT", 6),
        (recent_states, "KEPT", 2),
        (ripples, "COMPARE_EVERY", 1),
    ):
        monkeypatch.setattr(module, name, value)
    for module in (change_index, schema, snapshots):
        monkeypatch.setattr(module, "FAR", "n - alters > 4")
    for module in (change_index, snapshots):
        monkeypatch.setattr(module, "NEAR", 4)
    roll = Ruling.roll

    def roll_by_role(self, role, count, sides, *rest, **named):
        if self.die:
            base = re.sub(r"(, more|, d\d+)+$", "", role)
            owner = re.sub(r"(?<=[#@!])\d+", lambda n: str(ALIASES.get(int(n[0]), n[0])), f"#{self.entry} {base}")
            rng = random.Random(f"{owner} {sides}")
            earlier = role
            while earlier.endswith(", more"):
                earlier = earlier.removesuffix(", more")
                for _ in self.dice[earlier].faces:
                    rng.randint(1, sides)
            self.die = lambda sides: rng.randint(1, sides)
        return roll(self, role, count, sides, *rest, **named)

    monkeypatch.setattr(Ruling, "roll", roll_by_role)


def judgements(campaign):
    """Fold from nothing and judge every standing slot: the state, and each slot's verdict and whether it is open."""
    story = campaign.view().story
    state, judged = campaign.game.new_state(), {}
    for slot in story.slots(0, story.head):
        if slot.standing:
            assert all(map(state.exists, slot.links.uses)), f"#{slot.n} uses something before its creation"
            assert set(slot.links.causes) <= set(judged), f"#{slot.n} rests on a test that does not stand before it"
            case = verdicts.Case(story, slot)
            ruling = case.judge(state)
            judged[slot.n] = (slot.by, verdicts.verdict(ruling), case.differs(ruling))
            campaign.game.fold.evolve(state, slot.events)
    return state, judged


def taken_for(add):
    return add.takes, add.keys.get("like")


def offstage(status):
    """A status without who is on stage, which is read from the story up to the view's own point."""
    return status | {"characters": {name: sheet | {"on_stage": None} for name, sheet in status["characters"].items()}}


class Corrections(RuleBasedStateMachine):
    system = "blue-rose"

    @initialize(seed=SEEDS)
    def begin(self, seed):
        ALIASES.clear()
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.moves = import_module(f"{GAMES[self.system]}.moves")
        self.table = Table(self.folder / "game.rosebook", self.system)
        self.campaign = self.table.campaign
        self.table.given(self.moves.SETUP)
        self.seen = {}
        self.state, self.judged = judgements(self.campaign)
        self.play(seed)

    def teardown(self):
        if hasattr(self, "campaign"):
            self.every_listing_is_whole()
            self.ask_the_read_model()
            self.equals_a_fresh_telling()
            self.campaign.close()
            shutil.rmtree(self.folder)

    def move(self, rng):
        draw = rng.random()
        if draw < 0.25:
            return for_several(rng, self.system, self.campaign.entries)
        if draw < 0.4:
            return for_the_campaign(rng, self.system)
        return rng.choice(COMMON_MOVES) if draw < 0.46 else self.moves.move(rng)

    def attempt(self, line):
        before = self.campaign.seal
        try:
            answer = root.run(App(self.campaign), shlex.split(line))
        except (Refusal, click.UsageError):
            assert self.campaign.seal == before
            return None
        assert list(answer.lines())
        return answer.data()

    def record(self, line):
        """Record a line if it is allowed, and check its ripples against judging everything."""
        earlier = self.campaign.view().story
        data = self.attempt(line)
        if data is None or not data.get("entry"):
            return None
        before = self.judged
        self.state, self.judged = judgements(self.campaign)
        moved = {
            n
            for n, (_, verdict, is_open) in self.judged.items()
            if is_open and (n not in before or before[n][1] != verdict)
        }
        still_open = {n for n, (_, _, is_open) in self.judged.items() if is_open}
        reported = {ripple["entry"] for ripple in data.get("ripples", ()) if not ripple["settled"]}
        assert moved <= reported <= still_open, line
        assert all(before.get(n) != self.judged[n] or self.touched(n) for n in reported), line
        for ripple in data.get("ripples", ()):
            self.dice_stay_with_their_rollers(earlier, ripple["entry"])
        self.seen[data["entry"]] = self.table.status() | {"reminders": []}  # only the present has any
        return data

    def dice_stay_with_their_rollers(self, earlier, n):
        def faces(story):
            checks = story.workings(n, story.slot(n).by).checks
            return {(c.who, c.kind, c.what, c.sides): Counter(c.faces + c.dropped) for c in checks if c.who and c.faces}

        if n <= earlier.head and not earlier.follow_ups(n):
            was, now = faces(earlier), faces(self.campaign.view().story)
            assert all(was[roll] <= now[roll] or now[roll] <= was[roll] for roll in was.keys() & now), f"#{n}"

    def touched(self, n):
        """A slot whose own follow-ups or amendments were switched is judged whether or not its verdict moved."""
        overlay = self.campaign.view().story.at(n)
        return bool(overlay.versions.get(n) or overlay.followers(n) or overlay.remarks.get(n))

    def some_entry(self, rng):
        last = self.campaign.entries
        return rng.randint(max(2, last - 6) if rng.random() < 0.5 else 2, last)

    def flags(self, rng):
        return rng.choice(("", "--cascade ")) + rng.choice(("", "", "--rejudge", "--rejudge --keep-deaths"))

    @rule(seed=SEEDS)
    def play(self, seed):
        rng = random.Random(seed)
        for _ in range(12):
            self.record(self.move(rng) + rng.choice(("", "", "", "", "", "", " --secret", " --overrule so")))

    @rule(seed=SEEDS)
    def tell(self, seed):
        """Subjects and preparation, thickly enough for corrections to fall among them."""
        rng = random.Random(seed)
        for _ in range(8):
            self.record(
                rng.choice(STORY).format(npc=PLAYERS[self.system][0][-1]) + rng.choice(("", "", "", " --secret"))
            )

    @rule(seed=SEEDS)
    def undo(self, seed):
        rng = random.Random(seed)
        entries = " ".join(str(self.some_entry(rng)) for _ in range(rng.choice((0, 1, 1, 2))))
        line = f"undo {self.flags(rng)} {entries}"
        before, dry = self.state, self.attempt(f"{line} --dry-run")
        done = self.record(line)
        if done and "--rejudge" not in line:
            assert (dry["undone"], len(dry["ripples"])) == (done["undone"], len(done["ripples"]))
        if done and rng.random() < 0.4:
            assert self.record("redo")
            assert self.state == before

    @rule(seed=SEEDS)
    def redo(self, seed):
        rng = random.Random(seed)
        undone = [entry.entry for entry in self.campaign.view().log(everything=True) if not entry.standing]
        self.record(f"redo {self.flags(rng)} {rng.choice([*undone, ''])}")

    @rule(seed=SEEDS)
    def amend(self, seed):
        rng = random.Random(seed)
        for _ in range(3):
            change = rng.choice((self.move(rng), f"--mod {rng.randint(-6, 6)}", "player=Sam", "--secret", ""))
            self.record(f"amend {self.flags(rng)} {self.some_entry(rng)} {change}")

    @rule(seed=SEEDS)
    def insert(self, seed):
        rng = random.Random(seed)
        self.record(f"insert {self.flags(rng)} {self.some_entry(rng)} {self.move(rng)}")

    @rule(seed=SEEDS)
    def insert_script(self, seed):
        rng, before = random.Random(seed), self.state
        try:
            with self.campaign.batch(after=self.some_entry(rng), cascade=rng.random() < 0.5) as batch:
                for _ in range(8):
                    self.attempt(self.move(rng))
        except Refusal:
            return
        self.state, self.judged = judgements(self.campaign)
        if batch.closing and rng.random() < 0.4:
            assert self.record("undo")
            assert self.state == before

    @rule(seed=SEEDS)
    def settle(self, seed):
        for n in self.open_entries()[:1] if seed % 3 == 0 else ():
            assert self.record(f"accept {n}")
            assert n not in self.open_entries()
        self.settle_first()

    def open_entries(self):
        return [n for n, (_, _, is_open) in self.judged.items() if is_open]

    def settle_first(self):
        for n in self.open_entries()[:1]:
            if not self.record(f"amend --rejudge {n}") or n in self.open_entries():
                self.record(f"undo --cascade --rejudge {n}")

    def settle_all(self):
        """Where the first open entry can be neither judged again nor undone, the story is taken back from its end."""
        for _ in range(3 * self.campaign.entries):
            if not self.open_entries():
                break
            seal = self.campaign.seal
            self.settle_first()
            if self.campaign.seal == seal:
                assert self.record(f"undo --cascade {list(self.judged)[-1]}")
        assert self.open_entries() == []

    @rule(seed=SEEDS)
    def house_rule(self, seed):
        rng = random.Random(seed)
        name, known = rng.choice([item for item in self.campaign.game.house_rules.items() if not item[1].choices])
        line = f"rule {name} {min(known.most, known.default + rng.randint(1, 3))}"
        assert self.record(rng.choice((line, f"insert {self.some_entry(rng)} {line}"))) or self.record(line)

    @rule(seed=SEEDS)
    def reveal(self, seed):
        secret = [entry.entry for entry in self.campaign.view().log() if entry.secret]
        self.record(f"reveal {random.Random(seed).choice([*secret, 1])}")

    @invariant()
    def snapshots_equal_a_fold_from_nothing(self):
        assert self.campaign.view().state == self.state
        assert self.campaign.verify().faults == []

    @rule()
    def ask_the_read_model(self):
        """It is asked only now and then, so that it has several entries to catch up on."""
        for players in (False, True):
            view = self.campaign.view(players=players)
            for kept, walked in zip(view.lines(), view.log(), strict=True):
                assert (kept.line, kept.summary()) == (printed(walked), walked.summary())
            fresh = ReadModel(cache_for("", ""), view.timeline, view.redactor, view.end)
            for table in ("words", "mentions", "notes", "changes"):
                question = "t.*, e.*", f"{table} t", f"e.id = t.{'id' if table == 'words' else 'entry'}"
                assert sorted(view.model.select(*question)) == sorted(fresh.select(*question))
            fresh.cache.close()
            for each in view.about()["subjects"][-3:]:
                assert view.about(each["name"])["subject"] == each["name"]

    @invariant()
    def the_audit_finds_what_is_open(self):
        assert [n for n, _ in self.table.findings()] == sorted(self.open_entries())

    @invariant()
    def the_past_as_played_never_changes(self):
        for entry in random.Random(len(self.seen)).sample(sorted(self.seen), min(4, len(self.seen))):
            assert self.campaign.view(entry, as_played=True).status() == self.seen[entry]

    def every_listing_is_whole(self):
        view = self.campaign.view()
        everything = list(view.log(everything=True))
        assert [entry.entry for entry in everything] == list(range(1, self.campaign.entries + 1))
        assert [entry.entry for entry in view.log(last=5)] == [entry.entry for entry in view.log()][-5:]
        played = self.campaign.view(as_played=True).replayer()
        for entry in played.played(1, self.campaign.entries):
            assert entry.text
            assert entry.entry not in self.seen or offstage(view.status(played.state)) == offstage(
                self.seen[entry.entry]
            )

    def equals_a_fresh_telling(self):
        """Once nothing is open or accepted, the campaign equals one typed without its mistakes, on the same dice."""
        for entry in list(self.campaign.view().log(everything=True)):
            if entry.standing and isinstance(entry.command, Accept):
                self.record(f"undo {entry.entry}")
        for slot in list(self.campaign.view().story.slots(0, self.campaign.entries)):
            if slot.standing and slot.links.accepted:
                self.record(f"undo --cascade {slot.n}")
        self.settle_all()
        view = self.campaign.view()
        fresh, numbers = Table(self.folder / "fresh.rosebook", self.system), {}
        for entry in list(view.replay())[1:]:
            if any(isinstance(event, Lapsed | NobodyConcerned) for event in entry.events):
                entry.command = Note("Nothing happens")
            for test in people.causes(entry.command):
                if fresh.campaign.view().story.secret(numbers[test]):
                    fresh.campaign.record(Reveal(numbers[test]))
            numbers[entry.entry] = fresh.campaign.entries + 1
            ALIASES[numbers[entry.entry]] = entry.entry
            stored = msgspec.json.encode(replace(entry.command, because=None)).decode()
            typed = re.sub(ENTRY_NUMBER, lambda n: str(numbers[int(n[0])]), stored)
            secret = verdicts.marked_secret(view.story, entry.entry)
            overrule = "so" if any(view.story.slot(n).links.waived for n in self.judged) else ""
            try:
                receipt = fresh.campaign.record(
                    msgspec.json.decode(typed, type=type(entry.command)), overrule=overrule, secret=secret
                )
            except Refusal:
                if not isinstance(entry.command, NAMED_ONCE):
                    raise
                return fresh.campaign.close()
            if isinstance(entry.command, Add) and taken_for(entry.command) != taken_for(receipt.told.command):
                return fresh.campaign.close()
            # An open line may not show who is away.
            if secret and (isinstance(entry.command, Set | EndSession) or not entry.secret) and receipt.told.secret:
                fresh.campaign.record(Reveal(receipt.entry))
            if receipt.open:  # a late follow-up, whose ripples the campaign has settled too
                fresh.campaign.amend(min(each.entry for each in receipt.open), {}, rejudge=True, overrule=overrule)
        for question in ("status", "about", "items", "prep"):  # an item keeps the capitals of an undone entry
            assert repr(fresh.json(question)).lower() == repr(self.table.json(question)).lower()
        return fresh.campaign.close()


@pytest.mark.parametrize("system", GAMES)
def test_any_mix_of_play_and_corrections_holds_together(system):
    machine = type("Corrections", (Corrections,), {"system": system})
    examples = int(os.environ.get("EXAMPLES", 12))
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=20, phases=[Phase.generate])
    )
