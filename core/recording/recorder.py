"""Recording one command: resolve, decide, append, evolve."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ...events import corrections as k
from ...events.base import Command, Compound, Event, followed
from ...events.common import AddMany, Begin, CampaignBegan, EndSession, Give
from ...events.entry import Changes, Links, Position, Remarks, Version, Workings
from ...projections.ledger import Watch
from ...projections.state import AnyState
from ..errors import Refusal
from ..history import causes, verdicts
from ..history.codec import validated
from ..history.overlay_loader import Draft
from ..history.recent_states import RecentStates
from ..history.story import NO_CHANGES, NO_REMARKS, Slot, Story
from ..history.timeline import Timeline
from ..rules import common, party, people, typed_faces
from ..rules.ruling import AnyRuling, Die, Ruling
from ..store.row import Tip
from .receipt import Receipt, just_decided
from .resolving import resolve
from .writer import Writer

if TYPE_CHECKING:
    from .corrections.apply import Revision


class Recorder:
    """The way from a command to its entry and receipt. It keeps the latest state, for the next command."""

    def __init__(self, writer: Writer, die: Die) -> None:
        self.writer, self.die, self.codec, self.game = writer, die, writer.codec, writer.codec.game
        self._fight_start = type(self.game.fight(()))
        self._recent: RecentStates | None = None
        self._recent_at = Tip()
        # While a script is being inserted: its anchor, and what the positions of its slots start with.
        self._anchor = 0
        self._stem: Position = ()

    def timeline(self) -> Timeline:
        return Timeline(self.writer.story(), self.writer.snapshot_store)

    def state_at(self, tip: Tip) -> AnyState | None:
        """The state after the last entry recorded here, if that is still the end of the story."""
        return self._recent.state if self._recent and self._recent_at == tip and not self._stem else None

    def forget(self) -> None:
        self._recent = None

    def recent(self) -> RecentStates:
        if self._recent is None or self._recent_at != self.writer.tip:
            timeline = self.timeline()
            state = timeline.seek(self._position())[0] if self._stem else timeline.state()
            self._recent, self._recent_at = RecentStates(self.codec, state), self.writer.tip
        return self._recent

    def _position(self) -> Position:
        return (*self._stem, self.writer.tip.n + 1)

    def begin(self, command: Begin) -> None:
        """Record entry 1. It stores the house rules' defaults, so that a later release cannot change them."""
        rules = {name: rule.default for name, rule in self.game.house_rules.items()}
        version: Version[Event] = Version(1, (CampaignBegan(command.name, rules),), Links())
        with self.writer.transaction():
            self.writer.append(validated(command), NO_REMARKS, versions=[(version, Workings(command))])

    def record(self, command: Command, remarks: Remarks, dry_run: bool = False) -> Receipt:
        if remarks != NO_REMARKS:
            remarks = validated(remarks)
        if isinstance(command, Compound) or self._is_compound(command, remarks):
            if self._stem:
                raise Refusal(
                    "That line records several entries, which cannot go into the past.", "Type each on its own."
                )
            with self.writer.transaction(roll_back=dry_run), self.writer.all_or_nothing():
                receipt = self._record_parts(validated(command), remarks)
            return replace(receipt, entry=None) if dry_run else receipt
        return self._record_one(command, remarks, dry_run)

    def _is_compound(self, command: Command, remarks: Remarks) -> bool:
        """Whether a command of play may stand for several: a secret `add` of many, looting, or a prepared fight."""
        if isinstance(command, AddMany | Give):
            return not self._stem and (remarks.secret if isinstance(command, AddMany) else not command.item)
        if type(command) is not self._fight_start or self.game.fight((), command):
            return type(command) is self._fight_start
        from ..rules.common.preparation import foes_named

        with self.writer.transaction(read_only=True):
            return not (self._stem or remarks.secret) and bool(foes_named(self.recent().state, command))

    def _record_parts(self, command: Command, remarks: Remarks) -> Receipt:
        """Record each part of a line, and the entry that closes them if there are several."""
        from .compounds import Parts

        writer, parts, reason = self.writer, list[Receipt](), remarks.why
        for part in Parts(self.timeline, lambda: self.recent().state).of(command, remarks.secret):
            own = replace(remarks, secret=part.secret, why="" if part.command.is_always_secret() else reason)
            parts.append(self._record_one(part.command, own, dry_run=False))
            reason = "" if own.why else reason
        if len(parts) == 1:
            return parts[0]
        first, n = parts[0].told.entry, writer.tip.n + 1
        state, closing = self.recent().state, k.Whole(first)
        writer.append(closing, Remarks(request=remarks.request), Changes(script=tuple(range(first, n))), roots=(n, n))
        self._recent_at, story, result = writer.tip, writer.story(), dict[str, Any]()
        for key, value in (pair for part in parts for pair in part.result.items()):
            result[key] = result.get(key, []) + value if key == "added" else value
        told = just_decided(story, state, writer.time, Version[Event](n), Workings(closing), NO_REMARKS)
        return Receipt(entry=n, result=result, told=told, story=story, parts=parts)

    def _record_one(self, command: Command, remarks: Remarks, dry_run: bool) -> Receipt:
        with self.writer.transaction(read_only=dry_run):
            if isinstance(command, k.Correction):
                return self._correct(command, remarks, dry_run)
            try:
                return self._record(command, remarks, dry_run)
            except (KeyboardInterrupt, OSError):
                self.forget()  # the state may be half updated
                raise

    def _record(self, command: Command, remarks: Remarks, dry_run: bool) -> Receipt:
        if isinstance(command, Begin):
            raise Refusal("This campaign has begun already.", "Start another with `rosebook new`.")
        recent = self.recent()
        typed = self.codec.checked(command)
        command, openly = resolve(
            self.timeline(), self._position(), recent.state, typed, remarks.secret, self.writer.clock
        )
        if command.is_always_secret():
            remarks = replace(remarks, secret=True)
        away = party.left_out(recent.state, typed, command)
        if dry_run or verdicts.revises(self.game, command):
            revision = self._revision(self.writer.story(), self._draft(command), remarks, dry_run)
            receipt = revision.follow_up(recent, self._position())
            self._recent_at = self.writer.tip
        else:
            receipt = self._play(recent, command, remarks, self._results(command))
        receipt.openly = openly
        if away:
            receipt.result["left_out"] = away | receipt.result.get("left_out", {})
        return receipt

    def _results(self, command: Command) -> people.Results:
        rests = command.because or any(map(people.by_result, people.plurals(command)))
        return causes.StoryResults(self.writer.story()) if rests else people.no_results

    def _draft(self, command: Command) -> Draft:
        """The next entry, for an ordinary command."""
        n, follows = self.writer.tip.n + 1, followed(command)
        if self._stem:
            return Draft(n, k.Insert(self._anchor, command), Changes(place=self._position(), follows=follows))
        return Draft(n, command, Changes(follows=follows) if follows else NO_CHANGES)

    def _play(self, recent: RecentStates, command: Command, remarks: Remarks, results: people.Results) -> Receipt:
        """Record a command that changes no earlier slot."""
        draft, position, state, writer = self._draft(command), self._position(), recent.state, self.writer
        ruling: AnyRuling = Ruling(state, draft.n, self.die, secret=remarks.secret, results=results)
        common.decide(self.game, ruling, command)
        if ruling.spellings:
            command = typed_faces.respelled(command, ruling.spellings)
            draft = self._draft(command)
        links = verdicts.links(ruling, command, verdicts.waive(ruling.objections, bool(remarks.overrule)))
        follows, root = draft.changes.follows, position[0]
        version = Version(draft.n, self.codec.loadable(ruling.events), links, follows=follows)
        workings = Workings(command, ruling.dice, tuple(ruling.checks))
        roots = (writer.log.root_of(follows), root) if follows else (root, root) if self._stem else None
        writer.append(draft.command, remarks, draft.changes, [(version, workings)], roots)
        watch = Watch(state, version.events)
        recent.push(Slot(draft.n, position, draft.n, version.events, links))
        self._recent_at, story = writer.tip, writer.story()
        entry = just_decided(story, state, writer.time, version, workings, remarks)
        entry.changes = watch.changes()
        if follows and writer.log.first_secret() is not None:
            entry.secret = story.secret(draft.n)
        if isinstance(command, EndSession):
            ruling.result["seal"] = writer.tip.seal
        return Receipt(entry=draft.n, result=ruling.result, told=entry, story=story)

    def _revision(self, before: Story, draft: Draft, remarks: Remarks, dry_run: bool = False) -> "Revision":
        from .corrections.apply import Revision

        return Revision(self.writer, before, draft, remarks, None if dry_run else self.die)

    def _correct(self, command: k.Correction, remarks: Remarks, dry_run: bool) -> Receipt:
        from .corrections import plan

        if self._stem:
            raise Refusal("A script that is being inserted cannot hold corrections.", "Mend the script's own lines.")
        timeline = self.timeline()
        draft = plan.draft(timeline, self.writer.tip.n + 1, command, self.writer.clock, remarks.secret)
        if isinstance(draft.command, k.Insert | k.Amend) and draft.command.command.is_always_secret():
            remarks = replace(remarks, secret=True)
        return self._revision(timeline.story, draft, remarks, dry_run).correct()

    @contextmanager
    def inserting(self, closing: k.InsertScript, remarks: Remarks, receipts: list[Receipt]) -> Iterator[None]:
        """A block whose ordinary commands take their places after the anchor, in order."""
        from .corrections.plan import place_after

        before, writer = self.timeline(), self.writer
        self._anchor, self._stem = (closing.entry, place_after(before.story, closing.entry, closing.first, 0)[:-1])
        self._recent, writer.upkeep = None, False
        try:
            yield
        finally:
            self._recent, self._stem, writer.upkeep = None, (), True
        if script := tuple(range(closing.first, writer.tip.n + 1)):
            draft = Draft(writer.tip.n + 1, closing, Changes(script=script))
            receipts.append(self._revision(before.story, draft, remarks).correct())
