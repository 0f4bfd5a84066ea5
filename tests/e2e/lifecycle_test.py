"""How a server starts, keeps its connections, and stops."""

import os
import signal
import socket
import time

import grpc
from lanesim.v1 import batch_pb2

from tests.e2e import harness, health
from tests.e2e.harness import FREE_PORT, PATIENCE_SECONDS

PORT_FLAGS = "--listen", "--metrics-listen", "--health-listen"
LONG_COUNT = 1_000_000
# Kinds of HTTP/2 frame.
SETTINGS, PING, GOAWAY = 4, 6, 7


def start_stream(server, batch):
    """A stream whose first message has arrived, and that message."""
    stream = server.stub.StreamBatch(
        batch_pb2.StreamBatchRequest(batch=batch), timeout=PATIENCE_SECONDS
    )
    return stream, next(stream)


def start_held_stream(server):
    """One with so many results that it cannot end until it is read."""
    batch = harness.request(matchups=[{"count": LONG_COUNT}], detail="DETAIL_UNITS")
    return start_stream(server, batch)


def battles_in(first, stream):
    def count(message):
        return sum(r.wins_a + r.wins_b + r.draws for r in message.results)

    return count(first) + sum(map(count, stream))


class StartTest(harness.RpcTest):
    def test_the_default_addresses_are_loopback(self):
        # Where something else has a default port, the error names the address.
        for other, port in ("--metrics-listen", 50051), ("--listen", 9464):
            process = harness.Process(self, other, FREE_PORT)
            self.assertEqual(process.read_until(rf"([\d.]+):{port}\b"), "127.0.0.1")

    def assert_does_not_start(self, address, status, message):
        for flag in PORT_FLAGS:
            ports = [f"{f}={address if f == flag else FREE_PORT}" for f in PORT_FLAGS]
            result = harness.run("serve", *ports)
            self.assertEqual(result.returncode, status)
            self.assertIn(message, result.stderr)
            self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)

    def test_a_port_in_use_is_a_clear_error(self):
        server = harness.Server(self, "--health-listen", FREE_PORT)
        with socket.create_server(("127.0.0.1", 0), reuse_port=True) as sharing:
            shared = f"127.0.0.1:{sharing.getsockname()[1]}"
            for address in server.address, server.metrics_address, server.health_address, shared:
                self.assert_does_not_start(
                    address, 1, f"cannot listen on {address}: Address already in use"
                )

    def test_a_malformed_address_is_a_clear_error(self):
        for address in "50051", ":0", "127.0.0.1:70000":
            self.assert_does_not_start(address, 2, f'bad address "{address}"')

    def test_the_default_thread_count_follows_the_affinity(self):
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        self.assertEqual(harness.Server(self, "--threads", "0").metrics()["lanesim_threads"], 1)


class ConnectionTest(harness.RpcTest):
    def test_an_old_connection_is_retired_but_its_stream_goes_on(self):
        server = harness.Server(self, "--max-connection-age-ms", "500")
        states = []
        stream, first = start_held_stream(server)
        server.channel.subscribe(states.append)
        harness.wait_until(lambda: grpc.ChannelConnectivity.IDLE in states)
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        self.assertEqual(battles_in(first, stream), LONG_COUNT)

    def test_a_client_may_ping_every_ten_seconds(self):
        server = harness.Server(self)
        host, port = server.address.split(":")
        peer = self.enterContext(socket.create_connection((host, int(port)), PATIENCE_SECONDS))
        frames = self.enterContext(peer.makefile("rb"))

        def send(kind, payload=b""):
            peer.sendall(bytes([0, 0, len(payload), kind, 0, 0, 0, 0, 0]) + payload)

        def next_kind():
            head = frames.read(9)
            frames.read(int.from_bytes(head[:3]))
            return head[3]

        def ping():
            send(PING, bytes(8))
            return next(kind for kind in iter(next_kind, None) if kind in (PING, GOAWAY))

        peer.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        send(SETTINGS)
        # gRPC forgives two early pings, and ends the connection at the third.
        self.assertEqual([ping(), ping(), ping()], [PING] * 3)
        time.sleep(10)
        self.assertEqual(ping(), PING)
        # Had that one counted as early, a GOAWAY would come before this answer.
        send(SETTINGS)
        self.assertEqual(next_kind(), SETTINGS)


class StopTest(harness.RpcTest):
    def test_an_interrupt_ends_an_idle_server(self):
        server = harness.Server(self, "--health-listen", FREE_PORT)
        self.assertEqual(server.stop(signal.SIGINT)[0], 0)
        self.assertEqual(server.events("stopping")[0]["signal"], "SIGINT")
        self.assertEqual(len(server.events("stopped")), 1)

    def test_calls_are_taken_during_the_delay_while_health_fails_on_both_ports(self):
        server = harness.Server(self, "--health-listen", FREE_PORT, "--shutdown-delay-ms", "600000")
        channels = server.channel, harness.connect(self, server.health_address)
        watches = [health.watch(channel) for channel in channels]
        self.assertEqual([next(watch).status for watch in watches], [health.SERVING] * 2)
        server.process.terminate()
        self.assertEqual([next(watch).status for watch in watches], [health.NOT_SERVING] * 2)
        for address in server.address, server.health_address:
            self.assertEqual(health.check(harness.connect(self, address)), health.NOT_SERVING)
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)

    def test_running_calls_finish_within_the_grace_and_new_ones_are_refused(self):
        server = harness.Server(self, "--health-listen", FREE_PORT, "--shutdown-grace-ms", "600000")
        request = harness.endless_request()
        request.matchups[0].count = 300
        call = server.stub.BatchSimulate.future(request)
        harness.wait_until(server.battles_played)
        stream, first = start_held_stream(server)
        server.process.terminate()

        def refuses():
            probe = harness.connect(self, server.address).unary_unary("/lanesim.v1.None/None")
            return probe.future(b"").code() == grpc.StatusCode.UNAVAILABLE

        harness.wait_until(refuses)
        probe = harness.connect(self, server.health_address)
        self.assertEqual(health.check(probe), health.NOT_SERVING)
        self.assertEqual(call.result(PATIENCE_SECONDS).results[0].draws, 300)
        self.assertEqual(battles_in(first, stream), LONG_COUNT)
        server.channel.close()
        self.assertEqual(server.process.wait(PATIENCE_SECONDS), 0)

    def test_what_outlasts_the_grace_ends_as_unavailable(self):
        server = harness.Server(self, "--shutdown-delay-ms", "50", "--shutdown-grace-ms", "200")
        call = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        stream, first = start_held_stream(server)

        self.assertEqual(server.stop()[0], 0)
        self.assertEqual(call.code(), grpc.StatusCode.UNAVAILABLE)
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            battles_in(first, stream)
        self.assertEqual([entry["code"] for entry in server.events("call")], ["CANCELLED"] * 2)
        self.assertEqual(server.events("library"), [])
