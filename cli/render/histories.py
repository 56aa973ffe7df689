"""The history of a number on a terminal."""

from collections.abc import Iterator

from ...core.queries.histories import History, LostStep, Step
from . import output

LONGEST_CAUSE = 70


def step_row(step: Step | LostStep) -> list[str]:
    cause = step.cause if len(step.cause) <= LONGEST_CAUSE else step.cause[: LONGEST_CAUSE - 1] + "…"
    if isinstance(step, LostStep):
        moved = step.mark
    else:
        moved = str(step.after) if step.before is None else f"{step.before} → {step.after}"
        cause += f" [{step.lost} lost to the cap]" if step.lost else ""
    return [f"#{step.entry}", f"session {step.session}" if step.session else "", step.date, moved, cause]


def history_lines(history: History) -> Iterator[str]:
    yield f"{history.character}'s {history.track} is {history.now}."
    steps: list[tuple[int, int, Step | LostStep]] = [(at, 0, step) for at, step in enumerate(history.changes, 1)]
    steps += [(step.after_change, 1, step) for step in history.undone]
    yield from output.table([step_row(step) for *_, step in sorted(steps, key=lambda each: each[:2])], "  ")
