"""Checks, runs, tests and proves IEC 61131-3 Structured Text."""

from ._calls import string as _string
from ._native import lib as _lib
from .comparing import Comparison, Matching, compare
from .coverage import Coverage
from .debugging import Pause, Step, explain_scan, pausing
from .diagnostics import Code, Diagnostic, Position, Span, codes, explain, guess, printable
from .editing import Edit, Formatted, edit, format_file
from .errors import (
    ArgumentError,
    CancelledError,
    EngineError,
    Error,
    FaultError,
    FileError,
    FormatError,
    LimitError,
    NotFoundError,
    ProgramError,
    RangeError,
)
from .hosts import Call, set_host_function
from .index import Index, Reference, Symbol
from .linting import LintResult, declare_tags, lint
from .project import Project, is_source_name
from .proofs import Cover, Proof, Prover, discard_saved, read_plcverif
from .reports import ReportEntry, report_html
from .simulator import Fault, Plant, Simulator, Snapshot
from .syntax import Node, Token, Tree
from .tables import Table
from .testing import Mutants, TestResult, TestResults, Tests, TestValue
from .traces import Signal, Trace
from .values import Enumerator, format_duration, format_value, parse_value
from .variables import Variable

__version__ = _string(_lib.st_version())

__all__ = [
    "ArgumentError",
    "Call",
    "CancelledError",
    "Code",
    "Comparison",
    "Cover",
    "Coverage",
    "Diagnostic",
    "Edit",
    "EngineError",
    "Enumerator",
    "Error",
    "Fault",
    "FaultError",
    "FileError",
    "FormatError",
    "Formatted",
    "Index",
    "LimitError",
    "LintResult",
    "Matching",
    "Mutants",
    "Node",
    "NotFoundError",
    "Pause",
    "Plant",
    "Position",
    "ProgramError",
    "Project",
    "Proof",
    "Prover",
    "RangeError",
    "Reference",
    "ReportEntry",
    "Signal",
    "Simulator",
    "Snapshot",
    "Span",
    "Step",
    "Symbol",
    "Table",
    "TestResult",
    "TestResults",
    "TestValue",
    "Tests",
    "Token",
    "Trace",
    "Tree",
    "Variable",
    "codes",
    "compare",
    "declare_tags",
    "discard_saved",
    "edit",
    "explain",
    "explain_scan",
    "format_duration",
    "format_file",
    "format_value",
    "guess",
    "is_source_name",
    "lint",
    "parse_value",
    "pausing",
    "printable",
    "read_plcverif",
    "report_html",
    "set_host_function",
]
