"""Fails if an accuracy figure on the `check` splits has fallen below its floor in floors.json.

A floor lies about one page below the figure reached, since rounding on another processor may turn a close call.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

FLOORS = Path(__file__).with_name("floors.json")
PEOPLE = "people"
"""Its figures come from a script of their own."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path, help="the folder with score.py and data/")
    parser.add_argument("--command", default="webgenre")
    arguments = parser.parse_args()
    floors: dict[str, dict[str, float]] = json.loads(FLOORS.read_text())

    def output_of(script: str, *sets: str) -> str:
        command = [sys.executable, str(arguments.evaluation / script), *sets, "--command", arguments.command]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    lines = output_of("score.py", *(name for name in floors if name != PEOPLE)).splitlines()
    joining = output_of("score_people.py") if PEOPLE in floors else ""
    lines += [f"{PEOPLE} {each}" for each in re.findall(r"(\w+ [\d.]+) \(target", joining)]
    measured = {(cells[0], cells[1]): float(cells[2]) for cells in map(str.split, lines) if cells[0] in floors}
    fallen = 0
    for name, figures in floors.items():
        for figure, floor in figures.items():
            value = measured.get((name, figure), 0.0)
            fallen += value < floor
            print(f"{name:11}{figure:18}{value:6.3f}  floor {floor:.3f}{'  FALLEN' * (value < floor)}")
    return int(fallen > 0)


if __name__ == "__main__":
    sys.exit(main())
