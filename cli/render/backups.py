"""The backup that is kept when a session ends, as part of that command's answer."""

from ...core import Campaign, Refusal
from ..framework.app import Answer
from . import output


def with_backup(answer: Answer, campaign: Campaign) -> Answer:
    """Keep a backup. The entry is on the disk already, so a failure is only told."""
    path = error = None
    try:
        with output.progress("Backing up", campaign.entries) as progress:
            path = campaign.keep_backup(progress)
    except Refusal as refusal:
        error = f"{refusal.message} {refusal.hint}"
    warning = [f"  The session is recorded, but no backup was kept. {error}"] if error else []
    return Answer(lambda: {**answer.data(), "backup": path, "backup_error": error}, lambda: [*answer.lines(), *warning])
