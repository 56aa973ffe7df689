"""The dice that talents add to an attack roll. They count toward its total, and never toward doubles."""

from itertools import islice

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.entry import Modifier
from ...errors import Hint, Refusal
from ...prose import counted, listed
from ...rules import dice_notation, typed_faces
from ..rolling import talents
from ..ruling import BlueRoseRuling
from .attack_setup import AttackSetup

TEST_DICE = 3
_ROLE = "talent {}"


def roll(ruling: BlueRoseRuling, setup: AttackSetup) -> tuple[c.Attack, list[Modifier]]:
    """The attack with only the test's own faces, and what each talent rolled. Theirs may be typed after the test's."""
    command, attacker = setup.command, setup.attacker
    if command.total is not None or ruling.called("test", command.dice, None):
        return command, []
    helping = talents.attack_dice(ruling.state, attacker, setup.weapon.group, command)
    if not (helping or command.dice):
        return command, []
    amounts = [str(talent.attack) for talent in helping]
    sides = [typed_faces.sides_of(dice_notation.parse(amount)) for amount in amounts]
    all_sides = [6] * TEST_DICE + [each for part in sides for each in part]
    typed = ruling.spell_out(command.dice, all_sides)
    extra = typed[TEST_DICE:]
    if extra and len(typed) != len(all_sides):
        if _ROLE.format(1) in ruling.dice:  # a correction has changed the talents, and recorded faces stay
            extra = ()
        elif helping:
            raise Refusal(
                f"That is {counted(len(typed), 'face')}, but {listed(['3d6', *amounts])} take {len(all_sides)}.",
                Hint("Give the test's three faces, and then those of each talent.", field="dice"),
            )
        else:
            return command, []
    faces, modifiers = iter(extra), []
    for number, (talent, amount, part) in enumerate(zip(helping, amounts, sides, strict=True), 1):
        own = tuple(islice(faces, len(part)))
        throw = ruling.throw(_ROLE.format(number), amount, own, attacker, "--dice, after the test's three")
        source = talent.name if throw.origin == "typed" else f"{talent.name} (rolled)"
        modifiers.append(Modifier(throw.total, source, talent.entry))
    return replace(command, dice=typed[:TEST_DICE]), modifiers
