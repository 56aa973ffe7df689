"""The figures of a roll that players may see: none of an NPC's, and none that only a secret explains."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from ...events.base import Command
from ...events.entry import Check, Modifier, Rolled

AMOUNTS = ("damage", "healing")


def without_npcs(checks: Sequence[Check], actor: str | None, hidden: set[str]) -> list[Check]:
    """An entry's rolls without the numbers of the `hidden` characters who take part in it."""
    shown = []
    for check in checks:
        amount = check.kind in AMOUNTS
        if (check.who or (None if amount else actor)) in hidden:
            if not amount:
                shown.append(_result_only(check))
            continue
        check = replace(check, modifiers=_own(check, hidden))
        if not (amount and check.target in hidden):
            # What a hero rolls against, where an NPC takes part, is that NPC's Defense, total or score.
            shown.append(_without_tn(check) if hidden else check)
        elif check.faces or check.who:
            shown.append(replace(check, total=None, tn=None))
    return shown


def explainable(
    checks: Sequence[Check], open_checks: Sequence[Check], command: Command, hidden: set[str], refused: bool
) -> list[Check]:
    """An entry's rolls, each held against its twin: the same roll as the story without secrets would have it."""
    twins = defaultdict(list)
    for check in open_checks:
        twins[check.kind, check.who, check.target].append(check)
    shown = []
    for check in checks:
        alike = twins[check.kind, check.who, check.target]
        twin = next((each for each in alike if each.what == check.what), alike[0] if alike else None)
        if twin:
            alike.remove(twin)
        if check.what not in (twin and twin.what, getattr(command, "what", None)) and check.kind == "test":
            check = replace(check, what=twin.what if twin else check.what.partition(" (")[0])  # a secret focus
        if check.kind in AMOUNTS:
            shown.append(_amount(check, twin, hidden))
        elif not (check.faces or check.modifiers or check.success is not None):  # a running total
            if twin and not refused:
                shown.append(twin)
        elif check.who or not check.faces or (twin and twin.faces == check.faces):
            # The table's own dice are left out where their number would count its secrets.
            shown.append(_test(check, twin, command.stated_tn(), hidden))
    return shown


def without_difficulty(checks: Sequence[Check]) -> list[Check]:
    """The answers to a call that hides its TN. Where a die must fall under the TN, the difficulty is part of it."""
    return [
        _without_tn(replace(check, modifiers=tuple(each for each in check.modifiers if each.kind != "difficulty")))
        for check in checks
    ]


def among(rolled: Rolled, checks: Sequence[Check]) -> bool:
    """Whether a throw is part of a roll that is shown."""
    return bool(rolled.faces) and any(Counter(rolled.faces) <= Counter(each.faces + each.dropped) for each in checks)


def _own(check: Check | None, hidden: set[str]) -> tuple[Modifier, ...]:
    return tuple(each for each in check.modifiers if each.of not in hidden) if check else ()


def _amount(check: Check, twin: Check | None, hidden: set[str]) -> Check:
    """Damage or healing. With a secret in it, such as armour, it keeps its open parts and loses the total."""
    actual, known = _own(check, hidden), _own(twin, hidden)
    if twin and actual == known and check.total == twin.total:
        return check
    return replace(check, modifiers=tuple(each for each in actual if each in known), total=None)


def _test(check: Check, twin: Check | None, typed_tn: int | None, hidden: set[str]) -> Check:
    actual, known = _own(check, hidden), _own(twin, hidden)
    open_asides = twin.asides if twin else ()
    check = replace(check, asides=tuple(each for each in check.asides if each.kind != "bonus" or each in open_asides))
    tn_is_open = check.tn == (twin.tn if twin else typed_tn)
    if check.under:  # its modifiers add up to its TN
        if tn_is_open:
            return replace(check, modifiers=known)
        return _without_tn(replace(check, modifiers=tuple(each for each in actual if each in known)))
    # The table heard the total, so what the open story does not explain keeps its amount, but not its source.
    rest = sum(each.amount for each in actual) - sum(each.amount for each in known)
    check = replace(check, modifiers=(*known, Modifier(rest, "other")) if rest else known)
    return check if tn_is_open else _without_tn(check)


def _result_only(check: Check) -> Check:
    what = "a roll" if check.kind == "roll" else check.what
    return Check(
        check.kind, check.who, what, success=check.success, says=check.says, target=check.target, outcome=check.outcome
    )


def _without_tn(check: Check) -> Check:
    return replace(check, tn=None, asides=tuple(each for each in check.asides if each.kind != "margin"))
