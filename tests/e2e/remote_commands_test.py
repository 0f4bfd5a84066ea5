"""The bulk commands with `--server`: their catalogs, their headers, and making room."""

import json
import unittest
from concurrent import futures

import grpc
from lanesim.v1 import batch_pb2

from tests.e2e import harness

SET = ["--set", "units.der_freischutz.attack=7", "--set", "economy.lives=2"]
LADDER = ["--sample", "24", "--budget", "20000"]
REQUEST = json.dumps(
    {
        "decks": harness.DECKS,
        "matchups": [{"deck_b": 1, "count": 3}],
        "catalog_changes": ["units.one_sin.hp=900"],
    }
)
COMMANDS = {
    "batch": ["batch", "-", "--json"],
    "experiment": ["experiment", "--json", *LADDER],
    "optimize": ["optimize", "one_sin, der_freischutz", "--day", "3", "--json", *LADDER],
    "tune": ["tune", "units.one_sin.attack", "--measure", "win_rate", "--json", *LADDER],
    "sweep": ["tune", "units.one_sin.attack", "all.hp", "--steps=2", "--json", *LADDER],
    "trial": ["experiment", "--try", "one_sin", "--json", *LADDER],
    "runs": ["runs", "--count", "12", "--json"],
    "ghosts": ["runs", "--count", "12", "--ghosts-out", "-"],
}


def run(command, *flags):
    result = harness.run(*COMMANDS[command], *flags, stdin=REQUEST)
    return result.returncode, result.stdout, result.stderr


class Middleman(grpc.GenericRpcHandler):
    """Passes calls on to `server`, and notes their headers and requests.

    It ends the first calls as a server does that makes room for another caller.
    A stream gets as far as its first results.
    """

    def __init__(self, test, server, interruptions=0):
        self.channel, self.interruptions = server.channel, interruptions
        self.headers, self.requests = [], []
        front = grpc.server(futures.ThreadPoolExecutor(1), handlers=[self])
        self.address = f"127.0.0.1:{front.add_insecure_port(harness.FREE_PORT)}"
        front.start()
        test.addCleanup(front.stop, None)

    def service(self, details):
        def forward(request, context):
            self.headers.append(dict(details.invocation_metadata))
            self.requests.append(request)
            interrupts = len(self.requests) <= self.interruptions
            messages = list(self.channel.unary_stream(details.method)(request))
            yield from messages[:-1][:2] if interrupts else messages
            if interrupts:
                context.set_trailing_metadata([("grpc-retry-pushback-ms", "5")])
                context.abort(harness.EXHAUSTED, "another caller needs the room")

        return grpc.unary_stream_rpc_method_handler(forward)


class RemoteCommandsTest(unittest.TestCase):
    def assert_same(self, command, address, *flags):
        here = run(command, *flags)
        self.assertTrue(here[1], here[2])
        self.assertEqual(run(command, *flags, "--server", address), here)

    def test_set_gives_the_local_output(self):
        server = harness.Server(self)
        for command in COMMANDS:
            with self.subTest(command):
                before = server.battles_played()
                self.assert_same(command, server.address, *SET)
                self.assertGreater(server.battles_played(), before)

    def test_meta_and_its_merge_give_the_local_report(self):
        server, folder = harness.Server(self), harness.scratch_folder(self)
        meta = ["meta", *LADDER, *SET, "--date", "2027-01-05", "--out"]
        remote = ["--server", server.address]
        for args in (
            [*meta, folder / "here"],
            [*meta, folder / "there", "--shard", "0/1", *remote],
            ["meta", "merge", folder / "there", *remote],
        ):
            result = harness.run(*args)
            self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(
            *((folder / name / "report.json").read_text() for name in ("here", "there"))
        )

    def test_a_servers_own_set_never_changes_a_study(self):
        server = harness.Server(self, "--set", "units.one_sin.hp=50", "--set", "economy.lives=1")
        for command in "optimize", "runs":
            self.assert_same(command, server.address)
            self.assert_same(command, server.address, *SET)

    def test_batch_sets_numbers_on_top_of_the_servers_catalog(self):
        own = ["--set", "units.scarecrow.hp=50"]
        server = harness.Server(self, *own)
        self.assertEqual(run("batch", *SET, "--server", server.address), run("batch", *own, *SET))
        bad = ["--set", "units.bos.hp=1"]
        self.assertEqual(run("batch", *bad, "--server", server.address), run("batch", *bad))

    def test_a_catalog_file_may_differ_in_numbers_alone(self):
        server, path = harness.Server(self), harness.scratch_folder(self) / "patch.txtpb"
        path.write_text('base: "builtin" units { id: "scarecrow" attack: 1 }')
        self.assert_same("batch", server.address, "--catalog", path)
        path.write_text('base: "builtin" units { id: "new" name: "New" hp: 1 interval_ms: 1 }')
        status, printed, error = run(
            "batch", "--catalog", path, "--server", server.address, "--give-up-ms", "50"
        )
        self.assertEqual((status, printed), (2, ""))
        self.assertIn("differs from it only in numbers", error)

    def test_a_server_that_forbids_changes_serves_only_what_it_holds(self):
        server = harness.Server(self, "--no-catalog-changes", *SET)
        for command in "optimize", "runs":
            self.assert_same(command, server.address, *SET)
            status, printed, error = run(command, "--server", server.address, "--give-up-ms", "50")
            self.assertEqual((status, printed), (2, ""))
            self.assertIn("--no-catalog-changes", error)
        request = json.dumps({"decks": harness.DECKS, "catalog_changes": ["units.boss.hp=9"]})
        done = harness.run("batch", "-", "--server", server.address, stdin=request)
        self.assertEqual(done.returncode, 2, done.stderr)

    def test_runs_that_do_not_fit_into_one_call_are_bad_usage(self):
        server = harness.Server(self, "--max-battles", "1000")
        status, _, error = run("runs", "--server", server.address)
        self.assertEqual(status, 2)
        self.assertRegex(error, r"at most \d+ runs in one call\n.*without --server")

    def test_every_call_is_background_work_of_one_caller(self):
        server = harness.Server(self)
        for command in COMMANDS:
            for flags, caller in ([], r"^\S+@\S+$"), (["--caller", "night shift"], "^night shift$"):
                middleman = Middleman(self, server)
                run(command, "--server", middleman.address, *flags)
                ((name, priority),) = {
                    (headers["x-lanesim-caller"], headers["x-lanesim-priority"])
                    for headers in middleman.headers
                }
                self.assertRegex(name, caller)
                self.assertEqual(priority, "background")

    def test_calls_that_must_make_room_are_sent_again(self):
        server = harness.Server(self)
        for command in "optimize", "runs":
            self.assert_same(command, Middleman(self, server, interruptions=12).address, *SET)

    def test_a_stream_that_must_make_room_resumes_where_it_was(self):
        middleman = Middleman(self, harness.Server(self), interruptions=1)
        deck = {**harness.DECKS[1], "name": "x" * 200_000}
        fields = {"decks": [deck], "matchups": [{"count": 8}], "detail": "DETAIL_REPLAY"}
        here, there = (
            harness.run("batch", "-", "--json", *flags, stdin=json.dumps(fields))
            for flags in ([], ["--server", middleman.address])
        )
        self.assertEqual((there.returncode, there.stdout), (0, here.stdout))
        first, second = map(batch_pb2.StreamBatchRequest.FromString, middleman.requests)
        self.assertGreater(second.start.battle, 0)
        self.assertEqual(second.end, first.end)


if __name__ == "__main__":
    unittest.main()
