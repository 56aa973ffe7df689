"""The addresses under a link, and who may use each."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from ...core import Refusal
from .. import pages
from ..framework.app import App
from ..prompt import tokenizer
from ..prompt.completion import complete
from .auth import AuthMiddleware
from .commands import Order, Reply
from .hub import Hub
from .invitations import Invitations
from .regions import part
from .tokens import NARRATOR, PLAYERS

T = TypeVar("T")

LARGEST_REQUEST = 128 * 1024  # bytes: room for the longest note
MOST_STREAMS = 50  # for each link
MOST_COMPLETIONS = 40
SEAT = "seat"


class Question(msgspec.Struct):
    """What a page asks for without recording anything. Each address reads one field."""

    line: str = ""
    words: list[str] = []
    entry: int = 0
    renew: str = ""


def _role(request: Request) -> str:
    holder: str = request.state.holder
    return holder if holder in (NARRATOR, PLAYERS) else SEAT


def _json(data: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


async def _sent(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "That is not what a page sends.") from None


def _asset(*names: str) -> str:
    return "\n".join((files(__package__) / "templates" / name).read_text("utf-8") for name in names)


class Site:
    def __init__(self, live: Hub, invitations: Invitations) -> None:
        self.live, self.invitations = live, invitations

    async def page(self, request: Request) -> Response:
        await self.live.refresh()
        regions = await self.live.regions(request.state.holder)
        template = pages.environment(__package__).get_template(f"{_role(request)}.html")
        base = f"/{request.path_params['token']}/"
        return HTMLResponse(template.render(regions=regions, base=base, run=self.live.desk.run, role=_role(request)))

    async def style(self, request: Request) -> Response:
        return Response(pages.stylesheet() + _asset("live.css"), media_type="text/css")

    async def script(self, request: Request) -> Response:
        own = [] if _role(request) == PLAYERS else [f"{_role(request)}.js"]
        return Response(_asset("live.js", *own), media_type="text/javascript")

    async def events(self, request: Request) -> Response:
        holder = request.state.holder
        if self.live.streams[holder] >= MOST_STREAMS:
            raise HTTPException(429, f"This link is open in {MOST_STREAMS} pages. Close some.")
        return StreamingResponse(self.live.stream(request.path_params["token"], holder), media_type="text/event-stream")

    async def order(self, request: Request) -> Response:
        reply = await self.live.take(request.state.holder, await _sent(request, Order))
        return _json(reply, 422 if reply.error else 200)

    async def move(self, request: Request) -> Response:
        asked = await _sent(request, Question)
        return _json({"html": await self.live.read(lambda: self.live.scene.form(request.state.holder, asked.words))})

    async def complete(self, request: Request) -> Response:
        line = (await _sent(request, Question)).line
        found = await self.live.read(lambda: complete(App(self.live.campaign, files=False), line))
        return _json(
            {"stem": line[: tokenizer.unfinished(line)[2]] if found else "", "words": found[:MOST_COMPLETIONS]}
        )

    async def earlier(self, request: Request) -> Response:
        asked = await _sent(request, Question)
        return _json({"html": await self.live.read(lambda: self.live.scene.earlier(asked.entry))})

    async def links(self, request: Request) -> Response:
        renew = (await _sent(request, Question)).renew

        def render() -> str:
            self.live.links.keep((), self.live.links.tokens.keys() & {renew})
            return part("links", self.invitations.all(), self.invitations.lan, renew)

        return _json({"html": await self.live.read(render)})


def _route(path: str, method: str, endpoint: Callable[[Request], Awaitable[Response]], *roles: str) -> Route:
    async def guarded(request: Request) -> Response:
        if _role(request) not in roles:
            raise HTTPException(403, "This link cannot do that.")
        try:
            return await endpoint(request)
        except Refusal as refusal:  # trouble with a file names paths, which are the Narrator's business
            known = _role(request) == NARRATOR or refusal.kind == "refused"
            return _json(Reply(error=str(refusal) if known else "The campaign cannot be read just now."), 409)

    return Route("/{token}" + path, guarded, methods=[method])


def application(live: Hub, invitations: Invitations) -> ASGIApp:
    site, everyone = Site(live, invitations), (NARRATOR, PLAYERS, SEAT)
    routes = [
        _route("", "GET", site.page, *everyone),
        _route("/", "GET", site.page, *everyone),
        _route("/live.css", "GET", site.style, *everyone),
        _route("/live.js", "GET", site.script, *everyone),
        _route("/events", "GET", site.events, *everyone),
        _route("/order", "POST", site.order, NARRATOR, SEAT),
        _route("/move", "POST", site.move, SEAT),
        _route("/complete", "POST", site.complete, NARRATOR),
        _route("/earlier", "POST", site.earlier, NARRATOR),
        _route("/links", "POST", site.links, NARRATOR),
    ]
    return AuthMiddleware(RequestBodyLimitMiddleware(Starlette(routes=routes), LARGEST_REQUEST), live.links)
