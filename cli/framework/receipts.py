"""The answer to a command that recorded an entry."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...core import Receipt
from ...core.prose import listed, quoted
from ...core.wording.layout import line
from ...events.common import CloseThread, Give, UsePrepared, Writing
from ...events.corrections import Correction
from .app import Answer, App

Brief = Callable[[App, Receipt], Iterable[str]]


def answer(app: App, receipt: Receipt, everything: bool = False, brief: Brief | None = None) -> Answer:
    """`brief` gives the lines, where they are not just the entry's in the log; of several entries, the last one's."""
    if receipt.parts:
        last = receipt.parts[-1]
        return _whole(
            receipt, [answer(app, part, everything, brief if part is last else None) for part in receipt.parts]
        )
    if isinstance(receipt.told.command, Correction) or receipt.open:
        from .correction_report import correction  # few commands need it, and it loads the wording of differences

        return correction(receipt, played(app, receipt), everything)

    def data() -> dict[str, Any]:
        return {"entry": receipt.entry, "result": receipt.result, "text": receipt.told.text}

    return Answer(data, lambda: (brief or played)(app, receipt))


def _whole(receipt: Receipt, parts: list[Answer]) -> Answer:
    def data() -> dict[str, Any]:
        text = " ".join(part.told.text for part in receipt.parts if not isinstance(part.told.command, UsePrepared))
        return {
            "entry": receipt.entry,
            "result": receipt.result,
            "text": text,
            "parts": [each.data() for each in parts],
        }

    def lines() -> Iterator[str]:
        for part, answer in zip(receipt.parts, parts, strict=True):
            yield from () if isinstance(part.told.command, UsePrepared) else answer.lines()
        if notes := receipt.result.get("notes"):
            yield "  For the Narrator: " + notes.replace("\n", "\n    ")

    return Answer(data, lines)


def played(app: App, receipt: Receipt) -> Iterator[str]:
    yield line(receipt.told)
    for reason in receipt.result.get("left_out", {}).values():
        yield f"  Left out: {reason}"
    if isinstance(writing := receipt.told.command, Writing) and (writing.links or writing.hidden):
        yield f"  Filed under {listed(receipt.result['about'])}."
    if isinstance(receipt.told.command, CloseThread) and receipt.story.secret(receipt.result["thread"]):
        yield "  For the Narrator: the players do not know of that thread."
    gift = receipt.told.command
    if isinstance(gift, Give) and gift.giver and not (gift.count or gift.roll) and receipt.result.get("count", 0) > 1:
        yield f"  That is all {receipt.result['count']}."
    for name, others in receipt.result.get("alike", {}).items():
        for other in others[:3]:
            yield f"  If the notes about {other} are about {name}: `set {quoted(other)} same_as={quoted(name)}`."
    if receipt.openly:
        yield "  For the Narrator: that is what the players' story has. What only secret entries give was left out."
    if receipt.revised:
        from ...core.recording.rewordings import revisions

        yield from (each.now.text(f"  #{each.entry} is now: ") for each in revisions(receipt))
    if seal := receipt.result.get("seal"):
        yield f"  Seal: {seal}. Post it to the group; `rosebook verify --seal {seal}` checks the log against it."
    for hint in app.campaign.hints(receipt):
        yield f"  {hint}"
