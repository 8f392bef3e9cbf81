"""PDF, PostScript and RTF → HTML.

PDFium and Ghostscript each run in a process of their own, so that a file that crashes or hangs them costs only itself.
"""

import math
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from webgenre.errors import NotAPageError, PageError, SetupError, require_extra
from webgenre.model.limits import Limits
from webgenre.parse.media import PDF, RTF
from webgenre.timeouts import Budget, process_clock, too_slow

SKIPPED, FAILED = 3, 4
"""The exit statuses with which the PDF reader has written a message, and no HTML."""

_MOST_MEMORY = 2 << 30


def html_of(content: bytes, kind: str, limits: Limits) -> str:
    """`kind` is the media type. Raises `NotAPageError` if there is no text to be had, and `PageError` for damage."""
    if kind == RTF:
        from webgenre.parse.rtf import html_of_rtf

        return html_of_rtf(content)
    try:
        require_extra("pdf", "pypdfium2")
    except SetupError as error:
        raise NotAPageError(f"PDF and PostScript are not read. {error}") from error
    with tempfile.TemporaryDirectory() as name:
        given = Path(name, "given")
        given.write_bytes(content)
        return _read_pdf(given if kind == PDF else _distilled(given, limits), limits)


def _read_pdf(file: Path, limits: Limits) -> str:
    status, output = _run([sys.executable, "-P", "-m", "webgenre.parse.pdf", file.name], file.parent, limits)
    if status in (SKIPPED, FAILED):
        raise (NotAPageError if status == SKIPPED else PageError)(output.decode())
    if status:
        raise PageError("The PDF reader crashed on this file, which is damaged or needs too much memory.")
    return output.decode()


def _distilled(file: Path, limits: Limits) -> Path:
    """PostScript is a program. In its safe mode, Ghostscript lets it touch no file outside the temporary folder."""
    if not (program := shutil.which("gs") or shutil.which("gswin64c")):
        raise NotAPageError("PostScript is not read. This needs Ghostscript. On Debian, run: apt install ghostscript")
    options = ["-dSAFER", "-dBATCH", "-dNOPAUSE", "-dQUIET", "-sDEVICE=pdfwrite", "-sOutputFile=distilled"]
    status, _ = _run([program, *options, file.name], file.parent, limits)
    if status:
        raise PageError("The PostScript file is damaged, or does what Ghostscript's safe mode or the limits forbid.")
    return file.with_name("distilled")


def _run(command: list[str], folder: Path, limits: Limits) -> tuple[int, bytes]:
    """The exit status and the output."""
    environment = {name: value for name, value in os.environ.items() if name != "GS_OPTIONS"}
    environment |= dict.fromkeys(("TMPDIR", "TEMP"), str(folder))
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    null = subprocess.DEVNULL
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(command, stdin=null, stdout=output, stderr=null, cwd=folder, env=environment) as process,
    ):
        try:
            _confine(process.pid, limits)
            budget = Budget(limits.max_seconds, partial(process_clock, process.pid))
            while process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(budget.tick)
                if process.returncode is None and budget.is_spent():
                    raise too_slow("analyse", limits.max_seconds)
        finally:
            process.kill()
        if output.seek(0, os.SEEK_END) > limits.max_bytes:
            raise PageError(f"The file gives more than {limits.max_bytes:,} bytes. --max-bytes raises the limit.")
        output.seek(0)
        return process.returncode, output.read()


def _confine(pid: int, limits: Limits) -> None:
    """These limits hold even if this process is killed meanwhile."""
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_CPU, math.ceil(limits.max_seconds) + 2),
            (resource.RLIMIT_DATA, _MOST_MEMORY),
            (resource.RLIMIT_FSIZE, 8 * max(limits.max_bytes, Limits.max_bytes)),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(OSError):  # it has ended, or has a lower limit already
                resource.prlimit(pid, kind, (most, most))
