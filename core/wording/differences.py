"""An entry that the rules would now judge otherwise, in the table's words."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...events.base import Command, Event, is_plural
from ...events.common import Lapsed
from ...events.entry import Check, Workings
from ...projections.ledger import Change, sheet_changes
from ...projections.state import AnyState
from ..history import causes
from ..history.story import Story
from ..history.verdicts import Case, consequences
from ..prose import listed, numbered
from ..rules.game import Game, Namer
from ..rules.ruling import AnyRuling, Objection
from . import phrasing
from .entry_view import EntryView

_UNEXPLAINED = "a sheet or a rule that it rests on differs"


class Difference(Struct, gc=False):
    """How a slot's verdict differs from the stored one. A correction can have thousands, so words come on demand."""

    entry: int
    source: int | Workings[Command]  # the entry that stores its version, or workings that are not stored yet
    who: str
    was: list[Event]
    now: list[Event]
    checks: Sequence[Check]
    objection: Objection | None
    guessed: bool
    moved: Sequence[Change] = ()  # on the sheets that it read, for an entry whose rolls do not explain it
    causes: Sequence[int] = ()  # the tests that it rests on

    @classmethod
    def of(cls, case: Case, ruling: AnyRuling, before: AnyState | None = None) -> "Difference":
        """The difference that a ruling makes. `before` is the state that the entry met until now."""
        slot = case.slot
        was, now = consequences(slot.events, ruling.state), consequences(ruling.events, ruling.state)
        lost, gained = [e for e in was if e not in now], [e for e in now if e not in was]
        who = _actor(case.command) or next((getattr(e, "who", "") for e in lost + gained), "")
        objection = next(iter(ruling.objections), None)
        difference = cls(slot.n, slot.by, who, lost, gained, tuple(ruling.checks), objection, ruling.guessed)
        difference.causes = slot.links.causes
        if before and not (ruling.checks or objection):
            difference.moved = _moved(before, ruling.state, who)
        return difference

    @classmethod
    def refused(cls, entry: int, workings: Workings[Command], objection: Objection) -> "Difference":
        """The difference for a slot that has had to be decided anew, against an objection."""
        return cls(entry, workings, _actor(workings.command), [], [], (), objection, False)

    def describe(self, story: Story, name: Namer) -> dict[str, Any]:
        game, source = story.codec.game, self.source
        workings = story.workings(self.entry, source) if isinstance(source, int) else source
        entry = EntryView(
            game=game, name=name, entry=self.entry, time="", command=workings.command, checks=workings.checks
        )

        def phrases(events: list[Event]) -> str:
            return listed(filter(None, (phrasing.say(game, event, name) for event in events))) or "nothing more"

        if self.objection:
            was, now, why = "allowed", "refused", self.objection.message.removesuffix(".")
            undo = f"undo --cascade {self.entry}" if _may_be_needed(story, self.entry) else f"undo {self.entry}"
            remedy = f"`rosebook {undo}` takes it back; `rosebook accept {self.entry}` lets it stand."
        else:
            was, now = phrases(self.was), phrases(self.now)
            if any(isinstance(event, Lapsed) for event in self.now) and was == phrases([]):
                was = "it happened"
            if not (self.was or self.now):
                was, now = "settled by the dice rolled", "up to a further die" if self.guessed else "the same"
            elif self.guessed:
                now += " (some dice are still to roll)"
            reasons = _reasons(workings.checks, self.checks) if self.was or self.now else ["it now takes more dice"]
            caused = f"the result of {numbered(self.causes)} is different" if self.causes else ""
            why = listed(reasons) or caused or _then(game, self.moved, name) or _UNEXPLAINED
            remedy = f"`rosebook amend {self.entry}` judges it again; `rosebook accept {self.entry}` lets it stand."
        return {
            "entry": self.entry,
            "character": name(self.who) if self.who else None,
            "what": entry.headline,
            "was": was,
            "now": now,
            "why": why,
            "message": f"{entry.headline}. Was: {was}. Now: {now}. Because: {why}.",
            "remedy": remedy,
        }


def _may_be_needed(story: Story, n: int) -> bool:
    """Whether later entries may depend on a slot."""
    creates = any(each.introduces() or hasattr(each, "id") for each in story.ever(n))
    return (
        creates or bool(story.follow_ups(n)) or (causes.may_be_rested_on(story, n) and n in causes.resting_on(story, n))
    )


def _actor(command: Command) -> str:
    """The one character that a command is about, if it is about only one."""
    who: str = getattr(command, "who", None) or ""
    return "" if is_plural(who) else who


def _then(game: Game, moved: Sequence[Change], name: Namer) -> str:
    """The figures that moved, in words: `Aria then had fatigue 0 (not 1) and level 2 (not 3)`"""
    figures = (
        f"{game.tracks.get(each.track) or each.track.replace('_', ' ')} {each.after} (not {each.before})"
        for each in moved
    )
    return f"{name(moved[0].who)} then had {listed(figures)}" if moved else ""


def _moved(old: AnyState, new: AnyState, who: str) -> list[Change]:
    """The numbers that differ between someone's two sheets."""
    if who not in old.characters or who not in new.characters:
        return []
    changes = sheet_changes(who, old.sheet(old.characters[who]), new.sheet(new.characters[who]), new.bare_tables)
    return [change for change in changes if type(change.after) is int]


def _reasons(before: Sequence[Check], after: Sequence[Check]) -> list[str]:
    reasons = []
    now = {(check.kind, check.who, check.what, check.target): check for check in after}
    for old in before:
        new = now.get((old.kind, old.who, old.what, old.target))
        if new is None:
            continue
        was, has = ({m.source: m.amount for m in check.modifiers} for check in (old, new))
        for source in (source for source in {**was, **has} if was.get(source) != has.get(source)):
            if source not in has:
                reasons.append(f"{was[source]:+} {source} no longer applies")
            elif source not in was:
                reasons.append(f"{has[source]:+} {source} now applies")
            else:
                reasons.append(f"{source or 'the amount'} is {has[source]:+}, not {was[source]:+}")
        if old.tn != new.tn:
            reasons.append(f"the number to {'roll under' if new.under else 'reach'} is {new.tn}, not {old.tn}")
        if old.total != new.total and new.kind == "test":
            reasons.append(f"the total is {new.total}, not {old.total}")
    return list(dict.fromkeys(reasons))
