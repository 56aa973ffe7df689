"""What an entry's rolls came to, as the clauses of its headline. They hold nothing that the rolls do not."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...events.entry import Aside, Check
from ..prose import listed
from ..rules.game import Namer
from .phrasing import AMOUNTS, plural_verb


class Outcome(NamedTuple):
    """One way for a roll to end."""

    deed: str  # what its roller does
    purpose: str = ""  # what such a roll is for, where its ability does not tell
    brief: str = ""  # in a column, if its own words are too long
    news: bool = True  # whether a headline that has more to tell mentions it


# By the words that a check stores, so that the rolls of any format are named alike.
OUTCOMES = {
    "Success": Outcome("succeeds"),
    "Critical success": Outcome("succeeds critically", brief="Critical"),
    "Success at a cost": Outcome("succeeds at a cost", brief="At a cost"),
    "Flawless": Outcome("succeeds flawlessly"),
    "Tie": Outcome("ties"),
    "Failure": Outcome("fails"),
    "Critical failure": Outcome("fails critically"),
    "Hit": Outcome("hits"),
    "Miss": Outcome("misses"),
    "Wins": Outcome("wins"),
    "Loses": Outcome("loses", news=False),
    "No winner": Outcome("ties"),
    "Resists": Outcome("resists"),
    "Does not resist": Outcome("does not resist", brief="Fails"),
    "Gives in": Outcome("gives in"),
    "No fatigue": Outcome("does not tire", "Fatigue", "Resists", news=False),
    "Tires": Outcome("tires", "Fatigue"),
    "No corruption": Outcome("is not corrupted", "Corruption", "Resists", news=False),
    "Corruption takes hold": Outcome("is corrupted", "Corruption", "Fails"),
    "Courage holds": Outcome("is not daunted", "Courage", "Holds", news=False),
    "Courage fails, so they must Move or Defend": Outcome("is daunted, and must Move or Defend", "Courage", "Fails"),
    "Courage fails": Outcome("is daunted", "Courage", "Fails"),
    "Keeps a straight face": Outcome("does not laugh", brief="Resists"),
    "Laughs": Outcome("laughs"),
    "Stays on": Outcome("stays on"),
    "Thrown": Outcome("is thrown"),
    "Lives": Outcome("lives"),
    "Death": Outcome("dies"),
}
CONTESTED = {"Wins": "beats", "Loses": "loses to", "No winner": "ties with"}
UNTOLD = Outcome("", news=False)
_BLOWS = {"Critical success": "hits critically", "Critical failure": "misses critically", "Failure": "misses"}
_BLOWS |= {"Success": "hits", "Success at a cost": "hits at a cost", "Flawless": "hits flawlessly"}


def outcome(check: Check) -> Outcome:
    return OUTCOMES.get(check.says, UNTOLD)


def blow(check: Check) -> str:
    """What an attacker's roll does."""
    return _BLOWS.get(check.says) or outcome(check).deed


def gains(check: Check) -> list[Aside]:
    """The parts of a result that belong in a headline: stunt points, `with a consequence`, `with an opportunity`."""
    return [
        each for each in check.asides if " stunt point" in each.text or each.text.startswith(("with a ", "with an "))
    ]


def unsummed(check: Check) -> Check:
    """A roll whose total is told already. A lone face or number would only repeat it, and is left out too."""
    if len(check.faces) + len(check.modifiers) == 1 and not check.dropped:
        if check.faces:
            repeats = check.faces[0] == check.total and check.origin != "rolled"
        else:
            repeats = check.modifiers[0].amount == check.total and not check.modifiers[0].source
        if repeats:
            return replace(check, faces=(), modifiers=(), total=None)
    return replace(check, total=None)


def deeds(checks: Iterable[Check], name: Namer) -> list[str]:
    """`Aria and Kel succeed`, `Wren fails`"""
    doers: dict[str, dict[str, None]] = {}
    for check in checks:
        if check.who and (deed := outcome(check).deed):
            doers.setdefault(deed, {})[check.who] = None
    return [f"{listed(map(name, ids))} {plural_verb(deed) if len(ids) > 1 else deed}" for deed, ids in doers.items()]


def amounts(checks: Sequence[Check], name: Namer, named: bool = True) -> list[str]:
    """`7 damage to Aria and Kel, 4 to Wren`. Players may not know the amount: `damage to Bandit`.

    Unless it is `named`, the word for what they take is left out.
    """
    clauses = []
    for kind in AMOUNTS:
        targets: dict[int | None, list[str]] = {}
        for check in checks:
            if check.kind == kind and check.target:
                targets.setdefault(check.total, []).append(name(check.target))
        shares = [
            f"{kind if total is None else total if at or not named else f'{total} {kind}'} to {listed(names)}"
            for at, (total, names) in enumerate(targets.items())
        ]
        if shares:
            clauses.append(", ".join(shares))
    return clauses
