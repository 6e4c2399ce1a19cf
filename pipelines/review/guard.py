"""Keeps other web sites, which the user's browser may have open, away from the review page."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, since the page may be reached through an SSH tunnel.
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
RESPONSE_HEADERS = {
    # A published page has its styles inside it.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or _is_own(scope):
            await self.app(scope, receive, send_with_headers)
        else:
            await PlainTextResponse("Only Stepshot's own page may ask this.", 403)(scope, receive, send)


def _is_own(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # The front page holds no data, so a link may lead to it from anywhere.
    is_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    return (
        LOOPBACK_HOST.fullmatch(host) is not None
        and headers.get("origin") in (None, f"http://{host}")
        and (headers.get("sec-fetch-site") in (None, "none", "same-origin") or is_link)
    )
