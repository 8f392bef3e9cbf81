"""Who is asking: the holder of the printed token, or of an account. The guessing of passwords is slowed down."""

import base64
import hmac
import math
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from webgenre.errors import UsageError
from webgenre.workbench.accounts import NOBODY, Account, Role, plain_name, read_accounts
from webgenre.workbench.errors import RefusedError

SESSION_SECONDS = 7 * 24 * 3600
_MOST_SESSIONS = 10_000

_LONGEST_WAIT = 300
_FORGOTTEN_AFTER = 3600


@dataclass(frozen=True)
class User:
    name: str | None
    """None for the holder of the token."""
    role: Role


@dataclass(frozen=True)
class _Session:
    user: User
    account: Account | None
    """As it was at signing in. Any change to it ends the session."""
    ends: float


class Authenticator:
    """With a file of accounts there is no token. The file is read for each request, so a change holds at once."""

    def __init__(self, users: Path | None = None) -> None:
        if users and not read_accounts(users):
            raise UsageError(f"{users} holds no account. `webgenre users add {users} NAME` adds one.")
        self.token = None if users else secrets.token_urlsafe(24)
        self._users = users
        self._sessions: dict[bytes, _Session] = {}
        self._key = secrets.token_bytes(32)
        self._by_name, self._by_address = Throttle(free=5), Throttle(free=20)
        self._lock = threading.Lock()
        self._hashing = threading.Semaphore(2)  # each hash takes 32 MB

    def sign_in(self, address: str, *, token: str = "", name: str = "", password: str = "") -> str:
        """The secret for a cookie."""
        secret = secrets.token_urlsafe(32)
        self._keep(secret, self._of_token(token) if self.token else self._of_password(address, name, password))
        return secret

    def sign_out(self, secret: str) -> None:
        with self._lock:
            self._sessions.pop(self._digest(secret), None)

    def user(self, address: str, secret: str, authorization: str) -> User | None:
        scheme, _, given = authorization.partition(" ")
        if scheme.lower() == "bearer" and self.token:
            return self._of_token(given.strip()).user
        if scheme.lower() == "basic" and self._users:
            if not self._known(authorization):  # a script does not pay for a hash with each request
                self._keep(authorization, self._of_password(address, *_basic(given)))
            return self._known(authorization)
        return None if " " in secret else self._known(secret)  # a header is no cookie: that would evade the throttle

    def _known(self, secret: str) -> User | None:
        session = self._sessions.get(self._digest(secret))
        if session is None:
            return None
        if session.ends < time.time() or self._account(session.user.name) != session.account:
            self.sign_out(secret)
            return None
        return session.user

    def _of_token(self, token: str) -> _Session:
        if not hmac.compare_digest(self._digest(token), self._digest(self.token or "")):
            raise RefusedError(
                401, "This is not the token that `webgenre serve` has printed. Each start makes a new one."
            )
        return _Session(User(None, "author"), None, time.time() + SESSION_SECONDS)

    def _of_password(self, address: str, typed_name: str, password: str) -> _Session:
        name = plain_name(typed_name)
        self._by_address.attempt(address)
        self._by_name.attempt(name)
        account = self._account(name)
        with self._hashing:
            if not (account or NOBODY).accepts(password) or account is None:
                raise RefusedError(401, "The name or the password is wrong.")
        self._by_address.forgive(address)
        self._by_name.forget(name)
        return _Session(User(name, account.role), account, time.time() + SESSION_SECONDS)

    def _account(self, name: str | None) -> Account | None:
        try:
            return read_accounts(self._users).get(name or "") if self._users else None
        except UsageError as error:
            raise RefusedError(503, "The accounts cannot be read. `webgenre users list` tells the cause.") from error

    def _keep(self, secret: str, session: _Session) -> None:
        with self._lock:
            self._sessions[self._digest(secret)] = session
            if len(self._sessions) > _MOST_SESSIONS:
                del self._sessions[next(iter(self._sessions))]

    def _digest(self, secret: str) -> bytes:
        return hmac.digest(self._key, secret.encode(errors="replace"), "sha256")


def _basic(credentials: str) -> tuple[str, str]:
    try:
        name, _, password = base64.b64decode(credentials).decode().partition(":")
    except ValueError:
        return "", ""
    return name, password


class Throttle:
    """After some `free` attempts under one key, each further one doubles the wait."""

    def __init__(self, free: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._free, self._clock = free, clock
        self._attempts: dict[str, tuple[int, float]] = {}
        self._lock = threading.Lock()

    def attempt(self, key: str) -> None:
        """It counts as failed until it is forgiven, so that guessing in parallel gains nothing."""
        with self._lock:
            now = self._clock()
            self._attempts = {key: each for key, each in self._attempts.items() if now - each[1] < _FORGOTTEN_AFTER}
            count, last = self._attempts.get(key, (0, now))
            if count >= self._free and (wait := last + min(2 ** (count - self._free + 1), _LONGEST_WAIT) - now) > 0:
                seconds = str(math.ceil(wait))
                raise RefusedError(429, f"Too many attempts. Try again in {seconds} s.", {"Retry-After": seconds})
            self._attempts[key] = count + 1, now

    def forgive(self, key: str) -> None:
        """One attempt only: signing in to one's own account buys no guesses at another's."""
        with self._lock:
            count, last = self._attempts.pop(key, (0, 0.0))
            if count > 1:
                self._attempts[key] = count - 1, last

    def forget(self, key: str) -> None:
        with self._lock:
            self._attempts.pop(key, None)
