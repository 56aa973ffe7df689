"""A close look at one entry."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ..wording import phrasing
from ..wording.entry_view import EntryView
from .viewpoint import Viewpoint


def show(view: Viewpoint, entry: EntryView) -> dict[str, Any]:
    n, story = entry.entry, view.story
    shown = entry.summary() | {
        "date": entry.date,
        "scene": entry.scene,
        "secret": entry.secret,
        "merged": bool(entry.remarks.origin),
        "seat": entry.remarks.seat or None,
        "rolls": [_roll(entry, index) for index in range(len(entry.checks))],
        "consequences": [phrasing.say(view.game, event, entry.name) for event in entry.events],
        "follow_ups": [f for f in story.follow_ups(n) if not view.withholds(f)],
        "corrections": [each.summary() for each in _corrections(view, n)],
    }
    if view.players:
        return shown
    versions = []
    if story.has_slot(n):
        for by in sorted({n, *(by for by, _ in story.versions(n))}):
            workings = story.workings(n, by)
            then = msgspec.structs.replace(entry, command=workings.command, checks=workings.checks, events=())
            current = by == (entry.revised_by or n)
            versions.append({"by": by, "text": then.happened, "shown": current and entry.standing})
        shown["dice"] = msgspec.to_builtins(story.workings(n, entry.revised_by or n).dice)
    return shown | {
        "command": msgspec.to_builtins(entry.command),
        "events": msgspec.to_builtins(entry.events),
        "versions": versions,
    }


def _roll(entry: EntryView, index: int) -> dict[str, Any]:
    check = entry.checks[index]
    modifiers = [{"amount": m.amount, "source": m.source, "entry": m.entry or None} for m in check.modifiers]
    return {
        "character": entry.name(check.who) if check.who else None,
        "what": check.what,
        "text": phrasing.check_text(check),
        "faces": check.faces,
        "dropped": check.dropped,
        "origin": check.origin if check.faces or check.modifiers else None,
        "modifiers": modifiers,
        "total": check.total,
        "tn": check.tn,
    }


def _corrections(view: Viewpoint, n: int) -> Iterator[EntryView]:
    story, replayer = view.story, view.replayer()
    for by, changes in sorted(story.at(n).changes.items()):
        slots = (version.slot for version in changes.versions)
        named = (changes.amends, changes.reveals, *changes.off, *changes.on, *(changes.accepts or ()), *slots)
        if by > n and n in named and not story.has_slot(by) and not view.withholds(by):
            yield replayer.correction(story, by)
