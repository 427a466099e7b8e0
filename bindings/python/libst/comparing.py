"""Where two traces differ, and by how much."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from ._calls import Arguments, Handle, counted, output, several, text_pairs
from ._interrupts import abandonable
from ._native import lib
from ._records import copy
from .values import Duration, Scalar, nanoseconds

if TYPE_CHECKING:
    from .traces import Trace


@dataclass(frozen=True)
class Matching:
    """What to compare, and how closely. `maps` goes from A's names to B's."""

    signals: Sequence[str] = ()
    maps: Mapping[str, str] = field(default_factory=dict)
    absolute: float = 0
    relative: float = 0
    time_tolerance: Duration | None = None
    skew: Duration | None = None

    def __post_init__(self) -> None:
        # An iterator would be empty on its second use, and then choose every signal.
        object.__setattr__(self, "signals", tuple(several(self.signals)))

    def _options(self, arguments: Arguments) -> Any:
        maps = text_pairs("name_a", "name_b", self.maps)
        fields = {
            "absolute": self.absolute,
            "relative": self.relative,
            "time_tolerance": nanoseconds(self.time_tolerance),
            "skew": nanoseconds(self.skew),
            **counted("signals", "signal_count", self.signals),
            **counted("maps", "map_count", maps),
        }
        return arguments.new("st_compare_options", fields)


@dataclass(frozen=True)
class SignalResult:
    name_a: str | None
    name_b: str | None
    difference: str
    time: timedelta
    a: Scalar
    b: Scalar
    stretches: int
    time_apart: timedelta
    score: float


@dataclass(frozen=True)
class Comparison:
    equal: bool
    score: float
    same_length: bool
    empty_a: bool
    empty_b: bool
    signals: tuple[SignalResult, ...]

    @property
    def differences(self) -> list[SignalResult]:
        return [signal for signal in self.signals if signal.difference != "none"]


def compare_in_c(a: "Trace", b: "Trace", matching: Matching | None) -> Handle:
    arguments = Arguments()
    options = (matching or Matching())._options(arguments)
    found = output("st_comparison *", lib.st_trace_compare, a._pointer, b._pointer, options)
    return Handle(found, lib.st_comparison_free, a, b, arguments)


@abandonable
def compare(a: "Trace", b: "Trace", matching: Matching | None = None) -> Comparison:
    handle = compare_in_c(a, b, matching)
    return copy(Comparison, handle.pointer)
