"""What each step of a scenario means, and what a failure says."""

import unittest

from rig import START, ScenarioTest

ONE_SCAN = {"scans": 1}


class Steps(ScenarioTest):
    def test_set_and_expect_run_no_scan(self):
        self.assertEqual(self.passes(START, {"expect": "start AND NOT motor"})["scans"], 0)

    def test_set_writes_once(self):
        self.passes({"set": {"scans": 10}}, {"scans": 2}, {"expect": "scans = 12"})

    def test_conditions_over_time(self):
        steps = [START, {"run": "1h"}]
        always = ["start --> starts = OLD(starts) + 1", "WITHIN(late, T#1s, motor)"]
        self.passes(*steps, always=always)
        failure = self.fails(*steps, always="WITHIN(late, T#990ms, motor AND NOT PREV(motor))")
        self.assertIn("false at 990ms (scan 99)", failure["message"])
        self.assertEqual([value["path"] for value in failure["values"]], ["late", "motor"])

    def test_the_file_sets_values_and_sizes(self):
        self.write(
            "size.st",
            "FUNCTION Size : DINT VAR_INPUT more : INT; END_VAR VAR_IN_OUT a : ARRAY[*] OF INT;\n"
            "END_VAR Size := UPPER_BOUND(a, 1) + a[0] + more; END_FUNCTION",
        )
        file = {"pou": "Size", "set": {"a": [10, 0, 0], "more": 100}}
        self.passes(ONE_SCAN, {"expect": "Size = 112"}, file=file)

    def test_values_of_every_form(self):
        values = {
            "mode": "Busy",
            "name": 'a "é"\\',
            "big": 2**64 - 1,
            "points": [{"x": 1}, {"y": 2}],
            "delay.PT": "2s",
        }
        self.passes(
            {"set": values},
            {"expect": "mode = Busy AND name = 'a \"é\"\\' AND big = 16#FFFF_FFFF_FFFF_FFFF"},
            {"expect": {"points[1].x": 1, "points[2].y": 2, "delay.PT": "T#2s"}},
        )

    def test_conditions_that_differ_only_in_case(self):
        steps = [{"set": {"name": "a"}}, {"expect": "name = 'a'"}, {"expect": "name = 'A'"}]
        self.assertEqual(self.fails(*steps)["line"], 4)

    def test_force_holds_until_release(self):
        for release in ("motor", ["motor"]):
            self.passes(
                START,
                {"force": {"motor": False}},
                {"expect": "NOT motor AND NOT late", "during": "2s"},
                {"release": release},
                {"expect": "motor", "within": "10ms"},
            )

    def test_run_covers_the_scans_that_are_due(self):
        self.passes({"run": "25ms"}, {"expect": "scans = 3"})
        self.passes({"run": "1s"}, {"expect": "scans = 4"}, file={"cycle": "250ms"})

    def test_within_stops_at_once_and_is_exact(self):
        self.assertEqual(self.passes(START, {"expect": "late", "within": "1h"})["scans"], 101)
        self.passes(START, {"expect": "late", "within": "1010ms"})
        self.fails(START, {"expect": "late", "within": "1s"})

    def test_within_judges_only_after_a_scan(self):
        self.fails({"expect": "scans = 0", "within": "1s"})

    def test_during_sees_a_single_scan(self):
        self.passes({"expect": "scans <> 101", "during": "1s"})
        self.assertEqual(self.fails({"expect": "scans <> 100", "during": "1s"})["time"], "990ms")

    def test_always_covers_every_kind_of_step(self):
        for step in (
            {"run": "1s"},
            {"scans": 9},
            {"expect": "scans = 5", "within": "1s"},
            {"expect": "NOT motor", "during": "1s"},
            {"ramp": {"level": [0, 1]}, "over": "1s"},
            {"pulse": {"stop": True}, "for": "1s"},
            {"fault": "any", "within": "1s"},
        ):
            with self.subTest(step=step):
                result = self.fails(step, always=["NOT late", "scans <> 5"])
                self.assertEqual((result["condition"], result["scans"]), ("scans <> 5", 5))
        self.fails({"run": "1s"}, file={"always": "scans <> 5"})

    def test_ramp_goes_from_first_to_last(self):
        ramp = {"ramp": {"level": [10, 0]}, "over": "110ms"}
        self.passes(ramp, {"expect": {"sum": 55, "level": 0, "scans": 11}})
        self.passes({"ramp": {"count": [0, 1]}, "over": "40ms"}, {"expect": "sum = 2"})

    def test_ramp_until(self):
        ramp = {"ramp": {"level": [0, 10]}, "over": "110ms"}
        self.passes({**ramp, "until": "sum > 5"}, {"expect": "level = 3"})
        self.assertIn("end of the ramp", self.fails({**ramp, "until": "sum > 55"})["message"])

    def test_pulse_gives_the_value_back(self):
        self.passes({"pulse": {"start": True}}, {"run": "1s"}, {"expect": "starts = 1"})
        self.passes(
            {"set": {"level": 1, "name": "old"}},
            {"pulse": {"level": 3, "name": "new"}, "for": "50ms"},
            {"expect": {"sum": 15, "level": 1, "name": "'old'"}},
        )

    def test_tolerances(self):
        for name, value, wanted, tolerance, status in (
            ("level", 1.25, 1, 0.25, 0),
            ("level", 0.75, 1, 0.25, 0),
            ("level", 1.3, 1, 0.25, 1),
            ("level", 0.7, 1, 0.25, 1),
            ("level", "NaN", 1, 0.25, 1),
            ("level", -205, -200, "3%", 0),
            ("level", -205, -200, "2%", 1),
            ("count", 0, 1, 2, 0),
            ("count", 4, 1, 2, 1),
            ("delay.PT", "0ms", "T#10ms", "T#20ms", 0),
            ("delay.PT", "31ms", "T#10ms", "20ms", 1),
        ):
            with self.subTest(name=name, value=value, tolerance=tolerance):
                expect = {"expect": {name: wanted}, "tolerance": tolerance}
                self.outcome(status, {"set": {name: value}}, expect)

    def test_cases(self):
        steps = [{"set": {"level": "${x}"}}, {"scans": "${n}"}, {"expect": "sum = ${x} * 2"}]
        results = self.fails(*steps, cases=[{"x": 1.5, "n": 2}, {"x": 1, "n": 3}])
        self.assertEqual(
            [(r["name"], r["ok"], r["condition"]) for r in results],
            [("it [x=1.5, n=2]", True, None), ("it [x=1, n=3]", False, "sum = 1 * 2")],
        )
        self.assertEqual(
            self.passes(*steps, name="${n} of them", cases=[{"x": 1, "n": 2}])["name"], "2 of them"
        )

    def test_expected_fault(self):
        zero = {"set": {"divisor": 0}}
        self.passes(zero, {"fault": "division"})
        self.passes(zero, {"fault": "any"})
        self.assertIn("division fault", self.fails(zero, {"fault": "index"})["message"])
        self.assertIn("there is none", self.fails({"fault": "any", "within": "1s"})["message"])
        self.fails(zero, ONE_SCAN, {"fault": "division"})

    def test_plant(self):
        self.write(
            "tank.st",
            "FUNCTION_BLOCK Tank VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT level : REAL; END_VAR\n"
            "IF on THEN level := level + 1; END_IF; END_FUNCTION_BLOCK",
        )
        plant = {"plant": {"pou": "Tank", "connect": {"on": "motor"}}}
        self.passes(START, {"scans": 3}, {"expect": "plant.level = 3 AND sum = 3"}, file=plant)
        self.passes(START, {"scans": 3}, {"expect": "level = 0"}, file={"plant": "Tank"})
        self.passes({"set": {"plant.level": 90}}, ONE_SCAN, {"expect": "sum = 90"}, file=plant)

    def test_conditions_use_the_blocks_own_members(self):
        self.write(
            "lamp.st",
            """{attribute 'qualified_only'} TYPE Glow : (Dark, Lit); END_TYPE
            FUNCTION_BLOCK Lamp VAR n : INT; glow : Glow; r : REFERENCE TO INT; END_VAR
            n := n + 1; r REF= n;
            METHOD Twice : INT Twice := 2 * n; END_METHOD
            PROPERTY Count : INT GET Count := n; END_GET END_PROPERTY END_FUNCTION_BLOCK""",
        )
        lamp = {"pou": "Lamp"}
        members = {"expect": {"Twice()": 2, "Count": 1, "THIS^.n": 1, "glow": "Dark"}}
        self.passes(ONE_SCAN, members, {"expect": "Count = 9", "within": "1s"}, file=lamp)
        values = self.fails(ONE_SCAN, {"expect": "r <> n"}, file=lamp)["values"]
        self.assertEqual([value["path"] for value in values], ["n"])

    def test_an_address_in_a_condition_must_be_used(self):
        self.write("io.st", "PROGRAM Io VAR w AT %QW0 : WORD := 2; END_VAR END_PROGRAM")
        self.passes({"expect": "%QX0.1"}, file={"pou": "Io"})
        self.save({"expect": "NOT %QX7.7"}, file={"pou": "Io"})
        self.refused(["test", "."], "does not use %QX7.7")

    def test_the_first_scan_sees_the_plant(self):
        self.write("tank.st", "PROGRAM Tank VAR_OUTPUT level : REAL := 50; END_VAR END_PROGRAM")
        self.passes(ONE_SCAN, {"expect": "sum = 50"}, file={"plant": "Tank"})

    def test_a_property_of_a_missing_type_fails(self):
        self.write(
            "axis.st",
            """FUNCTION_BLOCK Axis PROPERTY Kind : Gone GET END_GET END_PROPERTY
            CASE Kind OF 1: ; END_CASE END_FUNCTION_BLOCK""",
        )
        result = self.fails(ONE_SCAN, {"expect": "TRUE"}, file={"pou": "Axis"})
        self.assertIn("missing fault in axis.st:2", result["message"])

    def test_an_overlay_on_a_missing_type_fails(self):
        self.write(
            "axis.scl",
            """FUNCTION_BLOCK "Axis" VAR host : Gone; view AT host : Byte; b : Byte; END_VAR
            BEGIN #b := #view; END_FUNCTION_BLOCK""",
        )
        result = self.fails(ONE_SCAN, {"expect": "TRUE"}, file={"pou": "Axis"})
        self.assertIn("'host' needs Gone", result["message"])

    def test_a_condition_that_needs_a_missing_block_fails(self):
        self.write("axis.st", "PROGRAM Axis VAR power : MC_Power; END_VAR END_PROGRAM")
        result = self.fails({"expect": "NOT power.Status"}, file={"pou": "Axis"})
        self.assertIn("'power' needs MC_Power, which is missing", result["message"])


class Failures(ScenarioTest):
    def test_names_condition_time_values_and_writers(self):
        result = self.fails(
            START,
            {"force": {"level": 2}},
            {"pulse": {"stop": True}},
            {"expect": "late AND start AND mode = Idle AND level > 0 AND motor", "within": "1s"},
        )
        self.assertEqual((result["file"], result["line"], result["time"]), ("a.test.json", 5, "1s"))
        self.assertEqual(
            result["message"].splitlines(),
            [
                "expected late AND start AND mode = Idle AND level > 0 AND motor within 1s, "
                "but it is still false at 1s (scan 100)",
                "  late = FALSE, last written by rig.st:14 at 1s (scan 100)",
                "  start = TRUE, set by the test in a.test.json:2",
                "  mode = Idle, its initial value",
                "  level = 2.0, forced by the test in a.test.json:3",
                "  motor = TRUE, last written by rig.st:10 at 1s (scan 100)",
                "  it comes true 1 scan later, at 1s10ms (scan 101)",
            ],
        )
        self.assertEqual(
            result["values"][0], {"path": "late", "value": "FALSE", "file": "rig.st", "line": 14}
        )

    def test_the_last_writer_is_not_the_last_scan(self):
        steps = [{"pulse": {"start": True}}, {"pulse": {"stop": True}}, {"run": "1m"}]
        self.assertIn(
            "motor = FALSE, last written by rig.st:8 at 10ms (scan 1)",
            self.fails(*steps, {"expect": "motor"})["message"],
        )

    def test_a_long_aggregate_is_cut_short(self):
        self.write(
            "rows.st",
            "FUNCTION Top : INT VAR_IN_OUT a : ARRAY[*] OF INT; END_VAR Top := a[1]; END_FUNCTION"
            " PROGRAM Rows VAR few : ARRAY[1..2] OF INT; many : ARRAY[1..999] OF INT;"
            " END_VAR few[2] := 7; END_PROGRAM",
        )
        step = {"expect": "Top(few) > Top(many)"}
        values = self.fails(ONE_SCAN, step, file={"pou": "Rows"})["values"]
        shown = {each["path"]: each["value"].replace(" ", "") for each in values}
        self.assertEqual(shown["few"], "[0,7]")
        self.assertRegex(shown["many"], r"^\[[0,]{,300}\.\.\.$")

    def test_a_whole_value_is_set(self):
        result = self.fails({"set": {"points": [{"x": 4}]}}, {"expect": "points[1].x = 5"})
        self.assertIn("before the first scan", result["message"])
        self.assertIn("points[1].x = 4, set by the test in a.test.json:2", result["message"])

    def test_a_fault_names_its_line(self):
        result = self.fails(ONE_SCAN, {"set": {"divisor": 0}}, {"expect": "late", "within": "1s"})
        self.assertIn("division fault in rig.st:16 at 10ms (scan 1)", result["message"])

    def test_a_condition_may_fault(self):
        result = self.fails(ONE_SCAN, {"expect": "points[count].x = 0"})
        self.assertEqual(
            result["message"],
            "index fault in the condition points[count].x = 0 at 0ms (scan 0): "
            "index 0 is out of range 1..2\n  count = 0, its initial value",
        )

    def test_a_fault_in_a_condition_is_not_the_expected_fault(self):
        result = self.fails({"fault": "division"}, always="1 / count = 0")
        self.assertEqual(result["condition"], "1 / count = 0")

    def test_what_judges_scans_needs_a_scan(self):
        for keys in ({"always": "FALSE"}, {"golden": "a.csv"}):
            self.save({"expect": "NOT motor"}, **keys)
            self.assertIn("never judged", self.json(2, "test", ".")["error"])

    def test_a_condition_may_be_spelled_as_in_scl(self):
        self.write(
            "lamp.scl",
            'FUNCTION_BLOCK "Lamp" VAR on : Bool; END_VAR BEGIN #on := TRUE; END_FUNCTION_BLOCK',
        )
        self.passes(ONE_SCAN, {"expect": "#on"}, file={"pou": "Lamp"})


class Golden(ScenarioTest):
    STEPS = (START, {"run": "2s"})

    def record(self, golden):
        self.assertIn("--update", self.fails(*self.STEPS, golden=golden)["message"])
        self.json(0, "test", ".", "--update")
        self.passes(*self.STEPS, golden=golden)

    def test_the_globals_that_a_program_drives_count(self):
        pin = "VAR_INPUT pin : BOOL; END_VAR"
        for place, pins in (("AT %QX1.0", pin), ("AT %Q*", pin), ("", "")):
            declaration = f"{{attribute 'qualified_only'}} VAR_GLOBAL lamp {place} : BOOL; END_VAR"
            self.write(
                "Gvl.TcGVL",
                f'<TcPlcObject><GVL Name="Gvl"><Declaration>{declaration}</Declaration>'
                "</GVL></TcPlcObject>",
            )
            keys = {"golden": "lamp.csv", "file": {"pou": "Io"}}
            source = f"PROGRAM Io {pins} VAR x : INT; END_VAR Gvl.lamp := %s; END_PROGRAM"
            self.write("io.st", source % "TRUE")
            self.save(ONE_SCAN, **keys)
            self.json(0, "test", ".", "--update")
            self.write("io.st", source % "FALSE")
            self.assertIn("lamp", self.fails(ONE_SCAN, **keys)["message"])

    def test_a_difference_is_found_in_each_format(self):
        for name in ("traces/a.csv", "a.json", "a.vcd"):
            golden = {"file": name, "signals": ["motor", "late"]}
            self.record(golden)
            later = ({"scans": 1}, START, {"scans": 199})
            self.assertEqual(
                self.fails(*later, golden=golden)["message"].splitlines(),
                [
                    f"expected motor = TRUE as in {name}, but it is FALSE at 0ms (scan 0)",
                    "  motor = FALSE, its initial value",
                ],
            )
            self.assertIn("ends at 3s", self.fails(START, {"run": "3s"}, golden=golden)["message"])

    def test_inputs_and_outputs_are_the_default(self):
        self.record("a.csv")
        self.passes({"set": {"name": "x"}}, *self.STEPS, golden="a.csv")
        self.fails({"set": {"level": 0.001}}, *self.STEPS, golden="a.csv")
        near = {"file": "a.csv", "tolerance": 0.5}
        self.passes({"set": {"level": 0.001}}, *self.STEPS, golden=near)

    def test_a_signal_that_the_file_lacks_is_named(self):
        self.record({"file": "a.csv", "signals": ["motor"]})
        more = {"file": "a.csv", "signals": ["motor", "late"]}
        self.assertIn(
            "a.csv lacks the signal late", self.fails(*self.STEPS, golden=more)["message"]
        )

    def test_skew(self):
        golden = {"file": "a.csv", "signals": ["late"], "skew": "10ms"}
        self.record(golden)
        self.passes({"scans": 1}, START, {"scans": 199}, golden=golden)
        self.fails({"scans": 2}, START, {"scans": 198}, golden=golden)

    def test_a_failing_scenario_is_not_recorded(self):
        self.save({"expect": "late", "within": "1s"}, golden="a.csv")
        self.json(1, "test", ".", "--update")
        self.assertFalse((self.folder / "a.csv").exists())

    def test_an_empty_file_fails(self):
        self.write("a.csv", "")
        self.assertIn("a.csv", self.fails(*self.STEPS, golden="a.csv")["message"])


if __name__ == "__main__":
    unittest.main()
