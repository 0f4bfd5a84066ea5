"""Runs the real program, and a server of it on free loopback ports."""

import contextlib
import http.client
import os
import re
import signal
import subprocess
import time
import unittest
from collections.abc import Callable, Iterator
from typing import Any

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_service_pb2_grpc

LANESIM = os.environ["LANESIM"]
FREE_PORT = "127.0.0.1:0"
# Bounds every wait, so that a fault fails a test instead of hanging it.
PATIENCE_SECONDS = 60
MIB = 1 << 20

INVALID = grpc.StatusCode.INVALID_ARGUMENT
EXHAUSTED = grpc.StatusCode.RESOURCE_EXHAUSTED
TOO_LONG = grpc.StatusCode.OUT_OF_RANGE

DECKS = [
    {
        "front": [{"unit": "one_sin", "stars": 2}],
        "back": [{"unit": "der_freischutz", "weapon": "magic_bullet"}],
    },
    {"front": [{"unit": "scarecrow"}, {"unit": "one_sin"}]},
]


def custom_deck(hp: int, attack: int, interval_ms: int, copies: int = 1) -> Any:
    unit = {"hp": hp, "attack": attack, "interval_ms": interval_ms}
    return {"front": [{"custom": unit}] * copies}


# Against itself, it swings 120 times a second until the time limit.
SLOW_DECK = custom_deck(hp=10_000_000, attack=1, interval_ms=200, copies=12)


def field(number: int, payload: bytes = b"") -> bytes:
    """A length-delimited field with a number under 16, encoded."""
    head = bytearray([number << 3 | 2])
    size = len(payload)
    while size >= 0x80:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes(head) + bytes([size]) + payload


def request(**fields: Any) -> Any:
    """A BatchSimulateRequest from its proto3 JSON, with DECKS by default."""
    return json_format.ParseDict({"decks": DECKS, **fields}, batch_pb2.BatchSimulateRequest())


def endless_request() -> Any:
    """Within the default limits, but hours of work."""
    return request(
        decks=[SLOW_DECK],
        matchups=[{"count": 100_000_000}],
        detail="DETAIL_TOTALS",
    )


def run(
    *args: str, stdin: str = "", env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [LANESIM, *args],
        input=stdin,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.01)


def method_series(name: str, code: str = "", method: str = "BatchSimulate") -> str:
    """A per-method series as /metrics spells it."""
    first = f'grpc_code="{code}",' if code else ""
    return (
        f'{name}{{{first}grpc_method="{method}",'
        'grpc_service="lanesim.v1.BattleService",grpc_type="unary"}'
    )


class RpcTest(unittest.TestCase):
    @contextlib.contextmanager
    def refused(self, code: grpc.StatusCode, message: str = ".") -> Iterator[Any]:
        """Expects a call to fail with `code`, and details that match `message`."""
        with self.assertRaises(grpc.RpcError) as caught:
            yield caught
        self.assertEqual(caught.exception.code(), code, caught.exception.details())
        self.assertRegex(caught.exception.details(), message)


class Process:
    """`lanesim serve`, which ends with the test at the latest."""

    def __init__(self, test: unittest.TestCase, *flags: str) -> None:
        self.process = subprocess.Popen(
            [LANESIM, "serve", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self.process.kill)

    def read_until(self, pattern: str) -> str:
        """The pattern's group, in the next line of output that has it."""
        assert self.process.stdout
        output = ""
        for line in self.process.stdout:
            if match := re.search(pattern, line):
                return match[1]
            output += line
        raise AssertionError(f"the server ended: {output}")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> tuple[int, str]:
        """Its exit status, and the rest of its output."""
        self.process.send_signal(how)
        output, _ = self.process.communicate(timeout=PATIENCE_SECONDS)
        return self.process.returncode, output

    def peak_memory_bytes(self) -> int:
        with open(f"/proc/{self.process.pid}/status") as status:
            return int(re.findall(r"VmHWM:\s*(\d+) kB", status.read())[0]) * 1024


class Server(Process):
    """A server that is ready, and a channel to it."""

    def __init__(self, test: unittest.TestCase, *flags: str) -> None:
        ports = ["--listen", FREE_PORT, "--metrics-listen", FREE_PORT]
        super().__init__(test, *ports, "--threads", "2", *flags)
        self.address = self.read_until(r"serving gRPC on (\S+)")
        self.metrics_address = self.read_until(r"http://(\S+)/metrics")
        self.channel = grpc.insecure_channel(
            self.address,
            [("grpc.enable_http_proxy", 0), ("grpc.max_receive_message_length", -1)],
        )
        test.addCleanup(self.channel.close)
        self.stub = battle_service_pb2_grpc.BattleServiceStub(self.channel)

    def simulate(self, **fields: Any) -> Any:
        return self.stub.BatchSimulate(request(**fields), timeout=PATIENCE_SECONDS)

    def send_bytes(self, encoded: bytes, method: str = "BatchSimulate") -> Any:
        call = self.channel.unary_unary(f"/lanesim.v1.BattleService/{method}")
        return call(encoded, timeout=PATIENCE_SECONDS)

    def metrics(self) -> dict[str, float]:
        """Each series of /metrics, by its name and labels."""
        connection = http.client.HTTPConnection(self.metrics_address, timeout=PATIENCE_SECONDS)
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
        connection.close()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {series: float(value) for series, value in samples}

    def battles_played(self) -> float:
        return sum(
            value
            for series, value in self.metrics().items()
            if series.startswith("lanesim_battles_total")
        )

    def handled(self, code: str) -> float:
        return self.metrics()[method_series("grpc_server_handled_total", code)]
