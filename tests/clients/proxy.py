"""Runs a proxy with a file of examples/proxies, and calls through it without retries."""

import contextlib
import pathlib
import re
import socket
import subprocess

from lanesim.v1.battle_service_pb2_grpc import BattleServiceStub

from tests.clients.fleet import port_of
from tests.e2e import harness

EXAMPLES = pathlib.Path("examples/proxies")
# gRPC repeats some calls even with no retry policy, which would hide a proxy's faults.
CHANNEL_OPTIONS = {"grpc.enable_retries": 0, "grpc.max_metadata_size": 64 << 10}


def reserve_address(test):
    """Returns a loopback address on which a proxy can listen, and which no one else is given."""
    holder = test.enterContext(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return f"127.0.0.1:{holder.getsockname()[1]}"


def example(name, address, servers):
    """Returns the example's text with these addresses in place of its own."""
    text = (EXAMPLES / name).read_text().replace("127.0.0.1:50050", address)
    text = re.sub(r"10\.0\.0\.(\d):50051", lambda found: servers[int(found[1]) - 1], text)
    assert "10.0.0." not in text, "a proxy under test must reach nothing but loopback"
    return text


class Proxy:
    """A proxy's process, which ends with the test, and a channel to it."""

    def __init__(self, test, command, address, credentials=None):
        self.address = address
        self._log = harness.scratch_folder(test) / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        test.enterContext(self.process)
        test.addCleanup(self.process.kill)
        harness.wait_until(self._listens)
        self.channel = harness.connect(test, address, credentials, CHANNEL_OPTIONS)
        self.stub = BattleServiceStub(self.channel)

    def _listens(self):
        assert self.process.poll() is None, self.log()
        with contextlib.suppress(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port_of(self.address))).close()
            return True
        return False

    def log(self):
        return self._log.read_text()

    def send_bytes(self, encoded):
        call = self.channel.unary_unary("/lanesim.v1.BattleService/BatchSimulate")
        return call(encoded, timeout=harness.TIMEOUT_SECONDS)

    def post(self, method, request, *headers, source="127.0.0.1"):
        """Calls with curl, which hides nothing. Returns the headers and trailers, and the body."""
        encoded = request.SerializeToString()
        headers = ("content-type: application/grpc", "te: trailers", *headers)
        done = subprocess.run(
            [
                *("curl", "--silent", "--http2-prior-knowledge", "--noproxy", "*"),
                *("--interface", source, "--dump-header", "/dev/stderr", "--data-binary", "@-"),
                *(f"-H{header}" for header in headers),
                f"http://{self.address}/lanesim.v1.BattleService/{method}",
            ],
            input=b"\0" + len(encoded).to_bytes(4) + encoded,
            capture_output=True,
            timeout=harness.TIMEOUT_SECONDS,
            check=False,
        )
        return dict(re.findall(r"(?m)^([\w-]+): (.*)\r$", done.stderr.decode())), done.stdout
