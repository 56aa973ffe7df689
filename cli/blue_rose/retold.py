"""Commands whose answer is shorter than their line in the log."""

from collections.abc import Iterator

import click
from msgspec.structs import replace

from ...core import Receipt
from ..app import Answer, App
from ..kinds import Recording


class Retold(Recording):
    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        raise NotImplementedError

    def invoke(self, ctx: click.Context) -> Answer:
        from ..receipts import answer

        fields, remarks = self.typed(ctx)
        receipt = ctx.obj.campaign.record(self.build(fields), **remarks)
        return Answer(answer(ctx.obj, receipt).data, lambda: self.retell(ctx.obj, receipt))


class RollCall(Retold):
    """Initiative as a list, the first to act at the top."""

    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        from ...core.reading.words import check_text
        from ..output import table
        from ..receipts import played

        headline, *prospects = played(app, replace(receipt, told=replace(receipt.told, checks=())))
        seats = zip(receipt.result["initiative"], receipt.told.checks, strict=True)
        rows = [[f"{seat['total']:>2}", seat["name"], check_text(replace(check, total=None))] for seat, check in seats]
        yield from (headline, *table(rows, "  "), *prospects)


class Recovery(Retold):
    """A rest is meant to fill up, so what it lost to the cap is left to `why`."""

    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        from ..receipts import played

        changes = [replace(change, lost=0) for change in receipt.told.changes if change.before != change.after]
        return played(app, replace(receipt, told=replace(receipt.told, changes=changes)))
