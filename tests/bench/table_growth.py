"""How time and memory grow with ten times the lines."""

from functools import partial
from pathlib import Path

from timing import Bench, Cell, at_most, execute, peak_megabytes, progress, require, table
from workloads import write_plant

SIZES = (50000, 500000)

# The arguments, the exit status, and what the answer must hold.
COMMANDS = {
    "check": (["check", "--json"], 0, b'"errors":0'),
    "index": (["index"], 0, b"VAR_OUTPUT checksum : UDINT"),
    "index, as JSON": (["index", "--json"], 0, b'"path":"main.checksum"'),
    "lint": (["lint", "--json"], 1, b'"code":"output-never-written"'),
    "format": (["fmt", "--check", "--json"], 1, b'"changed":["'),
    "load": (["run", "--scans", "1", "--watch", "checksum", "--json"], 0, b'"scans":1,'),
}


def growth_row(bench: Bench, name: str, sources: list[Path]) -> list[Cell]:
    arguments, status, sign = COMMANDS[name]
    command = [bench.build / "stc", *arguments]

    def trial(source: Path) -> float:
        run = execute(*command, source, status=status)
        require(sign in run.output, f"{name} of {source.name} does not answer {sign.decode()}")
        return run.seconds

    progress(f"growth of {name}")
    trials = [(source.name, partial(trial, source)) for source in sources]
    seconds = bench.race(trials, equal_turns=True)
    short, long = (figure * 1e3 for figure in seconds.values())
    small, large = (peak_megabytes(*command, source, status=status) for source in sources)
    verdict = at_most(12, max(long / short, large / small))
    return [name, short, long, long / short, small, large, large / small, verdict]


def growth_table(bench: Bench) -> str:
    sources = [write_plant(lines, bench.scratch) for lines in SIZES]
    times, sizes = ([f"{lines:,}, {unit}" for lines in SIZES] for unit in ["ms", "MB"])
    return table(
        ["Lines", *times, "Ratio", *sizes, "Ratio", "Target"],
        [growth_row(bench, name, sources) for name in COMMANDS],
    )
