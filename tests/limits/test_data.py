"""Traces, XML, workbooks and JSON at and past their limits."""

import json
import unittest
import zipfile

from capped import MIB, SANITIZED, CappedTest
from shapes import each, main

# Most signals change in every scan, `rare` seldom and `k` never. Texts differ in length.
BUSY = main(
    "r := r + 1; x := x + 0.25; rare := r / 1000; mode := SEL(r MOD 2 = 0, Mode#odd, Mode#even);"
    "s := CONCAT(TO_STRING(r), LEFT(filler, TO_INT(r MOD 7) * 300));"
    "IF r < 12 THEN filler := CONCAT(filler, filler); END_IF",
    "x : LREAL; rare : DINT; mode : Mode; s : STRING(3000); filler : STRING(2000) := 'ab';"
    "still : ARRAY[1..2000] OF BOOL;",
    "TYPE Mode : (odd, even); END_TYPE",
)
PLCOPEN = '<project xmlns="http://www.plcopen.org/xml/tc6_0201">{}</project>'


def dump(declarations, changes=""):
    return f"$timescale 1ns $end {declarations} $enddefinitions $end {changes}"


class Traces(CappedTest):
    def record(self, status, path, scans, watch, **caps):
        self.write("a.st", BUSY)
        options = ["--engine", "interp", "--scans", str(scans), "--watch", watch, "--trace", path]
        return self.capped(status, "run", "a.st", *options, **caps)

    def test_a_streamed_trace_has_every_change_in_each_format(self):
        # So many signals leave each one little memory, so all that change go through the disk.
        for path in "t.json", "t.vcd", "t.csv":
            self.record(0, path, 1500, "r,x,rare,mode,s,k,still")
        self.assertEqual({path.name for path in self.folder.glob(".*")}, set())
        trace = json.loads((self.folder / "t.json").read_text())
        signals = {signal["name"]: signal for signal in trace["signals"]}
        counts = range(1, 1501)
        self.assertEqual(trace["end_ns"], 15 * 10**9)
        self.assertEqual(signals["r"]["times_ns"], [(n - 1) * 10**7 for n in counts])
        self.assertEqual(signals["r"]["values"], list(counts))
        self.assertEqual(signals["x"]["values"], [n / 4 for n in counts])
        self.assertEqual(signals["mode"]["values"], ["odd", "even"] * 750)
        self.assertEqual(signals["rare"]["values"], [0, 1])
        self.assertEqual(signals["k"]["values"], [0])
        texts = [f"{n}{'ab' * (n % 7 * 150)}" for n in counts]
        self.assertEqual(signals["s"]["values"][12:], texts[12:])
        for path in "t.vcd", "t.csv":
            self.assertIn("equal: 2006 signals", self.capped(0, "compare", "t.json", path))

    @unittest.skipIf(SANITIZED, "it is about the cap")
    def test_a_trace_may_be_larger_than_the_memory(self):
        said = self.record(0, "t.vcd", 60_000, "r,s", memory=40 * MIB)
        self.assertIn("the table stops at", said)
        self.assertGreater((self.folder / "t.vcd").stat().st_size, 50 * MIB)
        with (self.folder / "t.vcd").open("rb") as file:
            file.seek(-2000, 2)
            self.assertRegex(file.read(), rb"s'60000(ab){450}' \S+\n#600000\n$")

    def test_a_full_disk_stops_the_run_and_keeps_the_old_file(self):
        self.write("t.csv", "old")
        said = self.record(2, "t.csv", 10**9, "r,s", file_size=MIB)
        self.assertIn("t.csv: cannot keep the trace in its folder: File too large", said)
        self.assertEqual((self.folder / "t.csv").read_text(), "old")

    def test_a_source_that_may_not_be_written_whole_is_kept(self):
        source = main("r:=r+1;" * 100)
        self.write("a.st", source)
        self.assertIn("File too large", self.capped(2, "fmt", "a.st", file_size=100))
        self.assertEqual((self.folder / "a.st").read_text(), source)

    def golden_tests(self, count, length):
        self.write("a.st", main("r := r + 1; x := SIN(r);", "x : LREAL;"))
        scenarios = [
            {"name": f"s{n}", "steps": [{"run": length}], "golden": f"g{n}.vcd"}
            for n in range(count)
        ]
        self.write("a.test.json", json.dumps({"scenarios": scenarios}))
        return "test", ".", "--jobs", "1", "--engine", "interp"

    def test_golden_traces_take_memory_one_at_a_time(self):
        command = self.golden_tests(20, "15m")
        self.capped(0, *command, "--update", memory=32 * MIB)
        self.assertGreater(sum(path.stat().st_size for path in self.folder.glob("g*")), 40 * MIB)
        self.assertIn("20 passed", self.capped(0, *command, memory=32 * MIB))

    @unittest.skipIf(SANITIZED, "it is about the cap")
    def test_a_golden_trace_past_the_memory_keeps_the_old_file(self):
        self.write("g0.vcd", "old")
        said = self.capped(2, *self.golden_tests(1, "1000d"), "--update", memory=32 * MIB)
        self.assertIn("out of memory", said)
        self.assertEqual((self.folder / "g0.vcd").read_text(), "old")

    def test_a_dump_may_not_expand_without_end(self):
        scope = f"$scope module {'m' * 100_000} $end "
        shared = each(2000, "$var string 1 ! a@ $end")
        for text in (
            dump(scope + each(2000, "$var wire 1 v@ a@ $end")),
            dump(shared, each(100, f"#@ s{'x' * 1000}@ !")),
        ):
            self.write("t.vcd", text)
            self.assertIn("limit of 128 MiB", self.capped(2, "compare", "t.vcd", "t.vcd"))

    def test_the_width_of_a_vector_takes_no_memory(self):
        self.write("t.vcd", dump("$var wire 2000000000 ! a $end", "#0 b1 ! #5"))
        self.assertIn("equal", self.capped(0, "compare", "t.vcd", "t.vcd", memory=32 * MIB))


class Containers(CappedTest):
    def test_entities_are_never_expanded(self):
        entities = '<!ENTITY a0 "a">' + each(12, '<!ENTITY a@ "' + "&a~;" * 10 + '">')
        self.write("a.xml", f"<!DOCTYPE project [{entities}]>" + PLCOPEN.format("&a12;"))
        self.assertIn("DOCTYPE", self.capped(1, "check", "a.xml", memory=32 * MIB))

    def test_depth_of_xml(self):
        for depth, status, words in (999, 0, "no errors"), (1000, 1, "more than 1000 deep"):
            inside = "<types><pous/></types>" + "<a>" * depth + "</a>" * depth
            self.write("a.xml", PLCOPEN.format(inside))
            self.assertIn(words, self.capped(status, "check", "a.xml"))

    def test_depth_of_json(self):
        self.write("a.st", main(""))
        self.write("a.test.json", "[" * 100_000)
        self.assertIn("at most 100 levels", self.capped(2, "test", "."))
        self.assertIn("not valid JSON", self.capped(2, "compare", "a.test.json", "a.test.json"))

    def test_a_workbook_past_its_limit_is_not_unpacked(self):
        self.write("a.st", main(""))
        with zipfile.ZipFile(self.folder / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            book.writestr("xl/workbook.xml", " " * (32 * MIB + 1))
            book.writestr("xl/_rels/workbook.xml.rels", "<Relationships/>")
        said = self.capped(2, "lint", "a.st", "--tags", "t.xlsx", memory=32 * MIB)
        self.assertIn("unpacks to more than 32 MiB", said)


if __name__ == "__main__":
    unittest.main()
