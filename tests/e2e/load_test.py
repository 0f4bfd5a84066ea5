"""`lanesim load`. Nothing here depends on how fast anything runs."""

import json
import signal
import socket
import subprocess
import unittest

from tests.e2e import harness

BRIEF = f"--warm-up-ms 100 --duration-ms 200 --deadline-ms {harness.TIMEOUT_SECONDS * 1000}"


def load(address, flags, stdin=""):
    return harness.run("load", "--server", address, *f"{BRIEF} {flags}".split(), stdin=stdin)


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
        command = [harness.LANESIM, "load", "--server", server.address, *flags.split()]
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
            "--method Play": 'needs BatchSimulate or Simulate, not "Play"',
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
