"""What a seat has to look up: its character's powers and items, and the open threads."""

from importlib import import_module

from msgspec import Struct

from ...core.queries.view import View
from ...core.rules.game import GAMES
from ...projections.state import Character

MOST_THREADS = 50


class Line(Struct, frozen=True):
    """One thing in a list: its name, what it does in figures, and the table's own words for it."""

    name: str
    figures: str = ""
    text: str = ""


Lists = dict[str, list[Line]]  # by title


def own_lists(view: View, hero: Character) -> Lists:
    """A game names its own in `lists` of `cli/<game>/paper.py`, if it has any."""
    paper = import_module(f"..{GAMES[view.game.system]}.paper", __package__)
    powers = paper.lists(view.state.sheet(hero)) if hasattr(paper, "lists") else {}
    lists = {title: [Line(*row) for row in rows] for title, rows in powers.items()}
    held = view.state.records.items.get(hero.id, {})
    return lists | {"Items": [Line(item, f"× {count}" if count > 1 else "") for item, count in held.items()]}


def threads(view: View) -> Lists:
    return {"Open threads": [Line("", text=each["text"]) for each in reversed(view.threads(MOST_THREADS))]}
