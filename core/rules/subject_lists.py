"""Several subjects in one run of words: `Oda Fenn, Bell tower and the hounds`."""

from collections.abc import Sequence

from ...events.base import PARTY, is_plural
from ...projections.state import AnyState
from ..errors import Refusal
from . import names, people
from .subjects import among

_MOST_WORDS = 12  # in a name


def listed_in(state: AnyState, words: Sequence[str]) -> list[str]:
    """The ids of the subjects that these words name, each by as many as fit. A group is all of it, dead or not."""
    ids: list[str] = []
    for run in map(str.split, " ".join(words).split(",")):
        while run:
            spans = ((count, " ".join(run[:count])) for count in range(min(len(run), _MOST_WORDS), 1, -1))
            count, typed = next((span for span in spans if _is_called(among(state, span[1]), span[1])), (1, run[0]))
            ids += () if typed.lower() in (*people.JOINING, "the") else _members(among(state, typed), typed)
            run = run[count:]
    if not ids:
        raise Refusal("Nobody is named.", "Name one or more.")
    return list(dict.fromkeys(ids))


def _is_called(state: AnyState, typed: str) -> bool:
    return bool(names.called(state, typed) or people.groups_called(state, typed)) or names.plain(typed) == "the party"


def _members(state: AnyState, typed: str) -> list[str]:
    who = people.characters(state, typed)
    if who == PARTY or people.by_result(who):
        raise Refusal(f"'{typed}' will not do here.", "Name each of them, or their group.")
    return list(state.characters.group(state.name_of(who) or "")) if is_plural(who) else [who]
