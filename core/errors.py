"""Every way in which Rosebook says no."""

from collections.abc import Iterable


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


def listed(words: Iterable[object], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short if there are too many to read."""
    items = [str(word) for word in words]
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f" {joiner} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def numbered(entries: Iterable[int]) -> str:
    return listed(f"#{entry}" for entry in entries)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def quoted(word: str) -> str:
    """A name as it would be typed in a command."""
    if all(letter.isalnum() or letter in "-_.,=+" for letter in word):
        return word
    if not set(word) & set('"$`\\!'):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)
