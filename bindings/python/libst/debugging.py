"""Looking inside a scan. The simulator needs the option `debugging`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from ._calls import Arguments, c_string, call, constant, string
from ._native import ffi, lib
from ._records import copy, items
from .diagnostics import Span
from .simulator import Frame, Simulator
from .variables import read

Resume = Literal["continue", "step", "step_over", "step_out"]


@dataclass(frozen=True)
class Pause:
    frames: tuple[Frame, ...]
    locals: dict[str, Any]
    at_breakpoint: bool


@dataclass(frozen=True)
class Step:
    """What one statement did."""

    place: Frame
    span: Span
    depth: int
    resumed: bool
    arm: int | Literal["else"] | None
    written: dict[str, Any]
    wrote_more: bool


def explain_scan(simulator: Simulator, limit: int = 10_000) -> list[Step]:
    """Runs one scan, and returns its first steps."""
    steps = []

    def listen(_: Any, step: Any) -> bool:
        written = {
            string(item.path): read(ffi.addressof(item, "var"))
            for item in items(step.written, step.written_count)
        }
        arm = {lib.ST_NO_ARM: None, lib.ST_ELSE_ARM: "else"}.get(step.arm, step.arm)
        steps.append(copy(Step, step, written=written, arm=arm))
        return len(steps) < limit

    listener = simulator._callbacks.wrap("st_step_listener *", listen, False)
    with simulator._changing() as sim, simulator._calling_back():
        call(lib.st_sim_explain_scan, sim, listener, ffi.NULL)
    return steps


@contextmanager
def pausing(
    simulator: Simulator,
    handler: Callable[[Pause], Resume],
    breakpoints: Iterable[tuple[str, int]] = (),
    first: Resume = "continue",
) -> Iterator[None]:
    """Within the block, runs call `handler` at each pause. A breakpoint is a file and a line."""

    def pause(_: Any, at: Any) -> int:
        if simulator._callbacks.failed:
            return int(lib.ST_RESUME_CONTINUE)
        variables = read(ffi.addressof(at, "locals"))
        return constant("st_resume", handler(copy(Pause, at, locals=variables)))

    callback = simulator._callbacks.wrap("st_pause_handler *", pause, lib.ST_RESUME_CONTINUE)
    arguments = Arguments()
    places = [{"file": c_string(file), "line": line} for file, line in breakpoints]
    listed = arguments.new("st_breakpoint", places)
    with simulator._changing() as sim:
        call(lib.st_sim_set_breakpoints, sim, listed, len(places))
        call(lib.st_sim_on_pause, sim, callback, ffi.NULL, constant("st_resume", first))
        # The block may be left from within a run, and then the library keeps the callback.
        simulator._pause_callback = callback
    try:
        yield
    finally:
        with simulator._changing() as sim:
            call(lib.st_sim_on_pause, sim, ffi.NULL, ffi.NULL, lib.ST_RESUME_CONTINUE)
