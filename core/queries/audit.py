"""The audit: small checks over the whole story, and every finding reported."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Literal

from msgspec import Struct

from ...events.corrections import rejudges
from ...projections.state import AnyState
from ..errors import DamagedFile
from ..history import positions
from ..history.story import Slot, Story
from ..history.timeline import Timeline
from ..history.verdicts import Case
from ..progress import Progress
from ..rules.ruling import AnyRuling
from ..store.log import PAGE
from ..wording.differences import Difference
from ..wording.entry_view import EntryView, namer
from ..wording.phrasing import aside, sentence

LONGEST_HEADLINE = 70

OpenKind = Literal["chain", "ripple", "rules", "overdrawn"]
InformationKind = Literal["overruled", "corrected", "unspent"]


class Finding(Struct, frozen=True, gc=False):
    """One thing that the audit reports: open, or only for information."""

    entry: int
    kind: OpenKind | InformationKind
    message: str
    remedy: str = ""


class Audit(Struct):
    """The audit's report."""

    entries: int = 0  # how many were judged again
    findings: list[Finding] = []
    information: list[Finding] = []


def audit(timeline: Timeline, session: int | None, progress: Progress) -> Audit:
    report, story = Audit(), timeline.story
    try:
        start, end = (positions.START, positions.END) if session is None else positions.session_span(timeline, session)
        walk, read = timeline.walk(start, end), start[0] - 1
        state, unspent = walk.state, walk.state.unspent()
        for slot in walk:
            n, overlay = slot.n, story.at(slot.n)
            if slot.position[0] > read:  # reading rows checks their chain
                read = _read_on(story, read, slot.position[0], progress)
            remarked = n in overlay.remarks
            if remarked or n in overlay.marked or n in overlay.moved:
                report.information += _corrected(story, state, slot)
            if not slot.standing:
                continue
            report.entries += 1
            case = Case(story, slot)
            if case.differs(ruling := case.judge(state)):
                report.findings.append(_judged_otherwise(case, ruling))
            if remarked or story.row(n).remarks:
                report.information += _overruled(story, state, slot)
            if slot.events:
                before, unspent = unspent, walk.apply().unspent()
                if not before.keys() <= unspent.keys():
                    report.information += _lapsed(state, before, {*unspent, story.follows(n)})
        _read_on(story, read, min(end[0], story.head), progress)
    except DamagedFile as damage:
        report.findings.append(Finding(damage.entry or 0, "chain", damage.message, damage.hint))
    report.findings.sort(key=lambda finding: finding.entry)
    report.information.sort(key=lambda finding: finding.entry)
    return report


def _read_on(story: Story, read: int, needed: int, progress: Progress) -> int:
    while read < needed:
        first, read = read + 1, min(read + PAGE, story.head)
        story.preload(first, read)
        progress(read - first + 1)
    return read


def _judged_otherwise(case: Case, ruling: AnyRuling) -> Finding:
    story, slot, state = case.story, case.slot, ruling.state
    words = Difference.of(case, ruling).describe(story, namer(state, story))
    kind: OpenKind
    if cause := story.at(slot.n).cause(slot.n):
        kind, since = "ripple", f" Open since #{cause}."
    elif any(objection.kind == "pool" for objection in ruling.objections):
        kind, since = "overdrawn", ""
    else:
        kind, since = "rules", " Today's rules judge it otherwise."
    return Finding(slot.n, kind, words["message"] + since, words["remedy"])


def _headline(story: Story, state: AnyState, slot: Slot) -> str:
    workings, game, name = story.workings(slot.n, slot.by), story.codec.game, namer(state, story)
    entry = EntryView(game=game, name=name, entry=slot.n, time="", command=workings.command, checks=workings.checks)
    headline = " ".join(entry.headline.split())
    fits = len(headline) <= LONGEST_HEADLINE
    return sentence(headline if fits else shorten(headline, LONGEST_HEADLINE, placeholder="…"))


def _overruled(story: Story, state: AnyState, slot: Slot) -> Iterator[Finding]:
    for n in dict.fromkeys((slot.n, *story.at(slot.n).amendments(slot.n))):
        if reason := story.remarks(n).overrule:
            yield Finding(slot.n, "overruled", f"{_headline(story, state, slot)} Overruled: {reason}")


def _corrected(story: Story, state: AnyState, slot: Slot) -> Iterator[Finding]:
    overlay, n = story.at(slot.n), slot.n
    if not slot.standing:
        acts = [("Undone", -overlay.switches[n])]
    else:
        acts = [("Inserted", n)] if len(slot.position) > 1 else []
        for by, changes in overlay.remarks_on(n):
            if changes.amends == n:
                acts.append(("Amended", by))
            if n in (changes.accepts or ()):
                acts.append(("Accepted", by))
        if slot.by != n and not acts and rejudges(story.command(slot.by)):
            acts.append(("Accepted" if slot.links.accepted else "Judged again", slot.by))
    for act, by in acts:
        reason = story.remarks(by).why
        done = act if by == n else f"{act} by #{by}"
        yield Finding(n, "corrected", f"{_headline(story, state, slot)} {sentence(done + aside(reason))}")


def _lapsed(state: AnyState, unspent: dict[int, tuple[str, str]], spared: set[int]) -> list[Finding]:
    """What a slot has let lapse, of all that was unspent. That is `spared` which still is, or which it spent."""
    return [
        Finding(entry, "unspent", f"{state.name_of(who)} left {what} unspent.")
        for entry, (who, what) in unspent.items()
        if entry not in spared
    ]
