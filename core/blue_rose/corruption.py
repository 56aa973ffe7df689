"""Corruption, and the urge of Fate."""

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ..errors import quoted
from ..game import Rules
from . import bonuses, focuses, rolls
from .attempts import Attempt
from .sheet import Rose

RULES = Rules()
URGE_TN = 11
URGE = "Urge of Fate"

RULES.resolves(c.CorruptionTest, c.ResistFate)(bonuses.spell_out)


def risk(ruling: Rose, hero: Hero, given: c.Rolling, tn: int | None, role: str = "test") -> Attempt:
    ask, within = focuses.ask(focuses.SELF_DISCIPLINE), role != "test"
    prefix = "corruption-" if within else ""
    made = rolls.attempt(ruling, hero, ask, given, "resist", role=role, prefix=prefix).judge(tn)
    rolls.record(ruling, made, ("No corruption", "Corruption takes hold"), extra=within)
    if not made.success:
        ruling.emit(e.CorruptionGained(hero.id))
    return made


def _living(ruling: Rose, who: str) -> Hero:
    hero = ruling.who(who)
    rolls.able(ruling, hero, resisting=True)
    return hero


def require_corrupt(ruling: Rose, hero: Hero) -> None:
    if not hero.corruption:
        ruling.object("pure", f"{hero.name} has no corruption.", f"See `rosebook sheet {quoted(hero.name)}`.")


@RULES.decides(c.CorruptionTest)
def _test(ruling: Rose, command: c.CorruptionTest) -> None:
    rolls.report(ruling, risk(ruling, _living(ruling, command.who), command, rolls.target_number(ruling, command.tn)))
    rolls.check_rerolls(ruling)


@RULES.decides(c.AddCorruption)
def _add(ruling: Rose, command: c.AddCorruption) -> None:
    hero = ruling.who(command.who)
    if hero.state == "dead":
        rolls.able(ruling, hero)
    ruling.emit(e.CorruptionGained(hero.id, command.amount))


@RULES.decides(c.ResistFate)
def _resist(ruling: Rose, command: c.ResistFate) -> None:
    hero = _living(ruling, command.who)
    require_corrupt(ruling, hero)
    made = rolls.attempt(ruling, hero, focuses.ask(focuses.SELF_DISCIPLINE), command, "resist").judge(URGE_TN)
    rolls.report(ruling, rolls.record(ruling, made, ("Resists", "Gives in")))
    rolls.check_rerolls(ruling)
    if not made.success:
        ruling.emit(e.EffectBegan(hero.id, URGE, ruling.entry, "scene", {"urge": 1}, text="follows their Fate"))


@RULES.decides(c.Embrace)
def _embrace(ruling: Rose, command: c.Embrace) -> None:
    hero = _living(ruling, command.who)
    require_corrupt(ruling, hero)
    if hero.embraced:
        hint = f"`rosebook corruption renounce {quoted(hero.name)}` reverses that."
        ruling.object("embraced", f"{hero.name} has embraced corruption already.", hint)
    ruling.emit(e.CorruptionEmbraced(hero.id))


@RULES.decides(c.Renounce)
def _renounce(ruling: Rose, command: c.Renounce) -> None:
    hero = _living(ruling, command.who)
    if not hero.embraced:
        hint = f"To shed corruption: `rosebook conviction gain {quoted(hero.name)} --for destiny --redeem`."
        ruling.object("embraced", f"{hero.name} has not embraced corruption.", hint)
    ruling.emit(e.CorruptionRenounced(hero.id))
