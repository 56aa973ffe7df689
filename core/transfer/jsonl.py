"""Writing the log out, a line for each entry."""

from collections.abc import Iterable, Iterator

import msgspec

from ..codec import encode
from ..errors import DamagedFile, FileTrouble
from ..reading.told import Told
from ..store.log import Log
from ..store.shelf import FOREVER
from . import Exported, Progress, Record, metered
from .lines import Line, line_of


def write_log(log: Log, campaign: str, path: str, progress: Progress) -> Exported:
    """The complete log; from a damaged file, every entry before the damage."""
    damage, held, last = None, None, _last(log)
    format = log.db.format  # asked second, since a writer may raise it with the last entry
    with open(path, "wb") as file:
        try:
            for row in metered(log.rows(1, last), progress):
                if held:
                    file.write(_encoded(line_of(held, format)))
                held = row
        except DamagedFile as error:
            if held is None:
                raise FileTrouble(f"Not even entry 1 of {campaign} can be read.", "Go back to a backup.") from None
            damage = error.message
        assert held
        file.write(_encoded(msgspec.structs.replace(line_of(held, format), seal=held.tip.seal)))
    return Exported(held.n, held.tip.seal, damage)


def _last(log: Log) -> int:
    """Damage can make the log seem to end anywhere. Unless its last entry is sound, read on until the damage."""
    try:
        return log.row(log.tip().n).n
    except DamagedFile:
        return FOREVER


def _encoded(line: Line | dict[str, object]) -> bytes:
    return encode(line) + b"\n"


def write_told(story: Iterable[Told], path: str) -> int:
    """The story as it is told, for readers who may not have the log."""
    count = 0
    with open(path, "wb") as file:
        for told in story:
            rolls = [
                {"character": told.name(check.who) if check.who else None}
                | {key: getattr(check, key) for key in ("kind", "what", "faces", "dropped", "total", "tn")}
                | {"says": check.result}
                for check in told.checks
            ]
            file.write(_encoded(told.summary() | {"date": told.date, "scene": told.scene, "rolls": rolls}))
            count += 1
    return count


def read_told(path: str) -> Iterator[Record]:
    with open(path, encoding="utf-8-sig") as file:
        for line in map(msgspec.json.decode, filter(str.strip, file)):
            if "rolls" not in line:
                raise ValueError("not a line of the story")
            yield int(line["entry"]), line
