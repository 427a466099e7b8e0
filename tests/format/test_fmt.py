"""stc fmt: known layouts, what it leaves alone, and what holds for any layout."""

import random
import re
import unittest

from command import ROOT, StcTest

EXAMPLES = ROOT / "tests/format/examples"
CASES = ROOT / "tests/sema/cases"

UNTIDY = "PROGRAM P\nIF a THEN b:='é';END_IF // é  \nEND_PROGRAM"
TIDY = "PROGRAM P\n    IF a THEN\n        b := 'é';\n    END_IF // é\nEND_PROGRAM\n"

# A line break would cut these short.
WHOLE_LINE = re.compile(rb"//|['\"{]|P#|REGION|TITLE|VERSION|AUTHOR|FAMILY|NAME", re.IGNORECASE)


def scramble(text, chance):
    lines = []
    for line in text.splitlines():
        if WHOLE_LINE.search(line):
            lines.append(b"\n" + chance.choice([b"", b"\t", b"   "]) + line + b"\n")
            continue
        blanks = [b" ", b" ", b"  ", b"\t", b"\n", b"\n\t ", b"\n\n"]
        if b"(*" not in line and b"*)" not in line:
            blanks += [b" (* c *) ", b" // c\n", b"\n{p} ", b" (* c\n *) "]
        words = [*line.split(), b""]
        lines.append(b"".join(word + chance.choice(blanks) for word in words))
    return b"".join(lines)


class Fmt(StcTest):
    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_examples_get_their_known_layout_and_keep_it(self):
        names = sorted(path.name for path in EXAMPLES.glob("*.in.*"))
        for name in names:
            self.write(name, (EXAMPLES / name).read_bytes())
        self.assertEqual(self.json(0, "fmt", *names)["changed"], names)
        for name in names:
            wanted = (EXAMPLES / name.replace(".in.", ".out.")).read_bytes()
            self.assertEqual(self.read(name).decode(), wanted.decode())
        self.assertEqual(self.json(0, "fmt", "--check", *names)["changed"], [])

    def test_check_lists_files_and_writes_nothing(self):
        self.write("a.st", UNTIDY)
        self.write("b.st", TIDY)
        self.write("empty.st", "")
        out, _ = self.text(1, "fmt", "--check", "a.st", "b.st", "empty.st")
        self.assertEqual(out, "a.st\nWould change 1 of 3 files.\n")
        self.assertEqual(self.read("a.st"), UNTIDY.encode())

    def test_encoding_mark_line_ends_and_mode_stay(self):
        for codec, mark, end, options in [
            ("utf-8", "\ufeff", "\r\n", []),
            ("cp1252", "", "\r", []),
            ("utf-16-be", "\ufeff", "\r\n", ["--encoding", "UTF-16BE"]),
            ("utf-16", "", "\n", ["--encoding", "UTF-16"]),
        ]:
            with self.subTest(codec=codec):
                self.write("a.st", (mark + UNTIDY.replace("\n", end)).encode(codec))
                (self.folder / "a.st").chmod(0o640)
                self.text(0, "fmt", "a.st", *options)
                self.assertEqual(self.read("a.st"), (mark + TIDY.replace("\n", end)).encode(codec))
                self.assertEqual((self.folder / "a.st").stat().st_mode & 0o777, 0o640)

    def test_a_project_files_encoding_stays(self):
        self.write("stproject.json", '{"encoding": "CP850"}')
        self.write("a.st", UNTIDY.encode("cp850"))
        self.text(0, "fmt", "stproject.json")
        self.assertEqual(self.read("a.st"), TIDY.encode("cp850"))

    def test_a_byte_order_is_never_turned(self):
        saved = ("\ufeff" + UNTIDY).encode("utf-16-be")
        self.write("a.st", saved)
        self.text(0, "fmt", "a.st", "--encoding", "UTF-16")
        self.assertEqual(self.read("a.st"), ("\ufeff" + TIDY).encode("utf-16-be"))

    def test_a_character_with_two_spellings_is_never_respelt(self):
        saved = b"// \x87\x90\nPROGRAM main  END_PROGRAM\n"
        self.write("a.st", saved)
        self.assertIn("other bytes", self.text(2, "fmt", "a.st", "--encoding", "CP932")[1])
        self.assertEqual(self.read("a.st"), saved)

    def test_a_read_only_file_stays(self):
        self.write("a.st", UNTIDY)
        (self.folder / "a.st").chmod(0o444)
        self.assertIn("Permission denied", self.text(2, "fmt", "a.st")[1])
        self.assertEqual(self.read("a.st"), UNTIDY.encode())

    def test_two_signs_stay_apart(self):
        self.write("a.st", "PROGRAM p\nx := -  -y + - y;\nEND_PROGRAM\n")
        self.text(0, "fmt", "a.st")
        self.assertIn(b"x := - -y + -y;", self.read("a.st"))

    def test_indent(self):
        self.write("a.st", UNTIDY)
        for value, unit in [("2", "  "), ("tab", "\t")]:
            self.text(0, "fmt", "a.st", "--indent", value)
            self.assertEqual(self.read("a.st").decode(), TIDY.replace("    ", unit))
        self.text(0, "fmt", "--check", "a.st")
        for value in ["0", "17", "2x", ""]:
            self.refused(["fmt", "a.st", "--indent", value], "--indent")

    def test_what_cannot_be_formatted_is_left_alone_and_named(self):
        twincat = (EXAMPLES / "object.in.TcPOU").read_text()
        escaped = twincat.replace("<![CDATA[Run:=a[0]<1;]]>", "Run:=a[0]&lt;1;")
        for name, text, status, reason in [
            ("a.st", "PROGRAM P\nx:=(1;\nEND_PROGRAM", 1, "a.st:2:"),
            ("b.scl", "TYPE A : Int; Name : Int\n; END_TYPE", 1, "read differently"),
            ("c.TcPOU", escaped, 0, "CDATA"),
            ("d.xml", '<project xmlns="http://www.plcopen.org/xml/tc6_0201"/>', 0, "PLCopen"),
        ]:
            with self.subTest(name=name):
                self.write(name, text)
                self.write("sound.st", UNTIDY)
                answer = self.json(status, "fmt", name, "sound.st")
                self.assertEqual(answer["changed"], ["sound.st"])
                self.assertEqual([entry["file"] for entry in answer["skipped"]], [name])
                self.assertIn(reason, answer["skipped"][0]["reason"])
                self.assertEqual(self.read(name).decode(), text)

    def test_any_layout_keeps_its_text_and_settles_at_once(self):
        # Syntax that the dialect lacks is left alone.
        cases = sorted(set(CASES.iterdir()) - {CASES / "foreign_syntax.scl"})
        before = {}
        for seed in range(3):
            for case in cases:
                text = case.read_bytes()
                name = f"{seed}/{case.name}"
                before[name] = scramble(text, random.Random(name)) if seed else text
                self.write(name, before[name])
        self.assertEqual(self.json(0, "fmt", *before)["skipped"], [])
        for name, text in before.items():
            self.assertEqual(b"".join(self.read(name).split()), b"".join(text.split()), name)
        self.assertEqual(self.json(0, "fmt", "--check", *before)["changed"], [])


if __name__ == "__main__":
    unittest.main()
