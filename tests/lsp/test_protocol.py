"""What stc lsp makes of bad messages, cancellation, encodings and changes on disk."""

import unittest

from client import Client, frame, frame_bytes, place
from command import STC, StcTest

MAIN = "PROGRAM Main VAR n : INT; END_VAR\n(* 😀é *) n := One();\nEND_PROGRAM\n"
ONE = "(* é€ *) FUNCTION One : INT One := 1; END_FUNCTION\n"


class ProtocolTest(StcTest):
    def setUp(self):
        super().setUp()
        self.write("main é.st", MAIN)
        self.write("one.st", ONE)
        self.main, self.one = self.folder / "main é.st", self.folder / "one.st"
        self.call = {"textDocument": {"uri": self.main.as_uri()}, "position": place(1, 15)}
        self.client = Client(STC, self.folder)
        self.addCleanup(lambda: self.assertEqual(self.client.close(), 0))
        self.client.open(self.main, MAIN)
        self.assertEqual(self.client.diagnostics(self.main), [])

    def assert_finds_one(self):
        found = self.client.ask("textDocument/definition", **self.call)["result"]
        name = {"start": place(0, 18), "end": place(0, 21)}
        self.assertEqual(found, {"uri": self.one.as_uri(), "range": name})

    def test_malformed_messages(self):
        for data, code in [
            (frame_bytes(b"{"), -32700),
            (frame_bytes(b""), -32700),
            (frame_bytes(b"[" * 5000), -32700),
            (b"Content-Length: -1\r\n\r\n", -32700),
            (b"Content-Length: 99999999999999999999\r\n\r\n", -32700),
            (b"\xff\0junk" + frame_bytes(b"[]"), -32600),
            (frame(id={}, method="shutdown"), -32600),
            (frame(id=2, method="nothing"), -32601),
            (frame(id=2, method="textDocument/hover", params=[1]), -32602),
        ]:
            self.client.send(data)
            self.assertEqual(self.client.response()["error"]["code"], code, data[:50])
        for method in ["didOpen", "didChange", "didClose"]:
            self.client.tell(f"textDocument/{method}", textDocument=3)
        self.client.change(self.main, 1, 9, 2, "backwards")
        self.client.change(self.main, -1, 0, 0, "negative")
        self.assert_finds_one()

    def test_no_character_cuts_a_text_off(self):
        for odd in ["\0", "\ud83d", "\ude00", "\ude00\ud83d", "\\u0000"]:
            start = f"PROGRAM Main (* {odd} *) "
            self.client.open(self.main, start + "wrong(); END_PROGRAM")
            [found] = self.client.diagnostics(self.main)
            self.assertEqual(found["range"]["start"], place(0, len(start)), ascii(odd))

    def test_cancellation(self):
        request = frame(id="a", method="textDocument/hover", params=self.call)
        self.client.send(request + frame(method="$/cancelRequest", params={"id": "a"}))
        self.assertEqual(self.client.response()["error"]["code"], -32800)
        self.assert_finds_one()

    def test_columns_are_utf16(self):
        self.client.change(self.main, 1, 10, 11, "wrong")
        [found] = self.client.diagnostics(self.main)
        self.assertEqual(found["range"], {"start": place(1, 10), "end": place(1, 15)})

    def test_columns_far_along_a_line(self):
        line = "".join(f"(* \U0001f600 é {'-' * (n % 7)} *) wrong{n}(); " for n in range(100))
        self.client.open(self.main, f"PROGRAM Main\n{line}\nEND_PROGRAM")
        columns = [
            len(line[: line.index(f"wrong{n}(")].encode("utf-16-le")) // 2 for n in range(100)
        ]
        found = [item["range"]["start"] for item in self.client.diagnostics(self.main)]
        self.assertEqual(found, [place(1, column) for column in columns])

    def test_encodings_on_disk(self):
        for encoding in ["cp1252", "utf-8-sig"]:
            self.write("one.st", ONE.encode(encoding))
            self.client.tell("workspace/didChangeWatchedFiles", changes=[])
            self.assert_finds_one()

    def test_files_come_and_go(self):
        self.one.unlink()
        self.client.tell("workspace/didChangeWatchedFiles", changes=[])
        self.assertEqual(len(self.client.diagnostics(self.main)), 1)
        self.client.open(self.one, ONE)
        self.assertEqual(self.client.diagnostics(self.main), [])
        self.client.tell("textDocument/didClose", textDocument={"uri": self.one.as_uri()})
        self.assertEqual(len(self.client.diagnostics(self.main)), 1)
        self.write("one.st", ONE)
        self.client.tell("workspace/didChangeWatchedFiles", changes=[])
        self.assertEqual(self.client.diagnostics(self.main), [])

    def test_closing_drops_unsaved_text(self):
        self.client.open(self.one, "")
        self.assertEqual(len(self.client.diagnostics(self.main)), 1)
        self.client.tell("textDocument/didClose", textDocument={"uri": self.one.as_uri()})
        self.assert_finds_one()


if __name__ == "__main__":
    unittest.main()
