"""The commands that are timed."""

import shlex
import shutil
import sys
from itertools import product
from typing import NamedTuple

from timing import HERE, ROSEBOOK

# An action, a follow-up to it, a track, and a house rule.
TYPICAL = {
    "blue-rose": ("test Aria stealth --tn 11", "conviction spend Aria reroll --overrule bench", "health", "tn-easy 8"),
    "arc": ("check Aria trade creative --dice 6", "upgrade Aria guts --overrule bench", "blood", "dice table"),
    "redwood": ("test Aria quick --dice 15", "exert Aria --reroll --overrule bench", "hp", "dice table"),
}


class Case(NamedTuple):
    name: str
    line: str
    before: tuple = ()  # lines that are run first, and not timed
    released: bool = True  # whether the release has the command too
    cold: bool = False  # whether the user's cache folder is emptied first

    def prepare(self, copy):
        copy.clear_outputs()
        if self.cold:
            shutil.rmtree(copy.folder / "CACHE", ignore_errors=True)
        for line in self.before:
            copy.run(ROSEBOOK, *shlex.split(line))

    def cost(self, copy):
        self.prepare(copy)
        program = (sys.executable, HERE / "loaded_dice.py") if self.name == "play" else (ROSEBOOK,)
        return copy.run(*program, *shlex.split(self.line))


def one_shots(system):
    """Commands whose time should not depend on the campaign. The first is the unit of the others."""
    action, follow_up, *_ = TYPICAL[system]
    released = (
        ("test", action),
        ("follow-up", follow_up, (action,)),
        ("undo", "undo", (action,)),
        ("note", "note Onward --about Aria"),
        ("give", "give Kel 3 gold"),
        ("status", "status"),
        ("status-players", "status --players"),
        ("sheet", "sheet Aria"),
        ("status-at", "status --at session:2"),
        ("log-last", "log --last 10"),
        ("show", "show 50"),
        ("session", "session start --overrule bench"),
        ("recap", "recap --session 2"),
        ("undo-old", "undo --dry-run 20"),
        ("printed-sheets", "sheet party -o out.html"),
    )
    prepared = ("define npc Imp summary=Small", "prep add Cellar text=Dark foes='Imp x2' loot='9 gold'")
    playing = (*prepared, "prep start Cellar")
    new = (
        ("prep-add", prepared[1], prepared[:1]),
        ("prep-start", playing[2], prepared),
        ("fight", "fight --overrule bench", playing),
        ("loot", "loot", playing),
        ("split", "split 8 gold", ("give party 8 gold",)),
    )
    return [*(Case(*each) for each in released), *(Case(*each, released=False) for each in new)]


def questions(system):
    """Commands that the read model answers. Each comes after a few new entries and an undo since the last."""
    action, _, track, _ = TYPICAL[system]
    lines = (
        ("search", "search bells"),
        ("search-hero", "search aria"),  # a fifth of all entries hold it
        ("why", f"why Aria {track}"),
        ("about", "about Aria"),
        ("item-history", "items gold"),
        ("log", "log"),
    )
    return [Case(name, line, (line, "note Onward", action, "undo")) for name, line in lines]


def long_ones(system):
    """Commands that read the whole campaign."""
    action, follow_up, _, rule = TYPICAL[system]
    evening = [f"-c out.db {line}" for line in (action, follow_up, "undo", "give Kel 3 gold") * 5]
    released = (
        ("replay", "replay"),
        ("as-played", "replay --as-played"),
        ("stats", "stats"),
        ("audit", "audit"),
        ("report", "report -o out.html"),
        ("play", "-c out.db play script.txt", (f"new out.db --system {system}",)),
        ("house-rule", f"insert --dry-run 21 rule {rule}"),
        ("undo-lasting", "undo --dry-run 21"),
        ("rebuild", "rebuild"),
        ("verify", "verify"),
        ("session-end", "session end", ("session start --overrule bench",)),  # it keeps a backup
        ("merge", "merge --dry-run out.db", ("backup out.db", "note Onward", *evening)),
        ("export-jsonl", "export --format jsonl -o out.jsonl"),
        ("export-sqlite", "export --format sqlite -o out.db"),
        ("import", "import out.jsonl out.db", ("export --format jsonl -o out.jsonl",)),
    )
    return [
        Case("first-question", "log", cold=True),
        *(Case(*each) for each in released),
        Case("export-markdown", "export --format markdown -o out", released=False),
    ]


def every_case(system):
    return (*one_shots(system), *questions(system), *long_ones(system))


def crowd():
    """A script that adds 2,000 subjects and defines 500 NPCs."""
    words = ["".join(parts).title() for parts in product(("ka", "mo", "ri", "su", "te", "wy", "ze", "no"), repeat=4)]
    places = (f"add '{name} Hall' place summary='Seat of the {name} line' aliases={name}s" for name in words[:1000])
    noted = (f"note 'Heard of it' --about {name} --new" for name in words[1000:2000])
    return "\n".join((*places, *noted, *(f"define npc {name} summary='A beast'" for name in words[2000:2500])))
