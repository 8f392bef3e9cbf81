"""What every request passes before it reaches a route: its host, its origin, its sender and its size."""

import re
from collections.abc import Collection

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from webgenre.workbench.auth import Authenticator
from webgenre.workbench.errors import RefusedError, answer_to
from webgenre.workbench.uploads import MAX_BYTES

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_UPLOADS = ("/api/v1/convert", "/ui/uploads")
_MAX_JSON_BYTES = 2**17
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Only the empty shell and signing in are open, so a new route is closed without anybody's thinking of it."""

    def __init__(self, app: ASGIApp, authenticator: Authenticator, hosts: Collection[str]) -> None:
        self._app, self._gate = app, authenticator
        self._hosts = {*LOOPBACK_NAMES, *map(str.lower, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        try:
            await self._admit(request)
            body = await _body(request, MAX_BYTES if scope["path"] in _UPLOADS else _MAX_JSON_BYTES)
        except RefusedError as error:
            await answer_to(error)(scope, receive, send_guarded)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, _replay(body, receive), send_guarded)

    async def _admit(self, request: Request) -> None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").lower()
        if not (named := _HOST.fullmatch(host)) or (named[1] or named[2]) not in self._hosts:
            raise RefusedError(421, "The server does not answer to this host name. --allow-host NAME adds one.")
        if path == "/" or path.startswith("/static/"):
            return
        is_own = headers.get("origin", f"http://{host}").lower() in (f"http://{host}", f"https://{host}")
        if not is_own or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            raise RefusedError(403, "Requests from other origins are refused.")
        secret, authorization = request.cookies.get(cookie_name(request), ""), headers.get("authorization", "")
        request.state.user = await run_in_threadpool(self._gate.user, address_of(request), secret, authorization)
        if request.state.user is None and path != "/ui/session":
            remedy = "Send the printed token as 'Authorization: Bearer …'." if self._gate.token else "Sign in."
            raise RefusedError(401, f"You are not signed in. {remedy}", {"WWW-Authenticate": "Bearer"})


def cookie_name(request: Request) -> str:
    """Browsers share a host's cookies between its ports."""
    return f"webgenre-{request.scope['server'][1]}"


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def _body(request: Request, limit: int) -> bytes:
    too_large = RefusedError(413, f"The request is larger than {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _replay(body: bytes, receive: Receive) -> Receive:
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return pending.pop() if pending else await receive()

    return replayed
