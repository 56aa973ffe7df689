"""Items, days and threads on a terminal, and what is said as a session starts and ends."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...core.prose import counted, listed, numbered
from ...core.wording.common.days import today as today
from ...core.wording.phrasing import capital, sentence
from . import output, sheets


def day_lines(day: dict[str, Any], since: str | None) -> Iterator[str]:
    if day["day"] is None:
        yield "Days are not counted yet. Start the count with `rosebook day 1`."
        return
    yield f"{today(day['day'], day['date'])}."
    yield from due_lines(day.get("due", ()), "  ")
    if since is not None:
        yield f"{counted(day['days'], 'day')} since {day['since']}, which was on day {day['day'] - day['days']}."


def numbered_lines(lines: Iterable[dict[str, Any]], indent: str = "") -> Iterator[str]:
    """Notes, threads and the like, each after its entry's number."""
    for each in lines:
        due = "" if each.get("due") is None else f" (due on day {each['due']})"
        text = f"{sentence(each['text'])} {each['ending']}" if each.get("ending") else each["text"]
        text = f"Of {listed(each['of'])}: {text}" if each.get("of") else text
        yield f"{indent}#{each['entry']} {'(secret) ' if each.get('secret') else ''}{text}{due}"


def due_lines(threads: Iterable[dict[str, Any]], indent: str = "") -> Iterator[str]:
    return (f"{indent}Come due: {line}" for line in numbered_lines(threads))


def thread_lines(threads: list[dict[str, Any]]) -> Iterable[str]:
    return numbered_lines(threads) if threads else ['No thread is open. Open one with `rosebook thread open "TEXT"`.']


def item_lines(found: dict[str, Any]) -> Iterator[str]:
    holders = {"The party" if who == "party" else who: held for who, held in found["holders"].items()}
    if item := found.get("item"):
        for who, held in holders.items():
            yield f"{who} has {sheets.belongings(held)}."
        if not holders:
            yield f"Nobody is known to have {item} now."
        yield from numbered_lines(found["history"], "  ")
    elif holders:
        yield from output.table([[who, sheets.belongings(held)] for who, held in holders.items()])
    elif holder := found.get("holder"):
        yield f"{'The party' if holder == 'party' else holder} has nothing that is known."
    else:
        yield "Nobody has anything yet. Record a find with `rosebook give WHO [N] ITEM`."


def previously_lines(before: dict[str, Any]) -> Iterator[str]:
    lines = [sentence(line["text"]) for line in before["story"]]
    lines += [before["scene"] and sentence(f"We left off at: {before['scene']}")]
    lines += [sentence(today(before["day"], before["date"]))]
    lines += [f"{name}: {', '.join(troubles)}." for name, troubles in before["troubles"].items()]
    others = [each for each in before["threads"] if each not in before["due"]]
    lines += [*due_lines(before["due"]), *(f"Open thread {line}" for line in numbered_lines(others))]
    if earlier := before["open_threads"] - len(others) - len(before["due"]):
        lines.append(f"And {counted(earlier, 'older thread')}: see `rosebook thread`.")
    if any(lines):
        yield "  Previously:"
        yield from (f"    {line}" for line in lines if line)


def loose_end_lines(ends: dict[str, Any]) -> Iterator[str]:
    by_entry: dict[int, list[str]] = {}
    for each in ends["unrevealed"]:
        by_entry.setdefault(each["entry"], []).append(each["name"])
    for entry, who in by_entry.items():
        said = f"{capital(listed(who))} acted in the open, but {'is' if len(who) == 1 else 'are'} still secret"
        yield f"  For the Narrator: {said}. `rosebook reveal {entry}` gives the players the name."
    if ripples := ends["ripples"]:
        which = numbered(ripples) + (", and more before them" if ends["more_ripples"] else "")
        yield f"  For the Narrator: ripples are still open at {which}. `rosebook audit` says how to settle them."
