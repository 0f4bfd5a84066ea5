"""Requests that gRPC would buffer without bound before the service sees them."""

import os
from unittest import mock

from lanesim.v1 import batch_pb2

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, MIB, PATIENCE_SECONDS

METHOD = "/lanesim.v1.BattleService/BatchSimulate"
MATCHUPS = 980_000


def large_legal_request():
    """Nearly 16 MiB."""
    matchup = batch_pb2.Matchup(deck_a=1, deck_b=1, seed=1 << 63).SerializeToString()
    head = harness.request(detail="DETAIL_TOTALS", max_response_bytes=64 * MIB)
    return head.SerializeToString() + harness.field(2, matchup) * MATCHUPS


class OversizeTest(harness.RpcTest):
    def sender(self, server):
        return harness.connect(self, server.address).unary_unary(METHOD)

    def assert_unharmed(self, server):
        self.assertLess(server.peak_memory_bytes(), 256 * MIB)
        response = batch_pb2.BatchSimulateResponse.FromString(
            server.send_bytes(large_legal_request())
        )
        self.assertEqual(len(response.results), MATCHUPS)

    def test_a_huge_message_is_cut_off_beside_another_connection(self):
        server = harness.Server(self)
        server.simulate()
        with self.refused(EXHAUSTED):
            self.sender(server)(bytes(768 * MIB), timeout=PATIENCE_SECONDS)
        self.assertLess(server.peak_memory_bytes(), 256 * MIB)
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)

    def test_a_huge_message_is_cut_off(self):
        server = harness.Server(self)
        with self.refused(EXHAUSTED):
            self.sender(server)(bytes(400 * MIB), timeout=PATIENCE_SECONDS)
        self.assert_unharmed(server)

    # With one heap, the peak is what was held at once and not what each thread's heap kept.
    @mock.patch.dict(os.environ, MALLOC_ARENA_MAX="1")
    def test_many_large_messages_at_once_are_not_all_held(self):
        server = harness.Server(self)
        send = self.sender(server)
        too_large = bytes(32 * MIB)
        calls = [send.future(too_large, timeout=PATIENCE_SECONDS) for _ in range(20)]
        self.assertEqual({call.code() for call in calls}, {EXHAUSTED})
        self.assert_unharmed(server)
