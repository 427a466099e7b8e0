"""stc compare --html: the waveforms and their controls."""

import json
import os

from page_test import MARKUP, PageTest, main

HEADER = (
    "time_ms,level,run,state,text,t,"
    "#libst-trace=1 cycle=10ms level:REAL run:BOOL state:ENUM IDLE=0 BUSY=1 text:TEXT t:TIME\n"
)
FIRST = "0,1.5,FALSE,IDLE,'a',T#0ms\n1000,2.5,,,'b',T#1s\n"
GOOD = HEADER + FIRST + "4000,,,BUSY\n5000,,TRUE\n8000,NaN\n10000\n"
LATE = HEADER + FIRST + "4500,,,BUSY\n6000,,TRUE\n8000,NaN\n10000\n"
DAY_MS = 86_400_000


def table(kinds, rows, cycle="10ms"):
    description = " ".join(f"{name}:{kind}" for name, kind in kinds.items())
    header = f"time_ms,{','.join(kinds)},#libst-trace=1 cycle={cycle} {description}\n"
    return header + "".join(f"{row}\n" for row in rows)


class ComparePage(PageTest):
    def compare(self, status, a, b, *options, **screen):
        self.write("a.csv", a)
        self.write("b.csv", b)
        return self.show(status, "compare", "a.csv", "b.csv", *options, **screen)

    def test_differences_come_first_and_are_marked(self):
        self.compare(1, GOOD, LATE)
        self.assertEqual(self.shown("h2"), "different A: a.csv, B: b.csv")
        self.assertEqual(self.shown(".message"), "different: 2 of 5 signals, score 0.9700")
        self.assertEqual(
            self.browser.texts(".signal small"),
            ["parts at 4s", "parts at 5s", "REAL", "text", "TIME"],
        )
        self.assertEqual((self.cursor(), self.shown(".scan")), ("4s", "scan 400"))
        self.assertEqual(
            self.values(),
            {
                "state": ["BUSY", "IDLE"],
                "run": ["FALSE", "FALSE"],
                "level": ["2.5", "2.5"],
                "text": ["'b'", "'b'"],
                "t": ["T#1s", "T#1s"],
            },
        )
        marked = [self.pixels(row, "--bad", 0.49, 0.51) > 0 for row in range(3)]
        self.assertEqual(marked, [False, True, False])
        self.assertGreater(self.pixels(2, "--bad", 0.39, 0.41), 0)
        self.assertGreater(self.pixels(1, "--trace"), 0)
        self.assertGreater(self.pixels(1, "--overlay"), 0)
        self.assertEqual(self.browser.texts("#signal2 .scale > *"), ["2.5", "1.5"])
        self.assertEqual(self.values_at("T#8.5s")["level"], ["NaN", "NaN"])
        self.assertEqual(self.browser.texts(".note"), [])

    def test_keyboard(self):
        self.compare(1, GOOD, LATE)
        self.browser.press(*["Tab"] * 7)
        self.assertEqual(self.browser.each(":focus", "e.className"), ["rows"])
        for keys, cursor, shown in [
            (["+"], "4s", "2s to 7s"),
            (["Shift ArrowRight"] * 4, "4s", "5s to 10s"),
            (["-"], "4s", "0s to 10s"),
            (["ArrowDown", "ArrowRight", "ArrowRight"], "6s", "0s to 10s"),
            (["m"], "5s", "4s800ms to 5s200ms"),
            ([",", ",", "."], "4s990ms", "4s800ms to 5s200ms"),
            (["ArrowLeft"], "0s", "0s to 400ms"),
            (["0", "End", "ArrowRight"], "1s", "0s to 10s"),
        ]:
            self.browser.press(*keys)
            self.assertEqual((self.cursor(), self.shown(".range")), (cursor, f"showing {shown}"))
        self.assertEqual(self.shown(".reading"), "t at 1s: T#1s (A), T#1s (B)")

    def test_pointer(self):
        self.compare(1, GOOD, LATE)
        self.browser.click("#signal1 .plot", 0.6)
        self.assertEqual(self.shown(".reading"), "run at 6s: TRUE (A), TRUE (B)")
        self.browser.click("#signal1 .signal")
        self.assertEqual(self.cursor(), "5s")
        self.browser.wheel("#signal1 .plot", 0.5, -150, "Ctrl")
        self.assertRegex(self.shown(".range"), r"showing 2s[45]\d\dms.* to 7s[45]\d\dms")
        self.browser.drag("#signal1 .plot", 0.1, 0.9)
        self.assertEqual(self.shown(".range"), "showing 0s to 5s")
        self.browser.drag(".axis .plot", 0.5, 0.7)
        self.assertRegex(self.shown(".range"), r"showing 2s[45]\d\dms.* to 3s5\d\dms")

    def test_what_one_trace_lacks(self):
        a = table({"x": "INT", "old": "INT", "gone": "BOOL"}, ["0,1,?,TRUE", "1000,,2", 2000])
        b = table({"x": "INT", "new": "INT"}, ["0,1,?", "1000,,2", 3000])
        self.compare(1, a, b, "--map", "old=new")
        self.assertIn("A is shorter: it ends at 2s", self.shown(".message"))
        self.assertEqual(
            self.values(),
            {"gone": ["TRUE", "missing"], "x": ["1", "1"], "old = new": ["no value", "no value"]},
        )
        self.assertEqual(self.values_at("2.5s")["x"], ["ended", "1"])

    def test_empty_traces(self):
        self.compare(1, table({"x": "INT"}, [0]), table({"x": "INT"}, [0]))
        self.assertIn("both traces are empty", self.shown(".message"))
        self.assertEqual(self.values(), {"x": ["no value", "no value"]})

    def test_past_what_a_double_holds(self):
        def trace(last):
            rows = [
                "0,18446744073709551613,-9223372036854775808,LTIME#0ns",
                f"17280000000.000001,{last},9007199254740993,LTIME#200d1ns",
                "17280000000.000003",
            ]
            return table({"u": "UINT", "i": "INT", "t": "LTIME"}, rows, "1ns")

        self.compare(1, trace(2**64 - 1), trace(2**64 - 2))
        self.assertEqual(self.cursor(), "200d1ns")
        self.assertEqual(self.shown(".scan"), "scan 17280000000000001")
        self.assertEqual(
            self.values(),
            {
                "u": ["18446744073709551615", "18446744073709551614"],
                "i": ["9007199254740993"] * 2,
                "t": ["LTIME#200d1ns"] * 2,
            },
        )
        scale = self.browser.each("#signal0 .scale > *", "e.title")
        self.assertEqual(scale, ["18446744073709551615", "18446744073709551613"])
        self.assertEqual(self.values_at("200d")["i"], ["-9223372036854775808"] * 2)

    def test_a_day_with_a_million_changes(self):
        def trace(wrong):
            levels = {wrong: -1, 100_003: 5000}
            rows = [f"{80 * i},{levels.get(i, i % 1000)}" for i in range(DAY_MS // 80)]
            return table({"n": "INT"}, [*rows, DAY_MS])

        page = self.compare(1, trace(None), trace(900_007))
        self.assertLess(len(page), 10_000_000)
        self.assertIn("leaves out some changes of 1 signal", self.shown(".note"))
        self.assertEqual((self.cursor(), self.values()), ("20h560ms", {"n": ["7", "-1"]}))
        self.assertEqual(self.browser.texts(".scale > *"), ["5000", "-1"])
        self.assertEqual(self.values_at("20h400ms"), {"n": ["5", "5"]})
        self.assertRegex(self.values_at("8000.24s")["n"][0], r"^\d+ changes between \d+ and 5000$")
        self.browser.click("button:nth-of-type(4)")
        self.assertEqual(self.shown(".range"), "showing 20h360ms to 20h760ms")

    def test_thousands_of_signals(self):
        kinds = {f"s{i}": "INT" for i in range(10_500)}
        row = ",".join(map(str, range(10_500)))
        self.compare(1, table(kinds, [f"0,{row}", 10]), table(kinds, [f"0,{row}0", 10]))
        self.assertIn("leaves out 500 of 10,500 signals", self.shown(".note"))
        self.assertEqual(self.values()["s10499"], ["10499", "104990"])
        self.assertLess(len(self.values()), 30)
        self.browser.click(".signal")
        self.browser.press("End")
        self.assertEqual(self.shown(".reading"), "s9998 at 0s: 9998 (A), 9998 (B)")
        self.browser.fill(".axis input", "S4321")
        self.assertEqual(self.values(), {"s4321": ["4321", "4321"]})

    def test_text_stays_text(self):
        literal = "'" + MARKUP.replace("'", "$'") + "$00$1B\u202e'"
        cell = '"' + literal.replace('"', '""') + '"'
        name = os.fsdecode(b"<!--<script>\xe4\x1b.csv")
        self.write(name, f"time_ms,{cell.replace('$00', '')},#libst-trace=1\n0,{cell}\n10\n")
        self.show(0, "compare", name, name)
        self.assertEqual(self.shown("h2"), "equal A: {0}, B: {0}".format("<!--<script>ä␛.csv"))
        self.assertEqual(self.values(), {MARKUP + "␛�": [literal.replace("\u202e", "�")] * 2})
        self.assert_no_markup()

    def test_an_enumerator_stays_text(self):
        signal = {"name": "e", "kind": "ENUM", "enumerators": {MARKUP + "\x07": 1}}
        signal |= {"times_ns": [0], "values": [MARKUP + "\x07"]}
        trace = {"format": "libst-trace", "version": 1, "cycle_ns": 1, "end_ns": 1}
        self.write("a.json", json.dumps({**trace, "signals": [signal]}))
        self.show(0, "compare", "a.json", "a.json")
        self.assertEqual(self.values(), {"e": [MARKUP + "␇"] * 2})
        self.assert_no_markup()

    def test_narrow_and_dark(self):
        self.compare(1, GOOD, LATE, width=360, scheme="dark")
        self.assertEqual(self.browser.each("html", "e.scrollWidth - e.clientWidth"), [0])
        self.assertGreater(self.browser.each("#signal0 canvas", "e.width")[0], 280)
        self.assertGreater(self.pixels(1, "--trace"), 0)

    def test_a_page_that_cannot_be_written(self):
        self.write("a.csv", GOOD)
        _, complaint = self.text(2, "compare", "a.csv", "a.csv", "--html", "no/page.html")
        self.assertIn("cannot write 'no/page.html'", complaint)


if __name__ == "__main__":
    main()
