"""The routes, a file for each view, and the dependencies that they share."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Query, Request

from webgenre.workbench.auth import User
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.pages import OpenPage
from webgenre.workbench.state import Workbench


def _workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    workbench.refresh()
    return workbench


async def _user(request: Request) -> User:
    user: User = request.state.user
    return user


async def _content(request: Request) -> bytes:
    return await request.body()


CurrentWorkbench = Annotated[Workbench, Depends(_workbench)]
CurrentUser = Annotated[User, Depends(_user)]
Content = Annotated[bytes, Depends(_content)]
Offset = Annotated[int, Query(ge=0, le=10_000_000)]
Limit = Annotated[int, Query(ge=1, le=100)]


async def _author(user: CurrentUser) -> None:
    if user.role != "author":
        raise RefusedError(403, "Only authors may do this, and your account is a reader's.")


async def _queue(workbench: CurrentWorkbench) -> AsyncIterator[None]:
    with workbench.queued():
        yield


AUTHORS_ONLY = Depends(_author)
QUEUED = Depends(_queue)
"""For a route that may have to wait for the workspace."""


def _open_page(page_id: str, workbench: CurrentWorkbench, user: CurrentUser, _: Annotated[None, QUEUED]) -> OpenPage:
    return workbench.pages.open(page_id, user.name, workbench.labels.get(page_id))


CurrentPage = Annotated[OpenPage, Depends(_open_page)]
