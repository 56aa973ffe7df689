"""Conflicts and turns."""

from ...events.arc import commands as c
from ...projections.arc.world import CATEGORIES
from ..framework.command_types import Group, Recording, Values
from ..framework.params import CHARACTER, CHARACTERS, argument, by_character, choice, option


def _plans(typed: Values) -> Values:
    pairs = (word.partition("=") for word in typed.get("plans", ()))
    return typed | {"plans": tuple(c.Plan((name,), plan) for name, _, plan in pairs)} if "plans" in typed else typed


def _planning(name: str, struct: type[c.Planning], help: str, example: str) -> Recording:
    about = """

    PLAN is, in the order of acting: stand (ground), act (without harm), attack, spell (or technique), move (far).
    A group's name stands for all of it."""
    starts = struct is c.StartConflict
    about += " With no names, the party meets the foes of the prepared scene." if starts else ""
    plans = argument("plans", by_character("NAME=PLAN", choice(CATEGORIES)), nargs=-1, required=not starts)
    title = [option("--title", "TEXT", "A name for the fight.")] if starts else []
    return Recording(name, struct, help + about, f"conflict {name} {example}", [plans, *title], _plans)


conflict = Group(
    "conflict",
    "Start or end a conflict; declare, join or leave.",
    _planning("start", c.StartConflict, "Start a conflict. Plans can be left for later.", "Ila=attack Witch=spell"),
    _planning("declare", c.Declare, "Say what someone plans, from now on.", "Ila=stand"),
    _planning("join", c.JoinConflict, "Bring in a latecomer.", "Oren=act"),
    Recording(
        "leave",
        c.LeaveConflict,
        "Take someone out of the order.",
        "conflict leave Oren",
        [argument("cast", CHARACTERS, "Who", nargs=-1, required=True)],
    ),
    Recording("end", c.EndConflict, "End the conflict.", "conflict end"),
)

next_ = Recording(
    "next", c.Next, "Begin the next turn, or pass on to NAME's.", "next", [argument("who", CHARACTER, required=False)]
)
