"""The routes, the static files and the guard, put together, and the server that runs them."""

import ipaddress
import mimetypes
import socket
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from webgenre.errors import UsageError, WebgenreError
from webgenre.workbench.auth import Authenticator
from webgenre.workbench.errors import RefusedError, answer_to
from webgenre.workbench.guard import Guard
from webgenre.workbench.routes import api, corpus, editor, enrich, ontology, page, people, review, session, words
from webgenre.workbench.state import Workbench

_STATIC = Path(__file__).with_name("static")

_USUAL_PORT = 8421
_EVERYWHERE = ("0.0.0.0", "::")


def application(workbench: Workbench, authenticator: Authenticator, hosts: Collection[str] = ()) -> Guard:
    """`hosts` are the names that it answers to, besides those of loopback."""
    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise, and then no module loads
    app = FastAPI(
        title="webgenre",
        version="1",
        summary="Convert a page, search the corpus, and fetch its pages.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # both pages would load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.workbench, app.state.authenticator = workbench, authenticator
    app.include_router(api.router, prefix="/api/v1")
    for views in (session, page, editor, corpus, words, people, review, ontology, enrich):
        app.include_router(views.router, prefix="/ui", include_in_schema=False)
    app.add_api_route("/", _shell, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in (WebgenreError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)
    return Guard(app, authenticator, hosts)


async def _shell() -> FileResponse:
    return FileResponse(_STATIC / "index.html")


async def _answer(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = UsageError(" ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors()[:3]))
    elif isinstance(error, HTTPException):
        error = RefusedError(error.status_code, f"{error.detail}.", error.headers or {})
    elif not isinstance(error, WebgenreError):
        error = RefusedError(500, "webgenre met a fault of its own. The server's output has the details.")
    return answer_to(error)


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int | None = None
    """Without one, the usual port or else any."""
    aliases: Sequence[str] = ()

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def check(self, authenticator: Authenticator) -> None:
        if authenticator.token and (self.aliases or not self.is_loopback):
            option = "--allow-host" if self.is_loopback else f"--host {self.host}"
            raise UsageError(
                f"{option} opens the workbench to other machines, which needs accounts. "
                "Make one with `webgenre users add FILE NAME`, and add --users FILE."
            )

    @property
    def names(self) -> list[str]:
        """Those that it answers to."""
        return [*self.aliases, socket.gethostname() if self.host in _EVERYWHERE else self.host]

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        for port in (_USUAL_PORT, 0) if self.port is None else (self.port,):
            try:
                return socket.create_server((self.host, port), family=family)
            except OSError as error:
                cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UsageError(f"Cannot listen on {self.host}, port {port}: {cause}. Choose another --port or --host.")

    def url(self, listener: socket.socket) -> str:
        name = self.names[0 if self.host in _EVERYWHERE else -1]
        return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"


def server_of(app: Guard) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", server_header=False, timeout_graceful_shutdown=3
        )
    )
