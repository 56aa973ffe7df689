"""The commands that are timed, and the goal of each."""

import shlex
import sys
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
    times_release: float = 0  # the goal: so many times as fast as the release
    one_shots: float = 0  # the goal: within so many one-shot commands
    released: bool = True  # whether the release is timed too
    same_file: bool = False  # whether both get the release's campaign, since the work depends on a few entries

    def prepare(self, copy):
        copy.clear_outputs()
        for line in self.before:
            copy.run(ROSEBOOK, *shlex.split(line))

    def cost(self, copy):
        self.prepare(copy)
        program = (sys.executable, HERE / "loaded_dice.py") if self.name == "play" else (ROSEBOOK,)
        return copy.run(*program, *shlex.split(self.line))


def one_shots(system):
    """Commands whose time should not depend on the campaign. The first is the unit of the others' goals."""
    action, follow_up, *_ = TYPICAL[system]
    released = (
        ("test", action),
        ("follow-up", follow_up, (action,)),
        ("undo", "undo", (action,)),
        ("redo", "redo", (action, "undo")),
        ("note", "note Onward"),
        ("status", "status"),
        ("status-players", "status --players"),
        ("sheet", "sheet Aria"),
        ("status-at", "status --at session:2"),
        ("log-last", "log --last 10"),
        ("show", "show 50"),
        ("session", "session start", ("session end",)),
    )
    of_a_session = (
        ("replay-session", "replay --session 2"),
        ("recap", "recap --session 2"),
        ("stats-session", "stats --session 2"),
        ("undo-old", "undo --dry-run 20"),
    )
    asked = (("about", "about Aria"), ("items", "items"), ("thread", "thread"))
    new = (
        ("give", "give Kel 3 gold"),
        ("spend", "spend Kel gold", ("give Kel 3 gold",)),
        ("day", "day +1"),
        ("day-since", "day --since 30"),
        ("note-about", "note Onward --about Ford"),
        ("thread-open", "thread open Onward"),
        ("status-all", "status --all"),
        ("printed-sheets", "sheet party -o out.html"),
    )
    blue_rose = (
        ("short-line", "t aria stealth 13 335"),
        ("several", "test party swimming 11"),
        ("define", "define arcanum Cure test=healing tn=11 heal=2d6"),
        ("cast", "c Kel Bolt Aria 111 --overrule bench"),
    )
    return [
        *(Case(*each, times_release=1) for each in released),
        *(Case(*each, times_release=1, same_file=True) for each in of_a_session),
        *(Case(*each, one_shots=2, released=False) for each in asked),
        *(Case(*each, released=False) for each in (*new, *(blue_rose if system == "blue-rose" else ()))),
    ]


def long_ones(system):
    """Commands that read the whole campaign."""
    action, follow_up, track, rule = TYPICAL[system]
    evening = [f"-c out.db {line}" for line in (action, follow_up, "undo", "give Kel 3 gold") * 5]
    others = (
        ("replay", "replay"),
        ("item-history", "items gold"),
        ("undo-lasting", "undo --dry-run 21"),
        ("rebuild", "rebuild"),
        ("verify", "verify"),
        ("backup", "backup out.db"),
        ("session-end", "session end", ("session start --overrule bench",)),  # it keeps a backup
        ("merge", "merge --dry-run out.db", ("backup out.db", "note Onward", *evening)),
        ("export-jsonl", "export --format jsonl -o out.jsonl"),
        ("export-csv", "export --format csv -o out.csv"),
        ("export-sqlite", "export --format sqlite -o out.db"),
        ("import", "import out.jsonl out.db", ("export --format jsonl -o out.jsonl",)),
    )
    return [
        Case("search", "search bells", times_release=4),
        Case("search-hero", "search aria", times_release=4),  # a fifth of all entries hold it
        Case("search-own-word", "search dead", times_release=4),  # Rosebook's wording may supply it anywhere
        Case("as-played", "replay --as-played", times_release=4),
        Case("why", f"why Aria {track}", times_release=3),
        Case("stats", "stats", times_release=3),
        Case("report", "report -o out.html", times_release=3),
        Case("log", "log", times_release=2),
        Case("audit", "audit", times_release=2),
        Case("play", "-c out.db play script.txt", (f"new out.db --system {system}",), times_release=2),
        Case("house-rule", f"insert --dry-run 21 rule {rule}"),
        *(Case(*each, released=False) for each in others),
    ]
