"""Small helpers for sentences: lists, counts, and names as they would be typed."""

from collections.abc import Iterable


def listed(words: Iterable[object], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short if there are too many to read."""
    items = list(map(str, words))
    if len(items) < 2:
        return "".join(items)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    last, others = items.pop(), ", ".join(items)
    return f"{others} {joiner} {last}" if others and last else others or last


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
