"""Loads a page in Chromium, and gives the HTML that its scripts have built.

The browser itself has no network. Each request of a page comes here, and is either refused or made by the one client.
"""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable, Collection
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from playwright.async_api import Browser, Error, Route, async_playwright
from playwright.async_api import Page as Tab

from webgenre.errors import PageError, SetupError
from webgenre.http import Client, Reply, Request, is_private
from webgenre.model.page import TRANSFER_HEADERS, Page
from webgenre.parse.encoding import decode
from webgenre.read.captures import too_large
from webgenre.urls import authority_of, canonical, is_web_address

MOST_REQUESTS = 100

_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--js-flags=--max-old-space-size=1024",
    # What Playwright cannot intercept, such as a WebSocket or WebRTC, goes to a proxy whose name does not resolve.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://proxy.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_TABS = 4
_TICK, _QUIET, _PATIENCE = 0.25, 0.75, 5.0
_CACHE_BYTES = 64 << 20
_BROWSERS_HEADERS = ("accept-encoding", "accept-language", "content-length", "cookie", "host", "user-agent", "sec-")
_SIZE = "document.body ? document.body.innerText.length : 0"
_HTML = """limit => {
    const shadowRoots = [], root = document.documentElement
    const gather = tree => {
        for (const { shadowRoot } of tree.querySelectorAll("*"))
            if (shadowRoot) shadowRoots.push(shadowRoot), gather(shadowRoot)
    }
    gather(document)
    const start = root.cloneNode(false).outerHTML.replace(/<\\/html>$/, "")
    return `<!DOCTYPE html>\\n${start}${root.getHTML({ shadowRoots })}</html>`.slice(0, limit + 1)
}"""


class Renderer:
    """The browser starts with the first page. `may_ask` has the last word on each URL, as robots.txt has in a crawl."""

    def __init__(self, client: Client, max_bytes: int, may_ask: Callable[[str], Awaitable[bool]] | None = None) -> None:
        self.client, self.max_bytes, self.may_ask = client, max_bytes, may_ask
        self.scripts: dict[tuple[str, ...], Reply] = {}
        """The latest ones, which the pages of a site share, by their URL and the hosts that were named."""
        self._started, self._starting, self._tabs = AsyncExitStack(), asyncio.Lock(), asyncio.Semaphore(_TABS)
        self._browser: Browser | None = None

    async def aclose(self) -> None:
        with suppress(Exception):  # Ctrl-C reaches Playwright's driver too, which is then gone
            await self._started.aclose()

    async def render(self, page: Page, named: Collection[str]) -> Page:
        """`named` are the hosts, with their ports, that may be private. Raises `PageError` past a limit."""
        async with self._tabs:
            browser, load = await self.start(), _Load(self, page, named)
            try:
                async with await browser.new_context(accept_downloads=False, service_workers="block") as context:
                    html = await load.run(await context.new_page())
            except TimeoutError:
                raise PageError(f"The page's scripts did not pause within {self.client.seconds:g} seconds.") from None
            except Error as error:
                raise PageError(f"The browser failed on the page: {error.message.splitlines()[0]}") from error
        content = html.encode(errors="replace")
        if len(content) > self.max_bytes:
            raise too_large(self.max_bytes)
        return page.rendered(content, tuple(load.warnings))

    async def start(self) -> Browser:
        """Raises `SetupError`. Chromium's sandbox does not work for root."""
        async with self._starting:
            if not (self._browser and self._browser.is_connected()):
                await self.aclose()
                playwright = await self._started.enter_async_context(async_playwright())
                try:
                    self._browser = await playwright.chromium.launch(
                        executable_path=next(filter(None, map(shutil.which, _PROGRAMS)), None),
                        args=_ARGUMENTS,
                        chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,
                    )
                except Error as error:
                    raise SetupError(
                        f"--render needs Chromium, which does not start: {error.message.splitlines()[0]}\n"
                        "Install it with `apt install chromium` or `playwright install chromium`."
                    ) from error
                self._started.push_async_callback(self._browser.close)
            return self._browser

    def remember(self, key: tuple[str, ...], script: Reply) -> None:
        self.scripts[key] = script
        while sum(len(each.body) for each in self.scripts.values()) > _CACHE_BYTES:
            del self.scripts[next(iter(self.scripts))]


class _Load:
    """One page in its tab."""

    def __init__(self, renderer: Renderer, page: Page, named: Collection[str]) -> None:
        self._renderer, self._client, self._page, self._named = renderer, renderer.client, page, named
        self._requests, self._bytes_left, self._is_served = 0, renderer.max_bytes, False
        self._pending: set[asyncio.Task[Reply | None]] = set()
        self._pauses = 0.0
        self._faults: list[str] = []

    @property
    def warnings(self) -> list[str]:
        more = f" (and {len(self._faults) - 1} more)" if len(self._faults) > 1 else ""
        return [f"The rendered page may lack content: {fault}{more}." for fault in self._faults[:1]]

    async def run(self, tab: Tab) -> str:
        await tab.context.route("**/*", lambda route: self._answer(tab, route))
        try:
            async with asyncio.timeout(self._client.seconds):
                await tab.goto(self._page.origin.url or "", wait_until="commit", timeout=0)
            await self._settle(tab)
            return str(await asyncio.wait_for(tab.evaluate(_HTML, self._renderer.max_bytes), self._client.seconds))
        finally:
            self._requests = MOST_REQUESTS
            for task in self._pending:
                task.cancel()

    async def _settle(self, tab: Tab) -> None:
        """Until nothing loads and the text has stopped changing; and a little longer if there is next to no text.

        The pauses that a host's pace demands do not count towards the time limit.
        """
        now = asyncio.get_running_loop().time
        began = loaded = changed = now()
        size = 0
        while now() - began < self._client.seconds + self._pauses:
            await asyncio.sleep(_TICK)
            left = began + self._client.seconds + self._pauses - now()
            former, size = size, await asyncio.wait_for(tab.evaluate(_SIZE), max(left, _PATIENCE))
            loaded, changed = now() if self._pending else loaded, now() if size != former else changed
            has_text = isinstance(size, int) and size > 100
            if now() - loaded > _PATIENCE or (has_text and now() - max(loaded, changed) > _QUIET):
                return
        if self._pending:
            self._faults.append(f"it was still loading after {self._client.seconds:g} seconds")

    async def _answer(self, tab: Tab, route: Route) -> None:
        """Only scripts and their data are fetched. A page that tries to leave, or to start a download, stays."""
        request = route.request
        with suppress(Error):  # the tab has closed meanwhile
            if request.is_navigation_request():
                if self._is_served or request.frame != tab.main_frame:
                    return await route.fulfill(status=204)
                self._is_served = True
                return await route.fulfill(body=decode(self._page).text, content_type="text/html; charset=utf-8")
            if request.resource_type == "stylesheet":  # scripts may wait for one
                return await route.fulfill(body="", content_type="text/css")
            is_wanted = request.resource_type in ("script", "xhr", "fetch") and request.method in ("GET", "POST")
            if not (is_wanted and (reply := await self._reply(route))):
                return await route.abort()
            headers = {name: value for name, value in reply.headers.items() if name not in TRANSFER_HEADERS}
            return await route.fulfill(status=reply.status, headers=headers, body=reply.body)

    async def _reply(self, route: Route) -> Reply | None:
        asked = route.request
        key = asked.url, *self._named
        if asked.resource_type == "script" and key in self._renderer.scripts:
            return self._renderer.scripts[key]
        headers = {name: value for name, value in asked.headers.items() if not name.startswith(_BROWSERS_HEADERS)}
        task = asyncio.create_task(
            self._fetch(Request(asked.url, asked.method, asked.post_data_buffer, headers=headers))
        )
        self._pending.add(task)
        await asyncio.wait([task])
        self._pending.discard(task)
        reply = None if task.cancelled() else task.result()
        if reply and reply.is_success and asked.resource_type == "script":
            self._renderer.remember(key, reply)
        return reply

    async def _fetch(self, request: Request) -> Reply | None:
        """A redirect is followed here, since the browser would follow it without asking."""
        try:
            await self._check(request.url)
            # Other requests may use up the bytes while this one waits for its turn.
            request = replace(request, max_bytes=self._bytes_left, wants_body=lambda _: self._bytes_left > 0)
            reply = await self._client.fetch(replace(request, private_hosts=self._named), self._check)
            self._bytes_left = max(self._bytes_left - len(reply.body), 0)
            if reply.is_too_large or not self._bytes_left:
                raise PageError(f"its scripts and data exceed {self._renderer.max_bytes:,} bytes")
        except PageError as error:
            self._faults.append(str(error).rstrip("."))
            return None
        return reply if reply.location is None else None

    async def _check(self, url: str) -> bool:
        self._requests += 1
        if self._requests > MOST_REQUESTS or not self._bytes_left:
            raise PageError(f"it asks for more than {MOST_REQUESTS} files or {self._renderer.max_bytes:,} bytes")
        host = authority_of(canonical(url))
        if not is_web_address(url) or (host not in self._named and await is_private(url)):
            raise PageError(f"{host or url[:100]} is not asked, since it is private and you have not named it")
        if self._renderer.may_ask and not await self._renderer.may_ask(url):
            raise PageError(f"robots.txt does not allow {url[:200]}")
        self._pauses += min(self._client.pace_of(url).pause, self._client.longest_pause)
        return True
