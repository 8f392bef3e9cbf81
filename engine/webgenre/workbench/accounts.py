"""A team's accounts, in a file that only its owner can read."""

import hashlib
import hmac
import json
import os
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, get_args

from filelock import FileLock

from webgenre.errors import UsageError
from webgenre.files import read_typed, replace_file

Role = Literal["reader", "author"]

_FORMAT = 1
_NAME = re.compile(r"\w[\w.@-]{0,63}")
_SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 1024
_COSTS = (2**15, 8, 3)
"""scrypt's N, r and p. Each hash states its own, so that these can rise."""
_MOST_MEMORY = 2**28
_HASH = re.compile(r"scrypt(\$[1-9]\d{0,6}){3}(\$([0-9a-f]{2})+){2}")


@dataclass(frozen=True)
class Account:
    role: Role
    hash: str

    def accepts(self, password: str) -> bool:
        _, n, r, p, salt, _ = self.hash.split("$")
        return hmac.compare_digest(self.hash, _hashed(password, bytes.fromhex(salt), (int(n), int(r), int(p))))


NOBODY = Account("reader", "$".join(["scrypt", *map(str, _COSTS), "00", "00"]))
"""It takes as long to refuse a password as any other, so that the time does not tell which names exist."""


def hash_of(password: str) -> str:
    if not _SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise UsageError(f"A password has {_SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters.")
    return _hashed(password, secrets.token_bytes(16), _COSTS)


def plain_name(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def new_name(typed: str) -> str:
    if not _NAME.fullmatch(name := plain_name(typed)):
        raise UsageError(f"{typed!r} cannot name an account. Use up to 64 letters, digits, dots, dashes and @.")
    return name


def known_name(typed: str, accounts: dict[str, Account]) -> str:
    if (name := plain_name(typed)) not in accounts:
        raise UsageError(f"There is no account {typed!r}. `webgenre users list` shows which there are.")
    return name


def read_accounts(file: Path) -> dict[str, Account]:
    if not file.exists():
        raise UsageError(f"{file} does not exist. `webgenre users add {file} NAME` makes it.")
    text = read_typed(file)
    try:
        data = json.loads(text)
        if data["format"] > _FORMAT:
            raise UsageError(f"{file} has the format {data['format']}, and needs a newer webgenre.")
        accounts = {plain_name(name): Account(**fields) for name, fields in sorted(data["accounts"].items())}
        for name, account in accounts.items():
            if account.role not in get_args(Role) or not _HASH.fullmatch(account.hash):
                raise UsageError(f"{file}: the account '{name}' is damaged. Take it out, and add it again.")
    except json.JSONDecodeError as error:
        raise UsageError(f"{file}:{error.lineno}:{error.colno} is not the JSON of accounts: {error.msg}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UsageError(f"{file} is no file of accounts. `webgenre users add` makes one under a new name.") from error
    if os.name == "posix" and file.stat().st_mode & 0o077:
        raise UsageError(f"{file} is open to other users of this machine. Run: chmod 600 {file}")
    return accounts


@contextmanager
def editing(file: Path, *, create: bool = False) -> Iterator[dict[str, Account]]:
    """The file is replaced at once, since a server may be reading it."""
    try:
        with FileLock(file.with_name(f".{file.name}.lock"), mode=0o600):
            accounts = {} if create and not file.exists() else read_accounts(file)
            yield accounts
            listed = {name: asdict(account) for name, account in sorted(accounts.items())}
            replace_file(file, json.dumps({"format": _FORMAT, "accounts": listed}, indent=2) + "\n", private=True)
    except OSError as error:
        raise UsageError(f"{file} cannot be written: {error.strerror}.") from error


def _hashed(password: str, salt: bytes, costs: tuple[int, int, int]) -> str:
    n, r, p = costs
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    key = hashlib.scrypt(typed, salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32)
    return f"scrypt${n}${r}${p}${salt.hex()}${key.hex()}"
