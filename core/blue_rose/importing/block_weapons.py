"""The weapon table of a stat block. Its rows are found by their attack rolls, wherever the lines break."""

import re
from collections.abc import Callable

from ...errors import Refusal
from ...rules.importer import Cells
from .block_tokens import ABILITY, BRACKET, DASHES

# The bonus that a character has with an ability, and perhaps a focus.
Bonus = Callable[[str, str], int]

TABLE_HEADING = r"(?i:(?:weapons?|attacks?)\s++(?:attack(?:\s*+roll)?|to\s++hit|roll)\s++damage(?:\s++range)?:?)"
_ADDED = rf"\d{{1,3}}+d\d{{1,3}}+|\d{{1,4}}+(?!/)|(?:{ABILITY}|str|per|will?)\b"
_DICE = rf"(?i:\d{{0,3}}+d\d{{1,3}}+(?:\s*+(?:[+-]|plus\b)\s*+(?:{_ADDED}))*+)"
_ATTACK = (
    rf"[+-] ?\d{{1,3}}+(?![d\d])|(?<!\S)(?:\d{{1,3}}+(?=\s++{_DICE})|-(?!\S)|N/A|(?i:{ABILITY})\b(?:\s*+{BRACKET})?)"
)
_NAME = rf"(?:\d (?=[A-Z]))?(?:{BRACKET}|x\d|[^\d()\[\]+]){{1,80}}?"
_ROW = rf"(?P<name>{_NAME})\s*+(?P<attack>{_ATTACK})(?!\s*+(?:{_ATTACK})\s++{_DICE})[\s,]*+"
_DAMAGE = rf"(?P<dice>{_DICE})|(?P<flat>\d{{1,3}}+(?![\d/]))|-|[^\W\d]++"
# What may follow damage before the next weapon's name, which starts with a capital.
_REMARK = rf"(?:\s*+(?:{BRACKET}|\d++/\d++|(?i:penetrating|yards|below)\b|[+,/] *+[a-z]++|[a-z][\w-]*+))*+"
_YARDS = r"(?: ?(?:yards?|yds?\.?))?"
_RANGE = (
    rf"(?i)[(\[]?(?:(?:short )?range:? |short:? )?(\d{{1,4}}){_YARDS}"
    rf"(?: ?[/,-] ?(?:long(?: range)?:? )?(\d{{1,4}}){_YARDS})?(?: range)?[)\]]?"
)


def read_weapons(text: str, bonus: Bonus) -> tuple[list[str], Cells, str]:
    """The weapons at the start of a text, the rows that make no weapon, and the text after the table."""
    heading = re.match(TABLE_HEADING, text)
    at, plain = heading.end() if heading else 0, _as_in_a_table(text)
    weapons: list[str] = []
    unplaced: Cells = []
    while row := re.compile(rf"[\s,;]*+{_ROW}").match(plain, at):
        name, damage = " ".join(row["name"].split()).strip(" :#-"), re.compile(_DAMAGE).match(plain, row.end())
        if not (damage and name) or re.match(r"[+-] ?\d", plain[row.end() : row.end() + 3]):
            break
        if not damage["dice"] and (not heading or len(name.split()) > 4):
            break  # prose
        at = _row_end(plain, damage.end())
        remark = " ".join(plain[damage.end() : at].split()).strip(" ,;")
        attack = _attack(row["attack"], bonus)
        if attack is None or not (damage["dice"] or damage["flat"]):
            unplaced.append((name, " ".join(plain[row.start("attack") : at].split())))
            continue
        name, features, remark = _features(name, remark)
        weapons.append(" ".join((f"{name}: {attack:+}", _damage(damage[0], bonus), *features)))
        unplaced += [(name, remark)] if remark else []
    _check_nothing_left(plain[at:], bool(heading))
    return weapons, unplaced, text[at:]


def starts_with_figures(text: str) -> bool:
    """Whether a text starts with an attack and its damage."""
    return bool(re.match(r" *+\S?\d++[, ]++\d*+d\d", _as_in_a_table(text)))


def _as_in_a_table(text: str) -> str:
    """Text of the same length, with blanks for the words and brackets of `+4 to hit (1d6+3 damage)`."""
    spelled_out = rf"(?i)([+-]\d++)( to hit)?(,? )(?:(\()({_DICE})((?: damage)?\))|({_DICE})( damage)?)"
    blanked = (2, 4, 6, 8)
    return re.sub(
        spelled_out,
        lambda row: "".join(" " * len(part) if n in blanked else part for n, part in enumerate(row.groups(""), 1)),
        text.translate(DASHES),
    )


def _row_end(text: str, at: int) -> int:
    """A row takes the rest of its line, unless another row starts there."""
    rest = text[at : at + 200].partition("\n")[0]
    if not re.search(_ATTACK, re.sub(BRACKET, "", rest)) and len(rest.split()) < 8:
        wraps = len(rest.split()) == 1 and rest.strip().istitle() and re.match(r"\s*+[+-]", text[at + len(rest) :])
        at += 0 if wraps or rest.count("(") > rest.count(")") else len(rest)
    remark = re.compile(_REMARK).match(text, at, at + 400)
    assert remark
    if re.compile(rf"\s*+(?:{_ATTACK})").match(text, remark.end()):  # those words were the next weapon's name
        return max(at, text.rfind("\n", at, remark.end()))
    return remark.end()


def _check_nothing_left(rest: str, in_table: bool) -> None:
    start = " ".join(rest[:200].split()[:8])
    if in_table and re.search(rf"(?<!\S)(?:{_DICE}|[+-]\d)", start) and not re.search(r"\b[a-z]++ [a-z]++ ", start):
        raise Refusal(f"Its weapons cannot be read from '{start}' on.", "Write each like: Long Sword +5 2d6+2")


def _attack(written: str, bonus: Bonus) -> int | None:
    if written[-1].isdecimal():
        return int(written.replace(" ", ""))
    ability, _, focus = written.partition("(")
    return None if written in ("-", "N/A") else bonus(ability.strip(), " ".join(focus.rstrip(")").split()))


def _damage(written: str, bonus: Bonus) -> str:
    closed_up = "".join(written.lower().replace("plus", "+").split())
    return re.sub(r"([+-])([a-z]{3,})", lambda term: f"{int(term[1] + '1') * bonus(term[2], ''):+}", closed_up)


def _features(name: str, remark: str) -> tuple[str, list[str], str]:
    """A weapon's name, its range and the like, and whatever else was said after its damage."""
    features: list[str] = []
    parts = re.findall(rf"{BRACKET}|[^(\[]++", remark)
    for part in [*re.findall(BRACKET, name), *parts]:
        found = re.fullmatch(_RANGE, part.strip())
        if found and not features and (found[2] or re.search("(?i)y|range", part)):
            features.append(f"{found[1]}/{found[2] or found[1]}")
            name, remark = name.replace(part, ""), remark.replace(part, "")
    remark, penetrating = re.subn(r"(?i)^ *+\(?penetrating\)?,?|\(penetrating\)", "", remark)
    return as_weapon_name(name), [*features, "penetrating"] if penetrating else features, remark.strip()


def as_weapon_name(name: str) -> str:
    """A name without the signs that part a sheet's weapons, or a name from its figures."""
    return " ".join(re.sub("[,;:]", " ", name).split())
