"""`lanesim batch --server` against one server. fleet_test.py has several, and failures."""

import hashlib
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
    """Answers every stream with the same messages."""

    def __init__(self, messages):
        self.messages = messages
        self.request_ids = []

    def StreamBatch(self, request, context):
        self.request_ids.append(dict(context.invocation_metadata())["x-request-id"])
        for fields in self.messages:
            yield batch_pb2.StreamBatchResponse(catalog_version="fake", **fields)


class RefusingProxy(battle_service_pb2_grpc.BattleServiceServicer):
    """Refuses the first calls, and passes the others on to `server`."""

    def __init__(self, server, refusals, details, trailers=()):
        self.stub, self.refusals = server.stub, refusals
        self.details, self.trailers = details, trailers
        self.requests = []

    def refuse_if_early(self, request, context):
        self.requests.append(request)
        if len(self.requests) <= self.refusals:
            context.set_trailing_metadata(self.trailers)
            context.abort(harness.EXHAUSTED, self.details)

    def StreamBatch(self, request, context):
        self.refuse_if_early(request, context)
        yield from self.stub.StreamBatch(request)

    def GetCatalog(self, request, context):
        self.refuse_if_early(request, context)
        return self.stub.GetCatalog(request)

    def Simulate(self, request, context):
        return self.stub.Simulate(request)

    def BatchSimulate(self, request, context):
        return self.stub.BatchSimulate(request)


class RemoteBatchTest(unittest.TestCase):
    def assert_same_as_in_process(self, server, status, flags=("--json",), **fields):
        def outcome(*more):
            request = json.dumps({"decks": harness.DECKS, **fields})
            result = harness.run("batch", "-", *flags, *more, stdin=request)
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
        self.assertEqual(server.battles_played(), 600_001)

    def test_plays_all_pairs(self):
        server = harness.Server(self)
        fields = {"decks": [*harness.DECKS, {}], "all_pairs": {"seed": 5, "count": 90, "rounds": 2}}
        for detail in "DETAIL_TOTALS", "DETAIL_UNITS":
            for flags in ["--json"], []:
                self.assert_same_as_in_process(server, 2, flags, detail=detail, **fields)

    def test_only_its_own_limits_hold_for_the_whole_batch(self):
        server = harness.Server(self, "--max-battles", "100")
        fields = {"decks": [QUICK_DECK], "all_pairs": {"count": 5000}}
        self.assert_same_as_in_process(server, 2, ["--max-battles", "4999"], **fields)
        self.assertEqual(server.battles_played(), 0)
        self.assert_same_as_in_process(server, 0, **fields)

    def test_says_which_limit_no_stream_can_keep(self):
        server = harness.Server(self, "--max-decks", "1")
        self.assert_fails(server.address, "2 decks and the limit is 1|more than 1 deck", status=2)

    def test_fits_its_streams_to_low_limits(self):
        server = harness.Server(self, "--max-matchups", "10")
        matchups = [{"deck_b": i % 3, "seed": i, "count": i} for i in range(60)]
        self.assert_same_as_in_process(server, 2, matchups=matchups, detail="DETAIL_UNITS")

    def test_prints_the_replays_that_the_server_sends(self):
        fields = {"matchups": [{"deck_b": 1, "count": 2}], "detail": "DETAIL_REPLAY"}
        printed = json_format.Parse(batch(**fields).stdout, batch_pb2.BatchSimulateResponse())
        self.assertTrue(printed.results[0].battles[1].replay.events)
        self.assertEqual(printed, harness.Server(self).simulate(**fields))

    def test_joins_replays_that_come_in_parts(self):
        server = harness.Server(self)
        self.assert_same_as_in_process(
            server,
            2,
            decks=[QUICK_DECK, {**QUICK_DECK, "name": "x" * 5_000_000}],
            matchups=[{"deck_b": 1, "count": 3}, {"deck_a": 2}, {"count": 200}],
            rules={"disable_synergies": True},
            detail="DETAIL_REPLAY",
        )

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

    def test_tables_say_how_to_get_at_replays(self):
        def table(detail):
            request = {"decks": harness.DECKS, "matchups": [{}], "detail": detail}
            return harness.run("batch", "-", stdin=json.dumps(request))

        result = table("DETAIL_REPLAY")
        self.assertEqual((result.returncode, result.stdout), (0, table("DETAIL_UNITS").stdout))
        self.assertIn("add --json", result.stderr)

    def serve(self, service):
        server = grpc.server(futures.ThreadPoolExecutor(1))
        battle_service_pb2_grpc.add_BattleServiceServicer_to_server(service, server)
        port = server.add_insecure_port(harness.FREE_PORT)
        server.start()
        self.addCleanup(server.stop, None)
        return f"127.0.0.1:{port}"

    def assert_fails(self, address, message, status=1):
        result = batch("--server", address, matchups=[{"count": 600}])
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertRegex(result.stderr, message)

    def test_does_not_believe_a_wrong_answer(self):
        end = {"matchup": 1}
        for message, complaint in [
            ({"start": {"battle": 1}, "next": end}, "positions do not follow on"),
            ({"next": end, "results": [{"draws": 599}]}, "do not match"),
            ({}, "ends before its last result"),
        ]:
            self.assert_fails(self.serve(FakeService([{}, message])), complaint)
        too_large = FakeService([{"replay_part": bytes(5 * harness.MIB)}])
        self.assert_fails(self.serve(too_large), "larger than max", status=2)

    def test_shrinks_its_streams_only_on_an_explicit_size_error(self):
        server, matchups = harness.Server(self), [{"count": 600}]
        expected = batch(matchups=matchups).stdout
        for details, trailers, shrinks in [
            ("Buffers full", [], False),
            ("", [], False),
            ("busy", [("grpc-retry-pushback-ms", "5")], False),
            ("too many", [("grpc-retry-pushback-ms", "-1")], True),
            ("too long", [("lanesim-response-limit", "100")], True),
            ("Received message larger than max (9 vs. 8)", [], True),
            ("grpc: trying to send message larger than max (9 vs. 8)", [], True),
        ]:
            with self.subTest(details):
                proxy = RefusingProxy(server, 4, details, trailers)
                result = batch("--server", self.serve(proxy), matchups=matchups)
                self.assertEqual((result.returncode, result.stdout), (0, expected), result.stderr)
                self.assertEqual(proxy.requests[4] != proxy.requests[0], shrinks)

    def test_load_waits_for_the_catalog_of_a_busy_server(self):
        proxy = RefusingProxy(harness.Server(self), 3, "Buffers full")
        flags = ["--rate", "20", "--duration-ms", "200", "--warm-up-ms", "0"]
        result = harness.run("load", "--server", self.serve(proxy), *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(len(proxy.requests), 4)

    def test_names_its_calls(self):
        service = FakeService([{}])
        self.assertEqual(batch("--server", self.serve(service)).returncode, 0)
        self.assertRegex(" ".join(service.request_ids), r"^batch-[0-9a-f]{8}-1$")

    def test_names_a_server_that_refuses_or_never_answers(self):
        with socket.socket() as sock:
            sock.bind(("127.0.0.1", 0))
            address = address_of(sock)
            self.assert_fails(address, f"cannot reach a server at {address}")
            sock.listen()
            self.assert_fails(address, f"cannot reach a server at {address}")

    def test_takes_grpcs_own_targets(self):
        server = harness.Server(self)
        for scheme in "dns:///", "ipv4:":
            result = batch("--server", scheme + server.address, matchups=[{}])
            self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_malformed_address_is_bad_usage(self):
        self.assert_fails("127.0.0.1", "HOST:PORT", status=2)
        self.assert_fails("ipv4:127.0.0.1:1,", "HOST:PORT", status=2)
        self.assert_fails("ipv4:localhost:1", "must be an IPv4 address", status=2)
        self.assert_fails("ipv6:127.0.0.1:1", "must be an IPv6 address", status=2)

    def test_ignores_http_proxies(self):
        server = harness.Server(self)
        with socket.socket() as dead_proxy:
            dead_proxy.bind(("127.0.0.1", 0))
            url = f"http://{address_of(dead_proxy)}"
            env = dict.fromkeys(["grpc_proxy", "https_proxy", "http_proxy"], url)
            env |= {"no_proxy": "", "no_grpc_proxy": ""}
            result = batch("--server", server.address, env=env, matchups=[{}])
        self.assertEqual(result.returncode, 0, result.stderr)
