"""A real server on a free loopback port, in a thread of the test's own process."""

import html
import re
import threading
import uuid

import httpx
import pytest
from browser import chromium, firefox, new_page  # noqa: F401
from rosebook.cli.serve.hub import Hub
from rosebook.cli.serve.invitations import Invitations
from rosebook.cli.serve.server import LOOPBACK, Server, listen
from rosebook.core import Campaign

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AS_IN_SAFARI_15 = "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit;"
# A page ignores taps for a moment after it opens or closes a dialog. Waiting that out would be most of a test's time.
WITHOUT_THE_PAUSE = """{
    const real = setTimeout;
    window.setTimeout = (job, ms, ...rest) => real(job, ms === 450 ? 0 : ms, ...rest);
}"""


class Served:
    """Pages are named `narrator`, `players`, or for a seat's character."""

    def __init__(self, path, port=0, url=""):
        self.listener, self.hub = listen(port, lan=False), Hub(Campaign.open(path))
        self.port = self.listener.getsockname()[1]
        self.invitations = Invitations(self.hub, [LOOPBACK], self.port, lan=False, url=url)
        self.server = Server(self.hub, self.invitations)
        self.thread = threading.Thread(target=self.server.run, args=([self.listener],))
        self.thread.start()
        self.client = httpx.Client(trust_env=False, verify=False, timeout=10)

    def stop(self):
        if self.server.should_exit:
            return
        self.client.close()
        self.server.should_exit = True
        self.thread.join()
        self.hub.close()
        self.hub.campaign.close()

    def link(self, page):
        links = self.invitations.data()
        return links.get(page) or links["seats"][page]

    def get(self, page, path="", **more):
        return self.client.get(self.link(page) + path, **more)

    def post(self, page, path, data, **more):
        return self.client.post(self.link(page) + path, json=data, **more)

    def command(self, line, **more):
        return {"id": uuid.uuid4().hex, "line": line, **more}

    def send(self, page, line, **more):
        return self.post(page, "command", self.command(line, **more)).json()

    def form(self, key, **filled):
        form = {name: [texts] if isinstance(texts, str) else texts for name, texts in filled.items()}
        return self.command("", move=key, form=form)

    def submit(self, page, key, /, **filled):
        return self.post(page, "command", self.form(key, **filled)).json()

    def key(self, page, label):
        """That of the first move on a seat's page whose label starts so."""
        return html.unescape(re.search(f'data-open="(move \\S+ {re.escape(label)}[^"]*)"', self.get(page).text)[1])

    def move(self, page, label, /, **filled):
        return self.submit(page, self.key(page, label), **filled)

    def dialog(self, page, key):
        return self.post(page, "dialog", {"move": key}).json()["html"]

    def news(self, page):
        """Gives the regions that change, as a page hears of them: at first, all."""
        link, seen = self.link(page), {}
        while (
            response := self.client.get(link + "news", params={"seen": ",".join(seen.values()), "wait": ""})
        ).is_success:
            seen |= {name: mark for name, (mark, _) in response.json().items()}
            yield {name: content for name, (_, content) in response.json().items()}


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "settings"))
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / "settings" / name))


@pytest.fixture
def serve():
    """`serve(table)` starts a server."""
    running = []

    def start(table, port=0, url=""):
        running.append(Served(table.path, port, url))
        return running[-1]

    yield start
    for each in running:
        each.stop()


@pytest.fixture
def served(table, serve):
    return serve(table)


@pytest.fixture
def visit(new_page):  # noqa: F811
    """`visit(served, name)` opens a page in Chromium: a seat on a phone, and the others at 1280 by 720."""

    def visit(served, name, pauses=False, **options):
        page = new_page(**({} if name in ("narrator", "players") else PHONE) | options)
        page.set_default_timeout(10_000)
        page.add_init_script(AS_IN_SAFARI_15 + ("" if pauses else WITHOUT_THE_PAUSE))
        page.goto(served.link(name))
        page.locator("#table[data-live=yes]").wait_for()
        return page

    return visit
