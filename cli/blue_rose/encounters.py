"""Encounters and turns."""

from collections.abc import Iterator

from ...core import Receipt, Refusal
from ...core.prose import listed
from ...core.rules import sheet_keys
from ...events.blue_rose import commands as c
from ..framework import receipts
from ..framework.app import App
from ..framework.command_types import Group, Recording, TextRecording, Values, joined
from ..framework.params import CHARACTER, CHARACTERS, NUMBER, argument, by_character, choice, option, read_small_faces
from .answers import initiative_list
from .options import TEST_FACES


def _initiatives(typed: Values) -> Values:
    rolls = []
    for field in ("dice", "total", "drama", "mod"):
        for given in typed.pop(field, ()):
            name, _, value = given.rpartition("=")
            read: Values = {field: read_small_faces(value) if field == "dice" else sheet_keys.whole(value)}
            rolls.append(c.Initiative((name,) if name else (), **read))
    return typed | {"rolls": tuple(rolls)} if rolls else typed


def _require_before(app: App, typed: Values) -> None:
    if "before" not in typed:
        raise Refusal("Ahead of whom?", "Type it like `rosebook encounter move Kel --before Aria`.")


def _new_order(app: App, receipt: Receipt) -> Iterator[str]:
    from ..render.sheets import turn_order

    view = app.campaign.view(receipt.entry)
    yield from receipts.played(app, receipt)
    yield f"  {turn_order(view.place(view.state))}"


def _new_turn(app: App, receipt: Receipt) -> Iterator[str]:
    yield from receipts.played(app, receipt)
    if idle := receipt.result.get("yet_to_act"):
        yield f"  {listed(idle)} shared the last turn, and did not act."


INITIATIVE = (
    option(
        "--dice",
        by_character("NAME=FACES", TEST_FACES),
        "Someone's initiative faces. Repeat it for others.",
        multiple=True,
    ),
    option(
        "--total",
        by_character("NAME=N", NUMBER),
        "Someone's initiative as called out.",
        "Total, as called out",
        multiple=True,
    ),
    option(
        "--drama",
        by_character("NAME=N", NUMBER),
        "With --total: their Drama Die, for a tie.",
        "Drama Die",
        multiple=True,
    ),
    option(
        "--mod", by_character("NAME=N", NUMBER), "A further bonus or penalty for someone.", "Modifier", multiple=True
    ),
)
CAST = argument("cast", CHARACTERS, "Who", nargs=-1, required=True)

encounter = Group(
    "encounter",
    "Start or end action time; join it, leave it or change its order.",
    Recording(
        "start",
        c.StartEncounter,
        """Roll initiative, and begin the first turn.

        A group's name, such as Bandit, stands for all of it, on one turn.
        With no names, the party meets the foes of the prepared scene.""",
        "encounter start Aria Kel Bandit --dice Aria=2,3,4",
        [
            argument("cast", CHARACTERS, "Who", nargs=-1),
            *INITIATIVE,
            option("--surprised", CHARACTER, "They lose their turn in round 1.", multiple=True),
            option("--title", "TEXT", "A name for the fight."),
        ],
        _initiatives,
        brief=initiative_list,
    ),
    Recording(
        "join",
        c.JoinEncounter,
        "Roll a latecomer into the order.",
        "encounter join Wren",
        [CAST, *INITIATIVE],
        _initiatives,
        brief=initiative_list,
    ),
    Recording(
        "move",
        c.MoveInOrder,
        """Change the order: put someone's turn just ahead of another's.

        Whoever has the turn keeps it, unless they have done nothing yet and the move puts another in their place.""",
        "encounter move Kel --before Aria",
        [
            argument("mover", CHARACTERS, "Who"),
            option("--before", CHARACTERS.called("OTHER"), "Whom they now go ahead of."),
        ],
        lambda typed: {field: (name,) for field, name in typed.items()},
        instead=_require_before,
        brief=_new_order,
    ),
    Recording("leave", c.LeaveEncounter, "Take someone out of the order.", "encounter leave Kel", [CAST]),
    Recording("end", c.EndEncounter, "End the encounter.", "encounter end"),
)

next_ = Recording(
    "next",
    c.Next,
    "Begin the next turn, or pass on to NAME's.",
    "next\nnext Kel",
    [argument("cast", CHARACTERS, "Who", required=False)],
    lambda typed: {"cast": (typed["cast"],)} if typed else typed,
    brief=_new_turn,
)

abandon = TextRecording(
    "abandon",
    c.AbandonTask,
    "Give up an advanced test, and its progress.",
    "abandon Research",
    [argument("name", choice(lambda draft: draft.state.world.tasks, "TASK"), "Advanced test", nargs=-1, required=True)],
    joined("name"),
)
