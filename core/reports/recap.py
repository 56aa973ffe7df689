"""The recap of a session: its account, under the headings of its scenes and of what it came to."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...projections.records import date_of
from ...projections.review.account import Line, Session, Topic
from ...projections.review.recap import Days, Figure, Recap, RecapScene
from ...projections.state import AnyState, Tracks
from ..prose import listed
from ..queries.account import session_from, stretch
from ..queries.viewpoint import Viewpoint
from .fold_inputs import profile_for

# These are often recorded after `session end`, and then still count for that session.
_SECTIONS: dict[Topic, str] = {"level": "Levels", "growth": "Growth", "loot": "Loot", "thread": "Threads"}
_AFTERMATH = ("party", "death", "journey")


def recap(view: Viewpoint, session: int | None = None) -> Recap:
    """The recap of one session, by default the latest."""
    start = stretch(view, view.state.session)[0] if session is None else view.span(session)[0]
    return recap_of(view, session_from(view, start))


def recap_of(view: Viewpoint, session: Session) -> Recap:
    scenes, told = [RecapScene(session.entry, "")], dict[tuple[Topic, str, bool], Line]()
    closed = {line.thread for line in session.lines if line.thread != line.entry}
    for line in session.lines:
        in_play = line.session or not session.number or line.topic in _AFTERMATH
        if line.topic in _SECTIONS and line.entry not in closed:
            earlier = told.get(key := (line.topic, line.text, line.secret))
            told[key] = replace(earlier, times=earlier.times + line.times) if earlier else line
        elif line.topic == "scene" and in_play:
            scenes.append(RecapScene(line.entry, line.text, line.secret))
        elif line.topic not in ("session", "dealing", "reading", *_SECTIONS) and in_play:
            scenes[-1].lines.append(line)
    sections = {
        heading: [line for line in told.values() if line.topic == topic] for topic, heading in _SECTIONS.items()
    }
    first, last, state = session.first_day, session.last_day, view.state
    return Recap(
        session.number or None,
        session.entry,
        session.title,
        session.date,
        ended=bool(session.ended_at),
        seal=view.story.log.tip(session.ended_at or view.head).seal,
        scenes=[scene for scene in scenes if any(line.topic != "time" for line in scene.lines)],
        heroes={name: list(_figures(view, *session.figures.get(id, ({}, {})))) for id, name in session.came.items()},
        campaign=state.name,
        days=None if first is None or last is None else Days(first, last, date_on(state, first), date_on(state, last)),
        company=_company(session),
        sections={heading: lines for heading, lines in sections.items() if lines},
    )


def date_on(state: AnyState, day: int) -> str | None:
    return date_of(state.records.calendar, day) if state.records.calendar else None


def _company(session: Session) -> str:
    came, away = listed(session.came.values()), listed(session.away.values())
    return " ".join(
        filter(None, (came and f"With {came}.", away and f"{away} {'are' if len(session.away) > 1 else 'is'} away."))
    )


def _figures(view: Viewpoint, start: Tracks, end: Tracks) -> Iterator[Figure]:
    """Every charted track, but for bonds that did not move."""
    profile = profile_for(view.game)
    order = [*profile.charts, None]
    for track in sorted(end, key=lambda track: order.index(profile.chart_of(track))):
        was, now = start[track], end[track]
        if track == "state" and now != "standing":
            yield Figure(track, was, now)
        elif profile.chart_of(track) and (was != now or track in profile.charts):
            yield Figure(view.game.tracks.get(track, track), was, now)
