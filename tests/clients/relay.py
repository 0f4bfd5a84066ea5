"""A stand-in for a busy server or a failing proxy, whose errors come exactly when a test asks."""

import time
import unittest
from concurrent import futures

import grpc

from tests.e2e import harness

# A status code and its trailers.
Refusal = tuple[grpc.StatusCode, list[tuple[str, str]]]


def busy(wait_ms: int) -> Refusal:
    """Returns what a busy server answers."""
    return harness.EXHAUSTED, [
        ("lanesim-reason", "REASON_SERVER_BUSY"),
        ("grpc-retry-pushback-ms", str(wait_ms)),
    ]


class RefusingRelay(grpc.GenericRpcHandler):
    """Ends its first calls with the refusals, and passes the others on to `server`."""

    def __init__(
        self, test: unittest.TestCase, server: harness.Server, refusals: list[Refusal]
    ) -> None:
        self._server, self._refusals = server, list(refusals)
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
            if self._refusals:
                code, trailers = self._refusals.pop(0)
                context.set_trailing_metadata(trailers)
                context.abort(code, "refused")
            send = self._server.channel.unary_unary(call.method)
            return send(request, timeout=harness.TIMEOUT_SECONDS)

        return grpc.unary_unary_rpc_method_handler(answer)
