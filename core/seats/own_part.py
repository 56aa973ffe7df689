"""What a seat keeps for its hero in any game: their items, their share in the purse, and their notes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec.structs import replace

from ...events import common as c
from ...events.base import PARTY, Command
from ...projections.state import AnyState, Character
from ..errors import Hint, Refusal
from ..prose import listed
from ..queries import preflight
from ..queries.view import View
from ..rules import links
from ..rules.common import items
from .moves import Input, Move, Panel, target

ALLOWED: dict[type[Command], str] = {
    c.Give: "holder item count giver",
    c.Spend: "holder item count",
    c.Note: "text about",
    c.OpenThread: "text about",
}
MOST_NAMED = 3  # items, on a button
_WRITING = [Input("text", required=True), Input("about", "if you like")]
NOTE = Move("Write a note", c.Note, {}, _WRITING, "Write it down", note="The whole table can read it")
_THREAD = Move("Open a thread", c.OpenThread, {}, _WRITING, "Open it", note="A promise, a debt or a mystery")


def panels(state: AnyState, hero: Character) -> Iterator[Panel]:
    if hero.state != "dead":
        own, purse = (state.records.items.get(who, {}) for who in (hero.id, PARTY))
        yield Panel("Belongings", list(_belongings(hero, own, purse)))
    yield Panel("Notes", [NOTE, _THREAD])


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


def resolved(view: View, hero: Character, asked: Command) -> Command:
    """The command as the players' story has it, unless it moves what is not this hero's to move.

    It holds each subject by an id, so that no word of it can match a secret one when it is recorded.
    """
    if isinstance(asked, c.Writing):
        return _writing(view, asked)
    assert isinstance(asked, c.Give | c.Spend)
    # This comes first, since resolving an item reads what its giver has.
    holder, giver = (_holder(view.state, getattr(asked, field, None)) for field in ("holder", "giver"))
    takes = holder == hero.id and (giver == PARTY or isinstance(asked, c.Spend))
    if not (takes or (giver == hero.id and holder)):
        raise Refusal(f"This seat moves only {hero.name}'s own things, and those of the purse.")
    return preflight.resolved(view, asked)


def _holder(state: AnyState, typed: str | None) -> str:
    """The purse or one character, or else nothing."""
    with suppress(Refusal):
        if typed and ((id := items.holder(state, typed)) == PARTY or id in state.characters):
            return id
    return ""


def _writing(view: View, asked: c.Writing) -> c.Writing:
    """A note or thread with its links as plain words, and their subjects among those that it is about."""
    writing, known = preflight.resolved(view, asked), view.state.records.subjects
    assert isinstance(writing, c.Writing)
    if "%%" in asked.text or links.as_read(writing.text) != writing.text:
        raise Refusal("The whole table reads it, so no part can be hidden.", Hint("Leave the marks out.", field="text"))
    for subject in c.subjects_of(writing):
        if not view.state.exists(known.today(subject)):
            hint = Hint(
                "Choose one that it knows, or name it in plain words.", field="about" if asked.about else "text"
            )
            raise Refusal(f"The book has no page for {subject}.", hint)
    about = tuple(dict.fromkeys(map(known.today, c.subjects_of(writing))))
    return replace(writing, about=about, source="", links=(), hidden=())
