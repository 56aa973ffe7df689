"""An ARC seat: what it offers, and what it may record."""

from collections.abc import Iterator

from ...events.arc import commands as c
from ...events.base import Command
from ...projections.arc.character import APPROACHES, HEALTH, SKILLS, ArcCharacter
from ...projections.arc.state import ArcState
from ...projections.arc.world import CATEGORIES
from ..seats.moves import MODIFIER, Input, Move, Panel, any_dice, faces, scores, signed, target
from ..seats.rules import RecentPlay, SeatRules
from .checks import DIFFICULTIES, HARMS

# A reroll or an assist draws on a second character, and a Bond is an award, so the Narrator records those.
_CHECKING = "who skill approach difficulty dice mod"
ALLOWED: dict[type[Command], str] = {
    c.SkillCheck: _CHECKING,
    c.Attack: f"{_CHECKING} target far",
    c.Choose: "who choice text",
    c.Upgrade: "who pay",
    c.Advantage: "who target skill",
    c.UsePower: "who power target",
    c.Fall: "who choice dice",
    c.Declare: "plans",
}


def panels(state: ArcState, hero: ArcCharacter, recent: RecentPlay) -> Iterator[Panel]:
    if hero.state == "fallen":
        yield Panel("You have fallen", list(_fall(state, hero)), "now")
    if tie := state.world.tie_of(hero.id):
        yield Panel(f"A tie in #{tie}: choose", list(_tie(hero, tie)), "now")
    if entry := state.world.last_checks.get(hero.id):
        settled = any(isinstance(each, c.Choose) and each.follows == entry for each in recent.since(entry))
        if not (settled or recent.succeeded(entry, hero.id)):
            yield Panel("Lift it one step", list(_upgrades(state, hero, entry)), "now")
    ranked = [skill for skill in SKILLS if hero.skills.get(skill)]
    yield Panel("Skills", [_check(state, hero, skill) for skill in ranked], "scores")
    yield Panel("Attack", [_attack(state, hero, skill) for skill in HARMS])
    yield Panel("Spells and techniques", list(_powers(state, hero)))
    yield Panel("Your plan", list(_plans(state, hero)))
    yield Panel(
        "Skills without a rank", [_check(state, hero, each) for each in SKILLS if each not in ranked], folded=True
    )
    yield Panel("Other moves", [*_advantage(state, hero, ranked), any_dice(state, hero)], folded=True)


def _checking(state: ArcState, hero: ArcCharacter) -> list[Input]:
    return [
        scores("approach", {each: hero.gauges[each].now for each in APPROACHES}),
        signed("difficulty", DIFFICULTIES),
        faces(state, 2, 6, "one; after a 1, a second"),
        MODIFIER,
    ]


def _check(state: ArcState, hero: ArcCharacter, skill: str) -> Move:
    fixed, rank = {"who": hero.id, "skill": skill}, hero.skills.get(skill)
    return Move(skill.capitalize(), c.SkillCheck, fixed, _checking(state, hero), figure=str(rank or ""))


def _attack(state: ArcState, hero: ArcCharacter, skill: str) -> Move:
    far = Input("far", "no enemy who stands ground is near", seldom=True)
    inputs = [target(), *_checking(state, hero), far]
    fixed, rank, note = (
        {"who": hero.id, "skill": skill},
        hero.skills.get(skill, 0),
        f"Harms {HARMS[skill].capitalize()}",
    )
    return Move(skill.capitalize(), c.Attack, fixed, inputs, figure=str(rank), note=note, attack=rank)


def _tie(hero: ArcCharacter, entry: int) -> Iterator[Move]:
    inputs = [Input("text", "what it is, if you know")]
    for word, label, note in (
        ("consequence", "Succeed", "With a consequence"),
        ("opportunity", "Fail", "With an opportunity"),
    ):
        yield Move(label, c.Choose, {"who": hero.id, "choice": word, "follows": entry}, inputs, label, note=note)


def _upgrades(state: ArcState, hero: ArcCharacter, entry: int) -> Iterator[Move]:
    cost = state.number("upgrade-cost")
    for track in (track for track in HEALTH if hero.gauges[track].now >= cost and hero.state == "standing"):
        label = f"Pay {cost} {track.capitalize()}"
        fixed = {"who": hero.id, "pay": track, "follows": entry}
        yield Move(label, c.Upgrade, fixed, verb=label, note=f"For the check in #{entry}")


def _fall(state: ArcState, hero: ArcCharacter) -> Iterator[Move]:
    die = faces(state, 0, 6, "one; after a repeat, another")
    yield Move("Live", c.Fall, {"who": hero.id, "choice": "live"}, [die], note="Roll a consequence. A 6 is death")
    yield Move("Die", c.Fall, {"who": hero.id, "choice": "die"}, verb=f"Let {hero.name} die")


def _powers(state: ArcState, hero: ArcCharacter) -> Iterator[Move]:
    inputs = [target(oneself=True, several=True, optional=True)]
    for id, power in hero.powers.items():
        fixed, uses = {"who": hero.id, "power": id}, f"{power.uses.now}/{power.uses.most}"
        yield Move(power.name, c.UsePower, fixed, inputs, "Spend one use", uses)


def _plans(state: ArcState, hero: ArcCharacter) -> Iterator[Move]:
    plans = state.world.conflict.plans if state.world.conflict else {}
    for plan, doing in CATEGORIES.items() if hero.id in plans else ():
        fixed, tick = {"plans": (c.Plan((hero.id,), plan),)}, "✓" if plans[hero.id] == plan else ""
        yield Move(doing.capitalize(), c.Declare, fixed, verb="Declare it", figure=tick)


def _advantage(state: ArcState, hero: ArcCharacter, ranked: list[str]) -> Iterator[Move]:
    if ranked:
        inputs = [target(friendly=True), scores("skill", {skill: hero.skills[skill] for skill in ranked})]
        yield Move("Give an advantage", c.Advantage, {"who": hero.id}, inputs, "Give it")


SEAT_RULES = SeatRules(ALLOWED, panels)
