"""Web pages: the templates and style that the report and the live table share."""

from datetime import date
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from ...core.wording import phrasing
from ...core.wording.common.days import today
from ...events.common import TEXTS
from ..framework import registry
from ..render.sheets import belongings
from . import markup


@cache
def environment(*packages: str) -> Environment:
    """The templates of each package named, and then this one's. All are escaped."""
    pages = Environment(
        loader=ChoiceLoader(
            [PackageLoader(each) for each in (*packages, __name__) if (files(each) / "templates").is_dir()]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.globals.update(display=registry.display, texts=TEXTS, today=today, markup=markup)
    pages.filters.update(sentence=phrasing.sentence, belongings=belongings, genre=markup.genre, day=_day)
    return pages


def _day(iso: str) -> str:
    when = date.fromisoformat(iso)
    return f"{when.day} {when:%B %Y}"


def stylesheet() -> str:
    """The shared style, for a server that links it instead of holding it in each page."""
    return (files(__name__) / "templates" / "base.css").read_text("utf-8")
