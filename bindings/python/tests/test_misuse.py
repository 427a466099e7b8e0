"""What once crashed or hung the interpreter, or gave a wrong value, and what Ctrl-C ends."""

import contextlib
import copy
import datetime as dt
import gc
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from functools import partial
from pathlib import Path

import libst
import numpy as np
import pandas as pd

SOURCE = """TYPE Note : STRUCT text : STRING; r : LREAL; END_STRUCT; END_TYPE
FUNCTION_BLOCK Probe END_FUNCTION_BLOCK
PROGRAM main VAR n : LINT; span : LTIME; stamp : LDT; spans : ARRAY[1..2] OF LTIME; note : Note;
    probe : Probe; END_VAR
probe();
n := n + 1;
END_PROGRAM"""


class Case(unittest.TestCase):
    def setUp(self):
        self.project = libst.Project.from_text(SOURCE)
        self.sim = libst.Simulator(self.project, debugging=True)

    def hosted(self, function):
        libst.set_host_function(self.project, "Probe", function)
        return libst.Simulator(self.project, engine="interp")

    def trace(self):
        self.sim.record()
        self.sim.run(3)
        return self.sim.take_trace()


class Values(Case):
    def test_times_keep_their_nanoseconds(self):
        for path, value, expected in [
            ("span", np.timedelta64(1500, "ns"), '"LTIME#1us500ns"'),
            ("span", pd.Timedelta(1500), '"LTIME#1us500ns"'),
            ("span", np.timedelta64(2, "m"), '"LTIME#2m"'),
            ("stamp", pd.Timestamp(1), '"LDT#1970-01-01-00:00:00.000000001"'),
            ("spans", np.array([1, 2], "m8[ns]"), '["LTIME#1ns","LTIME#2ns"]'),
        ]:
            self.sim[path] = value
            self.assertEqual(self.sim.find(path).to_json(), expected)
        self.sim.run(np.timedelta64(50, "ns"))
        self.assertEqual(self.sim.scans, 1)

    def test_a_nan_leaves_the_text_beside_it_alone(self):
        self.sim["note"] = {"text": "a$Nb\n\\", "r": math.nan}
        self.assertEqual(self.sim["note.text"], "a$Nb\n\\")
        self.assertTrue(math.isnan(self.sim["note.r"]))

    def test_what_would_change_on_the_way_is_refused(self):
        for path, value in [
            ("n", np.timedelta64(5, "ns")),
            ("n", 10**5000),
            ("span", np.timedelta64("NaT")),
            ("span", np.timedelta64(1, "M")),
            ("span", dt.timedelta.max),
            ("span", dt.timedelta(-1)),
            ("stamp", pd.Timestamp(0, tz="UTC")),
            ("note.text", "a\0b"),
            ("note.text", "\udc80"),
            ("note", {"text": "a\0b"}),
        ]:
            self.assertRaises(ValueError, self.sim.force, path, value)
        self.assertFalse(self.sim.variables.is_forced)
        self.assertRaises(TypeError, self.sim.run, np.float32(2.5))

    def test_no_time_for_a_proof_is_not_the_default(self):
        with self.assertRaisesRegex(libst.ArgumentError, "more than 0"):
            libst.Prover(self.project, timeout=dt.timedelta(0))

    def test_a_matching_serves_twice(self):
        first, second = self.trace(), self.trace()
        matching = libst.Matching(signals=iter(["span"]))
        for _ in range(2):
            self.assertEqual(len(libst.compare(first, second, matching).signals), 1)

    def test_only_the_package_makes_its_objects(self):
        self.assertRaises(TypeError, libst.Variable, self.sim, [])
        self.assertRaises(AttributeError, libst.report_html, "title", tests=[])
        self.assertRaises(libst.ArgumentError, libst.Signal, self.trace(), 99)
        for held in (self.project, self.sim.find("n"), self.sim.snapshot(), self.trace()):
            self.assertRaises(TypeError, pickle.dumps, held)


class Lifetimes(Case):
    def test_a_finalizer_in_a_cycle_may_use_its_simulator(self):
        seen = []

        class Rig:
            def __del__(self):
                self.sim.run(3)
                seen.append(self.sim["n"])

        rig = Rig()
        rig.itself, rig.sim = rig, libst.Simulator(self.project)
        del rig
        gc.collect()
        self.assertEqual(seen, [3])

    def test_a_call_cannot_be_copied(self):
        self.assertRaises(TypeError, self.hosted(copy.copy).step)

    def test_a_handler_may_leave_its_block(self):
        block, pauses = contextlib.ExitStack(), []

        def handler(pause):
            pauses.append(pause)
            with contextlib.suppress(libst.ArgumentError):
                block.close()
            gc.collect(0)
            return "step"

        block.enter_context(libst.pausing(self.sim, handler, first="step"))
        self.sim.run(2)
        self.assertEqual(len(pauses), 4)

    def test_targets_may_come_from_the_project(self):
        tests = libst.Tests(self.project)
        with self.assertRaises(libst.Error):
            tests.mutate(self.project.files[n].name + "x" for n in [0])

    def test_a_fork_has_its_own_simulator(self):
        sim = libst.Simulator(self.project, engine="jit")

        def work():
            sim.run(5)
            sys.exit(sim["n"] + len(self.project.check()))

        child = multiprocessing.get_context("fork").Process(target=work)
        child.start()
        child.join()
        sim.step()
        self.assertEqual((child.exitcode, sim["n"]), (5, 1))

    def test_numpy_and_pandas_are_optional(self):
        script = f"""import sys; sys.modules["numpy"] = sys.modules["pandas"] = None
import libst
sim = libst.Simulator(libst.Project.from_text({SOURCE!r}))
sim.record("n"); sim.run(2); trace = sim.take_trace()
print([value for _, value in trace["n"]])
trace["n"].values"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
        self.assertEqual(done.stdout, b"[1, 2]\n")
        self.assertIn(b"ModuleNotFoundError: import of numpy", done.stderr)


def ctrl_c():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


class CtrlC(Case):
    def setUp(self):
        super().setUp()
        # A test runner in the background starts with the signal ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)

    def test_in_a_host_function_the_scan_finishes(self):
        sim = self.hosted(lambda call: call.scan == 5 and ctrl_c())
        self.assertRaises(KeyboardInterrupt, sim.run, 10**9)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)
        sim.step()
        self.assertEqual((sim.fault, sim["n"]), (None, sim.scans))

    def test_a_second_one_ends_the_host_function(self):
        sim = self.hosted(lambda call: [ctrl_c(), ctrl_c(), threading.Event().wait()])
        self.assertRaises(KeyboardInterrupt, sim.step)
        self.assertEqual(sim.fault.kind, "host")

    def test_it_ends_a_proof(self):
        prover = libst.Prover(
            libst.Project.from_text("PROGRAM p VAR n : LINT; END_VAR n := n + 1; END_PROGRAM"),
            timeout="1h",
            methods=["bounded"],
        )
        threading.Timer(0.1, ctrl_c).start()
        self.assertRaises(KeyboardInterrupt, prover.prove, "always", "n >= 0")

    def test_it_leaves_a_call_to_finish_by_itself(self):
        for action in (
            self.project.check,
            partial(libst.lint, self.project),
            partial(libst.Index, self.project),
        ):
            # The call waits for the project, as it would for a long analysis.
            with self.subTest(action), self.project._using():
                threading.Timer(0.02, ctrl_c).start()
                self.assertRaises(KeyboardInterrupt, action)
        self.assertEqual(self.project.check(), [])

    def test_it_ends_the_wait_for_a_file(self):
        def interrupt(pipe, heard):
            with pipe.open("w"):
                ctrl_c()
                heard.wait()

        for read, name in (
            (libst.Project, "a.st"),
            (libst.Trace.read, "a.csv"),
            (libst.Table, "a.csv"),
        ):
            with self.subTest(read), tempfile.TemporaryDirectory() as folder:
                pipe, heard = Path(folder, name), threading.Event()
                os.mkfifo(pipe)
                threading.Thread(target=interrupt, args=(pipe, heard), daemon=True).start()
                self.assertRaises(KeyboardInterrupt, read, pipe)
                heard.set()
