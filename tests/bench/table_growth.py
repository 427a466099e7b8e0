"""How time and memory grow with ten times the lines, and what a second job gains."""

import json
from functools import partial
from pathlib import Path

from gen_scenarios import long_scenario
from timing import Bench, Cell, at_least, at_most, peak_megabytes, progress, require, table
from workloads import write_plant, written_workloads

SIZES = (50000, 500000)

# The arguments, the exit status, and what the answer must hold.
COMMANDS = {
    "check": (["check"], 0, b'"errors":0'),
    "index": (["index"], 0, b'"path":"main.checksum"'),
    "lint": (["lint"], 1, b'"code":"output-never-written"'),
    "format": (["fmt", "--check"], 1, b'"changed":["'),
    "load": (["run", "--scans", "1", "--watch", "checksum"], 0, b'"scans":1,'),
}

SUITE_SCENARIOS = 64


def growth_row(bench: Bench, name: str, sources: list[Path]) -> list[Cell]:
    arguments, status, sign = COMMANDS[name]

    def trial(source: Path) -> float:
        run = bench.stc(*arguments, source, status=status)
        require(sign in run.output, f"{name} of {source.name} does not answer {sign.decode()}")
        return run.seconds

    progress(f"growth of {name}")
    seconds = bench.race([(source.name, partial(trial, source)) for source in sources])
    short, long = (figure * 1e3 for figure in seconds.values())
    small, large = (
        peak_megabytes(bench.build / "stc", *arguments, source, "--json", status=status)
        for source in sources
    )
    verdict = at_most(12, max(long / short, large / small))
    return [name, short, long, long / short, small, large, large / small, verdict]


def growth_table(bench: Bench) -> str:
    sources = [write_plant(lines, bench.scratch) for lines in SIZES]
    times, sizes = ([f"{lines:,}, {unit}" for lines in SIZES] for unit in ["ms", "MB"])
    return table(
        ["Lines", *times, "Ratio", *sizes, "Ratio", "Target"],
        [growth_row(bench, name, sources) for name in COMMANDS],
    )


def jobs_row(bench: Bench, name: str, engine: str, scans: int, cache: Path | None) -> list[Cell]:
    source = written_workloads(quick=True)["seq_filler"].source
    tests = bench.new_folder() / "long.test.json"
    suite = [long_scenario(seed, scans) for seed in range(SUITE_SCENARIOS)]
    tests.write_text(json.dumps({"pou": "main", "scenarios": suite}))

    def trial(jobs: str) -> float:
        run = bench.stc("test", source, tests, "--jobs", jobs, "--engine", engine, cache=cache)
        require(run.answer.body["passed"] == SUITE_SCENARIOS, "not every scenario passed")
        return run.seconds

    progress(f"jobs on {engine}")
    one, two = bench.race([(jobs, partial(trial, jobs)) for jobs in "12"]).values()
    return [
        f"{scans:,} scans each, {name}",
        one * 1e3,
        two * 1e3,
        one / two,
        at_least(1.8, one / two),
    ]


def jobs_table(bench: Bench) -> str:
    return table(
        [f"{SUITE_SCENARIOS} scenarios", "One job, ms", "Two jobs, ms", "Ratio", "Target"],
        [
            jobs_row(bench, "`interp`", "interp", 40000, None),
            jobs_row(bench, "`auto`, cached", "auto", 400000, bench.cache),
            jobs_row(bench, "`auto`, empty cache", "auto", 1000000, None),
        ],
    )
