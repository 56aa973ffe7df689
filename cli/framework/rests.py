"""The answer to a rest, in any game."""

from collections.abc import Iterator

from ...core import Receipt
from ...core.prose import listed
from ...core.wording.common.days import today
from . import receipts
from .app import App
from .params import NUMBER, option

NIGHTS = option("--nights", NUMBER, "So many nights' rest, and so many days.")


def rest_lines(app: App, receipt: Receipt) -> Iterator[str]:
    """The entry, and the day that it has moved on to."""
    yield from receipts.played(app, receipt)
    if "day" in receipt.result:
        passing = "nights pass" if getattr(receipt.told.command, "nights", 1) > 1 else "night passes"
        yield f"  The {passing}. {today(receipt.result['day'], receipt.result['date'])}."
    elif awake := receipt.result.get("awake"):
        yield f"  No day passes without {listed(awake)}."
