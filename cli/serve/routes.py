"""The addresses under a link, and who may use each."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...core import Refusal
from .. import pages
from ..framework.app import App
from ..prompt import tokenizer
from ..prompt.completion import complete
from . import documents
from .auth import AuthMiddleware
from .book.chapters import Book, Place
from .commands import CommandRequest
from .hub import Hub
from .invitations import Invitations
from .parts import part
from .regions import LOG_LENGTH
from .replies import refused
from .tokens import NARRATOR, PLAYERS

T = TypeVar("T")

LARGEST_REQUEST = 128 * 1024  # bytes: room for the longest note
MOST_COMPLETIONS = 40
SEAT = "seat"
STYLES = ("live.css", "forms.css", "book.css")
SCRIPTS = ("live.js", "requests.js", "book.js")
OWN_SCRIPTS = {NARRATOR: ("forms.js", "narrator.js", "narrator-console.js"), SEAT: ("forms.js", "seat.js"), PLAYERS: ()}


class Query(msgspec.Struct):
    """What a page asks for without recording anything. Each address reads its own fields."""

    line: str = ""
    move: str = ""
    form: dict[str, list[str]] = {}
    first: int = 1
    last: int = 0
    renew: str = ""


def _role(request: Request) -> str:
    holder: str = request.state.holder
    return holder if holder in (NARRATOR, PLAYERS) else SEAT


def as_json(data: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


async def sent(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "That is not what a page sends.") from None


def asset(*names: str) -> str:
    return "\n".join((files(__package__) / "templates" / name).read_text("utf-8") for name in names)


class Endpoints:
    """The handlers of the routes."""

    def __init__(self, hub: Hub, invitations: Invitations) -> None:
        self.hub, self.invitations = hub, invitations
        self._writing = asyncio.Lock()  # one document at a time

    async def page(self, request: Request) -> Response:
        await self.hub.refresh()
        regions = await self.hub.regions(request.state.holder)
        template = pages.environment(__package__).get_template(f"{_role(request)}.html")
        base = f"/{request.path_params['token']}/"
        return HTMLResponse(template.render(regions=regions, base=base, role=_role(request), log_length=LOG_LENGTH))

    async def news(self, request: Request) -> Response:
        token, holder, asked = request.path_params["token"], request.state.holder, request.query_params
        news = await self.hub.news(token, holder, asked.get("seen", "").split(","), "wait" in asked)
        if self.hub.tokens.holder(token) != holder:
            raise HTTPException(403, "This link has been replaced.")
        return as_json(news)

    async def style(self, request: Request) -> Response:
        own = ["narrator.css"] if _role(request) == NARRATOR else []
        return Response(pages.stylesheet() + asset(*STYLES, *own), media_type="text/css")

    async def script(self, request: Request) -> Response:
        return Response(asset(*SCRIPTS, *OWN_SCRIPTS[_role(request)]), media_type="text/javascript")

    async def command(self, request: Request) -> Response:
        reply = await self.hub.execute(request.state.holder, await sent(request, CommandRequest))
        return as_json(reply, 422 if reply.error else 200)

    async def dialog(self, request: Request) -> Response:
        asked, hub, holder = await sent(request, Query), self.hub, request.state.holder
        if (holder, asked.move) == (NARRATOR, "stats"):
            return as_json({"html": await hub.libraries[False].ask(documents.statistics)})
        await hub.refresh()
        return as_json({"html": await hub.read(lambda: hub.renderer.dialog(holder, asked.move, asked.form))})

    async def book(self, request: Request) -> Response:
        place, holder = await sent(request, Place), request.state.holder
        await self.hub.refresh()
        if holder not in (NARRATOR, PLAYERS, *self.hub.renderer.heroes):
            raise Refusal("This seat is empty.", "Ask the Narrator.")
        library = self.hub.libraries[holder != NARRATOR or place.players]
        return as_json(await library.ask(lambda campaign: Book(campaign, holder, place).regions()))

    async def download(self, request: Request) -> Response:
        kind, players = request.url.path.rpartition("/")[2], "secrets" not in request.query_params
        async with self._writing:
            name, content = await asyncio.to_thread(documents.download, self.hub.campaign.path, kind, players)
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
        return Response(content, headers=headers, media_type="application/octet-stream")

    async def document(self, request: Request) -> Response:
        """A printed page may show its address, so the Narrator is sent to the shared screen's for the players' view."""
        name, players = request.url.path.rpartition("/")[2], _role(request) == PLAYERS
        if not (players or "secrets" in request.query_params):
            return RedirectResponse(f"/{self.hub.tokens.by_holder[PLAYERS]}/{name}", 303)
        async with self._writing:
            html = await asyncio.to_thread(documents.document, self.hub.campaign.path, name, players)
        return HTMLResponse(html, headers={"Content-Security-Policy": documents.POLICY})

    async def complete(self, request: Request) -> Response:
        line = (await sent(request, Query)).line
        found = await self.hub.read(lambda: complete(App(self.hub.campaign, files=False), line))
        return as_json(
            {"stem": line[: tokenizer.unfinished(line)[2]] if found else "", "words": found[:MOST_COMPLETIONS]}
        )

    async def earlier(self, request: Request) -> Response:
        asked = await sent(request, Query)
        return as_json({"html": await self.hub.read(lambda: self.hub.renderer.earlier(asked.first, asked.last))})

    async def links(self, request: Request) -> Response:
        renew = (await sent(request, Query)).renew

        def render() -> str:
            self.hub.tokens.keep((), self.hub.tokens.by_holder.keys() & {renew})
            return part("regions", "links", self.invitations.all(), self.invitations.shared, renew)

        return as_json({"html": await self.hub.read(render)})


def _route(path: str, method: str, endpoint: Callable[[Request], Awaitable[Response]], *roles: str) -> Route:
    async def guarded(request: Request) -> Response:
        if _role(request) not in roles:
            raise HTTPException(403, "This link cannot do that.")
        try:
            return await endpoint(request)
        except Refusal as refusal:
            return as_json(refused(refusal, _role(request) == NARRATOR), 409)

    return Route("/{token}" + path, guarded, methods=[method])


def application(hub: Hub, invitations: Invitations) -> ASGIApp:
    endpoints, everyone = Endpoints(hub, invitations), (NARRATOR, PLAYERS, SEAT)
    routes = [
        _route("", "GET", endpoints.page, *everyone),
        _route("/", "GET", endpoints.page, *everyone),
        _route("/live.css", "GET", endpoints.style, *everyone),
        _route("/live.js", "GET", endpoints.script, *everyone),
        _route("/news", "GET", endpoints.news, *everyone),
        _route("/command", "POST", endpoints.command, NARRATOR, SEAT),
        _route("/dialog", "POST", endpoints.dialog, NARRATOR, SEAT),
        _route("/book", "POST", endpoints.book, *everyone),
        _route("/backup", "GET", endpoints.download, NARRATOR),
        _route("/vault", "GET", endpoints.download, NARRATOR),
        _route("/report", "GET", endpoints.document, NARRATOR, PLAYERS),
        _route("/sheets", "GET", endpoints.document, NARRATOR, PLAYERS),
        _route("/complete", "POST", endpoints.complete, NARRATOR),
        _route("/earlier", "POST", endpoints.earlier, NARRATOR),
        _route("/links", "POST", endpoints.links, NARRATOR),
    ]
    return AuthMiddleware(
        RequestBodyLimitMiddleware(Starlette(routes=routes), LARGEST_REQUEST), hub.tokens.holder, invitations.url
    )
