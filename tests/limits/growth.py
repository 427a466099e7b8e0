#!/usr/bin/env python3
"""Measures how stc's processor time and peak memory grow with its input.

usage: growth.py STC plant [LINES]      a generated plant, and one ten times as long
       growth.py STC shapes [N [NAME...]]   each shape of shapes.py, at N and at 4 N
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from shapes import BROKEN, WIDE

GENERATOR = Path(__file__).parents[1] / "bench" / "gen_plant.py"
COMMANDS = (
    "check",
    "index",
    "index --json",
    "lint",
    "fmt --check",
    "run --pou main --scans 1 --engine interp",
)

# A child starts with the peak memory of its parent, so a small process stands between.
METER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_WRONLY, 0) for number in (1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds and MiB."""
    said = subprocess.check_output([sys.executable, "-S", "-c", METER, *command], text=True)
    status, seconds, memory = said.split()
    if status not in ("0", "1"):
        sys.exit(f"{' '.join(command)} ended with status {status}")
    return float(seconds), float(memory)


def compare(stc: str, name: str, texts: list[str], repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "small.st"), Path(folder, "large.st")]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        for command in COMMANDS:
            rounds = [
                [measure([stc, *command.split(), str(path)]) for path in paths]
                for _ in range(repeats)
            ]
            small, large = (sorted(runs)[repeats // 2] for runs in zip(*rounds, strict=True))
            print(
                f"{name:26} {command[:13]:13} {small[0]:6.3f} s {large[0]:6.3f} s"
                f" x{large[0] / small[0]:4.1f} {small[1]:5.0f} MiB {large[1]:5.0f} MiB"
                f" x{large[1] / small[1]:4.1f}",
                flush=True,
            )


def main(stc: str, what: str, size: str = "", *names: str) -> None:
    if what == "plant":
        lines = int(size or 50_000)
        generate = [[sys.executable, str(GENERATOR), str(n)] for n in (lines, 10 * lines)]
        compare(stc, "plant", [subprocess.check_output(g, text=True) for g in generate], 7)
        return
    n = int(size or 5000)
    for name, shape in (WIDE | BROKEN).items():
        if not names or name in names:
            compare(stc, name, [shape(n), shape(4 * n)], 1)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in ("plant", "shapes"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
