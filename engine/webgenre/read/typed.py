"""A file that somebody has typed or a spreadsheet has saved → its text."""

from pathlib import Path

from webgenre.errors import UsageError
from webgenre.parse.media import byte_order_mark, unmarked_utf16


def read_typed(path: Path, fault: type[UsageError] = UsageError) -> str:
    """Lines end in a line feed."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise fault(f"{path}: cannot be read: {error.strerror}.") from error
    return decode_typed(content).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def decode_typed(content: bytes) -> str:
    """UTF-8 or UTF-16; or else what Windows saves in the West."""
    mark, encoding = byte_order_mark(content) or (b"", unmarked_utf16(content))
    content = content.removeprefix(mark)
    try:
        return content.decode(encoding, "replace") if encoding else content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
