"""`status` and `sheet` on a terminal, for any game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...core.prose import counted
from ...core.wording.common.days import today
from ...core.wording.common.items import so_many
from ...events.common import TEXTS
from ...projections.state import Sheet
from ..framework import registry
from . import output

MOST_DEAD_SHOWN = 3
NAME_WIDTH = 18
TEXT_WIDTH = 62


def heading(status: dict[str, Any]) -> str:
    session = f"Session {status['session']}" + (f": {status['title']}" if status["title"] else "")
    between = "Between sessions" if status["session"] else ""
    parts = [status["name"], session if status["in_session"] else between]
    return " · ".join(filter(None, (*parts, status["scene"], today(status["day"], status["date"]))))


def belongings(items: Mapping[str, int]) -> str:
    return ", ".join(so_many(count, item) for item, count in items.items())


def turn_order(status: dict[str, Any]) -> str:
    order = ", ".join(f"[{name}]" if name == status["turn"] else name for name in status["order"])
    title = f"{status['encounter_title']}, round" if status["encounter_title"] else "Round"
    return f"{title} {status['round']}: {order}" if status["round"] else ""


def status_lines(status: dict[str, Any], everyone: bool = False) -> Iterator[str]:
    display = registry.display(status["system"])
    yield from filter(None, (heading(status), turn_order(status), *display.table(status), *status.get("reminders", ())))
    sheets = sorted(
        status["characters"].items(), key=lambda item: (item[1]["kind"] != "pc", not item[1].get("on_stage", True))
    )
    dead = [
        name for name, sheet in sheets if sheet["kind"] != "pc" and sheet.get("state", sheet.get("looks")) == "dead"
    ]
    left_out = set(dead) if len(dead) > MOST_DEAD_SHOWN and not everyone else set()
    shown = [(name, sheet) for name, sheet in sheets if name not in left_out]
    if not (sheets or status.get("off_stage")):
        yield "Nobody is here yet. Add a character with `rosebook add NAME KEY=VALUE...`."
        return
    rows = [["", *display.columns]]
    for name, sheet in shown:
        short = name if len(name) <= NAME_WIDTH else name[: NAME_WIDTH - 1] + "…"
        rows.append([short] if "looks" in sheet else [short, *(str(cell(sheet)) for cell in display.columns.values())])
    header, *lines = output.table(rows)
    yield from ("", header)
    for line, (_, sheet) in zip(lines, shown, strict=True):
        if "looks" in sheet:
            yield f"{line:<{max(len(row[0]) for row in rows)}}  {sheet['looks']}"
        else:
            yield line
            yield from (f"    {remark}" for remark in display.remarks(sheet))
    if left_out:
        yield f"And {counted(len(dead), 'dead NPC')}."
    if status["purse"]:
        yield f"The party has {belongings(status['purse'])}."
    if status.get("off_stage"):
        yield f"{counted(status['off_stage'], 'NPC')} off stage: see `rosebook status --all`."


def sheet_lines(system: str, sheet: Sheet) -> Iterator[str]:
    if "looks" in sheet:
        yield f"{sheet['name']}: {sheet['looks']}."
        return
    kind = {"pc": sheet["player"] and f"played by {sheet['player']}", "npc": "NPC", "major": "major NPC"}[sheet["kind"]]
    about = ", ".join(filter(None, (kind, registry.absence(sheet))))
    yield sheet["name"] + (f" ({about})" if about else "")
    sections = [*registry.display(system).sections(sheet), *_wrapped("Items", belongings(sheet.get("items", {})))]
    sections += [
        *_wrapped("Summary", sheet.get("summary", "")),
        *_wrapped("Aliases", ", ".join(sheet.get("aliases", ()))),
    ]
    sections += (section for key in TEXTS for section in _wrapped(key.capitalize(), sheet.get(key, "")))
    yield from output.table([[label, text] for label, text in sections if text], "  ")


@lru_cache(maxsize=512)  # a report shows the same sheet again and again
def wrap(text: str, width: int, indent: str = "") -> Sequence[str]:
    """A text's lines. `indent` goes before all but the first."""
    if 0 < len(text) <= width and text.isprintable() and text[-1] != " ":  # most fit, and need not wait for the import
        return [text]
    import textwrap

    return textwrap.wrap(text, width, subsequent_indent=indent)


def _wrapped(label: str, text: str) -> Iterator[tuple[str, str]]:
    return listing(label, (line for paragraph in text.splitlines() for line in wrap(paragraph, TEXT_WIDTH)))


def listing(label: str, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Sections of a sheet: one text to a line, under one label."""
    return (("" if index else label, text) for index, text in enumerate(texts))
