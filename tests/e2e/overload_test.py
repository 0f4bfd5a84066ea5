"""Fairness and admission, as callers see them."""

import grpc
from lanesim.v1 import battle_service_pb2

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, TIMEOUT_SECONDS

ONE_BULK_CALL = ("--threads", "1", "--max-bulk-calls", "1")


def admitted(server, tier):
    return server.metrics()[f'lanesim_admitted_calls{{tier="{tier}"}}']


class OverloadTest(harness.RpcTest):
    def occupy(self, server, request=None, tier="bulk"):
        before = admitted(server, tier)
        call = server.stub.BatchSimulate.future(request or harness.endless_request())
        self.addCleanup(call.cancel)
        harness.wait_until(lambda: admitted(server, tier) > before)
        return call

    def expect_busy(self, server, short_of, **fields):
        with self.refused(EXHAUSTED, f"busy.*{short_of}") as caught:
            server.simulate(**fields)
        hint = dict(caught.exception.trailing_metadata())["grpc-retry-pushback-ms"]
        self.assertGreater(int(hint), 0)
        series = f'lanesim_refused_calls_total{{reason="{short_of}",tier="bulk"}}'
        self.assertEqual(server.metrics()[series], 1)

    def test_live_calls_go_on_while_batches_are_refused(self):
        server = harness.Server(self, *ONE_BULK_CALL)
        endless = self.occupy(server)
        self.expect_busy(server, "calls", matchups=[{"count": 1025}])
        self.assertEqual(len(server.simulate(matchups=[{"count": 64}]).results[0].battles), 64)
        match = battle_service_pb2.SimulateRequest(deck_a=harness.DECKS[0], deck_b=harness.DECKS[1])
        self.assertTrue(server.stub.Simulate(match, timeout=TIMEOUT_SECONDS).result.replay.events)
        self.assertEqual(server.metrics()['lanesim_call_seconds_count{tier="live"}'], 2)

        endless.cancel()
        harness.wait_until(lambda: admitted(server, "bulk") == 0)
        self.assertEqual(len(server.simulate(matchups=[{"count": 1025}]).results[0].battles), 1025)

    def test_queued_battles_are_bounded(self):
        server = harness.Server(self, "--max-queued-battles", "1e6")
        self.occupy(server)
        harness.wait_until(lambda: server.metrics()["lanesim_battles_in_flight"] > 0)
        self.expect_busy(server, "battles", matchups=[{"count": 1025}])

    def test_memory_is_bounded(self):
        server = harness.Server(self, "--max-memory-bytes", "1e8")
        large = {
            "decks": [harness.SLOW_DECK],
            "matchups": [{"count": 1_000_000}],
            "max_response_bytes": 60_000_000,
        }
        self.occupy(server, harness.request(**large))
        harness.wait_until(lambda: server.metrics()["lanesim_battles_in_flight"] > 0)
        self.expect_busy(server, "memory", **large)

    def test_a_batch_is_not_starved_by_endless_ones(self):
        server = harness.Server(self, "--threads", "1")
        endless = [self.occupy(server) for _ in range(4)]
        result = server.simulate(matchups=[{"count": 20_000}], detail="DETAIL_TOTALS").results[0]
        self.assertEqual(result.wins_a + result.wins_b + result.draws, 20_000)
        self.assertFalse(any(call.done() for call in endless))

    def test_a_long_live_call_moves_and_a_deadline_frees_its_cores(self):
        server = harness.Server(self)
        fields = {"decks": [harness.SLOW_DECK], "rules": {"time_limit_ms": 600_000}}
        self.assertEqual(server.simulate(matchups=[{"count": 8}], **fields).results[0].draws, 8)
        self.assertEqual(server.metrics()['lanesim_call_seconds_count{tier="moved"}'], 1)

        with self.refused(grpc.StatusCode.DEADLINE_EXCEEDED):
            server.stub.BatchSimulate(harness.endless_request(), timeout=0.2)
        harness.wait_until(lambda: server.metrics()["lanesim_battles_in_flight"] == 0)
        harness.wait_until(lambda: server.metrics()["lanesim_reserved_bytes"] == 0)
