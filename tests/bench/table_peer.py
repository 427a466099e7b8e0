"""The tables that set libst beside a peer: steady scans, and whole commands."""

from functools import partial
from pathlib import Path
from statistics import geometric_mean

from gen_scenarios import scenario_file
from timing import (
    Bench,
    Cell,
    Figures,
    Trial,
    at_least,
    execute,
    peak_megabytes,
    progress,
    ratio,
    require,
    scaled,
    table,
)
from workloads import Workload, plant_workload, write_plant, written_workloads

CHECKED_LINES = 50000
SCENARIOS = 1000


def time_program(workload: Workload, program: Path) -> float:
    run = execute(program, workload.scans)
    workload.verify(str(program), run.output.decode(errors="replace").strip())
    return run.seconds


def peer_build(bench: Bench, mode: str, source: Path) -> tuple[float, list[Path]]:
    folder = bench.new_folder()
    run = execute(*bench.peer, mode, source, folder)
    require(run.output.strip(), f"the peer named no program for `{mode} {source.name}`")
    return run.seconds, [folder / path for path in run.output.decode().splitlines()]


def race_peer(bench: Bench, libst: Trial, peer: Trial) -> Figures:
    return bench.race([("libst", libst), ("peer", peer)] if bench.peer else [("libst", libst)])


def compiled_run(bench: Bench, workload: Workload, *others: tuple[str, Trial]) -> Figures:
    progress(f"{workload.name}: {workload.scans} scans")
    bench.checksum(workload.source, 1, "jit")
    libst = partial(bench.time_run, workload, "jit", cache=bench.cache)
    trials: list[tuple[str, Trial]] = [("libst", libst), *others]
    if workload.has_baseline:
        trials.append(("C", partial(time_program, workload, bench.program(workload.name))))
    for program in peer_build(bench, "optimised", workload.source)[1] if bench.peer else []:
        trials.append(("peer", partial(time_program, workload, program)))
    return bench.race(trials)


def scans_table(bench: Bench) -> str:
    def row(name: str, ns: Figures, target: float) -> list[Cell]:
        lead = ratio(ns, "peer", "libst")
        return [name, *map(ns.get, ["interp", "libst", "C", "peer"]), lead, at_least(target, lead)]

    rows = {}
    for workload in written_workloads(quick=False).values():
        if workload.is_steady:
            seconds = {
                **compiled_run(bench, workload),
                "interp": bench.time_run(workload, "interp"),
            }
            rows[f"`{workload.source.name}`"] = scaled(seconds, 1e9 / workload.scans)
    everywhere = [c for c in ["interp", "libst", "peer"] if all(c in ns for ns in rows.values())]
    means = {c: geometric_mean(ns[c] for ns in rows.values()) for c in everywhere}
    peer = bench.peer_name
    return table(
        ["Nanoseconds per scan", "Interpreter", "JIT", "C", peer, f"{peer} / JIT", "Target"],
        [*(row(name, ns, 1) for name, ns in rows.items()), row("Geometric mean", means, 2)],
    )


def run_from_source(bench: Bench, workload: Workload) -> Figures:
    def peer() -> float:
        seconds, programs = peer_build(bench, "quick", workload.source)
        return seconds + time_program(workload, programs[0])

    progress(f"{workload.name}: from source")
    return race_peer(bench, partial(bench.time_run, workload, "auto"), peer)


def scenarios(bench: Bench, source: Path) -> Figures:
    """The peer only builds."""
    tests = bench.new_folder() / "many.test.json"
    tests.write_text(scenario_file(SCENARIOS))

    def libst() -> float:
        run = bench.stc("test", source, tests)
        require(run.answer.body["passed"] == SCENARIOS, f"not every scenario on {source} passed")
        return run.seconds

    progress(f"{source.stem}: scenarios")
    return race_peer(bench, libst, lambda: peer_build(bench, "quick", source)[0])


def check(bench: Bench, source: Path) -> tuple[Figures, Figures]:
    """Seconds and megabytes."""

    def translation() -> list[object]:
        return [*bench.peer, "translate", source, bench.new_folder()]

    progress(f"{source.stem}: check")
    memory = {"libst": peak_megabytes(bench.build / "stc", "check", source)}
    if bench.peer:
        memory["peer"] = peak_megabytes(*translation())
    seconds = race_peer(
        bench, lambda: bench.stc("check", source).seconds, lambda: execute(*translation()).seconds
    )
    return seconds, memory


def commands_table(bench: Bench) -> str:
    def row(name: str, figures: Figures, factor: float, target: float | None) -> list[Cell]:
        lead = ratio(figures, "peer", "libst")
        shown = map(scaled(figures, factor).get, ["libst", "peer"])
        return [name, *shown, lead, at_least(target, lead) if target else None]

    filler = written_workloads(quick=True)["seq_filler"]
    day = written_workloads(quick=False)["idle_batch"]
    seconds, memory = check(bench, write_plant(CHECKED_LINES, bench.scratch))
    small = run_from_source(bench, filler)
    large = run_from_source(bench, plant_workload(10000, bench.scratch))
    idle = compiled_run(bench, day, ("source", partial(bench.time_run, day, "auto")))
    tested = scenarios(bench, filler.source)
    return table(
        ["Whole command", "libst", bench.peer_name, f"{bench.peer_name} / libst", "Target"],
        [
            row(f"Check {CHECKED_LINES:,} lines, ms", seconds, 1e3, 40),
            row(f"Check {CHECKED_LINES:,} lines, peak MB", memory, 1, 2),
            row("Source to 1000 scans, `seq_filler.st`, ms", small, 1e3, 100),
            row("Source to 1000 scans, 10,000 lines, ms", large, 1e3, 30),
            row(
                "24 idle hours, libst from source, ms", {**idle, "libst": idle["source"]}, 1e3, 100
            ),
            row("24 idle hours, compiled already, ms", idle, 1e3, 100),
            row(f"{SCENARIOS:,} scenarios, against one build, ms", tested, 1e3, None),
        ],
    )
