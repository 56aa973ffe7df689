"""The tokens of a pasted stat block, and the runs of them that hold its abilities and figures."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from ....projections.blue_rose.character import ABILITIES
from ..tables.focuses import FOCUSES

# `other` labels a figure that is none of a block's five. `loose` is a few words among the abilities, such as a focus.
Kind = Literal["heading", "ability", "label", "other", "number", "dash", "aside", "loose", "word"]

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe58\ufe63\uff0d", "-"))
ABILITY = "|".join(ABILITIES)
BRACKET = r"[(\[](?:[^()\[\]]|\([^()]{0,80}+\)){0,400}+[)\]]"
MOVEMENT = r"(?:fly|flying|flight|swim|swimming|climb|climbing|burrow|burrowing|glide|gliding)"
FEWEST_ABILITIES, FEWEST_LABELS = 5, 3  # prose seldom names so many in a row

KNOWN_FOCUS = rf"(?>{'|'.join(sorted(', '.join(FOCUSES.values()).split(', '), reverse=True))})\b"

_HEADINGS = (
    "Abilities", "Speed", "Health", "Defense", "Defence", "Armor", "Armour", "Rating", "Penalty", "Weapon", "Attack",
    "Damage", "Special", "Qualities", "Favored", "Favoured", "Talents", "Arcana", "Equipment", "Languages", "Threat",
    *(ability.capitalize() for ability in ABILITIES),
)  # fmt: skip
_RUN_TOGETHER = f"(?<=[a-z0-9])(?={'|'.join(_HEADINGS)})|(?<=[A-Za-z0-9])(?={'|'.join(_HEADINGS).upper()})"
_SHORT_ABILITY = "acc|comm?|cons?|dex|fig|fight|int|per|str|will?"  # some are words too, so they count beside Acc only
_ARMOR = r"(?:armou?r(?:\s*+rating)?|ar)(?:\s*+\+\s*+tou(?:ghness)?)?"
_OTHER_FIGURE = r"(?:magic|mana|power)\s++points|mana|mp|conviction|corruption|fortune"
_TOKEN = rf"""(?ix)
    (?P<heading>(?:(?:value|score)\s++)?abilities(?:\s*+(?:\(\s*+focuses\s*+\)|(?:and|&)\s++focuses))?(?![a-z])
      | ability\s++(?:value|score|rating)\s++focus(?:es)?(?![a-z]))
  | (?P<other>(?:{_OTHER_FIGURE})(?![a-z]))
  | (?P<ability>(?:{ABILITY}|communications|cunning|magic|SHORT)(?![a-z]))
  | (?P<label>(?:speed|health|hp|defen[cs]e|def|(?:armou?r\s*+)?penalty|{_ARMOR}|ap)(?![a-z]))
  | (?P<aside>{BRACKET}|{MOVEMENT}:?\s*+\d++)
  | (?P<number>(?<!\d)[+-]?\d++(?!d\d|[.,]\d))(?:\ ya?r?ds\b)?
  | (?P<dash>-|none(?![a-z]))
  | (?P<word>\d*+d\d++(?:\ ?[+-]\ ?\d++)*+|[^\W_][\w'’]*+)
"""
_LONGEST_RUN, _MOST_LOOSE_WORDS = 80, 10


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


def cleaned(text: str) -> str:
    """Pasted text without its Markdown, ligatures and blank margins, and with run-together headings parted.

    A Markdown heading keeps one `#`, since it is the likeliest name."""
    text = re.sub("[\u00ad\u200b\u2060\ufeff]|\x1b\\[[0-9;]*+m", "", unicodedata.normalize("NFKC", text))
    text = re.sub(r"(?i)<br\s*+/?>|&nbsp;|[|•]", " ", text)
    lines = (line.lstrip("> \t") for line in re.sub(r"[*`\\]|(?<![^\W_])_++|_++(?![^\W_])", "", text).splitlines())
    kept = (" ".join(line.split()) for line in lines if not re.fullmatch(r"(?=.*?[-=]{2}|.*?:-|.*?-:)[-=:\s]++", line))
    return re.sub(_RUN_TOGETHER, "\n", re.sub(r"(?m)^#++ *+", "#", "\n".join(kept)))


def count(run: list[Token], kind: Kind) -> int:
    return sum(token.kind == kind for token in run)


def has_abilities(run: list[Token]) -> bool:
    if any(token.kind == "heading" and "(" in token.text for token in run):
        return True
    return count(run, "ability") >= FEWEST_ABILITIES and count(run, "number") > 0


def has_figures(run: list[Token]) -> bool:
    return count(run, "label") >= FEWEST_LABELS and count(run, "number") > 0


def runs(text: str) -> Iterator[list[Token]]:
    """The stretches between ordinary words that hold a block's abilities, its figures, or both."""
    text = text.translate(DASHES) + "\nend"
    pattern = _TOKEN.replace("SHORT", _SHORT_ABILITY if re.search(r"(?i)\bacc\b", text) else ABILITY)
    tokens = [
        Token(kind, "-" if kind == "dash" else found[kind], found.start(), found.end())
        for found in re.finditer(pattern, text)
        if (kind := cast(Kind, found.lastgroup))
    ]
    run: list[Token] = []
    for index, token in enumerate(tokens):
        if run and token.start < run[-1].end:
            continue
        if token.kind == "word" and (loose := _loose(text, run, tokens[index : index + _MOST_LOOSE_WORDS])):
            token = loose
        is_word = token.kind == "word" or (token.kind == "other" and not run)
        if is_word or token.kind == "heading":
            if has_abilities(run) or has_figures(run):
                yield run
            run = []
        if not is_word:
            run.append(token)


def _loose(text: str, run: list[Token], ahead: list[Token]) -> Token | None:
    """The words ahead as one token, if they stand between two abilities of a block, or are the last one's focuses."""
    if len(run) > _LONGEST_RUN or not (count(run[-2:], "ability") and count(run[-2:], "number")):
        return None
    start, rest = ahead[0].start, (each for each in ahead if each.kind not in ("word", "dash"))
    after, second = next(rest, None), next(rest, None)
    ability = second if after and after.kind == "number" and second and second.start - after.end < 3 else after
    named = {each.text.lower() for each in run if each.kind == "ability"}
    if after and ability and ability.kind == "ability" and ability.text.lower() not in named and text[start].isupper():
        end = after.start
    elif count(run, "loose") and (last := re.compile(rf"(?:{KNOWN_FOCUS}[,\s]*+(?![+-]))++").match(text, start)):
        end = last.end()
    else:
        return None
    words = " ".join(text[start:end].split()).strip(" ,;-")
    return Token("loose", re.sub(rf"({KNOWN_FOCUS}) (?=[A-Z])", r"\1, ", words), start, end)


def parted(run: list[Token]) -> list[list[Token]]:
    """A run's abilities and its figures, in their order. The numbers between them go where they are lacking."""
    kinds = [(index, each.kind == "ability") for index, each in enumerate(run) if each.kind in ("ability", "label")]
    split = next((index for index, is_ability in kinds if is_ability != kinds[0][1]), len(run))
    first, second = run[:split], _trimmed(run[split:])
    for _ in range(min(-_lacking(first), _lacking(second), len(ABILITIES))):
        at = next((index for index in reversed(range(len(first))) if first[index].kind != "aside"), 0)
        if first[at].kind != "number":
            break
        first, second = first[:at], first[at:] + second
    return [part for part in (_trimmed(first), second) if part]


def _lacking(part: list[Token]) -> int:
    """How many more names than numbers there are."""
    return sum(token.kind in ("ability", "label", "other") for token in part) - count(part, "number")


def _trimmed(part: list[Token]) -> list[Token]:
    """A part without what follows it when it is whole: another figure, or the start of a weapon's name."""
    is_abilities, seen = has_abilities(part), Counter[Kind]()
    for index, token in enumerate(part):
        names = seen["ability"] + seen["label"] + seen["other"]
        enough = seen["ability"] >= len(ABILITIES) if is_abilities else seen["label"] > FEWEST_LABELS
        is_whole = enough and names in (seen["number"], seen["number"] + seen["dash"])
        is_scored = is_abilities and count(part[index : index + 3], "number")
        if is_whole and (token.kind == "other" or (token.kind == "ability" and not is_scored)):
            return part[:index]
        seen[token.kind] += 1
    return part
