"""Fails if an accuracy figure on the `check` splits has fallen below its floor in floors.json.

A floor lies about one page below the figure reached, since rounding on another processor may turn a close call.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

FLOORS = Path(__file__).with_name("floors.json")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path, help="the folder with score.py and data/")
    parser.add_argument("--command", default="webgenre")
    arguments = parser.parse_args()
    floors: dict[str, dict[str, float]] = json.loads(FLOORS.read_text())
    command = [sys.executable, str(arguments.evaluation / "score.py"), *floors, "--command", arguments.command]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    measured = {(cells[0], cells[1]): float(cells[2]) for cells in map(str.split, lines) if cells[0] in floors}
    fallen = 0
    for name, figures in floors.items():
        for figure, floor in figures.items():
            value = measured.get((name, figure), 0.0)
            fallen += value < floor
            print(f"{name:11}{figure:14}{value:6.3f}  floor {floor:.3f}{'  FALLEN' * (value < floor)}")
    return int(fallen > 0)


if __name__ == "__main__":
    sys.exit(main())
