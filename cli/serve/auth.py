"""What every request must show before anything is served."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class AuthMiddleware:
    """The middleware that lets through requests whose path starts with a token, and notes its holder.

    `url` is the address of a tunnel or a reverse proxy in front of the server, if there is one.
    """

    def __init__(self, app: ASGIApp, holder_of: Callable[[str], str | None], url: str = "") -> None:
        self.app, self.holder_of, self.url = app, holder_of, url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        holder = self.holder_of(scope["path"][1:].partition("/")[0])
        scope["state"] = {"holder": holder}
        await (_refusal(scope, holder, self.url) or self.app)(scope, receive, guarded)


def _refusal(scope: Scope, holder: str | None, url: str) -> PlainTextResponse | None:
    headers = Headers(scope=scope)
    host = _name_in(headers.get("host", ""))
    direct = _is_address(host)
    if not (direct or host == urlsplit(url).hostname):
        return PlainTextResponse("Use the link as Rosebook printed it. Behind a tunnel, serve with --url.", 403)
    if holder is None:
        return PlainTextResponse("This link opens no table. Ask the Narrator for yours.", 403)
    origins = [url] if url else []  # with either host, since a proxy may put its own
    origins += [f"http://{headers['host']}"] if direct else []
    if scope["method"] not in ("GET", "HEAD") and not _from_own_page(headers, origins):
        return PlainTextResponse("Only the table's own pages can send to it.", 403)
    return None


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    """Any other name could be a stranger's, pointed at this machine so that their page counts as ours."""
    try:
        return name == "localhost" or ip_address(name) is not None
    except ValueError:
        return False


def _from_own_page(headers: Headers, origins: list[str]) -> bool:
    """A browser sends JSON to another site only with that site's leave, which is never given."""
    return (
        headers.get("content-type", "").partition(";")[0] == "application/json"
        and headers.get("origin", origins[0]) in origins
        and headers.get("sec-fetch-site", "same-origin") == "same-origin"
    )
