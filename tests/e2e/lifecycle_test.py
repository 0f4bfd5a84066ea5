"""How a server starts, keeps its connections, and stops."""

import concurrent.futures
import contextlib
import os
import resource
import signal
import socket
import time

import grpc
from lanesim.v1 import batch_pb2

from tests.e2e import harness, health
from tests.e2e.harness import FREE_PORT, TIMEOUT_SECONDS

PORT_FLAGS = "--listen", "--metrics-listen", "--health-listen"
LONG_COUNT = 1_000_000
# Kinds of HTTP/2 frame.
SETTINGS, PING, GOAWAY = 4, 6, 7


def start_stream(server, batch):
    """Returns a stream whose first message has arrived, and that message."""
    stream = server.stub.StreamBatch(
        batch_pb2.StreamBatchRequest(batch=batch), timeout=TIMEOUT_SECONDS
    )
    return stream, next(stream)


def start_held_stream(server):
    """Returns a stream with so many results that it cannot end until it is read.

    The server's channel must have harness.NO_GZIP.
    """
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

    def test_a_wildcard_address_serves_ipv4_and_ipv6_on_every_port(self):
        hosts = ["127.0.0.1"]
        with contextlib.suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
            hosts.append("[::1]")
        for wildcard in "0.0.0.0:0", "[::]:0":
            server = harness.Server(self, *(w for flag in PORT_FLAGS for w in (flag, wildcard)))
            port = {
                key: server.serving[key].rsplit(":")[-1] for key in ("grpc", "health", "metrics")
            }
            for host in hosts:
                for key in "grpc", "health":
                    channel = harness.connect(self, f"{host}:{port[key]}")
                    self.assertEqual(health.check(channel), health.SERVING)
                server.metrics_address = f"{host}:{port['metrics']}"
                self.assertEqual(server.metrics()["lanesim_threads"], 2)

    def test_a_malformed_address_is_a_clear_error(self):
        for address in "50051", ":0", "127.0.0.1:70000":
            self.assert_does_not_start(address, 2, f'bad address "{address}"')

    def test_the_default_thread_count_follows_the_affinity(self):
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        self.assertEqual(harness.Server(self, "--threads", "0").metrics()["lanesim_threads"], 1)


class ConnectionTest(harness.RpcTest):
    def open_sockets(self, address, count):
        host, port = address.split(":")
        return [
            self.enterContext(socket.create_connection((host, int(port)), TIMEOUT_SECONDS))
            for _ in range(count)
        ]

    def test_idle_and_half_sent_requests_do_not_block_a_scrape(self):
        server = harness.Server(self)
        idle = self.open_sockets(server.metrics_address, 300)
        for peer in idle[-50:]:
            peer.sendall(b"GET /metrics HTTP/1.1\r\n")
        self.assertEqual(server.metrics()["lanesim_threads"], 2)
        self.assertEqual(idle[0].recv(1), b"")
        # The scrape did not wait for these to time out.
        idle[-1].sendall(b"Host: test\r\n\r\n")
        self.assertEqual(idle[-1].recv(12), b"HTTP/1.1 200")
        self.assertEqual(server.metrics()["exposer_scrapes_total"], 2)

    def test_idle_sockets_push_out_each_other_and_no_client(self):
        server = harness.Server(self, "--health-listen", FREE_PORT)
        watch = health.watch(harness.connect(self, server.health_address))
        next(watch)
        idle = self.open_sockets(server.health_address, 200)
        self.assertEqual(idle[0].recv(1), b"")
        self.assertEqual(health.check(harness.connect(self, server.health_address)), health.SERVING)
        self.assertTrue(watch.cancel())

    def test_a_server_without_a_free_descriptor_recovers(self):
        server = harness.Server(self)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (100, 100))
        idle = self.open_sockets(server.address, 200)
        harness.wait_until(lambda: len(os.listdir(f"/proc/{server.process.pid}/fd")) == 100)
        for peer in idle:
            peer.close()
        batch = harness.request(matchups=[{}])
        answer = server.stub.BatchSimulate(batch, timeout=TIMEOUT_SECONDS, wait_for_ready=True)
        self.assertEqual(len(answer.results), 1)

    def test_a_client_that_does_not_speak_http2_is_dropped(self):
        server = harness.Server(self)
        peer = self.open_sockets(server.address, 1)[0]
        peer.sendall(b"GET /metrics HTTP/1.1\r\nHost: the wrong port\r\n\r\n")
        self.assertIn("HTTP/2", server.next_event("connection_dropped")["error"])
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)

    def test_a_quiet_server_keeps_its_callback_threads_from_sleeping(self):
        server = harness.Server(self)
        server.simulate()
        tasks = f"/proc/{server.process.pid}/task"
        with open(f"/proc/{server.process.pid}/maps") as maps:
            if "libgrpc++.so.1.51" not in maps.read():
                self.skipTest("the threads that sleep are those of gRPC 1.51")

        def read(task, name):
            with open(f"{tasks}/{task}/{name}") as file:
                return file.read()

        callbacks = [task for task in os.listdir(tasks) if read(task, "comm") == "nexting_thread\n"]
        self.assertTrue(callbacks)
        for _ in range(250):
            self.assertFalse(all("nanosleep" in read(task, "wchan") for task in callbacks))
            time.sleep(0.01)

    def test_an_old_connection_is_retired_but_its_stream_goes_on(self):
        server = harness.Server(self, "--max-connection-age-ms", "500", options=harness.NO_GZIP)
        states = []
        stream, first = start_held_stream(server)
        server.channel.subscribe(states.append)
        harness.wait_until(lambda: grpc.ChannelConnectivity.IDLE in states)
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        self.assertEqual(battles_in(first, stream), LONG_COUNT)

    def test_a_client_may_ping_every_ten_seconds(self):
        server = harness.Server(self)
        host, port = server.address.split(":")
        peer = self.enterContext(socket.create_connection((host, int(port)), TIMEOUT_SECONDS))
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

    def test_a_client_that_has_made_a_call_has_time_to_hang_up_first(self):
        server = harness.Server(self)
        host, port = server.address.split(":")
        peer = self.enterContext(socket.create_connection((host, int(port)), TIMEOUT_SECONDS))
        # An empty SETTINGS frame, and a call with no path, which ends at once.
        peer.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, 4, 0, 0, 0, 0, 0]))
        peer.sendall(bytes([0, 0, 1, 1, 5, 0, 0, 0, 1, 0x83]))
        frames = self.enterContext(peer.makefile("rb"))
        while (head := frames.read(9))[8] != 1:
            frames.read(int.from_bytes(head[:3]))
        signalled = time.monotonic()
        server.process.terminate()
        frames.read()
        self.assertGreater(time.monotonic() - signalled, 0.5)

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
        server = harness.Server(
            self,
            "--health-listen",
            FREE_PORT,
            "--shutdown-grace-ms",
            "600000",
            options=harness.NO_GZIP,
        )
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
        self.assertEqual(call.result(TIMEOUT_SECONDS).results[0].draws, 300)
        self.assertEqual(battles_in(first, stream), LONG_COUNT)
        server.channel.close()
        self.assertEqual(server.process.wait(TIMEOUT_SECONDS), 0)

    def test_calls_that_meet_the_shutdown_succeed_or_are_unavailable(self):
        encoded = harness.request(matchups=[{}]).SerializeToString()

        def first_failure(channel):
            call = channel.unary_unary("/lanesim.v1.BattleService/BatchSimulate")
            for _ in range(100_000):
                try:
                    call(encoded, timeout=TIMEOUT_SECONDS)
                except grpc.RpcError as error:
                    return error.code()
            return None

        for _ in range(10):
            server = harness.Server(self)
            channels = [harness.connect(self, server.address) for _ in range(4)]
            with concurrent.futures.ThreadPoolExecutor(8) as callers:
                codes = callers.map(first_failure, channels * 2)
                harness.wait_until(lambda server=server: server.battles_played() > 50)
                self.assertEqual(server.stop()[0], 0)
                self.assertEqual(set(codes), {grpc.StatusCode.UNAVAILABLE})

    def test_what_outlasts_the_grace_ends_as_unavailable(self):
        server = harness.Server(
            self, "--shutdown-delay-ms", "50", "--shutdown-grace-ms", "200", options=harness.NO_GZIP
        )
        call = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        stream, first = start_held_stream(server)

        self.assertEqual(server.stop()[0], 0)
        self.assertEqual(call.code(), grpc.StatusCode.UNAVAILABLE)
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            battles_in(first, stream)
        self.assertEqual([entry["code"] for entry in server.events("call")], ["CANCELLED"] * 2)
        self.assertEqual(server.events("library"), [])
