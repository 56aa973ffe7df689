"""Reading a file that a person wrote."""

import sys

import chardet

from ..errors import FileTrouble, Refusal

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def read_text(path: str, what: str, most_bytes: int) -> str:
    """The text of a file, or of standard input for `-`, with \\n between its lines."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > most_bytes:
        raise Refusal(f"{path} is too large for a {what}.", f"The limit is {most_bytes // 10**6} MB: split it.")
    try:
        text = data.decode(chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=most_bytes)["encoding"] or "")
    except (UnicodeError, LookupError):
        raise Refusal(f"{path} is not a text file.", f"Save the {what} as plain text or CSV, in UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unreadable(path: str, error: Exception) -> FileTrouble:
    return FileTrouble(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", "Check the file's name.")


def located(place: str, refusal: Refusal) -> Refusal:
    """The same refusal, saying where in a file its cause is."""
    refusal.message = f"{place}: {refusal.message}"
    refusal.args = (f"{refusal.message} {refusal.hint}".strip(),)
    return refusal
