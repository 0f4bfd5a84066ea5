"""`lanesim load`. Nothing here depends on how fast anything runs."""

import json
import select
import signal
import socket
import subprocess
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import grpc
from lanesim.v1 import run_service_pb2

from tests.e2e import harness

BRIEF = {"--warm-up-ms": 100, "--duration-ms": 200, "--deadline-ms": harness.TIMEOUT_SECONDS * 1000}


def load(address, flags, stdin=""):
    unset = [f"{name}={value}" for name, value in BRIEF.items() if name not in flags]
    return harness.run("load", "--server", address, *unset, *flags.split(), stdin=stdin)


def report_of(test, address, flags, stdin=""):
    result = load(address, f"{flags} --json", stdin)
    test.assertEqual(result.returncode, 0, result.stdout + result.stderr)
    return json.loads(result.stdout)


class Recorder(grpc.GenericRpcHandler):
    """Passes calls on to a server, and keeps each one's method, headers and request."""

    def __init__(self, test, refusal_reasons=()):
        self.calls = []
        self._reasons = list(refusal_reasons)
        self._server = harness.Server(test)
        # With one thread, the calls take the reasons in turn.
        front = grpc.server(test.enterContext(ThreadPoolExecutor(1)), handlers=[self])
        self.address = f"127.0.0.1:{front.add_insecure_port(harness.FREE_PORT)}"
        front.start()
        test.addCleanup(lambda: front.stop(0).wait())

    def service(self, details):
        def answer(request, context):
            method = details.method.rpartition("/")[2]
            self.calls.append((method, dict(details.invocation_metadata), request))
            if method != "GetCatalog" and self._reasons:
                context.set_trailing_metadata([("lanesim-reason", self._reasons.pop())])
                context.abort(harness.EXHAUSTED, "no room")
            call = self._server.channel.unary_unary(details.method)
            return call(request, timeout=harness.TIMEOUT_SECONDS)

        return grpc.unary_unary_rpc_method_handler(answer)

    def choices(self):
        parse = run_service_pb2.ApplyChoiceRequest.FromString
        return [parse(request) for method, _, request in self.calls if method == "ApplyChoice"]


def bytes_sent(test, server, flags):
    """Runs the command through a TCP relay, and returns all that it sent."""
    host, port = server.address.split(":")
    sent = bytearray()

    def relay(listener):
        with listener.accept()[0] as near, socket.create_connection((host, int(port))) as far:
            while True:
                ready = select.select([near, far], [], [])[0][0]
                if not (data := ready.recv(1 << 16)):
                    return
                (far if ready is near else near).sendall(data)
                sent.extend(data if ready is near else b"")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=relay, args=[listener], daemon=True)
        thread.start()
        report = report_of(test, f"127.0.0.1:{listener.getsockname()[1]}", flags)
        thread.join(harness.TIMEOUT_SECONDS)
    test.assertEqual(report["failed"], 0)
    return bytes(sent)


class RunsTest(unittest.TestCase):
    def test_a_player_plays_run_after_run(self):
        server = harness.Server(self, "--set", "economy.days=3")
        flags = "--players 1 --ghosts 5 --rate 1000 --max-outstanding 1 --warm-up-ms 0"
        report = report_of(self, server.address, f"--method Runs {flags} --duration-ms 400")
        self.assertEqual((report["succeeded"], report["failed"]), (400, 0))
        calls = {kind: steps["calls"] for kind, steps in report["steps"].items()}
        self.assertEqual((sum(calls.values()), len(calls)), (400, 4))
        self.assertGreater(calls["start"], 1)
        self.assertAlmostEqual(calls["pvp"], 3 * calls["start"], delta=3)
        self.assertEqual(report["steps"]["pvp"]["latency_ms"]["samples"], calls["pvp"])
        self.assertEqual(report["whole_run"]["battles"], calls["pve"] + calls["pvp"])
        self.assertEqual(server.battles_played(), report["whole_run"]["battles"])

    def test_a_closed_loop_prints_the_steps(self):
        flags = "--method pvp --players 2 --ghosts 0 --concurrency 3 --warm-up-ms 0"
        result = load(harness.Server(self).address, flags)
        self.assertRegex(result.stdout, r"(?s)\n  PvP steps +\d.*No call failed")

    def test_pvp_steps_carry_a_thousand_ghosts_of_their_day(self):
        recorder = Recorder(self)
        report = report_of(self, recorder.address, "--method PvP --players 30 --rate 30")
        self.assertEqual((list(report["steps"]), report["succeeded"]), (["pvp"], 6))
        self.assertGreater(report["steps"]["pvp"]["mean_request_bytes"], 50_000)
        self.assertEqual(len(recorder.choices()), 9)
        for step in recorder.choices():
            self.assertEqual([ghost.day for ghost in step.ghosts], [step.state.view.day] * 1000)

    def test_takes_the_ghosts_from_a_ladder(self):
        ladder = harness.scratch_folder(self) / "ghosts.jsonl"
        harness.run("runs", "--count", "8", "--bot", "greedy", "--ghosts-out", str(ladder))
        days = {json.loads(line)["day"] for line in ladder.read_text().splitlines()}
        recorder = Recorder(self)
        flags = f"--method PvP --players 30 --ghosts 4 --rate 100 --decks {ladder}"
        self.assertEqual(report_of(self, recorder.address, flags)["succeeded"], 20)
        ghosts = [ghost for step in recorder.choices() for ghost in step.ghosts]
        self.assertEqual(len(ghosts), 30 * 4)
        for ghost in ghosts:
            self.assertEqual(ghost.player.startswith("seed-"), ghost.day in days)

    def test_refuses_a_ladder_that_cannot_give_ghosts(self):
        server = harness.Server(self)
        for fields, message in [
            ({"day": 31}, "<stdin>: no deck has a `day` from 1 to 30"),
            ({"day": 1, "name": "x" * 100_000}, "could take over 2 GiB; lower --ghosts"),
        ]:
            deck = json.dumps(harness.DECKS[0] | fields)
            result = load(server.address, "--method Runs --decks -", deck)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)


class CallerTest(unittest.TestCase):
    def test_sends_the_callers_name_and_priority_only_if_asked(self):
        for flags, expected in {
            "--priority normal": (None, None),
            "--caller nightly --priority background": ("nightly", "background"),
        }.items():
            recorder = Recorder(self)
            report_of(self, recorder.address, f"--rate 10 {flags}")
            sent = {
                (headers.get("x-lanesim-caller"), headers.get("x-lanesim-priority"))
                for _, headers, _ in recorder.calls
            }
            self.assertEqual(sent, {expected})

    def test_accepts_gzip_only_if_asked(self):
        server = harness.Server(self)
        # gRPC sends the value of grpc-accept-encoding as plain text.
        self.assertNotIn(b"gzip", bytes_sent(self, server, "--method Simulate --rate 10"))
        self.assertIn(
            b"gzip", bytes_sent(self, server, "--method Simulate --rate 10 --accept-gzip")
        )

    def test_counts_failures_by_reason(self):
        reasons = ["REASON_SERVER_BUSY"] * 2 + ["REASON_CALLER_AT_LIMIT", "REASON_OF_TOMORROW"]
        report = report_of(self, Recorder(self, reasons).address, "--rate 50 --warm-up-ms 0")
        self.assertEqual(report["errors"], {"RESOURCE_EXHAUSTED": 4})
        self.assertEqual(report["reasons"], {"REASON_SERVER_BUSY": 2, "REASON_CALLER_AT_LIMIT": 1})


class LoadTest(unittest.TestCase):
    def test_reports_the_battles_that_the_server_counts(self):
        for mode in "--concurrency 3 --detail units", "--rate 100 --detail totals":
            server = harness.Server(self)
            result = load(server.address, f"{mode} --matchups 5 --count 2 --json")
            self.assertEqual(result.returncode, 0, result.stderr)
            report = json.loads(result.stdout)
            self.assertEqual(report["failed"], 0)
            calls = server.handled("OK")
            self.assertEqual(report["whole_run"], {"calls": calls, "battles": 10 * calls})
            self.assertEqual(server.battles_played(), 10 * calls)
        self.assertEqual((report["calls"], calls), (20, 30))

    def test_calls_simulate(self):
        server = harness.Server(self)
        result = load(server.address, "--method Simulate --rate 100 --json")
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual((report["succeeded"], report["refused"]), (20, 0))
        self.assertEqual(report["whole_run"], {"calls": 30, "battles": 30})
        series = harness.method_series("grpc_server_handled_total", "OK", "Simulate")
        harness.wait_until(lambda: server.metrics()[series] == 30)

    def test_counts_failures_by_status_code(self):
        server = harness.Server(self, "--max-matchups", "1")
        result = load(server.address, "--rate 100 --matchups 2 --json")
        self.assertEqual(result.returncode, 1)
        report = json.loads(result.stdout)
        self.assertEqual(report["errors"], {"RESOURCE_EXHAUSTED": 20})
        self.assertEqual((report["succeeded"], report["refused"]), (0, 20))
        self.assertIsNone(report["latency_ms"]["p50"])

    def test_an_interrupt_cancels_calls_and_prints_the_results(self):
        server = harness.Server(self)
        flags = "--warm-up-ms 0 --duration-ms 6e4 --deadline-ms 6e4 --count 1e8 --detail totals"
        # With other decks, known results could answer the calls at once.
        decks = harness.scratch_folder(self) / "slow.json"
        decks.write_text(json.dumps(harness.SLOW_DECK))
        command = [harness.LANESIM, "load", "--server", server.address, "--decks", decks]
        command += flags.split()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            self.addCleanup(process.kill)
            harness.wait_until(server.battles_played)
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=harness.TIMEOUT_SECONDS)
        self.assertIn("interrupted", output)
        self.assertIn("CANCELLED", output)

    def test_refuses_bad_input_before_any_battle(self):
        server = harness.Server(self)
        for flags, message in {
            "--decks -": '<stdin>:1:13: decks[0].front[0].unit: unknown unit "nobody"',
            "--rate 1 --concurrency 1": "choose a closed loop",
            "--max-outstanding 1": "choose a closed loop",
            "--method Simulate --count 2": "cannot go with Simulate",
            "--method Play": 'needs BatchSimulate, Simulate, Runs or PvP, not "Play"',
            "--method Runs --detail units": "cannot go with Runs or PvP",
            "--ghosts 0": "need --method Runs or PvP",
            "--method PvP --ghosts 1001": "--ghosts",
            "--caller 밤": "needs 1 to 256 printable ASCII",
            "--priority low": 'needs normal or background, not "low"',
            "--detail all": 'needs totals, battles, units or replay, not "all"',
            "--matchups 2e4 --concurrency 1e4": "would take over 2 GiB",
        }.items():
            result = load(server.address, flags, stdin='{"front": [{"unit": "nobody"}]}')
            self.assertEqual(result.returncode, 2, flags)
            self.assertIn(message, result.stderr)
        self.assertEqual(server.battles_played(), 0)

    def test_names_a_server_that_it_cannot_reach(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{closed.getsockname()[1]}"
            result = load(address, "")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(f"cannot reach a lanesim server at {address}", result.stderr)


if __name__ == "__main__":
    unittest.main()
