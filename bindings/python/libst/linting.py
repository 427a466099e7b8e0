"""Finds code that is valid but unsafe, or breaks a site's standards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._calls import (
    Handle,
    Path,
    c_string,
    call,
    output,
    several,
    string,
    unexplained_output,
    until_null,
)
from ._interrupts import abandonable
from ._native import lib
from ._records import copy
from .diagnostics import Diagnostic, Position
from .project import Project


@dataclass(frozen=True)
class LintResult:
    findings: list[Diagnostic]
    errors: int
    warnings: int
    notes: int
    suppressed: int
    skipped: int


def _finding(linter: Any, diag: Any) -> Diagnostic:
    place = unexplained_output("st_lint_place", lib.st_lint_locate, linter, diag.span)
    rendered = unexplained_output("char *", lib.st_lint_render, linter, diag, False)
    at = copy(Position, place.start)
    return copy(Diagnostic, diag, file=string(place.file), position=at, rendered=string(rendered))


def _linter(settings: Path | None, tags: Iterable[Path], *owners: Handle) -> Handle:
    linter = Handle(output("st_lint *", lib.st_lint_new), lib.st_lint_free, *owners)
    if settings is not None:
        call(lib.st_lint_configure, linter.pointer, c_string(settings))
    for path in several(tags):
        call(lib.st_lint_add_tags, linter.pointer, c_string(path))
    return linter


def declare_tags(tags: Iterable[Path] = (), *, settings: Path | None = None) -> list[str]:
    """A line of a VAR_GLOBAL section for each tag of the lists, and of those in `settings`."""
    linter = _linter(settings, tags)
    lines = until_null(unexplained_output, "char *", lib.st_lint_declare_tag, linter.pointer)
    return [string(line) for line in lines]


@abandonable
def lint(
    project: Project, *, settings: Path | None = None, tags: Iterable[Path] = ()
) -> LintResult:
    """`settings` is a project file with a "lint" key, or a path below one."""
    linter = _linter(settings, tags, project._handle)
    with project._using() as pointer:
        call(lib.st_lint_run, linter.pointer, pointer)
        found = until_null(lib.st_lint_finding, linter.pointer)
        findings = [_finding(linter.pointer, diag) for diag in found]
        return copy(LintResult, lib.st_lint_get_totals(linter.pointer), findings=findings)
