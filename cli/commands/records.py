"""Recording items and money, and who leaves the stage."""

from collections.abc import Iterable
from typing import Any

import click

from ...core import Refusal
from ...core.rules import item_lists, names
from ...core.rules.common.items import PURSE
from ...events import common as c
from ...events.base import Command
from ..framework.app import Answer, App
from ..framework.command_types import Recording, TextRecording, Values, command
from ..framework.fields import Holds, PartialCommand
from ..framework.params import CHARACTERS, FACES, SUBJECT, VIEW, argument, item_list, option, subjects
from ..render import records
from ..render.asking import read_view


def _holders(draft: PartialCommand) -> list[str]:
    return ["party", *subjects(draft)]


def item_names(draft: PartialCommand) -> Iterable[str]:
    """What the giver or spender has, or else all that anyone has."""
    holders = draft.view.items()["holders"]
    typed = draft.typed.get("giver") or draft.typed.get("holder")
    first = [holders[name] for name in names.candidates(typed, holders)] if isinstance(typed, str) else []
    return (item for held in (*first, *holders.values()) for item in held)


HOLDER = Holds("character", "WHO", choices=_holders, any_subject=True)
ITEM = argument("item", item_list(item_names), "How many, and what", nargs=-1, required=True)
COUNT_DICE = option("--dice", FACES, "The faces, if a count is dice.")


class ItemRecording(TextRecording):
    """A recording whose last words list items. `50 gold` means the same with quotes round it."""

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        if "item" not in fields:
            return fields, remarks
        words = [word.strip() for word in fields["item"]]
        if words[1:] and "each" in (words[0], words[-1]):
            words.remove("each")
            fields["holder"] = "all" if names.plain(fields.get("holder", "")) in PURSE else fields.get("holder")
        first, *more = lots = item_lists.read(words)
        _refuse_prepositions(ctx.obj, words, lots)
        listed = {"holder": fields.get("holder"), "count": first.count, "roll": first.roll, "more": tuple(more)}
        return _given(fields | listed) | {"item": first.item, "more": tuple(more)}, remarks


def _given(fields: Values) -> Values:
    return {name: value for name, value in fields.items() if value}


def _refuse_prepositions(app: App, words: list[str], lots: list[c.Lot]) -> None:
    """`3 gold from Kel` and `sword to Kel` are hardly the names of items."""
    for word, rest in ((word, " ".join(words[at + 1 :])) for at, word in enumerate(words) if at):
        counted = (lots[-1].count or 1) > 1
        if word == "from" or (word in ("to", "for", "on") and (counted or names.called(app.state(), rest))):
            option = {"from": "--from for a giver", "to": "the receiver first"}.get(word, "--why for a reason")
            message = f"'{word} {rest[:40]}' could be part of the item's name, or not."
            raise Refusal(message, f"Type {option}, or put quotes round the name.")


def _listed(fields: Values) -> Values:
    first = c.Lot(fields["item"], fields.get("count"), fields.get("roll", ""))
    return fields | {"item": tuple(item_lists.written([first, *fields.get("more", ())]))}


give = ItemRecording(
    "give",
    c.Give,
    """Give someone items or money.
    `party` is the shared purse. `Aria,Kel`, a group or `all` each get that much. A comma or a count starts another
    item. With --from, ITEM is whole words of what OTHER has, and all of it moves unless N is given.""",
    'give Aria "Thorn amulet"\ngive party 50 gold, rope, 2d6 pearls',
    [
        argument("holder", HOLDER, "Who"),
        argument("item", item_list(item_names), "How many, and what", nargs=-1),
        option("--from giver", HOLDER.called("OTHER"), "Who hands it over: with no ITEM, all that they have.", "From"),
        COUNT_DICE,
    ],
    unshape=_listed,
)

split = ItemRecording(
    "split",
    c.Give,
    "Give equal shares from the purse to the heroes present. The rest stays.",
    "split gold",
    [ITEM],
    lambda typed: typed | {"holder": "all", "giver": "party", "shares": True},
)


class _Loot(Recording):
    """`loot`, which is a `give` to the party, or without names a part of the prepared scene."""

    def build(self, fields: Values) -> Command:
        holders = " ".join(fields.pop("holders", ()))
        return c.Give("party", giver=holders, **fields) if holders else c.Loot(**fields)


loot = _Loot(
    "loot",
    c.Loot,
    "Let the party take all that these hold, or else the prepared scene's loot.",
    "loot Bandit",
    [argument("holders", SUBJECT.called("NAME"), "Whom", nargs=-1)],
)

spend = ItemRecording(
    "spend",
    c.Spend,
    "Pay, use up or lose items or money.",
    'spend Kel 15 gold --overrule "On credit"',
    [argument("holder", HOLDER, "Who"), ITEM, COUNT_DICE],
    unshape=_listed,
)

dismiss = Recording(
    "dismiss",
    c.Dismiss,
    """Take NPCs off the stage, so that `status` leaves them out.

    The next entry that names one brings them back. The end of a session dismisses them all.""",
    "dismiss Bandit",
    [argument("cast", CHARACTERS, "Who", nargs=-1, required=True)],
)


@command(
    "items",
    "items\nitems Aria",
    argument("name", Holds("name", "WHO|ITEM", choices=lambda draft: [*item_names(draft), *_holders(draft)]), nargs=-1),
    *VIEW,
)
def items(app: App, name: tuple[str, ...], **view: Any) -> Answer:
    """Show who has what, or every hand that an item passed through."""
    found = read_view(app, **view).items(" ".join(name)) if name else app.campaign.view(**view).items()
    return Answer(lambda: found, lambda: records.item_lines(found))


@command("about", "about Aria\nabout", argument("subject", SUBJECT, nargs=-1), *VIEW)
def about(app: App, subject: tuple[str, ...], **view: Any) -> Answer:
    """Show who or what that was, or list every subject.

    A subject is found by its name or alias; failing that, by words of its summary, description or notes."""
    from ..render import subjects

    known = read_view(app, **view).about(" ".join(subject)) if subject else app.campaign.view(**view).about()
    return Answer(lambda: known, lambda: subjects.lines(known))
