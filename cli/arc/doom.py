"""The Doomsday Clock and its Omens."""

import re

from ...core import Refusal
from ...events.arc import commands as c
from ..framework.command_types import Group, Recording, joined
from ..framework.fields import Holds
from ..framework.params import NUMBER, TEXT, argument, choice, faces, option


def _minutes(hours: str) -> int:
    if not re.fullmatch(r"\d{1,4}([.,]\d{1,4})?", hours, re.ASCII):
        raise Refusal(f"'{hours[:40]}' is not a number of hours.", "Write it like 4 or 2.5.")
    return round(60 * float(hours.replace(",", ".")))


clock = Group(
    "clock",
    "Set the Doomsday Clock, or advance it.",
    Recording(
        "set",
        c.SetClock,
        """Set the clock: to so many moments, or from the planned length of play.

        The number of sittings also sets how often it advances.""",
        "clock set 12\nclock set --hours 6 --sittings 2\nclock set --sittings 8",
        [
            argument("moments", NUMBER.called("MOMENTS"), required=False),
            option(
                "--hours minutes",
                Holds("number", "HOURS", _minutes),
                "The hours of play, in all sittings together.",
                "Hours",
            ),
            option("--sittings --sessions sittings", NUMBER, "The number of sittings. The default is one."),
        ],
        unshape=lambda fields: fields | {"minutes": f"{fields['minutes'] / 60:.4g}"} if "minutes" in fields else fields,
    ),
    Recording(
        "advance",
        c.AdvanceClock,
        "Take a moment, and one for each Omen that rolls 5 or 6.",
        "clock advance",
        [option("--dice", faces(sides=6), "A d6 for each unresolved Omen.")],
    ),
)

omen = Group(
    "omen",
    "Add an Omen, or resolve one.",
    Recording(
        "add",
        c.AddOmen,
        "Add an Omen, which hastens the clock until it is resolved.",
        'omen add "The wells run black"',
        [argument("text", TEXT, nargs=-1, required=True)],
        joined("text"),
    ),
    Recording(
        "resolve",
        c.ResolveOmen,
        "Resolve an Omen. A word or two of it will do.",
        "omen resolve wells",
        [argument("omen", choice(lambda draft: draft.state.world.looming().values(), "TEXT"), nargs=-1, required=True)],
        joined("omen"),
    ),
)
