"""The inputs of the folds for statistics and charts, made from a game and from the entries of a view."""

from ...projections.review.inputs import EntryRecord
from ...projections.review.stats_profile import StatsProfile
from ..rules.game import Game, provided
from ..wording.entry_view import EntryView

_PLAIN = StatsProfile()


def profile_for(game: Game) -> StatsProfile:
    return provided(game.system, "projections.stats", "PROFILE", _PLAIN)


def record_of(entry: EntryView) -> EntryRecord:
    changes = [change for change in entry.changes if not change.item]
    return EntryRecord(entry.entry, entry.command, entry.checks, entry.dice, entry.events, changes, entry.session)
