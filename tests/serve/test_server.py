"""Who may do what over HTTP, and how pages stay current."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from rosebook.cli.serve import commands, routes, server
from rosebook.cli.serve.invitations import Invitations
from rosebook.cli.serve.regions import RegionRenderer
from rosebook.core import Campaign

PATHS = ("", "live.css", "live.js", "news", "book", "command", "dialog", "complete", "earlier", "links")
DOWNLOADS = ("backup", "vault")
DOCUMENTS = ("report", "sheets")


def test_the_command_says_where_it_listens_logs_nothing_and_stops_on_ctrl_c(table):
    program = [sys.executable, "-c", "from rosebook.cli.main import main; main()", "serve", "--port", "0", "--json"]
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            links = json.loads(process.stdout.readline())
            assert (list(links), list(links["seats"])) == (["narrator", "players", "seats"], ["Aria", "Kel"])
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{24}/", links["narrator"])
            marks = [mark for mark, _ in httpx.get(links["players"] + "news", trust_env=False).json().values()]
            with pytest.raises(httpx.ReadTimeout):
                httpx.get(f"{links['players']}news?wait&seen={','.join(marks)}", trust_env=False, timeout=0.2)
            process.send_signal(signal.SIGINT)
            assert (*process.communicate(timeout=10), process.returncode) == ("", "", 0)
        finally:
            process.kill()


def test_it_listens_on_loopback_and_a_port_in_use_is_refused(table, served):
    assert served.listener.getsockname()[0] == "127.0.0.1"
    assert "choose another --port" in table.refused(f"serve --port {served.port}")


def test_the_lan_address_is_a_home_networks_and_each_seat_gets_a_qr_code(served, monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20", "eth0": "169.254.3.3"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    printed = "\n".join(Invitations(served.hub, server.lan_addresses(), 7673, lan=True).lines())
    assert (printed.count("http://192.168.1.20:7673/"), printed.count("'s seat\n█")) == (4, 2)


@pytest.mark.parametrize(
    "other",
    [
        *("VMware Virtual Ethernet Adapter for VMnet8", "VirtualBox Host-Only Ethernet Adapter", "WireGuard Tunnel"),
        *("Hyper-V Virtual Ethernet Adapter #2", "Microsoft Wi-Fi Direct Virtual Adapter", "TAP-Windows Adapter V9"),
        *("vmnet8", "bridge100", "utun3"),
    ],
)
def test_a_virtual_adapter_comes_after_the_rooms_own(monkeypatch, other):
    cards = {other: "192.168.0.1", "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert server.lan_addresses() == ["10.0.0.7", "192.168.0.1"]


@pytest.mark.parametrize("asked", [{"line": "session end"}, {"line": "", "move": "session end"}])
def test_a_session_that_ends_on_the_narrators_page_is_backed_up(table, served, asked):
    assert served.send("narrator", **asked)["entry"] == 6
    (backup,) = Campaign.kept_backups(table.path)
    with Campaign.open(backup) as copy:
        assert copy.seal == table.campaign.seal


def test_nothing_is_served_without_a_token(served):
    site, token = served.link("narrator").rsplit("/", 2)[:2]
    for start in ("", "/" + "x" * 24, f"/{token[:-1]}", f"/{token}x", "/é"):
        for path in (*PATHS, *DOCUMENTS, *DOWNLOADS):
            for method in ("GET", "POST"):
                assert served.client.request(method, f"{site}{start}/{path}", json={}).status_code == 403


def test_each_link_reaches_only_its_own_addresses(table, served):
    for page, paths in {"players": PATHS[5:], "Aria": PATHS[7:]}.items():
        assert {served.get(page, path).status_code for path in DOWNLOADS} == {403}
        assert {served.post(page, path, served.command("note no")).status_code for path in paths} == {403}
    assert "error" in served.send("Aria", "note no")
    assert table.campaign.entries == 5


def test_only_the_narrators_link_gives_a_document_with_secrets_and_no_printed_address_is_that_link(table, served):
    table.given("add Lurker kind=npc --secret\ntest Lurker dex --secret")
    for name in DOCUMENTS:
        assert "Lurker" in served.get("narrator", f"{name}?secrets").text
        shared = served.get("narrator", name, follow_redirects=True)
        assert (str(shared.url), "Aria" in shared.text) == (served.link("players") + name, True)
        assert "Lurker" not in shared.text + served.get("players", f"{name}?secrets").text
        assert served.get("Aria", name).status_code == 403


def test_other_sites_can_neither_post_nor_borrow_a_name(table, served):
    for headers in (
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
        {"Host": "elsewhere.test", "Origin": "http://elsewhere.test"},
    ):
        assert served.post("narrator", "command", served.command("note no"), headers=headers).status_code == 403
    assert served.get("narrator", headers={"Host": "elsewhere.test"}).status_code == 403
    assert table.campaign.entries == 5
    headers = served.get("Aria").headers
    assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
    assert "frame-ancestors 'none'" in headers["content-security-policy"]


def test_links_survive_a_restart_in_a_private_file_and_no_copy_holds_them(table, serve):
    first = serve(table)
    first.move("Aria", "Dexterity")
    links = first.invitations.data()
    first.stop()
    assert serve(table, first.port).invitations.data() == links
    assert first.hub.tokens.file.stat().st_mode & 0o777 == 0o600
    for line in ("export --format jsonl -o a.jsonl", "report --narrator -o a.html", "backup a.rosebook"):
        table.text(line)
    written = b"".join(Path(name).read_bytes() for name in ("a.jsonl", "a.html", "a.rosebook", "game.rosebook"))
    assert [token for token in first.hub.tokens.by_holder.values() if token.encode() in written] == []


def test_a_renewed_link_closes_its_page_and_no_other_link_changes(served):
    old, other = served.link("Aria"), served.link("Kel")
    news = served.news("Aria")
    next(news)
    with ThreadPoolExecutor(1) as pool:
        rest = pool.submit(list, news)
        served.post("narrator", "links", {"renew": "@2"})
        assert rest.result() == []
    assert (served.client.get(old).status_code, served.get("Aria").status_code, served.link("Kel")) == (403, 200, other)
    served.invitations.renew(["kel"])
    assert served.client.get(other).status_code == 403


def test_players_pages_hold_no_secret_and_no_npc_number(table, served):
    table.given("""
        add Ogre kind=npc health=7351 defense=7352 armor=4
        add Lurker kind=npc --secret
        note "The miller lies" --secret
        attack Aria Ogre --dice 3,3,4
    """)
    for page in ("players", "Aria", "narrator"):
        html = served.get(page).text + str(next(served.news(page)))
        found = set(re.findall(r"\b735\d\b|Lurker|miller", html))
        assert found == ({"7351", "7352", "Lurker", "miller"} if page == "narrator" else set())
    form = served.dialog("Aria", served.key("Aria", "Heavy blade"))
    assert ("Ogre" in form, "Lurker" in form) == (True, False)


def test_an_entry_from_a_terminal_arrives_as_text_and_a_secret_one_does_not(table, served):
    news = served.news("players")
    next(news)
    served.send("narrator", "note hush --secret")
    table.given("note '<b>loud</b>'")
    regions = next(news)
    assert (list(regions), "hush" in regions["log"]) == (["log"], False)
    assert "&lt;b&gt;loud" in regions["log"]


@pytest.mark.parametrize("line", ["undo 6", "set Wren kind=npc", "amend 6 --secret kind=npc", "retire Wren"])
def test_a_newcomer_gets_a_seat_which_empties_when_they_go(table, served, line):
    served.send("narrator", "add Wren\n")
    served.send("narrator", "add Spy --secret")
    assert list(served.invitations.data()["seats"]) == ["Aria", "Kel", "Wren"]
    link, move = served.link("Wren"), served.form(served.key("Wren", "Dexterity"))
    table.given(line)
    html = served.client.get(link).text
    assert ("seat is empty" in html, re.findall(r"\b(?:Wren|Aria)\b", html)) == (True, [])
    reply = served.client.post(link + "command", json=move).json()
    assert "no longer on offer" in reply["error"]
    assert served.client.post(link + "book", json={}).json()["error"] == "This seat is empty."


def test_no_page_reads_or_writes_another_file(table, served, new_table):
    Path("party.csv").write_text("name,dex\nWren,2\n")
    Path("script.txt").write_text("note hello\n")
    other, before = new_table(), sorted(os.listdir())
    for line in (
        *("add --from party.csv", "amend 2 add --from party.csv", "insert 2 add --from party.csv", "play script.txt"),
        *("export --format jsonl -o out", "backup out", "report -o out.html", "recap -o out", "import script.txt out"),
        *(
            "new out",
            "demo out",
            "serve",
            "play",
            "replay --step",
            f"-c {other.path} note x",
            f"note x -c {other.path}",
        ),
    ):
        assert "error" in served.send("narrator", line), line
        assert "error" in served.send("Aria", line), line
    assert (sorted(os.listdir()), table.campaign.entries, other.campaign.entries) == (before, 5, 1)


def test_the_command_box_answers_as_the_prompt_does(table, served, monkeypatch):
    assert served.send("narrator", "sheet kel")["lines"] == table.text("sheet kel").splitlines()
    assert served.send("narrator", "help stunt")["lines"][0].startswith("Usage: rosebook stunt")
    assert "no command" in served.send("narrator", "frobnicate")["error"]
    assert "error" not in served.send("narrator", "# a comment")
    assert served.post("narrator", "complete", {"line": "test Ar"}).json() == {"stem": "test ", "words": ["Aria"]}
    monkeypatch.setattr(commands, "MOST_LINES", 2)
    assert served.send("narrator", "log")["lines"][2].startswith("That is the first 2 lines")


def test_a_form_sent_twice_records_once_even_across_a_restart(table, serve):
    first = serve(table)
    order = first.form(first.key("Aria", "Dexterity"))
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: first.post("Aria", "command", order).json(), range(4)))
    assert replies == [{"entry": 6}] * 4
    first.stop()
    assert serve(table).post("Aria", "command", order).json() == {"entry": 6}
    assert table.campaign.entries == 6


def test_a_lost_reply_and_then_a_restart_spend_conviction_once(table, serve):
    first, before = serve(table), table.sheet("Aria", "conviction")
    orders = {"Aria": first.form(first.key("Aria", "Other")), "narrator": first.command("conviction spend Aria other")}
    assert [first.post(page, "command", order).json()["entry"] for page, order in orders.items()] == [6, 7]
    first.stop()
    table.given("note meanwhile")
    second = serve(table)
    assert [second.post(page, "command", order).json()["entry"] for page, order in orders.items()] == [6, 7]
    changed = orders["Aria"] | {"form": {"why": ["luck"]}}
    assert "recorded as #6" in second.post("Aria", "command", changed).json()["error"]
    assert (table.sheet("Aria", "conviction"), table.campaign.entries) == (before - 2, 8)


def test_a_correction_is_confirmed_only_on_what_was_previewed(table, served):
    head = served.send("narrator", "undo --dry-run 4")["head"]
    table.given("note meanwhile")
    assert served.send("narrator", "undo 4", head=head)["stale"]
    assert served.send("narrator", "undo 4", head=head + 1)["entry"] == 7


def test_an_oversized_request_is_refused_before_its_body_comes(served):
    path = httpx.URL(served.link("Aria")).path
    head = f"POST {path}command HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", served.port), timeout=5) as connection:
        connection.sendall(f"{head}Content-Length: {routes.LARGEST_REQUEST + 1}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert served.send("narrator", "note " + "é" * 20_000)["entry"] == 6


def test_what_no_page_sends_gets_a_plain_refusal(served):
    for body in (b"", b"[1]", b'{"id": 1}', b"\xff", b'{"id":"a","line":"\xff"}'):
        headers = {"Content-Type": "application/json"}
        assert served.client.post(served.link("Aria") + "command", content=body, headers=headers).status_code == 400


def test_only_so_many_pages_of_a_link_wait_for_news(served, monkeypatch):
    monkeypatch.setattr("rosebook.cli.serve.hub.MOST_WAITING", 0)
    news = served.news("Aria")
    assert ("hero" in next(news), next(news)) == (True, {})


def test_a_write_that_waits_for_the_lock_holds_up_no_page(table, served):
    with closing(sqlite3.connect(table.path, isolation_level=None)) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(served.move, "Aria", "Dexterity")
        assert "Kel" in next(served.news("Kel"))["hero"]
        assert (served.get("narrator").status_code, waiting.done()) == (200, False)
        other.execute("ROLLBACK")
        assert waiting.result() == {"entry": 6}


def test_pages_of_one_view_share_one_rendering(served):
    for page in ("players", "Aria", "Kel"):
        served.get(page)
    renderer = served.hub.renderer
    assert renderer.regions("@2")["log"] is renderer.regions("@3")["log"] is renderer.regions("players")["log"]
    assert renderer.regions("@2") is renderer.regions("@2")


def test_a_dead_npc_is_only_named_so_no_sheet_is_worked_out(table, served):
    table.given("damage Bandit 99")
    assert '<button data-open="moves @4">Bandit' in served.get("narrator").text
    sheets = served.hub.renderer.narrator.status["characters"]
    assert (sheets["Bandit"], sheets["Aria"]["health"]) == ({"name": "Bandit", "kind": "npc", "looks": "dead"}, 30)
    assert table.campaign.view().glance(most_dead=1) == table.campaign.view().status()


def test_a_correction_tells_players_only_how_an_npc_looks(table):
    table.given("damage Bandit 21 --penetrating")
    before = RegionRenderer(table.campaign)
    table.given("undo 6")
    line = re.search(r'id="e7".*', RegionRenderer(table.campaign, before).regions("players")["log"])[0]
    assert "Bandit: now unhurt" in line
    assert "25" not in line
