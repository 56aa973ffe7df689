"""The report in a real browser, for the tests of its chapters."""

from pathlib import Path

import pytest
from support import shell

# The words that lie on two lines, and the texts that are drawn smaller than 12 px.
HARD_TO_READ = """() => {
  for (const each of document.querySelectorAll("details")) each.open = true;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), found = [];
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility() || parent.closest(".unseen")) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1);
    if (size < 11.9) found.push(`${size}px: ${text.data}`);
    for (const word of text.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) found.push(word[0]);
    }
  }
  return found;
}"""


@pytest.fixture
def report(new_page):
    """Opens the report of the folder's campaign, or of a demo. Whatever it asks of the network fails the test."""
    asked = []

    def open_report(options="", link="", system="blue-rose", **browser_options):
        if not list(Path().glob("*.rosebook")):
            shell(f"demo --system {system}")
        assert shell(f"report --force -o report.html {options}")[0] == 0
        page = new_page(offline=True, **browser_options)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(Path("report.html").absolute().as_uri() + link)
        return page

    yield open_report
    assert [url for url in asked if "report.html" not in url] == []
