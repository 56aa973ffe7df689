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
    """The middleware that lets through requests whose path starts with a token, and notes its holder."""

    def __init__(self, app: ASGIApp, holder_of: Callable[[str], str | None]) -> None:
        self.app, self.holder_of = app, holder_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        holder = self.holder_of(scope["path"][1:].partition("/")[0])
        scope["state"] = {"holder": holder}
        await (_refusal(scope, holder) or self.app)(scope, receive, guarded)


def _refusal(scope: Scope, holder: str | None) -> PlainTextResponse | None:
    headers = Headers(scope=scope)
    if not _is_address(headers.get("host", "")):
        return PlainTextResponse("Use the link as Rosebook printed it, with its numeric address.", 403)
    if holder is None:
        return PlainTextResponse("This link opens no table. Ask the Narrator for yours.", 403)
    if scope["method"] not in ("GET", "HEAD") and not _from_own_page(headers):
        return PlainTextResponse("Only the table's own pages can send to it.", 403)
    return None


def _is_address(host: str) -> bool:
    """Any other name could be a stranger's, pointed at this machine so that their page counts as ours."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name) is not None
    except ValueError:
        return False


def _from_own_page(headers: Headers) -> bool:
    """A browser sends JSON to another site only with that site's leave, which is never given."""
    own = f"http://{headers['host']}"
    return (
        headers.get("content-type", "").partition(";")[0] == "application/json"
        and headers.get("origin", own) == own
        and headers.get("sec-fetch-site", "same-origin") == "same-origin"
    )
