"""Skill checks and attacks, and the follow-ups that revise them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.arc.outcomes import OUTCOMES
from ...events.entry import Aside, Called, Check, Modifier
from ...projections.arc.character import APPROACHES, SKILLS, ArcCharacter
from ...projections.arc.state import ArcState
from ..errors import Hint, Refusal
from ..prose import counted, quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from ..rules.ruling import Throw
from . import health
from .ruling import ArcRuling

RULES = Rules()
Action = c.SkillCheck | c.Attack

DIFFICULTIES = range(-3, 2)
HARMS: dict[str, e.Health] = {"physique": "blood", "weaponry": "blood", "impose": "guts", "insight": "guts"}
LADDER: tuple[e.Grade, ...] = ("failure", "tie", "success")
CHOICES: dict[e.Choice, tuple[str, str]] = {
    "consequence": ("success", "with a consequence"),
    "opportunity": ("failure", "with an opportunity"),
}


class Attempt(Struct):
    """A check as its follow-ups have left it."""

    check: Check
    grade: e.Grade
    choice: Literal[e.Choice, ""] = ""
    upgraded: bool = False

    @property
    def success(self) -> bool | None:
        if self.grade == "tie":
            return self.choice == "consequence" if self.choice else None
        return self.grade != "failure"

    def judged(self) -> Check:
        outcome, rider = CHOICES[self.choice] if self.choice else (self.grade, "")
        if outcome == "flawless":
            rider = "with an opportunity"
        asides = (Aside(rider, "rider"),) if rider else ()
        upgraded = (Aside("upgraded"),) if self.upgraded else ()
        says = OUTCOMES[outcome].says
        return replace(self.check, success=self.success, outcome=outcome, says=says, asides=asides + upgraded)


def skill_and_approach(skill: str, approach: str) -> tuple[str, str]:
    """The two words of a check spelled out, in whichever order they were typed."""
    if names.candidates(skill, APPROACHES) and not names.candidates(approach, APPROACHES):
        skill, approach = approach, skill
    return names.match(skill, SKILLS, "skill"), names.match(approach, APPROACHES, "Approach")


@RULES.resolves(c.SkillCheck, c.Attack)
def _resolve_action(state: ArcState, command: Action) -> Action:
    skill, approach = skill_and_approach(command.skill, command.approach)
    command = replace(command, skill=skill, approach=approach)
    if isinstance(command, c.Attack):
        to = health.read_track(command.to) if command.to else ""
        return replace(command, to=to, split=dict(health.read_split(command.split).items()))
    return command


@RULES.decides(c.SkillCheck)
def _check(ruling: ArcRuling, command: c.SkillCheck) -> None:
    _attempt(ruling, command, [])


@RULES.decides(c.Attack)
def _attack(ruling: ArcRuling, command: c.Attack) -> None:
    character, victim = ruling.who(command.who), ruling.who(command.target)
    to = health.read_track(command.to) if command.to else HARMS.get(command.skill)
    if not to:
        raise Refusal(
            f"{command.skill.capitalize()} harms neither track by itself.",
            Hint("Add --to blood or --to guts.", field="to"),
        )
    roll_under.alive(ruling, victim.id)
    armour = Modifier(-victim.defense_bonus, "armour", of=victim.id)
    attempt = _attempt(ruling, command, [armour, *_guarded(ruling, character, victim, command.far)], victim.id)
    given = None if command.called_damage is None else Called(command.called_damage)
    called, throw = ruling.called("damage", (), given), Throw()
    if called:
        throw.origin, throw.modifiers = "called", [Modifier(called.total, "called out")]
    else:
        throw.modify((attempt.check.tn or 0) - armour.amount, "for the attack")
        throw.modify(character.damage_bonus, "damage bonus")
    throw.modify(command.damage_mod, "modifier")
    throw.modify(armour.amount, armour.source, of=victim.id)
    ruling.result["damage"] = (
        health.harm(ruling, victim, throw, to, health.read_split(command.split), character.id) if attempt.success else 0
    )


def _guarded(ruling: ArcRuling, attacker: ArcCharacter, victim: ArcCharacter, far: bool) -> Iterator[Modifier]:
    """The penalty for attacking near an enemy who stands ground.

    The target, or anyone else on the other side, counts as near unless the table says otherwise.
    """
    conflict = ruling.state.world.conflict
    guards = [ruling.who(id) for id, plan in conflict.plans.items() if plan == "stand"] if conflict and not far else []
    foes = (each for each in guards if each is victim or (each.kind == "pc") != (attacker.kind == "pc"))
    if any(foe.state == "standing" and foe is not attacker for foe in foes):
        yield Modifier(-ruling.state.number("standing-ground"), "standing ground")


def _attempt(ruling: ArcRuling, command: Action, against: list[Modifier], target: str | None = None) -> Attempt:
    character = ruling.who(command.who)
    roll_under.able(ruling, character.id)
    what = f"{command.skill.capitalize()} and {command.approach.capitalize()}"
    modifiers = [*_modifiers(ruling, character, command), *against]
    ranked = bool(character.skills.get(command.skill))
    attempt = _roll(
        ruling, character, roll_under.unrolled(character.id, what, 6, modifiers, target), ranked, command, "check"
    )
    for entry, follow_up in ruling.follow_ups:
        if isinstance(follow_up, c.Reroll) and follow_up.who == character.id:
            earlier = attempt.check
            fresh = roll_under.unrolled(
                character.id, what, 6, [*modifiers, Modifier(follow_up.mod, "reroll", entry, kind="reroll")], target
            )
            fresh = replace(fresh, dropped=earlier.dropped + earlier.faces)
            attempt = _roll(ruling, character, fresh, ranked, follow_up, f"reroll #{entry}")
        elif isinstance(follow_up, c.Upgrade | c.Choose) and follow_up.who == character.id:
            _revise(ruling, character, attempt, follow_up, entry)
    ruling.checks.append(attempt.judged())
    ruling.emit(e.Checked(character.id, ruling.entry, attempt.grade, attempt.choice))
    if ruling.reports:
        ruling.result |= {"tn": attempt.check.tn, "grade": attempt.grade, "roll": attempt.check.total}
        ruling.result |= {"success": attempt.success, "choice": attempt.choice or None}
    return attempt


def _modifiers(ruling: ArcRuling, character: ArcCharacter, command: Action) -> Iterator[Modifier]:
    state = ruling.state
    if command.difficulty not in DIFFICULTIES:
        hint = Hint(
            "It is added to the TN, so a harder task has a lower number. For anything else, use --mod.",
            field="difficulty",
        )
        ruling.object("difficulty", f"Difficulty runs from +{DIFFICULTIES[-1]} to {DIFFICULTIES[0]}.", hint)
    if len(command.assist) > (most := state.number("helpers")):
        hint = Hint("The others can stack advantages with {}.", "advantage")
        ruling.object("helpers", f"A check takes {counted(most, 'helper')} at most.", hint)
    yield Modifier(character.skills.get(command.skill, 0), command.skill.capitalize(), kind="skill")
    yield Modifier(
        character.gauges[names.match(command.approach, APPROACHES, "Approach")].now, command.approach.capitalize()
    )
    yield Modifier(command.difficulty, "difficulty", kind="difficulty")
    for helper in map(ruling.who, command.assist):
        _check_helper(ruling, helper, character)
        if not any(helper.skills.values()):  # which one applies is for the Narrator to say
            ruling.object("unskilled", f"{helper.name} has no rank in any skill.", "Name someone who has.")
        yield Modifier(state.bond(helper, character.id)[0], "Bond", of=helper.id)
    for each in state.world.advantages:
        if each.target == character.id:
            yield Modifier(each.amount, "advantage", each.entry, each.who)
    yield Modifier(command.mod, "modifier")


def _check_helper(ruling: ArcRuling, helper: ArcCharacter, character: ArcCharacter) -> None:
    if helper is character:
        raise Refusal(f"{character.name} cannot be their own helper.", "Name someone else.")
    roll_under.able(ruling, helper.id)


def _roll(
    ruling: ArcRuling, character: ArcCharacter, check: Check, ranked: bool, given: c.Rolling, role: str
) -> Attempt:
    typed = ruling.spell_out(given.dice, (6, 6))
    first, second = typed[:1], typed[1:]
    if second and (first != (1,) or len(second) > 1):
        raise Refusal(
            "A check takes one d6, and a second only after a 1.", Hint("Write --dice 4, or --dice 1,5.", field="dice")
        )
    shown = roll_under.show(ruling, role, (1, 6), first, given.total, character)
    faces, origin, tn = shown.faces, shown.origin, check.tn or 0
    if faces == (1,) and (ranked or second):
        again = ruling.roll(f"{role}, flawless", 1, 6, second, character, "--dice 1,N" if not second else "--dice")
        faces, origin = (faces + again.faces if ranked else faces), origin if again.typed else "rolled"
    grade: e.Grade = (
        "flawless" if faces == (1, 1) else "success" if faces[0] < tn else "tie" if faces[0] == tn else "failure"
    )
    return Attempt(replace(check, faces=faces, total=faces[0], origin=origin), grade)


def _revise(
    ruling: ArcRuling, character: ArcCharacter, attempt: Attempt, follow_up: c.Upgrade | c.Choose, entry: int
) -> None:
    if attempt.choice:
        ruling.object("settled", f"{character.name} has already settled that tie.", "Undo that choice first.", entry)
    elif isinstance(follow_up, c.Choose) and attempt.grade == "tie":
        attempt.choice = names.match(follow_up.choice, CHOICES, "choice")
    elif isinstance(follow_up, c.Choose):
        ruling.object("tie", f"{character.name}'s check is not a tie.", "Only a tie offers that choice.", entry)
    elif attempt.success:
        ruling.object("succeeded", f"{character.name}'s check succeeds as it is.", "Keep the points.", entry)
    else:
        rung = LADDER.index(attempt.grade) + ruling.state.number("upgrade-steps")
        attempt.grade, attempt.upgraded = LADDER[min(rung, len(LADDER) - 1)], True


# A follow-up's own slot only pays. What it does to the check happens above.

FollowUp = c.Choose | c.Upgrade | c.Reroll


@RULES.resolves(c.Choose, c.Upgrade, c.Reroll)
def _resolve_follow_up(state: ArcState, command: FollowUp) -> FollowUp:
    if isinstance(command, c.Choose):
        tie = command.follows or state.world.tie_of(command.who)
        command = replace(command, choice=names.match(command.choice, CHOICES, "choice"), follows=tie)
    elif isinstance(command, c.Upgrade):
        command = replace(command, pay=health.read_track(command.pay))
    entry = command.follows or state.world.last_checks.get(command.who)
    return replace(command, follows=roll_under.require_action(state, command.who, entry, "check"))


@RULES.decides(c.Choose)
def _choose(ruling: ArcRuling, command: c.Choose) -> None:
    """A tie can be settled for as long as its scene lasts, even after a later check."""
    if any((tie.who, tie.entry) == (command.who, command.follows) for tie in ruling.state.world.recent_ties):
        roll_under.able(ruling, command.who)
    else:
        _follow(ruling, command)


def _follow(ruling: ArcRuling, command: FollowUp) -> None:
    roll_under.able(ruling, command.who)
    roll_under.still_latest(
        ruling, command.who, command.follows, ruling.state.world.last_checks.get(command.who), "check"
    )


@RULES.decides(c.Upgrade)
def _upgrade(ruling: ArcRuling, command: c.Upgrade) -> None:
    _follow(ruling, command)
    character, cost = ruling.who(command.who), ruling.state.number("upgrade-cost")
    pay = health.read_track(command.pay)
    if (left := character.gauges[pay].now) < cost:
        message = f"An upgrade takes {cost} {pay.capitalize()}, and {character.name} has {left}."
        ruling.object("pool", message, "Pay with the other track, or let the result stand.")
    ruling.emit(e.Sacrificed(character.id, pay, cost))


@RULES.decides(c.Reroll)
def _reroll(ruling: ArcRuling, command: c.Reroll) -> None:
    _follow(ruling, command)
    character, payer, cost = ruling.who(command.who), ruling.who(command.bond), ruling.state.number("reroll-cost")
    if payer is character:
        raise Refusal(
            f"Someone else pays for {character.name}'s reroll.",
            Hint("Give --bond the name of whoever does.", field="bond"),
        )
    roll_under.alive(ruling, payer.id)
    if payer.bonds.get(character.id, 0) < cost:
        hint = Hint("A Bond grows with {}.", f"bond {quoted(payer.name)} {quoted(character.name)} inconvenience")
        ruling.object("pool", f"{payer.name} has too little of a Bond with {character.name} to pay for that.", hint)
    ruling.emit(e.BondSpent(payer.id, character.id, cost))


@RULES.resolves(c.Advantage)
def _resolve_advantage(state: ArcState, command: c.Advantage) -> c.Advantage:
    return replace(command, skill=names.match(command.skill, SKILLS, "skill"))


@RULES.decides(c.Advantage)
def _advantage(ruling: ArcRuling, command: c.Advantage) -> None:
    helper = ruling.who(command.who)
    _check_helper(ruling, helper, ruling.who(command.target))
    if not (rank := helper.skills.get(command.skill, 0)):
        ruling.object(
            "unskilled", f"{helper.name} has no rank in {command.skill.capitalize()}.", "Name someone who has."
        )
    roll_under.alive(ruling, command.target)
    ruling.emit(e.AdvantageMade(command.who, command.target, rank, ruling.entry))
    ruling.result["bonus"] = rank
