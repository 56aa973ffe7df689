"""The parameters that Redwood's commands share."""

import click

from ..framework.fields import PartialCommand
from ..framework.params import NAME, NUMBER, faces, flag, option


def advantage_options(prefix: str = "", what: str = "") -> list[click.Option]:
    """Each takes a number of instances, or alone means one."""
    return [
        option(
            f"--{prefix}{side} --{prefix}{side[:3]}",
            NUMBER,
            f"Instances of {side}{what}; alone, one.",
            is_flag=False,
            flag_value="1",
        )
        for side in ("advantage", "disadvantage")
    ]


def rolling(sides: int = 0) -> list[click.Option]:
    die = f"d{sides}" if sides else "die"
    return [
        option("--dice", faces(sides=sides), f"The {die} rolled at the table; two with advantage or disadvantage."),
        option("--total", NUMBER, "The die that counts, as a player called it out.", "Total, as called out"),
        *advantage_options(),
    ]


def skills(draft: PartialCommand) -> list[str]:
    """The skills of the one who tests; for a group, those of any player character."""
    testers = [draft.actor] if "who" in draft.typed else draft.state.characters.heroes()
    return [skill for each in testers for skill in each.skills]


HARM = option(
    "--type harm", NAME.called("KIND"), "The kind of harm, such as fire, for those vulnerable or resistant to it."
)

PENETRATING = flag("--penetrating", "Armour does not count.")
