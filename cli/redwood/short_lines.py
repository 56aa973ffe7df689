"""What bare words mean in Redwood's short lines."""

import re
from collections.abc import Sequence

from ...core import Refusal
from ...core.rules import names
from ...projections.redwood.character import ATTRIBUTES
from ..framework.reading import Grammar, Reading, longest


class RedwoodGrammar(Grammar):
    def span(self, reading: Reading, field: str, words: Sequence[str]) -> int | None:
        return longest(words, _skills(reading)) if field in ("--skill", "--vs_skill") else None

    def word(self, reading: Reading, words: Sequence[str]) -> int:
        """A weapon's dice; or a skill, which follows its attribute. After `vs NAME`, both are the opponent's."""
        if reading.has("--with") and re.fullmatch(r"(?i)\d*d\d+", words[0]):
            reading.give("--with", words[0])
            return 1
        opposing = reading.options[-2:-1] in (("--vs",), ("--vs-attribute",))
        if opposing and words[0].lower() in ATTRIBUTES:
            reading.give("--vs-attribute", words[0])
            return 1
        if not reading.has("--skill") or "=" in words[0] or any(slot.required for slot in reading.slots):
            return 0
        count = longest(words, _skills(reading)) or int(bool(names.candidates(words[0], _skills(reading))))
        if count:
            reading.give("--vs-skill" if opposing else "--skill", " ".join(words[:count]))
        return count

    def number(self, reading: Reading, word: str) -> None:
        if reading.has("--reroll") and reading.is_given("--reroll"):
            hint = f"Type dice={word[:20]} for the stress, or reroll-dice={word[:20]} for the test."
            raise Refusal(f"It is not clear what {word[:20]} is.", hint)
        super().number(reading, word)

    def meant(self, reading: Reading, flag: str) -> str:
        """Once the actor has a roll, `dice=12` after `vs NAME` is the opponent's."""
        theirs = flag in ("--dice", "--total") and "--vs" in reading.options and reading.is_given("--dice", "--total")
        return f"--vs-{flag[2:]}" if theirs else flag

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        if group == "usage" and not any(re.fullmatch(r"(?i)d\d+", word) for word in words):
            return ["roll", *words]
        return ["add", *words] if group == "condition" and len(words) > 1 else None


def _skills(reading: Reading) -> list[str]:
    return list({skill for each in reading.state.characters.values() for skill in each.skills})


GRAMMAR = RedwoodGrammar()
