"""Using an arcanum: its test, resistance, effect, fatigue and corruption, all in one entry."""

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.entry import Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...prose import quoted
from ...rules import names, people
from ...rules.game import Rules
from .. import name_parsing
from ..action_time import turns
from ..character import corruption, health, relationships
from ..rolling import bonuses, rolls
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.action_table import COSTS
from ..tables.stunt_table import bought
from . import lore
from .arcanum_effects import Casting, reach, take_effect

RULES = Rules()
_OPTIONS = {
    "tn": "--tn N", "targets": "--target NAME", "vs": "--vs WHAT", "damage": "--damage EXPR", "heal": "--heal EXPR",
    "intensity": "--intensity OTHER", "fatigue_tn": "--fatigue-tn N", "sorcery": "--sorcery",
}  # fmt: skip
_LONGEST_NAME = 8  # words
_FOR_SEVERAL = ("party", "the party", "all")


@RULES.resolves(c.Cast)
def _resolve(state: BlueRoseState, command: c.Cast) -> c.Cast:
    character, command = state.characters[command.who], _name_arcanum(state, command)
    targets = people.expanded(state, command).targets
    target = state.characters[targets[0]] if targets else None
    # A called-out resistance needs no ability to add up.
    known = lore.of(state, character, command.arcanum).effect
    called_out = command.vs_total and not command.vs_dice and (command.forget or not (known and known.vs))
    vs = command.vs or (focuses.SELF_DISCIPLINE if called_out else "")
    if not (known or command.vs or command.damage or command.heal or command.lasts or command.forget):
        _require_no_effect(character, command.arcanum)
    return replace(
        bonuses.spell_out(state, command),
        test=command.test and focuses.read(command.test, character),
        fatigue_test=command.fatigue_test and focuses.read(command.fatigue_test, character),
        action=command.action and names.match(command.action, COSTS, "kind of action"),
        vs=vs and focuses.read(vs, target),
        intensity=relationships.identify(state, character.id, command.intensity) if command.intensity else None,
        lasts=command.lasts and lore.duration(command.lasts),
        vs_for=rolls.typed_for(command, targets),
        recalls=True,
    )


def _require_no_effect(character: BlueRoseCharacter, arcanum: str) -> None:
    if not character.effectless.get(arcanum, True):
        raise Refusal(
            f"What {character.name}'s {arcanum} does was not kept from its earlier casts.",
            Hint("Give its --heal, --damage, --vs or --lasts once more, or --forget if it has none.", field="heal"),
        )


def _name_arcanum(state: BlueRoseState, command: c.Cast) -> c.Cast:
    """The command with its arcanum spelled out. Words after the longest known arcanum name its targets."""
    character, words = state.characters[command.who], command.arcanum.split()
    own, known = lore.castable(state, character), lore.known_names(state, character)
    if command.test:
        return replace(command, arcanum=name_parsing.known_or_new(command.arcanum, known))
    for length in range(len(words), 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:]).replace(",", " ").split()
        if (found := _meant(start, own, known)) and (targets := _targets(state, rest)) is not None:
            arcanum = names.match(start, found, "arcanum")
            return replace(command, arcanum=arcanum, targets=tuple(dict.fromkeys((*targets, *command.targets))))
    for length in range(len(words) - 1, 0, -1):
        if _meant(" ".join(words[:length]), own, known):
            names.character(state, " ".join(words[length:]))  # refuses, with the names that are like it
    hint = Hint(
        "Define it with `rosebook define arcanum NAME test=WHAT tn=N`, or add --test WHAT --tn N.", field="test"
    )
    return replace(command, arcanum=names.match(command.arcanum, known, f"arcanum of {character.name}'s", hint))


def _meant(typed: str, own: list[str], known: list[str]) -> list[str]:
    """The arcana that were perhaps meant. The caster's own come first, unless another's whole name was typed."""
    anyones = names.candidates(typed, known)
    if len(anyones) == 1 and names.plain(anyones[0]) == names.plain(typed):
        return anyones
    return names.candidates(typed, own) or anyones


def _targets(state: BlueRoseState, words: list[str]) -> list[str] | None:
    """Those whom some words name, the longest names first, or None if a word names nobody."""
    if not words:
        return []
    found = []
    while words:
        starts = ((length, " ".join(words[:length])) for length in range(min(len(words), _LONGEST_NAME), 0, -1))
        length, name = next((start for start in starts if _names_anyone(state, start[1])), (0, ""))
        if not length:
            return None
        found.append(people.characters(state, name))
        words = words[length:]
    return found


def _names_anyone(state: BlueRoseState, typed: str) -> bool:
    near = (*names.shortlist(state, typed), *names.shortlist(state, typed, anywhere=True))
    everyone = list(dict.fromkeys(label for _, name, group in near for label in (name, group) if label))
    return names.plain(typed) in _FOR_SEVERAL or bool(names.candidates(typed, everyone))


@RULES.decides(c.Cast)
def _cast(ruling: BlueRoseRuling, command: c.Cast) -> None:
    character, typed = ruling.who(command.who), _typed_details(command)
    remembered = lore.of(ruling.state, character, command.arcanum, typed)
    command = rolls.with_late_rolls(ruling, _with_effect(command, remembered))
    _check_options(ruling.state, command, remembered)
    casting = Casting(
        character, [ruling.who(id) for id in command.targets], command, remembered, bought(ruling, character, "arcana")
    )
    granted = turns.take(ruling, character, "Concentrate", COSTS[remembered.action or "major"], "arcana")
    if remembered.test:
        attempt = _roll(ruling, casting)
        take_effect(ruling, casting, attempt, reach(ruling, casting, attempt, granted))
    else:
        _take_effect_untested(ruling, casting)
    ruling.emit(e.ArcanumCast(character.id, command.arcanum, typed, remembered.fatigue_tn is not None))
    _tire(ruling, casting)
    if remembered.sorcery:
        typed_roll, tn = c.Rolling(dice=command.corruption_dice, total=command.corruption_total), remembered.tn
        risked = corruption.risk(ruling, character, typed_roll, rolls.target_number(ruling, tn), "corruption")
        ruling.result["corrupted"] = not risked.success
    rolls.check_rerolls(ruling)


def _take_effect_untested(ruling: BlueRoseRuling, casting: Casting) -> None:
    caster, tested = casting.caster, focuses.parse(focuses.SELF_DISCIPLINE)
    unrolled = Attempt(caster, tested, "arcana", 0, None, False, (), "called", ())  # it has no Outcome
    take_effect(ruling, casting, unrolled, casting.targets or [caster])
    for entry, again in ruling.revisions(c.SpendConviction):
        if not again.roll:
            hint = Hint("For its fatigue test, add --roll fatigue.", field="roll")
            ruling.object("roll", f"{casting.command.arcanum} has no test of its own.", hint, entry)


def _typed_details(command: c.Cast) -> c.Lore:
    remembered = c.Lore(
        command.test, command.tn, command.fatigue_tn, command.fatigue_test, command.action, command.sorcery
    )
    effect = c.Effect(command.vs, command.damage, command.heal, command.lasts, command.penetrating, command.forget)
    return replace(remembered, effect=effect) if command.recalls else remembered


def _with_effect(command: c.Cast, remembered: c.Lore) -> c.Cast:
    """The command with the remembered effect. An amount that it gives itself holds for this cast."""
    if not (command.recalls and (known := remembered.effect)):
        return command
    damage, heal = command.damage or known.damage, command.heal or known.heal
    return replace(command, vs=known.vs, damage=damage, heal=heal, lasts=known.lasts, penetrating=known.penetrating)


def needs_no_test(state: BlueRoseState, arcanum: str, remembered: c.Lore) -> bool:
    """Whether an arcanum simply works: it is defined, with no test and nothing to roll one against."""
    resisted = remembered.effect and remembered.effect.vs
    return bool(lore.definition(state, arcanum)) and not (remembered.test or remembered.tn is not None or resisted)


def _check_options(state: BlueRoseState, command: c.Cast, remembered: c.Lore) -> None:
    """Refuse options that mean nothing without another."""
    rolled = rolls.is_typed(command) or command.mod or command.intensity
    if not remembered.test and (rolled or not needs_no_test(state, command.arcanum, remembered)):
        hint = Hint(
            f"Type `rosebook define arcanum {quoted(command.arcanum)} test=WHAT tn=N`, or add --test WHAT.",
            field="test",
        )
        raise Refusal(f"It is not known how {command.arcanum} is tested.", hint)
    tiring = command.fatigue_dice or command.fatigue_total is not None
    corrupting = command.corruption_dice or command.corruption_total is not None
    for stray, message, field in (
        (remembered.sorcery and remembered.tn is None, "Sorcery's corruption test is against the arcanum's TN.", "tn"),
        (command.familiarity and remembered.tn is None, "Familiarity adds to the TN.", "tn"),
        ((command.vs or command.damage) and not command.targets, "That arcanum needs a target.", "targets"),
        (command.vs_dice and not command.vs, "It is not said how the target resists.", "vs"),
        (command.damage_dice and not (command.damage or command.heal), "No damage is named.", "damage"),
        (command.heal_dice and not command.heal, "No healing is named.", "heal"),
        (command.points and not command.intensity, "Those points come from a relationship.", "intensity"),
        (tiring and remembered.fatigue_tn is None, "There is no fatigue test.", "fatigue_tn"),
        (corrupting and not remembered.sorcery, "There is no corruption test.", "sorcery"),
    ):
        if stray:
            raise Refusal(message, Hint(f"Add {_OPTIONS[field]}.", field=field))


def _roll(ruling: BlueRoseRuling, casting: Casting) -> Attempt:
    command, tn = casting.command, rolls.target_number(ruling, casting.remembered.tn)
    if tn is not None and command.familiarity:
        tn += _unfamiliarity(ruling, casting)
    return rolls.roll_test(
        ruling, casting.caster, focuses.parse(casting.remembered.test or ""), command, "arcana",
        target=next(iter(command.targets), None), opposed=bool(command.vs), modifiers=_intensity(ruling, casting),
    ).judge(tn)  # fmt: skip


def _unfamiliarity(ruling: BlueRoseRuling, casting: Casting) -> int:
    """Familiarity's addition to the TN, less the Intensity of a relationship with the target."""
    command = casting.command
    if command.familiarity > (most := ruling.state.number("familiarity-most")):
        ruling.object(
            "familiarity", f"Familiarity adds at most {most}.", Hint("Give a lower --familiarity.", field="familiarity")
        )
    eased = min((_closeness(casting.caster, target, command) for target in casting.targets), default=0)
    return max(0, command.familiarity - eased)


def _closeness(character: BlueRoseCharacter, target: BlueRoseCharacter, command: c.Cast) -> int:
    """The Intensity of the caster's closest relationship with a target.

    One with a group counts 1 less. Drawing on one says that the target belongs to it.
    """
    group, found, drawn_on = _group_name(target.group), [0], command.intensity
    for id, each in character.living_relationships().items():
        name = each.other if command.recalls else each.typed or each.other
        theirs = names.unmarked(name) == names.unmarked(target.name) or (command.recalls and each.target == target.id)
        if each.scope == "person" and theirs:
            found.append(each.intensity)
        elif each.scope != "self" and (_group_name(name) == group or (each.scope, id) == ("group", drawn_on)):
            found.append(each.intensity - 1)
    return max(found)


def _group_name(name: str) -> str:
    """A group's name for comparing: `The Bandits` are those added as `Bandit`."""
    return names.unmarked(name).removeprefix("the ").removesuffix("s")


def _intensity(ruling: BlueRoseRuling, casting: Casting) -> list[Modifier]:
    character, command = casting.caster, casting.command
    if not command.intensity:
        return []
    points = 1 if command.points is None else command.points
    relationships.draw_on(ruling, character, command.intensity, points)
    if character.relationships[command.intensity].scope == "self" and set(command.targets) <= {character.id}:
        message = "A self-centered relationship does not help arcana on oneself."
        ruling.object("inward", message, Hint("Leave --intensity out.", field="intensity"))
    return [Modifier(points * ruling.state.number("intensity-arcana"), "Intensity")]


def _tire(ruling: BlueRoseRuling, casting: Casting) -> None:
    character, command, rows = casting.caster, casting.command, [purchase.row for purchase in casting.stunts]
    tn = rolls.target_number(ruling, casting.remembered.fatigue_tn)
    if tn is None:
        return
    tn += character.tiring_casts * ruling.state.number("fatigue-step") + sum(row.fatigue_tn for row in rows)
    ruling.result |= {"fatigue_tn": tn, "tired": False}
    if not any(row.tireless for row in rows):
        typed_roll = c.Rolling(dice=command.fatigue_dice, total=command.fatigue_total)
        attempt = health.resist_fatigue(
            ruling, character, casting.remembered.fatigue_test or "", typed_roll, tn, "fatigue"
        )
        ruling.result["tired"] = not attempt.success
