"""One connection to the server: a query and its bindings go in, the serialised result comes out."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from types import MappingProxyType
from typing import Any, Self

from webgenre.basex.access import LOOPBACK, READER, WRITER, Access
from webgenre.basex.session import GuardedSession
from webgenre.errors import BaseXError, BaseXLostError

# Among these, NUL would end the message, and the next two would split a bound value into a sequence.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXECUTE = "\x05"
_DATABASE_NAME = re.compile(r"[\w-]+", re.ASCII)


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
