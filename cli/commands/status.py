"""Where things stand."""

from typing import Any

from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.params import VIEW, flag
from ..render import sheets


@command("status", "status\nstatus --at 3 --as-played", flag("--all everyone", "Also NPCs who are off stage."), *VIEW)
def status(app: App, everyone: bool, **view: Any) -> Answer:
    """Show who is on stage, the turn order and what is in force."""
    seen = app.campaign.view(**view)
    return Answer(
        seen.status,
        lambda: sheets.status_lines(seen.status() if everyone else seen.glance(sheets.MOST_DEAD_SHOWN), everyone),
    )
