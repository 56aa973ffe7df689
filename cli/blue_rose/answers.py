"""Commands whose answer is shorter than their line in the log."""

from collections.abc import Iterator
from itertools import dropwhile

import click
from msgspec.structs import replace

from ...core import Receipt
from ..framework.app import Answer, App
from ..framework.command_types import Recording


class Retold(Recording):
    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        raise NotImplementedError

    def invoke(self, ctx: click.Context) -> Answer:
        from ..render.receipts import answer

        fields, remarks = self.typed(ctx)
        if self.instead and (answered := self.instead(ctx.obj, fields)):
            return answered
        receipt = ctx.obj.campaign.record(self.build(fields), **remarks)
        whole = answer(ctx.obj, receipt)
        return whole if receipt.open else Answer(whole.data, lambda: self.retell(ctx.obj, receipt))


class RollCall(Retold):
    """Initiative as a list, the first to act at the top."""

    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        from ...core.wording.phrasing import check_text
        from ..render.output import table
        from ..render.receipts import played

        headline, *hints = played(app, replace(receipt, told=replace(receipt.told, checks=())))
        seats = zip(receipt.result["initiative"], receipt.told.checks, strict=True)
        rows = [[f"{seat['total']:>2}", seat["name"], check_text(replace(check, total=None))] for seat, check in seats]
        yield from (headline, *table(rows, "  "), *hints)


class Addition(Retold):
    """Of the action that a stunt revises, only what follows the part that the table has heard already."""

    def retell(self, app: App, receipt: Receipt) -> Iterator[str]:
        from ..render.receipts import played

        headline, *hints = played(app, replace(receipt, revised=()))
        yield headline
        for action in receipt.revised:
            heard = receipt.recall(action.entry).removesuffix(".").split(". ")
            if news := list(dropwhile(heard.__contains__, action.happened.removesuffix(".").split(". "))):
                yield f"  #{action.entry} is now: {'. '.join(news)}."
        yield from hints
