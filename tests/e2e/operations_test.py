"""The server as its operator sees it: metrics, health, ports and signals."""

import signal
import socket
import unittest

import grpc
import health_pb2
import reflection_pb2
from google.protobuf import descriptor_pb2

from tests.e2e import harness
from tests.e2e.harness import FREE_PORT, PATIENCE_SECONDS, method_series

SERVICE = "lanesim.v1.BattleService"
Health = health_pb2.HealthCheckResponse


def health_call(kind, method):
    return kind(
        f"/grpc.health.v1.Health/{method}",
        health_pb2.HealthCheckRequest.SerializeToString,
        Health.FromString,
    )


class MetricsTest(unittest.TestCase):
    def test_series_exist_from_the_start_and_follow_each_call(self):
        server = harness.Server(self)
        before = server.metrics()
        response = server.simulate(
            decks=[*harness.DECKS, {"name": "private"}],
            matchups=[{"deck_b": 1, "count": 5}, {"deck_a": 1}, {"deck_a": 2}],
        )
        with self.assertRaises(grpc.RpcError):
            server.simulate(rules={"terrain": ["private"]})
        server.send_bytes(b"", "GetCatalog")
        after = server.metrics()

        def total(outcome):
            return sum(getattr(result, outcome) for result in response.results)

        expected = {
            'lanesim_battles_total{outcome="a_wins"}': total("wins_a"),
            'lanesim_battles_total{outcome="b_wins"}': total("wins_b"),
            'lanesim_battles_total{outcome="draw"}': total("draws"),
            "lanesim_batch_decks_sum": 3,
            "lanesim_batch_matchups_sum": 3,
            "lanesim_batch_battles_sum": 6,
            "lanesim_queue_wait_seconds_count": 2,
            "lanesim_battles_in_flight": 0,
            method_series("lanesim_calls_in_flight"): 0,
            method_series("grpc_server_started_total"): 2,
            method_series("grpc_server_handling_seconds_count"): 2,
            method_series("grpc_server_handled_total", "OK"): 1,
            method_series("grpc_server_handled_total", "InvalidArgument"): 1,
            method_series("grpc_server_handled_total", "OK", "GetCatalog"): 1,
        }
        self.assertEqual({series: after[series] for series in expected}, expected)
        self.assertEqual({before[series] for series in expected}, {0})
        self.assertEqual(before.keys(), after.keys())

        version = response.catalog_version
        self.assertEqual(after[f'lanesim_catalog_info{{catalog_version="{version}"}}'], 1)
        self.assertRegex(" ".join(after), 'lanesim_build_info{rules_version="1",version=')
        self.assertEqual(after["lanesim_threads"], 2)

    def assert_stopped(self, server, code):
        harness.wait_until(lambda: server.handled(code) == 1)
        self.assertEqual(server.metrics()["lanesim_battles_in_flight"], 0)
        played = server.battles_played()
        server.simulate(matchups=[{"count": 1000}])
        self.assertEqual(server.battles_played(), played + 1000)

    def test_a_cancel_stops_the_work(self):
        server = harness.Server(self)
        call = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        metrics = server.metrics()
        self.assertGreater(metrics["lanesim_battles_in_flight"], 0)
        self.assertEqual(metrics[method_series("lanesim_calls_in_flight")], 1)
        # A long batch does not keep a short one waiting for its end.
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        call.cancel()
        self.assert_stopped(server, "Canceled")

    def test_a_deadline_stops_the_work(self):
        server = harness.Server(self)
        server.simulate()
        with self.assertRaises(grpc.RpcError) as caught:
            server.stub.BatchSimulate(harness.endless_request(), timeout=0.5)
        self.assertEqual(caught.exception.code(), grpc.StatusCode.DEADLINE_EXCEEDED)
        self.assert_stopped(server, "DeadlineExceeded")

    def test_calls_cancelled_at_any_stage_leave_nothing_behind(self):
        server = harness.Server(self)
        requests = [harness.endless_request(), harness.request(matchups=[{}])]
        for round_ in range(40):
            calls = [server.stub.BatchSimulate.future(r) for r in requests * 4]
            if round_ % 2:
                server.simulate()
            for call in calls:
                call.cancel()
        server.simulate()
        in_flight = method_series("lanesim_calls_in_flight")
        harness.wait_until(lambda: server.metrics()[in_flight] == 0)
        self.assertEqual(server.metrics()["lanesim_battles_in_flight"], 0)


class StandardServicesTest(unittest.TestCase):
    def test_health(self):
        check = health_call(harness.Server(self).channel.unary_unary, "Check")
        for service in "", SERVICE:
            reply = check(health_pb2.HealthCheckRequest(service=service))
            self.assertEqual(reply.status, Health.SERVING)

    def test_reflection(self):
        question = reflection_pb2.ServerReflectionRequest
        ask = harness.Server(self).channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
            question.SerializeToString,
            reflection_pb2.ServerReflectionResponse.FromString,
        )
        (listing,) = ask(iter([question(list_services="")]))
        names = [service.name for service in listing.list_services_response.service]
        self.assertLessEqual({SERVICE, "grpc.health.v1.Health"}, set(names))
        for name in names:
            (reply,) = ask(iter([question(file_containing_symbol=name)]))
            file = descriptor_pb2.FileDescriptorProto.FromString(
                reply.file_descriptor_response.file_descriptor_proto[0]
            )
            self.assertEqual(f"{file.package}.{file.service[0].name}", name)


class LifecycleTest(unittest.TestCase):
    def test_the_default_addresses_are_loopback(self):
        # Where something else has a default port, the error names the address.
        for other, port in ("--metrics-listen", 50051), ("--listen", 9464):
            process = harness.Process(self, other, FREE_PORT)
            self.assertEqual(process.read_until(rf"([\d.]+):{port}\b"), "127.0.0.1")

    def assert_does_not_start(self, address, status, message):
        for flag, other in ("--listen", "--metrics-listen"), ("--metrics-listen", "--listen"):
            result = harness.run("serve", flag, address, other, FREE_PORT)
            self.assertEqual(result.returncode, status)
            self.assertIn(message, result.stderr)
            self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)

    def test_a_port_in_use_is_a_clear_error(self):
        server = harness.Server(self)
        with socket.create_server(("127.0.0.1", 0), reuse_port=True) as sharing:
            shared = f"127.0.0.1:{sharing.getsockname()[1]}"
            for address in server.address, server.metrics_address, shared:
                self.assert_does_not_start(
                    address, 1, f"cannot listen on {address}: Address already in use"
                )

    def test_a_malformed_address_is_a_clear_error(self):
        for address in "50051", ":0", "127.0.0.1:70000":
            self.assert_does_not_start(address, 2, f'bad address "{address}"')

    def test_an_interrupt_ends_an_idle_server(self):
        self.assertEqual(harness.Server(self).stop(signal.SIGINT)[0], 0)

    def test_sigterm_lets_a_running_call_finish(self):
        server = harness.Server(self, "--shutdown-grace-ms", "600000")
        request = harness.endless_request()
        request.matchups[0].count = 300
        call = server.stub.BatchSimulate.future(request)
        harness.wait_until(server.battles_played)
        server.process.terminate()
        self.assertEqual(call.result(PATIENCE_SECONDS).results[0].draws, 300)
        server.channel.close()
        self.assertEqual(server.process.wait(PATIENCE_SECONDS), 0)

    def test_sigterm_fails_health_and_cancels_what_outlasts_the_grace(self):
        server = harness.Server(self)
        watch = health_call(server.channel.unary_stream, "Watch")(
            health_pb2.HealthCheckRequest(service=SERVICE), timeout=PATIENCE_SECONDS
        )
        self.assertEqual(next(watch).status, Health.SERVING)
        call = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)

        status, output = server.stop()
        self.assertEqual(status, 0)
        self.assertNotRegex(output, r"\.cc:\d+")
        self.assertEqual(next(watch).status, Health.NOT_SERVING)
        self.assertEqual(call.code(), grpc.StatusCode.UNAVAILABLE)
