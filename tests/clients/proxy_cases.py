"""The cases that every example proxy passes.

A test class derives from ProxyCases and harness.RpcTest, and defines `start_proxy`.
"""

import collections
import functools
import gzip
import itertools
import json
import pathlib
import queue
import signal
import threading
from concurrent import futures

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, run_pb2, run_service_pb2
from lanesim.v1.battle_service_pb2_grpc import BattleServiceStub
from lanesim.v1.run_service_pb2_grpc import RunServiceStub

from tests.clients.fleet import Fleet, calls_begun
from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, MIB, TIMEOUT_SECONDS

MATCH = json_format.ParseDict(
    {"deck_a": harness.DECKS[0], "deck_b": harness.DECKS[1], "seed": 7},
    battle_service_pb2.SimulateRequest(),
)
TRACE_ID = "0af7651916cd43dd8448eb211c80319c"
# A health check's answer, and a request for the list of services, as they are encoded.
SERVING = b"\x08\x01"
LIST_SERVICES = harness.field(7)


@functools.cache
def ghosts():
    stored = json.loads(pathlib.Path("examples/decks/ghosts.json").read_text())
    return [json_format.ParseDict(deck, battle_pb2.Deck()) for deck in stored["decks"]]


def batch_of_size(size):
    """Encodes a batch of exactly `size` bytes, in which the first ghost fights the last."""
    decks = batch_pb2.BatchSimulateRequest(decks=ghosts()).SerializeToString()
    copies = (size - 20_000) // len(decks)
    last = batch_pb2.BatchSimulateRequest(matchups=[{"deck_b": copies * len(ghosts()) - 1}])
    # The rest is a `catalog_version`, which an empty one then replaces.
    batch, unpin = decks * copies + last.SerializeToString(), harness.field(7)
    padding = harness.field(7, b"x" * (size - len(batch) - len(unpin) - 4))
    assert len(batch + padding + unpin) == size
    return batch + padding + unpin


def pvp_step(server):
    """Returns the first PvP step of a run, with 1,000 ghosts to choose from."""
    stub = RunServiceStub(server.channel)
    step = stub.StartRun(run_service_pb2.StartRunRequest(seed=1))
    while True:
        request = run_service_pb2.ApplyChoiceRequest(state=step.state, choice=step.choices[0])
        if request.choice.move == run_pb2.MOVE_FIGHT_GHOST:
            request.ghosts.extend(itertools.islice(itertools.cycle(ghosts()), 1000))
            return request
        step = stub.ApplyChoice(request)


def total(servers, name):
    return sum(
        value
        for server in servers
        for series, value in server.metrics().items()
        if series.partition("{")[0] == name
    )


def is_playing(server):
    return total([server], "lanesim_battles_in_flight") > 0


def server_that_plays(fleet):
    harness.wait_until(lambda: any(map(is_playing, fleet.servers)))
    return next(filter(is_playing, fleet.servers))


def logged_call(fleet, request_id):
    def lines():
        calls = (call for server in fleet.servers for call in server.events("call"))
        return [call for call in calls if call.get("request_id") == request_id]

    harness.wait_until(lines)
    [line] = lines()
    return line


def metadata_of(call):
    return dict([*call.initial_metadata(), *call.trailing_metadata()])


def stream_of_replays():
    batch = harness.request(matchups=[{"count": 100_000_000}], detail="DETAIL_REPLAY")
    return batch_pb2.StreamBatchRequest(batch=batch)


class ProxyCases:
    # The flags that docs/proxies.md asks for on the servers behind this proxy.
    server_flags: tuple[str, ...] = ()

    def start_proxy(self, servers):
        """Returns a Proxy that is ready to pass calls to these three addresses."""
        raise NotImplementedError

    def start(self, *flags):
        self.fleet = Fleet(self, *self.server_flags, *flags, size=3)
        self.proxy = self.start_proxy(self.fleet.addresses)

    def match(self, *headers, proxy=None):
        stub = (proxy or self.proxy).stub
        return stub.Simulate.with_call(MATCH, timeout=TIMEOUT_SECONDS, metadata=headers)[1]

    def start_endless_call(self, *headers):
        call = self.proxy.stub.BatchSimulate.future(harness.endless_request(), metadata=headers)
        self.addCleanup(call.cancel)
        return call

    def start_unread_stream(self, address, *headers):
        """Reads one message of a stream. It is not gzipped, so it soon fills every buffer."""
        options = {"grpc.compression_enabled_algorithms_bitset": 1}
        stub = BattleServiceStub(harness.connect(self, address, options=options))
        stream = stub.StreamBatch(stream_of_replays(), metadata=headers)
        self.addCleanup(stream.cancel)
        self.assertTrue(next(stream).catalog_version)

    def outcomes_during(self, disturb):
        """Sends matches and PvP steps while `disturb` runs, and counts their outcomes."""
        first, done = self.fleet.servers[0], threading.Event()
        reference = harness.Server(self)
        step = pvp_step(reference)

        def keep_calling(method, request, pause):
            encoded, outcomes = request.SerializeToString(), collections.Counter()
            right = reference.channel.unary_unary(method)(encoded)
            call = self.proxy.channel.unary_unary(method)
            while not done.wait(pause):
                try:
                    outcomes["right" if call(encoded, TIMEOUT_SECONDS) == right else "wrong"] += 1
                except grpc.RpcError as error:
                    outcomes[f"{error.code().name}: {error.details()}"] += 1
            return outcomes

        match = ("/lanesim.v1.BattleService/Simulate", MATCH, 0.02)
        senders = [match, match, ("/lanesim.v1.RunService/ApplyChoice", step, 0.1)]
        with futures.ThreadPoolExecutor(len(senders)) as pool:
            sending = [pool.submit(keep_calling, *sender) for sender in senders]
            try:
                harness.wait_until(lambda: calls_begun(first))
                disturb()
            finally:
                done.set()
        return sum((each.result() for each in sending), collections.Counter())

    def test_no_call_fails_in_a_rolling_restart(self):
        self.start()
        outcomes = self.outcomes_during(self.fleet.roll)
        self.assertEqual(list(outcomes), ["right"], f"{outcomes}\n{self.proxy.log()}")

    def test_no_call_fails_when_servers_ask_to_reconnect(self):
        self.start("--max-connection-age-ms", "100")

        def wait_for_many_ages():
            # The senders' pauses make this take over a second.
            harness.wait_until(lambda: sum(map(calls_begun, self.fleet.servers)) > 150)

        self.assertEqual(list(self.outcomes_during(wait_for_many_ages)), ["right"])

    def test_calls_pass_a_server_that_has_died(self):
        self.start()
        self.fleet.servers[0].stop(signal.SIGKILL)
        for _ in range(6):
            self.match()

    def test_calls_are_unavailable_without_a_server(self):
        self.start()
        for server in self.fleet.servers:
            server.stop(signal.SIGKILL)
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            self.match()

    def test_one_connection_is_balanced_over_the_servers(self):
        self.start()
        for _ in range(30):
            self.match()
        counts = [calls_begun(server, "Simulate") for server in self.fleet.servers]
        self.assertEqual(sum(counts), 30)
        self.assertGreaterEqual(min(counts), 5, counts)

    def test_one_connection_carries_hundreds_of_calls_at_once(self):
        self.start()
        watch = self.proxy.channel.unary_stream("/grpc.health.v1.Health/Watch")
        watches = [watch(b"", timeout=TIMEOUT_SECONDS) for _ in range(260)]
        self.assertEqual({next(each) for each in watches}, {SERVING})
        self.match()

    def test_the_largest_batch_passes_and_a_larger_one_gets_a_final_refusal(self):
        self.start()
        largest = batch_of_size(16 * MIB)
        answer = self.proxy.send_bytes(largest)
        self.assertEqual(answer, self.fleet.servers[0].send_bytes(largest))
        self.assertTrue(batch_pb2.BatchSimulateResponse.FromString(answer).results[0].battles)
        for size in 16 * MIB + 1, 40 * MIB:
            with self.subTest(size), self.refused(EXHAUSTED, "larger than") as caught:
                self.proxy.send_bytes(batch_of_size(size))
            trailers = dict(caught.exception.trailing_metadata())
            self.assertEqual(trailers["grpc-retry-pushback-ms"], "-1")
            self.assertEqual(trailers["lanesim-reason"], "REASON_REQUEST_TOO_LARGE")

    def test_a_pvp_step_with_a_thousand_ghosts_passes(self):
        self.start()
        step = pvp_step(self.fleet.servers[0])
        proxied, direct = (
            RunServiceStub(way.channel).ApplyChoice(step, timeout=TIMEOUT_SECONDS)
            for way in (self.proxy, self.fleet.servers[0])
        )
        self.assertEqual(proxied, direct)

    def test_a_stream_passes_whole(self):
        self.start()
        request = stream_of_replays()
        request.end.battle = 2000
        battles = [
            len(result.battles)
            for message in self.proxy.stub.StreamBatch(request, timeout=TIMEOUT_SECONDS)
            for result in message.results
        ]
        self.assertEqual(sum(battles), 2000)
        self.assertGreater(len(battles), 1)

    def test_a_stream_flows_at_once_and_no_faster_than_its_reader(self):
        self.start("--stall-timeout-ms", "500")
        self.start_unread_stream(self.proxy.address)
        # The server sees a stall only if the proxy has stopped reading too.
        harness.wait_until(lambda: total(self.fleet.servers, "lanesim_stalled_calls_total"))

    def test_reflection_answers_before_its_request_ends(self):
        self.start()
        questions = queue.Queue()
        self.addCleanup(questions.put, None)
        method = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        ask = self.proxy.channel.stream_stream(method)
        answers = ask(iter(questions.get, None), timeout=TIMEOUT_SECONDS)
        for _ in range(2):
            questions.put(LIST_SERVICES)
            self.assertIn(b"lanesim.v1.BattleService", next(answers))

    def test_a_cancel_reaches_the_server(self):
        self.start()
        call = self.start_endless_call(("x-request-id", "unary"))
        server_that_plays(self.fleet)
        call.cancel()
        self.assertEqual(logged_call(self.fleet, "unary")["code"], "CANCELLED")
        request = batch_pb2.StreamBatchRequest(batch=harness.endless_request())
        stream = self.proxy.stub.StreamBatch(request, metadata=[("x-request-id", "stream")])
        next(stream)
        stream.cancel()
        self.assertEqual(logged_call(self.fleet, "stream")["code"], "CANCELLED")

    def test_a_deadline_reaches_the_server(self):
        self.start()
        # curl does not know the header, so only the server can end this call.
        fields, _ = self.proxy.post("BatchSimulate", harness.endless_request(), "grpc-timeout: 50m")
        self.assertEqual(fields.get("grpc-status"), "4", fields)
        harness.wait_until(lambda: not any(map(is_playing, self.fleet.servers)))

    def test_a_busy_server_refuses_once_and_stays_in_use(self):
        self.start("--max-bulk-calls", "1")
        caller = ("x-lanesim-caller", "analyst")
        for address in self.fleet.addresses:
            self.start_unread_stream(address, caller)
        request = harness.endless_request()
        for _ in range(6):
            with self.refused(EXHAUSTED, "retry in") as caught:
                self.proxy.stub.BatchSimulate(request, TIMEOUT_SECONDS, metadata=[caller])
            trailers = dict(caught.exception.trailing_metadata())
            self.assertGreater(int(trailers["grpc-retry-pushback-ms"]), 0)
            self.assertRegex(trailers["lanesim-reason"], "^REASON_(SERVER_BUSY|CALLER_AT_LIMIT)$")
        counts = [calls_begun(server, "BatchSimulate") for server in self.fleet.servers]
        self.assertEqual(sum(counts), 6)
        self.assertNotIn(0, counts)

    def test_the_largest_error_passes_unchanged(self):
        self.start()
        # The first letter swells most in the status message, and the second in the details.
        for letter in "😀", "\x01":
            bad = battle_service_pb2.SimulateRequest(deck_a={"front": [{"unit": letter * 9000}]})
            errors = []
            for way in self.proxy, self.fleet.servers[0]:
                with self.assertRaises(grpc.RpcError) as caught:
                    way.stub.Simulate(bad, metadata=[("x-request-id", "r" * 200)])
                error, fields = caught.exception, metadata_of(caught.exception)
                names = ("lanesim-reason", "grpc-status-details-bin", "x-request-id")
                errors.append([error.code(), error.details(), *(fields[name] for name in names)])
                self.assertIn("server-timing", fields)
            self.assertEqual(*errors)

    def test_the_headers_pass_both_ways(self):
        self.start("--log-level", "debug")
        call = self.match(
            ("x-request-id", "match-1"),
            ("x-lanesim-caller", "backend"),
            ("x-lanesim-priority", "background"),
            ("traceparent", f"00-{TRACE_ID}-b7ad6b7169203331-01"),
        )
        self.assertEqual(metadata_of(call)["x-request-id"], "match-1")
        self.assertRegex(metadata_of(call)["server-timing"], r"^queued;dur=\S+, spent;dur=\S+$")
        line = logged_call(self.fleet, "match-1")
        logged = line["caller"], line["priority"], line["trace_id"]
        self.assertEqual(logged, ("backend", "background", TRACE_ID))

    def test_gzip_passes(self):
        self.start()
        _, plain = self.proxy.post("Simulate", MATCH)
        fields, packed = self.proxy.post("Simulate", MATCH, "grpc-accept-encoding: gzip")
        self.assertEqual((fields["grpc-status"], fields["grpc-encoding"]), ("0", "gzip"))
        self.assertEqual((plain[0], packed[0]), (0, 1))
        self.assertEqual(gzip.decompress(packed[5:]), plain[5:])
        request = battle_service_pb2.ValidateDecksRequest(decks=ghosts())
        self.assertEqual(
            self.proxy.stub.ValidateDecks(request, compression=grpc.Compression.Gzip),
            self.fleet.servers[0].stub.ValidateDecks(request),
        )

    def caller_of(self, source, *headers):
        """Returns the name that the server logs for a call from that address."""
        request_id = f"{source}-{len(headers)}"
        self.proxy.post("Simulate", MATCH, f"x-request-id: {request_id}", *headers, source=source)
        return logged_call(self.fleet, request_id)["caller"]
