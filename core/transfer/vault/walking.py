"""Finding the Markdown files in a folder."""

import os
from collections.abc import Iterator

ENDINGS = (".md", ".markdown")


def markdown_files(folder: str, links: list[str]) -> Iterator[str]:
    """The path of each, in order, without those that a name with a dot in front hides.

    A link may lead outside or in a circle. None is followed, and those to notes or folders are added to `links`.
    """
    waiting = [folder]
    while waiting:
        parent, inner = waiting.pop(), []
        for entry in sorted(os.scandir(parent), key=lambda each: each.name):
            if entry.name.startswith(".") or not (entry.name.lower().endswith(ENDINGS) or os.path.isdir(entry)):
                continue
            if is_link(entry.path):
                links.append(entry.path)
            elif entry.is_dir():
                inner.append(entry.path)
            elif entry.is_file():
                yield entry.path
        waiting += reversed(inner)


def is_link(path: str) -> bool:
    """Whether it is a symbolic link, or a junction of Windows, which `islink` does not count."""
    if os.path.islink(path) or not os.path.isdir(path):
        return os.path.islink(path)
    return os.path.dirname(os.path.realpath(path)) != os.path.realpath(os.path.dirname(path))
