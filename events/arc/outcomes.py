"""The ways for an ARC roll to end."""

from ..outcomes import COMMON_OUTCOMES, Outcome

OUTCOMES = {
    **COMMON_OUTCOMES,
    "flawless": Outcome("Flawless", "succeed{s} flawlessly", "hits flawlessly"),
    "lives": Outcome("Lives", "live{s}"),
    "death": Outcome("Death", "die{s}"),
}
