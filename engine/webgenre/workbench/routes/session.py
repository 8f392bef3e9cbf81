"""Signing in and out, and the status by which an open view learns that it is outdated."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from webgenre.people import kinds_of
from webgenre.workbench.accounts import LONGEST_PASSWORD
from webgenre.workbench.auth import SESSION_SECONDS, User
from webgenre.workbench.guard import address_of, cookie_name
from webgenre.workbench.routes import CurrentWorkbench
from webgenre.workbench.uploads import MAX_BYTES

router = APIRouter()

_Typed = Annotated[str, Field(max_length=LONGEST_PASSWORD)]


class Credentials(BaseModel):
    token: _Typed = ""
    name: _Typed = ""
    password: _Typed = ""


@router.get("/session")
async def session(request: Request) -> dict[str, Any]:
    """A stranger learns only how to sign in."""
    user: User | None = request.state.user
    way = {"accounts": request.app.state.authenticator.token is None}
    if user is None:
        return way
    workbench = request.app.state.workbench
    setup = {
        "corpus": workbench.corpus is not None,
        "rules": workbench.rules and workbench.rules.name,
        "max_bytes": MAX_BYTES,
    }
    return way | vars(user) | setup


@router.get("/status")
def status(workbench: CurrentWorkbench) -> dict[str, Any]:
    ontology = workbench.workspace.ontology
    known = {"rules": ontology.digest, "genres": sorted(ontology.genres), "kinds": kinds_of(ontology)}
    return {"revision": workbench.revision, "problem": workbench.problem} | known


@router.post("/session", status_code=204)
def sign_in(credentials: Credentials, request: Request, response: Response) -> None:
    secret = request.app.state.authenticator.sign_in(address_of(request), **credentials.model_dump())
    is_secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        cookie_name(request), secret, SESSION_SECONDS, secure=is_secure, httponly=True, samesite="strict"
    )


@router.delete("/session", status_code=204)
def sign_out(request: Request, response: Response) -> None:
    request.app.state.authenticator.sign_out(request.cookies.get(cookie_name(request), ""))
    response.delete_cookie(cookie_name(request))
