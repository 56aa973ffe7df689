"""The answer to a command that recorded an entry."""

from collections.abc import Iterator
from typing import Any

from ...core import Receipt
from ...core.wording.layout import line
from ...events.corrections import Correction
from .app import Answer, App


def answer(app: App, receipt: Receipt, everything: bool = False) -> Answer:
    if receipt.parts:
        return _whole(receipt, [answer(app, part, everything) for part in receipt.parts])
    if isinstance(receipt.told.command, Correction) or receipt.open:
        from .correction_report import correction  # few commands need it, and it loads the wording of differences

        return correction(receipt, played(app, receipt), everything)

    def data() -> dict[str, Any]:
        return {"entry": receipt.entry, "result": receipt.result, "text": receipt.told.text}

    return Answer(data, lambda: played(app, receipt))


def _whole(receipt: Receipt, parts: list[Answer]) -> Answer:
    def data() -> dict[str, Any]:
        text = " ".join(part.told.text for part in receipt.parts)
        return {
            "entry": receipt.entry,
            "result": receipt.result,
            "text": text,
            "parts": [each.data() for each in parts],
        }

    return Answer(data, lambda: [line for part in parts for line in part.lines()])


def played(app: App, receipt: Receipt) -> Iterator[str]:
    yield line(receipt.told)
    for reason in receipt.result.get("left_out", {}).values():
        yield f"  Left out: {reason}"
    if receipt.openly:
        yield "  For the Narrator: that is what the players' story has. What only secret entries give was left out."
    if receipt.revised:
        from ...core.recording.rewordings import revisions

        yield from (each.now.text(f"  #{each.entry} is now: ") for each in revisions(receipt))
    if seal := receipt.result.get("seal"):
        yield f"  Seal: {seal}. Post it to the group; `rosebook verify --seal {seal}` checks the log against it."
    for hint in app.campaign.hints(receipt):
        yield f"  {hint}"
