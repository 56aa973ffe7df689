"""Every way in which Rosebook says no."""


class Refusal(Exception):
    """Nothing was recorded. `message` says what was wrong and `hint` what to do instead."""

    kind = "refused"

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message
        self.hint = hint


class Overrulable(Refusal):
    """The rules forbid it, but the Narrator has the last word."""

    kind = "rules"


class Clash(Refusal):
    """Two characters would share a name. No correction may leave that behind."""


class FileTrouble(Refusal):
    """The campaign file is missing, foreign, locked, read-only, too new or on a full disk."""

    kind = "file"


class DamagedFile(FileTrouble):
    """The file is not as Rosebook wrote it. `entry` is the first entry affected, if that is known."""

    kind = "damage"

    def __init__(self, message: str, entry: int | None = None) -> None:
        super().__init__(
            message,
            "Go back to a backup, or save every entry before the damage with "
            "`rosebook export --format jsonl -o saved.jsonl`.",
        )
        self.entry = entry
