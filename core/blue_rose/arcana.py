"""Using an arcanum: its test, resistance, effect, fatigue and corruption, all in one entry."""

from msgspec.structs import asdict, replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Modifier
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import keys, names
from ..errors import Refusal
from ..game import Rules
from . import attacks, corruption, encounters, focuses, health, relationships, rolls
from .action_table import COSTS
from .sheet import Rose
from .stunt_table import StuntRow, bought

RULES = Rules()
DURATIONS = ("encounter", "scene", "session")

Stunts = list[tuple[int, c.Stunt, StuntRow]]


@RULES.resolves(c.Cast)
def _resolve(state: BlueRoseState, command: c.Cast) -> c.Cast:
    hero, name = state.characters[command.who], names.new_name(command.arcanum)
    if command.test:
        name = next((known for known in hero.arcana if names.plain(known) == names.plain(name)), name)
    else:
        hint = "The first time, say how it is tested: --test WHAT --tn N --fatigue-tn N."
        name = names.match(name, hero.arcana, f"arcanum of {hero.name}'s", hint)
    lasts = command.lasts
    return replace(
        command,
        arcanum=name,
        test=command.test and focuses.read(command.test, hero),
        fatigue_test=command.fatigue_test and focuses.read(command.fatigue_test, hero),
        action=command.action and names.match(command.action, COSTS, "kind of action"),
        vs=command.vs and focuses.read(command.vs, state.characters[command.targets[0]] if command.targets else None),
        intensity=relationships.identify(state, hero.id, command.intensity) if command.intensity else None,
        lasts=lasts if not lasts or lasts.isdecimal() else names.match(lasts, DURATIONS, "duration", "Or give rounds."),
    )


@RULES.decides(c.Cast)
def _cast(ruling: Rose, command: c.Cast) -> None:
    hero = ruling.who(command.who)
    typed = c.Lore(command.test, command.tn, command.fatigue_tn, command.fatigue_test, command.action, command.sorcery)
    given = {field: value for field, value in asdict(typed).items() if value is not None}
    lore = replace(hero.arcana.get(command.arcanum, typed), **given)
    _check(command, lore, hero)
    stunts = bought(ruling, hero)
    targets = [ruling.who(id) for id in command.targets]
    granted = encounters.take(ruling, hero, "Concentrate", lore.action or "major", "arcana")
    base = rolls.target_number(ruling, lore.tn)
    tn = None if base is None else base + _unfamiliarity(ruling, hero, targets, command)
    made = rolls.attempt(
        ruling, hero, focuses.ask(lore.test or ""), command, "arcana", target=targets[0].id if targets else None,
        opposed=bool(command.vs), modifiers=_intensity(ruling, hero, command),
    ).judge(tn)  # fmt: skip
    reached = _reach(ruling, made, targets, command, stunts, granted)
    rolls.report(ruling, made)
    ruling.result["tn"] = tn
    if command.vs:
        ruling.result["winner"] = hero.name if made.success else targets[0].name
    _take_effect(ruling, hero, made, reached if targets else [hero] * (made.success is not False), command, stunts)
    ruling.emit(e.ArcanumCast(hero.id, command.arcanum, typed, lore.fatigue_tn is not None))
    _tire(ruling, hero, lore, command, stunts)
    if lore.sorcery:
        risked = c.Rolling(dice=command.corruption_dice, total=command.corruption_total)
        ruling.result["corrupted"] = not corruption.risk(ruling, hero, risked, base, "corruption").success
    for entry, again in ruling.revisions(c.SpendConviction):
        if again.roll not in ("", "test") and again.roll not in ruling.dice:
            ruling.object("roll", f"That arcanum had no {again.roll} test.", "Leave --roll out.", entry)


def _check(command: c.Cast, lore: c.Lore, hero: Hero) -> None:
    """Options that mean nothing without another."""
    for stray, needs in (
        (not lore.test, f"{hero.name}'s test for {command.arcanum} is not known|--test WHAT"),
        (lore.sorcery and lore.tn is None, "Sorcery's corruption test is against the arcanum's TN|--tn N"),
        (command.familiarity and lore.tn is None, "Familiarity adds to the TN|--tn N"),
        ((command.vs or command.damage) and not command.targets, "That arcanum needs a target|--target NAME"),
        ((command.vs_dice or command.vs_total) and not command.vs, "It is not said how the target resists|--vs WHAT"),
        (command.damage_dice and not command.damage, "It is not said what damage is rolled|--damage EXPR"),
        (command.points and not command.intensity, "Those points come from a relationship|--intensity OTHER"),
        (
            (command.fatigue_dice or command.fatigue_total) and lore.fatigue_tn is None,
            "There is no fatigue test|--fatigue-tn N",
        ),
        (
            (command.corruption_dice or command.corruption_total) and not lore.sorcery,
            "There is no corruption test|--sorcery",
        ),
    ):
        if stray:
            message, option = needs.rsplit("|", 1)
            raise Refusal(f"{message}.", f"Add {option}.")


def _unfamiliarity(ruling: Rose, hero: Hero, targets: list[Hero], command: c.Cast) -> int:
    """Familiarity's addition to the TN, less the Intensity of a relationship with the target."""
    if command.familiarity > (most := ruling.state.number("familiarity-most")):
        ruling.object("familiarity", f"Familiarity adds at most {most}.", "Give a lower --familiarity.")
    known_as = {names.plain(name) for target in targets[:1] for name in (target.name, target.group) if name}
    groups = {names.plain(target.group) for target in targets[:1]}
    eased = [
        each.intensity - (each.scope == "group" or names.plain(each.other) in groups)
        for id, each in hero.living_relationships().items()
        if each.scope != "self" and (id == command.intensity or names.plain(each.other) in known_as)
    ]
    return max(0, command.familiarity - max(eased, default=0))


def _intensity(ruling: Rose, hero: Hero, command: c.Cast) -> list[Modifier]:
    if not command.intensity:
        return []
    points = 1 if command.points is None else command.points
    relationships.draw_on(ruling, hero, command.intensity, points)
    if hero.relationships[command.intensity].scope == "self" and set(command.targets) <= {hero.id}:
        ruling.object(
            "inward", "A self-centered relationship does not help arcana on oneself.", "Leave --intensity out."
        )
    return [Modifier(points * ruling.state.number("intensity-arcana"), "Intensity")]


def _reach(
    ruling: Rose, made: rolls.Attempt, targets: list[Hero], command: c.Cast, stunts: Stunts, granted: bool
) -> list[Hero]:
    """Let each target resist, note the tests, and return those whom the arcanum reaches."""
    given = rolls.opponents(command, len(targets))
    sides = [(target, given[index], f"vs {index + 1}") for index, target in enumerate(targets)]
    for entry, stunt, row in stunts:
        if row.second_target and row.needs == "arcana" and stunt.target:
            if len(targets) != 1 or stunt.target == targets[0].id:
                ruling.object(
                    "split", "Split Arcana adds a second target to an arcanum with one.", "Name another.", entry
                )
            theirs = rolls.opponents(stunt, 1)[0] if stunt.vs_dice or stunt.vs_total else stunt
            sides.append((ruling.who(stunt.target), theirs, f"vs #{entry}"))
    works, resisted = made.success is not False, []
    for target, theirs, role in sides if command.vs else ():
        if works or theirs.dice or theirs.total is not None:
            ask = focuses.ask(command.vs)
            resisted.append(
                rolls.attempt(
                    ruling, target, ask, theirs, "resist", role=role, prefix="vs-", target=made.hero.id, opposed=True
                )
            )
    if works and resisted:
        for resistance in resisted:
            resistance.against, resistance.success = made.total, not made.beats(resistance)
        made.success = not all(resistance.success for resistance in resisted[: len(targets)])
        made.against = max(made.against or 0, min(resistance.total for resistance in resisted[: len(targets)]))
    made.boost = sum(row.outcome * (stunt.points or row.cost) for _, stunt, row in stunts) * (made.success is not False)
    rolls.record(ruling, made, extra=granted, more=f"Outcome {made.outcome}" if made.success else "")
    for resistance in resisted if works else ():
        rolls.record(ruling, resistance, ("Resists", "Does not resist"), extra=resistance.hero is made.hero)
    if command.vs:
        return [resistance.hero for resistance in resisted if works and not resistance.success]
    return [target for target, _, _ in sides if works]


def _take_effect(
    ruling: Rose, hero: Hero, made: rolls.Attempt, reached: list[Hero], command: c.Cast, stunts: Stunts
) -> None:
    mightier = [(entry, stunt, row) for entry, stunt, row in stunts if row.needs == "arcana" and row.damage]
    for entry, stunt, row in mightier:
        if not command.damage or (stunt.target and stunt.target not in [each.id for each in reached]):
            ruling.object(
                "harmless", f"{row.name} adds to damage that the arcanum does.", "Choose another stunt.", entry
            )
    if command.damage:
        ruling.result["damage"] = 0
    if command.damage and (reached or command.damage_dice):
        rolled = ruling.amount("damage", command.damage, command.damage_dice, hero, "--damage-dice")
        for target in reversed(reached):
            throw = replace(rolled, modifiers=[*rolled.modifiers])
            throw.modify(command.damage_mod, "modifier")
            for effect in ruling.state.world.in_force(hero.id, target.id):
                throw.modify(effect.bonuses.get("damage", 0), effect.source, effect.entry)
            for entry, stunt, row in mightier:
                if stunt.all or (stunt.target or reached[0].id) == target.id:
                    attacks.add_damage(ruling, hero, throw, entry, stunt, row)
            ruling.result["damage"] = health.harm(ruling, target, throw, hero.id, penetrating=command.penetrating)
    if command.heal and (reached or command.heal_dice):
        typed = command.heal_dice or (() if command.damage else command.damage_dice)
        rolled = ruling.amount("healing", command.heal, typed, hero, "--heal-dice")
        for target in reached:
            ruling.result["healing"] = health.mend(ruling, target, rolled, hero.id)
    if command.lasts:
        _linger(ruling, hero, made, reached, command, [(n, stunt) for n, stunt, row in stunts if row.lasting])


def _linger(
    ruling: Rose,
    hero: Hero,
    made: rolls.Attempt,
    reached: list[Hero],
    command: c.Cast,
    lasting: list[tuple[int, c.Stunt]],
) -> None:
    rounds = keys.whole(command.lasts, 1) * (1 + len(lasting)) if command.lasts.isdecimal() else 0
    until, text = "turn" if rounds else command.lasts, "twice as long" * bool(lasting and not rounds)
    if lasting and until == "encounter" and reached:
        minutes = ruling.roll(f"minutes #{lasting[0][0]}", 1, 6, lasting[0][1].dice, hero).faces[0]
        until, text = "scene", f"to {minutes} minutes past the encounter's end"
    for target in reached:
        clock = hero.id if rounds else None
        ruling.emit(
            e.EffectBegan(
                target.id,
                command.arcanum,
                ruling.entry,
                until,
                {"arcanum": 1},
                clock,
                rounds or 1,
                text=text,
                total=made.total,
            )
        )


def _tire(ruling: Rose, hero: Hero, lore: c.Lore, command: c.Cast, stunts: Stunts) -> None:
    base = rolls.target_number(ruling, lore.fatigue_tn)
    if base is None:
        return
    tn = base + hero.tiring_casts * ruling.state.number("fatigue-step") + sum(row.fatigue_tn for _, _, row in stunts)
    ruling.result.update(fatigue_tn=tn, tired=False)
    if not any(row.tireless for _, _, row in stunts):
        given = c.Rolling(dice=command.fatigue_dice, total=command.fatigue_total)
        ruling.result["tired"] = not health.resist_fatigue(
            ruling, hero, lore.fatigue_test or "", given, tn, "fatigue"
        ).success
