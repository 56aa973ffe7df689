"""A recap as Markdown."""

import re
from collections.abc import Iterator

import msgspec

from ...projections.review.recap import Recap, RecapLine
from ..framework.app import Answer

# What could start a link, an image, a tag, a mention or emphasis, and what starts a block at the head of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&@]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def answer(recap: Recap) -> Answer:
    lines = list(_markdown(recap))
    return Answer(lambda: {**_json(recap), "markdown": "\n".join(lines)}, lambda: lines)


def _json(recap: Recap) -> dict[str, object]:
    return {key: value for key, value in msgspec.to_builtins(recap).items() if key != "campaign"}


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _markdown(recap: Recap) -> Iterator[str]:
    session = f"Session {recap.session}" if recap.session else "The story so far"
    yield f"# {session}" + (f": {_plain(recap.title)}" if recap.title else "")
    yield from ("", " · ".join(filter(None, (f"*{_plain(recap.campaign)}*", recap.date))))
    for scene in recap.scenes:
        yield from ("", f"## {_marked(scene.title, scene.secret)}") if scene.title else ()
        yield from _scene_lines(scene.lines)
    yield from ("", "## The heroes", "") if recap.heroes else ()
    for hero, figures in recap.heroes.items():
        yield f"- **{_plain(hero)}**: {_plain(', '.join(figure.text for figure in figures))}"
    yield from ("", f"{'Seal' if recap.ended else 'Seal so far'}: `{recap.seal}`")


def _marked(text: str, secret: bool) -> str:
    return f"(Secret) {_plain(text)}" if secret else _plain(text)


def _scene_lines(lines: list[RecapLine]) -> Iterator[str]:
    """A scene's notes as paragraphs, with its turning points as lists between them."""
    listing = False
    for line in lines:
        text = _marked(line.text, line.secret) + (f" (×{line.times})" if line.times > 1 else "")
        if not (listing and line.kind == "turn"):
            yield ""
        listing = line.kind == "turn"
        yield f"- {text}" if listing else text
