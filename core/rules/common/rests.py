"""Who takes part in a rest, in any game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ....projections.state import Character
from ..ruling import AnyRuling

C = TypeVar("C", bound=Character)


def resting(ruling: AnyRuling, cast: Sequence[C], obstacle: Callable[[C], str] = lambda character: "") -> list[C]:
    """Those who rest, noted in the result. One whom only a word takes in is left out if they cannot, and others can."""
    unable = {each.name: reason for each in cast if each.id in ruling.by_word and (reason := obstacle(each))}
    if 0 < len(unable) < len(cast):
        cast = [each for each in cast if each.name not in unable]
        ruling.result["left_out"] = unable
    ruling.result["rested"] = [each.name for each in cast]
    if len(cast) > 1 or ruling.by_word:
        ruling.result["each"] = {each.name: {"rested": [each.name]} for each in cast}
    return list(cast)
