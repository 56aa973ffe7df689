"""An export in any format, into a file that appears whole or not at all."""

from collections.abc import Callable

from ..errors import Refusal
from ..progress import Progress, metered
from ..queries.view import View
from ..store.journals import refuse_leftovers
from ..store.log import Log
from . import Exported, export_csv, export_jsonl, stamps
from .export_facts import told

FRAMES = {"jsonl": stamps.LAST_KEY, "csv": stamps.LAST_CELL, "sqlite": stamps.AFTER_LAST_PAGE}


def export(
    log: Log,
    campaign: str,
    open_view: Callable[[], View],
    format: str,
    path: str,
    players: bool,
    force: bool,
    progress: Progress,
) -> Exported:
    if format == "markdown":
        from .vault.folder import export_vault

        return export_vault(open_view(), campaign, path, force, progress)
    if format not in FRAMES:
        raise Refusal(f"There is no format called '{format[:40]}'.", "Choose jsonl, csv, sqlite or markdown.")
    if format == "jsonl" and not players:
        return export_jsonl.save_log(log, campaign, path, force, progress)
    view, write = open_view(), export_csv.write_csv if format == "csv" else export_jsonl.write_story
    if format == "sqlite":
        from .export_sqlite import write_sqlite  # sqlite-utils is slow to import

        refuse_leftovers(path)
        write = write_sqlite
    stamp = stamps.Stamp(f"{format} export", view.seal, players)
    with stamps.stamped_file(path, stamp, log, FRAMES[format], force=force) as draft:
        return Exported(write(view, metered(told(view), progress), draft))
