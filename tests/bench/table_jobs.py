"""What a second job gains on a long suite."""

import json
from functools import partial
from pathlib import Path

from gen_scenarios import long_scenario
from timing import Bench, Cell, at_least, progress, require, table
from workloads import FOLDER

SUITE_SCENARIOS = 64


def jobs_row(bench: Bench, name: str, engine: str, scans: int, cache: Path | None) -> list[Cell]:
    source = FOLDER / "seq_filler.st"
    tests = bench.new_folder() / "long.test.json"
    suite = [long_scenario(seed, scans) for seed in range(SUITE_SCENARIOS)]
    tests.write_text(json.dumps({"pou": "main", "scenarios": suite}))

    def trial(jobs: str) -> float:
        run = bench.stc("test", source, tests, "--jobs", jobs, "--engine", engine, cache=cache)
        require(run.answer.body["passed"] == SUITE_SCENARIOS, "not every scenario passed")
        return run.seconds

    progress(f"jobs on {engine}")
    trials = [(jobs, partial(trial, jobs)) for jobs in "12"]
    one, two = bench.race(trials, equal_turns=True).values()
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
