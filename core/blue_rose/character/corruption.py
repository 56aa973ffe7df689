"""Corruption, and the urge of Fate."""

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....projections.blue_rose.character import BlueRoseCharacter
from ...errors import Hint
from ...prose import quoted
from ...rules.game import Rules
from ..rolling import bonuses, rolls
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses

RULES = Rules()
URGE_TN = 11
URGE = "Urge of Fate"

RULES.resolves(c.CorruptionTest, c.ResistFate)(bonuses.spell_out)


def risk(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, typed_roll: c.Rolling, tn: int | None, role: str = "test"
) -> Attempt:
    tested, within = focuses.parse(focuses.SELF_DISCIPLINE), role != "test"
    prefix = "corruption-" if within else ""
    attempt = rolls.roll_test(ruling, character, tested, typed_roll, "resist", role=role, prefix=prefix).judge(tn)
    rolls.record(ruling, attempt, ("no-corruption", "corruption-takes-hold"), extra=within)
    if not attempt.success:
        ruling.emit(e.CorruptionGained(character.id))
    return attempt


def _living(ruling: BlueRoseRuling, who: str) -> BlueRoseCharacter:
    character = ruling.who(who)
    rolls.able(ruling, character, resisting=True)
    return character


def require_corrupt(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> None:
    if not character.corruption:
        ruling.object("pure", f"{character.name} has no corruption.", f"See `rosebook sheet {quoted(character.name)}`.")


@RULES.decides(c.CorruptionTest)
def _test(ruling: BlueRoseRuling, command: c.CorruptionTest) -> None:
    rolls.report(ruling, risk(ruling, _living(ruling, command.who), command, rolls.needed_tn(ruling, command.tn)))
    rolls.check_rerolls(ruling)


@RULES.decides(c.AddCorruption)
def _add(ruling: BlueRoseRuling, command: c.AddCorruption) -> None:
    character = ruling.who(command.who)
    if character.state == "dead":
        rolls.able(ruling, character)
    ruling.emit(e.CorruptionGained(character.id, command.amount))


@RULES.decides(c.ResistFate)
def _resist(ruling: BlueRoseRuling, command: c.ResistFate) -> None:
    character = _living(ruling, command.who)
    require_corrupt(ruling, character)
    attempt = rolls.roll_test(ruling, character, focuses.parse(focuses.SELF_DISCIPLINE), command, "resist").judge(
        URGE_TN
    )
    rolls.report(ruling, rolls.record(ruling, attempt, ("resists", "gives-in")))
    rolls.check_rerolls(ruling)
    if not attempt.success:
        ruling.emit(e.EffectBegan(character.id, URGE, ruling.entry, "scene", {"urge": 1}, text="follows their Fate"))


@RULES.decides(c.Embrace)
def _embrace(ruling: BlueRoseRuling, command: c.Embrace) -> None:
    character = _living(ruling, command.who)
    require_corrupt(ruling, character)
    if character.embraced:
        hint = Hint("{} reverses that.", f"corruption renounce {quoted(character.name)}")
        ruling.object("embraced", f"{character.name} has embraced corruption already.", hint)
    ruling.emit(e.CorruptionEmbraced(character.id))


@RULES.decides(c.Renounce)
def _renounce(ruling: BlueRoseRuling, command: c.Renounce) -> None:
    character = _living(ruling, command.who)
    if not character.embraced:
        hint = Hint("To shed corruption: {}.", f"conviction gain {quoted(character.name)} --for destiny --redeem")
        ruling.object("embraced", f"{character.name} has not embraced corruption.", hint)
    ruling.emit(e.CorruptionRenounced(character.id))
