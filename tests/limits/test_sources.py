"""Sources at and past each limit, and wide ones."""

import json
import unittest

from capped import MIB, SANITIZED, CappedTest
from shapes import BROKEN, DEEP, DOUBLING, WIDE, block, each, function, main, structure

TREE = "nested more than 1000 levels deep"
DECLARATIONS = "depend on each other more than 256 deep"
CALLS = "calls nest more than 256 deep"

# A shape, a size that runs, one that is refused, and how.
DEPTHS = [
    ("parentheses", 995, 996, TREE),
    ("negations", 993, 994, TREE),
    ("sum", 996, 997, TREE),
    ("conjunction", 994, 995, TREE),
    ("assignment chain", 995, 996, TREE),
    ("call arguments", 497, 498, TREE),
    ("selections", 497, 498, TREE),
    ("method chain", 497, 498, TREE),
    ("subscripts", 994, 995, TREE),
    ("dereferences", 497, 498, TREE),
    ("nested ifs", 331, 332, TREE),
    ("nested cases", 331, 332, TREE),
    ("nested fors", 497, 498, TREE),
    ("nested namespaces", 998, 999, TREE),
    ("nested pointers", 995, 50_000, TREE),
    ("pragma condition", 32, 33, "more than 32 deep"),
    ("nested arrays", 256, 257, DECLARATIONS),
    ("nested structures", 256, 257, DECLARATIONS),
    ("aliases", 255, 256, DECLARATIONS),
    ("aliases, last first", 255, 3000, DECLARATIONS),
    ("constant chain, last first", 700, 3000, DECLARATIONS),
    ("bounds chain", 700, 3000, DECLARATIONS),
    ("nested instances", 254, 257, DECLARATIONS),
    ("inheritance", 100, 300, DECLARATIONS),
    ("structure inheritance", 255, 256, DECLARATIONS),
    ("interface chain", 255, 256, "limit of 256 interfaces"),
    ("interfaces", 256, 257, "limit of 256 interfaces"),
    ("call chain", 254, 256, CALLS),
    ("recursion", 999, 1000, "stack exhausted"),
]


class Sources(CappedTest):
    def result(self, source, engine="interp"):
        self.write("a.st", source)
        said = self.capped(0, "run", "a.st", "--pou", "main", "--engine", engine, "--watch", "r")
        return int(said.split("  r = ")[1].split()[0])

    def refusal(self, source):
        self.write("a.st", source)
        return self.capped(1, "run", "a.st", "--pou", "main", "--engine", "interp")

    def findings(self, source, code, *options):
        self.write("a.st", source)
        answer = json.loads(self.launch("lint", "a.st", "--json", *options).stdout)
        return [found["message"] for found in answer["diagnostics"] if found["code"] == code]

    def test_wide_programs_give_their_result(self):
        for name, shape in WIDE.items():
            with self.subTest(name):
                self.assertEqual(self.result(shape(200)), 200)

    def test_a_depth_runs_up_to_its_limit_and_is_refused_past_it(self):
        for name, deepest, too_deep, words in DEPTHS:
            with self.subTest(name):
                self.assertEqual(self.result((DEEP | WIDE)[name](deepest)), deepest)
                self.assertIn(words, self.refusal((DEEP | WIDE)[name](too_deep)))

    def test_what_has_no_limit_on_its_depth(self):
        for name in "nested comments", "nested pragmas", "constant chain":
            with self.subTest(name):
                self.assertEqual(self.result(DEEP[name](5000)), 5000)

    def test_a_long_line_of_heirs_is_refused_in_little_memory(self):
        self.write("a.st", DEEP["inheritance"](1000 if SANITIZED else 5000))
        self.assertIn(DECLARATIONS, self.capped(1, "check", "a.st", memory=100 * MIB))

    def test_doubling_runs_or_is_refused_by_its_size(self):
        unlimited = ("twin calls", "twin constants", "twin strings", "twin interfaces", "power")
        for name, shape in DOUBLING.items():
            with self.subTest(name):
                self.assertEqual(self.result(shape(40 if name in unlimited else 10)), 1)
                if name not in unlimited:
                    self.assertIn("limit of 256 MiB", self.refusal(shape(30)))

    @unittest.skipIf(SANITIZED, "it is about the cap")
    def test_the_most_variables_run_on_both_engines(self):
        source = main("a[268000000] := 7; r := a[268000000];", "a : ARRAY[1..268000000] OF BYTE;")
        for engine in "interp", "jit":
            self.assertEqual(self.result(source, engine), 7)

    def test_an_image_past_its_limit_is_refused_before_it_is_made(self):
        self.write(
            "a.st",
            main(
                f"r := {each(12, 'g(f(), @)', ' + ')};",
                before=structure("S1", "a : ARRAY[1..50000000] OF BYTE;")
                + "FUNCTION f : S1 END_FUNCTION\n"
                + function("g", "VAR_IN_OUT CONSTANT s : S1; END_VAR VAR_INPUT p : INT; END_VAR"),
            ),
        )
        self.assertIn("limit of 384 MiB", self.capped(2, "run", "a.st", memory=100 * MIB))

    def test_a_repeated_list_is_spelt_out_up_to_a_limit(self):
        def source(count):
            return main(
                f"r := a[{2 * count}];", f"a : ARRAY[1..{2 * count}] OF BYTE := [{count}(1, 2)];"
            )

        self.assertEqual(self.result(source(500_000)), 2)
        self.assertIn("limit of 1000000 values", self.refusal(source(100_000_000)))

    def test_broken_sources_are_reported(self):
        for name, shape in BROKEN.items():
            with self.subTest(name):
                self.write("a.st", shape(300))
                self.assertGreater(
                    json.loads(self.capped(1, "check", "a.st", "--json"))["errors"], 0
                )

    def test_a_file_past_its_limit_is_not_read(self):
        with (self.folder / "a.st").open("wb") as file:
            file.truncate(64 * MIB + 1)
        self.assertIn("limit of 64 MiB", self.capped(2, "check", "a.st", memory=32 * MIB))

    @unittest.skipIf(SANITIZED, "it is about the cap")
    def test_too_little_memory_is_an_error(self):
        self.write("a.st", main("r:=1;" * 1_000_000))
        for command in "check", "lint", "index", "run":
            self.assertIn("out of memory", self.capped(2, command, "a.st", memory=32 * MIB))

    def test_lint_finds_the_one_mistake_among_many_states(self):
        arms = each(3000, "@: k := ~;").replace("\n1500: k := 1499;", "\n1500: k := 1498;")
        source = main(f"CASE k OF {arms} 0: k := 3000; END_CASE")
        self.assertEqual(
            self.findings(source, "unreachable-state"), ["'k' never gets to the state 1499"]
        )

    def test_lint_finds_the_one_case_without_else(self):
        case = "CASE r OF ~: r := @; ELSE ; END_CASE\n"
        source = main(each(1000, case) + "CASE k OF 1: ; END_CASE\n" + each(1000, case))
        self.assertEqual(
            self.findings(source, "case-without-else"),
            ["the CASE has no ELSE for other values of 'k'"],
        )

    def test_lint_finds_the_one_overlap_among_many_addresses(self):
        self.write("tags.csv", "Name,Address\n" + each(3000, "t@,%Q@.0") + "\nwide,%QD3000")
        variables = each(3000, "q@ AT %QX@.0 : BOOL;") + "wide AT %QB1600 : BYTE;"
        source = main(each(3000, "q@ := TRUE;") + "wide := 1;", variables)
        self.assertEqual(
            self.findings(source, "output-written-twice"),
            ["'wide' is a physical output with several writers"],
        )
        self.assertEqual(
            self.findings(source, "overlapping-tags", "--tags", "tags.csv", "--dialect", "scl"),
            ["'wide' at %QD3000 shares its bits with 't3000' at %QX3000.0"],
        )

    def test_the_index_lists_each_of_many_heirs_once(self):
        self.write("a.st", block("B1") + each(2000, block("T@ EXTENDS B1")))
        answer = json.loads(self.capped(0, "index", "a.st", "--symbol", "B1", "--json"))
        self.assertEqual(answer["symbols"][0]["implementers"], each(2000, "T@").split())


if __name__ == "__main__":
    unittest.main()
