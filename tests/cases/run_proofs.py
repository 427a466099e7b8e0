#!/usr/bin/env python3
"""Judge the properties and variants in a file of cases. No verdict may be wrong, and 95% must be
conclusive. With --figures, also print the times and each method's share."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from stc import Json, Stc


@dataclass(frozen=True)
class Question:
    name: str
    command: list[object]
    verdict: str


def questions(case: Json, folder: Path) -> Iterator[Question]:
    source = folder / f"{case['id']}.st"
    source.write_text(case["source"], encoding="utf-8")
    for item in case["properties"]:
        yield Question(
            f"{case['id']}: {item['always']}",
            ["prove", source, "--pou", case["pou"], "--always", item["always"]],
            "proved" if item["holds"] else "violated",
        )
    for number, item in enumerate(case["variants"]):
        variant = source.with_suffix(f".{number}.st")
        variant.write_text(item["source"], encoding="utf-8")
        yield Question(
            f"{case['id']}: {item['change']}",
            ["diff", source, variant, "--pou", case["pou"]],
            "equivalent" if item["equivalent"] else "different",
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stc", type=Path)
    parser.add_argument("--cases", type=Path, default=Path(__file__).with_name("proofs.jsonl"))
    parser.add_argument("--figures", action="store_true")
    parser.add_argument("--methods", help="as for stc prove")
    parser.add_argument("--timeout", default="10s", help="for each question")
    args = parser.parse_args()
    options = ["--timeout", args.timeout, *(["--methods", args.methods] if args.methods else [])]

    seconds: list[float] = []
    methods: Counter[str] = Counter()
    wrong = 0
    lines = args.cases.read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        stc = Stc(args.stc, Path(folder))
        asked = [q for line in lines for q in questions(json.loads(line), Path(folder))]
        for question in asked:
            start = time.monotonic()
            body = stc(*question.command, *options).require_status(0, 1, 3).body
            seconds.append(time.monotonic() - start)
            (result,) = body.get("results", [body])
            if result["verdict"] == "unknown":
                print(f"unknown {question.name}: {result['reason']}")
                continue
            methods[result["method"]] += 1
            if result["verdict"] != question.verdict:
                print(f"WRONG {question.name}: {result['verdict']}")
                wrong += 1

    print(f"{methods.total()} of {len(seconds)} conclusive, {wrong} wrong")
    if args.figures:
        print(f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s")
        print(", ".join(f"{method} {count}" for method, count in methods.most_common()))
    return 0 if not wrong and methods.total() >= 0.95 * len(seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
