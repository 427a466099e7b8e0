#!/usr/bin/env python3
"""Run random well-typed programs on both engines, and require the same from each.

A program fails if it does not check, if the engines differ in values, scans, fault or trace, if it
faults though every operation is guarded, or if a result differs from what Python computed for it.
A seed decides the whole program; even seeds are in the iec dialect and odd ones in codesys.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from crowded import generate_crowded
from programs import SCAN_COUNTER, Program, generate
from stc import ENGINES, Answer, Failure, Stc, Tally

# Far above what a guarded program uses, and soon reached by an endless loop.
BUDGET = 200_000


def run_options(program: Program) -> list[str]:
    dialect = program.dialect.name
    return f"--pou main --dialect {dialect} --scans {program.scans} --budget {BUDGET}".split()


def leaves(value: Any, path: str = "") -> dict[str, str]:
    """As text, which keeps -0.0 from 0.0, and makes a number equal the string of a large one."""
    if not isinstance(value, dict | list):
        return {path: str(value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {p: leaf for key, part in parts for p, leaf in leaves(part, f"{path}/{key}").items()}


def require_same(results: dict[str, Any]) -> None:
    (first_name, first), *others = ((name, leaves(result)) for name, result in results.items())
    for name, other in others:
        for path in {**first, **other}:
            if first.get(path) != other.get(path):
                raise Failure(
                    f"{path} is {first.get(path)!r} by {first_name}, {other.get(path)!r} by {name}"
                )


def require_same_traces(traces: list[Path]) -> None:
    if not all(trace.exists() for trace in traces):
        raise Failure("no trace was written")
    for rows in zip_longest(*(trace.read_bytes().splitlines() for trace in traces)):
        if len(set(rows)) > 1:
            raise Failure(f"the traces part at {rows}")


def check(program: Program, stc: Stc, folder: Path) -> bool:
    """True if the program ran all its scans."""
    source = folder / "main.st"
    source.write_text(program.source, encoding="utf-8")
    stc("check", source, "--dialect", program.dialect.name).require_status(0)

    def run(engine: str, *options: object) -> Answer:
        answer = stc("run", source, *run_options(program), "--engine", engine, *options)
        faulted = program.may_fault and answer.body.get("fault")
        return answer.require_status(1 if faulted else 0).require_engine(engine)

    # A traced run stops after every scan, so a plain one takes other paths.
    traces = {engine: folder / f"{engine}.vcd" for engine in ENGINES}
    answers = {engine: run(engine) for engine in ENGINES}
    for engine, trace in traces.items():
        watched = ",".join(program.signals)
        answers[f"{engine} with a trace"] = run(engine, "--watch", watched, "--trace", trace)
    outcome = ("fault", "scans", "values")
    require_same({name: {key: a.body[key] for key in outcome} for name, a in answers.items()})
    require_same({name: a.body["watched"] for name, a in answers.items() if "watched" in a.body})
    require_same_traces(list(traces.values()))

    answer = answers[ENGINES[0]]
    finished = answer.body["fault"] is None
    expected = program.expected(program.scans if finished else answer.value(SCAN_COUNTER.name))
    require_same({"stc": {name: answer.value(name) for name in expected}, "Python": expected})
    return finished


def check_seed(stc: Path, maker: Callable[[int], Program], seed: int) -> bool | Failure:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return check(maker(seed), Stc(stc, Path(folder)), Path(folder))
        except Failure as failure:
            return failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--stc", type=Path, help="the command to test")
    action.add_argument("--print", type=int, metavar="SEED", help="print one program")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="default: 0")
    parser.add_argument("--count", type=int, default=20, help="how many seeds; default: 20")
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    parser.add_argument("--crowded", action="store_true", help="few variables under many names")
    args = parser.parse_args()
    maker = generate_crowded if args.crowded else generate

    if args.print is not None:
        program = maker(args.print)
        print(f"(* stc run FILE {' '.join(run_options(program))} *)")
        print(program.source, end="")
        return 0

    tally = Tally()
    endings: Counter[bool] = Counter()
    seeds = range(args.first, args.first + args.count)
    with ProcessPoolExecutor(args.jobs) as pool:
        results = pool.map(partial(check_seed, args.stc, maker), seeds)
        for seed, result in zip(seeds, results, strict=True):
            tally.record(f"seed {seed}", result if isinstance(result, Failure) else None)
            if not isinstance(result, Failure):
                endings[result] += 1
    print(f"{endings[True]} ran all their scans, and {endings[False]} ended in the same fault")
    return tally.close()


if __name__ == "__main__":
    sys.exit(main())
