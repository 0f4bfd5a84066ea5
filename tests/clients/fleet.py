"""Several real servers on loopback, which can be restarted as a roll-out does."""

import pathlib
import signal
import time
import unittest
from collections.abc import Callable

from tests.e2e import harness


def calls_begun(server: harness.Server, method: str = "") -> int:
    """Counts the calls of that method, or of all lanesim's methods, that reached the server."""
    return sum(
        int(value)
        for series, value in server.metrics().items()
        if series.startswith("grpc_server_started_total")
        and 'grpc_service="lanesim.' in series
        and (not method or f'grpc_method="{method}"' in series)
    )


def port_of(address: str) -> int:
    return int(address.rpartition(":")[2])


def unread_bytes(server: harness.Server) -> int:
    """Counts the bytes that have arrived on the server's connections and wait to be read."""
    established = "01"
    total = 0
    for table in pathlib.Path("/proc/net").glob("tcp*"):
        for line in table.read_text().splitlines()[1:]:
            _, local, _, state, queues, *_ = line.split()
            if state == established and int(local.split(":")[1], 16) == port_of(server.address):
                total += int(queues.split(":")[1], 16)
    return total


def wait_for_a_call(server: harness.Server, given_up: Callable[[], bool]) -> None:
    before = calls_begun(server)
    harness.wait_until(lambda: calls_begun(server) > before or given_up())
    if given_up():
        raise AssertionError("the calls have stopped")


def freeze_with_a_call(
    server: harness.Server, given_up: Callable[[], bool] = lambda: False
) -> None:
    """Suspends the server until SIGCONT, and returns once a call is waiting for it.

    Another thread or process must be sending calls all the while.
    """
    # A ping and a window update together are smaller than this, and a call is larger.
    least_call_bytes = 64

    def freeze() -> bool:
        server.process.send_signal(signal.SIGCONT)
        wait_for_a_call(server, given_up)
        server.process.send_signal(signal.SIGSTOP)
        # A call that the server has already read leaves nothing to see, and holds up a
        # caller that sends one at a time. Then the server must go on, and answer it.
        for _ in range(20):
            time.sleep(0.01)
            if unread_bytes(server) >= least_call_bytes:
                return True
        return False

    harness.wait_until(freeze)


class Fleet:
    """`size` servers with the same flags. Each keeps its address when it restarts."""

    def __init__(self, test: unittest.TestCase, *flags: str, size: int = 2) -> None:
        self._test = test
        self._flags = ("--threads", "1", *flags)
        self.servers = [harness.Server(test, *self._flags) for _ in range(size)]
        self.addresses = [server.address for server in self.servers]

    def start_again(self, index: int) -> harness.Server:
        """Puts a new server in the place of one that has stopped."""
        listen = ("--listen", self.addresses[index])
        self.servers[index] = harness.Server(self._test, *self._flags, *listen)
        return self.servers[index]

    def roll(
        self, how: signal.Signals = signal.SIGTERM, given_up: Callable[[], bool] = lambda: False
    ) -> None:
        """Restarts each server in turn, while another thread or process keeps calling them.

        Each server gets the signal while a call is waiting for it, and its successor must get
        calls before the next one stops. So this fails unless calls really meet the restart. It
        fails at once when `given_up` says that the caller has stopped.
        """
        for index, old in enumerate(self.servers):
            freeze_with_a_call(old, given_up)
            old.process.send_signal(how)
            status, output = old.stop(signal.SIGCONT)
            self._test.assertEqual(status, 0 if how == signal.SIGTERM else -how, output)
            wait_for_a_call(self.start_again(index), given_up)
