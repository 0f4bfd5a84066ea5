"""`lanesim batch --server` over several servers, and over servers that fail."""

import functools
import json
import signal
import subprocess
import unittest

from tests.e2e import harness

# Slow battles keep streams open, and their output is far more than a pipe holds: the client
# cannot finish until a test reads it.
REQUEST = {
    "decks": [harness.SLOW_DECK, *harness.DECKS],
    "matchups": [
        {"count": 1500},
        {"deck_a": 1, "deck_b": 2, "seed": 7, "count": 10_000},
    ]
    * 4,
}
OTHER_CATALOG = ("--set", "units.one_sin.hp=1")


@functools.cache
def played_in_process():
    return harness.run("batch", "-", "--json", stdin=json.dumps(REQUEST)).stdout


def target_of(servers):
    return "ipv4:" + ",".join(server.address for server in servers)


def streams(server, name, code=""):
    series = harness.method_series(f"grpc_server_{name}_total", code, "StreamBatch")
    return server.metrics()[series.replace('"unary"', '"server_stream"')]


def is_playing(server):
    """Whether the server has played battles, and has a stream that has not succeeded yet."""
    ended = streams(server, "handled", "OK")
    return server.battles_played() > 0 and streams(server, "started") > ended


class Batch:
    """A client of REQUEST, which goes only as far as its output is read."""

    def __init__(self, test, target, *flags, **fields):
        path = harness.scratch_folder(test) / "request.json"
        path.write_text(json.dumps({**REQUEST, **fields}))
        command = [harness.LANESIM, "batch", path, "--json", "--server", target, *flags]
        self.process = test.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
        )
        test.addCleanup(self.process.kill)
        self.test = test
        self.output = b""

    def read_some(self):
        more = self.process.stdout.read(16 << 10)
        self.test.assertTrue(more, "the batch ended first")
        self.output += more

    def finish(self):
        rest, errors = self.process.communicate(timeout=harness.TIMEOUT_SECONDS)
        return self.process.returncode, (self.output + rest).decode(), errors.decode()

    def assert_completes(self, expected=None):
        status, output, errors = self.finish()
        self.test.assertEqual((status, errors), (0, ""))
        self.test.assertTrue(output == (expected or played_in_process()), "the output differs")


class FleetTest(unittest.TestCase):
    def server(self, *flags):
        return harness.Server(self, "--threads", "1", *flags)

    def batch_at_work_on(self, servers, *flags):
        """Starts a batch. Once every server has had work, returns it and one that is playing."""
        batch = Batch(self, target_of(servers), *flags)
        harness.wait_until(lambda: any(server.battles_played() for server in servers))
        # The client's last streams may go to any of the servers, so none is chosen beforehand.
        while True:
            all_had_work = all(server.battles_played() for server in servers)
            if all_had_work and (playing := next(filter(is_playing, servers), None)):
                return batch, playing
            batch.read_some()

    def test_three_servers_with_one_killed_give_what_one_gives(self):
        _, alone, _ = Batch(self, self.server().address).finish()
        self.assertTrue(alone == played_in_process())
        servers = [self.server() for _ in range(3)]
        batch, playing = self.batch_at_work_on(servers)
        playing.stop(signal.SIGKILL)
        batch.assert_completes(alone)

    def test_waits_for_its_only_server_to_come_back(self):
        server = self.server()
        batch, _ = self.batch_at_work_on([server])
        server.stop(signal.SIGKILL)
        again = self.server("--listen", server.address)
        batch.assert_completes()
        self.assertGreater(again.battles_played(), 0)

    def test_gives_up_if_it_does_not(self):
        server = self.server()
        batch, _ = self.batch_at_work_on([server], "--give-up-ms", "5000")
        server.stop(signal.SIGKILL)
        status, output, errors = batch.finish()
        self.assertEqual(status, 1)
        self.assertIn(f"gave up after 5000 ms without a result from ipv4:{server.address}", errors)
        self.assertTrue(played_in_process().startswith(output))
        self.assertLess(len(output), len(played_in_process()))

    def test_outlives_a_server_that_drains(self):
        for grace_ms in "0", "30000":
            servers = [self.server("--shutdown-grace-ms", grace_ms) for _ in range(2)]
            batch, playing = self.batch_at_work_on(servers)
            playing.process.terminate()
            batch.assert_completes()
            self.assertEqual(playing.process.wait(harness.TIMEOUT_SECONDS), 0)

    def test_notices_a_server_that_falls_silent(self):
        servers = [self.server(), self.server()]
        batch, playing = self.batch_at_work_on(servers)
        playing.process.send_signal(signal.SIGSTOP)
        status, output, errors = batch.finish()
        self.assertEqual(status, 0, errors)
        self.assertTrue(output == played_in_process())

    def test_does_not_need_every_address_to_answer(self):
        servers = [self.server(), self.server()]
        servers[0].stop()
        Batch(self, target_of(servers)).assert_completes()

    def test_waits_for_a_busy_server(self):
        server = self.server("--max-bulk-calls", "1")
        other = server.stub.BatchSimulate.future(harness.endless_request())
        harness.wait_until(server.battles_played)
        batch = Batch(self, server.address)
        harness.wait_until(lambda: streams(server, "handled", "ResourceExhausted") >= 2)
        other.cancel()
        batch.assert_completes()

    def test_keeps_to_the_catalog_of_the_first_answer(self):
        servers = [self.server(), self.server(*OTHER_CATALOG)]
        status, output, errors = Batch(self, target_of(servers)).finish()
        self.assertEqual((status, errors), (0, ""))
        unused, used = sorted(servers, key=harness.Server.battles_played)
        self.assertEqual(unused.battles_played(), 0)
        self.assertGreater(streams(unused, "handled", "FailedPrecondition"), 0)
        self.assertTrue(output == Batch(self, used.address).finish()[1])

    def test_finds_the_server_that_has_the_requests_pin(self):
        pin = json.loads(played_in_process())["catalog_version"]
        servers = [self.server(*OTHER_CATALOG), self.server(*OTHER_CATALOG), self.server()]
        Batch(self, target_of(servers), catalog_version=pin).assert_completes()

        status, output, errors = Batch(self, target_of(servers[:2]), catalog_version=pin).finish()
        self.assertEqual((status, output), (1, ""))
        self.assertRegex(errors, f'no server at .* can play this batch: .*does not hold "{pin}"')


if __name__ == "__main__":
    unittest.main()
