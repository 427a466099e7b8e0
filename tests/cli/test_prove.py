"""stc prove: verdicts, inputs, saved runs, and a solver that misbehaves."""

import json
import os
import subprocess
import unittest

from command import ROOT, StcTest

PLANT = """
TYPE Mode : (Off, Hand, Auto); END_TYPE
TYPE Order : STRUCT go : BOOL; n : ARRAY[1..2] OF SINT; END_STRUCT; END_TYPE
VAR_GLOBAL sensed : INT; preset : INT := 5; counted : INT; END_VAR

FUNCTION_BLOCK Kinds
VAR_INPUT
    m : Mode; r : INT(1..9); s : STRING[4]; t : TIME; o : Order; x : REAL; l : LWORD;
    day : DATE; clock : TOD; stamp : DT;
END_VAR
VAR_IN_OUT shared : INT; END_VAR
VAR_EXTERNAL sensed, preset, counted : INT; END_VAR
VAR_OUTPUT high : BOOL; END_VAR
    high := sensed > preset; counted := counted + 1; shared := shared + 1;
END_FUNCTION_BLOCK

FUNCTION_BLOCK Delay
VAR_INPUT go : BOOL; END_VAR
VAR_OUTPUT q : BOOL; n : INT; END_VAR
VAR t : TON; END_VAR
    t(IN := go, PT := T#2s); q := t.Q;
    IF go AND n < 30 THEN n := n + 1; END_IF;
    //#ASSERT n < 20
END_FUNCTION_BLOCK

FUNCTION Ratio : INT VAR_INPUT a, b : INT; END_VAR Ratio := a / b; END_FUNCTION
"""

LOCATED = """
FUNCTION_BLOCK Inner VAR i AT %I* : BOOL; END_VAR END_FUNCTION_BLOCK
PROGRAM Main VAR f : Inner; b AT %IX0.1 : BOOL; y AT %QX0.0 : BOOL; END_VAR
    f(); y := f.i AND b AND %IW2 = 77;
END_PROGRAM
"""

CONFIGURATION = """
PROGRAM P VAR i AT %IX0.0 : BOOL; o : BOOL; t : TON; END_VAR t(IN := i, PT := T#1s); o := t.Q;
END_PROGRAM
CONFIGURATION C RESOURCE R ON PLC TASK Slow(INTERVAL := T#50ms, PRIORITY := 1);
PROGRAM p1 WITH Slow : P; END_RESOURCE END_CONFIGURATION
"""

SCL = """
FUNCTION_BLOCK "My Motor"
VAR_INPUT "start it" : Bool; END_VAR VAR_OUTPUT run : Bool; END_VAR
BEGIN #run := #"start it" AND "Tags".enabled; END_FUNCTION_BLOCK
DATA_BLOCK "Tags" VAR enabled : Bool; END_VAR BEGIN END_DATA_BLOCK
"""

FAULTY_START = """
FUNCTION_BLOCK Part VAR n : INT; END_VAR
METHOD FB_init : BOOL VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR n := 1 / n; END_METHOD
END_FUNCTION_BLOCK
PROGRAM Main VAR p : Part; END_VAR p(); END_PROGRAM
"""

# It holds, and only a solver can show that.
SUMS = "PROGRAM Main VAR_INPUT a, b : DINT; END_VAR VAR s : DINT; END_VAR s := a + b; END_PROGRAM"
DELAY = ("--pou", "Delay")


class Prove(StcTest):
    def setUp(self):
        super().setUp()
        self.source("plant.st", PLANT)

    def source(self, name, text, *options):
        self.write(name, text)
        self.paths = (name, *options)

    def prove(self, status, *arguments, **options):
        return self.json(status, "prove", *self.paths, *arguments, **options)["results"]

    def replay(self, *arguments, status=1):
        """The results, once each saved run has done under stc test what it did for the prover."""
        results = self.prove(status, *arguments, "--save", "runs")
        runs = [result for result in results if "run" in result]
        tests = self.json(status, "test", *self.paths, "runs")["tests"]
        self.assertEqual(len(tests), len(runs))
        for result in runs:
            (test,) = (test for test in tests if test["group"] == result["run"]["file"])
            self.assertEqual(test["ok"], result["verdict"] == "proved", test)
            if not test["ok"] and "initialising" not in (result["reason"] or ""):
                self.assertIn(f"(scan {result['run']['scans'] - 1})", test["message"])
        return results

    def assert_verdicts(self, results, *verdicts):
        self.assertEqual(tuple(result["verdict"] for result in results), verdicts)

    def test_each_kind_of_property(self):
        results = self.replay(
            *DELAY,
            *("--always", "q --> go", "--never", "q", "--reachable", "q"),
            *("--reachable", "q AND NOT go", "--no-faults", "--assertions"),
            *("--response", "q OR NOT go within 2s of go"),
            *("--response", "q OR NOT go within 1990ms of go"),
            *("--always", "n >= PREV(n) AND n <= OLD(n) + 1"),
        )
        self.assertEqual(
            [(result["verdict"], result.get("run", {}).get("scans")) for result in results],
            [
                ("proved", None),
                ("violated", 201),
                ("proved", 201),
                ("violated", None),
                ("proved", None),
                ("violated", 20),
                ("proved", None),
                ("violated", 200),
                ("proved", None),
            ],
        )

    def test_inputs_of_each_type_can_be_replayed(self):
        conditions = [
            *("m = Auto", "s = 'a$'b'", "t = T#5s", "o.go AND o.n[2] = -7", "x <> x"),
            *("l = 16#FFFFFFFFFFFFFFF1", "high", "shared = 5 AND PREV(shared) = 5"),
            *("day > D#2020-01-01", "clock > TOD#23:59:58", "stamp > DT#2100-01-01-00:00:00"),
        ]
        arguments = [word for condition in conditions for word in ("--never", condition)]
        for dialect in ("iec", "codesys"):
            with self.subTest(dialect):
                self.source("plant.st", PLANT, "--dialect", dialect)
                results = self.replay("--pou", "Kinds", *arguments)
                self.assert_verdicts(results, *["violated"] * len(conditions))

    def test_inputs_keep_to_their_types(self):
        self.prove(
            0,
            *("--pou", "Kinds", "--dialect", "codesys", "--always", "r >= 1 AND r <= 9"),
            *("--always", "m = Off OR m = Hand OR m = Auto"),
            *("--always", "clock <= TOD#23:59:59.999"),
        )

    def test_only_unwritten_globals_without_a_value_are_inputs(self):
        inputs = self.prove(0, "--pou", "Kinds", "--always", "preset = 5")[0]["inputs"]
        self.assertEqual({"sensed", "preset", "counted"} & set(inputs), {"sensed"})

    def test_a_global_that_only_a_late_pass_reads_is_an_input(self):
        text = """VAR_GLOBAL sensed : BOOL; END_VAR
            PROGRAM Main VAR_INPUT k : INT(0..120); END_VAR VAR q : BOOL; i : INT; END_VAR
            FOR i := 1 TO k DO IF i = 100 THEN q := sensed; END_IF END_FOR END_PROGRAM"""
        self.source("loop.st", text, "--dialect", "codesys")
        self.assertEqual(self.replay("--never", "q")[0]["inputs"], ["k", "sensed"])

    def test_a_global_too_large_to_be_free_rules_out_a_proof(self):
        text = """VAR_GLOBAL table : ARRAY[1..30000] OF INT; END_VAR
            PROGRAM Main VAR q : BOOL; END_VAR q := table[7] = 3; END_PROGRAM"""
        self.source("table.st", text, "--dialect", "codesys")
        self.assertIn("'table' seems to be an input", self.prove(3, "--never", "q")[0]["reason"])
        self.prove(0, "--never", "q", "--fixed", "table")
        self.prove(1, "--never", "q", "--fixed", "table", "--free", "table[7]")

    def test_a_proof_names_the_bounds_of_an_open_array(self):
        text = """FUNCTION Last : DINT VAR_IN_OUT a : ARRAY[*] OF INT; END_VAR
            Last := UPPER_BOUND(a, 1); END_FUNCTION"""
        self.source("open.st", text)
        (result,) = self.prove(0, "--pou", "Last", "--always", "Last = 9")
        self.assertIn("0..9 only", result["reason"])

    def test_free_and_fixed(self):
        self.prove(1, "--pou", "Kinds", "--always", "preset = 5", "--free", "preset")
        self.prove(0, "--pou", "Kinds", "--never", "high", "--fixed", "sensed")

    def test_located_inputs(self):
        self.source("located.st", LOCATED, "--dialect", "codesys")
        (step,) = self.replay("--never", "y")[0]["run"]["steps"]
        self.assertEqual(step["set"], {"f.i": "TRUE", "b": "TRUE", "%IW2": "77"})

    def test_a_configuration_keeps_its_cycle(self):
        self.source("configuration.st", CONFIGURATION)
        self.assertEqual(self.replay("--never", "p1.o")[0]["run"]["scans"], 21)

    def test_scl(self):
        self.source("motor.scl", SCL)
        (result,) = self.replay("--pou", "My Motor", "--never", "run")
        self.assertEqual(result["inputs"], ['"start it"', "Tags.enabled"])

    def test_a_pointer_cannot_be_free(self):
        text = "PROGRAM Main VAR_INPUT p : POINTER TO INT; END_VAR ; END_PROGRAM"
        self.source("pointer.st", text, "--dialect", "codesys")
        self.assertIn("'p' is a pointer", self.prove(3, "--always", "p = 0")[0]["reason"])
        self.prove(0, "--always", "p = 0", "--fixed", "p")

    def test_properties_from_a_file_name_their_entry(self):
        def invariant(condition):
            pattern = {"pattern_id": "pattern-invariant", "pattern_params": {"1": condition}}
            return {"property": {"job_req": "pattern", "entry_point": "Delay", **pattern}}

        conditions = ["instance.n != 31;", "instance.nope", "instance.q == FALSE"]
        self.write("task.json", json.dumps([invariant(condition) for condition in conditions]))
        results = self.replay("--properties", "task.json")
        self.assert_verdicts(results, "proved", "unknown", "violated")
        self.assertEqual([result["malformed"] for result in results], [False, True, False])

    def test_repeatability(self):
        self.source(
            "door.st",
            """PROGRAM Door VAR_INPUT push, kick : BOOL; END_VAR
            VAR open, shut, broken : BOOL; END_VAR
            broken := broken OR kick AND open; open := push AND NOT broken; shut := NOT open;
            END_PROGRAM""",
        )
        pattern = {"job_req": "pattern", "pattern_id": "pattern-repeatability"}
        conditions = ["shut", "broken", "open", "open AND broken"]
        task = [{"property": {**pattern, "pattern_params": {"1": each}}} for each in conditions]
        self.write("task.json", json.dumps(task))
        results = self.prove(1, "--properties", "task.json")
        self.assert_verdicts(results, "proved", "proved", "unknown", "violated")
        self.assertIn("stay within reach", results[2]["reason"])

    def test_a_long_loop_is_no_runaway_but_an_endless_one_is(self):
        loop = """PROGRAM Main VAR_INPUT go : BOOL; END_VAR VAR i : DINT; END_VAR
            i := 0; WHILE go AND i {} DO i := i + 2; END_WHILE END_PROGRAM"""
        self.source("endless.st", loop.format("<> 1"))
        (result,) = self.prove(1, "--no-faults", "--timeout", "10m")
        self.assertEqual(result["run"]["steps"], [{"set": {"go": "TRUE"}, "scans": 1}])
        self.source("long.st", loop.format("< 20000000"))
        self.prove(3, "--no-faults", "--timeout", "500ms")

    def test_a_negated_or_absolute_input_has_few_classes(self):
        self.source(
            "band.st",
            """PROGRAM Band VAR_INPUT x : REAL; END_VAR VAR near, low : BOOL; END_VAR
            near := ABS(x) < 2.0; low := -x > 1.5; END_PROGRAM""",
        )
        results = self.replay(
            *("--methods", "states", "--always", "near --> x > -2.0", "--never", "near AND low")
        )
        self.assert_verdicts(results, "proved", "violated")

    def test_a_loop_is_followed_further_when_a_solver_gets_to_its_end(self):
        self.source(
            "loop.st",
            """PROGRAM Main VAR_INPUT n : USINT; END_VAR VAR i : USINT; END_VAR
            i := 0; WHILE i < n MOD 32 DO i := i + 1; END_WHILE END_PROGRAM""",
        )
        results = self.prove(
            1, "--always", "i < 32", "--always", "i < 31", "--methods", "induction"
        )
        self.assert_verdicts(results, "proved", "violated")

    def test_assumptions(self):
        self.prove(0, *DELAY, "--never", "q", "--assume", "go <> PREV(go)")
        self.prove(0, *DELAY, "--always", "n <= 5", "--assume", "n = 5 --> NOT go")
        results = self.prove(
            3, *DELAY, "--never", "q", "--reachable", "q", "--assume", "go", "--assume", "NOT go"
        )
        self.assertEqual([("contradictory" in result["reason"]) for result in results], [True] * 2)

    def test_faults(self):
        results = self.replay("--pou", "Ratio", "--no-faults", "--always", "10 / a > -20")
        self.assertIn("division by zero at plant.st:", results[0]["reason"])
        self.assertEqual(results[1]["reason"], "division by zero in the condition")

    def test_a_fault_while_initialising(self):
        self.source("start.st", FAULTY_START, "--dialect", "codesys")
        results = self.replay("--no-faults", "--always", "TRUE", "--html", "page.html")
        self.assert_verdicts(results, "violated", "unknown")
        for result in results:
            self.assertEqual(result["reason"], "division by zero at start.st:3 while initialising")

    def test_the_scenario_comes_without_save(self):
        run = self.prove(1, *DELAY, "--never", "q")[0]["run"]
        self.assertIsNone(run["file"])
        self.write("mine.test.json", json.dumps(run["scenario"]))
        self.assertIn("(scan 200)", self.text(1, "test", "plant.st", "mine.test.json")[0])
        self.assertIn("--save", self.text(1, "prove", "plant.st", *DELAY, "--never", "q")[0])

    def test_saving_removes_stale_runs_and_spares_the_users_files(self):
        saving = (*DELAY, "--save", "runs")
        self.prove(1, *saving, *["--never", "q"] * 4)
        runs = self.folder / "runs"
        (runs / "property-3.test.json").rename(runs / "property-9.test.json")
        edited = (runs / "property-2.test.json").read_text().replace("never q", "mine")
        self.write("runs/property-2.test.json", edited)

        self.prove(0, *saving, "--no-faults")
        left = sorted(path.name for path in runs.iterdir())
        self.assertEqual(left, ["property-2.test.json", "property-9.test.json"])
        answer = self.json(2, "prove", "plant.st", *saving, *["--never", "q"] * 2)
        self.assertIn("will not overwrite 'runs/property-2.test.json'", answer["error"])
        self.assertEqual((runs / "property-2.test.json").read_text(), edited)

    def test_a_solver_that_misbehaves(self):
        self.source("sums.st", SUMS)
        for script, reason in [
            (None, "cannot run the solver"),
            ("kill -SEGV $$", "killed by signal 11"),
            ("echo broken >&2; exit 1", "st-solve failed: broken"),
            ("echo this is not an answer at all; exec sleep 100", "cannot be read"),
            ("exec sleep 100", "the time ran out"),
        ]:
            with self.subTest(script):
                if script:
                    self.write("solver", f"#!/bin/sh\n{script}\n")
                    (self.folder / "solver").chmod(0o755)
                (result,) = self.prove(
                    3,
                    *("--always", "s - b = a", "--methods", "induction,bounded"),
                    *("--timeout", "300ms" if "time" in reason else "30s"),
                    environment={"ST_SOLVE": "./solver"},
                )
                self.assertIn(reason, result["reason"])

    def test_spacer_takes_tests_of_single_bits(self):
        self.source(
            "bits.st",
            """PROGRAM Bits VAR_INPUT w : WORD; END_VAR VAR a, b : INT; END_VAR
            IF w.3 AND a < 500 THEN a := a + 1; b := b + 2; END_IF; END_PROGRAM""",
        )
        (result,) = self.prove(0, "--always", "b = 2 * a", "--methods", "spacer")
        self.assertEqual(result["method"], "spacer")

    def test_nothing_is_concluded_past_a_block_without_a_body(self):
        self.source(
            "log.scl",
            """FUNCTION_BLOCK Logs VAR_INPUT go : Bool; END_VAR VAR_OUTPUT q : Bool; END_VAR
            VAR write : DataLogWrite; id : DWord; END_VAR
            BEGIN IF #go THEN #write(REQ := TRUE, ID := #id); #q := TRUE; END_IF;
            END_FUNCTION_BLOCK""",
            *("--pou", "Logs", "--timeout", "200ms"),
        )
        for result in self.prove(3, "--never", "q", "--reachable", "q", "--no-faults"):
            self.assertEqual(result["verdict"], "unknown")
            self.assertIn("DataLogWrite", result["reason"])
        self.prove(0, "--never", "q", "--assume", "NOT go")

    def test_wrong_usage(self):
        for arguments, message in [
            ([], "nothing to prove"),
            (["--always", "nope"], "'nope' is not declared"),
            (["--always", "q", "--assume", "n"], "must be BOOL"),
            (["--always", "q", "--free", "nope"], "unknown variable 'nope'"),
            (["--response", "q after go"], "EFFECT within TIME of CAUSE"),
            (["--always", "q", "--timeout", "0s"], "more than 0"),
            (["--always", "q", "--methods", "luck"], "no method 'luck'"),
            (["--always", "q", "--save", "plant.st"], "cannot use the folder"),
        ]:
            self.refused(["prove", "plant.st", *DELAY, *arguments], message)

    def test_the_example(self):
        plant = ROOT / "examples/plants/starter/plant.st"
        for condition, start in [
            ("NOT (star AND delta)", "proved\n"),
            ("NOT delta", "violated\n{"),
        ]:
            command = [os.environ["PROVE_INTERLOCK"], plant, condition]
            out = subprocess.run(command, capture_output=True, text=True).stdout
            self.assertTrue(out.startswith(start), out)


if __name__ == "__main__":
    unittest.main()
