"""The report and the sheets to print, as pages of a live table. Each shows the view of the link that asks for it."""

from ...core import Campaign, Refusal
from ...core.history import positions
from ...core.progress import silent
from ..pages import paper, report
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
