"""Runs `lanesim serve` on free loopback ports, and `lanesim load` against it."""

import ctypes
import http.client
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import-untyped,unused-ignore]

FREE_PORT = "127.0.0.1:0"
TIMEOUT_SECONDS = 60
RUN_METHODS = ("StartRun", "ListChoices", "ApplyChoice", "SimulateRuns")


class Server:
    def __init__(self, program: Path, pid: int, serving: dict[str, str]) -> None:
        self.program = program
        self.pid = pid
        self.address = serving["grpc"]
        self.metrics_address = serving["metrics"]
        self.channel = self.connect()

    def connect(self, gzip: bool = False) -> Any:
        """Returns a channel that is ready, and has its own connection.

        Unless `gzip` is set, responses are not compressed, so their times leave that cost out.
        """
        accepted = 1 << grpc.Compression.NoCompression | gzip << grpc.Compression.Gzip
        options = [
            ("grpc.compression_enabled_algorithms_bitset", accepted),
            ("grpc.enable_http_proxy", 0),
            ("grpc.max_receive_message_length", -1),
            ("grpc.use_local_subchannel_pool", 1),
        ]
        channel = grpc.insecure_channel(self.address, options)
        grpc.channel_ready_future(channel).result(TIMEOUT_SECONDS)
        return channel

    def start(
        self,
        method: str,
        request: bytes,
        timeout: float = TIMEOUT_SECONDS,
        channel: Any = None,
        caller: str = "",
        background: bool = False,
    ) -> Any:
        """Starts a call and returns it. Its response stays encoded."""
        channel = channel or self.channel
        service = "RunService" if method in RUN_METHODS else "BattleService"
        path = f"/lanesim.v1.{service}/{method}"
        headers = [("x-lanesim-caller", caller)] if caller else []
        if background:
            headers.append(("x-lanesim-priority", "background"))
        if method == "StreamBatch":
            return channel.unary_stream(path)(request, timeout=timeout, metadata=headers)
        return channel.unary_unary(path).future(request, timeout=timeout, metadata=headers)

    def total(self, prefix: str) -> float:
        """Returns the sum of the /metrics series whose lines start with `prefix`."""
        connection = http.client.HTTPConnection(self.metrics_address, timeout=TIMEOUT_SECONDS)
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
        connection.close()
        return sum(float(line.rsplit(" ", 1)[1]) for line in lines if line.startswith(prefix))

    def cpu_ns(self) -> int:
        """Returns the CPU time that all the server's threads have taken, kernel included."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)) != 0:
            raise RuntimeError("the server has no CPU clock")
        return time.clock_gettime_ns(clock.value)

    def mib(self, kind: str) -> float:
        """Returns the resident MiB now, if `kind` is VmRSS, or at their peak, if it is VmHWM."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{kind}:\s*(\d+) kB", status)[0]) / 1024

    def start_load(self, *flags: object) -> subprocess.Popen[bytes]:
        command = [self.program, "load", "--server", self.address, "--json", *flags]
        return subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE)

    def load(self, *flags: object) -> Any:
        return json.loads(self.start_load(*flags).communicate()[0])


@contextmanager
def serve(program: Path, *flags: object) -> Iterator[Server]:
    command = [program, "serve", "--listen", FREE_PORT, "--metrics-listen", FREE_PORT, *flags]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen([str(word) for word in command], stderr=log) as process,
    ):
        try:
            while not (found := re.search(r'.*"serving".*\n', Path(log.name).read_text())):
                if process.poll() is not None:
                    raise RuntimeError(f"the server ended: {Path(log.name).read_text()}")
                time.sleep(0.01)
            server = Server(program, process.pid, json.loads(found[0]))
            with server.channel:
                yield server
        finally:
            process.terminate()
    if process.returncode != 0:
        raise RuntimeError(f"the server ended with status {process.returncode}")
