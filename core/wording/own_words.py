"""The words that Rosebook may itself put into an entry's wording, as against those that come from the log."""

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
# Players are shown rolls that the rules have judged again without the secrets.
_REDACTING = ("core/queries/redact*.py", "core/rules/**/*.py", "core/{game}/**/*.py")


@cache
def own_words(system: str, players: bool) -> str:
    """Every constant of the code that words an entry, in lower case.

    They are read from the code itself, so that there is no list to fall behind it. Too many do no harm.
    """
    patterns = (*_TELLING, *_REDACTING) if players else _TELLING
    paths = {path for each in patterns for path in _PACKAGE.glob(each.format(game=system.replace("-", "_")))}
    modules = (SourceFileLoader(path.stem, str(path)).get_code(path.stem) for path in paths)
    return " ".join(text for code in modules if code for text in _constants(code)).lower()


def _constants(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _constants(constant)
        else:
            yield str(constant)
