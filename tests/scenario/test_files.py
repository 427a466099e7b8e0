"""Test files that are wrong or untidy, and how tests and their sources are found."""

import json
import unittest

from rig import SOURCE, START, ScenarioTest

GOOD = {"expect": "NOT motor"}


class Mistakes(ScenarioTest):
    def wrong(self, *parts):
        self.refused(["test", "."], *parts)
        self.assertEqual(self.json(2, "test", ".")["passed"], 0)

    def test_wrong_steps_are_named(self):
        for step, *parts in (
            ({"expcet": "motor"}, ":3:2: scenarios[0].steps[1].expcet", 'mean "expect"'),
            ({"expect": "motor", "withn": "1s"}, ":3:21:", 'mean "within"'),
            ({"Expect": "motor"}, ":3:2:", 'mean "expect"'),
            ({"expect": "motr"}, ":3:2: scenarios[0].steps[1].expect", "'motr'", "'motor'"),
            ({"expect": "scans"}, ":3:2:", "BOOL"),
            ({"expect": "motor AND"}, ":3:2:", "incomplete"),
            ({"set": {"strat": True}}, ":3:10: scenarios[0].steps[1].set.strat", "'start'"),
            ({"set": {"count": -1}}, ":3:10:", "-1"),
            ({"release": ["nothing"]}, "release[0]", "'nothing'"),
            ({"ramp": {"start": [0, 1]}, "over": "1s"}, "ramp.start", "needs a number"),
            ({"expect": {"level": 1}, "tolerance": "n/a"}, "steps[1].tolerance", "such as"),
            ({"run": "5"}, ":3:2:", "unit"),
            ({"expect": "motor", "during": "0s"}, ":3:21:", "longer than zero"),
            ({"scans": 2**63}, ":3:1:", "overflow"),
            ({"run": "1s", "expect": "motor"}, ":3:1:", "a step does one thing"),
        ):
            self.save(GOOD, step)
            self.wrong("a.test.json", *parts)

    def test_a_key_of_two_kinds_of_step_is_offered_once(self):
        self.save({"wait": "1s"})
        said = json.dumps(self.json(2, "test", "."))
        self.assertIn("expected one of: set, force,", said)
        self.assertEqual(said.count("within"), 1)

    def test_a_failure_does_not_hide_an_unknown_variable(self):
        self.save({"expect": "motor"}, {"set": {"strat": True}})
        self.wrong("a.test.json:3:", "'strat'")

    def test_a_scenario_must_assert(self):
        for steps, keys in (
            ([], {}),
            ([START, {"run": "1s"}], {}),
            ([{"run": "1s"}], {"always": []}),
            ([START, {"scans": 0}], {"always": ["NOT motor"]}),
            ([START], {"golden": "a.csv"}),
        ):
            self.save(*steps, **keys)
            self.wrong("a.test.json:1:", "scenarios[0]", "asserts nothing")

    def test_an_empty_folder_is_no_path_to_test(self):
        self.save(GOOD)
        self.write("empty/notes.md", "")
        self.refused(["test", "rig.st", "a.test.json", "empty"], "no tests in 'empty'")

    def test_a_green_junit_file_does_not_outlive_a_mistake(self):
        self.save(GOOD)
        self.json(0, "test", ".", "--junit", "out.xml")
        self.save({"expect": "motr"})
        self.json(2, "test", ".", "--junit", "out.xml")
        self.assertIn('failures="1"', (self.folder / "out.xml").read_text())

    def test_a_report_replaces_no_source(self):
        self.save(GOOD)
        self.write("other.TcPOU", "kept")
        self.write("b.test.json", "kept")
        for option in ("--junit", "--html", "--lcov"):
            for name in ("rig.st", "other.TcPOU", "b.test.json"):
                before = (self.folder / name).read_text()
                answer = self.json(2, "test", "rig.st", "a.test.json", option, name)
                self.assertIn("will not overwrite", answer["error"])
                self.assertEqual((self.folder / name).read_text(), before)

    def test_wrong_setups_are_named(self):
        for file, *parts in (
            ({"pou": "Rgi"}, ":1:2: pou", "Rgi"),
            ({"plant": "Tnak"}, ": plant", "Tnak"),
            ({"stand_ins": {"TON": "Fake"}}, "stand_ins.TON", "Fake"),
            ({"stand_ins": {"TONN": "Rig"}}, "stand_ins.TONN", "nothing in the project uses"),
            ({"stand_ins": {"TON": "Point"}}, ": stand_ins", "do not fit"),
            ({"set": {"pionts": [1]}}, ": set", "pionts"),
            ({"set": {"levle": 1}}, ": set.levle", "'level'"),
            ({"version": 2, "new": 1}, "version 1"),
        ):
            self.save(GOOD, file=file)
            self.wrong("a.test.json", *parts)

    def test_wrong_cases(self):
        step = {"expect": "level = ${x}"}
        self.save(step, cases=[{"x": 0}, {"y": 0}])
        self.wrong("scenarios[0].cases[1]", 'no "x"')
        self.save(step, cases=[{"x": 0, "y": 0}])
        self.wrong("scenarios[0].cases[0].y", "nothing uses")
        self.save(step, {"scans": 1}, cases=[{"x": 0}, {"x": 1}], golden="a.csv")
        self.wrong("cases[1].golden", "needs its own")

    def test_broken_json(self):
        for text, *parts in (
            ("", ":1:1:", "at the end"),
            ('{"pou": "Rig"\r\n  "scenarios": []}', ":2:3:", "','"),
            ('{"pou": Rig}', ":1:9:", "double quotes"),
            ('{"pou": "a", "pou": "b"}', ":1:14:", "twice"),
            ("{} x", ":1:4:"),
            ("[" * 5000, "nesting"),
            ('{"pou": "Rig"}'.encode("utf-16"), "UTF-8"),
        ):
            self.write("a.test.json", text)
            self.wrong("a.test.json", *parts)

    def test_no_tests(self):
        self.wrong("no tests in '.'")
        self.refused(["test", "rig.st"], "no tests in 'rig.st'")
        self.refused(["test", "gone.test.json"], "gone.test.json")

    def test_comments_commas_and_encodings(self):
        text = """// é\r\n{"pou": "Rig", /* b */ "scenarios": [{"name": "Füllen // x",
            "steps": [{"set": {"points": [{"x": 1,}, /* c */],},},
            {"expect": "points[1].x = 1"},],},],}"""
        for encoding in ("utf-8", "utf-8-sig", "cp1252"):
            self.write("a.test.json", text.encode(encoding))
            self.assertEqual(self.json(0, "test", ".")["tests"][0]["name"], "Füllen // x")


class Paths(ScenarioTest):
    TEST = json.dumps({"pou": "Rig", "scenarios": [{"name": "it", "steps": [GOOD]}]})

    def count(self, *paths):
        return self.json(0, "test", *paths)["passed"]

    def test_each_file_counts_once(self):
        self.write("deep/a.test.json", self.TEST)
        self.write(".hidden/a.test.json", "broken")
        self.write("plan.json", '{"of": "another tool"}')
        self.assertEqual(self.count(".", "deep", "./deep/a.test.json"), 1)

    def test_a_file_finds_the_sources_beside_it(self):
        self.write("a.test.json", self.TEST)
        self.write("b.json", self.TEST)
        self.assertEqual((self.count("a.test.json"), self.count("b.json")), (1, 1))

    def test_a_tests_folder_finds_its_neighbours(self):
        self.write("p/src/rig.st", SOURCE)
        self.write("p/tests/a.test.json", self.TEST)
        for paths in (["p/tests/a.test.json"], ["p/tests"], ["p/tests/"], ["p/src", "p/tests"]):
            self.assertEqual(self.count(*paths), 1)
        self.write("p/tests/model.st", "FUNCTION_BLOCK Model END_FUNCTION_BLOCK")
        self.assertEqual(self.count("p/tests/a.test.json"), 1)

    def test_a_project_file_above_decides(self):
        self.write("old.st", SOURCE)
        self.write("stproject.json", '{"paths": ["rig.st"]}')
        self.write("checks/deep/a.test.json", self.TEST)
        self.assertEqual(self.count("checks/deep/a.test.json"), 1)
        self.assertEqual(self.count("stproject.json"), 1)

    def test_a_file_alone_runs_no_suite(self):
        self.write(
            "suite.st",
            "FUNCTION_BLOCK Suite EXTENDS TcUnit.FB_TestSuite\n"
            "TEST('one'); AssertTrue(TRUE, ''); TEST_FINISHED(); END_FUNCTION_BLOCK\n"
            "PROGRAM main VAR suite : Suite; END_VAR TcUnit.RUN(); END_PROGRAM",
        )
        self.write("a.test.json", self.TEST)
        self.assertEqual((self.count("a.test.json"), self.count(".")), (1, 2))

    def test_named_sources_are_the_only_ones(self):
        self.write("old.st", SOURCE)
        self.write("a.test.json", self.TEST)
        self.assertEqual(self.count("a.test.json", "old.st"), 1)


if __name__ == "__main__":
    unittest.main()
