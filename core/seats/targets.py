"""The short list of characters that a move can be aimed at, however large the cast."""

from msgspec.structs import replace

from ...projections.state import Character
from ..queries.view import View
from .moves import Input, Move

FEW = 10  # as many as a form shows at a glance
MOST = 40  # unless more than that are in one fight


class Targets:
    """The living, in three ranks: the party and those in the fight, the others on stage, and those off it."""

    def __init__(self, view: View) -> None:
        state, stage = view.state, view.stage
        order = set(state.table()["order"])
        self._ranks: tuple[list[Character], ...] = [], [], []
        fighting, on_stage, off_stage = self._ranks
        for each in reversed(state.characters.values()):  # the newest are the likeliest
            if each.state == "dead":
                continue
            if each.kind == "pc" or each.name in order or each.group in order:
                fighting.append(each)
            elif len(rank := on_stage if stage.has(each) else off_stage) < MOST:
                rank.append(each)
        self._in_fight = bool(order)

    def filled(self, move: Move, actor: Character) -> Move:
        """The move, with the choices of its targets."""
        if not any(each.aim for each in move.inputs):
            return move
        return replace(move, inputs=[self._filled(each, actor) if each.aim else each for each in move.inputs])

    def _filled(self, input: Input, actor: Character) -> Input:
        friendly, nobody = input.aim == "friend", input.choices or {}
        fighting, on_stage, off_stage = (
            [each for each in rank if friendly or each is not actor] for rank in self._ranks
        )

        def likeliest_first(rank: list[Character]) -> list[Character]:
            def key(each: Character) -> tuple[bool, int, list[int]]:
                added = [int(part) for part in each.id[1:].split(".")]  # a group reads best in its own order
                return ((each.kind == "pc") == (actor.kind == "pc")) != friendly, -added[0], added

            return sorted(rank, key=key)

        on_stage = on_stage[: max(0, MOST - len(fighting))]
        ranks = [fighting, on_stage] if self._in_fight else [fighting + on_stage]
        present = [each for rank in ranks for each in likeliest_first(rank)]
        taken = len(nobody) + len(present)
        absent = likeliest_first(off_stage[: max(0, (FEW if taken <= FEW else MOST) - taken)])
        return replace(input, choices={**nobody, **{each.id: each.name for each in present + absent}})
