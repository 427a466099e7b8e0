"""The workbench's server: what it guards, and how it saves, checks and simulates."""

import json
import os
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from serve_case import AWKWARD, RUNAWAY, ServeCase

SOURCES = Path(__file__).parents[2] / "examples/harness/serve"
ROUTES = re.findall(r'^ROUTE\("(\w+)", "(.*?)"', (SOURCES / "routes.def").read_text(), re.M)
LAMP = "PROGRAM Lamp\nVAR_OUTPUT lit : BOOL; END_VAR\nlit := TRUE;\nEND_PROGRAM\n"


def has_child(process):
    for number in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            if f"\nPPid:\t{process.pid}\n".encode() in Path("/proc", number, "status").read_bytes():
                return True
    return False


class FileCase(ServeCase):
    def setUp(self):
        super().setUp()
        self.source = self.project / "lamp.st"
        self.source.write_text(LAMP)
        self.serve("--scenario-seconds", "600")

    def read(self, name, status=200):
        return self.api("file?" + urlencode({"name": name}), status=status)

    def save(self, name, text, version="", status=200):
        return self.api(
            "save", {"files": [{"name": name, "text": text, "version": version}]}, status
        )

    def edit(self, old, new, status=200):
        file = self.read("lamp.st")
        return self.save("lamp.st", file["text"].replace(old, new), file["version"], status)

    def write_scenario(self, pou, **scenario):
        text = json.dumps({"pou": pou, "scenarios": [{"name": "one", **scenario}]})
        (self.project / "a.test.json").write_text(f"// a comment\n{text[:-1]},}}")


class Guards(FileCase):
    def test_it_listens_on_loopback_alone(self):
        port = int(self.host.removeprefix("127.0.0.1:"))
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
        self.assertEqual(listening, [f"0100007F:{port:04X}"])

    def test_every_route_needs_the_token_and_its_own_host_and_origin(self):
        self.assertGreater(len(ROUTES), 10)
        refusals = [
            (401, {"Authorization": ""}),
            (401, {"Authorization": f"Bearer {self.token[:-1]}"}),
            (403, {"Host": "workbench.example"}),
            (403, {"Origin": "http://workbench.example"}),
            (403, {"Origin": "null"}),
        ]
        for method, path in [*ROUTES, ("GET", "/api/events")]:
            for status, headers in refusals:
                response, _ = self.send(path.replace("*", "1"), method=method, **headers)
                self.assertEqual(response.status, status, (path, headers))
        response, _ = self.send(f"/api/project?token={self.token}", Authorization="")
        self.assertEqual(response.status, 401)
        self.assertEqual(self.send("/api/project", Origin=f"http://{self.host}")[0].status, 200)
        self.assertEqual([path.name for path in self.project.iterdir()], ["lamp.st"])

    def test_each_start_has_a_token_of_its_own_that_is_written_nowhere(self):
        self.edit("TRUE", "FALSE")
        for path in self.folder.rglob("*"):
            self.assertFalse(path.is_file() and self.token.encode() in path.read_bytes(), path)
        first = self.token
        self.serve()
        self.assertRegex(self.token, "^[0-9a-f]{64}$")
        self.assertNotEqual(self.token, first)

    def test_the_page_has_a_strict_policy_and_sends_no_referrer(self):
        response, page = self.send("/", Authorization="")
        policy = response.getheader("Content-Security-Policy")
        self.assertIn("default-src 'self'", policy)
        self.assertIn("frame-ancestors 'none'", policy)
        self.assertNotIn("unsafe", policy)
        self.assertIn(b"require-trusted-types-for 'script'; trusted-types 'none'", page)
        self.assertEqual(response.getheader("Referrer-Policy"), "no-referrer")
        self.assertNotIn(self.token.encode(), page)

    def test_sizes_are_capped(self):
        response, _ = self.send("/api/save", method="POST", **{"Content-Length": str(9 << 20)})
        self.assertEqual(response.status, 413)
        self.assertIn("at most", self.save("big.st", " " * (3 << 20), status=400)["error"])
        (self.project / "big.csv").write_text(" " * (3 << 20))
        self.read("big.csv", 413)

    def test_nothing_outside_the_project_is_listed_read_or_written(self):
        outside = self.folder / "outside"
        for folder in (outside, self.project / ".hidden"):
            folder.mkdir()
            (folder / "other.st").write_text("PROGRAM Other private := 1; END_PROGRAM")
        (self.project / "notes.txt").write_text("private")
        links = {
            "folder": outside,
            "link.st": outside / "other.st",
            "dangling.st": outside / "new.st",
            "hidden.st": ".hidden/other.st",
        }
        for name, target in links.items():
            (self.project / name).symlink_to(target)
        names = ["link.st", "dangling.st", "hidden.st", "notes.txt", "", ".", ".st-agent/a.json"]
        for folder in ("../outside", str(outside), "folder", ".hidden", "a/../../outside"):
            names += [f"{folder}/other.st", f"{folder}/new.st"]
        for name in names:
            self.read(name, 400)
            self.save(name, LAMP, status=400)
        self.assertEqual([path.name for path in outside.iterdir()], ["other.st"])
        self.assertEqual(self.api("project")["files"], ["lamp.st"])
        self.assertEqual(self.send("/lamp.st")[0].status, 404)
        self.api("project?run=../..", status=400)
        (self.project / "dangling.st").unlink()
        self.assertNotIn("private", json.dumps(self.api("check", {})))

    def test_settings_and_goldens_are_no_way_out(self):
        (self.folder / "trace.csv").write_text("time,lit\n0s,TRUE\n")
        (self.project / "link.csv").symlink_to(self.folder / "trace.csv")
        for settings in (
            {"paths": [".", ".."]},
            {"lint": {"tags": ["../trace.csv"]}},
            {"lint": {"tags": ["link.csv"]}},
        ):
            refusal = self.save("stproject.json", json.dumps(settings), status=400)
            self.assertIn("outside the project", refusal["error"])
        for golden in ("../trace.csv", {"file": "link.csv"}, str(self.folder / "trace.csv")):
            self.write_scenario("Lamp", golden=golden, steps=[{"scans": 1}])
            self.assertIn("outside the project", self.api("scenarios", {}, 400)["error"])
        self.save("stproject.json", '{"paths": ["lamp.st"]}')
        self.save("trace.csv", "time,lit\n0s,TRUE\n")
        self.write_scenario("Lamp", golden="trace.csv", steps=[{"scans": 1}])
        self.assertEqual(self.api("scenarios", {})["passed"], 1)

    def test_bodies_of_the_wrong_shape_get_an_answer(self):
        keys = ["files", "drafts", "file", "pou", "scans", "name", "value", "status", "requirement"]
        self.api("simulations", {})
        for value in (None, -1e99, AWKWARD, [1, {"name": 2}], {"lamp.st": 1}):
            for _, path in [route for route in ROUTES if route[0] == "POST"]:
                if path not in ("/api/scenarios", "/api/sample"):
                    response, _ = self.send(path.replace("*", "1"), dict.fromkeys(keys, value))
                    self.assertIn(response.status, (200, 400, 404, 409), (path, value))
        self.assertEqual(self.source.read_text(), LAMP)


class Saving(FileCase):
    def test_a_file_keeps_its_encoding_mark_and_line_ends(self):
        text = f"(* Füllstand 5 € *)\n{LAMP}"
        for encoding in ("utf-8", "utf-8-sig", "cp1252"):
            for end in ("\n", "\r\n", "\r"):
                self.source.write_bytes(text.replace("\n", end).encode(encoding))
                self.assertEqual(self.read("lamp.st")["text"], text)
                self.edit("TRUE;", "FALSE;\n(* Ä *)")
                wanted = text.replace("TRUE;", "FALSE;\n(* Ä *)").replace("\n", end)
                self.assertEqual(self.source.read_bytes(), wanted.encode(encoding))

    def test_untouched_lines_keep_their_bytes(self):
        for old, new, wanted in (
            ("c", "C", b"a\r\nb\nC\r\nd\ne"),
            ("a", "0\na", b"0\r\na\r\nb\nc\rd\ne"),
            ("b\n", "", b"a\r\nc\rd\ne"),
            ("e", "e\nf", b"a\r\nb\nc\rd\ne\r\nf"),
            ("a\nb\nc\nd\ne", "", b""),
        ):
            self.source.write_bytes(b"a\r\nb\nc\rd\ne")
            self.edit(old, new)
            self.assertEqual(self.source.read_bytes(), wanted)

    def test_what_cannot_be_kept_is_refused(self):
        self.source.write_bytes(b"(* \xe4 *)\n")
        self.assertIn("Windows-1252", self.edit("ä", "水", 400)["error"])
        self.assertEqual(self.source.read_bytes(), b"(* \xe4 *)\n")
        self.source.chmod(0o444)
        self.assertIn("read-only", self.edit("ä", "a", 400)["error"])
        self.source.chmod(0o644)
        self.source.write_text(LAMP, encoding="utf-16")
        self.assertIn("UTF-16", self.read("lamp.st", 400)["error"])

    def test_a_file_that_changed_on_disk_is_not_overwritten(self):
        version = self.read("lamp.st")["version"]
        self.source.write_text("theirs")
        files = [
            {"name": "new.st", "text": ""},
            {"name": "lamp.st", "text": "", "version": version},
        ]
        self.assertIn("changed on disk", self.api("save", {"files": files}, 409)["error"])
        self.assertIn("exists already", self.save("lamp.st", "ours", status=409)["error"])
        self.assertEqual(self.source.read_text(), "theirs")
        self.assertFalse((self.project / "new.st").exists())

    def test_a_file_is_replaced_whole_and_keeps_its_mode_and_links(self):
        self.source.chmod(0o640)
        link = self.project / "link.st"
        link.symlink_to("lamp.st")
        with self.source.open() as reader:
            self.save("link.st", "new", self.read("link.st")["version"])
            self.assertEqual(reader.read(), LAMP)
        self.assertEqual((self.source.read_text(), link.is_symlink()), ("new", True))
        self.assertEqual(self.source.stat().st_mode & 0o777, 0o640)


class Running(FileCase):
    def test_a_draft_is_checked_and_its_tokens_count_as_in_the_page(self):
        draft = LAMP.replace("lit := TRUE", "(* 🙂 *) lit := nope")
        reply = self.api("check", {"file": "lamp.st", "drafts": {"lamp.st": draft}})
        units = draft.encode("utf-16-le")
        tokens = [
            (units[2 * a : 2 * b].decode("utf-16-le"), kind) for a, b, kind in reply["tokens"]
        ]
        self.assertEqual(tokens[-2:], [("(* 🙂 *)", "COMMENT"), ("END_PROGRAM", "KEYWORD")])
        places = [(p["file"], p["line"], p["column"], p["code"]) for p in reply["problems"]]
        self.assertEqual(places, [("lamp.st", 3, 16, "undeclared-name")])
        self.assertEqual(self.source.read_text(), LAMP)

    def test_parts_of_variables_and_located_globals_are_signals(self):
        self.source.write_text("""
            VAR_GLOBAL button AT %IX0.0 : BOOL; END_VAR
            PROGRAM Lamp
            VAR_OUTPUT m : ARRAY[1..2, -1..0] OF INT; END_VAR
            VAR t : TON; END_VAR
            t(IN := button, PT := T#20ms);
            IF t.Q THEN m[2, -1] := 7; END_IF;
            END_PROGRAM""")
        sim = self.api("simulations", {"pou": "Lamp"})
        names = [signal["name"] for signal in sim["signals"]]
        self.assertEqual(names, ["button", "m[1,-1]", "m[1,0]", "m[2,-1]", "m[2,0]", "t.Q", "t.ET"])
        path = f"simulations/{sim['id']}"
        reply = self.api(path, {"name": "button", "value": "TRUE", "scans": 5})
        self.assertEqual(reply["values"], ["TRUE", "0", "0", "7", "0", "TRUE", "T#20ms"])
        self.assertIn({"name": "m[2,-1]", "time": "20000000", "value": "7"}, reply["changes"])
        self.assertIn("maybe", self.api(path, {"name": "button", "value": "maybe"}, 400)["error"])

    def test_a_configuration_shows_the_io_of_its_programs(self):
        self.source.write_text("""
            PROGRAM Lamp
            VAR lit AT %QX0.0 : BOOL; button AT %IX0.0 : BOOL; own : INT; END_VAR
            lit := button;
            END_PROGRAM
            CONFIGURATION Plant RESOURCE Cpu ON PLC
            TASK Main(INTERVAL := T#20ms, PRIORITY := 1); PROGRAM hall WITH Main : Lamp;
            END_RESOURCE END_CONFIGURATION""")
        sim = self.api("simulations", {"pou": "Plant"})
        roles = [(signal["name"], signal["role"]) for signal in sim["signals"]]
        self.assertEqual(roles, [("hall.button", "input"), ("hall.lit", "output")])
        press = {"name": "hall.button", "value": "TRUE", "scans": 1}
        self.assertEqual(self.api(f"simulations/{sim['id']}", press)["values"], ["TRUE", "TRUE"])

    def test_a_runaway_scan_is_a_fault(self):
        self.source.write_text(RUNAWAY)
        path = f"simulations/{self.api('simulations', {})['id']}"
        self.assertNotIn("fault", self.api(path, {"scans": 1e18}))
        fault = self.api(path, {"name": "go", "value": "TRUE", "scans": 1})["fault"]
        self.assertEqual(fault["file"], "lamp.st")
        self.assertIn(fault["line"], (4, 5))

    def write_endless_scenario(self):
        self.source.write_text(RUNAWAY.replace("WHILE go DO", "").replace("END_WHILE;", ""))
        self.write_scenario("Spin", steps=[{"expect": "n * n <> 3", "during": "90000d"}])

    def test_a_malformed_bridge_is_refused_at_the_start(self):
        command = [os.environ["AGENT"], "serve", "--listen", "0", "--bridge", "nowhere"]
        done = subprocess.run(command, cwd=self.project, capture_output=True, timeout=60)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"--bridge takes", done.stderr)

    def test_endless_scenarios_are_stopped(self):
        self.write_endless_scenario()
        self.serve("--scenario-seconds", "1")
        self.assertIn("stopped after 1 s", self.api("scenarios", {}, 400)["error"])

    def test_endless_scenarios_hold_up_neither_requests_nor_the_end(self):
        self.write_endless_scenario()
        with ThreadPoolExecutor() as pool:
            running = pool.submit(self.send, "/api/scenarios", {})
            while not running.done() and not has_child(self.server):
                pass
            self.assertEqual(self.api("check", {})["pous"], [{"name": "Spin", "kind": "program"}])
            self.assertFalse(running.done())
            self.stop()

    def test_without_a_model_it_says_what_to_set(self):
        self.assertIn("--model", self.api("project")["no_model"])
        self.assertIn("--model", self.api("runs", {"requirement": "Blink."}, 400)["error"])
        self.assertEqual(self.api("runs")["runs"], [])


if __name__ == "__main__":
    unittest.main()
