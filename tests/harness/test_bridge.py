"""`st-agent bridge` and `st-agent export`."""

import codecs
import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import sys
import unittest

from bridges import (
    BROKEN_MOTOR,
    MOTOR,
    PATIENCE,
    SPEED,
    TOKEN,
    BridgeCase,
    Json,
    bundle,
)


def job(sources: dict[str, str], **members: Json) -> Json:
    artifacts = [{"name": name, "filename": f"src/{name}.scl"} for name in sources]
    return {
        "job_id": "job-1",
        "job_type": "IMPORT_AND_COMPILE",
        "manifest": {"artifacts": artifacts},
        "artifact_bundle": bundle({f"src/{name}.scl": text for name, text in sources.items()}),
        "tia_project_path": "",
    } | members


def places(result: Json) -> list[tuple[str, int, int]]:
    return [(error["artifact_name"], error["line"], error["column"]) for error in result["errors"]]


class ExportTest(BridgeCase):
    def export(self) -> tuple[dict[str, Json], Json]:
        status, result = self.agent("export", self.folder / "out")
        self.assertEqual(status, 0, result)
        manifest = json.loads((self.folder / "out/manifest.json").read_text())
        self.assertEqual(manifest, result["manifest"])
        return {artifact["name"]: artifact for artifact in manifest["artifacts"]}, result

    def test_blocks_follow_what_they_use(self) -> None:
        main = 'ORGANIZATION_BLOCK "Main"\nBEGIN\n"M1"();\n"Stop"();\nEND_ORGANIZATION_BLOCK\n'
        stop = 'FUNCTION "Stop" : Void\nBEGIN\n"Lamp" := TRUE;\nEND_FUNCTION\n'
        instance = 'DATA_BLOCK "M1"\n"Motor"\nBEGIN\nEND_DATA_BLOCK\n'
        motor = MOTOR.replace(":= 1", ':= "M1".speed.rpm')
        self.write({"tags.st": "VAR_GLOBAL Lamp : BOOL; END_VAR"})
        (self.project / "all.scl").write_bytes((main + motor + stop + instance).encode("cp1252"))
        (self.project / "z.udt").write_text(SPEED, "utf-8-sig", newline="\r\n")
        artifacts, result = self.export()
        self.assertEqual(
            [(one["filename"], one["type"], one["dependencies"]) for one in artifacts.values()],
            [
                ("Speed.udt", "UDT", []),
                ("Motor.scl", "FB", ["Speed"]),
                ("M1.db", "DB", ["Motor"]),
                ("Stop.scl", "FC", []),
                ("Main.scl", "OB", ["M1", "Stop"]),
            ],
        )
        for name, text in {"Motor.scl": motor, "Speed.udt": SPEED, "M1.db": instance}.items():
            expected = codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()
            self.assertEqual((self.folder / "out" / name).read_bytes(), expected)
        self.assertEqual(result["left_out"], ["tags.st: this is not SCL"])

    def test_names_become_files_that_windows_takes(self) -> None:
        names = {"../up": "___up.udt", "Aux": "Aux_2.udt", "a:b": "a_b.udt", "A?B": "A_B_2.udt"}
        self.write({"types.udt": "".join(SPEED.replace("Speed", name) for name in names)})
        artifacts, _ = self.export()
        self.assertEqual({name: one["filename"] for name, one in artifacts.items()}, names)

    def test_refusals(self) -> None:
        self.assertIn("no SCL blocks", self.agent("export", "../out")[1]["error"])
        self.write({"speed.udt": SPEED})
        self.assertIn("every block twice", self.agent("export", "out")[1]["error"])
        self.write({"motor.scl": BROKEN_MOTOR})
        status, result = self.agent("export", "../out")
        self.assertEqual((status, len(result["manifest"]["artifacts"])), (1, 2))


class ProtocolTest(BridgeCase):
    def setUp(self) -> None:
        super().setUp()
        self.start_bridge()
        self.socket = self.listen()
        self.greeting = self.next_event()

    def next_event(self) -> Json:
        return json.loads(self.socket.recv())

    def complete(self, request: Json) -> Json:
        answer = self.ask("/tia/jobs", request)
        self.assertEqual((answer.status, answer.json.get("status")), (202, "PENDING"), answer)
        self.events = [self.next_event()]
        while self.events[-1]["type"] not in ("job_completed", "job_failed"):
            self.events.append(self.next_event())
        return self.ask(f"/tia/jobs/{request['job_id']}/results").json

    def reimport(self, **sources: str) -> Json:
        return self.ask("/tia/reimport-compile", {"sources": sources}).json

    def test_session(self) -> None:
        self.write({"plant/all.scl": SPEED + MOTOR, "plant/line.ap17": "", "other.scl": "junk"})
        self.assertEqual(self.greeting["data"], self.ask("/tia/status").json)
        self.assertFalse(self.greeting["data"]["connected"])
        self.assert_refused(self.ask("/tia/export-sources", {}), 409, "no project")
        self.assert_refused(self.ask("/tia/compile-result"), 404, "nothing")
        self.assert_refused(self.ask("/tia/import-lad", {}), 501, "import-lad")
        self.ask("/tia/connect", {"mode": "attach", "with_ui": False})
        self.ask("/tia/open-project", {"project_path": "plant/line.ap17"})
        sources = self.ask("/tia/export-sources", b"").json["sources"]
        self.assertEqual(sources, {"Speed": SPEED.rstrip(), "Motor": MOTOR})

        result = self.reimport(Renamed=SPEED + BROKEN_MOTOR)
        self.assertEqual((result["success"], places(result)), (False, [("Renamed", 12, 5)]))
        self.assertEqual(self.ask("/tia/compile-result").json, result)
        marked = "\ufeff" + " ".join((SPEED + BROKEN_MOTOR.partition("\n")[2]).split())
        self.assertEqual(places(self.reimport(A=marked)), [("A", 1, marked.index("#sped"))])
        self.assertTrue(self.reimport(Motor=MOTOR)["success"])
        for junk in "junk", MOTOR + "junk", MOTOR[:-20], MOTOR + MOTOR, "(* open":
            self.assertFalse(self.reimport(Motor=junk)["success"], junk)
            self.assertTrue(self.reimport(Motor=MOTOR)["success"], junk)
        self.assert_refused(self.ask("/tia/reimport-compile", {"sources": {"a": 1}}), 400, "text")
        self.assertEqual((self.project / "plant/all.scl").read_text(), SPEED + MOTOR)

        self.ask("/tia/disconnect", {})
        states = [self.next_event()["data"] for _ in range(3)]
        self.assertEqual(
            [(state["connected"], state["tia_project_open"]) for state in states],
            [(True, False), (True, True), (False, False)],
        )

    def test_jobs(self) -> None:
        request = job({"Motor": BROKEN_MOTOR, "Speed": SPEED, "Tags": "<xml/>"})
        request["manifest"]["artifacts"][0]["dependencies"] = ["Speed", "Motor", "Elsewhere"]
        request["manifest"]["artifacts"][2]["type"] = "TAG_TABLE"
        results = self.complete(request)
        self.assertEqual(results["imported_artifacts"], ["Speed", "Motor"])
        self.assertEqual(results["skipped_artifacts"], ["Tags"])
        self.assertEqual(places(results["compile_result"]), [("Motor", 7, 5)])
        self.assertEqual(
            [event["type"] for event in self.events if event["type"] != "job_progress"],
            [
                "job_started",
                *["artifact_imported"] * 3,
                "compile_started",
                "compile_error",
                "compile_completed",
                "job_completed",
            ],
        )
        self.assertEqual({event["job_id"] for event in self.events}, {"job-1"})
        self.assertEqual(self.events[-3]["data"], results["compile_result"]["errors"][0])
        status = self.ask("/tia/jobs/job-1").json
        self.assertEqual((status["status"], status["progress"]), ("COMPLETED", 100))
        self.assert_refused(self.ask("/tia/jobs", request), 409, "already")
        self.assert_refused(self.ask("/tia/jobs/job-1/cancel", {}), 409, "ended")
        self.assert_refused(self.ask("/tia/jobs/other/results"), 404, "no job other")

        careful = job({"Motor": MOTOR}, job_id="careful")
        careful["manifest"]["artifacts"][0]["overwrite_strategy"] = "FAIL_IF_EXISTS"
        self.assertEqual(self.complete(careful)["skipped_artifacts"], ["Motor"])
        mend = job({"Motor": MOTOR}, job_id="mend", job_type="IMPORT_ONLY")
        self.assertIsNone(self.complete(mend)["compile_result"])
        alone = self.complete(job({"Motor": MOTOR}, job_id="alone", standalone=True))
        self.assertIn("Speed", alone["compile_result"]["errors"][0]["error_text"])
        for kind in "COMPILE_ONLY", "EXPORT_REPORT":
            results = self.complete({"job_id": kind, "job_type": kind})
            self.assertTrue(results["compile_result"]["success"])

    def test_cancel(self) -> None:
        """The jobs before it are what keeps it waiting."""
        long = MOTOR.replace("BEGIN\n", "BEGIN\n" + "#speed.rpm := 1;\n" * 30000)
        for request in [job({"Motor": long}, job_id=f"long-{i}") for i in range(3)]:
            self.ask("/tia/jobs", request)
        self.ask("/tia/jobs", job({"Speed": SPEED}))
        self.assertEqual(self.ask("/tia/jobs/job-1/cancel", {}).json["status"], "CANCELLED")
        while (event := self.next_event())["job_id"] != "job-1":
            pass
        self.assertEqual((event["type"], event["data"]["status"]), ("job_failed", "CANCELLED"))
        self.ask("/tia/jobs", job({"A": ""}, job_id="last", job_type="IMPORT_ONLY"))
        while self.next_event()["job_id"] != "last":
            pass
        self.assertEqual(self.ask("/tia/jobs/job-1/results").json["imported_artifacts"], [])

    def test_bad_jobs(self) -> None:
        good = job({"Speed": SPEED})
        cases: list[tuple[Json, str]] = [
            ({"job_type": "DOWNLOAD"}, "job_type"),
            ({"job_id": "../x"}, "job_id"),
            ({"manifest": {"artifacts": [{"name": "Speed"}]}}, "filename"),
            ({"manifest": {"artifacts": good["manifest"]["artifacts"] * 2}}, "two artifacts"),
            ({"artifact_bundle": ""}, "not a ZIP"),
            ({"artifact_bundle": good["artifact_bundle"][:-40]}, "not a ZIP"),
            ({"artifact_bundle": bundle({"other.scl": ""})}, "lacks"),
            ({"artifact_bundle": bundle({"src/Speed.scl": "a\0b"})}, "no text"),
            ({"artifact_bundle": bundle(dict.fromkeys("ab", " " * (17 << 20)))}, "unpacks to more"),
        ]
        for name in "../x.scl", "a/../../x.scl", "..\\x.scl", str(self.folder / "x.scl"), "C:x":
            cases.append(({"artifact_bundle": bundle({name: SPEED})}, "leads outside"))
        for change, words in cases:
            self.assert_refused(self.ask("/tia/jobs", good | change), 400, words)
        self.assertEqual(list(self.folder.rglob("*")), [self.project])

    def test_stays_inside_the_project(self) -> None:
        outside = self.folder / "outside"
        outside.mkdir()
        (outside / "secret.udt").write_text(SPEED)
        (self.project / "door").symlink_to(outside)
        (self.project / "linked.udt").symlink_to(outside / "secret.udt")
        self.write({"stproject.json": '{"paths": [".", "../outside"]}', "motor.scl": MOTOR})
        for path in "..", "../outside", str(outside), "door", "linked.udt", "door/missing":
            answer = self.ask("/tia/open-project", {"project_path": path})
            self.assert_refused(answer, 403, "outside")
            answer = self.ask("/tia/jobs", job({"Speed": SPEED}, tia_project_path=path))
            self.assert_refused(answer, 403, "outside")
        self.assert_refused(self.ask("/tia/open-project", {"project_path": "no"}), 404, "no")
        self.complete({"job_id": "a", "job_type": "COMPILE_ONLY", "tia_project_path": "."})
        self.assertEqual(self.ask("/tia/export-sources", {}).json["sources"], {"Motor": MOTOR})


class LifeTest(BridgeCase):
    def test_guards(self) -> None:
        server = self.start_bridge("--no-files", ST_AGENT_BRIDGE_TOKEN=TOKEN)
        bearer = f"Bearer {TOKEN}"
        self.assertNotIn(TOKEN, self.said)
        self.assert_refused(self.ask("/tia/status"), 401, "token")
        for header in {"Host": "other.test"}, {"Origin": "http://other.test"}:
            self.assert_refused(self.ask("/tia/status", Authorization=bearer, **header), 403, "")
        answer = self.ask("/tia/jobs", b" " * (17 << 20), Authorization=bearer)
        self.assert_refused(answer, 413, "at most")
        answer = self.ask("/tia/open-project", {"project_path": "."}, Authorization=bearer)
        self.assert_refused(answer, 403, "--no-files")
        self.assertIn("bridge_status", self.listen(header={"Authorization": bearer}).recv())
        status, result = self.agent("bridge", "--listen", self.url.removeprefix("http://"))
        self.assertEqual((status, "the port is taken" in result["error"]), (2, True))
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(PATIENCE), 0)

    def test_stops_when_idle(self) -> None:
        self.assertEqual(self.start_bridge("--idle", "50ms").wait(PATIENCE), 0)

    def test_bad_settings(self) -> None:
        self.assertIn("--idle", self.agent("bridge", "--listen=0", "--idle=soon")[1]["error"])
        _, result = self.agent("bridge", "--listen=0", ST_AGENT_BRIDGE_TOKEN="short")
        self.assertIn("16 characters", result["error"])


class OpenAddressTest(BridgeCase):
    """In a network of its own, which has loopback alone, so that the server is open to nobody."""

    def test_generates_a_token(self) -> None:
        if "ALONE" not in os.environ:
            self.repeat_in_own_network()
            return
        set_flags, up = 0x8914, 1
        with socket.socket() as handle:
            fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))
        server = self.start_bridge("--listen", "0.0.0.0:0")
        self.url = self.url.replace("0.0.0.0", "127.0.0.1")
        (file,) = self.folder.glob("st-agent/*.token")
        bearer = f"Bearer {file.read_text()}"
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)
        self.assertIn(str(file), self.said)
        self.assertNotIn(file.read_text(), self.said)
        self.assert_refused(self.ask("/tia/status"), 401, "token")
        for host, status in {"192.0.2.1:5": 200, socket.gethostname(): 200, "x.test": 403}.items():
            self.assertEqual(
                self.ask("/tia/status", Authorization=bearer, Host=host).status, status
            )
        self.stop(server)
        self.assertFalse(file.exists())

    def repeat_in_own_network(self) -> None:
        alone = ["unshare", "--map-root-user", "--net"]
        if subprocess.run([*alone, "true"], check=False).returncode:
            self.skipTest("no network namespace can be had")
        command = [*alone, sys.executable, __file__, type(self).__name__]
        subprocess.run(command, env=os.environ | {"ALONE": "1"}, check=True)


if __name__ == "__main__":
    unittest.main()
