"""Running programs against the clock, and what every table of the benchmark needs for that."""

import json
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stc import Answer, Failure
from workloads import Workload

Trial = Callable[[], float]  # does the work once, verifies it, and gives the seconds it took
Figures = dict[str, float]  # by contender

# A contender that has had this many seconds gets no further turn.
ENOUGH_SECONDS = 2.0


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes

    @property
    def answer(self) -> Answer:
        return Answer(0, json.loads(self.output))


def execute(*command: object, status: int = 0, **environment: object) -> Run:
    """It spawns directly and into files, so that little of the time is this script's own."""
    words = [str(word) for word in command]
    variables = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        streams = [
            (os.POSIX_SPAWN_DUP2, output.fileno(), 1),
            (os.POSIX_SPAWN_DUP2, errors.fileno(), 2),
        ]
        start = time.perf_counter()
        process = os.posix_spawnp(words[0], words, variables, file_actions=streams)
        ended = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if ended != status:
            complaint = (errors.read() or output.read()).decode(errors="replace")[-2000:]
            raise Failure(f"{shlex.join(words)} ended with status {ended}\n{complaint}")
        return Run(seconds, output.read())


def peak_megabytes(*command: object, status: int = 0) -> float:
    """Through GNU time, because a direct child would inherit this script's own peak."""
    with tempfile.NamedTemporaryFile() as peak:
        execute("time", "--format=%M", "--output", peak.name, *command, status=status)
        return int(peak.read().split()[-1]) * 1024 / 1e6


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    peer: list[str]
    peer_name: str
    repeats: int

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    @property
    def cache(self) -> Path:
        """Of compiled code, for runs that are timed with it filled."""
        return self.scratch / "cache"

    def program(self, name: str) -> Path:
        return self.build / "tests" / "bench" / name

    def stc(self, *arguments: object, cache: Path | None = None) -> Run:
        """Without `cache`, the cache is empty."""
        command = [self.build / "stc", *arguments, "--json"]
        return execute(*command, XDG_CACHE_HOME=cache or self.new_folder())

    def checksum(self, source: Path, scans: int, engine: str) -> int:
        """It leaves the code in the cache."""
        run = self.stc("run", source, "--scans", scans, "--engine", engine, cache=self.cache)
        return int(run.answer.value("checksum"))

    def time_run(
        self, workload: Workload, engine: str, *options: object, cache: Path | None = None
    ) -> float:
        arguments = [workload.source, "--scans", workload.scans, "--engine", engine, *options]
        run = self.stc("run", *arguments, cache=cache)
        workload.verify(engine, str(run.answer.require_engine(engine).value("checksum")))
        return run.seconds

    def race(self, trials: Sequence[tuple[str, Trial]], equal_turns: bool = False) -> Figures:
        """Each contender's best time. They take turns, so that a slow spell hits them all.

        Without equal turns a slow contender gets fewer, which counts against it in a close ratio.
        """
        times: list[list[float]] = [[] for _ in trials]
        for _ in range(self.repeats):
            for (_, trial), taken in zip(trials, times, strict=True):
                if equal_turns or sum(taken) < ENOUGH_SECONDS:
                    taken.append(trial())
        best: Figures = {}
        for (contender, _), taken in zip(trials, times, strict=True):
            best[contender] = min(*taken, best.get(contender, float("inf")))
        return best


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def scaled(figures: Figures, factor: float) -> Figures:
    return {contender: figure * factor for contender, figure in figures.items()}


def ratio(figures: Figures, above: str, below: str) -> float | None:
    return figures[above] / figures[below] if above in figures and below in figures else None


Cell = str | float | None


def at_least(target: float, figure: float | None) -> str | None:
    return (
        None if figure is None else f"≥ {target:g}: {'met' if figure >= target else '**missed**'}"
    )


def at_most(target: float, figure: float) -> str:
    return f"≤ {target:g}: {'met' if figure <= target else '**missed**'}"


def table(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """As Markdown, without the columns that are empty."""
    shown = [i for i in range(len(headings)) if any(row[i] is not None for row in rows)]

    def spell(cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        return f"{cell:.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}"

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [line(headings[i] for i in shown), line("---:" if i else "---" for i in shown)]
    return "\n".join(lines + [line(spell(row[i]) for i in shown) for row in rows])
