"""The checks before every request, and the headers on every answer."""

import re

from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from citow.formats.parsing import LARGEST_FILE
from citow.server.errors import Forbidden
from citow.server.http.errors import refusal
from citow.server.http.limits import LOCAL, Limits, TooLarge, client_of

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]
FILE_KB = LARGEST_FILE // 1024
HEAD_KB = 16
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


class BoundedHttp(HttpToolsProtocol):
    """Uvicorn's fast parser, which by itself would gather a request's headers without end."""

    _unparsed = 0

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > HEAD_KB * 1024 and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)


class Guard:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._compressed = GZipMiddleware(app, compresslevel=3, thread_minimum_size=64 * 1024)
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message.get("headers", ()), *_RAW_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            await send(message)

        await self._admit(Request(scope))(scope, receive, send_with_headers)

    def _admit(self, request: Request) -> ASGIApp:
        """The application, or the refusal that takes its place."""
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            return refusal(request, Forbidden("cross-site"))
        kilobytes = self._kilobytes(request.scope["path"])
        if int(request.headers.get("content-length", 0)) > kilobytes * 1024:
            return refusal(request, TooLarge("too-large", limit=kilobytes))
        # A compressed length can betray a secret, and no GET is ever answered with a token.
        if request.method == "GET":
            return self._compressed
        # For bodies that do not declare their length.
        return RequestBodyLimitMiddleware(self._app, kilobytes * 1024)

    def _kilobytes(self, path: str) -> int:
        if path == "/api/imports":
            return self._limits.import_kb
        if path in ("/api/games", "/api/sets"):
            return self._limits.set_kb
        takes_files = path.startswith(("/parts/referee", "/parts/workshop"))
        return FILE_KB if takes_files else self._limits.body_kb


def is_own_browser(request: Request) -> bool:
    """Whether it comes straight from citow's own page, in a browser on the server's machine."""
    headers = request.headers
    host = headers.get("host", "")
    # Unless it is told otherwise, nginx adds no header and gives itself away only by HTTP/1.0.
    is_proxied = request.scope["http_version"] == "1.0" or any(
        name.startswith(_PROXY_HEADERS) for name in headers
    )
    return (
        client_of(request) == LOCAL
        and not is_proxied
        # Another site can point its own name at 127.0.0.1, and then passes for the same origin.
        and _OWN_HOST.fullmatch(host) is not None
        and headers.get("origin", f"http://{host}") == f"http://{host}"
    )


def _is_cross_site(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers leave that header out over plain HTTP on a LAN. Scripts send neither.
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
