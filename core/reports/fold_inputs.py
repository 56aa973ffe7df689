"""The inputs of the review's folds, made from a game and from the entries of a view."""

from collections.abc import Collection
from importlib import import_module

from ...events.base import Event
from ...projections.review.inputs import EntryRecord
from ...projections.review.stats_profile import StatsProfile
from ..prose import counted, listed
from ..rules.game import Game
from ..wording import phrasing
from ..wording.entry_view import EntryView


def profile_for(game: Game) -> StatsProfile:
    profile: StatsProfile = import_module(f"rosebook.projections.{game.system.replace('-', '_')}.stats").PROFILE
    return profile


def record_of(entry: EntryView) -> EntryRecord:
    return EntryRecord(
        entry.entry,
        entry.command,
        entry.name,
        entry.checks,
        entry.dice,
        entry.events,
        entry.changes,
        entry.remarks.why,
        entry.secret,
        entry.session,
        entry.round,
    )


class RecapWording:
    """A game's words for the lines of a recap."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def command(self, entry: EntryRecord) -> str:
        headline = EntryView(
            game=self.game, name=entry.name, entry=entry.entry, time="", command=entry.command, checks=entry.checks
        ).headline
        return f"{headline} ({entry.why})" if entry.why else headline

    def event(self, entry: EntryRecord, event: Event, *, capital: bool = False) -> str:
        phrase = phrasing.say(self.game, event, entry.name)
        return phrasing.capital(phrase) if capital else phrase

    def encounter(self, rounds: int) -> str:
        return f"An encounter of {counted(rounds, 'round')}."

    def fallen(self, names: Collection[str], state: str) -> str:
        return f"{listed(names)} {'are' if len(names) > 1 else 'is'} {state}."

    def sentence(self, text: str) -> str:
        return phrasing.sentence(text)
