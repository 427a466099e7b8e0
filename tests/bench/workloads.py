#!/usr/bin/env python3
"""The benchmark programs and their checksums. As a script, verifies the quick checksums.

Each program is a PROGRAM main that stimulates itself, has an output `checksum`, and is scanned
every 10 ms.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gen_plant import DEFAULT_SEED, plant
from stc import ENGINES, Answer, Failure, Process, Stc, Tally, attempt

FOLDER = Path(__file__).resolve().parent

# After 1000 scans, by the plant's size in lines.
PLANT_CHECKSUMS = {1000: 3342191673, 10000: 4272989628}


@dataclass(frozen=True)
class Workload:
    source: Path
    scans: int
    checksum: int
    kind: str

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def is_steady(self) -> bool:
        return self.kind != "idle"

    @property
    def has_baseline(self) -> bool:
        return self.source.with_suffix(".c").exists()

    def launch(self, stc: Stc, engine: str) -> Process:
        return stc.launch("run", self.source, "--scans", self.scans, "--engine", engine, limit=900)

    def verify_stc(self, done: Process, engine: str) -> None:
        answer = Answer.read(done).require_status(0).require_engine(engine)
        self.verify(engine, str(answer.value("checksum")))

    def launch_program(self, program: Path) -> Process:
        """The program takes a number of scans and prints the checksum."""
        return subprocess.run([program, str(self.scans)], capture_output=True)

    def verify_program(self, done: Process) -> None:
        if done.returncode != 0:
            raise Failure(f"{done.args[0]} ended with status {done.returncode}")
        self.verify(str(done.args[0]), done.stdout.decode(errors="replace").strip())

    def verify(self, runner: str, checksum: str) -> None:
        if checksum != str(self.checksum):
            raise Failure(f"{self.name} on {runner}: checksum {checksum}, not {self.checksum}")


def written_workloads(*, quick: bool) -> dict[str, Workload]:
    workloads = []
    for file, full in json.loads((FOLDER / "expected.json").read_text()).items():
        run = full["quick"] if quick else full
        workloads.append(Workload(FOLDER / file, run["scans"], run["checksum"], full["kind"]))
    return {workload.name: workload for workload in workloads}


def write_plant(lines: int, folder: Path) -> Path:
    source = folder / f"plant_{lines}.st"
    source.write_text(plant(lines, DEFAULT_SEED) + "\n")
    return source


def plant_workload(lines: int, folder: Path) -> Workload:
    return Workload(write_plant(lines, folder), 1000, PLANT_CHECKSUMS[lines], "mixed")


def check_engine(workload: Workload, stc: Stc, engine: str) -> None:
    workload.verify_stc(workload.launch(stc, engine), engine)


def check_baseline(workload: Workload, folder: Path) -> None:
    workload.verify_program(workload.launch_program(folder.absolute() / workload.name))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--stc", type=Path)
    subject.add_argument("--baselines", type=Path, help="the folder of the built C baselines")
    parser.add_argument("--engine", choices=[*ENGINES, "auto"], default="auto")
    args = parser.parse_args()

    tally = Tally()
    workloads = list(written_workloads(quick=True).values())
    if args.baselines:
        for workload in workloads:
            if workload.has_baseline:
                tally.record(workload.name, attempt(check_baseline, workload, args.baselines))
        return tally.close()

    with tempfile.TemporaryDirectory() as folder:
        stc = Stc(args.stc, Path(folder))
        workloads += [plant_workload(lines, Path(folder)) for lines in PLANT_CHECKSUMS]
        for workload in workloads:
            tally.record(workload.name, attempt(check_engine, workload, stc, args.engine))
    return tally.close()


if __name__ == "__main__":
    sys.exit(main())
