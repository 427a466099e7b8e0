"""A CSV file of inputs, as a person or a spreadsheet wrote it."""

import threading
from datetime import timedelta

from ._calls import Handle, Path, c_string, constant, optional_string, output, string
from ._interrupts import abandonable
from ._native import lib
from .errors import NotFoundError
from .values import Duration, Scalar, from_c, nanoseconds, to_timedelta


class Table:
    """Rows count from 0, and lines from 1. `columns` leaves out the one of times or scans."""

    @abandonable
    def __init__(self, path: Path) -> None:
        table = output("st_table *", lib.st_table_read, c_string(path))
        self._handle = Handle(table, lib.st_table_free)
        self._lock = threading.Lock()
        numbers = range(lib.st_table_column_count(table))
        self.columns = tuple(string(lib.st_table_column_name(table, n)) for n in numbers)
        self.header_line: int = lib.st_table_header_line(table)

    def __len__(self) -> int:
        return int(lib.st_table_row_count(self._handle.pointer))

    def _row(self, row: int) -> int:
        return range(len(self))[row]

    def _column(self, column: str | int) -> int:
        if not isinstance(column, str):
            return range(len(self.columns))[column]
        if column not in self.columns:
            raise NotFoundError(f"the table has no column {column!r}")
        return self.columns.index(column)

    def line(self, row: int) -> int:
        return int(lib.st_table_row_line(self._handle.pointer, self._row(row)))

    def time(self, row: int, cycle: Duration | None = None) -> timedelta:
        """When the row takes effect. `cycle` turns scan numbers into times."""
        step = nanoseconds(cycle) or lib.ST_DEFAULT_CYCLE
        return to_timedelta(lib.st_table_row_time(self._handle.pointer, self._row(row), step))

    def cell(self, row: int, column: str | int) -> str | None:
        """As written. A blank one is None, and means "unchanged"."""
        place = self._row(row), self._column(column)
        return optional_string(lib.st_table_cell(self._handle.pointer, *place))

    def value(self, row: int, column: str | int, kind: str = "none") -> Scalar:
        """As parse_value() reads it, given the decimal mark and any unit in the header."""
        asked = self._row(row), self._column(column), constant("st_value_kind", kind)
        with self._lock:
            return from_c(output("st_value", lib.st_table_value, self._handle.pointer, *asked))
