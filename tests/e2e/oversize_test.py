"""Requests that gRPC would buffer without bound before the service sees them."""

import grpc
from lanesim.v1 import batch_pb2, battle_service_pb2

from tests.e2e import harness, health, raw_http2
from tests.e2e.harness import EXHAUSTED, MIB, TIMEOUT_SECONDS

METHOD = "/lanesim.v1.BattleService/BatchSimulate"
PUSHBACK = "grpc-retry-pushback-ms"
MATCHUPS = 980_000


def large_legal_request():
    """Returns a request of nearly 16 MiB."""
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
            self.sender(server)(bytes(768 * MIB), timeout=TIMEOUT_SECONDS)
        self.assertLess(server.peak_memory_bytes(), 256 * MIB)
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)

    def test_a_huge_message_is_cut_off(self):
        server = harness.Server(self)
        with self.refused(EXHAUSTED):
            self.sender(server)(bytes(400 * MIB), timeout=TIMEOUT_SECONDS)
        self.assert_unharmed(server)

    def test_many_large_messages_at_once_are_not_all_held(self):
        server = harness.Server(self)
        send = self.sender(server)
        too_large = bytes(32 * MIB)
        calls = [send.future(too_large, timeout=TIMEOUT_SECONDS) for _ in range(20)]
        self.assertEqual({call.code() for call in calls}, {EXHAUSTED})
        self.assert_unharmed(server)

    def test_the_sender_is_told_the_limit_and_its_other_calls_go_on(self):
        server = harness.Server(self)
        own = server.stub.BatchSimulate.future(harness.endless_request())
        other = self.sender(server).future(harness.endless_request().SerializeToString())
        harness.wait_until(lambda: server.metrics()["lanesim_battles_in_flight"] > 150_000_000)
        huge = bytes(150 * MIB)
        for _ in range(5):
            with self.refused(EXHAUSTED, r"157286400 vs. 16777216.*--max-request-bytes") as caught:
                server.send_bytes(huge)
            self.assertIn((PUSHBACK, "-1"), caught.exception.trailing_metadata())
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        self.assertEqual((own.cancel(), other.cancel()), (True, True))
        self.assertEqual(server.metrics()['lanesim_refused_requests_total{reason="too_large"}'], 5)
        self.assertRegex(server.next_event("request_refused")["peer"], r"^127\.0\.0\.1:\d+$")

    def test_large_headers_fail_only_their_own_call(self):
        server = harness.Server(self)
        running = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        batch = harness.request(matchups=[{}])
        answer = server.stub.BatchSimulate(batch, metadata=[("token", "x" * 15_000)])
        self.assertEqual(len(answer.results), 1)
        with self.refused(EXHAUSTED, "headers have .* the limit is 16384"):
            server.stub.BatchSimulate(batch, metadata=[("token", "x" * 60_000)])
        self.assertEqual(len(server.stub.BatchSimulate(batch).results), 1)
        self.assertTrue(running.cancel())

    def test_a_refused_request_is_not_counted_as_a_call(self):
        server = harness.Server(self)
        for _ in range(5):
            with self.refused(EXHAUSTED):
                server.send_bytes(bytes(20 * MIB))
        server.simulate(matchups=[{}])
        started = [n for name, n in server.metrics().items() if "server_started_total" in name]
        self.assertEqual(sum(started), 1)

    def test_a_flood_of_legal_requests_is_told_to_wait_and_harms_no_other_call(self):
        server = harness.Server(self, "--threads", "1")
        running = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        legal = harness.field(1, harness.field(1, b"x" * 16_000_000))
        senders = [self.sender(server) for _ in range(8)]
        flood = [send.future(legal, timeout=TIMEOUT_SECONDS) for send in senders * 6]
        while not all(call.done() for call in flood):
            self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        refused = [call for call in flood if call.code() != grpc.StatusCode.OK]
        self.assertEqual({call.code() for call in refused}, {EXHAUSTED})
        for call in refused:
            self.assertGreater(int(dict(call.trailing_metadata())[PUSHBACK]), 0)
        self.assertTrue(running.cancel())
        self.assertLess(server.peak_memory_bytes(), 256 * MIB)

    def test_batches_that_are_arriving_leave_room_for_a_players_large_request(self):
        server = harness.Server(self)

        def batches_fill_their_room():
            self.enterContext(raw_http2.begin_upload(server.address, METHOD, 16 * MIB))
            return server.metrics()['lanesim_refused_requests_total{reason="no_room"}'] > 0

        harness.wait_until(batches_fill_their_room)
        deck = {**harness.DECKS[0], "name": "x" * 500_000}
        request = battle_service_pb2.SimulateRequest(
            deck_a=deck, deck_b=deck, detail="DETAIL_BATTLES"
        )
        self.assertTrue(server.stub.Simulate(request, timeout=TIMEOUT_SECONDS).catalog_version)

    def test_health_keeps_no_large_message_on_either_port(self):
        server = harness.Server(self, "--health-listen", harness.FREE_PORT)
        for address in server.address, server.health_address:
            channel = harness.connect(self, address)
            with self.refused(EXHAUSTED, "vs. 4096"):
                next(health.watch(channel, "x" * MIB))
            self.assertEqual(health.check(channel), health.SERVING)
