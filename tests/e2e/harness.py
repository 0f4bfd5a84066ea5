"""Runs the real program, and a server of it on free loopback ports."""

import contextlib
import http.client
import json
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import threading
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
TIMEOUT_SECONDS = 60
MIB = 1 << 20
# A channel with this option does not accept gzip. With gzip, millions of battles that are
# alike fit into the window of a stream that nobody reads.
NO_GZIP = {"grpc.compression_enabled_algorithms_bitset": 1}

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


# Against itself, it swings 120 times a second until the time limit. Any swing
# may crit, so no battle's result is known from another's.
SLOW_DECK = {
    **custom_deck(hp=10_000_000, attack=1, interval_ms=200, copies=12),
    "perks": [{"perk": "keen_eye"}],
}


def field(number: int, payload: bytes = b"") -> bytes:
    """Encodes a length-delimited field, whose number must be under 16."""
    head = bytearray([number << 3 | 2])
    size = len(payload)
    while size >= 0x80:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes(head) + bytes([size]) + payload


def request(**fields: Any) -> Any:
    """Builds a BatchSimulateRequest from its proto3 JSON, with DECKS by default."""
    return json_format.ParseDict({"decks": DECKS, **fields}, batch_pb2.BatchSimulateRequest())


def endless_request() -> Any:
    """Returns a request that is within the default limits, but is hours of work."""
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
        timeout=TIMEOUT_SECONDS,
        check=False,
    )


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.01)


def connect(
    test: unittest.TestCase,
    address: str,
    credentials: grpc.ChannelCredentials | None = None,
    options: dict[str, int] | None = None,
) -> grpc.Channel:
    """Returns a channel with its own connection, which closes when the test ends."""
    settings = [
        ("grpc.enable_http_proxy", 0),
        ("grpc.max_receive_message_length", -1),
        ("grpc.use_local_subchannel_pool", 1),
        *(options or {}).items(),
    ]
    if credentials:
        return test.enterContext(grpc.secure_channel(address, credentials, settings))
    return test.enterContext(grpc.insecure_channel(address, settings))


def method_series(name: str, code: str = "", method: str = "BatchSimulate") -> str:
    """Returns the name and labels of a per-method series, as /metrics prints them."""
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


def scratch_folder(test: unittest.TestCase) -> pathlib.Path:
    return pathlib.Path(test.enterContext(tempfile.TemporaryDirectory()))


class Process:
    """`lanesim serve`, which ends with the test at the latest."""

    def __init__(self, test: unittest.TestCase, *flags: str) -> None:
        self.process = subprocess.Popen(
            [LANESIM, "serve", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        # Its output so far. Clear `reading` to let the pipe fill up.
        self.lines: list[str] = []
        self.reading = threading.Event()
        self.reading.set()
        self._passed = 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self._reader.join)
        test.addCleanup(self.reading.set)
        test.addCleanup(self.process.kill)

    def _read(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.lines.append(line)
            self.reading.wait()

    def read_until(self, pattern: str) -> str:
        """Returns the pattern's group from the next line of output that matches."""
        while True:
            wait_until(lambda: self._passed < len(self.lines) or not self._reader.is_alive())
            if self._passed == len(self.lines):
                raise AssertionError(f"the server ended: {''.join(self.lines)}")
            self._passed += 1
            if match := re.search(pattern, self.lines[self._passed - 1]):
                return match[1]

    def next_event(self, event: str) -> Any:
        """Waits for the log's next line of that kind, and returns it."""
        return json.loads(self.read_until(rf'(.*"event":"{event}".*)'))

    def events(self, event: str) -> list[Any]:
        """Returns all the log's lines of that kind so far. Every line must be JSON."""
        return [entry for entry in map(json.loads, self.lines[:]) if entry["event"] == event]

    def stop(self, how: signal.Signals = signal.SIGTERM) -> tuple[int, str]:
        """Signals the process, and returns its exit status and the rest of its output."""
        self.process.send_signal(how)
        self.process.wait(TIMEOUT_SECONDS)
        self.reading.set()
        self._reader.join()
        return self.process.returncode, "".join(self.lines[self._passed :])

    def peak_memory_bytes(self) -> int:
        with open(f"/proc/{self.process.pid}/status") as status:
            return int(re.findall(r"VmHWM:\s*(\d+) kB", status.read())[0]) * 1024


class Server(Process):
    """A server that is ready, and a channel to it."""

    def __init__(
        self,
        test: unittest.TestCase,
        *flags: str,
        credentials: grpc.ChannelCredentials | None = None,
        options: dict[str, int] | None = None,
    ) -> None:
        defaults = {"--listen": FREE_PORT, "--metrics-listen": FREE_PORT, "--threads": "2"}
        unset = [word for pair in defaults.items() if pair[0] not in flags for word in pair]
        super().__init__(test, *unset, *flags)
        self.serving = self.next_event("serving")
        self.address = self.serving["grpc"]
        self.metrics_address = self.serving["metrics"]
        self.health_address = self.serving.get("health")
        self.channel = connect(test, self.address, credentials, options)
        self.stub = battle_service_pb2_grpc.BattleServiceStub(self.channel)

    def simulate(self, **fields: Any) -> Any:
        return self.stub.BatchSimulate(request(**fields), timeout=TIMEOUT_SECONDS)

    def send_bytes(self, encoded: bytes, method: str = "BatchSimulate") -> Any:
        call = self.channel.unary_unary(f"/lanesim.v1.BattleService/{method}")
        return call(encoded, timeout=TIMEOUT_SECONDS)

    def metrics(self) -> dict[str, float]:
        """Returns the value of each series of /metrics, by its name and labels."""
        connection = http.client.HTTPConnection(self.metrics_address, timeout=TIMEOUT_SECONDS)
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
