"""The short list of characters that a move can be aimed at, however large the cast."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from ...projections.state import Character
from ..queries.view import View
from .moves import Input, Move

FEW = 10  # as many as a form shows at a glance
MOST = 40  # unless more than that are in one fight


class Targets:
    """The living, in three ranks: the party and those in the fight, the others on stage, and those off it."""

    def __init__(self, view: View) -> None:
        cast, on_stage, order = view.state.characters, view.stage.npcs, set(view.state.table()["order"])
        named = (id for id, name in zip(cast, cast.names(), strict=True) if name in order) if order else ()
        fighting = {*cast.hero_ids, *named, *(id for name in order for id in cast.group(name))}
        others = [id for id in reversed(cast.keys()) if id not in fighting]  # the newest are the likeliest

        def living(ids: Iterable[str]) -> Iterator[Character]:
            return (cast[id] for id in ids if cast[id].state != "dead" and cast[id].presence != "retired")

        self._in_fight = bool(order)
        self._ranks = (
            list(living(fighting)),
            list(islice(living(id for id in others if id in on_stage), MOST)),
            list(islice(living(id for id in others if id not in on_stage), MOST)),
        )

    def filled(self, move: Move, actor: Character) -> Move:
        """The move, with the choices of its targets."""
        if not any(each.aim for each in move.inputs):
            return move
        return replace(move, inputs=[self._filled(each, actor) if each.aim else each for each in move.inputs])

    def _filled(self, input: Input, actor: Character) -> Input:
        friendly, nobody = input.aim == "friend", input.choices or {}
        fighting, on_stage, off_stage = (
            [each for each in rank if input.oneself or each.id != actor.id] for rank in self._ranks
        )

        def likeliest_first(rank: list[Character]) -> list[Character]:
            def key(each: Character) -> tuple[bool, bool, int, list[int]]:
                added = [int(part) for part in each.id[1:].split(".")]  # a group reads best in its own order
                return each.absent, ((each.kind == "pc") == (actor.kind == "pc")) != friendly, -added[0], added

            return sorted(rank, key=key)

        on_stage = on_stage[: max(0, MOST - len(fighting))]
        ranks = [fighting, on_stage] if self._in_fight else [fighting + on_stage]
        present = [each for rank in ranks for each in likeliest_first(rank)]
        taken = len(nobody) + len(present)
        absent = likeliest_first(off_stage[: max(0, (FEW if taken <= FEW else MOST) - taken)])
        choices = {**nobody, **{each.id: each.name + " (away)" * each.absent for each in present + absent}}
        return replace(input, choices=choices | {actor.id: "Myself"} if actor.id in choices else choices)
