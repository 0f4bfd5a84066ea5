"""Several callers on one server: players come first, and the rest share fairly."""

import json
import signal

from google.protobuf import json_format
from lanesim.v1 import (
    batch_pb2,
    battle_pb2,
    battle_service_pb2,
    battle_service_pb2_grpc,
    odds_pb2,
    run_pb2,
    run_service_pb2,
    run_service_pb2_grpc,
    verify_pb2,
)

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, TIMEOUT_SECONDS

BULK_SLOTS = 16
LONG_BATCH = harness.request(
    decks=[harness.SLOW_DECK], matchups=[{"count": 10**7}], detail="DETAIL_TOTALS"
)
BACKGROUND = (("x-lanesim-priority", "background"),)


def named(name):
    return (("x-lanesim-caller", name),)


def real_ghosts(count, day):
    with open("examples/decks/ghosts.json", encoding="utf-8") as file:
        decks = json.load(file)["decks"]
    return [
        json_format.ParseDict({**decks[i % len(decks)], "day": day}, battle_pb2.Deck())
        for i in range(count)
    ]


class CallersTest(harness.RpcTest):
    def serve(self, *flags):
        self.server = harness.Server(self, "--threads", "1", *flags)

    def new_stub(self):
        channel = harness.connect(self, self.server.address)
        return battle_service_pb2_grpc.BattleServiceStub(channel)

    def admitted(self):
        return self.server.metrics()['lanesim_admitted_calls{tier="bulk"}']

    def start_endless(self, count, metadata=()):
        calls = [
            self.server.stub.BatchSimulate.future(LONG_BATCH, metadata=metadata)
            for _ in range(count)
        ]
        for call in calls:
            self.addCleanup(call.cancel)
        harness.wait_until(lambda: self.admitted() == count)
        return calls

    def batch(self, stub=None, metadata=()):
        request = harness.request(matchups=[{"count": 2000}], detail="DETAIL_TOTALS")
        stub = stub or self.server.stub
        return stub.BatchSimulate(request, timeout=TIMEOUT_SECONDS, metadata=metadata)

    def expect_told_to_wait(self, error, reason):
        trailers = dict(error.trailing_metadata())
        self.assertEqual((error.code(), trailers["lanesim-reason"]), (EXHAUSTED, reason))
        self.assertGreater(int(trailers["grpc-retry-pushback-ms"]), 0)


class PlayersFirstTest(CallersTest):
    def pvp_step(self):
        runs = run_service_pb2_grpc.RunServiceStub(self.server.channel)
        answer = runs.StartRun(run_service_pb2.StartRunRequest(seed=1), timeout=TIMEOUT_SECONDS)
        while True:
            by_move = {choice.move: choice for choice in answer.choices}
            choice = by_move.get(run_pb2.MOVE_LEAVE, answer.choices[0])
            step = run_service_pb2.ApplyChoiceRequest(state=answer.state, choice=choice)
            if choice.move == run_pb2.MOVE_FIGHT_GHOST:
                step.ghosts.extend(real_ghosts(1000, answer.state.view.day))
                return lambda: runs.ApplyChoice(step, timeout=TIMEOUT_SECONDS)
            answer = runs.ApplyChoice(step, timeout=TIMEOUT_SECONDS)

    def test_a_full_bulk_tier_refuses_no_short_call_even_of_the_same_caller(self):
        self.serve()
        stub, step = self.server.stub, self.pvp_step()
        decks = dict(zip(("deck_a", "deck_b"), real_ghosts(2, day=1), strict=True))
        match = stub.Simulate(battle_service_pb2.SimulateRequest(**decks), timeout=TIMEOUT_SECONDS)
        batches = self.start_endless(BULK_SLOTS)
        with self.refused(EXHAUSTED, "busy"):
            self.batch()

        for _ in range(20):
            self.assertTrue(step().snapshot.day)
        check = verify_pb2.VerifyReplayRequest(replay=match.result.replay)
        verdict = stub.VerifyReplay(check, timeout=TIMEOUT_SECONDS).verdict
        self.assertEqual(verdict, verify_pb2.VERDICT_VALID)
        self.assertEqual(
            len(self.server.simulate(matchups=[{"count": 200}]).results[0].battles), 200
        )
        self.assertTrue(stub.Odds(odds_pb2.OddsRequest(**decks), timeout=TIMEOUT_SECONDS).battles)
        with self.refused(EXHAUSTED, "busy"):
            stub.Odds(odds_pb2.OddsRequest(**decks, precision=0.001), timeout=TIMEOUT_SECONDS)
        self.assertFalse(any(call.done() for call in batches))

    def test_a_step_gets_memory_that_its_own_callers_batches_hold(self):
        self.serve("--max-memory-bytes", "30e6")
        step = self.pvp_step()
        short = harness.request(
            decks=[{**harness.SLOW_DECK, **harness.custom_deck(10**7, 1, 50, copies=12)}],
            matchups=[{"count": 1000}],
            rules={"time_limit_ms": 600_000, "min_attack_interval_ms": 50},
            detail="DETAIL_TOTALS",
        )
        batches = [self.server.stub.BatchSimulate.future(short) for _ in range(8)]
        for call in batches:
            self.addCleanup(call.cancel)
        # The memory is full once a batch has been refused.
        harness.wait_until(lambda: any(call.done() for call in batches))
        harness.wait_until(lambda: self.server.metrics()["lanesim_reserved_bytes"] > 29e6)
        self.assertTrue(step().snapshot.day)
        evicted = 'lanesim_evicted_calls_total{reason="memory",tier="moved"}'
        self.assertGreater(self.server.metrics()[evicted], 0)

    def test_unread_responses_give_up_their_memory_to_a_step(self):
        self.serve("--max-memory-bytes", "8e6", "--no-compression")
        step = self.pvp_step()
        channel = harness.connect(self, self.server.address, options={"grpc.http2.bdp_probe": 0})
        # Called as a stream, a unary method leaves its response unread.
        unread = channel.unary_stream("/lanesim.v1.BattleService/BatchSimulate")
        request = harness.request(
            decks=[harness.SLOW_DECK],
            matchups=[{"count": 4}],
            rules={"time_limit_ms": 300_000},
            detail="DETAIL_REPLAY",
            max_response_bytes=16 << 20,
        )
        for answered in (1, 2):
            self.addCleanup(unread(request.SerializeToString()).cancel)
            harness.wait_until(lambda calls=answered: self.server.handled("OK") == calls)
        self.assertEqual(self.server.metrics()["lanesim_reserved_bytes"], 8e6)
        self.assertTrue(step().snapshot.day)
        self.assertEqual(self.server.metrics()["lanesim_stalled_calls_total"], 1)


class FairnessTest(CallersTest):
    def test_unread_streams_do_not_lock_another_connection_out(self):
        # With gzip, the streams could end without being read.
        self.serve("--no-compression")
        stream = batch_pb2.StreamBatchRequest(batch=harness.request(matchups=[{"count": 10**7}]))
        streams = [self.server.stub.StreamBatch(stream) for _ in range(BULK_SLOTS)]
        for each in streams:
            self.addCleanup(each.cancel)
        harness.wait_until(lambda: self.admitted() == BULK_SLOTS)
        with self.refused(EXHAUSTED, "busy"):
            self.batch()
        self.assertEqual(self.batch(self.new_stub()).results[0].wins_a, 1000)

    def test_a_name_joins_connections_and_divides_one(self):
        self.serve()
        calls = self.start_endless(BULK_SLOTS, named("analyst"))
        with self.refused(EXHAUSTED, "busy"):
            self.batch(self.new_stub(), named("analyst"))
        self.batch(metadata=named("backend"))
        harness.wait_until(lambda: any(call.done() for call in calls))
        (evicted,) = (call for call in calls if call.done())
        self.expect_told_to_wait(evicted.exception(), "REASON_SERVER_BUSY")
        series = 'lanesim_evicted_calls_total{reason="calls",tier="bulk"}'
        self.assertEqual(self.server.metrics()[series], 1)

    def test_background_calls_give_way_to_their_own_caller_and_are_never_live(self):
        self.serve()
        self.start_endless(BULK_SLOTS, BACKGROUND)
        with self.refused(EXHAUSTED, "busy"):
            request = harness.request(matchups=[{}])
            self.server.stub.BatchSimulate(request, timeout=TIMEOUT_SECONDS, metadata=BACKGROUND)
        self.batch()


class CallerFileTest(CallersTest):
    def setUp(self):
        self.file = harness.scratch_folder(self) / "callers.json"

    def write(self, *callers, **fields):
        self.file.write_text(json.dumps({"callers": callers, **fields}, indent=1))

    def series_of(self, name):
        metrics = self.server.metrics()
        return {key: value for key, value in metrics.items() if key.startswith(name + "{")}

    def test_caps_reload_and_a_bad_file_keeps_the_last_good_one(self):
        self.write({"name": "analyst", "max_bulk_calls": 1})
        self.serve("--callers", str(self.file))
        self.start_endless(1, named("analyst"))
        with self.refused(EXHAUSTED, "this caller is at its cap on calls") as caught:
            self.batch(metadata=named("analyst"))
        self.expect_told_to_wait(caught.exception, "REASON_CALLER_AT_LIMIT")

        self.write({"name": "analyst", "weight": 0})
        error = self.server.next_event("callers_reload_failed")["error"]
        self.assertRegex(error, r"callers.json:5:\d+: callers\[0\].weight: must be 0.01 to 100")
        self.assertEqual(self.server.metrics()["lanesim_callers_load_ok"], 0)
        with self.refused(EXHAUSTED, "cap"):
            self.batch(metadata=named("analyst"))

        self.write({"name": "analyst", "max_bulk_calls": 2})
        self.server.process.send_signal(signal.SIGHUP)
        self.assertEqual(self.server.next_event("callers_reloaded")["callers"], 1)
        self.batch(metadata=named("analyst"))
        self.assertFalse(any(self.series_of("lanesim_refused_calls_total").values()))
        calls = self.series_of("lanesim_caller_calls_total")
        self.assertEqual(calls['lanesim_caller_calls_total{caller="analyst",result="busy"}'], 2)
        self.assertEqual(calls['lanesim_caller_calls_total{caller="analyst",result="ok"}'], 1)

    def test_weights_divide_the_room(self):
        self.write({"name": "backend", "weight": 3})
        self.serve("--callers", str(self.file))
        first = self.start_endless(BULK_SLOTS, named("analyst"))
        later = [
            self.server.stub.BatchSimulate.future(LONG_BATCH, metadata=named("backend"))
            for _ in range(BULK_SLOTS)
        ]
        for call in later:
            self.addCleanup(call.cancel)
        harness.wait_until(lambda: sum(call.done() for call in first + later) == BULK_SLOTS)
        self.assertEqual(sum(not call.done() for call in later), 12)

    def test_metrics_name_only_listed_callers_and_the_log_names_all(self):
        self.write({"name": "backend"})
        self.serve("--callers", str(self.file))
        for name in ("backend", "stranger", "another"):
            self.batch(metadata=named(name))
            self.assertEqual(self.server.next_event("call")["caller"], name)
        self.assertEqual(
            self.series_of("lanesim_caller_battles_total"),
            {
                'lanesim_caller_battles_total{caller="backend"}': 2000,
                'lanesim_caller_battles_total{caller="(others)"}': 4000,
            },
        )
        self.assertTrue(all(self.series_of("lanesim_caller_thread_seconds_total").values()))
        self.assertNotIn("stranger", "".join(self.server.metrics()))

    def test_a_bad_file_stops_the_start_and_names_the_place(self):
        for callers, fields, message in (
            ([{"name": "a"}, {"name": "a"}], {}, r':7:\d+: callers\[1\].name: "a" is listed twice'),
            ([{"weight": 2}], {}, r"callers\[0\]: a caller needs a name"),
            ([{"name": "a "}], {}, "starts or ends with white space"),
            ([{"name": "a", "wieght": 2}], {}, 'did you mean "weight"'),
            ([{"name": "a", "weight": "NaN"}], {}, r"callers\[0\].weight: "),
            ([], {"others": {"max_bulk_calls": 0}}, "others.max_bulk_calls: must be 1 or more"),
            ([], {"format_version": 2}, "this release reads format 1, not 2"),
        ):
            with self.subTest(message):
                self.write(*callers, **fields)
                done = harness.run("serve", "--listen", "127.0.0.1:0", "--callers", str(self.file))
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, message)

    def test_the_stored_file_of_format_1_loads(self):
        self.serve("--callers", "examples/callers.json")
        self.assertEqual(len(self.series_of("lanesim_caller_battles_total")), 3)
