"""What a correction would change, as its form says it."""

import sys
from collections.abc import Iterator
from typing import Any

from ....core import Receipt
from ....core.prose import counted
from ....core.recording.rewordings import as_before, as_now, rewordings
from ....core.wording import phrasing
from ....core.wording.layout import lay_out
from ....events.corrections import Accept, Reveal
from ..forms.wording import for_a_page


def how_it_differs(words: dict[str, Any]) -> str:
    why = for_a_page(words["why"]) or "what was entered for it no longer fits"
    return f"Was: {words['was']}. Now: {words['now']}. Because: {why}."


def changes_in(receipt: Receipt) -> Iterator[str]:
    told = receipt.told
    for label, entries, view in (("Undone", receipt.undone, as_before), ("Back", receipt.redone, as_now)):
        yield from (f"{label}: #{n} {lay_out(view(receipt, n)).lines(sys.maxsize)[0]}" for n in sorted(entries))
    for each in rewordings(receipt):
        yield each.was.text(f"Was: #{each.entry} ") if each.was else ""
        yield each.now.text(f"Now: #{each.entry} ")
    if not isinstance(told.command, Accept | Reveal):
        yield from phrasing.changes_text(told.game, receipt.changes, told.name) or ["No sheet is different now."]
    for fall in receipt.falls:
        yield f"{told.name(fall.who)} is {'now' if fall.new else 'no longer'} {fall.state} at #{fall.entry}."
    yield from (f"A later edit hides some of the effect: #{n} {receipt.recall(n)}" for n in receipt.hidden_by)
    for differences, heading in (
        (receipt.settled, "judged again, on the same dice"),
        (receipt.kept, "accepted as played, so that the same characters live and die"),
        (receipt.open, "left as played, but would now go otherwise"),
    ):
        yield f"{counted(len(differences), 'entry is', 'entries are')} {heading}:" if differences else ""
        for difference in sorted(differences, key=lambda each: each.entry):
            words = receipt.describe([difference])[0]
            yield f"    #{difference.entry} {phrasing.sentence(words['what'])} {how_it_differs(words)}"
    yield "Dice that nobody has rolled were taken as middling." if receipt.guessed else ""
