"""Luck: how a run of throws compares with fair dice."""

from functools import cache
from math import comb, erfc, perm, sqrt

from msgspec import Struct

from .stats_profile import StatsProfile

FEWEST = 10  # throws; with fewer, nothing is claimed
MOST_EXACT = 400  # dice; beyond that the normal curve is within a thousandth
# Each verdict holds while fair dice would do as badly, or as well, at most this often.
VERDICTS = ((0.01, "very {}"), (0.05, "{}"), (0.2, "a little {}"))


class Luck(Struct, frozen=True):
    """A run of throws set against fair dice, which stray at least so far in the same direction by `chance`."""

    throws: int
    average: float
    expected: float
    chance: float | None
    better: bool
    verdict: str
    totals: dict[int, int]


@cache
def at_most(total: int, count: int, sides: int) -> float:
    """The chance that so many dice add up to no more than a total."""
    if count > MOST_EXACT:
        # The normal curve. Importing `statistics` for it would slow every recap.
        mean, variance = count * (sides + 1) / 2, count * (sides**2 - 1) / 12
        return erfc((mean - total - 0.5) / sqrt(2 * variance)) / 2
    if not count <= total < count * sides:
        return float(total >= count)
    # Inclusion and exclusion over the k dice that would have to exceed their sides.
    ways, term = 0, comb(total, count)
    for k, left in enumerate(range(total, count - 1, -sides)):
        ways += term
        # From (-1)**k * comb(count, k) * comb(left, count) to the next, which is far quicker than starting afresh.
        if left - sides >= count:
            term = -term * (count - k) * perm(left - count, sides) // ((k + 1) * perm(left, sides))
    return float(ways / sides**count)


@cache
def at_least(total: int, count: int, sides: int) -> float:
    return at_most(count * (sides + 1) - total, count, sides)


def fair(count: int, sides: int) -> dict[int, float]:
    """The chance of each total of one throw."""
    totals = range(count, count * sides + 1)
    return {total: at_most(total, count, sides) - at_most(total - 1, count, sides) for total in totals}


def luck(totals: dict[int, int], profile: StatsProfile) -> Luck:
    (count, sides), throws = profile.dice, sum(totals.values())
    pips, expected = sum(total * times for total, times in totals.items()), count * (sides + 1) / 2
    high = pips > expected * throws
    better = high == profile.high_is_good and pips != expected * throws
    chance = (at_least if high else at_most)(pips, count * throws, sides) if throws >= FEWEST else None
    verdict = "too few rolls to tell"
    if chance is not None:
        wording = next((words for rarest, words in VERDICTS if chance <= rarest), "ordinary")
        verdict = wording.format("lucky" if better else "unlucky")
    return Luck(throws, round(pips / throws, 2), expected, chance, better, verdict, dict(sorted(totals.items())))


def explained(luck: Luck) -> str:
    """A verdict as a sentence: `Unlucky: fair dice do this badly 1 time in 25.` Too few throws have none."""
    if luck.chance is None:
        return ""
    if luck.verdict == "ordinary":
        return "Ordinary: fair dice often do this."
    often = f"1 time in {round(1 / luck.chance):,}" if luck.chance > 1e-6 else "less than 1 time in a million"
    return f"{luck.verdict.capitalize()}: fair dice do this {'well' if luck.better else 'badly'} {often}."
