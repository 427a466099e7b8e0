"""Scenario files, verify plans and TcUnit suites, and the mutants that they notice."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from ._calls import (
    Arguments,
    Handle,
    Path,
    c_string,
    call,
    counted,
    output,
    owned_string,
)
from ._interrupts import Callbacks, cancellation, interruptibly, this_thread
from ._native import lib
from ._records import copy, items
from .comparing import Comparison
from .coverage import Coverage
from .project import Project
from .simulator import Engine, Progress
from .traces import Trace
from .values import Duration, nanoseconds


@dataclass(frozen=True)
class TestValue:
    path: str
    text: str
    file: str | None
    line: int


@dataclass(frozen=True)
class TestResult:
    group: str
    name: str
    ok: bool
    faulted: bool
    message: str
    file: str | None
    line: int
    scans: int
    time: timedelta
    condition: str | None
    values: tuple[TestValue, ...]
    trace: Trace | None
    golden: Trace | None
    comparison: Comparison | None


@dataclass(frozen=True)
class TestResults:
    tests: list[TestResult]
    passed: int
    failed: int
    _handle: Handle = field(repr=False)

    def junit(self) -> str:
        return owned_string(lib.st_test_results_junit, self._handle.pointer)


@dataclass(frozen=True)
class Mutant:
    kind: str
    outcome: str
    file: str
    line: int
    column: int
    before: str
    after: str
    group: str | None
    test: str | None


@dataclass(frozen=True)
class Mutants:
    mutants: tuple[Mutant, ...]
    noticed: int
    survived: int
    unreached: int
    discarded: int


def _results(handle: Handle) -> TestResults:
    found = handle.pointer
    tests = [
        copy(
            TestResult,
            test,
            trace=Trace._borrow(test.trace, handle),
            golden=Trace._borrow(test.golden, handle),
        )
        for test in items(found.tests, found.count)
    ]
    return copy(TestResults, found, tests=tests, _handle=handle)


class Tests:
    """The test files at or below the paths, and the project's TcUnit suites.

    Each run reads them anew, against the project as it then is.
    """

    __test__ = False  # pytest collects classes by this prefix

    def __init__(
        self,
        project: Project,
        *paths: Path,
        filter: str | None = None,
        shard: tuple[int, int] = (0, 0),
        jobs: int = 0,
        engine: Engine = "auto",
        jit_program: Path | None = None,
        cache_folder: Path | None = None,
        budget: int = 0,
        suite_time: Duration | None = None,
        no_skip: bool = False,
    ) -> None:
        self._project, self._paths = project, paths
        self._options = {
            "filter": filter,
            "shard": shard[0],
            "shard_count": shard[1],
            "jobs": jobs,
            "engine": {"engine": engine, "jit_program": jit_program, "cache_folder": cache_folder},
            "budget": budget,
            "suite_time": nanoseconds(suite_time),
            "no_skip": no_skip,
        }

    def _load(self, project: Any) -> Handle:
        pointer = output("st_tests *", lib.st_tests_new, project)
        tests = Handle(pointer, lib.st_tests_free, self._project._handle)
        for path in self._paths:
            call(lib.st_tests_add_path, pointer, c_string(path))
        call(lib.st_tests_add_suites, pointer)
        return tests

    def count(self) -> int:
        """Of the scenarios, plan cases and suites, whatever the filter and the shard."""
        with self._project._using() as project:
            tests = self._load(project)
            return int(lib.st_tests_count(tests.pointer))

    def run(
        self,
        *,
        coverage: Coverage | None = None,
        keeps_traces: bool = False,
        update: bool = False,
        fails_fast: bool = False,
    ) -> TestResults:
        """Tests that fail raise nothing. `update` writes golden traces instead of comparing."""
        fields = self._options | {
            "keeps_traces": keeps_traces,
            "update": update,
            "fails_fast": fails_fast,
        }

        def work(cancelled: threading.Event) -> Handle:
            arguments, callback = Arguments(), cancellation(cancelled)
            options = arguments.new("st_test_options", fields | {"is_cancelled": callback})
            found = output("st_test_results *", lib.st_tests_run, tests.pointer, options)
            return Handle(found, lib.st_test_results_free, tests)

        with self._project._using() as project:
            if coverage:
                fields["coverage"] = coverage._pointer_for(self._project, self._project._version)
            tests = self._load(project)
            return _results(interruptibly(work))

    def mutate(self, targets: Iterable[Path] = (), *, progress: Progress | None = None) -> Mutants:
        """Puts mistakes into the POUs, files or folders, to see which the tests notice.

        `progress` gets the mutants done and wanted, on another thread.
        """
        chosen, callbacks = counted("targets", "target_count", targets), Callbacks()

        def work(cancelled: threading.Event) -> Handle:
            def report(_: Any, done: int, total: int) -> bool:
                if progress:
                    with this_thread.barred_from_projects():
                        progress(done, total)
                return not cancelled.is_set()

            arguments = Arguments()
            stops = {"is_cancelled": cancellation(cancelled)}
            goes_on = callbacks.wrap("st_progress *", report, False)
            fields = {"tests": self._options | stops, "progress": goes_on}
            options = arguments.new("st_mutation_options", fields | chosen)
            try:
                found = output("st_mutants *", lib.st_tests_mutate, tests.pointer, options)
                return Handle(found, lib.st_mutants_free, tests)
            finally:
                callbacks.reraise()

        with self._project._using() as project:
            tests = self._load(project)
            handle = interruptibly(work)
            return copy(Mutants, handle.pointer)
