"""The answer to a roll for initiative, which names each group as the turn order does."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...core import Receipt
from ...core.wording.phrasing import check_text
from ..framework.app import App
from ..framework.receipts import played
from ..render.output import table


def initiative_list(app: App, receipt: Receipt) -> Iterator[str]:
    """Initiative as a list, the first to act at the top."""
    headline, *hints = played(app, replace(receipt, told=replace(receipt.told, checks=())))
    seats = zip(receipt.result["initiative"], receipt.told.checks, strict=True)
    rows = [[f"{seat['total']:>2}", seat["name"], check_text(replace(check, total=None))] for seat, check in seats]
    yield from (headline, *table(rows, "  "), *hints)
