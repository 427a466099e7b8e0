#!/usr/bin/env python3
"""Print N short scenarios for seq_filler.st. Each runs 100 scans, with conditions of its own."""

import json
import sys

DRAWS_IN_A_SCAN = 3


def seed_after(seed: int, scans: int) -> int:
    """The sum of a geometric series, so that it is quick for any number of scans."""
    factor, increment, modulus = 1664525, 1013904223, 2**32
    power = pow(factor, scans * DRAWS_IN_A_SCAN, (factor - 1) * modulus)
    return (seed * power + increment * (power - 1) // (factor - 1)) % modulus


def scenario(seed: int) -> dict[str, object]:
    return {
        "name": f"seed {seed}",
        "always": ["NOT (lane1.front.nozzle.isHome AND lane1.front.nozzle.isOut)"],
        "steps": [
            {"set": {"seed": seed, "product": seed % 3}},
            {"expect": f"seed = {seed_after(seed, 40)}", "within": "500ms"},
            {"expect": f"loaded AND product = {seed % 3}", "during": "500ms"},
            {"scans": 10},
            {"expect": f"seed = {seed_after(seed, 100)}"},
        ],
    }


def long_scenario(seed: int, scans: int) -> dict[str, object]:
    check = {"expect": f"seed = {seed_after(seed, scans)}"}
    return {"name": f"seed {seed}", "steps": [{"set": {"seed": seed}}, {"scans": scans}, check]}


def scenario_file(count: int) -> str:
    return json.dumps({"pou": "main", "scenarios": list(map(scenario, range(count)))}, indent=1)


if __name__ == "__main__":
    print(scenario_file(int(sys.argv[1])))
