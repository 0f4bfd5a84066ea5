"""examples/client.py and its service config, against real servers."""

import json
import signal
import subprocess
import sys
import tempfile
import types
from collections import Counter
from concurrent import futures
from pathlib import Path

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, replay_pb2

from examples import client
from tests.e2e import harness

PLAYER, GHOST = "examples/match/player.json", "examples/match/ghost.json"


def calls_begun(server, method):
    return sum(
        value
        for series, value in server.metrics().items()
        if series.startswith("grpc_server_started_total") and f'"{method}"' in series
    )


def totals(pieces):
    sums = Counter()
    for matchup, piece in pieces:
        for field in ("wins_a", "wins_b", "draws", "total_duration_ms"):
            sums[matchup, field] += getattr(piece, field)
    return sums


class Refusals(grpc.GenericRpcHandler):
    """Ends the first `count` calls with an error, and answers the others with nothing."""

    def __init__(self, count, details, trailers=(), code=harness.EXHAUSTED):
        self.count, self.details, self.trailers, self.code = count, details, trailers, code
        self.calls = 0

    def service(self, call):
        if not call.method.startswith("/lanesim."):
            return None
        return grpc.unary_stream_rpc_method_handler(self.answer)

    def answer(self, _, context):
        self.calls += 1
        if self.calls <= self.count:
            context.set_trailing_metadata(self.trailers)
            context.abort(self.code, self.details)
        yield b""


class RefusalTest(harness.RpcTest):
    def connect(self, handler):
        server = grpc.server(futures.ThreadPoolExecutor(1), [handler])
        port = server.add_insecure_port(harness.FREE_PORT)
        server.start()
        self.addCleanup(server.stop, None)
        return client.BattleServiceStub(self.enterContext(client.connect(f"127.0.0.1:{port}")))

    def test_a_refusal_without_a_trailer_is_tried_for_longer_than_grpc_tries(self):
        request = harness.request()
        for send in [
            lambda stub: client.call(stub.BatchSimulate, request, "test"),
            lambda stub: list(client.stream_batch(stub, request)),
        ]:
            handler = Refusals(6, "Buffers full")
            send(self.connect(handler))
            self.assertEqual(handler.calls, 7)

    def test_a_stream_resumes_when_a_proxy_loses_its_server(self):
        for code in grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN:
            handler = Refusals(1, "Received RST_STREAM", code=code)
            list(client.stream_batch(self.connect(handler), harness.request()))
            self.assertEqual(handler.calls, 2)

    def test_an_explicit_size_error_is_final(self):
        for details, trailers in [
            ("too many", [("grpc-retry-pushback-ms", "-1")]),
            ("too long", [("lanesim-reason", "REASON_RESPONSE_TOO_LARGE")]),
            ("Received message larger than max (9 vs. 8)", []),
        ]:
            # gRPC's own five attempts obey only the first of these.
            stub = self.connect(Refusals(5, details, trailers))
            with self.subTest(details), self.refused(harness.EXHAUSTED):
                client.call(stub.BatchSimulate, harness.request(), "test")

    def test_the_text_of_an_error_with_a_reason_is_not_read(self):
        handler = Refusals(6, "message larger than max", [("lanesim-reason", "REASON_SERVER_BUSY")])
        client.call(self.connect(handler).BatchSimulate, harness.request(), "test")
        self.assertEqual(handler.calls, 7)


class ClientTest(harness.RpcTest):
    def connect(self, *servers):
        target = "ipv4:" + ",".join(server.address for server in servers)
        return client.BattleServiceStub(self.enterContext(client.connect(target)))

    def run_example(self, server, *args):
        return subprocess.run(
            [sys.executable, "-B", "examples/client.py", "--server", server.address, *args],
            capture_output=True,
            text=True,
            timeout=harness.TIMEOUT_SECONDS,
        )

    def folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_match_goes_from_stored_decks_to_a_stored_replay(self):
        server, path = harness.Server(self, "--log-level", "debug"), self.folder() / "match.binpb"
        done = self.run_example(server, "match", PLAYER, GHOST, path, "--seed", "7")
        self.assertEqual(done.returncode, 0, done.stderr)

        request = battle_service_pb2.SimulateRequest(seed=7)
        json_format.Parse(Path(PLAYER).read_text(), request.deck_a)
        json_format.Parse(Path(GHOST).read_text(), request.deck_b)
        expected = server.stub.Simulate(request, timeout=harness.TIMEOUT_SECONDS).result
        self.assertEqual(replay_pb2.Replay.FromString(path.read_bytes()), expected.replay)
        self.assertEqual(done.stdout, battle_pb2.Outcome.Name(expected.outcome) + "\n")
        self.assertEqual(list(path.parent.iterdir()), [path])
        self.assertEqual(calls_begun(server, "VerifyReplay"), 1)
        self.assertRegex(server.stop()[1], r'"match-[-0-9a-f]{36}"')

    def test_a_stale_ghost_is_named_and_nothing_is_stored(self):
        ghost = self.folder() / "stale.json"
        ghost.write_text(json.dumps({"front": [{"unit": "retired"}]}))
        done = self.run_example(harness.Server(self), "match", PLAYER, ghost, f"{ghost}.binpb")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r'stale\.json: .*unknown unit "retired"')
        self.assertEqual(list(ghost.parent.iterdir()), [ghost])

    def test_a_match_pins_anew_when_its_catalog_has_gone_but_not_for_ever(self):
        old, new = harness.Server(self), harness.Server(self, "--set", "units.one_sin.hp=77")
        path = self.folder() / "match.binpb"

        def play(*validators):
            answering = iter(validators)
            stub = types.SimpleNamespace(
                ValidateDecks=lambda *a, **k: next(answering).stub.ValidateDecks(*a, **k),
                Simulate=new.stub.Simulate,
                VerifyReplay=new.stub.VerifyReplay,
            )
            client.play_match(stub, [Path(PLAYER), Path(GHOST)], 7, path)

        with self.refused(grpc.StatusCode.FAILED_PRECONDITION):
            play(old, old, old)
        play(old, old, new)
        stored = replay_pb2.Replay.FromString(path.read_bytes())
        self.assertEqual(stored.catalog_version, new.serving["catalog_version"])

    def test_matches_finish_while_the_servers_hold_different_catalogs(self):
        servers = harness.Server(self), harness.Server(self, "--set", "units.one_sin.hp=77")
        stub, path = self.connect(*servers), self.folder() / "match.binpb"

        def both_have_been_asked():
            client.play_match(stub, [Path(PLAYER), Path(GHOST)], 7, path)
            return all(calls_begun(server, "Simulate") for server in servers)

        harness.wait_until(both_have_been_asked)

    def test_a_batch_prints_its_totals(self):
        server = harness.Server(self)
        done = self.run_example(server, "batch", "examples/request.json")
        results = server.simulate(**json.loads(Path("examples/request.json").read_text())).results
        a, b, draws = (sum(getattr(r, f) for r in results) for f in ("wins_a", "wins_b", "draws"))
        self.assertEqual(done.stdout, f"A won {a}, B won {b}, {draws} drawn\n", done.stderr)

    def test_a_stream_resumes_on_another_server(self):
        servers = [harness.Server(self), harness.Server(self)]
        # Without gzip, these are far more results than gRPC buffers, so they cannot end unread.
        matchups = {"all_pairs": {"count": 150_000}}
        target = "ipv4:" + ",".join(server.address for server in servers)
        plain = harness.connect(self, target, options=harness.NO_GZIP)
        stream = client.stream_batch(
            client.BattleServiceStub(plain), harness.request(**matchups, detail="DETAIL_UNITS")
        )
        found = totals([next(stream)])
        idle, busy = sorted(servers, key=lambda server: calls_begun(server, "StreamBatch"))
        busy.stop(signal.SIGKILL)
        found.update(totals(stream))

        self.assertEqual(calls_begun(idle, "StreamBatch"), 1)
        whole = idle.simulate(**matchups, detail="DETAIL_TOTALS")
        self.assertEqual(found, totals(enumerate(whole.results)))

    def test_a_stream_that_can_never_pass_is_sent_once(self):
        server = harness.Server(self, "--max-battles", "10")
        with self.refused(harness.EXHAUSTED):
            next(
                client.stream_batch(self.connect(server), harness.request(matchups=[{"count": 11}]))
            )
        self.assertEqual(calls_begun(server, "StreamBatch"), 1)

    def test_the_config_spreads_calls_and_avoids_a_draining_server(self):
        staying = harness.Server(self)
        leaving = harness.Server(self, "--shutdown-delay-ms", "600000")
        stub = self.connect(staying, leaving)

        def share_of_leaving():
            before = calls_begun(leaving, "BatchSimulate")
            for _ in range(10):
                stub.BatchSimulate(harness.request(matchups=[{}]), timeout=harness.TIMEOUT_SECONDS)
            return calls_begun(leaving, "BatchSimulate") - before

        harness.wait_until(lambda: share_of_leaving() == 5)
        leaving.process.terminate()
        harness.wait_until(lambda: share_of_leaving() == 0)
        # It was the health check that turned the calls away.
        self.assertEqual(len(leaving.simulate(matchups=[{}]).results), 1)

    def test_the_config_retries_a_busy_server_and_the_hint_reaches_the_caller(self):
        server = harness.Server(self, "--max-bulk-calls", "1")
        # One for each of the server's two threads. Neither caller is over its share.
        for caller in ("first", "second"):
            endless = harness.request(
                decks=[harness.SLOW_DECK], matchups=[{"count": 1_000_000}], detail="DETAIL_REPLAY"
            )
            hog = server.stub.StreamBatch(
                batch_pb2.StreamBatchRequest(batch=endless),
                metadata=[("x-lanesim-caller", caller)],
            )
            self.addCleanup(hog.cancel)
            next(hog)

        with self.refused(grpc.StatusCode.RESOURCE_EXHAUSTED, "busy") as caught:
            self.connect(server).BatchSimulate(
                harness.request(matchups=[{"count": 10_000}]), timeout=harness.TIMEOUT_SECONDS
            )
        self.assertEqual(calls_begun(server, "BatchSimulate"), 5)
        self.assertGreater(client.resume_delay(caught.exception, breaks=0), 0)
