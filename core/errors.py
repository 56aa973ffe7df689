"""The exceptions by which Rosebook says no."""

from typing import Literal

RefusalKind = Literal["refused", "rules", "file", "damage"]


class Refusal(Exception):
    """A request that was not carried out, and recorded nothing. `message` says why, and `hint` what to do instead."""

    kind: RefusalKind = "refused"

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message
        self.hint = hint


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
