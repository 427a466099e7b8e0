"""Runs fuzz targets under libFuzzer, or replays a few of their seeds without it."""

import argparse
import hashlib
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import ROOT, TARGETS, quoted_in

REPLAYED_SEEDS = 4
LIMITS = ["-timeout=20", "-rss_limit_mb=3072", "-malloc_limit_mb=2100"]

# With this many edges, libFuzzer's default schedule takes two fifths of the time.
SCHEDULE = "-entropic=0"


def write_inputs(folder: Path, inputs: list[bytes]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / hashlib.sha1(data).hexdigest() for data in inputs]
    for path, data in zip(paths, inputs, strict=True):
        path.write_bytes(data)
    return paths


def environment(scratch: str, cache: str) -> dict[str, str]:
    """Without the harness's settings, which may name servers."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ST_AGENT_")}
    return kept | {"TMPDIR": scratch, "XDG_CACHE_HOME": cache}


def replay(name: str, programs: Path) -> bool:
    seeds = list(TARGETS[name].seeds())
    with tempfile.TemporaryDirectory() as scratch:
        inputs = write_inputs(Path(scratch, "seeds"), seeds[:: -(-len(seeds) // REPLAYED_SEEDS)])
        command = [programs / f"fuzz_{name}", *inputs]
        return subprocess.run(command, env=environment(scratch, scratch)).returncode == 0


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def last_number(pattern: str, log: str) -> str:
    return str(["0", *re.findall(pattern, log)][-1])


def fuzz(name: str, programs: Path, seconds: int) -> bool:
    target, folder = TARGETS[name], programs / name
    write_inputs(folder / "corpus", list(target.seeds()))
    words = sorted(quoted_in(*target.word_files))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in words))
    command = [
        *(str(programs / f"fuzz_{name}"), f"{folder}/corpus", f"-dict={folder}/words", *LIMITS),
        *(SCHEDULE, f"-artifact_prefix={folder}/"),
        *(f"-max_len={target.max_size}", f"-max_total_time={seconds}", "-print_final_stats=1"),
    ]
    before = processor_time()
    with tempfile.TemporaryDirectory() as scratch, open(folder / "log", "wb") as output:
        variables = environment(scratch, str(programs / "cache")) | {
            "LSAN_OPTIONS": f"suppressions='{ROOT}/tests/leaks.supp':print_suppressions=0",
            "G_SLICE": "always-malloc",
            "UBSAN_OPTIONS": "print_stacktrace=1",
        }
        done = subprocess.run(command, env=variables, stdout=output, stderr=output)
    log = (folder / "log").read_text(errors="replace")
    runs = last_number(r"number_of_executed_units: (\d+)", log)
    edges = last_number(r" cov: (\d+)", log)
    outcome = "no finding" if done.returncode == 0 else f"a finding: see {folder / 'log'}"
    print(f"{name}: {processor_time() - before:.0f} s, {runs} inputs, {edges} edges, {outcome}")
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--replay", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    for name in options.targets:
        if name not in TARGETS:
            parser.error(f"there is no target '{name}'; choose from {', '.join(TARGETS)}")
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    programs = options.programs.resolve()
    results = [
        replay(name, programs) if options.replay else fuzz(name, programs, options.seconds)
        for name in options.targets or TARGETS
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
