"""A recap as Markdown."""

from collections.abc import Iterator

import msgspec

from ...projections.review.account import Line
from ...projections.review.recap import Figure, Recap
from ..framework.app import Answer
from .markdown import paragraphs, plain, split


def answer(recap: Recap, limit: int | None = None) -> Answer:
    """The recap whole, or as messages of at most `limit` characters."""
    markdown = "\n".join(_markdown(recap))
    if limit is None:
        return Answer(lambda: {**_json(recap), "markdown": markdown}, lambda: markdown.split("\n"))
    parts = split(markdown, limit)
    return Answer(lambda: {**_json(recap), "markdown": markdown, "parts": parts}, lambda: list(_to_copy(parts)))


def _to_copy(parts: list[str]) -> Iterator[str]:
    for number, part in enumerate(parts, 1):
        if number > 1:
            yield from ("", f"-------- Part {number} of {len(parts)} --------", "")
        yield from part.split("\n")


def _json(recap: Recap) -> dict[str, object]:
    return {key: value for key, value in msgspec.to_builtins(recap).items() if key != "campaign"}


def _markdown(recap: Recap) -> Iterator[str]:
    session = f"Session {recap.session}" if recap.session else "The story so far"
    yield f"# {session}" + (f": {plain(recap.title)}" if recap.title else "")
    yield from ("", " · ".join(filter(None, (f"*{plain(recap.campaign)}*", recap.date))))
    if setting := " ".join(filter(None, (recap.company, recap.days.text if recap.days else ""))):
        yield from ("", plain(setting))
    for scene in recap.scenes:
        yield from ("", f"## {_marked(scene.title, scene.secret)}") if scene.title else ()
        yield from _scene_lines(scene.lines)
    for heading, lines in recap.sections.items():
        yield from ("", f"## {heading}", *_scene_lines(lines))
    figures = {hero: _figures(theirs) for hero, theirs in recap.heroes.items()}
    if heroes := [f"- **{plain(hero)}**: {plain(', '.join(told))}" for hero, told in figures.items() if told]:
        yield from ("", "## The heroes", "", *heroes)
    yield from ("", f"{'Seal' if recap.ended else 'Seal so far'}: `{recap.seal}`")


def _figures(figures: list[Figure]) -> list[str]:
    """Without those that stayed at 0. Of the dead, nothing more needs saying."""
    told = [each.text for each in figures if each.start or each.end]
    return ["dead"] if any(each.end == "dead" for each in figures) else told


def _marked(text: str, secret: bool, indent: str = "") -> str:
    return ("(Secret) " if secret else "") + paragraphs(text, indent)


def _scene_lines(lines: list[Line]) -> Iterator[str]:
    """A scene's notes as paragraphs, with its turning points as lists between them."""
    listing = False
    for line in lines:
        text = _marked(line.words, line.secret, "  " if line.kind == "turn" else "")
        if not (listing and line.kind == "turn"):
            yield ""
        listing = line.kind == "turn"
        yield f"- {text}" if listing else text
