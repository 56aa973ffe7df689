"""One command's way: resolve, decide, append, evolve."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..events import corrections as k
from ..events.base import Command, Event
from ..events.common import Begin, CampaignBegan, EndSession
from ..events.entry import Changes, Links, Position, Remarks, Version, Workings
from ..projections.ledger import Watch, compare, compare_whole
from ..projections.state import AnyState
from . import common, names, verdicts
from .codec import validated
from .cursor import Cursor
from .errors import Refusal
from .loader import Draft
from .reading.told import Told, namer
from .receipt import Receipt
from .ruling import AnyRuling, Die, Ruling
from .store.row import Tip
from .story import NO_CHANGES, Slot, Story
from .timeline import Timeline
from .writer import NO_REMARKS, Writer

if TYPE_CHECKING:
    from .corrections.revision import Seek
    from .corrections.sweep import Sweep


class Recorder:
    def __init__(self, writer: Writer, die: Die) -> None:
        self.writer, self.die, self.codec, self.game = writer, die, writer.codec, writer.codec.game
        self._cursor: Cursor | None = None
        self._cursor_at = Tip()
        self._locked = False
        # While a script is being inserted: its anchor, and what the positions of its slots start with.
        self._anchor = 0
        self._stem: Position = ()

    @contextmanager
    def transaction(self, dry_run: bool = False) -> Iterator[None]:
        if self._locked:
            yield
            return
        with self.writer.locked(dry_run):
            self._locked = True
            try:
                yield
            finally:
                self._locked = False

    def timeline(self) -> Timeline:
        return Timeline(self.writer.story(), self.writer.shelf)

    def state_at(self, tip: Tip) -> AnyState | None:
        """The state after the last entry recorded here, if that is still the end of the story."""
        return self._cursor.state if self._cursor and self._cursor_at == tip and not self._stem else None

    def forget(self) -> None:
        self._cursor = None

    def cursor(self) -> Cursor:
        if self._cursor is None or self._cursor_at != self.writer.tip:
            timeline = self.timeline()
            state = timeline.seek(self._position())[0] if self._stem else timeline.state()
            self._cursor, self._cursor_at = Cursor(self.codec, state), self.writer.tip
        return self._cursor

    def _position(self) -> Position:
        return (*self._stem, self.writer.tip.n + 1)

    def begin(self, command: Begin) -> None:
        """Entry 1. It stores the house rules' defaults, so that a later release cannot change them."""
        rules = {name: rule.default for name, rule in self.game.house_rules.items()}
        version: Version[Event] = Version(1, (CampaignBegan(command.name, rules),), Links())
        with self.transaction():
            self.writer.append(validated(command), NO_REMARKS, versions=[(version, Workings(command))])

    def record(self, command: Command, remarks: Remarks, dry_run: bool = False) -> Receipt:
        if remarks != NO_REMARKS:
            remarks = validated(remarks)
        with self.transaction(dry_run):
            if isinstance(command, k.Correction):
                return self._correct(command, remarks, dry_run)
            if isinstance(command, Begin):
                raise Refusal("This campaign has begun already.", "Start another with `rosebook new`.")
            cursor = self.cursor()
            command = names.identify(cursor.state, self.codec.checked(command))
            command = common.resolve(self.game, cursor.state, command)
            if verdicts.revises(self.game, command) or dry_run:
                return self._follow_up(cursor, validated(command), remarks, dry_run)
            return self._play(cursor, validated(command), remarks)

    def _draft(self, command: Command) -> Draft:
        """The next entry, for an ordinary command."""
        n, follows = self.writer.tip.n + 1, getattr(command, "follows", None) or 0
        if self._stem:
            return Draft(n, k.Insert(self._anchor, command), Changes(place=self._position(), follows=follows))
        return Draft(n, command, Changes(follows=follows) if follows else NO_CHANGES)

    def _play(self, cursor: Cursor, command: Command, remarks: Remarks) -> Receipt:
        draft, position, state = self._draft(command), self._position(), cursor.state
        ruling: AnyRuling = Ruling(state, draft.n, self.die)
        common.decide(self.game, ruling, command)
        links = verdicts.links(ruling, command, verdicts.waive(ruling.objections, bool(remarks.overrule)))
        version = Version(draft.n, self.codec.loadable(ruling.events), links, follows=draft.changes.follows)
        workings = Workings(command, ruling.dice, tuple(ruling.checks))
        follows = draft.changes.follows
        roots = (
            (self.writer.log.root_of(follows) if follows else position[0], position[0])
            if follows or self._stem
            else None
        )
        self.writer.append(draft.command, remarks, draft.changes, [(version, workings)], roots)
        watch = Watch(state, version.events)
        cursor.push(Slot(draft.n, position, draft.n, version.events, links))
        self._cursor_at = self.writer.tip
        if isinstance(command, EndSession):
            ruling.result["seal"] = self.writer.tip.seal
        story = self.writer.story()
        told = self._told(story, state, version, workings, remarks)
        told.changes = watch.changes()
        if follows and self.writer.log.first_secret() is not None:
            told.secret = story.secret(draft.n)
        return Receipt(entry=draft.n, result=ruling.result, told=told, story=story)

    def _told(
        self, story: Story, state: AnyState, version: Version[Event], workings: Workings[Command], remarks: Remarks
    ) -> Told:
        return Told(
            game=self.game,
            name=namer(state, story),
            entry=version.slot,
            time=self.writer.time,
            command=workings.command,
            remarks=remarks,
            checks=workings.checks,
            events=version.events,
            secret=remarks.secret,
        )

    def _follow_up(self, cursor: Cursor, command: Command, remarks: Remarks, dry_run: bool) -> Receipt:
        draft, end = self._draft(command), self._position()

        def seek(position: Position) -> tuple[AnyState, Iterable[Slot]]:
            return cursor.rewind(position) or self.timeline().seek(position)

        receipt, sweep = self._revise(self.writer.story(), draft, remarks, dry_run, seek, end)
        receipt.told.changes = compare(sweep.old, sweep.new)
        if not dry_run:
            cursor.rewrite(sweep.slots, sweep.new)
            self._cursor_at = self.writer.tip
        return receipt

    def _correct(self, command: k.Correction, remarks: Remarks, dry_run: bool) -> Receipt:
        from .corrections import drafts

        if self._stem:
            raise Refusal("A script that is being inserted cannot hold corrections.", "Mend the script's own lines.")
        timeline = self.timeline()
        draft = drafts.draft(timeline, self.writer.tip.n + 1, command)
        return self._corrected(timeline, draft, remarks, dry_run)

    def _corrected(self, before: Timeline, draft: Draft, remarks: Remarks, dry_run: bool) -> Receipt:
        receipt, sweep = self._revise(before.story, draft, remarks, dry_run, before.seek)
        receipt.changes = [] if sweep.died_out else compare_whole(sweep.old, sweep.new)
        return receipt

    def _revise(
        self, before: Story, draft: Draft, remarks: Remarks, dry_run: bool, seek: "Seek", end: Position | None = None
    ) -> tuple[Receipt, "Sweep"]:
        from .corrections.revision import Revision
        from .corrections.sweep import Terms

        has_slot = draft.changes.place or not isinstance(draft.command, k.Correction)
        fresh = draft.n if has_slot else draft.changes.amends
        rejudge = getattr(draft.command, "rejudge", False)
        terms = Terms(fresh, bool(remarks.overrule), rejudge, None if dry_run else self.die)
        revision = Revision(before, self.writer.tip.n, draft, terms)
        sweep = revision.work_out(seek, end)
        decided = sweep.decided
        versions = [(each.version, each.workings) for _, each in sorted(decided.items())]
        for version, _ in versions:
            self.codec.loadable(version.events)
        changes = replace(draft.changes, ripples=tuple(sorted(ripple.entry for ripple in sweep.ripples)))
        story = revision.story
        if not dry_run:
            last = max(story.at(n).position(n)[0] for n in (*decided, revision.positions[-1][-1]))
            self.writer.append(draft.command, remarks, changes, versions, (revision.positions[0][0], last))
            story = self.writer.story()
        tolds = {n: self._told(story, sweep.new, d.version, d.workings, NO_REMARKS) for n, d in decided.items()}
        own = Version[Event](draft.n), Workings(draft.command)
        told = tolds.pop(draft.n) if end else self._told(story, sweep.new, *own, remarks)
        told.remarks, told.secret = remarks, story.secret(draft.n) or remarks.secret
        result = {**decided[fresh].result} if fresh else {}
        if fresh and (action := decided.get(decided[fresh].version.follows)):
            result = action.result | result
        rejudged = {difference.entry for difference in sweep.rejudged}
        receipt = Receipt(
            entry=None if dry_run else draft.n,
            result=result,
            told=told,
            story=story,
            revised=[each for n, each in tolds.items() if n not in rejudged],
            undone=[n for n in changes.off if not before.changes(n).undoes],
            redone=changes.on,
            hidden_by=sweep.hidden_by,
            open=sweep.ripples,
            settled=sweep.rejudged,
            guessed=any(each.guessed for each in decided.values()),
        )
        return receipt, sweep

    @contextmanager
    def inserting(self, closing: k.InsertScript, remarks: Remarks, receipts: list[Receipt]) -> Iterator[None]:
        """Ordinary commands recorded in this block take their places after the anchor, in order."""
        from .corrections.drafts import place_after

        before, writer = self.timeline(), self.writer
        self._anchor, self._stem = (closing.entry, place_after(before.story, closing.entry, closing.first, 0)[:-1])
        self._cursor, writer.upkeep = None, False
        try:
            yield
        finally:
            self._cursor, self._stem, writer.upkeep = None, (), True
        if script := tuple(range(closing.first, writer.tip.n + 1)):
            draft = Draft(writer.tip.n + 1, closing, Changes(script=script))
            receipts.append(self._corrected(before, draft, remarks, dry_run=False))
