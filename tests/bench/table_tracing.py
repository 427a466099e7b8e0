"""Recording 20 signals, and judging a condition, after every scan, against the plain run."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from stc import ENGINES, matches
from timing import Bench, Cell, Trial, at_most, execute, progress, require, table
from workloads import FOLDER, Workload

FORMATS = ("csv", "vcd", "json")
VERIFIED_SCANS = 3000


@dataclass(frozen=True)
class Subject:
    name: str
    source: Path
    scans: int
    signals: list[str]
    condition: str


def each(holders: list[str], names: list[str]) -> list[str]:
    return [f"{holder}.{name}" for holder in holders for name in names]


SUBJECTS = [
    Subject(
        "`logic_conveyor.st`, flags and counts that seldom change",
        FOLDER / "logic_conveyor.st",
        400000,
        each(["z1", "z2", "z3", "z4", "z5"], ["ready", "fault", "zone.coil", "zone.pallet.CV"]),
        "z1.zone.pallet.CV >= 0 AND z2.zone.jamWatch.ET <= z2.jamTime",
    ),
    Subject(
        "`seq_filler.st`, a mix, of which two change in every scan",
        FOLDER / "seq_filler.st",
        600000,
        [
            "seed",
            "checksum",
            *each(
                ["lane1.front", "lane2.front", "lane3.front"],
                ["status", "grip", "lower", "weight", "tally.good", "nozzle.isOut"],
            ),
        ],
        "NOT (lane1.front.nozzle.isHome AND lane1.front.nozzle.isOut)",
    ),
    Subject(
        "`real_tanks.st`, reals that change in every scan",
        FOLDER / "real_tanks.st",
        300000,
        each(
            ["tank1", "tank2", "tank3", "tank4"],
            ["degC", "tank.height", "valve.flow", "levelLoop.err", "heatLoop.meas"],
        ),
        "tank1.tank.height <= 100.0 AND tank4.degC > 0.0",
    ),
]


def time_memory(
    bench: Bench, workload: Workload, engine: str, signals: list[str]
) -> tuple[float, int]:
    """Gives the count of changes too."""
    command = [bench.program("host"), "record", workload.source, engine, workload.scans, *signals]
    run = execute(*command, XDG_CACHE_HOME=bench.cache)
    checksum, changes = run.output.decode().split()
    workload.verify("the C API", checksum)
    return run.seconds, int(changes)


def time_file(
    bench: Bench, workload: Workload, engine: str, signals: list[str], file: Path
) -> float:
    file.unlink(missing_ok=True)
    options = ["--watch", ",".join(signals), "--trace", file]
    return bench.time_run(workload, engine, *options, cache=bench.cache)


def time_always(bench: Bench, workload: Workload, engine: str, condition: str) -> float:
    steps = [{"scans": workload.scans}, {"expect": f"checksum = {workload.checksum}"}]
    scenario = {"name": "holds", "always": [condition], "steps": steps}
    tests = bench.scratch / "always.test.json"
    tests.write_text(json.dumps({"pou": "main", "scenarios": [scenario]}))
    run = bench.stc("test", workload.source, tests, "--engine", engine, cache=bench.cache)
    require(run.answer.body["passed"] == 1, f"`{condition}` was not judged")
    return run.seconds


def workload_of(bench: Bench, subject: Subject, scans: int) -> Workload:
    return Workload(subject.source, scans, bench.checksum(subject.source, scans, "jit"), "traced")


def verify_traces(bench: Bench, subject: Subject, engine: str) -> None:
    """On a short run: the formats and the memory agree, and end on the program's values."""
    workload = workload_of(bench, subject, VERIFIED_SCANS)
    files = [bench.scratch / f"trace.{extension}" for extension in FORMATS]
    for file in files:
        time_file(bench, workload, engine, subject.signals, file)
        bench.stc("compare", files[0], file)
    recorded = {s["name"]: s["values"] for s in json.loads(files[-1].read_text())["signals"]}
    last = bench.stc("run", subject.source, "--scans", VERIFIED_SCANS).answer
    for name in subject.signals:
        first, *rest = name.split(".")
        value = last.value(first)
        for part in rest:
            value = value[part]
        require(matches(recorded[name][-1], value), f"the trace ends on a wrong {name}")
    changes = time_memory(bench, workload, engine, subject.signals)[1]
    require(changes == sum(map(len, recorded.values())), "the trace in memory has other changes")


def row_for(bench: Bench, subject: Subject, engine: str) -> list[Cell]:
    progress(f"{subject.source.stem}: tracing on {engine}")
    verify_traces(bench, subject, engine)
    workload = workload_of(bench, subject, subject.scans)
    given = (bench, workload, engine)
    trials: list[tuple[str, Trial]] = [
        ("plain", partial(bench.time_run, workload, engine, cache=bench.cache)),
        ("always", partial(time_always, *given, subject.condition)),
        ("memory", lambda: time_memory(*given, subject.signals)[0]),
        *(
            (name, partial(time_file, *given, subject.signals, bench.scratch / f"trace.{name}"))
            for name in FORMATS
        ),
    ]
    if engine == "jit":
        time_always(*given, subject.condition)  # fills the cache
    seconds = bench.race(trials)
    plain = seconds.pop("plain")
    ratios = [figure / plain for figure in seconds.values()]
    name = f"{subject.name}, `{engine}`"
    return [name, plain * 1e9 / subject.scans, *ratios, at_most(2, max(ratios))]


def tracing_table(bench: Bench) -> str:
    ways = ["`always`", "Memory", *map(str.upper, FORMATS)]
    return table(
        ["Times the plain run", "Plain, ns a scan", *ways, "Target"],
        [row_for(bench, subject, engine) for subject in SUBJECTS for engine in ENGINES],
    )
