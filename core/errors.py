"""The exceptions by which Rosebook says no."""

from typing import Literal, Self

RefusalKind = Literal["refused", "rules", "file", "damage"]


class Hint(str):
    """A hint in a terminal's words, with the data from which a page makes its own. It goes wherever a text does.

    `remedy` is a command that would clear the way, as typed after `rosebook`. It is printed in place of the text's
    `{}`, with any `blank` that is left for the user to fill in. `field` is the command's field to give or change.
    """

    remedy: str
    field: str

    def __new__(cls, text: str, remedy: str = "", *, blank: str = "", field: str = "") -> Self:
        line = f"{remedy} {blank}".strip()
        hint = super().__new__(cls, text.replace("{}", f"`rosebook {line}`") if remedy else text)
        hint.remedy, hint.field = remedy, field
        return hint


class Refusal(Exception):
    """A request that was not carried out, and recorded nothing. `message` says why, and `hint` what to do instead.

    `field` and `remedy` are those of a `Hint`, or empty.
    """

    kind: RefusalKind = "refused"

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message
        self.hint = str(hint)
        self.remedy, self.field = (hint.remedy, hint.field) if isinstance(hint, Hint) else ("", "")


class Overrulable(Refusal):
    """A refusal by the rules, on which the Narrator has the last word."""

    kind = "rules"


class Clash(Refusal):
    """A refusal because two characters would share a name. No correction may leave that behind."""


class FileTrouble(Refusal):
    """A campaign file that is missing, foreign, locked, read-only, too new or on a full disk."""

    kind: RefusalKind = "file"


class DamagedFile(FileTrouble):
    """A file that is not as Rosebook wrote it. `entry` is the first entry affected, if that is known."""

    kind = "damage"

    def __init__(self, message: str, entry: int | None = None) -> None:
        super().__init__(
            message,
            "Go back to a backup, or save every entry before the damage with "
            "`rosebook export --format jsonl -o saved.jsonl`.",
        )
        self.entry = entry
