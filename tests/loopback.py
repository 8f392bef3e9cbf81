"""Web sites on loopback, whose answers a test sets, and which note what they are asked."""

import ssl
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


def reply(body=b"", status=200, **headers):
    content = body.encode() if isinstance(body, str) else body

    def answer(handler):
        handler.begin(status, **{"content_type": "text/html", "content_length": len(content), **headers})
        if handler.command != "HEAD":
            handler.wfile.write(content)

    return answer


def redirect(location):
    return reply(status=302, location=location)


def endless(chunk, pause=0.0, **headers):
    def answer(handler):
        handler.begin(200, **{"content_type": "text/html", "connection": "close", **headers})
        while not handler.server.closing.wait(pause):
            handler.wfile.write(chunk)

    return answer


def silence(handler):
    handler.server.closing.wait()


def in_turn(*answers):
    """The last answer is repeated."""
    left = list(answers)
    return lambda handler: (left.pop(0) if len(left) > 1 else left[0])(handler)


def proxy_to(port):
    """Passes each request on to a port of loopback, with its `Host` header."""

    def answer(handler):
        with closing(HTTPConnection("127.0.0.1", port)) as upstream:
            upstream.request(handler.command, handler.path, handler.body.encode(), dict(handler.headers))
            response = upstream.getresponse()
            handler.begin(response.status, **dict(response.getheaders()))
            handler.wfile.write(response.read())

    return answer


class Request(NamedTuple):
    method: str
    target: str
    headers: dict
    body: str
    time: float


class Site(ThreadingHTTPServer):
    """A route is a path with its query. With an authority to sign its certificate, the site speaks HTTPS."""

    def __init__(self, routes=(), authority=None, otherwise=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if authority:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.routes, self.requests, self.connections = dict(routes), [], 0
        self.otherwise = otherwise or reply(status=404)
        self.closing = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if authority else 'http'}://{self.host}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, target, answer):
        self.routes[target] = answer
        return self.url + target

    def paths(self):
        return [request.target for request in self.requests]

    def verify_request(self, *_):
        self.connections += 1
        return True

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.server.requests.append(Request(self.command, self.path, dict(self.headers), body, time.monotonic()))
        self.body = body
        self.server.routes.get(self.path, self.server.otherwise)(self)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = respond  # noqa: N815

    def begin(self, status, **headers):
        self.send_response(status)
        for name, values in headers.items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def handle(self):
        with suppress(OSError):  # clients hang up on purpose
            super().handle()

    def log_message(self, *_):
        pass
