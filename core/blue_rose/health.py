"""Damage, healing, fatigue and rest."""

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import Refusal, quoted
from ..game import Rules
from ..ruling import Throw
from . import bonuses, focuses, rolls
from .attempts import Attempt
from .sheet import Rose

RULES = Rules()
# What each rest heals before Constitution and level, if it heals at all.
RESTS = {"breather": 5, "light": None, "sleep": 10}


def harm(
    ruling: Rose,
    victim: Hero,
    throw: Throw,
    by: str | None = None,
    *,
    penetrating: bool = False,
    pierced: bool = False,
    subdue: bool = False,
) -> int:
    """Take the armour off, and deal the rest."""
    if pierced and not penetrating:
        throw.modify(-(victim.armor_rating() // 2), "pierced armour", of=victim.id)
    elif not penetrating:
        throw.modify(-victim.armor_rating(), "armour", of=victim.id)
    amount = max(0, throw.total)
    ruling.checks.append(throw.check("damage", by, "damage", amount, victim.id))
    ruling.emit(e.Damaged(victim.id, amount, by, subdue))
    return amount


def mend(ruling: Rose, patient: Hero, throw: Throw, by: str | None = None, *, first_aid: bool = False) -> int:
    if dead := patient.state == "dead":
        object_to_healing(ruling, patient)
    amount = max(0, throw.total)
    ruling.checks.append(throw.check("healing", by, "healing", amount, patient.id))
    ruling.emit(e.Healed(patient.id, amount, first_aid, dead))
    return amount


def object_to_healing(ruling: Rose, dead: Hero) -> None:
    ruling.object("dead", f"{dead.name} is dead, and cannot be healed.", "Undo the entry that killed them.")


def recovery(hero: Hero, base: int) -> int:
    return max(0, base + hero.score("constitution") + hero.level)


@RULES.decides(c.Damage)
def _damage(ruling: Rose, command: c.Damage) -> None:
    victim, throw = ruling.who(command.who), ruling.amount("damage", command.amount, command.dice)
    throw.modify(command.damage_mod, "modifier")
    ruling.result["damage"] = harm(ruling, victim, throw, penetrating=command.penetrating, subdue=command.subdue)


@RULES.decides(c.Heal)
def _heal(ruling: Rose, command: c.Heal) -> None:
    patient = ruling.who(command.who)
    ruling.result["healing"] = mend(ruling, patient, ruling.amount("healing", command.amount, command.dice))


@RULES.decides(c.AddFatigue)
def _add_fatigue(ruling: Rose, command: c.AddFatigue) -> None:
    rolls.able(ruling, ruling.who(command.who), resisting=True)
    ruling.emit(e.FatigueGained(command.who, command.amount))


@RULES.resolves(c.FatigueTest)
def _resolve_fatigue_test(state: BlueRoseState, command: c.FatigueTest) -> c.FatigueTest:
    what = command.what and focuses.read(command.what, state.characters[command.who])
    return replace(bonuses.spell_out(state, command), what=what)


@RULES.decides(c.FatigueTest)
def _fatigue_test(ruling: Rose, command: c.FatigueTest) -> None:
    hero = ruling.who(command.who)
    rolls.able(ruling, hero, resisting=True)
    rolls.report(ruling, resist_fatigue(ruling, hero, command.what, command, rolls.target_number(ruling, command.tn)))
    rolls.check_rerolls(ruling)


def resist_fatigue(
    ruling: Rose, hero: Hero, what: str, given: c.Rolling, tn: int | None, role: str = "test"
) -> Attempt:
    ask, within = focuses.ask(what or focuses.SELF_DISCIPLINE), role != "test"
    made = rolls.attempt(ruling, hero, ask, given, "resist", role=role, prefix="fatigue-" if within else "").judge(tn)
    rolls.record(ruling, made, ("No fatigue", "Tires"), extra=within)
    if not made.success:
        ruling.emit(e.FatigueGained(hero.id))
    return made


@RULES.resolves(c.Rest)
def _resolve_rest(state: BlueRoseState, command: c.Rest) -> c.Rest:
    return replace(command, kind=names.match(command.kind, RESTS, "kind of rest"))


@RULES.decides(c.Rest)
def _rest(ruling: Rose, command: c.Rest) -> None:
    if ruling.state.world.encounter:
        ruling.object("encounter", "Nobody can rest during an encounter.", "End it with `rosebook encounter end`.")
    resting = [ruling.who(id) for id in command.cast] or _those_who_can(ruling, command.kind)
    for hero in resting:
        if obstacle := _obstacle(ruling, hero, command.kind):
            ruling.object("rest", *obstacle)
    base, clears = RESTS[command.kind], ruling.state.number(f"{command.kind}-clears")
    for hero in resting:
        ruling.emit(e.Rested(hero.id, command.kind, 0 if base is None else recovery(hero, base), clears))
    ruling.result["rested"] = [hero.name for hero in resting]


def _those_who_can(ruling: Rose, kind: str) -> list[Hero]:
    """If nobody can, the whole party: the refusal then says why, and can be overruled."""
    party = [hero for hero in ruling.everyone() if hero.kind == "pc"]
    if not party:
        raise Refusal("There are no player characters to rest.", "Name those who do.")
    return [hero for hero in party if not _obstacle(ruling, hero, kind)] or party


def _obstacle(ruling: Rose, hero: Hero, kind: str) -> tuple[str, str] | None:
    if hero.gone:
        return f"{hero.name} is {hero.state}.", "Leave them out."
    if kind == "breather" and not hero.health:
        return ("A breather does nothing at 0 Health.", f"Heal them first: `rosebook heal {quoted(hero.name)} AMOUNT`.")
    if kind == "breather" and ruling.state.world.breathers.get(hero.id, 0) >= ruling.state.number("breathers"):
        return f"{hero.name} has had a breather.", "The next comes after an encounter, or sleep."
    return None
