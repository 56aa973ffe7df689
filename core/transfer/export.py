"""An export in any format, into a file that appears whole or not at all."""

from collections.abc import Callable

from ..errors import Refusal
from ..progress import Progress, metered
from ..queries.view import View
from ..store.files import output_file
from ..store.log import Log
from . import Exported, export_csv, export_jsonl
from .earlier_outputs import StoryFormat, log_objection, story_objection
from .export_facts import told

FORMATS = ("jsonl", "csv", "sqlite")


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
    if format not in FORMATS:
        raise Refusal(f"There is no format called '{format[:40]}'.", "Choose jsonl, csv or sqlite.")
    if format == "jsonl" and not players:
        with output_file(path, log_objection, force=force, as_private_as=campaign) as draft:
            return export_jsonl.write_log(log, campaign, draft, progress)
    view, story_format = open_view(), _story_format(format)
    with output_file(
        path,
        lambda old, draft: story_objection(story_format, view, old),
        force=force,
        as_private_as=None if players else campaign,
    ) as draft:
        return Exported(story_format.write(view, metered(told(view), progress), draft))


def _story_format(name: str) -> StoryFormat:
    if name == "sqlite":
        from . import export_sqlite  # sqlite-utils is slow to import

        return StoryFormat(
            name,
            export_sqlite.write_sqlite,
            export_sqlite.read_sqlite,
            export_sqlite.marked_for_players,
            export_sqlite.from_first_release,
        )
    if name == "csv":
        return StoryFormat(
            name,
            export_csv.write_csv,
            export_csv.read_csv,
            export_csv.marked_for_players,
            export_csv.from_first_release,
        )
    return StoryFormat(
        name,
        export_jsonl.write_story,
        export_jsonl.read_story,
        export_jsonl.marked_for_players,
        export_jsonl.from_first_release,
    )
