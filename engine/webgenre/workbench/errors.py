"""Requests that are refused for a reason of HTTP's, and how any error is answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.responses import JSONResponse

from webgenre.errors import BaseXLostError, PageError, UsageError, WebgenreError

_STATUSES = ((UsageError, 400), (PageError, 422), (BaseXLostError, 503), (WebgenreError, 500))


@dataclass(eq=False)
class RefusedError(WebgenreError):
    status: int
    message: str
    headers: Mapping[str, str] = field(default_factory=dict)


def answer_to(error: WebgenreError) -> JSONResponse:
    if not isinstance(error, RefusedError):
        error = RefusedError(next(status for kind, status in _STATUSES if isinstance(error, kind)), str(error))
    return JSONResponse({"error": error.message.encode(errors="replace").decode()}, error.status, error.headers)
