"""Python functions in place of ST bodies."""

import gc
import tempfile
import unittest
from pathlib import Path

import libst

SOURCE = """FUNCTION_BLOCK Counter VAR_OUTPUT calls : INT; END_VAR END_FUNCTION_BLOCK
PROGRAM main VAR a, b : Counter; END_VAR a(); a(); b(); END_PROGRAM"""


def count(call):
    call.state["calls"] = call["calls"] = call.state.get("calls", 0) + 1


class Hosts(unittest.TestCase):
    def setUp(self):
        self.project = libst.Project.from_text(SOURCE)

    def simulator(self, function):
        libst.set_host_function(self.project, "Counter", function)
        return libst.Simulator(self.project)

    def test_each_instance_has_its_state(self):
        hosted, plain = self.simulator(count), self.simulator(None)
        gc.collect()
        hosted.run(3)
        plain.run(3)
        self.assertEqual((hosted["a.calls"], hosted["b.calls"], plain["a.calls"]), (6, 3, 0))

    def test_an_exception_comes_out_of_the_run(self):
        sim = self.simulator(lambda call: 1 / 0)
        self.assertRaises(ZeroDivisionError, sim.step)
        self.assertEqual(sim.fault.kind, "host")

    def test_an_exception_comes_out_of_an_initial_value(self):
        self.project.set_source(
            "main.st",
            """FUNCTION Counter : INT END_FUNCTION
            FUNCTION_BLOCK Early METHOD FB_init : BOOL
            VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR Counter(); END_METHOD
            END_FUNCTION_BLOCK PROGRAM main VAR e : Early; END_VAR END_PROGRAM""",
        )
        self.assertRaises(ZeroDivisionError, self.simulator, lambda call: 1 / 0)

    def test_a_call_knows_its_instance(self):
        seen = []
        sim = self.simulator(lambda call: seen.append((call.instance, call.variables)))
        sim.step()
        self.assertEqual(seen, [(sim.find(name).instance, {"calls": 0}) for name in "aab"])

    def test_an_exception_fails_a_scenario(self):
        self.simulator(lambda call: self.project.remove_source("main.st"))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.test.json").write_text(
                '{"version": 1, "scenarios": [{"name": "counts",'
                '"steps": [{"expect": "a.calls > 0", "within": "1s"}]}]}'
            )
            [result] = libst.Tests(self.project, folder).run().tests
        self.assertIn("cannot use a project", result.message)

    def test_a_call_ends_with_its_function(self):
        calls = []
        self.simulator(calls.append).step()
        self.assertRaises(libst.ArgumentError, lambda: calls[0]["calls"])

    def test_what_it_returns_is_a_functions_result(self):
        project = libst.Project.from_text(
            """FUNCTION Adc : INT VAR_INPUT channel : INT; END_VAR END_FUNCTION
            PROGRAM Log VAR log : INT; END_VAR END_PROGRAM
            PROGRAM main VAR a, b : INT; END_VAR a := Adc(3); b := Adc(0); Log(); END_PROGRAM"""
        )

        def adc(call):
            call["Adc"] = -1
            return call["channel"] * 2 or None

        libst.set_host_function(project, "adc", adc)
        libst.set_host_function(project, "Log", lambda _: "no result")
        sim = libst.Simulator(project, "main")
        sim.step()
        self.assertEqual((sim["a"], sim["b"]), (6, -1))

    def test_memory(self):
        project = libst.Project.from_text(
            """FUNCTION Swap : BOOL VAR_INPUT p : POINTER TO WORD; END_VAR END_FUNCTION
            PROGRAM main VAR w : WORD := 16#1234; END_VAR Swap(ADR(w)); END_PROGRAM"""
        )
        libst.set_host_function(
            project, "Swap", lambda c: c.write_memory(c["p"], c.read_memory(c["p"], 2)[::-1])
        )
        sim = libst.Simulator(project)
        sim.step()
        self.assertEqual(sim["w"], 0x3412)
