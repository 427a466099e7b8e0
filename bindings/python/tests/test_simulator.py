"""Values, runs, traces, and what must not crash the interpreter."""

import copy
import datetime as dt
import gc
import os
import signal
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import libst
import numpy as np

SOURCE = """TYPE Mode : (Off, Slow, Fast); Pair : STRUCT a : INT; t : TIME; END_STRUCT; END_TYPE
PROGRAM main
VAR n : LINT; d : INT := 1; b : BOOL; u : ULINT; r : REAL; s : STRING; m : Mode; t : TIME;
    day : DATE; noon : TOD; stamp : DT; grid : ARRAY[1..2, 0..2] OF INT; p : Pair; END_VAR
n := n + 1 / d;
IF n = 3 THEN m := Fast; s := 'three'; t := T#2s; END_IF;
END_PROGRAM"""
FOREVER = 10**11


def simulator(**options):
    return libst.Simulator(libst.Project.from_text(SOURCE), **options)


@contextmanager
def ctrl_c_soon():
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


class Values(unittest.TestCase):
    def test_each_kind_comes_back(self):
        sim = simulator()
        for path, value in {
            "b": True,
            "n": -(2**63),
            "u": 2**64 - 1,
            "r": 1.5,
            "s": "'it's' ä",
            "m": "Slow",
            "t": dt.timedelta(milliseconds=1500),
            "day": dt.date(2024, 2, 29),
            "noon": dt.time(12, 0, 1),
            "stamp": dt.datetime(2024, 2, 29, 23, 30),
            "grid": [[1, 2, 3], [4, 5, 6]],
            "p": {"a": 7, "t": dt.timedelta(seconds=2)},
        }.items():
            with self.subTest(path):
                sim[path] = value
                self.assertEqual(sim[path], value)
        self.assertEqual((sim["grid[2,0]"], sim["m"].number), (4, 1))
        self.assertEqual(sim.find("grid").info.bounds, [range(1, 3), range(3)])

    def test_other_spellings(self):
        sim = simulator(settings={"t": dt.timedelta(seconds=1)})
        sim["r"], sim["d"], sim["n"], sim["grid"] = 2, "16#FF", np.int8(4), np.ones((2, 3), int)
        self.assertEqual([sim[p] for p in ("r", "d", "n", "grid[2,2]")], [2, 255, 4, 1])
        self.assertEqual(sim.variables.value["t"].seconds, 1)

    def test_bad_input(self):
        sim = simulator()
        self.assertNotIn("nope", sim)
        self.assertNotIn("grid[3,0]", sim)
        for error, action in [
            (libst.RangeError, lambda: sim.force("d", 40000)),
            (libst.RangeError, lambda: sim.force("u", 2**64)),
            (libst.FormatError, lambda: sim.force("d", "many")),
            (TypeError, lambda: sim.force("d", None)),
            (KeyError, lambda: sim["nope"]),
            (libst.ArgumentError, lambda: sim["n\0"]),
            (libst.ArgumentError, lambda: sim.run(1, until="b")),
            (libst.ArgumentError, sim.take_trace),
            (libst.ArgumentError, lambda: simulator(engine="steam")),
            (TypeError, lambda: simulator(cycle=10)),
            (TypeError, lambda: simulator(conditions="b")),
            (TypeError, lambda: simulator(plant=libst.Plant(None))),
            (TypeError, lambda: simulator(settings={None: 1})),
            (TypeError, lambda: libst.Project().set_stand_ins({"TON": None})),
            (ValueError, lambda: libst.Trace.from_changes({"d": [("1s", 1), ("0s", 2)]})),
            (TypeError, lambda: copy.copy(sim)),
            (OSError, lambda: libst.Project("no/such.st")),
            (libst.ProgramError, lambda: libst.Simulator(libst.Project.from_text("PROGRAM"))),
        ]:
            with self.subTest(error):
                self.assertRaises(error, action)


class Runs(unittest.TestCase):
    def test_fault_and_restore(self):
        sim = simulator()
        start = sim.snapshot()
        sim["d"] = 0
        self.assertRaises(libst.FaultError, sim.run, 5)
        self.assertEqual((sim.fault.kind, sim.fault.frames[0].line), ("division", 5))
        self.assertIn("n := n + 1 / d;", sim.render_fault())
        sim.restore(start)
        sim.run("25ms")
        self.assertEqual((sim.fault, sim["n"]), (None, 3))

    def test_a_condition_names_its_variables(self):
        sim = simulator(conditions=["b OR p.a > 1"])
        self.assertEqual(sim.condition_paths("b OR p.a > 1"), ["b", "p.a"])

    def test_ctrl_c_ends_a_run(self):
        sim = simulator(engine="interp")
        with self.assertRaises(KeyboardInterrupt), ctrl_c_soon():
            sim.run(FOREVER)
        sim.step()
        self.assertEqual(sim["n"], sim.scans)

    def test_ctrl_c_ends_tests(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "long.test.json").write_text(
                '{"version": 1, "scenarios": [{"name": "long",'
                '"steps": [{"expect": "n > 0", "during": "10000d"}]}]}'
            )
            tests = libst.Tests(libst.Project.from_text(SOURCE), folder, engine="interp")
            with self.assertRaises(KeyboardInterrupt), ctrl_c_soon():
                tests.run()
            with self.assertRaises(KeyboardInterrupt), ctrl_c_soon():
                tests.mutate()

    def test_another_thread_cancels(self):
        sim = simulator(engine="interp")
        with ThreadPoolExecutor() as pool:
            run = pool.submit(sim.run, FOREVER)
            sim.cancel()
            self.assertIsInstance(run.exception(), libst.CancelledError)

    def test_a_callback_cannot_run_its_simulator(self):
        sim = simulator(engine="interp")
        with self.assertRaisesRegex(libst.ArgumentError, "only read"):
            sim.run(FOREVER, progress=lambda *_: sim.step())

    def test_threads_share_a_project_and_a_simulator(self):
        project = libst.Project.from_text(SOURCE)
        sim = libst.Simulator(project, engine="interp")

        def work(number):
            project.set_source("main.st", SOURCE + " " * number)
            libst.Simulator(project).step()
            sim.run(1000)
            return project.check()

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(40))), [[]] * 40)
        self.assertEqual(sim["n"], 40_000)

    def test_a_variable_keeps_its_simulator(self):
        variable = simulator().find("d")
        gc.collect()
        self.assertEqual(variable.value, 1)

    def test_debugging(self):
        sim, pauses = simulator(debugging=True), []
        sim.track_writes("n")
        self.assertEqual(libst.explain_scan(sim)[0].written, {"n": 1})
        self.assertEqual(sim.last_writes["n"].place.line, 5)
        with libst.pausing(sim, lambda at: pauses.append(at) or "continue", [("main.st", 5)]):
            sim.run(2)
        sim.step()
        self.assertEqual([pause.frames[0].line for pause in pauses], [5, 5])


class Traces(unittest.TestCase):
    def setUp(self):
        sim = simulator(settings={"day": dt.date(2024, 2, 29)})
        sim.record()
        sim.run(4)
        self.trace = sim.take_trace()

    def test_arrays(self):
        trace = self.trace
        self.assertEqual(trace["N"].values.tolist(), [1, 2, 3, 4])
        self.assertEqual(trace["m"].times.astype(int).tolist(), [0, 20_000_000])
        self.assertEqual(trace["m"].sample().tolist(), ["Off", "Off", "Fast", "Fast"])
        self.assertEqual(trace["s"].values.tolist(), ["", "three"])
        self.assertEqual(trace["t"].values[1], np.timedelta64(2, "s"))
        self.assertEqual(trace["day"].values[0], np.datetime64("2024-02-29"))
        self.assertEqual(list(trace["s"])[1], (dt.timedelta(milliseconds=20), "three"))
        self.assertEqual(trace.to_pandas().loc["20ms", "m"], "Fast")

    def test_files_and_missing_values(self):
        with tempfile.TemporaryDirectory() as folder:
            self.trace.write(Path(folder, "run.json"))
            self.assertEqual(libst.Trace.read(Path(folder, "run.json")), self.trace)
            Path(folder, "late.csv").write_text("time,a,b\n0s,1,\n1s,2,5\n")
            late = libst.Trace.read(Path(folder, "late.csv"))
        self.assertEqual(late["b"].sample(late.change_times()).tolist(), [None, 5])
        self.assertEqual(late.to_pandas()["b"].isna().tolist(), [True, False])

    def test_a_late_recording_has_only_its_own_scans(self):
        sim = simulator()
        sim.run(1000)
        sim.record("n")
        sim.run(2)
        trace = sim.take_trace()
        self.assertEqual(trace["n"].sample().tolist(), [1001, 1002])
        frame = trace.to_pandas(every_scan=True)
        self.assertEqual((frame.index[0].seconds, frame["n"].dtype), (10, np.int64))
        self.assertRaises(TypeError, trace["n"].sample, np.array([10.0]))

    def test_a_recording_streams_to_its_file(self):
        scans = 110_000
        self.addCleanup(os.chdir, Path.cwd())
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            # So many signals leave each little memory, so the one that changes goes to the disk.
            wide = SOURCE.replace("p : Pair;", "p : ARRAY[1..500] OF Pair;")
            sim = libst.Simulator(libst.Project.from_text(wide))
            sim.record()
            self.assertRaises(libst.ArgumentError, sim.finish_stream)
            self.assertRaises(libst.FileError, sim.stream_recording, "absent/run.vcd")
            sim.stream_recording(Path("run.vcd"))
            Path("elsewhere").mkdir()
            os.chdir("elsewhere")
            sim.run(scans)
            sim.finish_stream()
            trace = libst.Trace.read("../run.vcd")
        np.testing.assert_array_equal(trace["n"].values, np.arange(scans) + 1)
        self.assertEqual(trace.end, sim.time)

    def test_changes_may_mix_numbers_and_have_gaps(self):
        for values in [0, 2.5, None, 3], [None, 1, 2**64 - 1]:
            changes = [(dt.timedelta(seconds=n), value) for n, value in enumerate(values)]
            found = dict(libst.Trace.from_changes({"x": changes})["x"])
            self.assertEqual([found.get(time) for time, _ in changes], values)

    def test_changes_drive_a_simulator(self):
        sim = simulator()
        sim.drive(libst.Trace.from_changes({"d": [("0s", 1), ("20ms", 2)]}, end="50ms"))
        sim.run()
        self.assertEqual((sim.scans, sim["n"]), (5, 2))

    def test_times_of_several_signals(self):
        changes = {"a": [("0s", 1), ("2s", 2)], "b": [("1s", 3), ("2s", 4)]}
        frame = libst.Trace.from_changes(changes).to_pandas()
        self.assertEqual(frame.index.seconds.tolist(), [0, 1, 2])
        self.assertEqual(frame.fillna(0).to_numpy().tolist(), [[1, 0], [1, 3], [2, 4]])

    def test_report(self):
        entry = libst.ReportEntry("the same twice", trace=self.trace, overlay=self.trace)
        told = libst.ReportEntry("told", values=[libst.TestValue("n", "1234567", None, 0)])
        page = libst.report_html("Title", [entry, told])
        self.assertTrue("the same twice" in page and "1234567" in page)
