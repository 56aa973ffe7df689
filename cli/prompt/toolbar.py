"""The prompt's bottom bar: where play stands, and the party's numbers."""

from typing import Any

from ...projections.state import Sheet
from ..framework import registry
from ..render import output

MOST_LINES = 5
GAP = "  │  "


def toolbar_lines(status: dict[str, Any], width: int) -> list[str]:
    party = [_glance(status["system"], sheet) for sheet in status["characters"].values() if sheet["kind"] == "pc"]
    lines: list[str] = []
    for glance in party:
        if lines and len(lines[-1]) + len(GAP) + len(glance) < width:
            lines[-1] += GAP + glance
        else:
            lines.append(glance)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = ["`status` shows the rest."]
    return [output.safe(" ".join(line.splitlines()))[: width - 1] for line in (_heading(status), *lines)]


def _heading(status: dict[str, Any]) -> str:
    order, turn = status["order"], status["turn"]
    following = order[(order.index(turn) + 1) % len(order)] if turn in order and len(order) > 1 else None
    parts = (
        status["round"] and f"Round {status['round']}",
        turn and f"{turn}'s turn" + (f", then {following}" if following else ""),
        f"Session {status['session']}" if status["in_session"] else "No session is going",
        status["scene"],
        *map(str.strip, registry.display(status["system"]).table(status)),
    )
    return " · ".join(filter(None, parts))


def _glance(system: str, sheet: Sheet) -> str:
    """The columns of `status` that have something to say. The first needs no label."""
    cells = [(label, str(cell(sheet))) for label, cell in registry.display(system).columns.items()]
    entry = [f"{label} {text}".strip() for label, text in cells[1:] if text not in ("", "-")]
    return f"{sheet['name']} {', '.join([cells[0][1], *entry])}"
