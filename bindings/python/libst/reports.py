"""One HTML page with verdicts, waveforms and covered source."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Literal

from ._calls import Arguments, Handle, c_string, counted, owned_string
from ._native import lib
from .comparing import Matching, compare_in_c
from .coverage import Coverage
from .testing import TestResults, TestValue
from .traces import Trace
from .values import Duration, nanoseconds


@dataclass(frozen=True)
class ReportEntry:
    """With both traces, they are compared, and each signal's first difference is marked."""

    name: str
    outcome: Literal["bad", "undecided", "good"] = "good"
    verdict: str | None = None
    group: str | None = None
    message: str | None = None
    file: str | None = None
    line: int = 0
    condition: str | None = None
    trace: Trace | None = None
    overlay: Trace | None = None
    trace_label: str | None = None
    overlay_label: str | None = None
    matching: Matching | None = None
    mark: str | None = None
    mark_time: Duration | None = None
    duration: Duration | None = None
    values: Sequence[TestValue] = ()


def _entry_fields(entry: ReportEntry, comparisons: list[Handle]) -> dict[str, Any]:
    fields = {
        name: value._pointer if isinstance(value, Trace) else value
        for name, value in vars(entry).items()
        if name != "matching"
    }
    fields["mark_time"] = nanoseconds(entry.mark_time)
    fields["duration"] = nanoseconds(entry.duration)
    values = (vars(v) | {"path": c_string(v.path), "text": c_string(v.text)} for v in entry.values)
    fields |= counted("values", "value_count", values)
    if entry.trace is not None and entry.overlay is not None:
        comparisons.append(compare_in_c(entry.trace, entry.overlay, entry.matching))
        fields["comparison"] = comparisons[-1].pointer
    return fields


def report_html(
    title: str,
    entries: Iterable[ReportEntry] = (),
    *,
    tests: TestResults | None = None,
    coverage: Coverage | None = None,
    change_limit: int = 0,
) -> str:
    kept, arguments = list(entries), Arguments()
    comparisons: list[Handle] = []
    fields = {
        "title": title,
        "tests": None if tests is None else tests._handle.pointer,
        "coverage": None if coverage is None else coverage._handle.pointer,
        "change_limit": change_limit,
        **counted("entries", "entry_count", (_entry_fields(e, comparisons) for e in kept)),
    }
    with coverage._project._using(coverage._version) if coverage else nullcontext():
        return owned_string(lib.st_report_html, arguments.new("st_report", fields))
