"""What an entry's rolls came to, as the clauses of its headline. They hold nothing that the rolls do not."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...events.entry import Check
from ..prose import listed
from ..rules.game import Namer
from .phrasing import AMOUNTS, agreeing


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


def deeds(done: Iterable[tuple[str, str]], name: Namer) -> list[str]:
    """`Aria and Kel succeed`, `Wren fails`, from who did what."""
    doers: dict[str, dict[str, None]] = {}
    for who, deed in done:
        doers.setdefault(deed, {})[who] = None
    return [f"{listed(map(name, ids))} {agreeing(deed, len(ids) > 1)}" for deed, ids in doers.items()]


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
