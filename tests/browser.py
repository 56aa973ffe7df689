"""A real Chromium for the tests of pages. A test module takes the fixtures with `from browser import chromium, ...`."""

import os
import shutil

import pytest


def executable():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def chromium():
    """Of module scope, as Playwright's event loop would get in the way of any other test that starts one."""
    if not executable():
        message = "Chromium is not on PATH, so the pages are not tested in a browser. Install the package `chromium`."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable())
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens pages that share nothing: `new_page(viewport=...)`. An uncaught script error fails the test."""
    pages, errors = [], []

    def make(**options):
        pages.append(chromium.new_page(**options))
        pages[-1].on("pageerror", lambda error: errors.append(str(error)))
        return pages[-1]

    yield make
    for page in pages:
        page.close()
    assert errors == []


def press(within, *names):
    for name in names:
        within.get_by_role("button", name=name).locator("visible=true").first.click()


def faces(page, group, *numbers):
    for number in numbers:
        page.locator(".faces").nth(group).locator(f'[data-face="{number}"]').click()


def submit(page):
    page.locator("dialog[open] .primary").click()
    page.locator("dialog[open]").wait_for(state="detached")
