"""`lanesim batch --server`."""

import hashlib
import itertools
import json
import socket
import unittest
from concurrent import futures

import grpc
from google.protobuf import json_format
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
        for detail in "DETAIL_TOTALS", "DETAIL_BATTLES", "DETAIL_UNITS", "DETAIL_REPLAY":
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

    def test_prints_the_replays_that_the_server_sends(self):
        fields = {"matchups": [{"deck_b": 1, "count": 2}], "detail": "DETAIL_REPLAY"}
        printed = json_format.Parse(batch(**fields).stdout, batch_pb2.BatchSimulateResponse())
        self.assertTrue(printed.results[0].battles[1].replay.events)
        self.assertEqual(printed, harness.Server(self).simulate(**fields))

    def test_fits_its_calls_to_replays_of_any_size(self):
        server = harness.Server(self, "--max-response-bytes", "1000000")
        self.assert_same_as_in_process(
            server,
            2,
            decks=[QUICK_DECK, {**QUICK_DECK, "name": "x" * 600_000}],
            matchups=[{"deck_b": 1, "count": 3}, {"deck_a": 2}, {"count": 200}],
            rules={"disable_synergies": True},
            detail="DETAIL_REPLAY",
        )
        # The small replays do not go on at one to a call, as the large ones did.
        self.assertLess(server.handled("OK"), 20)

    def test_gives_up_on_a_replay_that_no_response_can_hold(self):
        server = harness.Server(self, "--max-response-bytes", "500")
        result = batch("--server", server.address, matchups=[{"count": 2}], detail="DETAIL_REPLAY")
        self.assertEqual(result.returncode, 2)
        self.assertIn("may hold 500", result.stderr)
        self.assertEqual(server.handled("ResourceExhausted"), 2)

    def test_names_the_matchup_that_is_too_long_to_record(self):
        server = harness.Server(self)
        for flags in [], ["--server", server.address]:
            result = batch(
                *flags,
                decks=[QUICK_DECK, harness.SLOW_DECK],
                matchups=[{}, {"count": 600}, {"deck_a": 1, "deck_b": 1, "seed": 9}],
                rules={"time_limit_ms": 600_000, "disable_synergies": True},
                detail="DETAIL_REPLAY",
            )
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, r"<stdin>:1:\d+: matchups\[2\]: at seed 9, .*too long")
        self.assertEqual(server.handled("OK"), 1)

    def test_tables_say_how_to_get_at_replays(self):
        def table(detail):
            request = {"decks": harness.DECKS, "matchups": [{}], "detail": detail}
            return harness.run("batch", "-", stdin=json.dumps(request))

        result = table("DETAIL_REPLAY")
        self.assertEqual((result.returncode, result.stdout), (0, table("DETAIL_UNITS").stdout))
        self.assertIn("add --json", result.stderr)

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
