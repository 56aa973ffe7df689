"""Reading names out of the loose words of a command."""

from collections.abc import Callable, Iterable

from ...projections.blue_rose.state import BlueRoseState
from ..rules import names


def known_or_new(typed: str, known: Iterable[str]) -> str:
    """The name as it was spelled before, if it has been."""
    name = names.new_name(typed)
    return next((each for each in known if names.plain(each) == names.plain(name)), name)


def with_target(state: BlueRoseState, typed: str, is_known: Callable[[str], object]) -> tuple[str, str | None]:
    """Split `set up Kel` into the longest start that is known, and the character named after it."""
    words = typed.split()
    if is_known(typed):
        return typed, None
    for length in range(len(words) - 1, 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:])
        if is_known(start) and names.called(state, rest):
            return start, names.character(state, rest)
    return typed, None
