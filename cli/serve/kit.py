"""What a seat has to look up: its character's powers and items, and the open threads."""

from collections.abc import Mapping

from msgspec import Struct

from ...core.queries.view import View
from ...projections.state import Character
from .forms.catalog import game_forms

MOST_THREADS = 50


class Listed(Struct, frozen=True):
    """One thing in a list: its name, what it does in figures, and the table's own words for it."""

    name: str
    figures: str = ""
    text: str = ""


Lists = dict[str, list[Listed]]  # by title


def items(held: Mapping[str, int]) -> list[Listed]:
    return [Listed(item, f"× {count}" if count > 1 else "") for item, count in held.items()]


def own_lists(view: View, hero: Character) -> Lists:
    of_the_game = game_forms(view.game.system).lists
    powers = of_the_game(view.state.sheet(hero)) if of_the_game else {}
    lists = {title: [Listed(*row) for row in rows] for title, rows in powers.items()}
    return lists | {"Items": items(view.state.records.items.get(hero.id, {}))}


def threads(view: View) -> Lists:
    return {"Open threads": [Listed("", text=each["text"]) for each in reversed(view.threads(MOST_THREADS))]}
