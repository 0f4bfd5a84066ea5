"""The headers and trailers of a call, in both directions, and reflection."""

import subprocess

import grpc
from lanesim.v1 import batch_pb2

from tests.e2e import harness, rich_status
from tests.e2e.harness import EXHAUSTED, INVALID, TIMEOUT_SECONDS

CALLER = "x-lanesim-caller"
PRIORITY = "x-lanesim-priority"
REQUEST_ID = "x-request-id"
TIMING = r"^queued;dur=\d+\.\d{3}, spent;dur=\d+\.\d{3}$"
TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736"
TRACEPARENT = f"00-{TRACE_ID}-00f067aa0ba902b7-01"
# A client's imitation of the header in which the relay names a certificate.
FORGED_NOTE = ("lanesim-relay-bin", b"-10.0.0.1:1 admin")


def call(channel, *headers, **fields):
    """Returns a finished BatchSimulate, which may have failed."""
    send = channel.unary_unary("/lanesim.v1.BattleService/BatchSimulate")
    encoded = harness.request(**fields).SerializeToString()
    sent = send.future(encoded, metadata=headers, timeout=TIMEOUT_SECONDS)
    sent.exception()
    return sent


def trailers(finished):
    return dict(finished.trailing_metadata())


class HeadersTest(harness.RpcTest):
    def start(self, *flags):
        self.server = harness.Server(self, "--log-level", "debug", *flags)
        return self.server.channel

    def logged(self, channel, *headers):
        self.assertEqual(call(channel, *headers).code(), grpc.StatusCode.OK)
        return self.server.next_event("call")

    def test_a_caller_is_its_header_or_else_its_connection(self):
        first = self.start()
        self.assertEqual(self.logged(first, (CALLER, "backend"))["caller"], "backend")
        self.assertEqual(self.logged(first, (CALLER, "a"), (CALLER, "a"))["caller"], "a")
        address = self.logged(first)["caller"]
        self.assertRegex(address, r"^127\.0\.0\.1:\d+$")
        for header in (CALLER, ""), FORGED_NOTE:
            self.assertEqual(self.logged(first, header)["caller"], address)
        second = harness.connect(self, self.server.address)
        self.assertNotEqual(self.logged(second)["caller"], address)

    def test_under_mutual_tls_a_caller_is_its_certificate_whatever_it_sends(self):
        folder = harness.scratch_folder(self)

        def openssl(*args):
            done = subprocess.run(["openssl", *args], cwd=folder, check=True, capture_output=True)
            return done.stdout.decode()

        def issue(name, subject, alternatives):
            openssl(
                *("req", "-x509", "-noenc", "-utf8", "-subj", subject),
                *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
                *("-addext", f"subjectAltName={alternatives}"),
                *("-keyout", f"{name}.key", "-out", f"{name}.crt"),
                *(() if name == "ca" else ("-CA", "ca.crt", "-CAkey", "ca.key")),
            )

        def caller_of(subject, alternatives):
            issue("client", subject, alternatives)
            files = ((folder / f).read_bytes() for f in ("ca.crt", "client.key", "client.crt"))
            channel = harness.connect(
                self, self.server.address, grpc.ssl_channel_credentials(*files)
            )
            caller = self.logged(channel, (CALLER, "admin"), FORGED_NOTE)["caller"]
            channel.close()
            return caller

        issue("ca", "/CN=ca", "IP:127.0.0.1")
        crt, key = folder / "ca.crt", folder / "ca.key"
        self.start(f"--tls-cert={crt}", f"--tls-key={key}", f"--tls-client-ca={crt}")
        spiffe = "spiffe://studio.example/ns/game/sa/backend"
        self.assertEqual(caller_of("/CN=pod", f"DNS:pod.game,URI:{spiffe}"), spiffe)
        self.assertEqual(caller_of("/CN=studio/CN=분석 팀", "DNS:localhost"), "분석 팀")
        self.assertEqual(caller_of("/O=studio", "DNS:nightly.game,DNS:other"), "nightly.game")
        nameless = caller_of("/O=studio", "IP:127.0.0.1")
        digest = openssl("x509", "-in", "client.crt", "-noout", "-fingerprint", "-sha256")
        self.assertEqual(
            nameless, "sha256:" + digest.split("=")[1].strip().replace(":", "").lower()
        )

    def test_a_priority_is_background_or_normal_in_any_case(self):
        channel = self.start()
        for sent in "background", "Background":
            self.assertEqual(self.logged(channel, (PRIORITY, sent))["priority"], "background")
        for sent in "normal", "NORMAL", "":
            self.assertNotIn("priority", self.logged(channel, (PRIORITY, sent)))

    def test_a_bad_header_is_refused_by_name(self):
        channel = self.start()
        self.assertEqual(self.logged(channel, (CALLER, "x" * 256))["caller"], "x" * 256)
        for name, *values in (
            (CALLER, "x" * 257),
            (CALLER, "a", "b"),
            (PRIORITY, "urgent"),
            (PRIORITY, "background", "normal"),
        ):
            failed = call(channel, *((name, value) for value in values))
            self.assertEqual(failed.code(), INVALID)
            self.assertEqual(trailers(failed)["lanesim-reason"], "REASON_BAD_HEADER")
            self.assertEqual(
                rich_status.of(failed).metadata, {"field": name, "value": values[-1][:256]}
            )
            self.assertEqual(self.server.next_event("call")["reason"], "REASON_BAD_HEADER")

    def test_only_a_valid_traceparent_reaches_the_log(self):
        channel = self.start()
        for valid in TRACEPARENT, f"01{TRACEPARENT[2:]}-more":
            self.assertEqual(self.logged(channel, ("traceparent", valid))["trace_id"], TRACE_ID)
        for invalid in (
            TRACEPARENT.upper(),
            TRACEPARENT[:-1],
            TRACEPARENT + "-more",
            f"01{TRACEPARENT[2:]}more",
            f"ff{TRACEPARENT[2:]}",
            TRACEPARENT.replace("-", "_"),
            TRACEPARENT.replace(TRACE_ID, "0" * 32),
            f"00-{TRACE_ID}-{'0' * 16}-01",
        ):
            self.assertNotIn("trace_id", self.logged(channel, ("traceparent", invalid)), invalid)

    def test_every_response_returns_its_id_and_its_time(self):
        channel = self.start("--max-request-bytes", "1000")
        header = (REQUEST_ID, "match-7")
        stream = self.server.stub.StreamBatch(
            batch_pb2.StreamBatchRequest(batch=harness.request(matchups=[{}])), metadata=[header]
        )
        list(stream)
        answered = [stream, call(channel, header)]
        failed = [
            call(channel, header, rules={"terrain": ["moon"]}),
            call(channel, header, matchups=[{}] * 1000),
        ]
        self.assertEqual([one.code() for one in failed], [INVALID, EXHAUSTED])
        for finished in answered + failed:
            self.assertEqual(trailers(finished)[REQUEST_ID], "match-7")
            self.assertRegex(trailers(finished)["server-timing"], TIMING)
            expected = [header] if finished in answered else []
            self.assertEqual(list(finished.initial_metadata()), expected)
        self.assertNotIn("spent;dur=0.000", trailers(stream)["server-timing"])
        self.assertEqual(self.server.next_event("request_refused")["request_id"], "match-7")

    def test_the_id_that_is_returned_is_the_one_in_the_log(self):
        channel = self.start()
        ids = []
        for headers in [], [], [(REQUEST_ID, "x" * 5000)]:
            ids.append(trailers(call(channel, *headers))[REQUEST_ID])
            self.assertEqual(self.server.next_event("call")["request_id"], ids[-1])
        self.assertRegex(ids[0], "^[0-9a-f]{32}$")
        self.assertNotEqual(ids[0], ids[1])
        self.assertEqual(ids[2], "x" * 128 + "...")

    def test_a_failure_has_the_standard_rich_status(self):
        failed = call(self.start(), (PRIORITY, "100% urgent"))
        status = rich_status.of(failed)
        self.assertEqual((status.code, status.message), (3, failed.details()))
        info = status.details["ErrorInfo"]
        self.assertEqual((info["reason"], info["domain"]), ("REASON_BAD_HEADER", "lanesim"))
        cause = 'must be background or normal, not "100% urgent"'
        self.assertEqual(
            status.details["BadRequest"],
            {"field_violations": [{"field": PRIORITY, "description": cause}]},
        )
        self.assertNotIn("RetryInfo", status.details)

    def test_a_busy_server_says_how_long_to_wait(self):
        channel = self.start("--threads", "1", "--max-bulk-calls", "1")
        running = self.server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(self.server.battles_played)
        failed = call(channel, matchups=[{"count": 100_000}], detail="DETAIL_TOTALS")
        wait_ms = int(trailers(failed)["grpc-retry-pushback-ms"])
        self.assertEqual(
            rich_status.of(failed).details["RetryInfo"], {"retry_delay": f"0.{wait_ms:03}s"}
        )
        running.cancel()

    def test_a_request_that_is_refused_as_it_arrives_has_a_reason(self):
        channel = self.start("--max-request-bytes", "1000")
        for failed in call(channel, matchups=[{}] * 1000), call(channel, ("token", "x" * 20_000)):
            status = rich_status.of(failed)
            self.assertEqual(trailers(failed)["lanesim-reason"], "REASON_REQUEST_TOO_LARGE")
            self.assertEqual((status.code, status.message), (8, failed.details()))
            self.assertEqual(list(status.details), ["ErrorInfo"])

    def test_the_log_gives_the_reason_of_a_call_that_was_given_up(self):
        self.start()
        send = self.server.stub.BatchSimulate.future
        running = send(harness.endless_request())
        harness.wait_until(self.server.battles_played)
        running.cancel()
        self.assertEqual(self.server.next_event("call")["reason"], "REASON_CANCELLED")

    def test_both_versions_of_reflection_give_the_same_answers(self):
        channel = self.start()
        names = [f"grpc.reflection.{version}.ServerReflection" for version in ("v1", "v1alpha")]

        def ask(service, *requests):
            method = channel.stream_stream(f"/{service}/ServerReflectionInfo")
            return list(method(iter(requests), timeout=TIMEOUT_SECONDS))

        list_services = harness.field(7)
        describe_v1 = harness.field(4, names[0].encode())
        describe_unknown = harness.field(4, b"nothing")
        requests = list_services, describe_v1, describe_unknown
        listed, described, unknown = answers = ask(names[0], *requests)
        self.assertEqual(answers, ask(names[1], *requests))
        for name in [*names, "lanesim.v1.BattleService"]:
            self.assertIn(harness.field(1, name.encode()), listed)
        self.assertIn(b"grpc/reflection/v1/reflection.proto", described)
        self.assertIn(b"not found", unknown)
        [details] = ask(names[0], harness.field(4, b"google.rpc.ErrorInfo"))
        self.assertIn(b"RetryInfo", details)
