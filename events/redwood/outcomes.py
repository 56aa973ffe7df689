"""The ways for a Redwood roll to end."""

from ..outcomes import COMMON_OUTCOMES, Outcome

OUTCOMES = {
    **COMMON_OUTCOMES,
    "success-at-a-cost": Outcome(
        "Success at a cost", "succeed{s} at a cost", "hits at a cost", "tests {what} and {deed}", brief="At a cost"
    ),
    "it-shrinks": Outcome("It shrinks", "shrink{s}"),
    "it-holds": Outcome("It holds", "hold{s}"),
}
