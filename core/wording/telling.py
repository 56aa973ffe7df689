"""What the account of a campaign asks of a game, and the words in which it names people."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ...events.base import PARTY, Command, Event
from ...projections.item_names import is_plural_item
from ...projections.state import AnyState
from ..prose import listed
from .phrasing import agreeing, capital, sentence

if TYPE_CHECKING:
    from ...projections.review.account import Topic
    from .entry_view import EntryView

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# The first that fits makes the plural. A name in another script, or one that ends in a sign, stays as it is.
_PLURALS = (
    (r"(?i)(folk|fish|dead|sheep|deer|men|[^a-zà-ÿ])$", r"\1"),
    (r"(?i)(?<!hu)(?<!sha)(m)an$", r"\1en"),
    (r"(?i)\b([ml])ouse$", r"\1ice"),
    (r"(?i)(child)$", r"\1ren"),
    (r"(?i)(l|war|thie)f$", r"\1ves"),
    (r"(?i)(?<=[^aeiou])y$", "ies"),
    (r"(?i)([sxz]|[cs]h)$", r"\1es"),
    (r"$", "s"),
)


class Told(NamedTuple):
    """A line for the account. It takes the place of the session's earlier one with the same `key`."""

    topic: "Topic"
    text: str
    subjects: Iterable[str] = ()  # besides those whom the entry names
    key: str = ""


class Telling:
    """What is worth telling in one game. `core/<game>/wording.py` may have a subclass, `TELLING`. Each session has one.

    The account itself tells notes, meetings, fights, falls, days, levels, loot, threads, and any deed with a reason.
    """

    attacks: ClassVar[tuple[type[Command], ...]] = ()  # each has `who` and `target`
    leaving: ClassVar[tuple[type[Event], ...]] = ()  # by which `who` leaves a fight

    def joining(self, event: Event) -> Iterable[str]:
        """Whom an event puts in a fight."""
        return ()

    def is_mechanics(self, command: Command) -> bool:
        """Whether a command only works the dice, as a reroll does, and is not told for its reason."""
        return False

    def told(self, entry: "EntryView", state: AnyState) -> Iterable[Told]:
        """The lines for one of the game's own entries. The first is given its reason."""
        return ()


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def plural(name: str) -> str:
    """`Wolves`, or `Guards of the Gate`."""
    head, of, rest = name.partition(" of ")
    if is_plural_item(name):
        return name
    return next(re.sub(end, ending, head) for end, ending in _PLURALS if re.search(end, head)) + of + rest


def together(state: AnyState, ids: Iterable[str]) -> str:
    """`Aria, three Bandits and a Wolf`. All whom the reader does not know are one `someone unknown`."""
    counts: Counter[tuple[str, bool]] = Counter()
    for id in dict.fromkeys(ids):
        each = state.characters.get(id)
        if each and each.group and each.kind != "pc" and each.name.startswith(each.group):
            counts[each.group, True] += 1
        else:
            counts[state.name_of(id) or "someone unknown", False] += 1
    return listed(_so_many(name, count) if grouped else name for (name, grouped), count in counts.items())


def _so_many(group: str, count: int) -> str:
    if count > 1:
        return f"{in_words(count)} {plural(group)}"
    return f"{'one of the' if is_plural_item(group) else 'an' if group[0] in 'AEIOUaeiou' else 'a'} {group}"


def they(state: AnyState, ids: Collection[str], verb: str) -> str:
    """Those people, to start a sentence, with a verb as `agreeing` takes it."""
    several = len({id if state.name_of(id) else "" for id in ids}) > 1
    who = together(state, ids)
    as_typed = PARTY not in ids and state.name_of(next(iter(ids))) == who
    return f"{who if as_typed else capital(who)} {agreeing(verb, several)}"


def because(text: str, why: str) -> str:
    """A sentence with its reason."""
    if not why:
        return sentence(text)
    return sentence(f"{sentence(text)} {capital(why)}" if ":" in text else f"{text}: {why}")
