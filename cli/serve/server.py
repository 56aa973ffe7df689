"""The web server: its socket, its addresses, and its life."""

import asyncio
import re
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from ...core import Refusal
from ..framework.app import Answer, App, campaigns_here
from ..render import output
from .hub import Hub
from .invitations import Invitations
from .lobby import Lobby
from .routes import application

PORT = 7673  # ROSE on a telephone's keys
LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs have networks that the phones in the room are not on.
# Windows gives an adapter's description, such as "VMware Virtual Ethernet Adapter", and the others its short name.
_VIRTUAL = re.compile(
    r"^(?:docker|br-|bridge|veth|virbr|lxc|lxd|podman|vmnet|vmenet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)


def _config(app: ASGIApp) -> uvicorn.Config:
    # The access log stays off, since each path holds a token.
    return uvicorn.Config(
        app,
        access_log=False,
        log_config=None,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )


class _SelectorServer(uvicorn.Server):
    """A uvicorn server on the selector loop. Windows' own loop binds a socket for good, so the table could not
    take over the lobby's."""

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))


class Server(_SelectorServer):
    """A uvicorn server that watches the campaign while it runs."""

    def __init__(self, hub: Hub, invitations: Invitations) -> None:
        super().__init__(_config(application(hub, invitations)))
        self.hub = hub

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.hub.watch())
            await super().main_loop()
            self.hub.stop_waiting()


def lan_addresses() -> list[str]:
    """This machine's, as its interfaces list them: the likeliest for a home network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    if not found:
        raise Refusal("This computer is on no network.", "Join the one that the phones use, or leave --lan out.")
    return [address for *_, address in sorted(found)]


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise Refusal(
            f"Cannot listen on port {port}: {cause}.", "Stop the table that is open there, or choose another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def _browse(link: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _start_campaign(app: App, listener: socket.socket, site: str, url: str, browse: bool) -> bool:
    """Serve the page that starts a campaign, until it has. False if the server was stopped first."""
    lobby = Lobby(app, url)
    server, link = _SelectorServer(_config(lobby.application())), f"{url or site}/{lobby.token}/"
    lobby.on_started = partial(setattr, server, "should_exit", True)
    lines = ["There is no campaign in this folder yet. Start one in your browser:", "", f"  {link}", ""]
    output.show(app, Answer(lambda: {"narrator": link, "players": None, "seats": {}}, lambda: lines))
    if browse:
        _browse(link)
    server.run([listener.dup()])  # it closes the socket that it is given
    return bool(app.path)


def run(app: App, port: int | None, lan: bool, url: str, renew: Sequence[str], browse: bool) -> None:
    campaign = app.campaign if app.named_path() or campaigns_here() else None
    addresses = lan_addresses() if lan else [LOOPBACK]
    with listen(PORT if port is None else port, lan) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        if not (campaign or _start_campaign(app, listener, f"http://{addresses[0]}:{port}", url, browse)):
            return
        with closing(Hub(app.campaign)) as hub:
            invitations = Invitations(hub, addresses, port, lan, url)
            invitations.renew(renew if campaign else ())
            server = Server(hub, invitations)
            output.show(app, Answer(invitations.data, invitations.lines))
            if browse and campaign:
                _browse(invitations.data()["narrator"])
            server.run([listener])
