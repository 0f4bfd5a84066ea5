"""`lanesim batch --server`."""

import hashlib
import itertools
import json
import socket
import unittest
from concurrent import futures

import grpc
from lanesim.v1 import batch_pb2, battle_service_pb2_grpc

from tests.e2e import harness

QUICK_DECK = harness.custom_deck(hp=1, attack=1, interval_ms=200)


def batch(*flags, env=None, **fields):
    request = json.dumps({"decks": harness.DECKS, **fields})
    return harness.run("batch", "-", "--json", *flags, stdin=request, env=env)


def address_of(sock):
    return f"127.0.0.1:{sock.getsockname()[1]}"


class FakeService(battle_service_pb2_grpc.BattleServiceServicer):
    """Calls every battle a draw, under a new catalog at each call."""

    def __init__(self, results_to_drop):
        self.versions = itertools.count()
        self.results_to_drop = results_to_drop

    def BatchSimulate(self, request, context):
        return batch_pb2.BatchSimulateResponse(
            catalog_version=str(next(self.versions)),
            results=[
                batch_pb2.MatchupResult(draws=matchup.count)
                for matchup in request.matchups[self.results_to_drop :]
            ],
        )


class RemoteBatchTest(unittest.TestCase):
    def assert_same_as_in_process(self, server, status, **fields):
        def outcome(*flags):
            result = batch(*flags, **fields)
            self.assertEqual(result.returncode, status, result.stderr)
            return hashlib.sha256(result.stdout.encode()).digest(), result.stderr

        self.assertEqual(outcome("--server", server.address), outcome())

    def test_prints_what_the_process_prints(self):
        server = harness.Server(self)
        matchups = [{"deck_b": 1, "seed": "7", "count": 20}, {"deck_a": 1}]
        for detail in "DETAIL_TOTALS", "DETAIL_BATTLES", "DETAIL_UNITS":
            self.assert_same_as_in_process(server, 0, matchups=matchups, detail=detail)
        self.assert_same_as_in_process(server, 0, matchups=[])
        self.assert_same_as_in_process(server, 2, matchups=[{}, {"deck_a": 5}])
        self.assert_same_as_in_process(server, 2, rules={"terrain": ["nowhere"]})

    def test_has_no_response_limit(self):
        server = harness.Server(self)
        self.assert_same_as_in_process(
            server,
            2,
            decks=[QUICK_DECK, {}],
            matchups=[{"count": 600_000}, {"deck_a": 1}, {"deck_b": 2}, {"seed": 1}],
            max_response_bytes=100,
        )
        self.assertGreater(server.handled("OK"), 1)
        self.assertEqual(server.battles_played(), 600_001)

    def test_fits_its_calls_to_a_low_cap(self):
        server = harness.Server(self, "--max-response-bytes", "2000")
        matchups = [{"deck_b": i % 3, "seed": i, "count": i} for i in range(60)]
        self.assert_same_as_in_process(server, 2, matchups=matchups, detail="DETAIL_UNITS")

    def fake_server(self, results_to_drop=0):
        server = grpc.server(futures.ThreadPoolExecutor(1))
        battle_service_pb2_grpc.add_BattleServiceServicer_to_server(
            FakeService(results_to_drop), server
        )
        port = server.add_insecure_port(harness.FREE_PORT)
        server.start()
        self.addCleanup(server.stop, None)
        return f"127.0.0.1:{port}"

    def assert_fails(self, address, message, status=1):
        result = batch("--server", address, matchups=[{"count": 600_000}])
        self.assertEqual(result.returncode, status)
        self.assertIn(message, result.stderr)

    def test_fails_if_the_catalog_changes_between_calls(self):
        self.assert_fails(self.fake_server(), "the server changed from catalog")

    def test_fails_if_results_are_missing(self):
        self.assert_fails(self.fake_server(results_to_drop=1), "do not match")

    def test_names_a_server_that_refuses_or_never_answers(self):
        with socket.socket() as sock:
            sock.bind(("127.0.0.1", 0))
            address = address_of(sock)
            self.assert_fails(address, f"cannot reach the server at {address}")
            sock.listen()
            self.assert_fails(address, f"cannot reach the server at {address}")

    def test_a_malformed_address_is_bad_usage(self):
        self.assert_fails("127.0.0.1", "HOST:PORT", status=2)

    def test_ignores_http_proxies(self):
        server = harness.Server(self)
        with socket.socket() as dead_proxy:
            dead_proxy.bind(("127.0.0.1", 0))
            url = f"http://{address_of(dead_proxy)}"
            env = dict.fromkeys(["grpc_proxy", "https_proxy", "http_proxy"], url)
            env |= {"no_proxy": "", "no_grpc_proxy": ""}
            result = batch("--server", server.address, env=env, matchups=[{}])
        self.assertEqual(result.returncode, 0, result.stderr)
