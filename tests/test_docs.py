"""The manual's examples are run. With UPDATE_DOCS=1, their output is written anew instead of compared."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import replayed

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "tests/transcripts").glob("*.md"))]
# A block marked `console` is a transcript, `python` is run, and `csv party.csv` and the like become that file.
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_say_what_the_page_says(page):
    scope = {}

    def run(block):
        kind, name, body = block.groups()
        if name:
            Path(name).write_text(body, encoding="utf-8")
        elif kind == "python":
            exec(body, scope)
        elif kind == "console":
            return f"```console\n{replayed(body)}```"
        return block[0]

    written = page.read_text(encoding="utf-8")
    real = BLOCK.sub(run, written)
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(written := real, encoding="utf-8")
    assert real == written


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_parts_are_current():
    generated = [str(page) for page in PAGES if "[[[cog" in page.read_text(encoding="utf-8")]
    done = subprocess.run([sys.executable, "-m", "cogapp", "--check", *generated], capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout}Run `make docs`."
