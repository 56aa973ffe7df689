"""Who of the party is there: the rules for heroes who are away or retired. `State.party` lists the others."""

from collections.abc import Collection, Iterator, Mapping

from ...events.base import PARTY, Command, Value
from ...events.common import Set
from ...projections.state import AnyState, Character
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from . import names, people


def is_meant(command: Command) -> bool:
    """Whether a resolved command is for the party: by that word, or by naming nobody."""
    return getattr(command, "cast", None) == () or PARTY in people.plurals(command)


def left_out(state: AnyState, typed: Command, resolved: Command) -> dict[str, str]:
    """By name, why a line for the party leaves someone out. It goes without saying that it does so with the retired."""
    if not (is_meant(resolved) or names.plain(getattr(typed, "holder", "")) == "all"):
        return {}
    named = {*people.named(resolved), *people.parts(getattr(resolved, "holder", ""))}
    return {each.name: f"{each.name} is away." for each in state.away() if each.id not in named}


def awake(state: AnyState, sleepers: Collection[str]) -> list[Character]:
    """Those present whom a night would wait for."""
    return [each for each in state.party() if each.id not in sleepers and each.state == "standing"]


def check_open(state: AnyState, open_state: AnyState, command: Command) -> None:
    """Refuse an open line that would show who is away, where the players' `open_state` has it otherwise."""
    pairs = ((each, open_state.characters.get(each.id)) for each in state.characters.heroes() if not each.gone)
    differing = [ours.name for ours, theirs in pairs if theirs and ours.absent != theirs.absent]
    sleepers = people.named(command)
    if differing and (is_meant(command) or bool(awake(state, sleepers)) != bool(awake(open_state, sleepers))):
        raise Refusal(
            f"That would show the players whether {listed(differing)} is there, which only a secret entry says.",
            "Name each one whom it concerns, or `reveal` that entry. Otherwise add --secret.",
        )


def check_presence(character: Character | None, keys: Mapping[str, Value]) -> None:
    """Refuse a `presence` that does not fit. For `add`, `character` is None."""
    presence, name = keys.get("presence", "present"), character.name if character else str(keys.get("name", "NAME"))
    if presence != "present" and keys.get("kind", character.kind if character else "pc") != "pc":
        hint = Hint("An NPC leaves the stage with {}.", f"dismiss {quoted(name)}")
        raise Refusal(f"Only a player character can be {presence}.", hint)
    if presence == "away" and character and character.presence == "retired":
        raise Refusal(f"{name} has retired.", Hint("To have them in the party again, type {}.", f"back {quoted(name)}"))


def hints(state: AnyState, command: Command) -> Iterator[str]:
    """Someone who has just left is not taken out of a fight, since the Narrator may play them to its end."""
    if state.round and isinstance(command, Set) and "presence" in command.keys:
        character = state.characters[command.who]
        if character.absent and character.name in state.table()["order"]:
            yield f"{character.name} is still in the fight: `fight leave {quoted(character.name)}`."
