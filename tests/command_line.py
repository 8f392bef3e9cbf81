"""Runs the command line in a process of its own, as a user does."""

import json
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, str(ROOT / "cli.py")]


def webgenre(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def started(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


def report(folder):
    return [json.loads(line) for line in (folder / "report.jsonl").read_bytes().splitlines()]


def files(folder):
    """But for an output folder's receipts."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != ".webgenre")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_pages(folder, number):
    folder.mkdir()
    for n in range(number):
        (folder / f"{n:04}.html").write_text(f"<h1>Ada Roe</h1><p>This is page {n}. Write to ada{n}@uni.example.</p>")
    return folder


def wait_for(condition):
    for _ in range(12_000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("the condition never came true")


def children(pid):
    """The command line of each living child, by its process id."""
    found = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = status.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                found[int(status.parent.name)] = (status.parent / "cmdline").read_text()
        except OSError:
            continue
    return found


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
