"""Lines that start with no command, yet can mean only one: `end fight`, `Aria attacks b1`, `rename A B`."""

from collections.abc import Callable

import click

from ...core.rules import names
from .app import App

# A word, and the line that it stands for. `{}` is the rest of the line.
_VERBS = {
    **dict.fromkeys(("use", "drink", "eat", "drop", "lose", "consume"), "spend {}"),
    **dict.fromkeys(("who", "whois", "look"), "about {}"),
    **dict.fromkeys(("inventory", "inv", "item"), "items {}"),
    **dict.fromkeys(("scenes", "prepare"), "prep {}"),
    **{kind: f"add {{}} kind={kind}" for kind in ("npc", "place", "faction")},
    "threads": "thread {}",
    "rules": "rule {}",
    "history": "log {}",
    "bestiary": "define npc {}",
    "kill": "set {} state=dead",
}
# Other words, and what to type instead.
NEAREST = {
    **dict.fromkeys(("buy", "sell", "pay"), "spend WHO N COINS`, then `rosebook give WHO ITEM"),
    **dict.fromkeys(("take", "get", "steal", "find"), "give WHO ITEM --from OTHER"),
    **dict.fromkeys(("delete", "remove", "cancel"), "undo N"),
    **dict.fromkeys(("edit", "fix", "change"), "amend N"),
    **dict.fromkeys(("promise", "quest"), "thread open TEXT"),
    "rename": "set NAME name=NEW",
    "hide": "amend N --secret",
    "notes": "about NAME",
}
_OWN_DEEDS = ("attack", "test", "check", "cast", "stunt", "spend")  # whoever is named first does it
_SUBCOMMANDS = {"begin": "start", "stop": "end", "finish": "end"}
_LONGEST_NAME = 4  # words

Lookup = Callable[[str], click.Command | None]


def usual_order(app: App, words: list[str], command_for: Lookup, aliases: set[str]) -> list[str] | None:
    """The words as a command takes them, or None."""
    first, *rest = words
    verb = _SUBCOMMANDS.get(first.lower(), first.lower())
    noun = rest[1:] if rest[:1] == ["the"] else rest
    if noun and (
        f"{noun[0].lower()} {verb}" in aliases or verb in getattr(command_for(noun[0].lower()), "commands", ())
    ):
        return [noun[0], verb, *noun[1:]]
    if verb == "rename":
        both = [word for word in rest if word != "to"]
        return ["set", both[0], f"name={both[1]}"] if len(both) == 2 else None
    if verb in _VERBS:
        return [each for word in _VERBS[verb].split() for each in (rest if word == "{}" else [word])]
    for count, word in enumerate(map(str.lower, words[1 : _LONGEST_NAME + 1]), 1):
        stem = word if command_for(word) else word.removesuffix("s")
        deed = "spend" if _VERBS.get(stem) == "spend {}" else getattr(command_for(stem), "name", "")
        if deed in _OWN_DEEDS and names.called(app.state(), name := " ".join(words[:count])):
            return [deed, name, *words[count + 1 :]]
    return None
