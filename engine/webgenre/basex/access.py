"""What it takes to reach a running server, and the accounts file that tells the server the same."""

import hashlib
import secrets
from dataclasses import dataclass, field
from pathlib import Path

LOOPBACK = "127.0.0.1"
READER = "reader"
WRITER = "writer"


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
