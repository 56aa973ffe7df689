"""Bonds, XP, spells and techniques."""

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...projections.arc.character import APPROACHES, HIGHEST_SCORE, MODIFIERS, SKILLS, Power
from ...projections.arc.state import ArcState
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from .house_rules import DEEDS
from .ruling import ArcRuling

RULES = Rules()
# The XP for each point of a score's new value.
PRICES: dict[str, int] = {
    what: price for kind, price in ((APPROACHES, 3), (SKILLS, 2), (MODIFIERS, 1)) for what in kind
}


@RULES.resolves(c.Bond)
def _resolve_bond(state: ArcState, command: c.Bond) -> c.Bond:
    hint = "To say what a Bond is already, give major=N or minor=N."
    if (command.major, command.minor) == (None, None):
        if not command.deed:
            raise Refusal(f"Name the deed: {listed(DEEDS, 'or')}.", hint)
        return replace(command, deed=names.match(command.deed, DEEDS, "deed", hint))
    if command.deed:
        raise Refusal("That gives both a deed and the Bond's levels.", "Record one, and then the other.")
    return command


@RULES.decides(c.Bond)
def _bond(ruling: ArcRuling, command: c.Bond) -> None:
    if ruling.who(command.who) is ruling.who(command.target):
        raise Refusal("A Bond is toward someone else.", "Name two characters.")
    roll_under.alive(ruling, command.who)
    number = ruling.state.number
    if command.deed:
        levels = number(f"{command.deed}-adds")
        ruling.emit(e.BondGrew(command.who, command.target, levels, names.match(command.deed, DEEDS, "deed")))
    else:
        levels = (command.major or 0) * number("bond-minors") + (command.minor or 0)
        if levels > number("bond-most") * number("bond-minors"):
            raise Refusal(f"A Bond goes no higher than major {number('bond-most')}.", "Give fewer levels.")
        ruling.emit(e.BondSet(command.who, command.target, levels))
    ruling.result["levels"] = levels


@RULES.decides(c.GainXp)
def _gain_xp(ruling: ArcRuling, command: c.GainXp) -> None:
    for id in roll_under.party(ruling, command.cast):
        roll_under.alive(ruling, id)
        ruling.emit(e.XpGained(id, command.amount))


@RULES.resolves(c.SpendXp)
def _resolve_spend(state: ArcState, command: c.SpendXp) -> c.SpendXp:
    return replace(command, what=names.match(command.what, PRICES, "Approach, skill or modifier"))


@RULES.decides(c.SpendXp)
def _spend_xp(ruling: ArcRuling, command: c.SpendXp) -> None:
    character, what = ruling.who(command.who), command.what
    roll_under.alive(ruling, character.id)
    score = character.score(what) + 1
    if score > HIGHEST_SCORE and what not in MODIFIERS:
        raise Refusal(
            f"{character.name}'s {what.capitalize()} is {HIGHEST_SCORE}, the highest.", "Raise something else."
        )
    cost = PRICES[what] * max(1, score)
    if cost > character.xp:
        hint = Hint("XP is earned with {}.", f"xp gain {quoted(character.name)}", blank="N")
        ruling.object("pool", f"That takes {cost} XP, and {character.name} has {character.xp}.", hint)
    ruling.emit(e.Improved(character.id, what, cost))
    ruling.result |= {"cost": cost, "score": score}


@RULES.resolves(c.LearnSpell, c.LearnTechnique)
def _resolve_learning(state: ArcState, command: c.LearnSpell) -> c.LearnSpell:
    known = (power.name for power in state.characters[command.who].powers.values())
    same = next((name for name in known if names.plain(name) == names.plain(command.name)), None)
    return replace(command, name=same or names.new_name(command.name))


@RULES.decides(c.LearnSpell, c.LearnTechnique)
def _learn(ruling: ArcRuling, command: c.LearnSpell) -> None:
    roll_under.alive(ruling, command.who)
    ruling.emit(e.PowerLearnt(command.who, f"{command.who}~{ruling.entry}", command.name, command.kind, command.uses))


@RULES.resolves(c.UsePower, c.RestorePower)
def _resolve_power(state: ArcState, command: c.UsePower | c.RestorePower) -> c.UsePower | c.RestorePower:
    character = state.characters[command.who]
    known = {id: power.name for id, power in character.powers.items()}
    hint = Hint("Add one with {}.", f"spell add {quoted(character.name)}", blank="SPELL --uses N")
    return replace(command, power=names.thing(command.power, known, f"spell or technique of {character.name}'s", hint))


def _power(ruling: ArcRuling, command: c.UsePower | c.RestorePower) -> Power:
    character = ruling.who(command.who)
    if command.power not in character.powers:
        raise Refusal(f"{character.name} does not know that spell or technique.", "Add it first.")
    ruling.uses.append(command.power)
    return character.powers[command.power]


@RULES.decides(c.UsePower)
def _use(ruling: ArcRuling, command: c.UsePower) -> None:
    power, name = _power(ruling, command), ruling.who(command.who).name
    roll_under.able(ruling, command.who)
    if not power.uses.now:
        hint = Hint("They come back with {}.", f"{power.kind} restore {quoted(name)} {quoted(power.name)}")
        ruling.object("pool", f"{name} has no uses of {power.name} left.", hint)
    ruling.emit(e.PowerUsed(command.who, command.power))
    ruling.result["uses"] = max(0, power.uses.now - 1)


@RULES.decides(c.RestorePower)
def _restore(ruling: ArcRuling, command: c.RestorePower) -> None:
    uses = _power(ruling, command).uses
    roll_under.alive(ruling, command.who)
    ruling.emit(e.PowerRestored(command.who, command.power, command.uses))
    ruling.result["uses"] = min(uses.most, uses.now + (command.uses or uses.most))
