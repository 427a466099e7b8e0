"""st-agent mcp on the wire: versions, batches and malformed messages."""

import json
import os
import subprocess
import unittest

from tasks import TaskCase


def request(method, number=1, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


class Wire(TaskCase):
    def exchange(self, *messages):
        lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
        command = [os.environ["AGENT"], "mcp", "--project", self.project]
        done = subprocess.run(command, input=b"\n".join(lines), stdout=subprocess.PIPE, check=True)
        return [json.loads(line.decode()) for line in done.stdout.splitlines()]

    def test_versions(self):
        for wanted, given in (("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")):
            (response,) = self.exchange(request("initialize", protocolVersion=wanted))
            self.assertEqual(response["result"]["protocolVersion"], given)
            self.assertEqual(response["result"]["capabilities"], {"tools": {}})

    def test_ids_come_back_as_they_were(self):
        ids = [0, -1, "", "é", 2**53 - 1]
        self.assertEqual([r["id"] for r in self.exchange(*(request("ping", n) for n in ids))], ids)

    def test_notifications_and_responses_get_no_answer(self):
        call = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "check"}}
        response = {"jsonrpc": "2.0", "id": 1, "result": {}}
        self.assertEqual(self.exchange(call, [call], response, b"", b" \r"), [])
        self.assertFalse((self.project / ".st-agent").exists())

    def test_a_batch(self):
        notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        (batch,) = self.exchange([request("ping", 1), notification, 7, request("ping", 2)])
        self.assertEqual([response["id"] for response in batch], [1, None, 2])

    def test_malformed_messages_get_errors_and_do_no_harm(self):
        ping = json.dumps(request("ping")).encode()
        cases = [
            *(
                (line, -32700)
                for line in (b"{", b"\xff\xfe", ping + b"x", ping + b"\0", b"[" * 10**5)
            ),
            *((message, -32600) for message in ([], {}, 1, None, {"id": 1, "method": "ping"})),
            *((request("ping", number), -32600) for number in (None, 1.5, [1], {}, True)),
            (request(7), -32600),
            (request("resources/list"), -32601),
            (request("tools/call"), -32602),
            (request("tools/call", name="nothing"), -32602),
            ({**request("tools/call"), "params": [1]}, -32602),
        ]
        *errors, last = self.exchange(*(m for m, _ in cases), request("tools/call", name="check"))
        self.assertEqual([r["error"]["code"] for r in errors], [code for _, code in cases])
        self.assertEqual(last["result"]["structuredContent"]["compile"], "passed")

    def test_any_value_for_any_argument_gets_a_reply(self):
        self.begin()
        values = [None, True, -1, 1e300, "", "\0%s/../é", [], [""], [{}], {"": [1]}]
        calls = [
            request("tools/call", name=tool["name"], arguments={key: value})
            for tool in self.exchange(request("tools/list"))[0]["result"]["tools"]
            for key in tool["inputSchema"]["properties"]
            for value in values
            if (key, value) != ("scans", 1e300)
        ]
        responses = self.exchange(*calls)
        self.assertEqual(len(responses), len(calls))
        for result in (response["result"] for response in responses):
            self.assertEqual(json.loads(result["content"][0]["text"]), result["structuredContent"])
            self.assertEqual(result["isError"], "error" in result["structuredContent"])


class Session(TaskCase):
    """One server lives through the test, and so has the project as it last saw it."""

    def setUp(self):
        super().setUp()
        command = [os.environ["AGENT"], "mcp", "--project", self.project]
        self.server = self.enterContext(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        )

    def ask(self, tool):
        self.server.stdin.write(json.dumps(request("tools/call", name=tool)).encode() + b"\n")
        return json.loads(self.server.stdout.readline())["result"]["structuredContent"]

    def test_a_change_that_keeps_size_and_time_voids_the_verdict(self):
        self.write("stproject.json", {"paths": [".", "../lib"], "lint": {"tags": ["../io.csv"]}})
        paths = [
            self.write("a.st", "TYPE A : INT := 1; END_TYPE"),
            self.write("trace.csv", "time,x\n0,1\n"),
            self.write("../lib/b.st", "TYPE B : INT := 1; END_TYPE"),
            self.write("../io.csv", "name,address\nx,%IX0.1\n"),
        ]
        for path in paths:
            self.assertEqual(self.ask("check")["compile"], "passed")
            self.assertEqual(self.ask("gate")["checks"]["compile"], "passed")
            before = path.stat()
            path.write_text(path.read_text().replace("1", "2"))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            self.assertEqual(self.ask("gate")["checks"]["compile"], "unchecked", path)


if __name__ == "__main__":
    unittest.main()
