"""gzip, in both directions."""

import gzip

import grpc
from lanesim.v1 import batch_pb2, battle_service_pb2

from tests.e2e import harness, raw_http2, rich_status
from tests.e2e.harness import EXHAUSTED, MIB, TIMEOUT_SECONDS

SERVICE = "/lanesim.v1.BattleService/"
ACCEPTS_GZIP = {"grpc-accept-encoding": "identity, deflate, gzip"}
SENDS_GZIP = {"grpc-encoding": "gzip"}
GZIP = grpc.Compression.Gzip


def simulate_request(**fields):
    deck = {"front": [{"unit": "one_sin"}] * 3, "back": [{"unit": "der_freischutz"}] * 2}
    request = battle_service_pb2.SimulateRequest(deck_a=deck, deck_b=deck, **fields)
    return request.SerializeToString()


class CompressionTest(harness.RpcTest):
    def messages(self, server, method, request, headers):
        return raw_http2.call(server.address, SERVICE + method, request, headers).messages

    def test_a_replay_shrinks_only_for_a_caller_that_accepts_gzip(self):
        server = harness.Server(self)
        [(is_compressed, sent)] = self.messages(
            server, "Simulate", simulate_request(), ACCEPTS_GZIP
        )
        self.assertTrue(is_compressed)
        plain = gzip.decompress(sent)
        self.assertLess(len(sent), len(plain) / 2)
        for headers in {}, {"grpc-accept-encoding": "deflate,x-gzip"}:
            self.assertEqual(
                self.messages(server, "Simulate", simulate_request(), headers), [(False, plain)]
            )
        self.assertEqual(server.send_bytes(simulate_request(), "Simulate"), plain)

    def test_a_small_response_is_left_alone_and_so_is_any_under_the_flag(self):
        for flags, detail in ([], "DETAIL_UNITS"), (["--no-compression"], "DETAIL_REPLAY"):
            server = harness.Server(self, *flags)
            request = simulate_request(detail=detail)
            self.assertEqual(
                self.messages(server, "Simulate", request, ACCEPTS_GZIP),
                [(False, server.send_bytes(request, "Simulate"))],
            )

    def test_a_stream_compresses_its_large_messages(self):
        server = harness.Server(self)
        batch = harness.request(matchups=[{"deck_b": 1, "count": 500}], detail="DETAIL_REPLAY")
        request = batch_pb2.StreamBatchRequest(batch=batch).SerializeToString()
        messages = self.messages(server, "StreamBatch", request, ACCEPTS_GZIP)
        plain = [gzip.decompress(sent) if marked else sent for marked, sent in messages]
        self.assertEqual([marked for marked, _ in messages], [len(m) >= 2048 for m in plain])
        self.assertEqual({marked for marked, _ in messages}, {False, True})
        results = batch_pb2.StreamBatchResponse.FromString(b"".join(plain)).results
        self.assertEqual(
            [battle for result in results for battle in result.battles],
            list(server.stub.BatchSimulate(batch).results[0].battles),
        )

    def test_a_gzipped_request_gets_the_answer_of_a_plain_one_and_is_live_if_small(self):
        server = harness.Server(self, "--log-level", "debug")
        for name_bytes, tier in (1000, "live"), (400_000, "bulk"):
            request = harness.request(decks=harness.DECKS[:1] * 2, matchups=[{"deck_b": 1}])
            request.decks[0].name = "x" * name_bytes
            self.assertEqual(
                server.stub.BatchSimulate(request, compression=GZIP),
                server.stub.BatchSimulate(request),
            )
            self.assertEqual([server.next_event("call")["tier"] for _ in range(2)], [tier, "live"])

    def test_a_players_call_is_live_even_with_a_large_gzipped_request(self):
        server = harness.Server(self, "--log-level", "debug")
        deck = {**harness.DECKS[0], "name": "x" * 200_000}
        request = battle_service_pb2.SimulateRequest(
            deck_a=deck, deck_b=deck, detail="DETAIL_BATTLES"
        )
        self.assertEqual(
            server.stub.Simulate(request, compression=GZIP), server.stub.Simulate(request)
        )
        # On a busy machine it may use up its turns, and move.
        self.assertIn(server.next_event("call")["tier"], ("live", "moved"))

    def test_the_limit_on_a_request_applies_to_its_inflated_size(self):
        request = harness.request(matchups=[{}] * 1000, detail="DETAIL_TOTALS")
        server = harness.Server(self, "--max-request-bytes", str(request.ByteSize()))
        self.assertEqual(len(server.stub.BatchSimulate(request, compression=GZIP).results), 1000)
        request.matchups.add()
        with self.refused(EXHAUSTED, f"inflates to {request.ByteSize()} bytes") as caught:
            server.stub.BatchSimulate(request, compression=GZIP)
        trailers = dict(caught.exception.trailing_metadata())
        self.assertEqual(trailers["lanesim-reason"], "REASON_REQUEST_TOO_LARGE")
        self.assertEqual(trailers["grpc-retry-pushback-ms"], "-1")

    def test_a_bomb_takes_no_memory_even_if_it_lies_about_its_size(self):
        server = harness.Server(self)
        server.simulate(matchups=[{}])
        before = server.peak_memory_bytes()
        bomb = gzip.compress(bytes(60 * MIB))
        for sent, reason in (
            (bomb, b"REASON_REQUEST_TOO_LARGE"),
            (bomb[:-4] + (1000).to_bytes(4, "little"), b"REASON_MALFORMED_REQUEST"),
            (bomb[:-4] + MIB.to_bytes(4, "little"), b"REASON_MALFORMED_REQUEST"),
            (bomb + gzip.compress(b""), b"REASON_MALFORMED_REQUEST"),
            (bomb[:3], b"REASON_MALFORMED_REQUEST"),
        ):
            answer = raw_http2.call(
                server.address, SERVICE + "BatchSimulate", sent, SENDS_GZIP, compressed=True
            )
            [trailers] = answer.header_blocks
            self.assertIn(reason, trailers)
        self.assertLess(server.peak_memory_bytes() - before, 15 * MIB)

    def test_health_and_reflection_inflate_nothing(self):
        server = harness.Server(self, "--health-listen", harness.FREE_PORT)
        for address, path in (
            (server.health_address, "/grpc.health.v1.Health/Check"),
            (server.address, "/grpc.health.v1.Health/Watch"),
            (server.address, "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"),
        ):
            bomb = gzip.compress(bytes(3 * MIB))
            answer = raw_http2.call(address, path, bomb, SENDS_GZIP, compressed=True)
            self.assertIn(b"REASON_UNSUPPORTED_COMPRESSION", answer.header_blocks[-1])

    def test_any_other_compression_is_refused_with_what_is_accepted(self):
        server = harness.Server(self)
        with self.refused(grpc.StatusCode.UNIMPLEMENTED, "identity, gzip") as caught:
            server.stub.BatchSimulate(
                harness.request(), compression=grpc.Compression.Deflate, timeout=TIMEOUT_SECONDS
            )
        status = rich_status.of(caught.exception)
        self.assertEqual(status.details["ErrorInfo"]["reason"], "REASON_UNSUPPORTED_COMPRESSION")
        self.assertEqual(status.metadata, {"field": "grpc-encoding", "value": "deflate"})
        answer = raw_http2.call(
            server.address, SERVICE + "Simulate", b"?", {"grpc-encoding": "zstd"}, compressed=True
        )
        self.assertRegex(answer.header_blocks[0], rb"grpc-accept-encoding.identity, gzip")
        self.assertEqual(
            server.metrics()['lanesim_refused_requests_total{reason="compression"}'], 2
        )
