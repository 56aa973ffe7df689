"""Relationships."""

import click

from ...events.blue_rose import commands as c
from ..framework.command_types import Group, Recording, Values
from ..framework.fields import Holds
from ..framework.params import NUMBER, TEXT, WHO, argument, characters, flag, one_of, option
from .options import RELATIONSHIP

BETWEEN = (WHO, argument("other", RELATIONSHIP))
BOND = option("--bond", "TEXT", "The Bond, in the character's words.")
USING = option(
    "--using",
    one_of("level", "saved", "self-centered"),
    "Pay with the gain of level 4, 8, 12 or 16, with saved Intensity, or from a self-centered relationship.",
)


def _other_side(typed: Values) -> Values:
    """An amendment that names another side does not keep the --new of the old one."""
    return {"new": False} | typed if "other" in typed else typed


def _new_bond(typed: Values) -> Values:
    if words := typed.pop("words", None):
        typed["bond"] = " ".join(words)
    if "who" in typed and "bond" not in typed:
        raise click.UsageError("Give the new Bond.")
    return typed


relationship = Group(
    "relationship",
    "Form, deepen, weaken, rewrite or end a relationship.",
    Recording(
        "form",
        c.FormRelationship,
        "Form a relationship. OTHER is a character, or else any name.",
        'relationship form Kel "The Rose Knights" --group --intensity 2 --bond "They took me in"',
        [
            WHO,
            argument("other", Holds("name", choices=characters)),
            option("--intensity", NUMBER, "From 1, the default, to 5."),
            BOND,
            flag("--new", "Take OTHER as typed, though it starts a character's name."),
            flag("--group", "OTHER is a group."),
            flag("--self-centered", "It keeps others away. Naming `self` as OTHER says the same."),
            USING,
        ],
        _other_side,
        unshape=lambda fields: fields | {"other": fields.get("target") or fields["other"]},
    ),
    Recording(
        "deepen",
        c.DeepenRelationship,
        "Raise its Intensity by 1.",
        "relationship deepen Aria Kel",
        [
            *BETWEEN,
            option("--at-cost-of", RELATIONSHIP.called("THIRD"), "Raise it by 2, and lower this one by 1."),
            option("--by", NUMBER, "If not 1.", "By how much"),
            USING,
        ],
    ),
    Recording(
        "weaken",
        c.WeakenRelationship,
        "Lower its Intensity by 1. At 0 it ends.",
        "relationship weaken Aria Kel",
        [*BETWEEN, option("--by", NUMBER, "If not 1.", "By how much")],
    ),
    Recording(
        "rewrite",
        c.RewriteBond,
        "Give it a new Bond.",
        'relationship rewrite Aria Kel "I owe him my life"',
        [*BETWEEN, argument("words", TEXT.called("BOND"), "Bond", nargs=-1), BOND],
        _new_bond,
    ),
    Recording(
        "end",
        c.EndRelationship,
        "End it, and save its Intensity for `--using saved`.",
        "relationship end Aria Kel",
        [*BETWEEN, flag("--self-centered", "Turn it into a self-centered relationship as strong."), BOND],
    ),
)
