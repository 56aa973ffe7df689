"""Real browsers for the tests of pages. A test module takes the fixtures with `from browser import chromium, ...`.

`TEST_BROWSER=firefox pytest tests/serve` runs the live table's tests in Firefox.
"""

import os
import re
import shutil

import pytest

FLAG = re.compile(r"--[a-z]|`")
IN_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"
# No updates or telemetry, and no name is looked up, so it reaches only the tests' servers on 127.0.0.1.
_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}


def executable():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def program(package, *names):
    """The path of a program that a test needs. Without it the test is skipped, but in CI it fails."""
    if not (path := next(filter(None, map(shutil.which, names or [package])), None)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"This test needs the package `{package}`.")
    return path


@pytest.fixture(scope="module")
def chromium():
    """Of module scope, as Playwright's event loop would get in the way of any other test that starts one."""
    if IN_FIREFOX:
        pytest.skip("This test needs Chromium.")
    path = program("chromium", "chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def firefox():
    """The system's own Firefox, driven through WebDriver BiDi."""
    path = program("firefox-esr", "firefox-esr", "firefox")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=_OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def new_page(request):
    """Opens pages that share nothing: `new_page(viewport=...)`. An uncaught script error fails the test."""
    browser = request.getfixturevalue("firefox" if IN_FIREFOX else "chromium")
    pages, errors = [], []

    def make(**options):
        pages.append(browser.new_page(**options))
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
    page.locator("#dialog[open] .primary").click()
    page.locator("#dialog[open]").wait_for(state="detached")


def record(page, *buttons, tap=(), add=(), dice=(), **texts):
    """Open a form by its buttons, tap some choices and faces, fill in some boxes, and send it."""
    form = page.locator("#dialog[open]")
    for index, name in enumerate(buttons):
        press(page.locator("dialog[open]") if index else page, name)
    form.locator("form").wait_for()
    press(form, *add)
    for label in tap:
        form.get_by_label(label, exact=True).locator("visible=true").first.check()
    for name, text in texts.items():
        box = form.locator(f'[name="{name}"], [name="keys:{name}"], [name="plans:{name}"]').first
        box.select_option(text) if box.evaluate("it => it.matches('select')") else box.fill(str(text))
    for group, numbers in enumerate(dice):
        faces(page, group, *numbers)
    assert not FLAG.search(form.text_content())
    submit(page)
    assert not FLAG.search(page.locator("#outcome").text_content())


def lose_a_reply(page):
    """The next command reaches the server, and its reply never reaches the page."""
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (address, options) => {
            if (!address.endsWith("/command")) return real(address, options);
            window.fetch = real;
            await real(address, options);
            throw new TypeError("The connection was lost.");
        };
    }""")
