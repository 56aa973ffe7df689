"""A seat's evening in WebKit, the engine of every browser on an iPhone. Debian's build runs it, under Xvfb."""

import os
import subprocess

import pytest
from browser import program
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

FIND = "return [...document.querySelectorAll(arguments[0])].filter((it) => it.textContent.startsWith(arguments[1]))"
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # by Selenium's own WebKitGTK


@pytest.fixture
def webkit(tmp_path):
    driver, xvfb = program("webkit2gtk-driver", "WebKitWebDriver"), program("xvfb", "Xvfb")
    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x900x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        try:
            own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}
            own |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            options = webdriver.WebKitGTKOptions()
            with webdriver.WebKitGTK(options=options, service=Service(driver, env=os.environ | own)) as browser:
                yield browser
        finally:
            display.terminate()


class Seat:
    def __init__(self, browser):
        passing = (ElementClickInterceptedException, StaleElementReferenceException)
        self.browser, self.wait = browser, WebDriverWait(browser, 20, 0.05, passing).until

    def find(self, selector, text=""):
        found = self.browser.execute_script(FIND, selector, text)
        return found[0] if found else None

    def tap(self, selector, text=""):
        def tapped(browser):
            if element := self.find(f"#table:not(.shielded) {selector}", text):
                browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
                element.click()
            return element

        self.wait(tapped)

    def move(self, label, *chips, dice=(), text=""):
        self.tap("[data-open]", label)
        for chip in chips:
            self.tap("dialog[open] .chips label", chip)
        for face in dice:
            self.tap(f'dialog[open] [data-face="{face}"]')
        if text:
            self.wait(lambda _: self.find("dialog[open] textarea")).send_keys(text)
        self.tap("dialog[open] .primary")
        self.wait(lambda _: not self.find("dialog[open]"))

    def sees(self, selector, text):
        self.wait(lambda _: text in self.find(selector).get_property("textContent"))


def test_a_seats_evening(table, served, webkit):
    table.given("give Aria 2 potions")
    webkit.get(served.link("Aria"))
    webkit.execute_script(
        "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit"
    )  # as in Safari 15
    seat = Seat(webkit)
    table.given("call party dex --tn 11")
    seat.move("Roll Dexterity", "Stealth", dice=(2, 3, 4))
    seat.sees("#call", "Success")
    seat.move("Heavy blade", "Bandit", dice=(4, 4, 3))
    seat.move("Mighty Blow", dice=(6,))
    seat.sees("#now", "+6 Mighty Blow")
    table.given("damage Aria 4")
    seat.sees("#hero", "26/30")
    seat.move("Use or pay")
    seat.move("Write a note", text="The ford is guarded")
    seat.sees("#log", "The ford is guarded")
    assert table.sheet("Aria", "items") == {"potions": 1}
    assert [entry.entry for entry in table.campaign.view().log() if entry.remarks.seat == "Aria"] == [8, 9, 10, 12, 13]
