"""Floods a server with large requests while other callers use it, as part of the soak."""

import collections
from contextlib import ExitStack
from typing import Any

from . import requests
from .server import Server

CONNECTIONS = 8
LEGAL_REQUESTS = 96


class Flood:
    """Counts how the flood's own calls end, and how those of bystanders do."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.codes: collections.Counter[str] = collections.Counter()
        self.bystanders = 0
        self.failed_bystanders: list[str] = []
        self._oversize = requests.first_field(bytes(150 << 20))
        self._legal = requests.first_field(requests.first_field(b"x" * 16_000_000))
        self._long = requests.nightly()

    def _start_bystanders(self, channels: list[Any]) -> list[Any]:
        """Starts a long batch on each channel, and returns once they are all running."""
        before = self.server.total("lanesim_batch_battles_sum")
        # Without a name, one on a sender's connection would count as part of the flood, and the
        # server could end it to make room for another caller.
        calls = [
            self.server.start("BatchSimulate", self._long, 600, channel, caller=f"bystander-{n}")
            for n, channel in enumerate(channels)
        ]
        while self.server.total("lanesim_batch_battles_sum") - before < 90_000_000 * len(calls):
            if any(call.done() for call in calls):
                break
        return calls

    def send(self) -> None:
        """Sends oversize requests and many legal ones at once, and waits for their answers."""
        with ExitStack() as stack:
            senders = [stack.enter_context(self.server.connect()) for _ in range(CONNECTIONS)]
            # One bystander has a connection of its own, and one shares a sender's.
            own = stack.enter_context(self.server.connect())
            bystanders = self._start_bystanders([own, senders[0]])
            sent = [self._oversize] * 2 + [self._legal] * LEGAL_REQUESTS
            calls = [
                self.server.start("BatchSimulate", request, channel=senders[n % CONNECTIONS])
                for n, request in enumerate(sent)
            ]
            self.codes.update(call.code().name for call in calls)
            self.bystanders += len(bystanders)
            self.failed_bystanders += [
                f"{call.code().name}: {call.details()}" for call in bystanders if not call.cancel()
            ]
