"""Commands, events, rolls and changes in the table's words."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from typing import Any

from msgspec.structs import asdict

from ...events import common as c
from ...events import corrections as k
from ...events.base import Data
from ...events.entry import Check, Modifier
from ...projections.ledger import Change
from ..prose import listed, numbered
from ..rules import names, sheet_keys
from ..rules.game import Game, Namer, Wording

UNNAMED = "Someone"


def _added(command: c.Add, name: Namer) -> str:
    first, count = command.first or 1, command.count or 0
    who = command.name + (f" {first}" if count else "") + (f" to {first + count - 1}" if count > 1 else "")
    return f"{who} {'join' if count > 1 else 'joins'} the story{aside(sheet_keys.written(command.keys))}"


def aside(text: str) -> str:
    return f": {text}" if text else ""


def do(cast: tuple[str, ...], name: Namer, verb: str) -> str:
    """`Ila rests`, `Ila and Oren rest`, or with nobody named `The party rests`."""
    return f"{listed(map(name, cast)) or 'The party'} {verb}{'s' * (len(cast) < 2)}"


def thing(name: Namer, id: str, otherwise: str) -> str:
    """The name of something that is no character, or other words for one that is secret or undone."""
    return otherwise if name(id) == UNNAMED else name(id)


def _adjusted(command: c.Adjust, name: Namer) -> str:
    amounts = ", ".join(f"{track} {amount:+}" for track, amount in command.amounts.items())
    return f"{name(command.who)}'s sheet is brought in line with paper{aside(amounts)}"


COMMON: dict[type[Data], Wording] = {
    c.Begin: "The campaign begins: {name}",
    c.Add: _added,
    c.AddMany: lambda x, name: f"{listed(sheet.name for sheet in x.sheets)} join the story",
    c.Set: lambda x, name: f"{name(x.who)}'s sheet changes{aside(sheet_keys.written(x.keys))}",
    c.Adjust: _adjusted,
    c.StartSession: lambda x, name: f"A session starts on {x.date}{aside(x.title)}",
    c.EndSession: "The session ends",
    c.Scene: "Scene: {title}",
    c.Note: "Note: {text}",
    c.Roll: "",
    c.SetRule: "House rule {name} is now {value}",
    k.Undo: lambda x, name: f"Undid {numbered(x.entries)}",
    k.Redo: "Brought back #{entry}",
    k.Amend: "Amended #{entry}",
    k.Insert: "Inserted after #{entry}",
    k.InsertScript: "Inserted a script, from #{first} on, after #{entry}",
    k.Accept: lambda x, name: f"Accepted {numbered(x.entries)} as played",
    k.Reveal: "Revealed #{entry}",
    c.CampaignBegan: "the campaign begins",
    c.CharacterAdded: "{name} joins",
    c.SheetSet: "{who}'s sheet changes",
    c.TrackAdjusted: "{who}'s {name} moves by {amount}",
    c.SessionStarted: "a session starts",
    c.SessionEnded: "the session ends",
    c.SceneStarted: "a scene starts",
    c.RuleChanged: "{name} becomes {value}",
}


@cache
def _wordings(game: Game) -> Mapping[type[Data], Wording]:
    return {**COMMON, **game.words()}


def say(game: Game, data: Data, name: Namer) -> str:
    """A command's headline, or an event's phrase. A headline that ends in a colon leads into its first roll."""
    wording = _wordings(game)[type(data)]
    if callable(wording):
        return wording(data, name)
    values = asdict(data)
    for field in names.people_of(type(data)):
        if isinstance(values[field], str):
            values[field] = name(values[field])
    return wording.format_map(values)


def sentence(text: str) -> str:
    return text if not text or text.rstrip("\"'’”)")[-1:] in ".!?…" else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def modifier_text(modifier: Modifier) -> str:
    return f"{modifier.amount:+} {modifier.source}".strip()


def check_label(check: Check, name: Namer) -> str:
    if check.kind in ("damage", "healing"):
        return capital(check.what) + (f" to {name(check.target)}" if check.target else "")
    if check.who:
        return f"{name(check.who)}, {check.what}"
    return capital(check.what) if check.kind != "roll" else check.what


def check_text(check: Check) -> str:
    """`3 3 [5] +3 Dexterity = 14 against 13. Success, 5 stunt points`"""
    faces = [str(face) for face in check.faces]
    if check.drama and faces:
        faces[-1] = f"[{faces[-1]}]"
    if faces and check.origin == "rolled":
        faces.insert(0, "rolled")
    if check.dropped:
        faces.append(f"(dropped {' '.join(map(str, check.dropped))})")
    modifiers = " ".join(map(modifier_text, check.modifiers))
    tn = "" if check.tn is None else f"against {check.tn}"
    if check.under:
        parts = [
            *faces,
            tn if faces else tn.replace("against", "TN"),
            f"({modifiers.removeprefix('+')})" * bool(modifiers and tn),
        ]
    else:
        summed = check.total is not None and len(check.faces) + len(check.modifiers) > 1
        parts = [*faces, modifiers if faces else modifiers.removeprefix("+"), f"= {check.total}" * summed, tn]
    return ". ".join(filter(None, (" ".join(filter(None, parts)), check.result)))


def _figure(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def change_text(game: Game, change: Change) -> str:
    label = game.tracks.get(change.track) or change.track.replace("_", " ")
    if change.track == "in the story":
        return "now in the story" if change.after else "no longer in the story"
    if change.track in ("state", "looks"):
        return f"now {change.after}"
    if isinstance(change.after, bool) and change.track in game.tracks:
        return f"{'now' if change.after else 'no longer'} {label}"
    if change.after == "":
        return f"{label} no longer {change.before}"
    if change.before == "":
        return f"{label} now {change.after}"
    moved = f"{_figure(change.before)} → {_figure(change.after)}"
    lost = f" ({change.lost} lost to the cap)" if change.lost else ""
    return f"{label} {moved if change.before != change.after else f'stays at {change.after}'}{lost}"


def changes_text(game: Game, changes: Iterable[Change], name: Namer) -> list[str]:
    """A sentence for each character."""
    entry = (change for change in changes if change.before is not None)
    return [
        f"{name(who) if who else 'The table'}: {', '.join(change_text(game, change) for change in theirs)}."
        for who, theirs in groupby(entry, lambda change: change.who)
    ]
