"""How long a coding agent waits for st-agent's tools over MCP."""

import json
import os
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from timing import Bench, Figures, progress, require, table
from workloads import write_plant

SIZES = (500, 50000)

HIGH = {"name": "high", "steps": [{"set": {"level": 999}}, {"expect": "alarm", "within": "10ms"}]}
LOW = {"name": "low", "steps": [{"expect": "NOT alarm", "during": "10ms"}]}


def alarm_block(limit: int) -> str:
    return (
        "FUNCTION_BLOCK Alarm\nVAR_INPUT level : INT; END_VAR\nVAR_OUTPUT alarm : BOOL; END_VAR\n"
        f"alarm := level > {limit};\nEND_FUNCTION_BLOCK\n"
    )


class Client:
    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        self.server = server
        self.milliseconds: dict[str, list[float]] = defaultdict(list)

    def call(self, tool: str, /, **arguments: object) -> dict[str, object]:
        assert self.server.stdin
        assert self.server.stdout
        params = {"name": tool, "arguments": arguments}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        start = time.perf_counter()
        self.server.stdin.write(json.dumps(request).encode() + b"\n")
        self.server.stdin.flush()
        line = self.server.stdout.readline()
        self.milliseconds[tool].append((time.perf_counter() - start) * 1e3)
        reply: dict[str, object] = json.loads(line)["result"]["structuredContent"]
        require(reply["ok"], f"{tool} answers {reply}")
        return reply


def work_one_round(client: Client, source: Path, limit: int) -> None:
    """Every round changes the code, so no check is asked about a project that it has seen."""
    edited = client.call("edit", name="Alarm", text=alarm_block(limit))
    client.call("read", name="Alarm")
    client.call("search", text="level >")
    client.call("check")
    client.call("test")
    code = [f"{source.name}:{edited['changed_lines']}"]
    client.call("audit", clauses=[{"clause": 1, "code": code, "scenarios": ["high", "low"]}])
    require(client.call("gate")["done"], "the gate has not passed")


def time_tools(bench: Bench, lines: int) -> Figures:
    progress(f"st-agent on {lines} lines")
    source = write_plant(lines, bench.new_folder())
    source.write_text(source.read_text() + alarm_block(0))
    with subprocess.Popen(
        [bench.build / "st-agent", "mcp", "--project", source.parent],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "XDG_CACHE_HOME": str(bench.new_folder())},
    ) as server:
        client = Client(server)
        client.call("begin", requirement="The alarm is on above the limit.")
        client.call("clauses", clauses=[{"text": "alarm above the limit", "sentences": [1]}])
        client.call("scenarios", pou="Alarm", scenarios=[HIGH, LOW])
        for limit in range(1, bench.repeats + 1):
            work_one_round(client, source, limit)
    return {tool: min(taken) for tool, taken in client.milliseconds.items()}


def agent_table(bench: Bench) -> str:
    columns = [time_tools(bench, lines) for lines in SIZES]
    return table(
        ["Tool", *(f"{lines:,} lines, ms" for lines in SIZES)],
        [[f"`{tool}`", *(column[tool] for column in columns)] for tool in columns[0]],
    )
