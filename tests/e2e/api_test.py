"""BattleService as another language's gRPC client sees it."""

import grpc
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, result_pb2

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, INVALID, MIB, field


class ApiTest(harness.RpcTest):
    def test_plays_a_battle_worked_out_by_hand(self):
        # A swings at 1, 2 and 3 s, and its third swing kills. B swings at 1.4
        # and 2.8 s.
        response = harness.Server(self).simulate(
            decks=[
                harness.custom_deck(hp=1000, attack=100, interval_ms=1000),
                harness.custom_deck(hp=300, attack=70, interval_ms=1400),
            ],
            matchups=[{"deck_b": 1, "count": 2}, {"deck_a": 1}],
            detail="DETAIL_UNITS",
        )
        first, second = response.results
        self.assertEqual((first.wins_a, first.total_duration_ms), (2, 6000))
        self.assertEqual((second.wins_b, second.total_duration_ms), (1, 3000))
        battle = first.battles[1]
        self.assertEqual(battle.outcome, battle_pb2.OUTCOME_A_WINS)
        self.assertEqual(
            [*battle.side_a.units, *battle.side_b.units],
            [
                result_pb2.UnitResult(hp=860, attacks=3, damage_dealt=300),
                result_pb2.UnitResult(hp=0, attacks=2, damage_dealt=140),
            ],
        )

    def test_get_catalog_gives_the_content_and_versions_in_use(self):
        server = harness.Server(self, "--set", "units.der_freischutz.attack=141")
        reply = server.stub.GetCatalog(battle_service_pb2.GetCatalogRequest())
        attacks = {unit.id: unit.attack for unit in reply.catalog.units}
        self.assertEqual(attacks["der_freischutz"], 141)
        response = server.simulate()
        self.assertEqual(reply.catalog_version, response.catalog_version)
        self.assertEqual((reply.rules_version, response.rules_version), (1, 1))

    def test_a_bad_deck_or_index_fails_only_its_own_matchups(self):
        response = harness.Server(self).simulate(
            decks=[
                harness.DECKS[0],
                {"back": [{"unit": "der_freischuts"}]},
                {"front": [{"unit": "one_sin"}] * 5000},
            ],
            matchups=[{"deck_b": 1}, {"deck_a": 2}, {"deck_b": 3}, {}],
        )
        misspelt, too_long, no_deck, good = response.results
        self.assertEqual([r.error.code for r in response.results], [3, 3, 3, 0])
        self.assertEqual(
            misspelt.error.message,
            'decks[1].back[0].unit: unknown unit "der_freischuts"; did you mean "der_freischutz"?',
        )
        self.assertRegex(too_long.error.message, r"^decks\[2\].*5000")
        self.assertRegex(no_deck.error.message, r"^matchups\[2\]\.deck_b")
        self.assertEqual(len(good.battles), 1)

    def test_bad_rules_fail_the_call(self):
        server = harness.Server(self)
        with self.refused(INVALID, "rules.time_limit_ms"):
            server.simulate(matchups=[{}], rules={"time_limit_ms": -1})
        # Quoted whole, this would not fit into the status.
        with self.refused(INVALID, "rules.terrain.*밤"):
            server.simulate(matchups=[{}], rules={"terrain": ["밤" * 100_000]})

    def test_unknown_fields_and_enum_values_are_refused(self):
        server = harness.Server(self)
        unknown = field(15)
        for encoded in unknown, field(1, field(2, unknown)), field(2, unknown):
            with self.refused(INVALID, "unknown field 15"):
                server.send_bytes(encoded)
        with self.refused(INVALID, "unknown field"):
            server.send_bytes(unknown, "GetCatalog")

        request = harness.request(matchups=[{}])
        request.detail = 99
        with self.refused(INVALID, "detail"):
            server.stub.BatchSimulate(request)
        request.detail, request.rules.chance = 0, 99
        with self.refused(INVALID, "rules.chance"):
            server.stub.BatchSimulate(request)

    def test_malformed_requests_are_refused_and_not_logged(self):
        server = harness.Server(self)
        for encoded in b"\x0a\x7f", field(1, field(1, b"\xff")):
            with self.refused(INVALID, "malformed"):
                server.send_bytes(encoded)
        server.channel.close()
        self.assertNotRegex(server.stop()[1], r"\.cc:\d+")

    def test_each_limit_is_a_flag(self):
        server = harness.Server(
            self,
            *("--max-decks", "2", "--max-matchups", "3"),
            *("--max-battles", "10", "--max-request-bytes", "1000"),
        )
        with self.refused(EXHAUSTED, "decks"):
            server.simulate(decks=[{}] * 3)
        with self.refused(EXHAUSTED, "matchups"):
            server.simulate(matchups=[{}] * 4)
        with self.refused(EXHAUSTED, "battles"):
            server.simulate(matchups=[{"count": 10}, {}])
        with self.refused(EXHAUSTED, "1000"):
            server.simulate(decks=[{"name": "x" * 1000}])
        self.assertEqual(server.battles_played(), 0)

        server.simulate(matchups=[{"count": 8}, {}, {}])
        self.assertEqual(server.battles_played(), 10)

    def test_the_default_limits(self):
        server = harness.Server(self)
        server.send_bytes(field(1) * 50_000)
        with self.refused(EXHAUSTED, "50000 decks"):
            server.send_bytes(field(1) * 50_001)
        with self.refused(EXHAUSTED, "1000000 matchups"):
            server.send_bytes(field(2) * 1_000_001)
        with self.refused(EXHAUSTED, "battles"):
            server.simulate(matchups=[{"count": 100_000_001}], detail="DETAIL_TOTALS")
        server.send_bytes(field(1, field(1, b"x" * (16 * MIB - 10))))
        with self.refused(EXHAUSTED):
            server.send_bytes(field(1, field(1, b"x" * (16 * MIB - 9))))

    def test_millions_of_empty_messages_are_refused_in_little_memory(self):
        server = harness.Server(self)
        before = server.peak_memory_bytes()
        many = 8 * MIB - 16
        for code, encoded in [
            (EXHAUSTED, field(1) * many),
            (EXHAUSTED, field(2) * many),
            (EXHAUSTED, field(1, field(2) * many)),
            (EXHAUSTED, field(1, field(5) * many)),
            (EXHAUSTED, field(1, field(2, field(2) * many))),
            (EXHAUSTED, field(3, field(6) * many)),
            (INVALID, field(2, field(15) * many)),
        ]:
            with self.refused(code):
                server.send_bytes(encoded)
        # Parsing the first of them takes over a gigabyte.
        self.assertLess(server.peak_memory_bytes() - before, 256 * MIB)

    def test_too_many_battles_are_refused_before_the_decks_are_parsed(self):
        server = harness.Server(self)
        before = server.peak_memory_bytes()
        deck = field(1, field(2, b"".join(field(n, b"x") for n in (1, 4, 5, 6))) * 23)
        batch = deck * 50_000 + harness.request(decks=[], all_pairs={}).SerializeToString()
        with self.refused(EXHAUSTED, "2500000000 battles") as caught:
            server.send_bytes(batch)
        self.assertEqual(dict(caught.exception.trailing_metadata())["grpc-retry-pushback-ms"], "-1")
        self.assertLess(server.peak_memory_bytes() - before, 100 * MIB)

    def test_validate_decks_names_each_bad_deck_and_plays_nothing(self):
        server = harness.Server(self)
        decks = [harness.DECKS[0], {"back": [{"unit": "der_freischuts"}]}, harness.DECKS[1], {}]
        reply = server.stub.ValidateDecks(battle_service_pb2.ValidateDecksRequest(decks=decks))
        self.assertEqual(server.battles_played(), 0)
        played = server.simulate(decks=decks, matchups=[{"deck_a": 1}, {"deck_a": 3}])
        self.assertEqual([fault.deck for fault in reply.faults], [1, 3])
        self.assertEqual(
            [fault.message for fault in reply.faults], [r.error.message for r in played.results]
        )
        self.assertEqual(reply.catalog_version, played.catalog_version)

    def test_every_method_takes_a_pin_and_refuses_one_that_is_not_held(self):
        server = harness.Server(self)
        held = server.simulate().catalog_version
        deck = harness.DECKS[0]
        calls = [
            lambda pin: server.simulate(catalog_version=pin),
            lambda pin: next(
                server.stub.StreamBatch(
                    batch_pb2.StreamBatchRequest(batch={"catalog_version": pin})
                )
            ),
            lambda pin: server.stub.Simulate(
                battle_service_pb2.SimulateRequest(deck_a=deck, deck_b=deck, catalog_version=pin)
            ),
            lambda pin: server.stub.ValidateDecks(
                battle_service_pb2.ValidateDecksRequest(catalog_version=pin)
            ),
            lambda pin: server.stub.GetCatalog(
                battle_service_pb2.GetCatalogRequest(catalog_version=pin)
            ),
        ]
        for call in calls:
            self.assertEqual(call(held).catalog_version, held)
            with self.refused(grpc.StatusCode.FAILED_PRECONDITION, f'"old"; it holds {held}'):
                call("old")

    def test_a_response_that_cannot_fit_is_refused_before_any_battle(self):
        server = harness.Server(self)
        with self.refused(EXHAUSTED, "DETAIL_TOTALS") as caught:
            server.simulate(matchups=[{"count": 2_000_000}])
        trailers = dict(caught.exception.trailing_metadata())
        self.assertEqual(trailers["lanesim-response-limit"], str(4 * MIB))
        self.assertEqual(server.battles_played(), 0)

    def test_the_response_limit_is_exact_and_capped(self):
        server = harness.Server(self, "--max-response-bytes", "5000")
        matchups = [{"deck_b": 1, "count": 100}]
        size = server.simulate(matchups=matchups).ByteSize()
        server.simulate(matchups=matchups, max_response_bytes=size)
        with self.refused(EXHAUSTED):
            server.simulate(matchups=matchups, max_response_bytes=size - 1)
        with self.refused(EXHAUSTED, "5000"):
            server.simulate(matchups=matchups * 10, max_response_bytes=2**64 - 1)
