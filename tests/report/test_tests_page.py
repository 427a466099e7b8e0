"""stc test --html: verdicts, failures in waveforms, and covered source."""

import json
import os

from page_test import MARKUP, PageTest, main

LAMP = """FUNCTION_BLOCK Lamp
VAR_INPUT switch : BOOL; level : INT; END_VAR
VAR_OUTPUT lit : BOOL; END_VAR
VAR delay : TON; END_VAR
delay(IN := switch, PT := T#2s);
lit := delay.Q;
IF level > 100 THEN
    lit := FALSE;
END_IF
END_FUNCTION_BLOCK
"""
SWITCH_ON = {"set": {"switch": True}}
LIGHTS = {"name": "lights", "steps": [SWITCH_ON, {"expect": "lit", "within": "3s"}]}
STAYS_DARK = {"name": "stays dark", "steps": [SWITCH_ON, {"expect": "NOT lit", "during": "3s"}]}


class TestsPage(PageTest):
    def write_tests(self, *scenarios, source=LAMP):
        self.write("lamp.st", source)
        self.write("lamp.test.json", json.dumps({"pou": "Lamp", "scenarios": scenarios}))

    def show_tests(self, status, **screen):
        return self.show(status, "test", "lamp.st", "lamp.test.json", **screen)

    def test_a_failure(self):
        self.write_tests(LIGHTS, STAYS_DARK)
        self.show_tests(1)
        self.assertEqual(self.browser.texts("header .badge"), ["1 failed", "1 passed"])
        self.assertEqual(self.browser.texts(".items .name"), ["stays dark", "lights"])
        self.assertIn("lit = TRUE", self.shown(".message"))
        self.assertEqual((self.cursor(), self.shown(".scan")), ("2s", "scan 200"))
        self.assertEqual(next(iter(self.values().items())), ("lit", ["TRUE"]))
        self.assertEqual(self.browser.texts(".note"), [])
        self.assertGreater(self.pixels(1, "--bad", 0.95, 1), 0)
        self.browser.click("#signal0 .signal")
        self.browser.press("m", ",")
        self.assertEqual(self.shown(".range"), "showing 1s610ms to 2s10ms")
        self.assertEqual(self.shown(".reading"), "lit at 1s990ms: FALSE")

        self.browser.click(".message .link")
        self.assertEqual(self.shown(".current code"), "lit := delay.Q;")
        self.browser.click(".tabs button")
        self.browser.click("#results1")
        self.assertEqual(self.shown(".picker:not([hidden]) h2"), "passed lights")
        self.assertEqual(self.pixels(1, "--bad"), 0)

    def test_a_golden_trace(self):
        steps = [SWITCH_ON, {"run": "24h"}]
        self.write_tests({"name": "as before", "golden": "lamp.csv", "steps": steps})
        self.text(0, "test", ".", "--update")
        slower = LAMP.replace("T#2s", "T#3s")
        self.write("lamp.st", slower)
        self.show_tests(1)
        self.assertEqual(self.browser.texts(".legend > *"), ["this run", "golden"])
        self.assertEqual(self.shown(".range"), "showing 0s to 1d")
        self.assertEqual(self.shown(".reading"), "lit at 2s: FALSE (this run), TRUE (golden)")
        self.assertEqual(self.shown("#signal0 small"), "parts at 2s")

        steps = [SWITCH_ON, {"expect": "lit", "within": "2s500ms"}]
        self.write_tests(
            {"name": "ends early", "golden": "lamp.csv", "steps": steps}, source=slower
        )
        self.show_tests(1)
        self.assertEqual(self.values()["lit"], ["FALSE", "TRUE"])
        self.assertRegex(self.shown(".range"), "showing 0s to 5s")

    def test_a_run_too_long_to_record(self):
        counter = "FUNCTION_BLOCK Lamp VAR_OUTPUT n : DINT; END_VAR n := n + 1; END_FUNCTION_BLOCK"
        steps = [{"expect": "n > 0", "during": "1h"}]
        self.write_tests({"name": "counts", "steps": steps}, source=counter)
        self.show_tests(0)
        self.assertEqual(self.shown(".note"), "Of this run, only 0s to 16m40s was recorded.")

        steps = [{"expect": "n <= 300000", "during": "1h"}]
        self.write_tests({"name": "fails late", "steps": steps}, source=counter)
        self.show_tests(1)
        self.assertRegex(self.shown(".note"), r"only 33m\w+ to 50m10ms was recorded")
        self.assertRegex(self.shown(".range"), "showing 33m")
        self.assertEqual(self.shown(".reading"), "n at 50m: 300001")

    def test_covered_source(self):
        for line_end in ("\n", "\r\n", "\r"):
            self.write_tests(LIGHTS, source="\ufeff" + LAMP.replace("\n", line_end))
            self.show_tests(0)
            totals = "3 of 4 statements (75%), 1 of 2 branches (50%)"
            self.assertEqual(self.shown("header .origin"), totals)
            self.browser.click(".tabs button + button")
            self.assertEqual(self.browser.texts(".line code"), LAMP.splitlines())
            self.assertEqual(self.browser.texts(".run .number"), ["5", "6"])
            self.assertEqual(self.browser.texts(".run .count"), ["201\N{MULTIPLICATION SIGN}"] * 2)
            self.assertEqual(self.browser.texts(".gap .number"), ["7", "8"])
            self.assertEqual(self.browser.texts(".gap small"), ["branch not taken", "not run"])
            self.browser.click(".picker:not([hidden]) .toolbar button")
            self.assertEqual(self.shown(".current .number"), "7")

    def test_source_past_the_limit(self):
        self.write_tests(LIGHTS, source=LAMP + f"// {'x' * (8 << 20)}")
        self.assertLess(len(self.show_tests(0)), 200_000)
        self.browser.click(".tabs button + button")
        self.assertIn("leaves out this file's source", self.shown(".note"))

    def test_thousands_of_tests(self):
        self.write_tests(*({**LIGHTS, "name": f"case {i}."} for i in range(2100)), STAYS_DARK)
        self.show_tests(1)
        self.assertEqual(self.browser.texts("header .badge"), ["1 failed", "2,100 passed"])
        self.assertEqual(self.shown("h2"), "failed stays dark")
        self.assertEqual(self.shown("nav .note"), "Filter to reach 101 more.")
        self.browser.fill("nav input", "case 209")
        self.browser.press("Tab", "End", "ArrowUp")
        self.assertEqual(self.shown("h2"), "passed case 2098.")
        self.assertEqual(self.values_at("2s")["lit"], ["TRUE"])

    def test_text_stays_text(self):
        literal = "'" + MARKUP.replace("'", "$'") + "'"
        line = f"text := {literal}; // </script>\xe4\x1b\x7f"
        source = f"PROGRAM p VAR_OUTPUT text : STRING; END_VAR\n{line}\nEND_PROGRAM\n"
        name = os.fsdecode(b'<!--<script>"\xe4\x1b.st')
        self.write(name, source.encode("cp1252"))
        steps = [{"scans": 1}, {"expect": "text = '</script>'"}]
        scenario = {"name": MARKUP + "\x1b\u202e", "steps": steps}
        self.write("<img>.test.json", json.dumps({"pou": "p", "scenarios": [scenario]}))
        self.show(1, "test", name, "<img>.test.json")
        self.assertEqual(self.shown("h2"), f"failed {MARKUP}␛�")
        self.assertEqual(self.shown(".content .origin"), "<img>.test.json:1")
        self.assertIn(f"text = {literal}", self.shown(".message"))
        self.assertEqual(self.values(), {"text": [literal]})
        self.assertEqual(self.shown(".link"), '<!--<script>"ä␛.st:2')
        self.browser.click(".link")
        self.assertEqual(self.shown(".current code"), line[:-2] + "␛␡")
        self.assert_no_markup()

    def test_narrow(self):
        self.write_tests(LIGHTS, {**STAYS_DARK, "name": "x" * 300})
        self.show_tests(1, width=360)
        for tab in ("button", "button + button"):
            self.browser.click(f".tabs {tab}")
            self.assertEqual(self.browser.each("html", "e.scrollWidth - e.clientWidth"), [0])


if __name__ == "__main__":
    main()
