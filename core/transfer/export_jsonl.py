"""The jsonl export: a line for each entry."""

from collections.abc import Iterable

import msgspec

from ...events.entry import Check
from ..errors import DamagedFile, FileTrouble
from ..history.codec import encode
from ..progress import Progress, metered
from ..queries.view import View
from ..store.log import Log
from ..store.snapshots import FOREVER
from ..wording.entry_view import EntryView
from . import Exported
from .export_facts import DatedFacts
from .jsonl_lines import JsonLine, line_of
from .stamps import LAST_KEY, Stamp, stamped_file


def save_log(log: Log, campaign: str, path: str, force: bool, progress: Progress) -> Exported:
    """The complete log; from a damaged file, every entry before the damage."""
    stamp = Stamp("jsonl export", "", players=False)
    with stamped_file(path, stamp, log, LAST_KEY, force=force, campaign=campaign) as draft:
        saved = _write_log(log, campaign, draft, progress)
        stamp.seal = saved.seal or ""
    return saved


def _write_log(log: Log, campaign: str, path: str, progress: Progress) -> Exported:
    damage, held, last = None, None, _last(log)
    with open(path, "wb") as file:
        try:
            for row in metered(log.rows(1, last), progress):
                if held:
                    file.write(_encoded(line_of(held)))
                held = row
        except DamagedFile as error:
            if held is None:
                raise FileTrouble(f"Not even entry 1 of {campaign} can be read.", "Go back to a backup.") from None
            damage = error.message
        assert held
        file.write(_encoded(msgspec.structs.replace(line_of(held), seal=held.tip.seal)))
    return Exported(held.n, held.tip.seal, damage)


def _last(log: Log) -> int:
    """Damage can make the log seem to end anywhere. Unless its last entry is sound, read on until the damage."""
    try:
        return log.row(log.tip().n).n
    except DamagedFile:
        return FOREVER


def _encoded(line: JsonLine | dict[str, object]) -> bytes:
    return encode(line) + b"\n"


def write_story(view: View, story: Iterable[DatedFacts], path: str) -> int:
    """The story in words, for readers who may not have the log."""
    count = 0
    with open(path, "wb") as file:
        for entry, day, facts in story:
            rolls = [_roll(entry, check) for check in entry.checks]
            line = entry.summary() | {"date": entry.date, "day": day, "scene": entry.scene, "rolls": rolls}
            if facts:
                line["records"] = facts
            line["view"] = "players" if view.players else "narrator"
            file.write(_encoded(line))
            count += 1
    return count


def _roll(entry: EntryView, check: Check) -> dict[str, object]:
    return {
        "character": entry.name(check.who) if check.who else None,
        "kind": check.kind,
        "what": check.what,
        "faces": check.faces,
        "dropped": check.dropped,
        "total": check.total,
        "tn": check.tn,
        "says": check.result,
    }
