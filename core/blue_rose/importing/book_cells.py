"""The books' headings and cells, such as `3 (Heavy Blades)`, rewritten as the keys that `add` takes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from ....projections.blue_rose.character import ABILITIES, FOCUS, IMPROVED_FOCUS
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Record
from ...rules.sheet_keys import MOST_ITEMS, split_list
from .. import weapon_keys
from ..tables import focuses
from . import book_lists
from .block_tokens import BRACKET, DASHES
from .book_lists import LONGEST_CELL, reads

# Those that are no key of a sheet are taken up here.
_SPELLINGS = {
    "stunts": "favored stunts, favoured stunts, favored stunt, favoured stunt",
    "weapon groups": "weapon groups, weapons groups, weapon group, weapons group, weapon training, weapons training",
    "class abilities": "class abilities, class powers, class features, specializations, specialisations, "
    "specialization, specialisation",
    "equipment": "equipment, items, gear",
    "threat": "threat, threat level",
    "special qualities": "special qualities",
    "listed focuses": "listed focuses",
    "weapons": "attacks",
    "race": "ancestry",
}
HEADINGS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_PARAGRAPHS = {
    **{key: key for key in ("arcana", "talents", "languages", "race", "background", "calling", "destiny", "fate")},
    **{"talent": "talents", "language": "languages", "goals": "goals", "weapons": "weapons", "attack": "weapons"},
    **{"focuses": "listed focuses", "stunts": "stunts"},
}
_LISTS = ("focuses", "improved_focuses", "talents", "arcana", "stunts", "trained", "weapons")


def paragraph_key(label: str) -> str | None:
    """The key for a stat block's `Label: list`, if it has one."""
    return HEADINGS.get(names.plain(label)) or _PARAGRAPHS.get(names.plain(label))


def respelled(record: Record) -> Record:
    new = replace(record, cells=[], items={}, unplaced=list(record.unplaced))
    for key, text in record.cells:
        _READERS.get(key, _as_it_is)(new, key, text.strip())
    if any(key == "threat" for key, _ in record.cells) and all(key != "kind" for key, _ in new.cells):
        new.cells.append(("kind", "npc"))
    held = set(map(names.plain, record.items))  # an actor's features may list its items again
    new.items = record.items | {name: number for name, number in new.items.items() if names.plain(name) not in held}
    lists = {key: ", ".join(text for each, text in new.cells if each == key) for key in _LISTS}
    single = [(key, text) for key, text in new.cells if key not in lists]
    return replace(new, cells=single + [(key, text) for key, text in lists.items() if text])


def _as_it_is(record: Record, key: str, text: str) -> None:
    record.cells.append((key, text))


def _kept(record: Record, key: str, text: str) -> None:
    record.unplaced.append((key.title(), text))


# Abilities and focuses


def focuses_in(brackets: str) -> Iterator[tuple[str, bool]]:
    """The focuses in `(Stamina, Running +3)`, each with whether it is improved."""
    for bracket in re.findall(BRACKET, brackets):
        for written in split_list(bracket[1:-1]):
            name, bonus = _with_bonus(re.sub(r"(?<=[a-z])- (?=[a-z])|^and ", "", written))
            yield re.sub(r"(?<=\w)- ", "-", name), bonus >= IMPROVED_FOCUS


def _with_bonus(focus: str) -> tuple[str, int]:
    found = re.search(r"(?i)\(?(?:\+ ?([23])|improved)\)?$", focus)
    return (focus[: found.start()].strip(), int(found[1] or IMPROVED_FOCUS)) if found else (focus, FOCUS)


def add_focus(record: Record, ability: str, name: str, improved: bool) -> None:
    """Put a focus under the ability that its source gives it. A name that no sheet can hold is kept as a note."""
    listed = focuses.spelled(ability, name)
    if re.search(r"[,;+\d]", name) or not reads("focuses", listed):
        record.unplaced.append((f"{ability.capitalize()} focus", name))
    else:
        record.cells.append(("improved_focuses" if improved else "focuses", listed))


def _ability(record: Record, key: str, text: str) -> None:
    score, bracket, rest = text.partition("(")
    if bracket and not (score and len(text) <= LONGEST_CELL and re.fullmatch(rf"(?:{BRACKET}\s*+)++", bracket + rest)):
        raise Refusal(f"{key}: Cannot read '{text[:40]}'.", "Write it like 3 (Heavy Blades).")
    record.cells.append((key, score.translate(DASHES)))
    for name, improved in focuses_in(bracket + rest):
        add_focus(record, key, name, improved)


def _focuses(record: Record, key: str, text: str) -> None:
    for written in split_list(text):
        ability, bracket, rest = written.partition("(")
        if bracket and rest.endswith(")") and _with_bonus(written)[0] != ability.strip():
            each = [(f"{ability}({name})", improved) for name, improved in focuses_in(bracket + rest)]
        else:
            name, bonus = _with_bonus(written)
            each = [(name, bonus >= IMPROVED_FOCUS)]
        record.cells += [("improved_focuses" if improved else key, name) for name, improved in each]


def _listed_focuses(record: Record, key: str, text: str) -> None:
    """A stat block's paragraph of focuses. Unlike a spreadsheet's cell, it is not refused for an unknown one."""
    for item in book_lists.items(record, "focuses", text):
        if reads("focuses", _with_bonus(item)[0]):
            _focuses(record, "focuses", item)
        else:
            _kept(record, "focuses", item)


# Figures


def _figure(record: Record, key: str, text: str) -> None:
    found = re.fullmatch(r"(\d++) *+[,/]? *+([(a-zA-Z].*+)", text)
    record.cells.append((key, found[1] if found else text))
    for aside in split_list(re.sub(r"[()]", ",", found[2])) if found else ():
        flying = re.fullmatch(r"(?i)(\d*+) ?(?:flying|flight|fly):? ?(\d*+)", aside)
        if found and flying and key == "speed":
            record.cells.append(("flying", flying[1] or flying[2] or found[1]))
        else:
            record.unplaced.append((key.capitalize(), aside))


def _weapons(record: Record, key: str, text: str) -> None:
    earlier = [item for cell, listed in record.cells if cell == key for item in split_list(listed)]
    if len(earlier) > MOST_ITEMS:
        raise Refusal("It has too many weapons.", f"The limit is {MOST_ITEMS}.")
    items = [re.sub(r"\((\d++/\d++)\)$", r"\1", item) for item in weapon_keys.parted(text)]
    record.cells.append((key, ", ".join(_told_apart([*earlier, *items])[len(earlier) :])))


def _told_apart(weapons: list[str]) -> list[str]:
    """A weapon is chosen by its name, so another of that name with other figures becomes `Axe 2`."""
    named: dict[str, str] = {}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    found = []
    for weapon in weapons:
        name, colon, figures = weapon.partition(":")
        free = name
        while named.setdefault(free.casefold(), figures) != figures and colon:
            free = f"{name} {next(numbers[name.casefold()])}"
        found.append(free + colon + figures)
    return found


_READERS: dict[str, Callable[[Record, str, str], None]] = {
    **dict.fromkeys(ABILITIES, _ability),
    **dict.fromkeys(("speed", "health", "defense", "armor"), _figure),
    **dict.fromkeys(("threat", "special qualities"), _kept),
    **dict.fromkeys(("talents", "arcana", "class abilities"), book_lists.read_names),
    "weapon groups": book_lists.read_groups,
    "focuses": _focuses,
    "listed focuses": _listed_focuses,
    "weapons": _weapons,
    "stunts": book_lists.read_stunts,
    "equipment": book_lists.read_equipment,
}
