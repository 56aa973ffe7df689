"""Serving in a folder that has no campaign yet."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
from browser import press, submit
from playwright.sync_api import expect
from rosebook.core import Campaign
from support import shell

# The browser that --open asks for only notes its link. uvicorn's own choice of loop would be wrong on Windows.
PROGRAM = """
import pathlib, uvicorn, webbrowser
uvicorn.Config.get_loop_factory = None
webbrowser.open = pathlib.Path("opened.txt").write_text
from rosebook.cli.main import main
main()
"""


@contextmanager
def serving(*options):
    program = [sys.executable, "-c", PROGRAM, "serve", "--port", "0", "--json", *options]
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield json.loads(process.stdout.readline())["narrator"]
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=10)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def test_the_first_page_starts_a_campaign_and_becomes_the_narrators(new_page):
    with serving("--open") as link:
        page = new_page()
        page.goto(link)
        page.get_by_label("Its name").fill("The Bell: Vol. 2")
        page.get_by_label("ARC").check()
        press(page, "Begin", "Add a character")
        page.get_by_label("Name", exact=True).fill("Ila")
        submit(page)
        expect(page.locator('[data-name="Ila"]')).to_contain_text("Blood")
        assert page.url == link == Path("opened.txt").read_text()
    with Campaign.open("the-bell-vol-2.rosebook") as campaign:
        assert (campaign.game.system, campaign.view().state.name) == ("arc", "The Bell: Vol. 2")


def test_nothing_is_made_without_the_link_or_for_an_unknown_game():
    with serving() as link, httpx.Client(trust_env=False) as client:
        stranger = link.rsplit("/", 2)[0] + "/" + "x" * 24
        assert client.post(f"{stranger}/start", json={"name": "A", "system": "arc"}).status_code == 403
        assert "chess" in client.post(f"{link}start", json={"name": "A", "system": "chess"}).json()["error"]
    assert [*Path().glob("*.rosebook"), *Path().glob("opened.txt")] == []


def test_a_campaign_that_is_named_but_missing_is_refused():
    status, _, error = shell("-c typo.rosebook serve --port 0")
    assert (status, "typo.rosebook" in error) == (1, True)
