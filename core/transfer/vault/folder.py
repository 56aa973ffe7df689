"""Putting a vault into a folder, in which only Rosebook's own unedited pages give way."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ...errors import FileTrouble
from ...progress import Progress
from ...queries.view import View
from .. import Exported
from ..stamps import Stamp, loss
from .contents import Contents
from .page_stamps import kind_at, page_stamp
from .pages import FOLDERS, SESSIONS, files_of
from .walking import is_link, markdown_files

_OWN_FOLDERS = ("", SESSIONS, *dict.fromkeys(FOLDERS.values()))
_DRAFT = ".rosebook-page-"


class ExportedVault(Exported, frozen=True, kw_only=True):
    """The result of a Markdown export. Each list has paths within its folder."""

    files: list[str]  # that now hold their pages
    removed: list[str]
    kept: list[str]  # as they were, since somebody edited them or they are not Rosebook's


def export_vault(view: View, campaign: str, folder: str, force: bool, progress: Progress) -> ExportedVault:
    """With `force`, any unedited export gives way. Unless it is for players, a page is as private as the `campaign`."""
    if folder in ("", "-"):
        raise FileTrouble(f"'{folder}' is not the name of a folder.", "Name the folder to write to.")
    try:
        return _Export(view, folder, force).write(0o666 if view.players else os.stat(campaign).st_mode, progress)
    except OSError as error:
        raise FileTrouble(
            f"Cannot write {error.filename2 or error.filename or folder}: {error.strerror or error}.",
            "Check that the folder may be written to and has room, and export again.",
        ) from None


class _Export:
    """One export. Each page appears whole, and none is removed until all are written, so it may stop at any point."""

    def __init__(self, view: View, folder: str, force: bool) -> None:
        self.view, self.folder, self.force = view, Path(folder), force

    def write(self, mode: int, progress: Progress) -> ExportedVault:
        earlier, files, kept = self._checked(), list[str](), list[str]()
        for path, text in files_of(contents := Contents(self.view, progress)):
            (files if self._put(path, text.encode(), mode) else kept).append(path)
        wanted, removed = {path.casefold(): self.folder / path for path in (*files, *kept)}, list[str]()
        for path in earlier:
            file, page = self.folder / path, wanted.get(path.casefold())
            if not file.exists() or (page and page.exists() and page.samefile(file)):
                continue
            if self._gives_way(path):
                file.unlink()
            (kept if file.exists() else removed).append(path)
        self._tidy({path.rpartition("/")[0] for path in removed})
        return ExportedVault(len(contents.entries), files=files, removed=removed, kept=kept)

    def _checked(self) -> list[str]:
        """The pages that an earlier export put here, once it is sure that this one may follow it."""
        folder, view = self.folder, self.view
        for each in (folder / name for name in _OWN_FOLDERS):
            if os.path.lexists(each) and (not each.is_dir() or (each != folder and is_link(str(each)))):
                raise FileTrouble(f"{each} is a file or a link, and no folder.", "Choose another folder.")
        files = markdown_files(str(folder), []) if folder.exists() else ()
        found = {Path(each).relative_to(folder).as_posix(): stamp for each in files if (stamp := _stamp(each))}
        if view.players and (complete := [path for path, stamp in found.items() if not stamp.players]):
            raise FileTrouble(
                f"{folder} holds a complete export, with the Narrator's secrets, such as {complete[0]}.",
                "Give the players a folder of their own.",
            )
        earlier = {path: stamp for path, stamp in found.items() if stamp.kind == kind_at(path)}
        for stamp in () if self.force else sorted(earlier.values(), key=lambda each: each.entries):
            if cost := loss(replace(stamp, edited=False), Stamp(stamp.kind, view.seal, view.players), view.story.log):
                hint = "Choose another folder, or add --force to replace its unedited pages."
                raise FileTrouble(f"{folder} holds an export that {cost}.", hint)
        return list(earlier)

    def _gives_way(self, path: str) -> bool:
        file = self.folder / path
        stamp = _stamp(str(file)) if file.is_file() and not file.is_symlink() else None
        return stamp is not None and not stamp.edited and stamp.kind == kind_at(path)

    def _put(self, path: str, content: bytes, mode: int) -> bool:
        """Write a page, unless a file in its place must stay. There are too many to wait for the disk with each."""
        file = self.folder / path
        if os.path.lexists(file):
            if not self._gives_way(path):
                return False
            if file.read_bytes() == content:
                return True
            mode &= file.stat().st_mode
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f"{_DRAFT}{os.urandom(6).hex()}")
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode & 0o666 | 0o600)) as opened:
                opened.write(content)
            draft.replace(file)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        return True

    def _tidy(self, emptied: set[str]) -> None:
        """Remove the drafts of an export that was killed, and the folders that this one has left empty."""
        for name in _OWN_FOLDERS:
            for draft in (self.folder / name).glob(f"{_DRAFT}*"):
                draft.unlink(missing_ok=True)
            if name and name in emptied:
                with suppress(OSError):
                    (self.folder / name).rmdir()


def _stamp(file: str) -> Stamp | None:
    """A file that cannot be read is somebody else's."""
    with suppress(OSError):
        return page_stamp(file)
    return None
