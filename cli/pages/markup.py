"""The markup of a sheet, the turn order and an entry. A report makes thousands of each, which templates do too slowly.

Every value that goes into it passes through `_text`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from ...core.wording import phrasing
from ...core.wording.entry_view import EntryView
from ...core.wording.layout import RollRow, lay_out
from ...events import common, corrections
from ...events.base import Faces
from ...projections.state import Sheet
from ..framework import registry
from ..render.sheets import belongings

_GENRES = {
    common.Begin: "session",
    common.StartSession: "session",
    common.EndSession: "close",
    common.Scene: "scene",
    common.Note: "note",
}
_remembered = lru_cache(maxsize=4096, typed=True)
_display = _remembered(registry.display)


@_remembered
def _text(value: object) -> str:
    return str(escape(value))


# Sheets


def sheet(system: str, sheet: Sheet, acting: bool = False) -> Markup:
    """One character, from a sheet's JSON."""
    return Markup("\n".join(sheet_lines(system, sheet, acting)))


def sheet_lines(system: str, sheet: Sheet, acting: bool = False) -> list[str]:
    hero, gone = sheet["kind"] == "pc", sheet.get("state", sheet.get("looks")) == "dead"
    classes = f"sheet{'' if hero else ' npc'}{' acting' if acting else ''}{' gone' if gone else ''}"
    name, label = _text(sheet["name"]), _text(sheet.get("looks", sheet.get("player") if hero else "NPC"))
    return [
        f'<article class="{classes}" data-name="{name}">',
        f"<header><h3>{name}</h3><span>{label}</span></header>",
        *(() if "looks" in sheet else _numbers(system, sheet)),
        "</article>",
        "",
    ]


def _numbers(system: str, sheet: Sheet) -> list[str]:
    display = _display(system)
    figures = {label: cell(sheet) for label, cell in display.columns.items()}
    remarks = [f'<li class="condition">{_text(condition)}</li>'] if (condition := figures.pop("", "")) else []
    remarks += [f"<li>{_text(remark)}</li>" for remark in display.remarks(sheet)]
    return [
        '<dl class="figures">',
        *map(_figure, figures, figures.values()),
        "</dl>",
        f'<ul class="remarks">{"".join(remarks)}</ul>',
        '<details><summary>Whole sheet</summary><dl class="sections">',
        *[_section(label, text) for label, text in display.sections(sheet) if text],
        *([_section("Items", belongings(sheet["items"]))] if sheet.get("items") else ()),
        *[_section(key.capitalize(), sheet[key], typed=True) for key in common.TEXTS if sheet.get(key)],
        "</dl></details>",
    ]


def figure(label: str, value: object) -> Markup:
    """A figure under its label. One like `12/30` gets a meter."""
    return Markup(_figure(label, value))


@_remembered
def _figure(label: str, value: object) -> str:
    shown = _text(value)
    now, _, most = shown.partition("/")
    if now.isdecimal() and most.isdecimal() and int(most):
        shown = f'{now}<small>/{most}</small><meter value="{now}" max="{most}" aria-hidden="true"></meter>'
    return f"<div><dt>{_text(label)}</dt><dd>{'–' if shown == '-' else shown}</dd></div>"


@_remembered
def _section(label: str, text: str, typed: bool = False) -> str:
    start = '<dd class="typed">' if typed else "<dd>"
    return f"<dt>{_text(label)}</dt>{start}{_text(text)}</dd>"


# The table


def order(status: Mapping[str, Any]) -> Markup:
    """The turn order, and whatever else the game says of the table as a whole."""
    lines = []
    if status["round"]:
        heading = f"{title}, round" if (title := status.get("encounter_title")) else "Round"
        lines.append(f'<div class="order"><b>{_text(heading)} {_text(status["round"])}</b><ol aria-label="Turn order">')
        for name in status["order"]:
            current = ' aria-current="true"' if name == status["turn"] else ""
            lines.append(f"<li{current}>{_text(name)}</li>")
        lines.append("</ol></div>")
    asides = list(_display(status["system"]).table(status))
    if status.get("purse"):
        asides.append(f"The party has {belongings(status['purse'])}.")
    lines += [f'<p class="aside">{_text(aside)}</p>' for aside in asides]
    return Markup("".join([f"{line}\n" for line in lines]))


def place(status: Mapping[str, Any]) -> str:
    """Where play stands, as the replay heads its log."""
    if status["in_session"]:
        session = f"Session {status['session']}" + (f": {status['title']}" if status["title"] else "")
    else:
        session = "Between sessions" if status["session"] else "Before the first session"
    scene = f" <em>{_text(status['scene'])}</em>" if status["scene"] else ""
    return f'<p class="where"><span>{_text(session)}</span>{scene}</p>\n{order(status)}'


# Entries


def genre(entry: EntryView) -> str:
    """How an entry is set, where it is not plain play."""
    return "correction" if isinstance(entry.command, corrections.Correction) else _GENRES.get(type(entry.command), "")


def entry_text(entry: EntryView) -> Markup:
    """What an entry says, without its number."""
    return Markup("".join(_entry_parts(entry)))


def step(entry: EntryView, corrected_by: Sequence[EntryView] = ()) -> str:
    """An entry in the replay, with the corrections that changed it."""
    parts, verb = list(_entry_parts(entry)), "Corrected" if entry.standing else "Undone"
    for each in corrected_by:
        n, why = _text(each.entry), f": {_text(each.remarks.why)}" if each.remarks.why else ""
        parts.append(f'<small class="reason">{verb} by <a href="#e{n}">#{n}</a>{why}</small>')
    return "".join(parts)


def struck(text: str) -> str:
    return f"<del>{_text(text)}</del>"


def _entry_parts(entry: EntryView) -> Iterator[str]:
    command, layout = entry.command, lay_out(entry)
    if isinstance(command, common.Note):
        yield f"<p>{_text(command.text)}</p>"
    elif isinstance(command, common.Scene):
        yield f"<p>{_text(command.title)}</p>"
    elif layout.simple and layout.rows and (working := _working(layout.rows[0])):
        yield f'<p>{_text(layout.headline)}: <span class="working">{working}</span></p>'
    else:
        yield f"<p>{_text(phrasing.sentence(layout.headline))}</p>"
        if layout.rows and not layout.simple:
            yield f'<dl class="rolls">{"".join(map(_roll, layout.rows))}</dl>'
    for note in layout.notes:
        yield f'<p class="also">{_text(note)}</p>'
    for effect in layout.effects:
        yield f"<ins>{_text(effect[:-1])}</ins>"
    if entry.remarks.overrule:
        yield f"<small>Overruled: {_text(entry.remarks.overrule)}</small>"
    if entry.remarks.why:
        yield f"<small>Why: {_text(entry.remarks.why)}</small>"
    if entry.secret:
        yield "<mark>secret</mark>"
    if entry.inserted:
        yield "<mark>inserted</mark>"
    if not entry.standing:
        yield '<mark class="off">undone</mark>'


def _roll(row: RollRow) -> str:
    return f'<dt>{_text(row.label)}</dt> <dd><b>{_text(row.result)}</b></dd> <dd class="working">{_working(row)}</dd> '


def _working(row: RollRow) -> str:
    """A row's detail, with its faces drawn as dice."""
    return _dice(row.check.faces, row.check.drama) + _text(row.in_words(faces=False))


@_remembered
def _dice(faces: Faces, drama: bool) -> str:
    dice = "".join(f"<i>{_text(face)}</i> " for face in faces)
    return f'<span class="dice{" drama" if drama else ""}">{dice}</span> ' if dice else ""
