"""A recap as Markdown."""

import re
from collections.abc import Iterator

import msgspec

from ...core import Campaign
from ...core.reports.recap import Beat, Recap, recap
from ..framework.app import Answer

# What could start a link, an image, a tag, a mention or emphasis, and what starts a block at the head of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&@]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def answer(campaign: Campaign, session: int | None, narrator: bool) -> Answer:
    view = campaign.view(players=not narrator)
    entry = recap(view, session)
    lines = list(_markdown(view.state.name, entry))
    return Answer(lambda: {**msgspec.to_builtins(entry), "markdown": "\n".join(lines)}, lambda: lines)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _markdown(name: str, recap: Recap) -> Iterator[str]:
    session = f"Session {recap.session}" if recap.session else "The story so far"
    yield f"# {session}" + (f": {_plain(recap.title)}" if recap.title else "")
    yield from ("", " · ".join(filter(None, (f"*{_plain(name)}*", recap.date))))
    for scene in recap.scenes:
        yield from ("", f"## {'(Secret) ' * scene.secret}{_plain(scene.title)}") if scene.title else ()
        yield from _beats(scene.beats)
    yield from ("", "## The heroes", "") if recap.heroes else ()
    for hero, figures in recap.heroes.items():
        yield f"- **{_plain(hero)}**: {_plain(', '.join(figure.text for figure in figures))}"
    yield from ("", f"{'Seal' if recap.ended else 'Seal so far'}: `{recap.seal}`")


def _beats(beats: list[Beat]) -> Iterator[str]:
    """Notes are paragraphs, and turning points are lists between them."""
    listing = False
    for beat in beats:
        text = "(Secret) " * beat.secret + _plain(beat.text) + f" (×{beat.times})" * (beat.times > 1)
        if not (listing and beat.kind == "turn"):
            yield ""
        listing = beat.kind == "turn"
        yield f"- {text}" if listing else text
