"""A stand-in for a busy server, since a real one keeps room for a player's calls."""

import time
import unittest
from concurrent import futures

import grpc

from tests.e2e import harness


class BusyRelay(grpc.GenericRpcHandler):
    """Refuses its first calls as a busy server does, and passes the others on to `server`.

    With a `wait_ms` of None it sends no trailers, like gRPC or a proxy that is short of memory.
    """

    def __init__(
        self, test: unittest.TestCase, server: harness.Server, refusals: int, wait_ms: int | None
    ) -> None:
        self._server, self._refusals = server, refusals
        self._trailers = []
        if wait_ms is not None:
            self._trailers = [
                ("lanesim-reason", "REASON_SERVER_BUSY"),
                ("grpc-retry-pushback-ms", str(wait_ms)),
            ]
        # When each call arrived, in seconds.
        self.arrivals: list[float] = []
        listener = grpc.server(futures.ThreadPoolExecutor(1), [self])
        self.address = f"127.0.0.1:{listener.add_insecure_port(harness.FREE_PORT)}"
        listener.start()
        test.addCleanup(listener.stop, None)

    def service(self, call):
        if not call.method.startswith("/lanesim."):
            return None

        def answer(request, context):
            self.arrivals.append(time.monotonic())
            if len(self.arrivals) <= self._refusals:
                context.set_trailing_metadata(self._trailers)
                context.abort(harness.EXHAUSTED, "no room")
            send = self._server.channel.unary_unary(call.method)
            return send(request, timeout=harness.TIMEOUT_SECONDS)

        return grpc.unary_unary_rpc_method_handler(answer)
