"""Which statements and branches the tests reach."""

from dataclasses import dataclass, field
from typing import Any

from ._calls import Handle, c_string, output, owned_string, string, until_null
from ._native import lib
from ._records import copy
from .errors import ArgumentError
from .project import Project
from .simulator import Simulator


@dataclass(frozen=True)
class CoveragePoint:
    line: int
    column: int
    is_branch: bool
    arm: int
    arm_line: int
    count: int
    opens: str | None


@dataclass(frozen=True)
class CoverageFile:
    file: str
    points: tuple[CoveragePoint, ...] = field(repr=False)
    statements: int
    statements_run: int
    branches: int
    branches_run: int


class Coverage:
    """Which statements and branches have run. It is good until the project changes."""

    def __init__(self, project: Project) -> None:
        with project._using() as pointer:
            self._project, self._version = project, project._version
            coverage = output("st_coverage *", lib.st_coverage_new, pointer)
            self._handle = Handle(coverage, lib.st_coverage_free, project._handle)

    def _pointer_for(self, project: Project, version: int) -> Any:
        if (project, version) != (self._project, self._version):
            raise ArgumentError("the coverage is of another project, or of another version of it")
        return self._handle.pointer

    def add(self, simulator: Simulator) -> None:
        """Adds what a simulator with the option `marks` has run."""
        with simulator._changing() as sim, self._project._using(self._version):
            lib.st_coverage_add(self._pointer_for(*simulator._origin), sim)

    def leave_out(self, pou: str) -> None:
        with self._project._using(self._version):
            lib.st_coverage_leave_out(self._handle.pointer, c_string(pou))

    @property
    def files(self) -> list[CoverageFile]:
        with self._project._using(self._version):
            listed = until_null(lib.st_coverage_file_at, self._handle.pointer)
            return [copy(CoverageFile, file, file=string(file.file.name)) for file in listed]

    def lcov(self) -> str:
        with self._project._using(self._version):
            return owned_string(lib.st_coverage_lcov, self._handle.pointer)
