"""The words that Rosebook may itself put into an entry's wording, as against those that come from the log."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

_PACKAGE = Path(__file__).parents[2]
# All that an entry passes through on its way from the log into words.
_TELLING = (
    "events/*.py", "events/common/*.py", "events/{game}/*.py",
    "projections/*.py", "projections/common/*.py", "projections/{game}/*.py",
    "core/prose.py", "core/rules/people.py", "core/rules/sheet_keys.py",
    "core/wording/**/*.py", "core/{game}/__init__.py", "core/{game}/wording.py",
)  # fmt: skip
# Of those, the ones that serve only sheets and rules. What an entry has from them is stored in it.
_UNTOLD = ("gear", "weapon_names", "sheets", "in_play", "stats")
# Players are shown rolls that the rules have judged again without the secrets.
_REDACTING = ("core/queries/redact*.py", "core/rules/**/*.py", "core/{game}/**/*.py")
_EXAMPLE = re.compile("`[^`]*`")  # in a docstring


@cache
def own_words(system: str, players: bool) -> str:
    """Every constant of the code that words an entry, in lower case.

    They are read from the code itself, so that there is no list to fall behind it. Too many cost only time.
    """
    patterns = (*_TELLING, *_REDACTING) if players else _TELLING
    paths = {path for each in patterns for path in _PACKAGE.glob(each.format(game=system.replace("-", "_")))}
    paths = {path for path in paths if players or path.stem not in _UNTOLD}
    modules = (SourceFileLoader(path.stem, str(path)).get_code(path.stem) for path in paths)
    phrases = (text for code in modules if code for text in _constants(code) if not is_prose(text))
    return " ".join(_EXAMPLE.sub("", text) for text in phrases).lower()


def is_prose(text: str) -> bool:
    """Whether a constant is whole sentences, as a docstring or a refusal is. An entry is worded from phrases."""
    return " " in text and text.rstrip().endswith(".") and text[0].isupper()


def _constants(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _constants(constant)
        elif not (isinstance(constant, tuple) and set(code.co_names).issuperset(constant)):  # the names of an import
            yield str(constant)
