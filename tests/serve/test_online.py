"""A table behind a tunnel or a reverse proxy."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest
from browser import chromium, faces, press, program, submit  # noqa: F401
from playwright.sync_api import expect
from rosebook.cli.commands.serve import read_origin

URL = "https://table.example.org"
# It has no admin endpoint, listens on loopback alone, trusts nothing, and holds each response until it is whole.
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
{url} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{port} {{
        {buffering}
    }}
}}
"""


@pytest.mark.parametrize(
    ("typed", "origin"),
    [("https://Table.Example.org:443/", URL), ("https://a.b:8443", "https://a.b:8443"), ("http://pi:80", "http://pi")],
)
def test_an_address_is_taken_as_a_browser_names_it(typed, origin):
    assert read_origin(typed) == origin


@pytest.mark.parametrize(
    "typed", ["table.example.org", f"{URL}/rose", f"{URL}?a", "https://", "https://a:99999", "ftp://a", "https://me@a"]
)
def test_what_is_no_sites_address_is_refused(table, typed):
    assert "like https://HOST" in table.refused(f"serve --url {typed}")


def test_every_link_is_at_the_address(table):
    serving = [sys.executable, "-c", "from rosebook.cli.main import main; main()", "serve", "--port", "0", "--json"]
    with subprocess.Popen([*serving, "--url", f"{URL}/"], stdout=subprocess.PIPE, text=True) as process:
        try:
            links = json.loads(process.stdout.readline())
        finally:
            process.kill()
    assert {link.rsplit("/", 2)[0] for link in (links["narrator"], links["players"], *links["seats"].values())} == {URL}


def test_it_stays_on_loopback_and_takes_that_host_and_origin_and_no_other(table, serve):
    served = serve(table, url=URL)
    link = served.link("narrator").replace(URL, served.invitations.local)
    assert served.listener.getsockname()[0] == "127.0.0.1"
    for headers, status in (
        ({"Host": "table.example.org", "Origin": URL}, 200),
        ({"Origin": URL}, 200),
        ({"Origin": served.invitations.local}, 200),
        ({"Host": "table.example.org", "Origin": "http://table.example.org"}, 403),
        ({"Host": "table.example.org", "Origin": "https://elsewhere.test"}, 403),
        ({"Host": "elsewhere.test", "Origin": URL}, 403),
    ):
        assert served.client.post(link + "links", json={}, headers=headers).status_code == status, headers
    assert served.client.post(link + "links", json={}).json()["html"].count("QR code") == 4
    assert "\n".join(served.invitations.lines()).count("'s seat\n█") == 2


@pytest.fixture
def behind_caddy(table, serve, tmp_path):
    caddy = program("caddy")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    served = serve(table, url=f"https://table.localhost:{port}")
    is_old = subprocess.run([caddy, "version"], capture_output=True, text=True).stdout.lstrip("v").startswith("2.6.")
    buffering = "buffer_responses" if is_old else "response_buffers 10MB"
    (tmp_path / "Caddyfile").write_text(
        CADDYFILE.format(url=served.invitations.url, port=served.port, buffering=buffering)
    )
    own = {name: str(tmp_path / "caddy") for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    with (
        open(tmp_path / "caddy.log", "w") as log,
        subprocess.Popen([caddy, "run"], env=os.environ | own, stderr=log) as proxy,
    ):
        try:
            for _ in range(300):
                if "certificate obtained" in (said := (tmp_path / "caddy.log").read_text()) or proxy.poll() is not None:
                    break
                time.sleep(0.05)
            assert "certificate obtained" in said
            yield served
        finally:
            proxy.terminate()


def test_pages_record_and_keep_up_behind_a_proxy_with_tls_that_buffers(table, behind_caddy, chromium):  # noqa: F811
    with chromium.new_context(ignore_https_errors=True) as browser:
        seat, narrator = browser.new_page(), browser.new_page()
        for page, name in ((seat, "Aria"), (narrator, "narrator")):
            page.goto(behind_caddy.link(name))
            page.locator("#table[data-live=yes]").wait_for()
        press(seat, "Dexterity 3")
        faces(seat, 0, 4, 5, 6)
        submit(seat)
        expect(narrator.locator("#e6")).to_contain_text("Aria’s seat")
        table.given("damage Aria 4")
        expect(seat.locator("#hero")).to_contain_text("26/30")
        narrator.goto(narrator.get_by_role("link", name="Sheets").evaluate("link => link.href"))
        assert narrator.url == behind_caddy.link("players") + "sheets"
