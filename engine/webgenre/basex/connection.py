"""A connection to the server: a query and its bindings go in, the serialised result comes out."""

import hashlib
import re
import secrets
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from BaseXClient.BaseXClient import Session

from webgenre.errors import BaseXError, BaseXLostError
from webgenre.timeouts import Budget, process_clock

LOOPBACK = "127.0.0.1"
READER = "reader"
WRITER = "writer"

# Among these, NUL would end the message, and the next two would split a bound value into a sequence.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXECUTE = "\x05"
_DATABASE_NAME = re.compile(r"[\w-]+", re.ASCII)

_ESCAPE = 0xFF  # precedes each 0x00 and 0xFF within a binary reply
_ESCAPED = re.compile(rb"\xff(.)", re.DOTALL)
_WHOLE = re.compile(rb"(?:[^\x00\xff]++|\xff.)*", re.DOTALL)  # up to the end, or to an escape that is cut in two
_CHUNK = 1 << 18


def _password() -> str:
    return secrets.token_hex(24)


@dataclass(frozen=True)
class Access:
    """The way into one server. It may be pickled and sent to worker processes."""

    port: int
    folder: Path
    """The server's scratch folder, which only this user can read and which goes when the server does."""
    pid: int = 0
    reader_password: str = field(default_factory=_password, repr=False)
    writer_password: str = field(default_factory=_password, repr=False)


def accounts(access: Access) -> str:
    """BaseX's users.xml. It names `admin`, with a password that nobody keeps, or BaseX would add admin/admin."""
    users = [
        _account("admin", "admin", _password()),
        _account(WRITER, "create", access.writer_password),
        _account(READER, "read", access.reader_password),
    ]
    return f"<users>{''.join(users)}</users>"


def _account(name: str, permission: str, password: str) -> str:
    salt = secrets.token_hex(8)
    digest = hashlib.md5(f"{name}:BaseX:{password}".encode()).hexdigest()
    salted = hashlib.sha256(f"{salt}{password}".encode()).hexdigest()
    return (
        f'<user name="{name}" permission="{permission}">'
        f'<password algorithm="digest"><hash>{digest}</hash></password>'
        f'<password algorithm="salted-sha256"><salt>{salt}</salt><hash>{salted}</hash></password>'
        "</user>"
    )


class Connection:
    """A session of the read-only user, or of the one who may create databases. Use it from one thread at a time.

    `timeout` is the number of seconds for which BaseX may work in silence, as a `Budget` counts them.
    After a `BaseXLostError` every call raises it again.
    """

    def __init__(self, access: Access, *, writer: bool = False, timeout: float | None = None) -> None:
        self.access = access
        user, password = (WRITER, access.writer_password) if writer else (READER, access.reader_password)
        self._session = GuardedSession(LOOPBACK, access.port, user, password, timeout, access.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    def query(
        self, text: str, bindings: Mapping[str, str] = MappingProxyType({}), *, database: str | None = None
    ) -> str:
        """Run XQuery, with `database` as its context. Items come one to a line; strings as they are, nodes as XML."""
        with self._opened(database), self._call():
            query = self._prepared(text, bindings)
            result: str = query.execute()
            query.close()  # BaseX has done so itself if the query failed
            return result

    def stream(self, text: str, bindings: Mapping[str, str] = MappingProxyType({})) -> Iterator[bytes]:
        """What `query` returns, in pieces of UTF-8. To stop reading early closes the connection."""
        with self._call():
            query = self._prepared(text, bindings)
            self._session.send(_EXECUTE + query._Query__id)
            yield from filter(None, self._session.receive_pieces())
            if not self._session.server_response_success():
                raise OSError(self._session.receive())
            query.close()

    def command(self, text: str) -> str:
        """Run one BaseX command. This is for fixed text: whatever comes from outside belongs in a query's bindings."""
        if not text.isprintable():
            raise BaseXError(f"The command {text!r} holds a control character.")
        with self._call():
            result: str = self._session.execute(text)
            return result

    def _prepared(self, text: str, bindings: Mapping[str, str]) -> Any:
        if "\0" in text:
            raise OSError("The query holds a NUL character, which XQuery does not allow.")
        query = self._session.query(text)
        for name, value in bindings.items():
            query.bind(_as_data(name), _as_data(value), "xs:string")
        return query

    @contextmanager
    def _opened(self, database: str | None) -> Iterator[None]:
        if database is None:
            yield
            return
        if not _DATABASE_NAME.fullmatch(database):
            raise BaseXError(f"{database!r} is not the name of a database.")
        self.command(f"OPEN {database}")
        try:
            yield
        finally:
            with suppress(BaseXLostError):
                self.command("CLOSE")

    @contextmanager
    def _call(self) -> Iterator[None]:
        self._session.reset_deadline()
        try:
            yield
        except OSError as error:
            raise BaseXError(str(error).strip()) from None
        except BaseException:
            self.close()  # after an interrupt, the rest of this reply would answer the next call
            raise


def _as_data(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


class GuardedSession(Session):  # type: ignore[misc]
    """BaseXClient's session, made to keep a deadline, notice a dead server, and read long or binary replies.

    It raises `BaseXLostError` for any trouble with the socket, so that an `OSError` is always BaseX's own answer.
    """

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
