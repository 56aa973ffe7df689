"""The page that starts a campaign, which is all that is served while the folder has none."""

import secrets
from collections.abc import Callable
from typing import Annotated

import msgspec
from starlette.applications import Starlette
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...core import Campaign, Refusal
from ...core.rules.game import GAMES
from .. import pages
from ..framework import registry
from ..framework.app import App
from . import routes
from .auth import AuthMiddleware
from .replies import Reply, refused
from .tokens import NARRATOR, TokenStore, new_token


class NewCampaign(msgspec.Struct):
    """What the page's form sends."""

    name: Annotated[str, msgspec.Meta(max_length=1000)]
    system: str


class Lobby:
    """One link, which becomes the Narrator's once it has started a campaign."""

    def __init__(self, app: App, url: str) -> None:
        self.app, self.url, self.token = app, url, new_token()
        self.on_started: Callable[[], None] = lambda: None

    def holder(self, token: str) -> str | None:
        return NARRATOR if secrets.compare_digest(self.token.encode(), token.encode(errors="replace")) else None

    async def page(self, request: Request) -> Response:
        games = {system: registry.game_commands(system).title for system in GAMES}
        template = pages.environment(__package__).get_template("lobby.html")
        return HTMLResponse(template.render(base=f"/{self.token}/", games=games))

    async def style(self, request: Request) -> Response:
        return Response(
            pages.stylesheet() + routes.asset("live.css", "forms.css", "narrator.css"), media_type="text/css"
        )

    async def script(self, request: Request) -> Response:
        return Response(routes.asset("lobby.js"), media_type="text/javascript")

    async def start(self, request: Request) -> Response:
        asked = await routes.sent(request, NewCampaign)
        try:
            if not self.app.path:
                self.app.path = self._create(asked)
        except Refusal as refusal:
            return routes.as_json(refused(refusal, narrator=True), 422)
        self.on_started()
        return routes.as_json(Reply(1))

    def _create(self, asked: NewCampaign) -> str:
        new = registry.load("commands.start", "new")
        assert new.callback
        path: str = new.callback(self.app, None, asked.system, asked.name.strip()).data()["result"]["file"]
        with Campaign.open(path) as campaign:
            TokenStore(campaign).adopt(NARRATOR, self.token)
        return path

    def application(self) -> ASGIApp:
        served = [
            Route("/{token}/", self.page),
            Route("/{token}/lobby.css", self.style),
            Route("/{token}/lobby.js", self.script),
            Route("/{token}/start", self.start, methods=["POST"]),
        ]
        return AuthMiddleware(
            RequestBodyLimitMiddleware(Starlette(routes=served), routes.LARGEST_REQUEST), self.holder, self.url
        )
