"""Damage, healing, fatigue and rest."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import RestKind
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint
from ...prose import quoted
from ...rules import names
from ...rules.game import Rules
from ...rules.ruling import Throw
from ..rolling import bonuses, rolls, talents
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses

RULES = Rules()
# What each rest heals before Constitution and level, if it heals at all.
RESTS: dict[RestKind, int | None] = {"breather": 5, "light": None, "sleep": 10}


def harm(
    ruling: BlueRoseRuling,
    victim: BlueRoseCharacter,
    throw: Throw,
    by: str | None = None,
    *,
    penetrating: bool = False,
    pierced: bool = False,
    subdue: bool = False,
    use: Sequence[str] = (),
) -> int:
    """Take the armour off, and deal the rest."""
    if not penetrating:
        throw.modifiers += talents.soak(ruling.state, victim, pierced, use)
    amount = max(0, throw.total)
    ruling.checks.append(throw.check("damage", by, "damage", amount, victim.id))
    ruling.emit(e.Damaged(victim.id, amount, by, subdue))
    return amount


def mend(
    ruling: BlueRoseRuling, patient: BlueRoseCharacter, throw: Throw, by: str | None = None, *, first_aid: bool = False
) -> int:
    if dead := patient.state == "dead":
        object_to_healing(ruling, patient)
    amount = max(0, throw.total)
    ruling.checks.append(throw.check("healing", by, "healing", amount, patient.id))
    ruling.emit(e.Healed(patient.id, amount, first_aid, dead))
    return amount


def object_to_healing(ruling: BlueRoseRuling, dead: BlueRoseCharacter) -> None:
    ruling.object("dead", f"{dead.name} is dead, and cannot be healed.", "Undo the entry that killed them.")


def recovery(character: BlueRoseCharacter, base: int) -> int:
    return max(0, base + character.score("constitution") + character.level)


@RULES.decides(c.Damage)
def _damage(ruling: BlueRoseRuling, command: c.Damage) -> None:
    victim, throw = ruling.who(command.who), ruling.amount("damage", command.amount, command.dice)
    throw.modify(command.damage_mod, "modifier")
    ruling.result["damage"] = harm(ruling, victim, throw, penetrating=command.penetrating, subdue=command.subdue)


@RULES.decides(c.Heal)
def _heal(ruling: BlueRoseRuling, command: c.Heal) -> None:
    patient = ruling.who(command.who)
    ruling.result["healing"] = mend(ruling, patient, ruling.amount("healing", command.amount, command.dice))


@RULES.decides(c.AddFatigue)
def _add_fatigue(ruling: BlueRoseRuling, command: c.AddFatigue) -> None:
    rolls.able(ruling, ruling.who(command.who), resisting=True)
    ruling.emit(e.FatigueGained(command.who, command.amount))


@RULES.resolves(c.FatigueTest)
def _resolve_fatigue_test(state: BlueRoseState, command: c.FatigueTest) -> c.FatigueTest:
    what = command.what and focuses.read(command.what, state.characters[command.who])
    return replace(bonuses.spell_out(state, command), what=what)


@RULES.decides(c.FatigueTest)
def _fatigue_test(ruling: BlueRoseRuling, command: c.FatigueTest) -> None:
    character = ruling.who(command.who)
    rolls.able(ruling, character, resisting=True)
    rolls.report(ruling, resist_fatigue(ruling, character, command.what, command, rolls.needed_tn(ruling, command.tn)))
    rolls.check_rerolls(ruling)


def resist_fatigue(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    what: str,
    typed_roll: c.Rolling,
    tn: int | None,
    role: str = "test",
) -> Attempt:
    tested, within = focuses.parse(what or focuses.SELF_DISCIPLINE), role != "test"
    attempt = rolls.roll_test(
        ruling, character, tested, typed_roll, "resist", role=role, prefix="fatigue-" if within else ""
    ).judge(tn)
    rolls.record(ruling, attempt, ("no-fatigue", "tires"), extra=within)
    if not attempt.success:
        ruling.emit(e.FatigueGained(character.id))
    return attempt


@RULES.resolves(c.Rest)
def _resolve_rest(state: BlueRoseState, command: c.Rest) -> c.Rest:
    return replace(command, kind=names.match(command.kind, RESTS, "kind of rest"))


@RULES.decides(c.Rest)
def _rest(ruling: BlueRoseRuling, command: c.Rest) -> None:
    from ...rules.common import rests
    from ...rules.common.days import pass_nights

    if ruling.state.world.encounter:
        ruling.object("encounter", "Nobody can rest during an encounter.", Hint("End it with {}.", "encounter end"))
    kind = cast(RestKind, command.kind)  # as `_resolve_rest` spelled it
    named = [ruling.who(id) for id in command.cast] or _those_who_can(ruling, kind)
    resting = rests.resting(ruling, named, lambda each: (_obstacle(ruling, each, kind) or ("",))[0])
    for character in resting:
        if obstacle := _obstacle(ruling, character, kind):
            ruling.object("rest", *obstacle)
    base, clears = RESTS[kind], ruling.state.number(f"{kind}-clears")
    for character in resting:
        ruling.emit(
            e.Rested(character.id, kind, 0 if base is None else recovery(character, base) * command.nights, clears)
        )
    pass_nights(ruling, command, {character.id for character in resting})


def _those_who_can(ruling: BlueRoseRuling, kind: RestKind) -> list[BlueRoseCharacter]:
    """The heroes present who can rest, or else all of them: the refusal then says why, and can be overruled."""
    party = ruling.party()
    return [character for character in party if not _obstacle(ruling, character, kind)] or party


def _obstacle(ruling: BlueRoseRuling, character: BlueRoseCharacter, kind: RestKind) -> tuple[str, str] | None:
    if character.gone:
        return f"{character.name} is {character.state}.", "Leave them out."
    if kind == "breather" and not character.health:
        return (
            "A breather does nothing at 0 Health.",
            Hint("Heal them first: {}.", f"heal {quoted(character.name)}", blank="AMOUNT"),
        )
    if kind == "breather" and ruling.state.world.breathers.get(character.id, 0) >= ruling.state.number("breathers"):
        return f"{character.name} has had a breather.", "The next comes after an encounter, or sleep."
    return None
