"""What a live table makes from the whole campaign: the report, the sheets to print, statistics and downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from ...core import Campaign, Refusal
from ...core.history import positions
from ...core.progress import silent
from ..framework import root
from ..framework.app import SUFFIX, App
from ..pages import paper, report
from .parts import part
from .stage import on_stage

MOST_PRINTED = 100  # NPCs
# These pages hold their own styles and scripts, and connect to nothing.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def document(path: str, name: str, players: bool) -> str:
    """It opens the campaign anew, since a long report must not hold up the table's own threads."""
    with Campaign.open(path) as campaign:
        view = campaign.view(players=players)
        if name == "sheets":
            return paper.page(view, [each for each in on_stage(view, MOST_PRINTED) if view.sees(each)])
        if view.head > report.MOST_ENTRIES:
            raise Refusal("This campaign is too long for one report.", "Write it in parts, in a terminal.")
        return "".join(report.page(campaign, view, positions.START, silent))


def statistics(campaign: Campaign) -> str:
    answer = root.run(App(campaign, files=False), ["stats"])
    return part("dialogs", "statistics", list(answer.lines() if answer else ()))


def download(path: str, kind: str, players: bool) -> tuple[str, bytes]:
    """The name and content of a `backup`, which is always whole, or of a `vault`."""
    with Campaign.open(path) as campaign, TemporaryDirectory() as folder:
        stem = f"{Path(path).stem}-{campaign.clock().date().isoformat()}"
        if kind == "backup":
            campaign.backup(copy := Path(folder, f"{stem}{SUFFIX}"))
        else:
            copy = Path(folder, f"{stem}-{'players' if players else 'narrator'}.zip")
            with ZipFile(copy, "w", ZIP_DEFLATED) as archive:
                for name, text in campaign.vault(players=players):
                    archive.writestr(name, text)
        return copy.name, copy.read_bytes()
