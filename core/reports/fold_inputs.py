"""The inputs of the review's folds, made from a game and from the entries of a view."""

from collections.abc import Collection, Mapping
from importlib import import_module

from ...events.base import Event
from ...events.common import THREAD, OpenThread, subjects_of
from ...projections.review.inputs import Deal, EntryRecord
from ...projections.review.stats_profile import StatsProfile
from ..prose import counted, listed
from ..rules.game import Game
from ..wording import phrasing
from ..wording.common.items import so_many
from ..wording.common.notes import subject_names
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
        [change for change in entry.changes if not change.item],
        entry.remarks.why,
        entry.secret,
        entry.session,
        entry.round,
        entry.people,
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

    def critical(self, entry: EntryRecord, event: Event) -> str:
        """A roll's event, with what the roll was for."""
        who, phrase = getattr(event, "who", None), self.event(entry, event, capital=True)
        check = next((each for each in entry.checks if each.who == who and each.kind == "test"), None)
        if entry.command.__struct_config__.tag == "attack" and check and check.target:
            phrase += f" in an attack on {entry.name(check.target)}"
        elif check and check.what:
            phrase += f" at {check.what}"
        return f"{phrase}: {entry.why}" if entry.why else phrase

    def fight(self, title: str, foes: Collection[str], allies: Collection[str], rounds: int) -> str:
        words = f"a fight with {listed(foes)}" if foes else f"an encounter of {counted(rounds, 'round')}"
        if allies:
            words += f", with {listed(allies)} on the heroes' side"
        return self.sentence(f"{title}: {words}" if title else phrasing.capital(words))

    def outcome(self, fates: Mapping[str, Collection[str]], rounds: int, *, over: bool) -> str:
        left = listed(f"{listed(names)} {fate}" for fate, names in fates.items())
        when = f" after {counted(rounds, 'round')}" if rounds else ""
        return f"The fight {'ends' if over else 'is still on'}{when} with {left}."

    def level(self, names: Collection[str], level: int, *, everyone: bool) -> str:
        if everyone and len(names) > 1:
            return f"Everyone reaches level {level}."
        return f"{listed(names)} {'reach' if len(names) > 1 else 'reaches'} level {level}."

    def deal(self, deal: Deal, items: Mapping[str, int]) -> str:
        what = listed((so_many(count, item) for item, count in items.items()), most=len(items))
        if deal.gained:
            words = f"gets {what} from {deal.other}" if deal.other else f"gets {what}"
        else:
            words = f"gives {what} to {deal.other}" if deal.other else f"spends {what}"
        return self.sentence(phrasing.capital(f"{deal.who} {words}"))

    def about(self, entry: EntryRecord, text: str) -> str:
        """A note's text, led by those of its subjects that it does not name itself."""
        subjects = subject_names(subjects_of(entry.command), entry.name)
        unnamed = [name for name in subjects if name.casefold() not in text.casefold()]
        return f"{listed(unnamed)}: {text}" if unnamed else text

    def thread(self, entry: EntryRecord, opened_by: int) -> str:
        """A thread's text, or nothing if the reader may not know of it."""
        if isinstance(entry.command, OpenThread):
            return self.sentence(entry.command.text)
        return self.sentence(phrasing.thing(entry.name, f"{THREAD}{opened_by}", ""))

    def sentence(self, text: str) -> str:
        return phrasing.sentence(text)
