"""Follows the sessions that a tutorial shows. In a command's output, `…` stands for any lines."""

import re
import shlex
import shutil
from pathlib import Path

from command_line import ROOT


def blocks(page):
    """The language and the text of each."""
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def follow(session, run, stream="stdout"):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        program, *arguments = shlex.split(command)
        if program == "cp":
            output = shutil.copy(*arguments) and ""
        elif program == "cat":
            output = Path(*arguments).read_text(encoding="utf-8")
        else:
            result = run(*arguments)
            assert result.exit_code == int(": error: " in shown or ": miss " in shown), result.output
            output = getattr(result, stream)
        expected = "".join("(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in shown.splitlines())
        assert re.fullmatch(expected, output), f"{command}\n{output}"
