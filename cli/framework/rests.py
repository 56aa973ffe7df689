"""The answer to a rest, in any game."""

from collections.abc import Iterator

from ...core import Receipt
from ...core.wording.common.days import today
from . import receipts
from .app import App


def rest_lines(app: App, receipt: Receipt) -> Iterator[str]:
    """The entry, and the day that it has moved on to."""
    yield from receipts.played(app, receipt)
    if "day" in receipt.result:
        yield f"  The night passes. {today(receipt.result['day'], receipt.result['date'])}."
