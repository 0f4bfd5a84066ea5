"""Odds, as another language's gRPC client sees it."""

import json
import math
import unittest

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_service_pb2, odds_pb2

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, INVALID, field, method_series


def lucky_deck(hp):
    """Its unit heals by chance at each attack, so more HP gives a larger tree of draws."""
    custom = {"hp": hp, "attack": 100, "interval_ms": 1000}
    return {"front": [{"custom": custom, "accessory": "butterfly_hour"}]}


def odds_request(hp, **fields):
    decks = {"deck_a": lucky_deck(hp), "deck_b": lucky_deck(hp)}
    return json_format.ParseDict(decks | fields, odds_pb2.OddsRequest())


def ask(server, request):
    return server.stub.Odds(request, timeout=harness.TIMEOUT_SECONDS)


class OddsTest(harness.RpcTest):
    def test_every_seed_that_it_gives_reproduces_in_simulate(self):
        server = harness.Server(self)
        for hp, exact in (400, True), (2000, False):
            request = odds_request(hp)
            odds = ask(server, request)
            self.assertEqual(odds.exact, exact)
            self.assertAlmostEqual(odds.a_wins, 0.5, delta=1e-12 if exact else 0.02)
            typical = [each.typical for each in odds.outcomes[:2]]
            for battle in *typical, odds.shortest, odds.longest, odds.best_for_a, odds.best_for_b:
                one = battle_service_pb2.SimulateRequest(
                    deck_a=request.deck_a,
                    deck_b=request.deck_b,
                    seed=battle.seed,
                    detail=batch_pb2.DETAIL_BATTLES,
                )
                played = server.stub.Simulate(one)
                self.assertEqual(played.result, battle.result)
                self.assertEqual(played.catalog_version, odds.catalog_version)
                self.assertEqual(played.rules_version, odds.rules_version)

    def test_the_command_gives_the_same_answer(self):
        line = "(hp=2000 attack=100 interval=1000)+butterfly_hour"
        flags = ["--precision", "2%", "--seed", "9", "--threads", "1", "--json"]
        told = json.loads(harness.run("battle", line, line, *flags).stdout)
        self.assertEqual(
            json_format.ParseDict(told["overall_odds"], odds_pb2.OddsResponse()),
            ask(harness.Server(self), odds_request(2000, precision=0.02, seed=9)),
        )

    def test_it_is_counted_and_logged(self):
        server = harness.Server(self, "--log-level", "debug")
        odds = ask(server, odds_request(400))
        logged = server.next_event("call")
        self.assertEqual((logged["method"], logged["tier"]), ("Odds", "moved"))
        self.assertGreaterEqual(logged["battles"], odds.battles)
        self.assertEqual(server.battles_played(), logged["battles"])
        metrics = server.metrics()
        self.assertEqual(metrics[method_series("grpc_server_handled_total", "OK", "Odds")], 1)
        self.assertEqual(metrics["lanesim_battles_in_flight"], 0)

    def test_a_bad_request_plays_nothing(self):
        server = harness.Server(self, "--max-battles", "50000")
        for precision in -0.01, 2, math.nan, math.inf:
            request = odds_request(400)
            request.precision = precision
            with self.refused(INVALID, "^precision: must be above 0 and at most 0.5, not "):
                ask(server, request)
        with self.refused(EXHAUSTED, "^precision: .*50,000 battles; ask for 0.007 or") as caught:
            ask(server, odds_request(400, precision=0.001))
        self.assertEqual(dict(caught.exception.trailing_metadata())["grpc-retry-pushback-ms"], "-1")
        with self.refused(INVALID, r'^deck_b.mid\[0\].unit: unknown unit "bos"'):
            ask(server, odds_request(400, deck_b={"mid": [{"unit": "bos"}]}))
        with self.refused(grpc.StatusCode.FAILED_PRECONDITION, '"old"'):
            ask(server, odds_request(400, catalog_version="old"))
        with self.refused(INVALID, "unknown field 15 in a lanesim.v1.OddsRequest"):
            server.send_bytes(field(15), "Odds")
        with self.refused(EXHAUSTED, "no two legal decks have so many"):
            server.send_bytes(field(1, field(2) * 100_001), "Odds")
        self.assertEqual(server.battles_played(), 0)
        self.assertTrue(ask(server, odds_request(400, precision=0.007)).exact)

    def test_a_cancel_stops_the_sample(self):
        server = harness.Server(self)
        call = server.stub.Odds.future(odds_request(4000, precision=0.00011))
        harness.wait_until(lambda: server.battles_played() > 1000)
        call.cancel()
        cancelled = method_series("grpc_server_handled_total", "Canceled", "Odds")
        harness.wait_until(lambda: server.metrics().get(cancelled))
        self.assertEqual(server.metrics()["lanesim_battles_in_flight"], 0)


if __name__ == "__main__":
    unittest.main()
