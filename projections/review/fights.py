"""One fight in a recap: who took part on which side, and how it left the heroes' foes."""

from collections import Counter
from collections.abc import Iterable

from ..state import AnyState, Character
from .inputs import EntryRecord

_STARTING = ("encounter-start", "conflict-start")  # the tags of each game's command
_LEAVING = ("encounter-left", "conflict-left")  # the tags of each game's event


def attack_in(entry: EntryRecord, state: AnyState) -> tuple[Character, Character] | None:
    """Who attacks whom, if the entry is an attack between two that the reader knows of."""
    if entry.command.__struct_config__.tag != "attack":
        return None
    who, target = (state.characters.get(getattr(entry.command, side)) for side in ("who", "target"))
    return (who, target) if who and target else None


class Fight:
    """An encounter or a conflict; outside action time, the attacks of one scene. Its NPCs are kept by id."""

    def __init__(self) -> None:
        self.title, self.rounds = "", 0
        self.fates: dict[str, str] = {}
        self._npcs: dict[str, Character] = {}
        self._hostile: set[str] = set()
        self._skirmishes: set[tuple[str, str]] = set()  # attacks among the NPCs

    def see(self, entry: EntryRecord, state: AnyState) -> None:
        self.rounds = entry.round or self.rounds
        if entry.command.__struct_config__.tag in _STARTING:
            self.title = getattr(entry.command, "title", "")
        attack = attack_in(entry, state)
        for id in entry.people:
            each = state.characters.get(id)
            if each and each.kind != "pc" and (entry.round or attack or id in self._npcs):
                self._npcs[id] = each
                if self.fates.get(id) != "gone" or attack:
                    self.fates[id] = state.looks(each)
        for event in entry.events:
            who = getattr(event, "who", "")
            if event.__struct_config__.tag in _LEAVING and who in self._npcs and self._npcs[who].state == "standing":
                self.fates[who] = "gone"
        if attack and "pc" in (attack[0].kind, attack[1].kind):
            self._hostile.update(each.group or each.id for each in attack)
        elif attack:
            self._skirmishes.add((attack[0].id, attack[1].id))

    def _is_hostile(self, id: str) -> bool:
        return id in self._npcs and (self._npcs[id].group or id) in self._hostile

    def sides(self) -> tuple[list[str], list[str]]:
        """The foes and the allies. An ally traded blows with a foe, and none with a hero."""
        pairs = [*self._skirmishes, *((target, who) for who, target in self._skirmishes)]
        allies = {id for id, other in pairs if self._is_hostile(other) and not self._is_hostile(id)}
        return [id for id in self._npcs if id not in allies], [id for id in self._npcs if id in allies]

    def names(self, ids: Iterable[str]) -> list[str]:
        """Their names, with several of one group as `Bandit ×3`."""
        people = [self._npcs[id] for id in ids]
        sizes = Counter(each.group for each in people if each.group)
        named = (f"{each.group} ×{sizes[each.group]}" if sizes[each.group] > 1 else each.name for each in people)
        return list(dict.fromkeys(named))

    def outcome(self) -> dict[str, list[str]]:
        """The foes' names, by how the fight left them."""
        alike: dict[str, list[str]] = {}
        for id in self.sides()[0]:
            alike.setdefault(self.fates[id], []).append(id)
        return {fate: self.names(ids) for fate, ids in alike.items()}
