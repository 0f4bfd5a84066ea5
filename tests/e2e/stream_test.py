"""StreamBatch over a real connection."""

import grpc
from lanesim.v1 import batch_pb2

from tests.e2e import harness
from tests.e2e.harness import MIB, TIMEOUT_SECONDS

IN_FLIGHT = "lanesim_battles_in_flight"


def stream(server, batch, options=None, **positions):
    # A channel with gRPC's defaults, which refuses a message of over 4 MiB.
    settings = {"grpc.enable_http_proxy": 0, **(options or {})}
    channel = grpc.insecure_channel(server.address, list(settings.items()))
    call = channel.unary_stream(
        "/lanesim.v1.BattleService/StreamBatch",
        batch_pb2.StreamBatchRequest.SerializeToString,
        batch_pb2.StreamBatchResponse.FromString,
    )
    return call(batch_pb2.StreamBatchRequest(batch=batch, **positions), timeout=TIMEOUT_SECONDS)


def battles_of(messages):
    return [b.SerializeToString() for m in messages for r in m.results for b in r.battles]


def wait_until_it_stands_still(server):
    """Returns the number of battles played, once many scrapes in a row agree on it."""
    looks = []

    def stands_still():
        looks.append(server.battles_played())
        return looks[-1] > 0 and len(looks) > 30 and looks[-30] == looks[-1]

    harness.wait_until(stands_still)
    return looks[-1]


class StreamTest(harness.RpcTest):
    def test_a_broken_stream_resumes_to_the_unary_results(self):
        server = harness.Server(self)
        batch = harness.request(
            all_pairs={"count": 30_000}, detail="DETAIL_UNITS", max_response_bytes=64 * MIB
        )
        whole = server.stub.BatchSimulate(batch)
        self.assertGreater(whole.ByteSize(), 4 * MIB)

        first = stream(server, batch)
        messages = [next(first), next(first)]
        first.cancel()
        self.assertEqual(len(messages[0].results), 0)
        self.assertGreater(messages[1].next.battle, 0)
        messages += stream(server, batch, start=messages[1].next)
        self.assertEqual(messages[-1].next, batch_pb2.Position(matchup=4))
        self.assertTrue(battles_of(messages) == battles_of([whole]))

    def test_a_slow_reader_holds_the_work_and_not_the_memory(self):
        server = harness.Server(self)
        before = server.peak_memory_bytes()
        # Its results would take 5 GB.
        batch = harness.request(matchups=[{"count": 100_000_000}], detail="DETAIL_UNITS")
        messages = stream(server, batch, harness.NO_GZIP)
        held_at = wait_until_it_stands_still(server)
        self.assertLess(held_at, 2_000_000)
        self.assertLess(server.peak_memory_bytes() - before, 64 * MIB)

        while server.battles_played() == held_at:
            next(messages)
        messages.cancel()
        harness.wait_until(lambda: server.metrics()["lanesim_reserved_bytes"] == 0)
        self.assertEqual(server.metrics()[IN_FLIGHT], 0)

    def test_a_reader_of_gzip_that_stops_loses_its_call_too(self):
        server = harness.Server(self, "--stall-timeout-ms", "200")
        before = server.peak_memory_bytes()
        batch = harness.request(matchups=[{"count": 100_000_000}], detail="DETAIL_REPLAY")
        self.addCleanup(stream(server, batch).cancel)
        harness.wait_until(lambda: server.metrics()["lanesim_stalled_calls_total"] == 1)
        harness.wait_until(lambda: server.metrics()["lanesim_reserved_bytes"] == 0)
        self.assertLess(server.peak_memory_bytes() - before, 64 * MIB)

    def test_a_reader_that_stops_loses_its_call(self):
        server = harness.Server(self, "--stall-timeout-ms", "200")
        batch = harness.request(matchups=[{"count": 100_000_000}])
        messages = stream(server, batch, harness.NO_GZIP)
        harness.wait_until(lambda: server.metrics()["lanesim_stalled_calls_total"] == 1)
        harness.wait_until(lambda: server.metrics()["lanesim_reserved_bytes"] == 0)
        with self.refused(grpc.StatusCode.CANCELLED):
            list(messages)

    def test_a_battle_too_long_to_record_ends_the_stream_with_its_error(self):
        batch = harness.request(
            decks=[harness.SLOW_DECK],
            matchups=[{}],
            rules={"time_limit_ms": 600_000},
            detail="DETAIL_REPLAY",
        )
        with self.refused(harness.TOO_LONG, r"matchups\[0\]"):
            list(stream(harness.Server(self), batch))
