"""What holds for every input and every run, and where two programs differ."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from threading import Event
from typing import Any, Literal

from ._calls import (
    Arguments,
    Handle,
    Path,
    c_string,
    call,
    constant,
    counted,
    encode,
    optional_string,
    output,
    several,
)
from ._interrupts import cancellation, interruptibly
from ._native import lib
from ._records import copy, items
from .comparing import Comparison, Matching
from .errors import ArgumentError
from .project import Project
from .traces import Trace
from .values import Duration, nanoseconds

PropertyKind = Literal["always", "never", "reachable", "repeatable", "no_faults", "assertions"]


@dataclass(frozen=True)
class Setting:
    path: str
    text: str


@dataclass(frozen=True)
class RunStep:
    settings: tuple[Setting, ...]
    scans: int


@dataclass(frozen=True)
class Proof:
    """For Prover.diff(), "proved" means equivalent and "violated" means different."""

    verdict: Literal["unknown", "proved", "violated"]
    method: str | None
    reason: str
    depth: int
    entry: str
    cycle: timedelta
    inputs: tuple[str, ...]
    steps: tuple[RunStep, ...]
    scans: int
    values: tuple[Setting, ...]
    trace: Trace | None
    trace_b: Trace | None
    comparison: Comparison | None
    scenario: str | None = field(repr=False)
    _handle: Handle = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def save(self, path: Path) -> None:
        """Writes its run as a scenario file."""
        call(lib.st_proof_save, self._handle.pointer, c_string(path))


@dataclass(frozen=True)
class Branch:
    file: str
    line: int
    column: int
    arm: int
    reach: Literal["unknown", "covered", "never"]


@dataclass(frozen=True)
class Cover:
    entry: str
    branches: list[Branch]
    scenario_count: int
    _handle: Handle = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes the runs as a scenario file, and their golden traces beside it."""
        call(lib.st_cover_save, self._handle.pointer, c_string(path))


@dataclass(frozen=True)
class Property:
    kind: PropertyKind
    condition: str | None


@dataclass(frozen=True)
class Requirement:
    description: str
    entry: str | None
    property: Property
    problem: str | None


def read_plcverif(json: str | bytes) -> list[Requirement]:
    data = encode(json)
    found = output("st_requirements *", lib.st_plcverif_read, data, len(data))
    try:
        return [copy(Requirement, item) for item in items(found.items, found.count)]
    finally:
        lib.st_requirements_free(found)


def discard_saved(path: Path) -> None:
    """Removes what Proof.save() or Cover.save() wrote there, unless it has changed since."""
    call(lib.st_proof_discard, c_string(path))


def _proof(pointer: Any) -> Proof:
    handle = Handle(pointer, lib.st_proof_free)
    return copy(
        Proof,
        pointer,
        trace=Trace._borrow(pointer.trace, handle),
        trace_b=Trace._borrow(pointer.trace_b, handle),
        scenario=optional_string(lib.st_proof_scenario(pointer)),
        _handle=handle,
    )


class Prover:
    """The options are those of st_prove_options. `timeout` is real time, for each call."""

    def __init__(
        self,
        project: Project,
        entry: str | None = None,
        *,
        cycle: Duration | None = None,
        timeout: Duration | None = None,
        assumptions: Iterable[str] = (),
        free: Iterable[str] = (),
        fixed: Iterable[str] = (),
        methods: Iterable[str] = (),
        tolerates_missing: bool = False,
        solver_program: Path | None = None,
    ) -> None:
        if timeout is not None and nanoseconds(timeout) == 0:
            raise ArgumentError("a timeout must be more than 0")
        self._project = project
        self._options = {
            "entry": entry,
            "cycle": nanoseconds(cycle),
            "timeout": nanoseconds(timeout),
            "methods": sum({constant("st_method", method) for method in several(methods)}),
            "tolerates_missing": tolerates_missing,
            "solver_program": solver_program,
            **counted("assumptions", "assumption_count", assumptions),
            **counted("free_paths", "free_count", free),
            **counted("fixed_paths", "fixed_count", fixed),
        }

    def _search(self, ctype: str, function: Any, *given: Any) -> Any:
        def work(cancelled: Event) -> Any:
            arguments, callback = Arguments(), cancellation(cancelled)
            options = arguments.new("st_prove_options", self._options | {"is_cancelled": callback})
            return output(ctype, function, *given, options)

        return interruptibly(work)

    def prove(self, kind: PropertyKind, condition: str | None = None) -> Proof:
        arguments = Arguments()
        wanted = arguments.new("st_property", {"kind": kind, "condition": condition})
        with self._project._using() as project:
            return _proof(self._search("st_proof *", lib.st_prove, project, wanted))

    def diff(self, other: Project, matching: Matching | None = None) -> Proof:
        """Whether the two entries give matching outputs after every scan, for all inputs."""
        arguments = Arguments()
        options = (matching or Matching())._options(arguments)
        # Locked in one order, or two threads could each wait for the other's project.
        first, second = sorted((self._project, other), key=id)
        with first._using(), second._using():
            a, b = self._project._handle.pointer, other._handle.pointer
            return _proof(self._search("st_proof *", lib.st_diff, a, b, options))

    def cover(self) -> Cover:
        """Looks for a few runs that together take every branch."""
        with self._project._using() as project:
            found = self._search("st_cover *", lib.st_cover_branches, project)
            branches = [copy(Branch, item) for item in items(found.branches, found.branch_count)]
            return copy(Cover, found, branches=branches, _handle=Handle(found, lib.st_cover_free))
