"""The server as its operator sees it: metrics, health and reflection."""

import time
import unittest

import grpc
import reflection_pb2
from google.protobuf import descriptor_pb2

from tests.e2e import harness, health
from tests.e2e.harness import method_series
from tests.e2e.health import SERVICE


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
            # The first matchup has no chance, so two of its five battles are played.
            "lanesim_played_battles_total": 3,
            "lanesim_known_battles_total": 3,
            "lanesim_batch_decks_sum": 3,
            "lanesim_batch_matchups_sum": 3,
            "lanesim_batch_battles_sum": 6,
            'lanesim_queue_wait_seconds_count{tier="live"}': 3,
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

    def test_the_process_is_described(self):
        before = time.time()
        server = harness.Server(self, "--max-memory-bytes", "123456789")
        metrics = server.metrics()
        self.assertTrue(before <= metrics["process_start_time_seconds"] <= time.time())
        resident = metrics["process_resident_memory_bytes"]
        self.assertTrue(harness.MIB < resident < 2 * server.peak_memory_bytes())
        self.assertEqual(metrics["lanesim_reserved_bytes_limit"], 123456789)
        self.assertEqual(metrics["lanesim_tls_load_ok"], 1)
        self.assertNotIn("lanesim_tls_certificate_expiry_timestamp_seconds", metrics)
        server.simulate(matchups=[{"count": 10_000}])
        cpu = "process_cpu_seconds_total"
        self.assertGreater(server.metrics()[cpu], metrics[cpu])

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
        channel = harness.Server(self).channel
        for service in "", SERVICE:
            self.assertEqual(health.check(channel, service), health.SERVING)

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
