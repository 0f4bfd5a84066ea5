"""What `lanesim serve` writes to standard error."""

import datetime

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, INVALID, TIMEOUT_SECONDS

DROPPED = "lanesim_log_lines_dropped_total"


def call(server, request_id, **fields):
    return server.stub.BatchSimulate(
        harness.request(**fields), metadata=[("x-request-id", request_id)], timeout=TIMEOUT_SECONDS
    )


class LogTest(harness.RpcTest):
    def test_each_call_has_a_line_at_its_level(self):
        lines = [("live", "debug", "OK"), ("bulk", "info", "OK")]
        lines += [("bad", "info", "INVALID_ARGUMENT"), ("big", "warn", "RESOURCE_EXHAUSTED")]
        for level, expected in ("debug", lines), ("info", lines[1:]), ("warn", lines[3:]):
            server = harness.Server(self, "--log-level", level, "--max-battles", "1000")
            call(server, "live")
            call(server, "bulk", matchups=[{"count": 1000}])
            with self.refused(INVALID):
                call(server, "bad", rules={"terrain": ["moon"]})
            with self.refused(EXHAUSTED):
                call(server, "big", matchups=[{"count": 1001}])
            server.channel.close()
            server.stop()
            logged = [(e["request_id"], e["level"], e["code"]) for e in server.events("call")]
            self.assertEqual(logged, expected)

    def test_a_line_describes_its_call(self):
        server = harness.Server(self)
        response = call(server, "match-7", matchups=[{"count": 1000}])
        entry = server.next_event("call")
        self.assertEqual(datetime.datetime.fromisoformat(entry.pop("time")).tzinfo, datetime.UTC)
        self.assertGreater(entry.pop("duration_ms"), 0)
        self.assertRegex(entry.pop("caller"), r"^127\.0\.0\.1:\d+$")
        self.assertEqual(
            entry,
            {
                "level": "info",
                "event": "call",
                "method": "BatchSimulate",
                "request_id": "match-7",
                "code": "OK",
                "tier": "moved",
                "catalog_version": response.catalog_version,
                "battles": 1000,
            },
        )

    def test_users_text_stays_text(self):
        server = harness.Server(self)
        forged = '","level":"error"}\\'
        with self.refused(INVALID):
            call(server, forged + "x" * 5000, rules={"terrain": ["달\n\x1b[2J\u2028"]})
        entry = server.next_event("call")
        self.assertEqual(entry["level"], "info")
        self.assertEqual(entry["request_id"], (forged + "x" * 5000)[:128] + "...")
        self.assertIn("달", entry["error"])
        self.assertTrue(entry["error"].isprintable())

    def test_protobufs_own_lines_are_json_too(self):
        server = harness.Server(self)
        reflect = server.channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        )
        not_utf8 = harness.field(1, b"\xff")
        self.assertEqual(list(reflect(iter([not_utf8]), timeout=TIMEOUT_SECONDS)), [])
        entry = server.next_event("library")
        self.assertEqual(entry["library"], "protobuf")
        self.assertIn("invalid UTF-8", entry["message"])

    def test_refusals_are_thinned_out_and_counted(self):
        server = harness.Server(self, "--max-battles", "1")
        sent = []

        def refuse():
            sent.append(str(len(sent)))
            with self.refused(EXHAUSTED):
                call(server, sent[-1], matchups=[{"count": 2}])
            return any("suppressed" in entry for entry in server.events("call"))

        harness.wait_until(refuse)
        entries = server.events("call")
        accounted = sum(1 + entry.get("suppressed", 0) for entry in entries)
        self.assertEqual(accounted, int(entries[-1]["request_id"]) + 1)

    def test_a_full_pipe_holds_up_neither_calls_nor_the_exit(self):
        server = harness.Server(self, "--log-level", "debug")
        server.reading.clear()

        def overflows():
            for _ in range(500):
                call(server, "x" * 128)
            return server.metrics()[DROPPED] > 0

        harness.wait_until(overflows)
        self.assertEqual(server.stop()[0], 0)
        self.assertGreater(len(server.events("call")), 0)
