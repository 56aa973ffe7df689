"""Finding text in the story. It scans what is told, so amendments and secrets need no index to follow them."""

from collections.abc import Iterable, Iterator

from ..errors import Refusal
from ..names import plain_text
from ..reading.told import Told
from . import Progress, metered


def search(story: Iterable[Told], texts: Iterable[str], progress: Progress) -> Iterator[Told]:
    wanted = {plain_text(text) or text.strip() for text in texts} - {""}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    return (told for told in metered(story, progress) if _holds(told.text, wanted))


def _holds(text: str, wanted: set[str]) -> bool:
    plain = plain_text(text)
    return all(each in plain or each in text for each in wanted)
