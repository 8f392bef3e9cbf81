"""Small files and archives, written as their tools write them."""

import gzip
import io
import tarfile
import zipfile

import zstandard

from webgenre.model.page import Page
from webgenre.read.inputs import read_pages

SITE = "https://uni.example/"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(17)


def html(text):
    return f"<html><body><p>{text}</p></body></html>".encode()


def http(body, status="200 OK", **headers):
    lines = {"content_type": "text/html", **headers}.items()
    head = "".join(f"{name.replace('_', '-').title()}: {value}\r\n" for name, value in lines if value)
    return f"HTTP/1.1 {status}\r\n{head}\r\n".encode() + body


def record(path, block, kind="response", media_type="application/http; msgtype=response", **fields):
    fields = {
        "type": kind,
        "target_uri": path if ":" in path else SITE + path,
        "record_id": f"<urn:test:{path}>",
        "date": "2020-01-02T03:04:05Z",
        **fields,
    }
    head = "".join(f"WARC-{name.replace('_', '-').title()}: {value}\r\n" for name, value in fields.items())
    head += f"Content-Type: {media_type}\r\nContent-Length: {len(block)}\r\n"
    return f"WARC/1.0\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def arc(*captures):
    description = b"1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n"
    lines = [b"filedesc://test.arc 0.0.0.0 20010203040506 text/plain %d\n%b\n" % (len(description), description)]
    for path, block in captures:
        lines.append(b"%b 192.0.2.1 20010203040506 text/html %d\n%b\n" % ((SITE + path).encode(), len(block), block))
    return lines


def gzipped(*members):
    return b"".join(gzip.compress(member, mtime=0) for member in members)


def zstd_frames(*records, dictionary=b"", packs_dictionary=False):
    """As a .warc.zst: a skippable frame with the dictionary, if there is one, and then a frame for each record."""
    stored = zstandard.compress(dictionary) if packs_dictionary else dictionary
    start = b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored if dictionary else b""
    compressor = zstandard.ZstdCompressor(dict_data=zstandard.ZstdCompressionDict(dictionary), write_checksum=True)
    return start + b"".join(map(compressor.compress, records))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read_file(folder, name, content, **options):
    return list(read_pages([write(folder, {name: content}) / name], **options))


def outcomes(results):
    """A page's content, or a refusal's status."""
    return [result.content if isinstance(result, Page) else result.status for result in results]
