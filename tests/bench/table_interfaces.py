"""What a call costs through each interface, on a small and a large project."""

import time
from functools import partial
from pathlib import Path

from client import Client
from gen_plant import DEFAULT_SEED, plant
from latency import Typist, milliseconds, write_pous
from timing import Bench, Figures, execute, progress, require, table
from workloads import FOLDER

# The package is built for Debian's own.
PYTHON = "/usr/bin/python3"


def hosts(bench: Bench, folder: Path, steps: int) -> Figures:
    """The interpreter, so that the C and the Python rows have the same scans."""
    wanted = str(bench.checksum(folder, steps, "interp"))

    def step_seconds(*command: object) -> float:
        run = execute(*command, PYTHONPATH=bench.build / "bindings" / "python")
        checksum, seconds = run.output.decode().split()
        require(checksum == wanted, f"{command[0]} gives checksum {checksum}, not {wanted}")
        return float(seconds)

    python = [PYTHON, "-B", FOLDER / "host_steps.py", folder, steps]
    host = [bench.program("host")]
    seconds = bench.race(
        [
            ("C: a scan in a run", partial(step_seconds, *host, "run", folder, "interp", steps)),
            ("C: get, set and step", partial(step_seconds, *host, "step", folder, "interp", steps)),
            ("Python: get, set and step", partial(step_seconds, *python)),
        ]
    )
    return {f"{name}, µs": figure * 1e6 / steps for name, figure in seconds.items()}


def editor(bench: Bench, main: Path) -> Figures:
    def opened() -> float:
        start = time.perf_counter()
        client = Client(str(bench.build / "stc"), main.parent)
        client.open(main, main.read_text())
        found = client.diagnostics(main)
        seconds = time.perf_counter() - start
        require(all(item["severity"] > 1 for item in found), f"{main} has errors")
        client.close()
        return seconds

    start = bench.race([("open", opened)])["open"]
    client = Client(str(bench.build / "stc"), main.parent)
    typist = Typist(client, main)
    figures = {
        "start and open to diagnostics": start * 1e3,
        "edit to diagnostics": milliseconds(typist.edit, 100),
        "edit and definition": milliseconds(partial(typist.edit_and_ask, "definition", 2), 100),
        "edit and completion": milliseconds(partial(typist.edit_and_ask, "completion", 2), 100),
    }
    client.close()
    return {f"Language server: {name}, ms": figure for name, figure in figures.items()}


def agent(bench: Bench, folder: Path, main: Path) -> Figures:
    """Each call follows a change, so that no earlier result can serve."""

    def check() -> None:
        main.write_text(main.read_text() + "\n")
        run = execute(bench.build / "st-agent", "tool", "check", "{}", "--project", folder)
        require(run.answer.body["compile"] == "passed", "st-agent tool check did not pass")

    return {"`st-agent tool check`, ms": milliseconds(check, 11)}


def figures_for(bench: Bench, text: str, steps: int) -> Figures:
    folder = bench.new_folder()
    files = write_pous(text, folder)
    progress(f"interfaces on {len(files)} files")
    checked = {"`stc check`, ms": milliseconds(partial(bench.stc, "check", folder), 11)}
    main = files[-1]
    return hosts(bench, folder, steps) | checked | editor(bench, main) | agent(bench, folder, main)


def interfaces_table(bench: Bench) -> str:
    small = figures_for(bench, (FOLDER / "seq_filler.st").read_text(), 50000)
    large = figures_for(bench, plant(50000, DEFAULT_SEED), 500)
    return table(
        ["Interface", "`seq_filler.st`", "50,000 lines"],
        [[name, small[name], large[name]] for name in small],
    )
