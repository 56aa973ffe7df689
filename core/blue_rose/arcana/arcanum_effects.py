"""Whom an arcanum reaches once it has been rolled, and what it does to them."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from ....events.base import Faces
from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Trait, Until
from ....events.entry import Aside
from ....projections.blue_rose.character import BlueRoseCharacter
from ...errors import Hint
from ...prose import counted
from ...rules.ruling import Throw
from ..character import health
from ..rolling import rolls, talents
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.stunt_table import Purchase
from . import lore


class Casting(Struct, gc=False):
    """An arcanum being used: by whom, on whom, what is remembered of it, and the stunts bought for it."""

    caster: BlueRoseCharacter
    targets: list[BlueRoseCharacter]
    command: c.Cast
    remembered: c.Lore
    stunts: list[Purchase]

    @property
    def traits(self) -> tuple[Trait, ...]:
        holding: tuple[tuple[Trait, object], ...] = (
            ("damage", self.command.damage),
            ("fatigue", self.remembered.fatigue_tn is not None),
        )
        return tuple(trait for trait, holds in holding if holds)


class Aim(Struct, gc=False):
    """One target, with how their resistance is given and the role that its dice are kept under."""

    target: BlueRoseCharacter
    typed_roll: c.Rolling
    role: str


def reach(ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, granted: bool) -> list[BlueRoseCharacter]:
    """Let each target resist, note the tests, and return those whom the arcanum reaches."""
    aims, tn = _aims(ruling, casting), attempt.against
    resistances = _resist(ruling, casting, attempt, aims) if casting.command.vs else []
    if attempt.success is not False:
        attempt.boost = sum(row.outcome * (stunt.points or row.cost) for _, stunt, row in casting.stunts)
    more = _outcome(attempt.outcome) if attempt.success else None
    rolls.report(ruling, rolls.record(ruling, attempt, extra=granted, more=more, traits=casting.traits))
    ruling.result["tn"] = tn
    outcomes = {each.roller.name: attempt.total - max(tn or 0, each.total) + attempt.boost for each in resistances}
    for each in resistances:
        own = _outcome(outcomes[each.roller.name]) if len(resistances) > 1 and not each.success else None
        rolls.record(ruling, each, ("resists", "does-not-resist"), extra=each.roller is attempt.roller, more=own)
    if resistances:
        ruling.result["outcomes"] = outcomes
        winners = [attempt] if attempt.success else [each for each in resistances if each.beats(attempt)]
        ruling.result["winner"] = winners[0].roller.name if winners else None
        return [each.roller for each in resistances if not each.success]
    if attempt.success is False:
        return []
    return [aim.target for aim in aims] or [casting.caster]


def _outcome(outcome: int | None) -> Aside | None:
    return None if outcome is None else Aside(f"Outcome {outcome}", "margin")


def _aims(ruling: BlueRoseRuling, casting: Casting) -> list[Aim]:
    targets, command = casting.targets, casting.command
    owners, untyped = command.vs_for or command.targets, c.Rolling(use=command.use, hold=command.hold)
    typed_rolls = dict(zip(owners, rolls.opponents(command, len(owners)), strict=True))
    aims = [Aim(target, typed_rolls.get(target.id, untyped), f"vs {target.id}") for target in targets]
    for entry, stunt, row in casting.stunts:
        if row.second_target and stunt.target:
            if not targets:
                aims.append(Aim(casting.caster, c.Rolling(), f"vs {casting.caster.id}"))
            if len(aims) > 1 or stunt.target == aims[0].target.id:
                ruling.object(
                    "split", f"{row.name} adds a second target to an arcanum with one.", "Name another.", entry
                )
            aims.append(Aim(ruling.who(stunt.target), rolls.lone_opponent(stunt), f"vs #{entry}"))
    return aims


def _resist(ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, aims: list[Aim]) -> list[Attempt]:
    """Roll the targets' resistance. If the arcanum missed its TN, dice typed for that are only checked and kept."""
    tested, works = focuses.parse(casting.command.vs), attempt.success is not False
    resistances = [
        rolls.roll_test(
            ruling,
            aim.target,
            tested,
            aim.typed_roll,
            "resist",
            role=aim.role,
            prefix="vs-",
            target=attempt.roller.id,
            opposed=True,
        )
        for aim in aims
        if works or rolls.is_typed(aim.typed_roll)
    ]
    if not works:
        return []
    for each in resistances:
        each.against, each.success = attempt.total, not attempt.beats(each)
    # A target added by a stunt has no say in whether the arcanum succeeded, and so earned that stunt.
    first = resistances[: len(casting.targets)]
    attempt.success = not all(each.success for each in first)
    # Its Outcome is the least among those affected, or else the nearest miss.
    affected = [each.total for each in resistances if attempt.success and not each.success]
    attempt.against = max(attempt.against or 0, max(affected, default=min(each.total for each in first)))
    return resistances


def take_effect(ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, reached: list[BlueRoseCharacter]) -> None:
    command = casting.command
    mightier = [purchase for purchase in casting.stunts if purchase.row.damage]
    for entry, stunt, row in mightier:
        if not command.damage:
            message = f"{row.name} adds to an arcanum's damage, and that one does none."
            ruling.object(
                "harmless",
                message,
                Hint("Give it some with {}.", f"amend {ruling.entry}", blank="--damage EXPR"),
                entry,
            )
        elif stunt.target and all(stunt.target != each.id for each in reached):
            ruling.object("harmless", "The arcanum did not reach that target.", "Name one that it did.", entry)
    for amount in filter(None, (command.damage, command.heal) if command.recalls else ()):
        lore.checked_amount(amount)  # it is remembered, even from a cast that fails
    if command.damage:
        ruling.result["damage"] = next(iter(_harm(ruling, casting, attempt, reached, mightier)), 0)
    if command.heal:
        ruling.result["healing"] = next(iter(_mend(ruling, casting, attempt, reached)), 0)
    if command.lasts and reached:
        _linger(ruling, casting, attempt, reached)


def _amount(
    ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, target: BlueRoseCharacter, role: str, typed: Faces
) -> Throw:
    """The damage or healing for one target. The dice are the same for all, but each has an Outcome of their own."""
    command, outcome = casting.command, ruling.result.get("outcomes", {}).get(target.name, attempt.outcome)
    amount, option = (command.damage, "--damage-dice") if role == "damage" else (command.heal, "--heal-dice")
    values = lore.values(casting.caster, outcome, target.id if command.vs else "")
    return ruling.amount(role, amount, typed, casting.caster, option, values)


def _harm(
    ruling: BlueRoseRuling,
    casting: Casting,
    attempt: Attempt,
    reached: list[BlueRoseCharacter],
    mightier: list[Purchase],
) -> list[int]:
    """Deal the damage, and return what each target took. One roll serves them all."""
    from ..combat import attack_damage  # it brings all of combat with it

    character, command, dealt = casting.caster, casting.command, []
    if command.damage_dice and not reached:
        _amount(ruling, casting, attempt, character, "damage", command.damage_dice)  # kept for a correction
    use = talents.left_to_target(ruling.state, character, command.use)
    for target in reached:
        throw = _amount(ruling, casting, attempt, target, "damage", command.damage_dice)
        throw.modify(command.damage_mod, "modifier")
        attack_damage.add_effects(ruling, character, target, throw)
        for purchase in mightier:
            if purchase.stunt.all or (purchase.stunt.target or reached[0].id) == target.id:
                attack_damage.add_damage(ruling, character, throw, purchase)
        dealt.append(health.harm(ruling, target, throw, character.id, penetrating=command.penetrating, use=use))
    return dealt


def _mend(ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, reached: list[BlueRoseCharacter]) -> list[int]:
    """Heal each target, and return the amounts. Where there is no damage, --damage-dice will do for --heal-dice."""
    character, command = casting.caster, casting.command
    typed = command.heal_dice or (() if command.damage else command.damage_dice)
    if typed and not reached:
        _amount(ruling, casting, attempt, character, "healing", typed)  # kept for a correction
    return [
        health.mend(ruling, target, _amount(ruling, casting, attempt, target, "healing", typed), character.id)
        for target in reached
    ]


def _linger(ruling: BlueRoseRuling, casting: Casting, attempt: Attempt, reached: list[BlueRoseCharacter]) -> None:
    character, command = casting.caster, casting.command
    until: Until = "turn" if command.lasts.isdecimal() else cast(Until, command.lasts)  # one of `DURATIONS`
    effect = e.EffectBegan(character.id, command.arcanum, ruling.entry, until, {"arcanum": 1}, total=attempt.total)
    if until == "turn":
        effect = replace(effect, clock=character.id, turns=int(command.lasts))
    for purchase in casting.stunts:
        if purchase.row.lasting:
            effect = _prolonged(ruling, character, effect, purchase)
    ruling.emit(*(replace(effect, who=target.id) for target in reached))


def _prolonged(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, effect: e.EffectBegan, purchase: Purchase
) -> e.EffectBegan:
    if effect.until == "turn":
        return replace(effect, turns=2 * effect.turns)
    if effect.until == "encounter":
        minutes = ruling.roll(f"minutes #{purchase.entry}", 1, 6, purchase.stunt.dice, character).faces[0]
        return replace(effect, until="scene", text=f"({counted(minutes, 'minute')} past the encounter)")
    return replace(effect, text="(twice as long as usual)")
