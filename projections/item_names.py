"""What makes two items the same one. The fold goes by it, so a change here is a change of format."""

import re
import unicodedata
from functools import lru_cache

_IRREGULAR = {
    "teeth": "tooth", "feet": "foot", "geese": "goose", "mice": "mouse", "dice": "die", "oxen": "ox", "pence": "penny",
    "staves": "staff", "stave": "staff", "knives": "knife", "wives": "wife", "lives": "life", "thieves": "thief",
    "lenses": "lens", "atlases": "atlas", "canvases": "canvas",
}  # fmt: skip
# Applied in turn to a word of either number. They give a spelling that both share, which need not be a word.
_ENDINGS = (
    (r"(?<=[a-z])(l|[eo]a|ar|oo)ves$", r"\1f"),
    (r"(?<=[a-z][^su])s$", ""),
    (r"(?<=[sxzo])e$|(?<=[cs]h)e$", ""),
    (r"ie$", "y"),
    (r"men$", "man"),
)


@lru_cache(maxsize=1 << 14)
def item_words(name: str) -> tuple[str, ...]:
    """The words of an item's name, without letter case, hyphens or number."""
    text = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return tuple(map(_either_number, re.findall(r"[^\s_,.;:()-]+", text))) or (text,)


def _either_number(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    for ending, shared in _ENDINGS:
        word = re.sub(ending, shared, word)
    return word


@lru_cache(maxsize=1 << 14)
def item_key(name: str) -> str:
    """What `Torch` and `torches` have in common."""
    return " ".join(item_words(name))


def is_plural_item(name: str) -> bool:
    """Whether a name is written like `torches` or `potions of healing`, and not like `Ring of wishes` or `glass`."""
    head = name.casefold().partition(" of ")[0].rpartition(" ")[2]
    return bool(re.search(r"[a-z][^su'’]s$", head)) and head not in _IRREGULAR.values()
