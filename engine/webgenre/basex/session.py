"""BaseXClient's session with a new ear: it has a deadline, notices a dead server, and reads long or binary replies."""

import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from BaseXClient.BaseXClient import Session

from webgenre.errors import BaseXLostError
from webgenre.timeouts import Budget, process_clock

_ESCAPE = 0xFF  # precedes each 0x00 and 0xFF within a binary reply
_ESCAPED = re.compile(rb"\xff(.)", re.DOTALL)
_WHOLE = re.compile(rb"(?:[^\x00\xff]++|\xff.)*", re.DOTALL)  # up to the end, or to an escape that is cut in two
_CHUNK = 1 << 18


class GuardedSession(Session):  # type: ignore[misc]
    """Raises `BaseXLostError` for any trouble with the socket, so that an `OSError` is always BaseX's own answer."""

    def __init__(self, host: str, port: int, user: str, password: str, timeout: float | None, pid: int) -> None:
        self._received = bytearray()
        self._timeout, self._clock = timeout, partial(process_clock, pid)
        self._loss: str | None = None
        self.reset_deadline()
        try:
            super().__init__(host, port, user, password)
        except OSError as error:
            raise self._lost(f"BaseX cannot be reached on port {port}: {error}") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @property
    def _socket(self) -> Any:
        """The parent's private wrapper, which passes a socket's methods on."""
        return self._Session__swrapper

    def reset_deadline(self) -> None:
        self._budget = None if self._timeout is None else Budget(self._timeout, self._clock)

    def send(self, value: str) -> None:
        rest = memoryview(value.encode(errors="replace") + b"\0")
        while rest:
            rest = rest[self._transfer("send", rest) :]

    def receive(self) -> str:
        return self.recv_c_str()

    def recv_c_str(self) -> str:
        end = self._next_nul(0)
        while self._is_escaped(end):
            end = self._next_nul(end + 1)
        reply = self._received[:end]
        del self._received[: end + 1]
        return (_ESCAPED.sub(rb"\1", reply) if _ESCAPE in reply else reply).decode(errors="replace")

    def receive_pieces(self) -> Iterator[bytes]:
        """A reply as it arrives, so that it may be larger than memory."""
        while True:
            piece = _WHOLE.match(self._received)
            assert piece is not None  # it matches the empty string
            data = bytes(piece[0])
            del piece, self._received[: len(data)]
            yield _ESCAPED.sub(rb"\1", data)
            if self._received.startswith(b"\0"):
                del self._received[0]
                return
            self._read_more()

    def server_response_success(self) -> bool:
        if not self._received:
            self._read_more()
        return self._received.pop(0) == 0

    def close(self) -> None:
        """Hang up without a farewell, which a busy or dead server would not hear."""
        self._loss = self._loss or "The connection to BaseX is closed."
        self._socket.close()

    def _next_nul(self, start: int) -> int:
        while (found := self._received.find(0, start)) < 0:
            start = len(self._received)
            self._read_more()
        return found

    def _is_escaped(self, position: int) -> bool:
        start = position
        while start and self._received[start - 1] == _ESCAPE:
            start -= 1
        return (position - start) % 2 == 1

    def _read_more(self) -> None:
        chunk = self._transfer("recv", _CHUNK)
        if not chunk:
            raise self._lost("BaseX has stopped: it was killed, or ran out of memory.")
        self._received += chunk
        self.reset_deadline()

    def _transfer(self, method: str, argument: memoryview | int) -> Any:
        if self._loss:
            raise BaseXLostError(self._loss)
        try:
            self._socket.settimeout(self._budget and self._budget.tick)
            while True:
                with suppress(TimeoutError):
                    return getattr(self._socket, method)(argument)
                if self._budget and self._budget.is_spent():
                    lost = self._lost(f"BaseX did not answer within {self._timeout:g} seconds.")
                    lost.timed_out = True
                    raise lost
        except OSError as error:
            raise self._lost(f"BaseX has stopped: {error.strerror}.") from error

    def _lost(self, message: str) -> BaseXLostError:
        self._loss = message
        self.close()
        error = BaseXLostError(message)
        error.lines = self._received.count(b"\n")
        return error
