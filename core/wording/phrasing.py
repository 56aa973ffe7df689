"""Commands, events, rolls and changes in the table's words."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec.structs import asdict

from ...events.base import AND, PARTY, Data, Faces
from ...events.common.characters import TEXTS
from ...events.entry import Check, Modifier, Origin
from ...projections.ledger import Change
from ..history.blanks import UNNAMED as UNNAMED
from ..prose import listed
from ..rules import people
from ..rules.game import Game, Lead, Namer, Wording, subject_of

AMOUNTS = ("damage", "healing")
_REMEMBERED = 4096  # pieces of a roll in words. A long story has the same faces and modifiers again and again.
_ENDINGS = {False: {"s": "s", "es": "es", "is": "is"}, True: {"s": "", "es": "", "is": "are"}}


def aside(text: str) -> str:
    return f": {text}" if text else ""


@cache
def agreeing(verb: str, several: bool = False) -> str:
    """`misses` or `miss`, from `miss{es}`. The others are `{s}` and `{is}`."""
    return verb.format_map(_ENDINGS[several])


def subject(who: str, name: Namer) -> str:
    """A character or a word for several, at the start of a sentence."""
    return capital(name(who)) if who[:1] == "*" else name(who)


def does(who: str, name: Namer, verb: str) -> str:
    """A character or a word for several with a verb, as `agreeing` takes it. The party and a group count as one."""
    return f"{subject(who, name)} {agreeing(verb, AND in who or people.by_result(who))}"


def do(cast: tuple[str, ...], name: Namer, verb: str) -> str:
    """A cast with a regular verb: `Ila rests`, `Ila and Oren rest`, or with nobody named `The party rests`."""
    if len(cast) < 2:
        return does(cast[0] if cast else PARTY, name, verb + "{s}")
    return f"{listed([subject(cast[0], name), *map(name, cast[1:])])} {verb}"


def on(who: str | None, name: Namer, *targets: str) -> str:
    """Those to whom someone does something: `Kel and themself`."""
    others = [name(id) for id in targets if id != who]
    return listed([*others, "themself"] if who in targets else others)


def for_nights(cast: tuple[str, ...], name: Namer, nights: int) -> str:
    """`The party rests for 7 nights`, or nothing for one."""
    return f"{do(cast, name, 'rest')} for {nights} nights" if nights > 1 else ""


def testing(who: str, name: Namer, what: str) -> Lead:
    """The words of a plain test, which its outcome makes `Ila succeeds at Trade`."""
    return Lead(f"{subject(who, name)}, {what}", tested=what)


def taking(who: str, name: Namer, verb: str, what: str) -> Lead:
    """The words of a command that only harms or heals, which its amount makes `Aria takes 7 damage`."""
    start = does(who, name, verb)
    return Lead(f"{start} {what}", around=(start, what))


def healed(who: str, name: Namer) -> Lead:
    """As `taking`: `Aria is healed by 7`."""
    start = does(who, name, "{is} healed")
    return Lead(start, around=(f"{start} by", ""))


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


def lead_of(game: Game, command: Data, name: Namer) -> Lead:
    """A command's words, for a headline that tells of its rolls."""
    words = _worded(game, command, name)
    return Lead(words, not words) if isinstance(words, str) else words


def say(game: Game, data: Data, name: Namer) -> str:
    """A command's own words, or an event's phrase."""
    words = _worded(game, data, name)
    return words if isinstance(words, str) else words.words


def _worded(game: Game, data: Data, name: Namer) -> str | Lead:
    wording = wording_of(game, type(data))
    return _filled(wording, data, name) if isinstance(wording, str) else wording(data, name)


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


def _modifier_text(modifier: Modifier, origin: Origin) -> str:
    """A modifier as it is read aloud. Halving is stored as the amount that it takes off."""
    if modifier.working:
        return f"→ {modifier.working}"
    if modifier.kind == "halving":
        return f"(the extras halved, {modifier.source})" if origin == "called" else f"halved ({modifier.source})"
    return f"{modifier.amount:+} {'armour (halved)' if modifier.kind == 'pierced' else modifier.source}".strip()


@lru_cache(maxsize=_REMEMBERED)
def _modifiers_text(modifiers: tuple[Modifier, ...], origin: Origin) -> str:
    return " ".join([_modifier_text(each, origin) for each in modifiers])


def check_label(check: Check, name: Namer) -> str:
    if check.kind in ("damage", "healing"):
        return capital(check.what) + (f" to {name(check.target)}" if check.target else "")
    if check.who:
        return f"{name(check.who)}, {check.what}"
    return capital(check.what) if check.kind != "roll" else check.what


def check_text(check: Check) -> str:
    """A roll in words: `3 3 [5] +3 Dexterity = 14 against 13. Success, 5 stunt points`"""
    arithmetic, result = working(check), check.result
    return f"{arithmetic}. {result}" if arithmetic and result else arithmetic or result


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


def working(check: Check, faces: bool = True) -> str:
    """A roll up to its result, to be read aloud: `4 3 +2 Strength halved (untrained) = 4`"""
    modifiers = _modifiers_text(check.modifiers, check.origin) if check.modifiers else ""
    text = _faces_text(check.faces if faces else (), check.dropped, check.drama, check.origin)
    if check.under:
        if check.tn is None:
            return text
        text = f"{text} against {check.tn}".lstrip() if text or check.faces else f"TN {check.tn}"
        return f"{text} ({modifiers.removeprefix('+')})" if modifiers else text
    if modifiers:
        text = f"{text} {modifiers}".lstrip() if text or check.faces else modifiers.lstrip("+→ ")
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
