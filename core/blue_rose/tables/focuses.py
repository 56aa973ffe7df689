"""Abilities and their focuses, and reading what a test is of."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ....projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ...errors import Refusal
from ...rules import names, sheet_keys

FOCUSES = {
    "accuracy": "Arcane, Bows, Brawling, Light Blades, Staves",
    "communication": "Animal Handling, Animism, Bargaining, Deception, Disguise, Etiquette, Gambling, "
    "Investigation, Leadership, Performance, Persuasion, Psychic, Romance",
    "constitution": "Drinking, Rowing, Running, Stamina, Swimming",
    "dexterity": "Acrobatics, Calligraphy, Crafting, Initiative, Legerdemain, Lock Picking, Riding, Sailing, "
    "Stealth, Traps",
    "fighting": "Axes, Bludgeons, Heavy Blades, Lances, Polearms",
    "intelligence": "Arcane Lore, Brewing, Cartography, Cryptography, Cultural Lore, Engineering, Healing, "
    "Heraldry, Historical Lore, Military Lore, Musical Lore, Natural Lore, Nautical Lore, Navigation, "
    "Religious Lore, Remote Weapons, Research, Shaping, Sorcery Lore, Writing",
    "perception": "Empathy, Hearing, Psychic, Searching, Seeing, Smelling, Tasting, Touching, Tracking, Visionary",
    "strength": "Climbing, Driving, Intimidation, Jumping, Might, Smithing",
    "willpower": "Courage, Faith, Meditative, Morale, Purity, Self-Discipline",
}
ABILITY_ALIASES = {ability[:3]: ability for ability in ABILITIES} | {"communications": "communication"}
_FOCUS_ALIASES = {
    "intimidate": "Intimidation", "lockpicking": "Lock Picking", "history": "Historical Lore",
    "religion": "Religious Lore", "nature": "Natural Lore", "culture": "Cultural Lore", "persuade": "Persuasion",
    "deceive": "Deception", "investigate": "Investigation", "navigate": "Navigation", "ride": "Riding",
    "sneak": "Stealth", "listen": "Hearing",
}  # fmt: skip
_PAIRS = [(ability, focus) for ability, focuses in FOCUSES.items() for focus in focuses.split(", ")]
_HOME = {focus: ability for ability, focus in _PAIRS if focus != "Psychic"}

SELF_DISCIPLINE = "Willpower (Self-Discipline)"


class AbilityFocus(Struct, frozen=True):
    """What a test is of: an ability, and perhaps a focus.

    `listed` is the focus as a sheet has it: with its ability, unless its name alone says which.
    """

    ability: str
    focus: str
    required: bool
    listed: str
    words: str


@lru_cache(maxsize=1024)
def parse(words: str) -> AbilityFocus:
    """The ability and focus in a spelling that `read` gave."""
    ability, _, focus = words.removesuffix(")").partition(" (")
    plain = focus.removesuffix(" required")
    listed = plain if _HOME.get(plain) == ability.lower() else f"{ability} ({plain})"
    return AbilityFocus(ability.lower(), plain, plain != focus, listed, words)


def spelled(ability: str, focus: str = "") -> str:
    return f"{ability.capitalize()} ({focus})" if focus else ability.capitalize()


def read(typed: str, character: BlueRoseCharacter | None = None) -> str:
    """The full spelling of `dex`, `stealth` or `Dexterity (Stealth required)`."""
    return _read(typed, character.focuses + character.improved_focuses if character else ())


@lru_cache(maxsize=1024)
def _read(typed: str, listed: tuple[str, ...]) -> str:
    own = [(each.ability, each.focus) for each in map(parse, listed) if each.focus]
    first, focus = _parts(typed.strip())
    name, required = _without_required(focus or first)
    if focus:
        ability = ABILITY_ALIASES.get(names.plain(first)) or names.match(first, ABILITIES, "ability")
        focus = _focus_of(ability, name, own)
    else:
        ability, focus = _either(name, own)
    return spelled(ability, f"{focus} required" if required and focus else focus)


def _parts(typed: str) -> tuple[str, str]:
    """The two parts of `Dexterity (Stealth)` or `dex-stealth`. `Heavy Blades` has only the first."""
    first, bracket, focus = typed.removesuffix(")").partition("(")
    word = typed.replace("-", " ").partition(" ")[0]
    if not bracket and word.lower() in (*ABILITIES, *ABILITY_ALIASES):
        first, focus = word, typed[len(word) + 1 :]
    return first.strip(), focus.strip()


def _without_required(typed: str) -> tuple[str, bool]:
    name, _, last = typed.rpartition(" ")
    return (name.rstrip(" ,"), True) if name and last.lower() == "required" else (typed, False)


def _either(typed: str, own: list[tuple[str, str]]) -> tuple[str, str]:
    if ability := ABILITY_ALIASES.get(names.plain(typed)):
        return ability, ""
    typed = _FOCUS_ALIASES.get(names.plain(typed), typed)
    everything = dict.fromkeys([*(a.capitalize() for a in ABILITIES), *(focus for _, focus in own + _PAIRS)])
    hint = 'A focus of your own is typed with its ability: "Dexterity (Juggling)".'
    found = names.match(typed, everything, "ability or focus", hint)
    pairs = [pair for pair in own if pair[1] == found] or [pair for pair in _PAIRS if pair[1] == found]
    if len(pairs) > 1:
        options = " or ".join(f'"{spelled(*pair)}"' for pair in pairs)
        raise Refusal(f"{found} belongs to more than one ability.", f"Type {options}.")
    return pairs[0] if pairs else (found.lower(), "")


def _focus_of(ability: str, typed: str, own: list[tuple[str, str]]) -> str:
    """The focus of this ability that was meant. A name like no known one is the table's own."""
    typed = _FOCUS_ALIASES.get(names.plain(typed), typed)
    known = list(dict.fromkeys(focus for home, focus in own + _PAIRS if home == ability))
    if names.by_start(typed, known) or _misspells(typed, known):
        return names.match(typed, known, f"{ability.capitalize()} focus")
    for focus, home in _HOME.items():
        if names.plain(focus) == names.plain(typed):
            raise Refusal(f"{focus} is a focus of {home.capitalize()}.", f'Type "{spelled(home, focus)}".')
    if "(" in typed or ")" in typed:
        raise Refusal(f"Cannot read '{typed[:40]}' as a focus.", 'Type it like "Dexterity (Stealth)".')
    return names.new_name(typed, "focus").title()


def _misspells(typed: str, known: Iterable[str]) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(names.plain(typed), [names.plain(focus) for focus in known], cutoff=0.8))


def read_listed(typed: str) -> tuple[str, ...]:
    """Focuses for a sheet: one, or those of an ability, as in `Fighting (Heavy Blades, Spears)`."""
    ability, bracket, inside = typed.strip().removesuffix(")").partition("(")
    several = [f"{ability}({focus})" for focus in sheet_keys.split_list(inside)] if bracket else []
    return tuple(map(_listed, several or [typed]))


def _listed(typed: str) -> str:
    parsed = parse(read(typed))
    if not parsed.focus:
        raise Refusal(f"{parsed.words} is an ability, not a focus.", f"Give it as {parsed.ability[:3]}=2.")
    return parsed.listed
