"""What a seat keeps for its hero in any game: their items, their share in the purse, and their notes."""

from collections.abc import Iterator, Mapping

from ...events import common as c
from ...events.base import PARTY, Command, is_plural
from ...projections.state import AnyState, Character
from ..errors import Refusal
from ..prose import listed
from .moves import Input, Move, Panel, target
from .rules import narrator_only

ALLOWED: dict[type[Command], str] = {
    c.Give: "holder item count giver",
    c.Spend: "holder item count",
    c.Note: "text about",
    c.OpenThread: "text about",
}
MOST_NAMED = 3  # items, on a button


def panels(state: AnyState, hero: Character) -> Iterator[Panel]:
    if hero.state != "dead":
        own, purse = (state.records.items.get(who, {}) for who in (hero.id, PARTY))
        yield Panel("Belongings", list(_belongings(hero, own, purse)))
    about = target("about", friendly=True, oneself=True, several=True, optional=True, seldom=True)
    writing = [Input("text", required=True), about]
    note = Move("Write a note", c.Note, {}, writing, "Write it down", note="The whole table can read it")
    thread = Move("Open a thread", c.OpenThread, {}, writing, "Open it", note="A promise, a debt or a mystery")
    yield Panel("Notes", [note, thread])


def _belongings(hero: Character, own: Mapping[str, int], purse: Mapping[str, int]) -> Iterator[Move]:
    if own:
        lot, reason = _lot(own), Input("why", "if you like", seldom=True)
        yield Move("Use or pay", c.Spend, {"holder": hero.id}, [*lot, reason], "Spend it", note=_some(own))
        yield Move(
            "Give",
            c.Give,
            {"giver": hero.id},
            [*lot, target("holder", friendly=True, note="gets it"), reason],
            "Give it",
        )
        yield Move("Add to the purse", c.Give, {"holder": PARTY, "giver": hero.id}, lot, "Add it")
    if purse:
        fixed = {"holder": hero.id, "giver": PARTY}
        yield Move("Take from the purse", c.Give, fixed, _lot(purse), "Take it", note=_some(purse))


def _some(held: Mapping[str, int]) -> str:
    return listed((item[:30] for item in held), most=MOST_NAMED)


def _lot(held: Mapping[str, int]) -> list[Input]:
    choices = {item: f"{item} × {count}" if count > 1 else item for item, count in held.items()}
    only = next(iter(held)) if len(held) == 1 else None
    return [
        Input("item", choices=choices, default=only, label="Item", required=True),
        Input("count", default="1", label="How many", required=True),
    ]


def check(state: AnyState, hero: Character, command: Command) -> None:
    """Refuse a resolved command that moves what is not this hero's to move, or makes a new subject."""
    match command:
        case c.Give() if command.giver == hero.id and (command.holder == PARTY or not is_plural(command.holder)):
            return
        case c.Give() if (command.giver, command.holder) == (PARTY, hero.id):
            return
        case c.Spend() if command.holder == hero.id:
            return
        case c.Note() | c.OpenThread() if all(each in state.characters for each in command.about):
            return
        case c.Note() | c.OpenThread():
            raise narrator_only("A subject that is no character")
    raise Refusal(f"This seat moves only {hero.name}'s own things, and those of the purse.")
