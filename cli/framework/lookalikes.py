"""Free text that ends like an option without its dashes. It stays text, and the answer says so."""

from collections.abc import Sequence

from ...core.prose import quoted
from ...core.rules import names
from .app import App
from .syntax import Syntax


def hints(app: App, syntax: Syntax, words: Sequence[str]) -> list[str]:
    """What `Frost uses 2` or `She lied about oriel` would be with dashes, if its last words fit that option."""
    for at in range(len(words) - 1, 0, -1):
        if not (flag := syntax.dashless(words[at])):
            continue
        _, equals, joined = words[at].partition("=")
        value, kind = " ".join((joined, *words[at + 1 :])).strip(), syntax.options[flag].holds.kind
        if kind in ("number", "entry"):
            fits = value.isdecimal()
        else:
            fits = kind == "name" and bool(value and (equals or names.called(app.state(), value)))
        if fits:
            typed = " ".join(words[at:])
            return [f"  '{typed}' was kept as words. For the option, `undo` and type `{flag} {quoted(value)}`."]
    return []
