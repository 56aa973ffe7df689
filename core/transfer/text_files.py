"""The text of a file that a person wrote."""

import codecs
import locale
import sys
from collections.abc import Callable

import chardet

from ..errors import FileTrouble, Refusal

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")

Notify = Callable[[str], None]


def legacy_code_page() -> str:
    """What this computer's Excel writes. Short files give too little to guess any other from."""
    own = codecs.lookup(locale.getencoding()).name
    return "cp1252" if own in _UNICODE else own


def read_text(path: str, what: str, most_bytes: int, encoding: str | None, notify: Notify) -> str:
    """The text of a file, or of standard input for `-`, with \\n between its lines.

    `notify` is told if the file's code page had to be assumed."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > most_bytes:
        raise Refusal(f"{path} is too large for a {what}.", f"The limit is {most_bytes // 10**6} MB: split it.")
    name, legacy = "Standard input" if path == "-" else path, legacy_code_page()
    try:
        used = (
            encoding
            or chardet.detect(
                data, include_encodings=(*_UNICODE, legacy), no_match_encoding=legacy, max_bytes=most_bytes
            )["encoding"]
        )
        text = data.decode(used or "")
    except (ValueError, LookupError):
        raise Refusal(
            f"{name} is not a text file in {encoding or f'Unicode or {legacy}'}.",
            f"Save the {what} as plain text or CSV, in UTF-8, or name its code page with --encoding.",
        ) from None
    if used and not encoding and codecs.lookup(used).name not in _UNICODE:
        notify(
            f"{name} is not Unicode, so it was read as {used}. "
            "If letters look wrong, name its code page, like --encoding cp1250 or --encoding cp1251."
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unreadable(path: str, error: Exception) -> FileTrouble:
    return FileTrouble(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", "Check the file's name.")


def located(place: str, refusal: Refusal) -> Refusal:
    """The same refusal, saying where in a file its cause is."""
    refusal.message = f"{place}: {refusal.message}"
    refusal.args = (f"{refusal.message} {refusal.hint}".strip(),)
    return refusal
