"""Names for a vault's files, which every system can store and a link can hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from ...rules import names

LONGEST = 120  # bytes, which leaves a Windows path room for its folders
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]%`$]|\.(?=\w+[. ]*$)')  # that dot would start a second ending
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))")


def stems(subjects: Mapping[str, str], taken: Iterable[str]) -> dict[str, str]:
    """By id, each name as a file's, without its ending. No two differ only in letter case or accents."""
    found, used, tries = dict[str, str](), set(map(names.unmarked, taken)), Counter[str]()
    fitted = {id: _fitted(name) for id, name in subjects.items()}
    for id in sorted(fitted, key=lambda id: fitted[id] != subjects[id]):  # a name that fits as it is comes first
        stem, key = fitted[id], names.unmarked(fitted[id])
        while names.unmarked(stem) in used:
            tries[key] += 1
            stem = f"{fitted[id]} ({tries[key] + 1})"
        used.add(names.unmarked(stem))
        found[id] = stem
    return found


def _fitted(name: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    stem = " ".join(printable.split()).encode()[:LONGEST].decode(errors="ignore")
    while (tidier := " ".join(_UNFIT.sub(" ", stem).split()).strip(". ")) != stem:
        stem = tidier
    device = _DEVICE.match(stem)
    return f"{device[0]}_{stem[device.end() :]}" if device else stem or "Unnamed"
