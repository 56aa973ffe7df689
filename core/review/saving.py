"""Writing a review to a file."""

from collections.abc import Iterable

from ..store.files import whole_file


def save(path: str, text: Iterable[str], as_private_as: str | None = None) -> int:
    """The file appears whole, and may replace anything but a campaign. Returns its size."""
    with whole_file(path, replace=True, as_private_as=as_private_as) as draft, open(draft, "wb") as file:
        file.writelines(part.encode() for part in text)
        return file.tell()
