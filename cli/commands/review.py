"""The commands that look back on a campaign: `recap`, `stats` and `report`."""

import click

from ...core.rules.sheet_keys import whole
from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.fields import Holds
from ..framework.params import CHARACTER, FILE, NUMBER, SESSION, VIEW, argument, flag, option
from .destinations import FORCE, check_ending

NARRATOR = flag("--narrator", "Include the secrets and the NPCs' numbers.")
CHAT_LIMIT, SHORTEST_PART = 2000, 10  # characters


@command(
    "recap",
    "recap\nrecap 1 --split",
    argument("number", NUMBER.called("SESSION"), required=False),
    option("--session", NUMBER, "This session, not the latest."),
    option(
        "--split",
        Holds("number", "[N]", lambda text: whole(text, SHORTEST_PART, 10**6)),
        f"Cut it into messages of at most N characters; without N, Discord's {CHAT_LIMIT:,}.",
        is_flag=False,
        flag_value=str(CHAT_LIMIT),
    ),
    NARRATOR,
)
def recap(app: App, number: int | None, session: int | None, split: int | None, narrator: bool) -> Answer:
    """Sum up a session in Markdown, for the group's chat."""
    from ..render.recap import answer

    if None not in (number, session) and number != session:
        raise click.UsageError(f"That names sessions {number} and {session}. Give one.")
    return answer(app.campaign.recap(session if number is None else number, narrator=narrator), split)


@command(
    "stats", "stats\nstats --session 1 --who Aria", SESSION, option("--who", CHARACTER, "Only this character."), *VIEW
)
def stats(app: App, session: int | None, who: str | None, at: str | None, as_played: bool, players: bool) -> Answer:
    """Count what everyone did, and set the dice against their odds."""
    from ..render.stats import answer

    return answer(app.campaign.stats(session, who, at=at, as_played=as_played, players=players), players)


@command(
    "report",
    "report -o campaign.html\nreport --session 1",
    option("-o --output", FILE, "The page to write. By default it is named after the campaign."),
    option("--session", "N[-M]", "Only this session, or this run of them."),
    NARRATOR,
    FORCE,
)
def report(app: App, output: str | None, session: str | None, narrator: bool, force: bool) -> Answer:
    """Write the campaign as one page to replay, offline."""
    from ..pages.report import answer

    if output:
        check_ending(output, "html")
    return answer(app.campaign, output, narrator, session, force)
