"""A recap as Markdown."""

from collections.abc import Iterator

import msgspec

from ...projections.review.recap_parts import Recap, RecapLine
from ..framework.app import Answer
from .markdown import plain, split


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
    if recap.days:
        yield from ("", plain(recap.days.text))
    for scene in recap.scenes:
        yield from ("", f"## {_marked(scene.title, scene.secret)}") if scene.title else ()
        yield from _scene_lines(scene.lines)
    for heading, lines in recap.sections.items():
        yield from ("", f"## {heading}", *_scene_lines(lines))
    yield from ("", "## The heroes", "") if recap.heroes else ()
    for hero, figures in recap.heroes.items():
        told = ", ".join(figure.text for figure in figures if figure.start or figure.end)
        yield f"- **{plain(hero)}**: {plain(told)}" if told else f"- **{plain(hero)}**"
    yield from ("", f"{'Seal' if recap.ended else 'Seal so far'}: `{recap.seal}`")


def _marked(text: str, secret: bool) -> str:
    return f"(Secret) {plain(text)}" if secret else plain(text)


def _scene_lines(lines: list[RecapLine]) -> Iterator[str]:
    """A scene's notes as paragraphs, with its turning points as lists between them."""
    listing = False
    for line in lines:
        text = _marked(line.text, line.secret) + (f" (×{line.times})" if line.times > 1 else "")
        if not (listing and line.kind == "turn"):
            yield ""
        listing = line.kind == "turn"
        yield f"- {text}" if listing else text
