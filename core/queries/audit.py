"""The audit: small checks over the whole story, and every finding reported."""

from collections.abc import Callable, Iterator
from textwrap import shorten
from typing import Any

from msgspec import Struct

from ...projections.state import AnyState
from ..errors import DamagedFile
from ..history import positions
from ..history.codec import decode
from ..history.story import Slot, Story
from ..history.timeline import Timeline
from ..history.verdicts import Case
from ..store.log import PAGE
from ..wording.differences import Difference
from ..wording.entry_view import EntryView, namer
from ..wording.phrasing import aside, sentence


class Finding(Struct, frozen=True, gc=False):
    """Open kinds: chain, ripple, rules, overdrawn. For information: overruled, corrected, unspent."""

    entry: int
    kind: str
    message: str
    remedy: str = ""


class Audit(Struct):
    entries: int = 0  # how many were judged again
    findings: list[Finding] = []
    information: list[Finding] = []


def audit(timeline: Timeline, session: int | None, progress: Callable[[int], Any]) -> Audit:
    report, story = Audit(), timeline.story
    try:
        start, end = (positions.START, positions.END) if session is None else positions.session_span(timeline, session)
        state, slots = timeline.seek(start)
        read = start[0] - 1
        for slot in slots:
            if slot.position >= end:
                break
            if slot.position[0] > read:  # reading rows checks their chain
                read = _read_on(story, read, slot.position[0], progress)
            report.information += _corrected(story, state, slot)
            if slot.standing:
                report.entries += 1
                report.findings += _judged_otherwise(story, state, slot)
                report.information += _overruled(story, state, slot)
                report.information += _lapsing(timeline, state, slot)
        _read_on(story, read, min(end[0], story.head), progress)
    except DamagedFile as damage:
        report.findings.append(Finding(damage.entry or 0, "chain", damage.message, damage.hint))
    report.findings.sort(key=lambda finding: finding.entry)
    report.information.sort(key=lambda finding: finding.entry)
    return report


def _read_on(story: Story, read: int, needed: int, progress: Callable[[int], Any]) -> int:
    while read < needed:
        first, read = read + 1, min(read + PAGE, story.head)
        story.preload(first, read)
        progress(read - first + 1)
    return read


def _judged_otherwise(story: Story, state: AnyState, slot: Slot) -> Iterator[Finding]:
    case = Case(story, slot)
    ruling = case.judge(state)
    if not case.differs(ruling):
        return
    words = Difference.of(case, ruling).describe(story, namer(state, story))
    if cause := story.at(slot.n).cause(slot.n):
        kind, since = "ripple", f" Open since #{cause}."
    elif any(objection.kind == "pool" for objection in ruling.objections):
        kind, since = "overdrawn", ""
    else:
        kind, since = "rules", " Today's rules judge it otherwise."
    yield Finding(slot.n, kind, words["message"] + since, words["remedy"])


def _reason(story: Story, n: int, field: str) -> str:
    stored = story.row(n).remarks
    return str(getattr(decode(story.codec.remarks, stored, n), field)) if stored else ""


def _headline(story: Story, state: AnyState, slot: Slot) -> str:
    workings, game, name = story.workings(slot.n, slot.by), story.codec.game, namer(state, story)
    entry = EntryView(game=game, name=name, entry=slot.n, time="", command=workings.command, checks=workings.checks)
    return sentence(shorten(entry.headline, 70, placeholder="…"))


def _overruled(story: Story, state: AnyState, slot: Slot) -> Iterator[Finding]:
    for n in dict.fromkeys((slot.n, *story.at(slot.n).amendments(slot.n))):
        if reason := _reason(story, n, "overrule"):
            yield Finding(slot.n, "overruled", f"{_headline(story, state, slot)} Overruled: {reason}")


def _corrected(story: Story, state: AnyState, slot: Slot) -> Iterator[Finding]:
    overlay, n = story.at(slot.n), slot.n
    if not slot.standing:
        acts = [("Undone", -overlay.switches[n])]
    else:
        acts = [("Inserted", n)] * (len(slot.position) > 1)
        for by, changes in overlay.remarks_on(n):
            acts += [("Amended", by)] * (changes.amends == n) + [("Accepted", by)] * (n in (changes.accepts or ()))
        if slot.by != n and getattr(story.command(slot.by), "rejudge", False) and not acts:
            acts.append(("Judged again", slot.by))
    for act, by in acts:
        reason = _reason(story, by, "why")
        done = act if by == n else f"{act} by #{by}"
        yield Finding(n, "corrected", f"{_headline(story, state, slot)} {sentence(done + aside(reason))}")


def _lapsing(timeline: Timeline, state: AnyState, slot: Slot) -> list[Finding]:
    """Moves the state past the slot."""
    before = state.unspent()
    timeline.game.fold.evolve(state, slot.events)
    after = state.unspent() if before else {}
    spending = timeline.story.follows(slot.n) if before else 0
    return [
        Finding(entry, "unspent", f"{state.name_of(who)} left {what} unspent.")
        for entry, (who, what) in before.items()
        if entry not in after and entry != spending
    ]
