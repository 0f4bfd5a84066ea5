"""Simulate and VerifyReplay, as another language's gRPC client sees them."""

from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, verify_pb2

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, INVALID, MIB, TOO_LONG, field, method_series

# Fields of a Replay.
INPUTS, INITIAL_STATE, EVENTS = 4, 5, 6
FORMAT_1, FORMAT_2 = b"\x08\x01", b"\x08\x02"
MANY = 8 * MIB - 32


def simulate(server, **fields):
    decks = {"deck_a": harness.DECKS[0], "deck_b": harness.DECKS[1]}
    request = json_format.ParseDict(decks | fields, battle_service_pb2.SimulateRequest())
    return server.stub.Simulate(request, timeout=harness.TIMEOUT_SECONDS)


def verify(server, replay):
    request = verify_pb2.VerifyReplayRequest(replay=replay)
    return server.stub.VerifyReplay(request, timeout=harness.TIMEOUT_SECONDS)


def verify_bytes(server, encoded):
    return verify_pb2.VerifyReplayResponse.FromString(server.send_bytes(encoded, "VerifyReplay"))


class SimulateTest(harness.RpcTest):
    def test_records_a_battle_worked_out_by_hand(self):
        result = simulate(
            harness.Server(self),
            deck_a=harness.custom_deck(hp=1000, attack=100, interval_ms=1000),
            deck_b=harness.custom_deck(hp=150, attack=70, interval_ms=1400),
        ).result
        self.assertEqual((result.outcome, result.duration_ms), (battle_pb2.OUTCOME_A_WINS, 2000))
        self.assertEqual(
            [(event.time_ms, event.WhichOneof("kind")) for event in result.replay.events],
            [
                *((time, kind) for time in (1000, 1400, 2000) for kind in ("attack", "damage")),
                (2000, "death"),
                (2000, "end"),
            ],
        )
        self.assertEqual([unit.hp for unit in result.replay.final_state.units], [930, 0])

    def test_gives_what_a_batch_gives(self):
        server = harness.Server(self)
        rules = {"time_limit_ms": 9000, "on_time_limit": "ON_TIME_LIMIT_HP_TOTAL"}
        for detail, in_batch in [
            ("DETAIL_UNSPECIFIED", "DETAIL_REPLAY"),
            ("DETAIL_TOTALS", "DETAIL_BATTLES"),
            ("DETAIL_BATTLES", "DETAIL_BATTLES"),
            ("DETAIL_UNITS", "DETAIL_UNITS"),
            ("DETAIL_REPLAY", "DETAIL_REPLAY"),
        ]:
            for seed in 6, 2**64 - 1:
                one = simulate(server, seed=seed, rules=rules, detail=detail)
                batch = server.simulate(
                    matchups=[{"deck_b": 1, "seed": seed}], rules=rules, detail=in_batch
                )
                expected = battle_service_pb2.SimulateResponse(
                    catalog_version=batch.catalog_version,
                    rules_version=batch.rules_version,
                    result=batch.results[0].battles[0],
                )
                self.assertEqual(one, expected)
                self.assertEqual(one.result.HasField("replay"), in_batch == "DETAIL_REPLAY")

    def test_bad_input_fails_the_call(self):
        server = harness.Server(self)
        for message, fields in {
            r"^deck_a: a deck needs 1 to 12 placements, not 0": {"deck_a": None},
            r"^deck_a: .*5000": {"deck_a": {"front": [{"unit": "one_sin"}] * 5000}},
            r"^deck_b\.mid\[0\]\.unit: .*did you mean": {"deck_b": {"mid": [{"unit": "one_sun"}]}},
            r"^rules\.time_limit_ms": {"rules": {"time_limit_ms": -1}},
            r"^detail: unknown value 99": {"detail": 99},
        }.items():
            with self.refused(INVALID, message):
                simulate(server, **fields)
        for message, encoded in {
            "15 in a lanesim.v1.SimulateRequest": field(15),
            "15 in a lanesim.v1.Placement": field(2, field(2, field(15))),
            "malformed": field(1, field(1, b"\xff")),
        }.items():
            with self.refused(INVALID, message):
                server.send_bytes(encoded, "Simulate")
        self.assertEqual(server.battles_played(), 0)

    def test_the_limits_on_batches_do_not_apply(self):
        server = harness.Server(self, "--max-decks", "1")
        self.assertTrue(simulate(server).result.replay.events)

    def test_a_battle_too_long_to_record_still_has_a_result(self):
        server = harness.Server(self)
        deck, rules = harness.SLOW_DECK, {"time_limit_ms": 600_000}
        with self.refused(TOO_LONG, "^at seed 3, the battle is too long to record.*100000 events"):
            simulate(server, deck_a=deck, deck_b=deck, rules=rules, seed=3)
        with self.refused(TOO_LONG, r"^matchups\[1\]: at seed 0, the battle is too long"):
            server.simulate(
                decks=[harness.DECKS[0], deck],
                matchups=[{}, {"deck_a": 1, "deck_b": 1}],
                rules=rules,
                detail="DETAIL_REPLAY",
            )
        result = simulate(
            server, deck_a=deck, deck_b=deck, rules=rules, detail=batch_pb2.DETAIL_UNITS
        ).result
        self.assertEqual(result.duration_ms, 600_000)

    def test_the_response_limit_is_exact_and_capped(self):
        server = harness.Server(self, "--max-response-bytes", str(5 * MIB))
        size = simulate(server).ByteSize()
        simulate(server, max_response_bytes=size)
        with self.refused(EXHAUSTED, f"needs {size} bytes.*max_response_bytes") as caught:
            simulate(server, max_response_bytes=size - 1)
        trailers = dict(caught.exception.trailing_metadata())
        self.assertEqual(trailers["lanesim-response-limit"], str(size - 1))

        large = {**harness.DECKS[0], "name": "x" * (5 * MIB)}
        for asked, limit in (0, 4 * MIB), (2**64 - 1, 5 * MIB):
            with self.refused(EXHAUSTED, f"may hold {limit};"):
                simulate(server, deck_a=large, max_response_bytes=asked)


class VerifyReplayTest(harness.RpcTest):
    def test_tells_a_true_replay_from_an_edited_one_after_a_patch(self):
        recorder = harness.Server(self)
        patched = harness.Server(self, "--set", "units.der_freischutz.attack=141")
        replay = simulate(recorder).result.replay
        for server in recorder, patched:
            response = verify(server, replay)
            self.assertEqual(response.verdict, verify_pb2.VERDICT_VALID)
            self.assertEqual(response.catalog.entries_match, server is recorder)

        index = next(i for i, event in enumerate(replay.events) if event.HasField("attack"))
        replay.events[index].attack.power += 1
        response = verify(recorder, replay)
        self.assertEqual(response.verdict, verify_pb2.VERDICT_FALSE)
        self.assertEqual(response.mismatch.field, f"events[{index}].attack.power")

    def test_a_newer_replay_gets_its_verdict_whatever_it_holds(self):
        server = harness.Server(self)
        for encoded in [
            field(1, FORMAT_2 + field(15) + field(EVENTS, field(15, b"\xff"))),
            field(1, field(INPUTS, b"no longer a message") + FORMAT_2),
            field(1, FORMAT_1 + field(15)) + field(1, FORMAT_2),
            field(1, FORMAT_2 + field(EVENTS) * MANY),
        ]:
            self.assertEqual(verify_bytes(server, encoded).verdict, verify_pb2.VERDICT_NEWER_FORMAT)
        rules_2 = field(1, FORMAT_1 + b"\x10\x02" + field(INPUTS, field(15)))
        self.assertEqual(verify_bytes(server, rules_2).verdict, verify_pb2.VERDICT_NEWER_RULES)

    def test_bad_requests_fail_the_call(self):
        server = harness.Server(self)
        whole = simulate(server).result.replay.SerializeToString()
        for message, encoded in [
            ("^replay: ", b""),
            ("15 in a lanesim.v1.VerifyReplayRequest", field(1, whole) + field(15)),
            ("15 in a lanesim.v1.VerifyReplayRequest", field(1, FORMAT_2) + field(15)),
            ("15 in a lanesim.v1.Replay", field(1, whole + field(15))),
            ("15 in a lanesim.v1.Replay", field(1, FORMAT_2 + field(15) + FORMAT_1)),
            ("malformed lanesim.v1.VerifyReplayRequest", field(1, whole)[:-1]),
            ("malformed lanesim.v1.Replay", field(1, whole[:-1])),
            ("not UTF-8", field(1, FORMAT_1 + field(3, b"\xff"))),
        ]:
            with self.refused(INVALID, message):
                verify_bytes(server, encoded)

    def test_the_largest_replay_passes(self):
        server = harness.Server(self)

        def record(name_bytes):
            return simulate(
                server,
                deck_a={**harness.SLOW_DECK, "name": "x" * name_bytes},
                deck_b=harness.SLOW_DECK,
                # 24 units swing 2,083 times, and each swing is two events.
                rules={"time_limit_ms": 416_700},
                max_response_bytes=16 * MIB,
            ).result.replay

        room = 15 * MIB - record(3 * MIB).ByteSize() + 3 * MIB
        replay = record(room)
        self.assertEqual((len(replay.events), replay.ByteSize()), (99_985, 15 * MIB))
        self.assertEqual(verify(server, replay).verdict, verify_pb2.VERDICT_VALID)
        with self.refused(TOO_LONG, f"{15 * MIB} bytes"):
            record(room + 1)


class BothMethodsTest(harness.RpcTest):
    def test_millions_of_empty_messages_are_refused_in_little_memory(self):
        server = harness.Server(self)
        before = server.peak_memory_bytes()
        for encoded in field(1) * MANY, field(2, field(2) * MANY):
            with self.refused(EXHAUSTED, "100000 placements"):
                server.send_bytes(encoded, "Simulate")
        for message, replay in [
            ("100000 events", field(EVENTS) * MANY),
            ("parts", field(EVENTS, (field(5) + field(6)) * (MANY // 2))),
            ("parts", field(INITIAL_STATE, field(2) * MANY)),
            ("parts", field(INPUTS, field(5, field(3) * MANY))),
        ]:
            with self.refused(EXHAUSTED, message):
                verify_bytes(server, field(1, FORMAT_1 + replay))
        self.assertLess(server.peak_memory_bytes() - before, 256 * MIB)

    def test_metrics_follow_each_call(self):
        server = harness.Server(self)
        before = server.metrics()
        verify(server, simulate(server).result.replay)
        expected = {
            "lanesim_battles_in_flight": 0,
            'lanesim_queue_wait_seconds_count{tier="live"}': 4,
            'lanesim_queue_wait_seconds_count{tier="bulk"}': 0,
        }
        for method in "Simulate", "VerifyReplay":
            with self.refused(INVALID):
                server.send_bytes(b"", method)
            expected |= {
                method_series("lanesim_calls_in_flight", method=method): 0,
                method_series("grpc_server_started_total", method=method): 2,
                method_series("grpc_server_handling_seconds_count", method=method): 2,
                method_series("grpc_server_handled_total", "OK", method): 1,
                method_series("grpc_server_handled_total", "InvalidArgument", method): 1,
            }
        after = server.metrics()
        self.assertEqual({series: after[series] for series in expected}, expected)
        self.assertEqual({before[series] for series in expected}, {0})
        self.assertEqual(server.battles_played(), 1)
