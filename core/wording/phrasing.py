"""Commands, events, rolls and changes in the table's words."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec.structs import asdict

from ...events.base import PARTY, Data, Faces, is_plural
from ...events.common.characters import TEXTS
from ...events.entry import Check, Modifier, Origin
from ...projections.ledger import Change
from ..history.blanks import UNNAMED as UNNAMED
from ..prose import listed
from ..rules import people
from ..rules.game import Game, Namer, Wording, subject_of

AMOUNTS = ("damage", "healing")
_REMEMBERED = 4096  # pieces of a roll in words. A long story has the same faces and modifiers again and again.
_PLURALS = {"is": "are", "has": "have", "does": "do", "goes": "go", "misses": "miss", "flies": "fly"}


def aside(text: str) -> str:
    return f": {text}" if text else ""


def do(cast: tuple[str, ...], name: Namer, verb: str) -> str:
    """A cast with its verb: `Ila rests`, `Ila and Oren rest`, or with nobody named `The party rests`."""
    subject = listed(map(name, cast)) or "The party"
    several = len(cast) > 1 or "," in "".join(cast)
    if cast and cast[0].startswith("*"):
        several, subject = several or subject.startswith("those "), capital(subject)
    return f"{subject} {verb}{'' if several else 's'}"


def plural_verb(deed: str) -> str:
    """`are healed`, from `is healed`."""
    verb, space, rest = deed.partition(" ")
    return (_PLURALS.get(verb) or verb.removesuffix("s")) + space + rest.replace("and is ", "and are ")


def thing(name: Namer, id: str, otherwise: str) -> str:
    """The name of something that is no character, or other words for one that is secret or undone."""
    known = name(id)
    return otherwise if known == UNNAMED else known


@cache
def wording_of(game: Game, kind: type[Data]) -> Wording:
    """How a command or event is put into words. Its module of wording is imported when first needed."""
    if kind in game.commands or kind in game.events:
        return game.words()[kind]
    wording: Wording = import_module(f".common.{subject_of(kind)}", __package__).WORDS[kind]
    return wording


def say(game: Game, data: Data, name: Namer) -> str:
    """A command's headline, or an event's phrase. A headline that ends in a colon leads into its first roll."""
    wording = wording_of(game, type(data))
    text = _filled(wording, data, name) if isinstance(wording, str) else wording(data, name)
    who = getattr(data, "who", None)
    if not (who and is_plural(who) and text.startswith(subject := name(who))):
        return text
    if text.startswith(" ", len(subject)) and ("," in who or subject.startswith("those ")):
        text = f"{subject} {plural_verb(text[len(subject) + 1 :])}"
    return capital(text) if who.startswith("*") else text


def _filled(template: str, data: Data, name: Namer) -> str:
    if "{" not in template:
        return template
    values = asdict(data)
    for field in people.people_of(type(data)):
        if isinstance(values[field], str):
            values[field] = name(values[field])
    return template.format_map(values)


def sentence(text: str) -> str:
    return text if not text or text.rstrip("\"'’”)")[-1:] in ".!?…" else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def modifier_text(modifier: Modifier) -> str:
    if modifier.working:
        return f"→ {modifier.working}"
    return f"{modifier.amount:+} {modifier.source}".strip()


def _step_text(modifier: Modifier, kind: str, origin: Origin) -> str:
    """A modifier as it is read aloud. Halving is stored as the amount that it takes off."""
    if modifier.source == "untrained" and kind == "damage":
        return "(the extras halved, untrained)" if origin == "called" else "halved (untrained)"
    if modifier.source == "pierced armour":
        return f"{modifier.amount:+} armour (halved)"
    return modifier_text(modifier)


@lru_cache(maxsize=_REMEMBERED)
def _steps_text(modifiers: tuple[Modifier, ...], kind: str, origin: Origin) -> str:
    return " ".join([_step_text(each, kind, origin) for each in modifiers])


@lru_cache(maxsize=_REMEMBERED)
def _modifiers_text(modifiers: tuple[Modifier, ...]) -> str:
    return " ".join(map(modifier_text, modifiers))


def check_label(check: Check, name: Namer) -> str:
    if check.kind in ("damage", "healing"):
        return capital(check.what) + (f" to {name(check.target)}" if check.target else "")
    if check.who:
        return f"{name(check.who)}, {check.what}"
    return capital(check.what) if check.kind != "roll" else check.what


def check_text(check: Check) -> str:
    """A roll in words: `3 3 [5] +3 Dexterity = 14 against 13. Success, 5 stunt points`"""
    arithmetic, result = _arithmetic(check, _modifiers_text(check.modifiers)), check.result
    return f"{arithmetic}. {result}" if arithmetic and result else arithmetic or result


def working(check: Check) -> str:
    """A roll up to its result, to be read aloud: `4 3 +2 Strength halved (untrained) = 4`"""
    return _arithmetic(check, _steps_text(check.modifiers, check.kind, check.origin) if check.modifiers else "")


@lru_cache(maxsize=_REMEMBERED)
def _faces_text(faces: Faces, dropped: Faces, drama: bool, origin: Origin) -> str:
    words = [str(face) for face in faces]
    if drama and words:
        words[-1] = f"[{words[-1]}]"
    if words and origin == "rolled":
        words.insert(0, "rolled")
    if dropped:
        words.append(f"(dropped {' '.join(map(str, dropped))})")
    return " ".join(words)


def _arithmetic(check: Check, modifiers: str) -> str:
    text = _faces_text(check.faces, check.dropped, check.drama, check.origin)
    if check.under:
        if check.tn is None:
            return text
        text = f"{text} against {check.tn}" if text else f"TN {check.tn}"
        return f"{text} ({modifiers.removeprefix('+')})" if modifiers else text
    if modifiers:
        text = f"{text} {modifiers}" if text else modifiers.lstrip("+→ ")
    terms = len(check.faces) + len(check.modifiers)
    if check.total is not None and (terms > 1 or (check.modifiers and check.modifiers[0].working)):
        text = f"{text} = {check.total}" if text else f"= {check.total}"
    if check.tn is not None:
        text = f"{text} against {check.tn}" if text else f"against {check.tn}"
    return text


def _figure(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def change_text(game: Game, change: Change) -> str:
    track, before, after = change.track, change.before, change.after
    if change.item:
        return f"{track} {before} → {after}"
    label = game.tracks.get(track) or track.replace("_", " ")
    if track == "in the story":
        return "now in the story" if after else "no longer in the story"
    if track in TEXTS:
        return f"{label} changed"
    if track in ("state", "looks"):
        return f"now {after}"
    if isinstance(after, bool) and track in game.tracks:
        return f"{'now' if after else 'no longer'} {label}"
    if after == "":
        return f"{label} no longer {before}"
    if before == "":
        return f"{label} now {after}"
    moved = f"{label} stays at {after}" if before == after else f"{label} {_figure(before)} → {_figure(after)}"
    return f"{moved} ({change.lost} lost to the cap)" if change.lost else moved


def moved_text(game: Game, changes: Iterable[Change]) -> str:
    """What changed on one sheet."""
    return ", ".join([change_text(game, change) for change in changes if change.before is not None])


def changes_text(game: Game, changes: Iterable[Change], name: Namer) -> list[str]:
    """A sentence for each character."""
    moved = [change for change in changes if change.before is not None]
    return [
        f"{'The party' if who == PARTY else name(who) if who else 'The table'}: {moved_text(game, theirs)}."
        for who, theirs in groupby(moved, attrgetter("who"))
    ]
