#!/usr/bin/env python3
"""Verify and time the benchmarks, and print Markdown tables with each target beside its result.

docs/performance.md gives the method and what a peer command must do.
"""

import argparse
import os
import re
import shlex
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lsp"))

from stc import Failure
from table_agent import agent_table
from table_auto import auto_table
from table_growth import growth_table
from table_interfaces import interfaces_table
from table_jobs import jobs_table
from table_peer import commands_table, scans_table
from table_tracing import tracing_table
from timing import Bench, execute, progress

TABLES = {
    "scans": ("Steady scans", scans_table),
    "commands": ("Whole commands", commands_table),
    "auto": ("Choosing the engine", auto_table),
    "tracing": ("Tracing 20 signals, and judging a condition", tracing_table),
    "growth": ("Growth", growth_table),
    "jobs": ("Two jobs", jobs_table),
    "interfaces": ("Interfaces", interfaces_table),
    "agent": ("The harness's tools over MCP", agent_table),
}


def describe_machine(repeats: int) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = execute("gcc", "-dumpfullversion").output.decode().strip()
    return (
        f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, "
        f"gcc {compiler}; load {os.getloadavg()[0]:.1f} at the start; best of up to {repeats} runs."
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--peer", default="", metavar="COMMAND", help="another ST toolchain")
    parser.add_argument("--peer-name", default="Peer", metavar="NAME", help="its column's heading")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="default: 5")
    parser.add_argument("--only", choices=TABLES, action="append", help="this table; repeats")
    args = parser.parse_args()
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")

    try:
        report = [describe_machine(args.repeats)]
        with tempfile.TemporaryDirectory() as scratch:
            peer = shlex.split(args.peer)
            bench = Bench(args.build.absolute(), Path(scratch), peer, args.peer_name, args.repeats)
            for heading, measure in map(TABLES.__getitem__, args.only or TABLES):
                start = time.monotonic()
                report += [f"### {heading}", measure(bench)]
                progress(f"{heading}: done in {time.monotonic() - start:.0f} s")
    except (Failure, OSError) as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 1
    progress("Every result was right.\n")
    print("\n\n".join(report))
    return 0


if __name__ == "__main__":
    sys.exit(main())
