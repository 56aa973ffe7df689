"""Finding text in the story. It scans entries as they read, so amendments and secrets need no index."""

from collections.abc import Iterable, Iterator

from ..errors import Refusal
from ..progress import Progress, metered
from ..rules.names import plain_text
from ..wording.entry_view import EntryView


def search(story: Iterable[EntryView], texts: Iterable[str], progress: Progress) -> Iterator[EntryView]:
    wanted = {plain_text(text) or text.strip() for text in texts} - {""}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    return (entry for entry in metered(story, progress) if _holds(entry.text, wanted))


def _holds(text: str, wanted: set[str]) -> bool:
    plain = plain_text(text)
    return all(each in plain or each in text for each in wanted)
