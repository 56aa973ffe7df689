"""Reading the name of an action in a short line."""

from collections.abc import Sequence

from ...core import Refusal
from ...core.blue_rose.tables.action_table import ACTIONS, ALIASES, Action
from ...core.rules import names
from ..framework.reading import Reading, longest


def _action(words: Sequence[str]) -> Action | None:
    typed = " ".join(words)
    found = names.by_start(ALIASES.get(names.plain(typed), typed), ACTIONS)
    return ACTIONS[found[0]] if found else None


def _rolls(action: Action | None) -> bool:
    return action is not None and (action.style is not None or action.does == "first aid")


def span(reading: Reading, words: Sequence[str]) -> int:
    """An action that rolls nothing keeps any words as its detail."""
    count = longest(words, (*ACTIONS, *ALIASES))
    if not count:
        names.match(words[0], (*ACTIONS, *ALIASES), "action")
        raise Refusal(f"There is no action that starts with '{words[0][:40]}'.", "See `rosebook act --help`.")
    return count if _rolls(_action(words[:count])) else len(words)


def strikes(reading: Reading) -> bool:
    action = _action([reading.values.get("words") or reading.values.get("action", "")])
    return action is not None and action.style is not None


def named_first(words: Sequence[str]) -> Action | None:
    """The action that these words start with."""
    return _action(words[: longest(words, (*ACTIONS, *ALIASES))])
