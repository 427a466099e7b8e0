"""The engine `auto` against the better fixed one, from source and with an empty cache."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timing import Bench, Cell, at_most, progress, require, scaled, table
from workloads import FOLDER, write_plant

# The steps are finer where compiling starts to pay.
SMALL_RUNS = [10, 1000, 10**5, 3 * 10**5, 10**6, 3 * 10**6, 10**7, 10**8]
LARGE_RUNS = [10, 1000, 10**4, 3 * 10**4, 10**5, 3 * 10**5, 10**6]


def rows_for(bench: Bench, name: str, source: Path, runs: list[int]) -> Iterator[list[Cell]]:
    """An engine that cannot be the better one is left out: the JIT while the interpreter takes
    less than half of a compile, and the interpreter once it has lost."""
    checksums: set[int] = set()

    def time_run(scans: int, engine: str) -> float:
        run = bench.stc("run", source, "--scans", scans, "--engine", engine)
        checksums.add(run.answer.require_engine(engine).value("checksum"))
        require(len(checksums) == 1, f"the engines differ on {source.name} after {scans} scans")
        return run.seconds

    compile_seconds = time_run(1, "jit")
    interpreter_lost = False
    for scans in runs:
        progress(f"{source.stem}: {scans} scans from source")
        checksums.clear()
        engines = ["auto", "jit" if interpreter_lost else "interp"]
        seconds = bench.race([(engine, partial(time_run, scans, engine)) for engine in engines])
        if seconds.get("interp", 0) > compile_seconds / 2:
            seconds |= bench.race([("jit", partial(time_run, scans, "jit"))])
            interpreter_lost = seconds["interp"] > seconds["jit"]
        excess = seconds["auto"] / min(seconds[engine] for engine in seconds if engine != "auto")
        shown = map(scaled(seconds, 1e3).get, ["interp", "jit", "auto"])
        yield [f"{name}, {scans:,} scans", *shown, excess, at_most(1.5, excess)]


def auto_table(bench: Bench) -> str:
    filler = FOLDER / "seq_filler.st"
    return table(
        ["Source to end of run, ms", "`interp`", "`jit`", "`auto`", "`auto` / better", "Target"],
        [
            *rows_for(bench, "`seq_filler.st`", filler, SMALL_RUNS),
            *rows_for(bench, "10,000 lines", write_plant(10000, bench.scratch), LARGE_RUNS),
        ],
    )
