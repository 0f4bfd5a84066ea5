"""The cases that every example client passes, through one command line.

    CLIENT HOST:PORT[,HOST:PORT...]

The client spreads its calls over those servers. It reads one job a line from standard input,
as words with spaces between them, and exits with status 0 at the input's end. It flushes each
line that it prints. If a call fails for good, it exits with status 1, and standard error has the
name of the reason, or else the status. PLAYER and each GHOST are files with one Deck. A seed may
be any uint64.

    match CATALOG SEED REPLAY PLAYER GHOST...

1. Calls ValidateDecks on the player and the ghosts, in that order, pinned to the version CATALOG.
   Prints `fault REASON FIELD VALUE` for each fault.
2. Calls Simulate, pinned to the version that step 1 returned, with the player as side A and the
   first ghost that has no fault as side B. (A player with a fault fails here.)
3. If either step fails with REASON_CATALOG_NOT_HELD, prints `repinned`, and starts again with no
   pin in step 1. A match must also finish while the servers hold different catalogs.
4. Stores the replay in the file REPLAY, reads it back, and calls VerifyReplay.
5. Prints `done OUTCOME VERDICT`, as in `done OUTCOME_A_WINS VERDICT_VALID`.

    run SEED GHOST...

1. Calls StartRun, and then ApplyChoice until no choices are left. It takes the first choice that
   is listed, except in a shop, where MOVE_LEAVE is among them.
2. In a shop with offers it tries to buy offer 0, whatever the price. If that fails with
   REASON_NOT_ENOUGH_GOLD, it prints `too dear`, and leaves. It also leaves an empty shop.
3. It sends all the ghosts with MOVE_FIGHT_GHOST, and prints `ghost INDEX` for the one that
   `ghost_choice` says was chosen, or else `stand-in`.
4. Prints `done day DAY wins WINS gold GOLD`, from the last state.

A test class derives from ClientCases and unittest.TestCase, and sets `command`.
"""

import itertools
import json
import pathlib
import signal
import socket
import subprocess
import tempfile
import threading
from concurrent import futures

import grpc
from google.protobuf import json_format
from lanesim.v1 import battle_pb2, battle_service_pb2, replay_pb2, run_pb2, run_service_pb2
from lanesim.v1.run_service_pb2_grpc import RunServiceStub

from tests.clients.fleet import Fleet, calls_begun, port_of
from tests.clients.relay import RefusingRelay, busy
from tests.e2e import harness

# No double holds this number, and no int64 does.
SEED = 2**63 + 2**53 + 1

PLAYER = json.loads(pathlib.Path("examples/match/player.json").read_text())
GHOST = json.loads(pathlib.Path("examples/match/ghost.json").read_text())
RETIRED = {"day": 1, "front": [{"unit": "retired"}]}
# One for each of the first days but day 2, so that a run meets both ghosts and stand-ins.
CANDIDATES = [RETIRED] + [{"day": day, "front": [{"unit": "one_sin"}]} for day in (1, 3, 4)]


def deck(fields):
    return json_format.ParseDict(fields, battle_pb2.Deck())


def expected_match(server, seed=SEED):
    """Returns the last line of the match of PLAYER and GHOST, and its replay."""
    request = battle_service_pb2.SimulateRequest(deck_a=deck(PLAYER), deck_b=deck(GHOST), seed=seed)
    result = server.stub.Simulate(request, timeout=harness.TIMEOUT_SECONDS).result
    return f"done {battle_pb2.Outcome.Name(result.outcome)} VERDICT_VALID", result.replay


def expected_run(server):
    """Returns the lines of the run against CANDIDATES. It compares prices, and needs no reason."""
    stub = RunServiceStub(server.channel)
    step = stub.StartRun(run_service_pb2.StartRunRequest(seed=SEED))
    lines = []
    while step.choices:
        view, choice = step.state.view, step.choices[0]
        if any(listed.move == run_pb2.MOVE_LEAVE for listed in step.choices):
            choice = run_pb2.RunChoice(move=run_pb2.MOVE_LEAVE)
            if view.offers and view.offers[0].price <= view.gold:
                choice = run_pb2.RunChoice(move=run_pb2.MOVE_BUY)
            elif view.offers:
                lines.append("too dear")
        fights = choice.move == run_pb2.MOVE_FIGHT_GHOST
        request = run_service_pb2.ApplyChoiceRequest(
            state=step.state, choice=choice, ghosts=map(deck, CANDIDATES if fights else [])
        )
        step = stub.ApplyChoice(request, timeout=harness.TIMEOUT_SECONDS)
        if fights:
            found = step.ghost_choice
            lines.append(f"ghost {found.chosen}" if found.HasField("chosen") else "stand-in")
    view = step.state.view
    return [*lines, f"done day {view.day} wins {view.wins} gold {view.gold}"]


class ClientFailed(AssertionError):
    """The client ended in the middle of a job. The text is its exit status and standard error."""


class Client:
    """A running client, with a folder of its own."""

    def __init__(self, test, command, addresses):
        self._test = test
        self.folder = harness.scratch_folder(test)
        self._errors = test.enterContext(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, ",".join(addresses)],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        test.enterContext(self.process)
        test.addCleanup(self.process.kill)

    def _store(self, decks):
        """Writes each deck to a file, and returns their names."""
        names = [f"deck{index}.{self._test.deck_format}" for index in range(len(decks))]
        for name, fields in zip(names, decks, strict=True):
            if self._test.deck_format == "json":
                (self.folder / name).write_text(json.dumps(fields))
            else:
                (self.folder / name).write_bytes(deck(fields).SerializeToString())
        return names

    def job(self, *words):
        """Sends a job, and returns the lines that it printed."""
        watchdog = threading.Timer(harness.TIMEOUT_SECONDS, self.process.kill)
        watchdog.start()
        try:
            print(*words, file=self.process.stdin, flush=True)
            lines = []
            for line in self.process.stdout:
                lines.append(line.rstrip("\n"))
                if line.startswith("done "):
                    return lines
            status = self.process.wait()
        finally:
            watchdog.cancel()
        self._errors.seek(0)
        raise ClientFailed(f"status {status}: {self._errors.read()}")

    def match(self, catalog, decks=(PLAYER, GHOST), seed=SEED):
        return self.job("match", catalog, seed, "replay.binpb", *self._store(decks))

    def run(self):
        return self.job("run", SEED, *self._store(CANDIDATES))

    def replay(self):
        return replay_pb2.Replay.FromString((self.folder / "replay.binpb").read_bytes())

    def finish(self):
        self.process.stdin.close()
        return self.process.wait(harness.TIMEOUT_SECONDS)


def catalog_of(server):
    return server.serving["catalog_version"]


class ClientCases:
    # The words that start the client. Paths must be absolute.
    command: list[str]
    # How the client reads a deck: "json" for proto3 JSON, or "binpb".
    deck_format = "json"
    # The name that it sends in x-lanesim-caller, if it sends one.
    caller = None

    def client(self, *addresses):
        return Client(self, self.command, addresses)

    def in_background(self, client, work):
        """Returns the future of `work`, which uses the client, and so ends when that does."""
        pool = self.enterContext(futures.ThreadPoolExecutor(1))
        self.addCleanup(client.process.kill)
        return pool.submit(work)

    def test_plays_a_match_and_stores_its_replay(self):
        server = harness.Server(self, "--log-level", "debug")
        client = self.client(server.address)
        for seed in 0, 2**53 + 1, SEED, 2**64 - 1:
            line, replay = expected_match(server, seed)
            self.assertEqual(client.match(catalog_of(server), seed=seed), [line])
            self.assertEqual(client.replay(), replay)
        self.assertEqual(calls_begun(server, "VerifyReplay"), 4)
        self.assertEqual(client.finish(), 0)
        if self.caller:
            self.assertIn(f'"caller":"{self.caller}"', server.stop()[1])

    def test_drops_an_illegal_ghost(self):
        server = harness.Server(self)
        client = self.client(server.address)
        line, replay = expected_match(server)
        self.assertEqual(
            client.match(catalog_of(server), [PLAYER, RETIRED, GHOST, PLAYER]),
            ["fault REASON_UNKNOWN_ID decks[1].front[0].unit retired", line],
        )
        self.assertEqual(client.replay(), replay)

    def test_pins_anew_when_its_catalog_has_gone(self):
        old, new = harness.Server(self), harness.Server(self, "--set", "units.one_sin.hp=77")
        client = self.client(new.address)
        line, replay = expected_match(new)
        self.assertEqual(client.match(catalog_of(old)), ["repinned", line])
        self.assertEqual(client.replay(), replay)

    def test_finishes_matches_while_its_servers_hold_different_catalogs(self):
        servers = harness.Server(self), harness.Server(self, "--set", "units.one_sin.hp=77")
        client = self.client(*(server.address for server in servers))
        honest = [expected_match(server) for server in servers]
        for _ in range(20):
            *_, line = client.match("gone")
            self.assertIn((line, client.replay()), honest)

    def test_plays_a_run_and_leaves_a_shop_that_is_too_dear(self):
        server = harness.Server(self)
        expected = expected_run(server)
        self.assertLessEqual({"too dear", "ghost 1", "stand-in"}, set(expected))
        self.assertEqual(self.client(server.address).run(), expected)

    def assert_plays_through(self, how):
        fleet = Fleet(self)
        catalog = catalog_of(fleet.servers[0])
        line, replay = expected_match(reference := harness.Server(self))
        run = expected_run(reference)
        client = self.client(*fleet.addresses)
        rolled = threading.Event()

        def play():
            while not rolled.is_set():
                self.assertEqual(client.match(catalog), [line])
                self.assertEqual(client.replay(), replay)
                self.assertEqual(client.run(), run)

        playing = self.in_background(client, play)
        try:
            fleet.roll(how, given_up=playing.done)
        finally:
            rolled.set()
            playing.result()
        self.assertEqual(client.finish(), 0)

    def test_gives_the_same_results_through_a_rolling_restart(self):
        self.assert_plays_through(signal.SIGTERM)

    def test_gives_the_same_results_when_servers_die_in_the_middle_of_calls(self):
        self.assert_plays_through(signal.SIGKILL)

    def test_waits_for_its_only_server_to_come_back(self):
        fleet = Fleet(self, size=1)
        server = fleet.servers[0]
        line, _ = expected_match(server)
        server.stop()
        with socket.create_server(("127.0.0.1", port_of(server.address))) as port:
            client = self.client(server.address)
            playing = self.in_background(client, lambda: client.match(catalog_of(server)))
            port.settimeout(harness.TIMEOUT_SECONDS)
            port.accept()[0].close()
        fleet.start_again(0)
        self.assertEqual(playing.result(), [line])

    def waits_of_a_match(self, refusals):
        """Plays a match whose first call is refused, and returns the seconds between its tries."""
        server = harness.Server(self)
        relay = RefusingRelay(self, server, refusals)
        lines = self.client(relay.address).match(catalog_of(server))
        self.assertEqual(lines, [expected_match(server)[0]])
        return [b - a for a, b in itertools.pairwise(relay.arrivals[: len(refusals) + 1])]

    def test_waits_as_long_as_a_busy_server_asks(self):
        # A timer may round down a little.
        self.assertGreater(min(self.waits_of_a_match([busy(400)] * 2)), 0.39)

    def test_outlasts_more_refusals_than_grpc_would(self):
        # gRPC and proxies send no trailers when they are short of memory.
        self.waits_of_a_match([(harness.EXHAUSTED, [])] * 6)

    def test_tries_again_when_a_proxy_loses_its_server(self):
        self.waits_of_a_match([(grpc.StatusCode.INTERNAL, []), (grpc.StatusCode.UNKNOWN, [])])

    def test_does_not_repeat_a_call_that_is_too_large(self):
        server = harness.Server(self, "--max-decks", "2")
        with self.assertRaisesRegex(ClientFailed, "(?s)^status 1: .*REASON_REQUEST_TOO_LARGE"):
            self.client(server.address).match(catalog_of(server), [PLAYER, GHOST, GHOST])
        self.assertEqual(calls_begun(server), 1)

    def test_does_not_repeat_a_call_that_is_invalid(self):
        server = harness.Server(self)
        client = self.client(server.address)
        with self.assertRaisesRegex(ClientFailed, "(?s)^status 1: .*REASON_UNKNOWN_ID"):
            client.match(catalog_of(server), [RETIRED, GHOST])
        self.assertEqual(calls_begun(server, "Simulate"), 1)
        self.assertFalse((client.folder / "replay.binpb").exists())
