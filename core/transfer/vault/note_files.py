"""Reading a Markdown file, or a folder of them."""

import os
import re
import unicodedata
from hashlib import sha256

from msgspec import Struct, json

from ....events.base import LONGEST_NAME
from ...errors import FileTrouble, Refusal
from ...prose import listed
from ...rules import names
from ..text_files import Notify, read_text, unreadable
from . import front_matter
from .page_stamps import page_stamp, unstamped
from .walking import markdown_files

MOST_FILES, MOST_BYTES, MOST_BYTES_IN_ALL = 20_000, 5_000_000, 50_000_000


class MarkdownFile(Struct):
    """A file of notes. `path` is absolute, and `name` that of its subject."""

    path: str
    name: str
    aliases: tuple[str, ...]
    body: str
    digest: str
    other_keys: tuple[str, ...] = ()  # of its front matter, which are not kept
    secret: bool = False  # by its front matter, or as an edited page of a complete export


class Found(Struct):
    """The files to take, and how many of Rosebook's own were passed over."""

    files: list[MarkdownFile]
    passed_over: int


def read_files(path: str, encoding: str | None, notify: Notify) -> Found:
    """A file that cannot be read is refused. `notify` is told of whatever is left out of the others."""
    try:
        found = _in_folder(path, notify) if os.path.isdir(path) else [path]
        own = {each: stamp for each in found if os.path.isfile(each) and (stamp := page_stamp(each))}
        wanted = [each for each in found if each not in own or own[each].edited]
        if len(wanted) > MOST_FILES or (wanted[1:] and sum(map(os.path.getsize, wanted)) > MOST_BYTES_IN_ALL):
            raise Refusal(
                f"{path} has more than {MOST_FILES:,} notes, or {MOST_BYTES_IN_ALL // 10**6} MB of them.",
                "Read the folders in it one at a time.",
            )
    except OSError as error:
        raise unreadable(error.filename or path, error) from None
    files = {each: _read(each, encoding, notify) for each in wanted}
    if edited := [each for each in own if each in files]:
        notify(f"An edited page of Rosebook's export is read whole, with what Rosebook wrote: {listed(edited)}.")
    for each in edited:
        files[each].secret |= not own[each].players
    return Found(list(files.values()), len(own) - len(edited))


def _in_folder(folder: str, notify: Notify) -> list[str]:
    links: list[str] = []
    found = list(markdown_files(folder, links))
    for link in links:
        if not os.path.exists(link):
            raise FileTrouble(f"Cannot read {link}: it is a link that leads nowhere.", "Mend it, or remove it.")
    if links:
        notify(f"Links to other files and folders are not followed: {listed(links)}.")
    if not found:
        raise Refusal(f"{folder} has no Markdown files.", "Name a folder whose notes end in .md, or one file.")
    return found


def text_of(path: str, encoding: str | None, notify: Notify) -> str:
    """The text of a file, or of standard input for `-`, without the spaces that an editor hides."""
    if "\0" in (text := read_text(path, "note", MOST_BYTES, encoding, notify)):
        name = "Standard input" if path == "-" else path
        raise Refusal(f"{name} is not a text file: it holds a NUL character.", "Save it as plain text, in UTF-8.")
    return "\n".join(map(str.rstrip, text.replace("\xa0", " ").split("\n")))


def _read(path: str, encoding: str | None, notify: Notify) -> MarkdownFile:
    body, given, fault, other_keys, secret = front_matter.parted(text_of(path, encoding, notify))
    if fault:
        notify(f"The front matter of {path} {fault}, and was skipped.")
    name = name_of(path)
    aliases = {names.identity(each): each for each in map(as_name, given) if each}
    aliases.pop(names.identity(name), None)
    body = unstamped(body).strip("\n").rstrip()
    digest = sha256(json.encode((body, list(aliases.values())))).hexdigest()[:16]
    return MarkdownFile(os.path.realpath(path), name, tuple(aliases.values()), body, digest, other_keys, secret)


def name_of(path: str) -> str:
    """The name of a file's subject."""
    return as_name(os.path.splitext(os.path.basename(path))[0]) or "Untitled"


def as_name(text: str) -> str:
    """A file's name, an alias or a link's target as a subject's name; or nothing. A Mac stores accents apart."""
    text = re.sub(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]", " ", unicodedata.normalize("NFC", text))
    name = " ".join(text.split()).lstrip("@~* ")[:LONGEST_NAME].strip()
    return name if names.plain(name) else ""
