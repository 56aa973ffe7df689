"""The report's pictures. pygal draws the charts and the style sheet colours them; no user's text goes into one."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup

from ...projections.review.charts import Series
from ...projections.review.luck import Luck, fair

WIDTH = 520  # of a strip, which is also how many moments it can tell apart
_BARE = {"css": [], "js": [], "margin": 0, "show_legend": False, "show_y_labels": False, "no_prefix": True}


def _inline(chart: Any, **attributes: str) -> Markup:
    """Only the plot: without pygal's own style, script and tooltips."""
    drawn = ElementTree.fromstring(chart.render())
    svg = ElementTree.Element("svg", {"viewBox": drawn.attrib["viewBox"], "aria-hidden": "true", **attributes})
    svg.extend(drawn.findall(".//*[@class='plot']"))
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [each for each in element if not each.tag.endswith(("desc", "title"))]
    return Markup(re.sub(r"(\.\d)\d+", r"\1", ElementTree.tostring(svg, "unicode")))


def _thinned(series: Series, length: int) -> Iterator[tuple[int, int]]:
    """The lowest, the highest and the last of the changes that share a moment on the chart."""
    for _, run in groupby(series, lambda point: point[0] * WIDTH // 4 // length):
        points = list(run)
        yield from sorted({min(points, key=lambda p: p[1]), max(points, key=lambda p: p[1]), points[-1]})


def strip(series: Series, length: int, most: int, guides: Sequence[int]) -> Markup:
    """One track over the whole story, as steps. `guides` are where sessions begin."""
    points, level = [], None
    for at, value in _thinned(series, length):
        points += [(at, value)] if level is None else [(at, level), (at, value)]
        level = value
    chart = pygal.XY(
        width=WIDTH, height=60, fill=True, show_dots=False, range=(0, most), xrange=(0, length), spacing=0,
        x_labels=[{"value": at, "label": ""} for at in guides], show_x_labels=bool(guides), margin_bottom=0, **_BARE,
    )  # fmt: skip
    chart.add("", [*points, (length, level)])
    return _inline(chart, preserveAspectRatio="none")


def histogram(luck: Luck, throw: tuple[int, int]) -> Markup:
    """How often each total came up, in front of how often fair dice would give it."""
    chances = fair(*throw)
    labels = [total for total in chances if len(chances) <= 16 or total % 2 == 0 or total == 1]
    chart = pygal.Histogram(width=320, height=130, x_labels=labels, truncate_label=-1, spacing=6, **_BARE)
    chart.add("", [(chance * luck.throws, total - 0.5, total + 0.5) for total, chance in chances.items()])
    chart.add("", [(times, total - 0.24, total + 0.24) for total, times in luck.totals.items()])
    return _inline(chart)
