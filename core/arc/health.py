"""Damage, healing, rest, and the choice of the fallen."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.arc.outcomes import OUTCOMES
from ...events.base import Faces
from ...events.entry import Aside, Check, Origin
from ...projections.arc.character import APPROACHES, HEALTH, TRACKS, ArcCharacter
from ...projections.arc.state import ArcState
from ..errors import Hint, Refusal
from ..prose import counted, quoted
from ..rules import names, roll_under
from ..rules.common import rests
from ..rules.common.days import pass_nights
from ..rules.game import Rules
from ..rules.ruling import Throw
from .ruling import ArcRuling

RULES = Rules()
SHARED_POINTS = 7
FATAL_CONSEQUENCE = 6
LEGACY_XP = 3  # for each minor level of a Bond with the dead


def read_track(typed: str) -> e.Health:
    return names.match(typed, HEALTH, "track")


def read_split(split: Mapping[str, int]) -> dict[e.Approach, int]:
    read = {names.match(typed, APPROACHES, "Approach"): points for typed, points in split.items()}
    if len(read) < len(split):
        raise Refusal(
            "That split names an Approach twice.", Hint("Write it like --split creative=1,careful=2.", field="split")
        )
    return read


def harm(
    ruling: ArcRuling,
    victim: ArcCharacter,
    throw: Throw,
    to: e.Health,
    split: dict[e.Approach, int],
    by: str | None = None,
) -> int:
    """Deal a throw as damage, and return the amount."""
    amount = max(0, throw.total)
    if split and victim.gauges[to].now:
        message = f"{victim.name} has {to.capitalize()} left, so this does not reach the Approaches."
        ruling.object("split", message, Hint("Leave --split out.", field="split"))
    elif sum(split.values()) > amount or any(points > victim.gauges[name].now for name, points in split.items()):
        hint = f"Place {counted(amount, 'point')} at most, and no more on an Approach than it has."
        ruling.object("split", "That split does not fit.", hint)
    ruling.checks.append(throw.check("damage", by, "damage", amount, victim.id))
    ruling.emit(e.Damaged(victim.id, to, amount, by, split))
    return amount


@RULES.resolves(c.Damage)
def _resolve_damage(state: ArcState, command: c.Damage) -> c.Damage:
    return replace(command, to=read_track(command.to), split=dict(read_split(command.split).items()))


@RULES.decides(c.Damage)
def _damage(ruling: ArcRuling, command: c.Damage) -> None:
    throw = ruling.amount("damage", command.amount, command.dice)
    throw.modify(command.damage_mod, "modifier")
    to, split = read_track(command.to), read_split(command.split)
    ruling.result["damage"] = harm(ruling, ruling.who(command.who), throw, to, split)


@RULES.resolves(c.Heal)
def _resolve_heal(state: ArcState, command: c.Heal) -> c.Heal:
    return replace(command, to=names.match(command.to, TRACKS, "track"))


@RULES.decides(c.Heal)
def _heal(ruling: ArcRuling, command: c.Heal) -> None:
    _not_down(ruling, ruling.who(command.who))
    amount = roll_under.healing(ruling, command.who, command.amount, command.dice)
    ruling.emit(e.Healed(command.who, names.match(command.to, TRACKS, "track"), amount))


def _not_down(ruling: ArcRuling, character: ArcCharacter) -> None:
    roll_under.alive(ruling, character.id)
    if character.state == "fallen":
        hint = Hint("First they choose: {} or `die`.", f"fall {quoted(character.name)} live")
        ruling.object("down", f"{character.name} has fallen.", hint)


@RULES.resolves(c.Rest)
def _resolve_rest(state: ArcState, command: c.Rest) -> c.Rest:
    return replace(command, kind=names.match(command.kind, ("short", "long"), "kind of rest"))


@RULES.decides(c.Rest)
def _rest(ruling: ArcRuling, command: c.Rest) -> None:
    if ruling.state.world.conflict:
        ruling.object("conflict", "Nobody can rest during a conflict.", Hint("End it with {}.", "conflict end"))
    named = [ruling.who(id) for id in roll_under.party(ruling, command.cast)]
    resting = rests.resting(ruling, named, lambda each: f"{each.name} has fallen." if each.state == "fallen" else "")
    shares = command.blood is not None or command.guts is not None
    if shares and (command.kind == "short" or command.dice):
        raise Refusal(
            "A long rest's points are shared out without dice.",
            Hint("Give --blood and --guts, or --dice.", field="dice"),
        )
    typed = _handed_out(ruling, command.dice, len(resting), 4 if command.kind == "long" else 2)
    for character, faces in zip(resting, typed, strict=True):
        _not_down(ruling, character)
        if shares:
            _share(ruling, character, command)
        else:
            _roll_rest(ruling, character, command.kind == "long", faces)
    pass_nights(ruling, command, {character.id for character in resting})


def _share(ruling: ArcRuling, character: ArcCharacter, rest: c.Rest) -> None:
    """Share out a long rest's points. A track that is not named takes what the other leaves."""
    spare = max(0, SHARED_POINTS - (rest.blood or 0) - (rest.guts or 0))
    points = [spare if given is None else given for given in (rest.blood, rest.guts)]
    if sum(points) > SHARED_POINTS:
        ruling.object(
            "points", f"A long rest shares out {SHARED_POINTS} points.", Hint("Try --blood 4 --guts 3.", field="blood")
        )
    ruling.emit(
        *(e.Healed(character.id, track, each * rest.nights) for track, each in zip(HEALTH, points, strict=True) if each)
    )


def _handed_out(ruling: ArcRuling, typed: Faces, resters: int, count: int) -> list[Faces]:
    """The typed faces, `count` for each rester in turn.

    Faces that are recorded already stay with whoever rolled them, whoever else now rests.
    """
    recorded = [rolled.faces for rolled in ruling.dice.values() if rolled.typed]
    if not typed or typed in recorded:
        return [()] * resters
    faces = ruling.spell_out(typed, [6] * count * resters)
    shares = [faces[start : start + count] for start in range(0, len(faces), count)]
    if all(share in recorded for share in shares):
        return [()] * resters
    if resters == 1:
        return [faces]
    if len(faces) != count * resters:
        hint = f"Give {count} faces for each of the {resters} in turn, or record one rest for each name."
        raise Refusal("It is not clear whose dice those are.", hint)
    return shares


def _roll_rest(ruling: ArcRuling, character: ArcCharacter, long: bool, typed: Faces) -> None:
    """Roll one character's rest. Blood's dice come first. Of several nights, only the last one's would count."""
    each = 2 if long else 1
    rolled = ruling.roll(f"rest {character.id}", 2 * each, 6, typed, character)
    for track, faces in zip(HEALTH, (rolled.faces[:each], rolled.faces[each:]), strict=True):
        throw = Throw(faces, sides=6, origin="typed" if rolled.typed else "rolled")
        throw.modify(character.score(f"{track}_mod") if long else 0, "modifier")
        amount = max(0, throw.total)
        ruling.checks.append(throw.check("rest", character.id, track.capitalize(), amount))
        ruling.emit((e.Renewed if long else e.Healed)(character.id, track, amount))


@RULES.resolves(c.Fall)
def _resolve_fall(state: ArcState, command: c.Fall) -> c.Fall:
    return replace(command, choice=names.match(command.choice, ("live", "die"), "choice"))


@RULES.decides(c.Fall)
def _fall(ruling: ArcRuling, command: c.Fall) -> None:
    character = ruling.who(command.who)
    roll_under.alive(ruling, character.id)
    if character.state == "standing":
        ruling.object(
            "standing", f"{character.name} has not fallen.", "That takes damage which empties the Approaches."
        )
    consequence = _consequence(ruling, character, command.dice) if command.choice == "live" else None
    lives = consequence not in (None, FATAL_CONSEQUENCE)
    if consequence and lives:
        ruling.emit(e.Survived(character.id, consequence))
    else:
        _die(ruling, character)
    ruling.result |= {"consequence": consequence, "state": "standing" if lives else "dead"}


def _consequence(ruling: ArcRuling, character: ArcCharacter, typed: Faces) -> int:
    """Roll a consequence that the character does not bear yet. The fatal one is never borne."""
    typed = ruling.spell_out(typed, [6] * sum(len(str(face)) for face in typed))
    if any(face not in character.consequences for face in typed[:-1]) and "consequence 1" not in ruling.dice:
        raise Refusal(
            "A consequence takes one d6, and another only after a repeat.",
            Hint("Write it like --dice 4.", field="dice"),
        )
    faces: list[int] = []
    origin: Origin = "typed"
    for index in count():
        option = "--dice " + "".join(f"{face}," for face in faces) + "N" if faces else "--dice"
        rolled = ruling.roll(f"consequence {index + 1}", 1, 6, typed[index : index + 1], character, option)
        faces.append(min({*range(1, 7)} - {*character.consequences}) if ruling.guessed else rolled.faces[0])
        origin = origin if rolled.typed else "rolled"
        if faces[-1] not in character.consequences:
            break
    *repeats, face = faces
    outcome, asides = ("death", ()) if face == FATAL_CONSEQUENCE else ("lives", (Aside(f"with consequence {face}"),))
    check = Check("consequence", character.id, "consequence", 6, (face,), tuple(repeats), origin=origin)
    ruling.checks.append(replace(check, outcome=outcome, says=OUTCOMES[outcome].says, asides=asides))
    return face


def _die(ruling: ArcRuling, character: ArcCharacter) -> None:
    ruling.emit(e.Died(character.id))
    if character.kind != "pc":
        return
    for other in ruling.heroes():
        if other.state != "dead" and other.presence != "retired" and other.bonds.get(character.id):
            ruling.emit(e.XpGained(other.id, LEGACY_XP * other.bonds[character.id]))
    if ruling.state.world.clock:
        ruling.emit(e.ClockAdvanced(1))
