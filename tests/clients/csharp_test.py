"""Tests the C# backend client and the replay player."""

import json
import os
import pathlib
import random
import re
import subprocess
import unittest

from lanesim.v1 import battle_service_pb2, catalog_pb2

from tests.clients import cases
from tests.e2e import harness

PROGRAMS = pathlib.Path(os.environ["CSHARP_PROGRAMS"])
FIXTURES = sorted(pathlib.Path("tests/data/replays").glob("*.*"))
GHOSTS = json.loads(pathlib.Path("examples/decks/ghosts.json").read_text())["decks"]
BATTLES_PER_CATALOG = 100

# Against an enemy that outlasts it, this deck summons until its side is full.
SUMMONERS = {"back": [{"unit": "army_in_black"}, {"unit": "whitenight"}] * 6}
WALL = harness.custom_deck(hp=10_000_000, attack=0, interval_ms=60_000)


def varied_ghost(rng, catalog, equipment):
    """Returns a ghost with some of that equipment, and with orders if the catalog has any."""
    deck = cases.deck(rng.choice(GHOSTS))
    for placement in (*deck.front, *deck.mid, *deck.back):
        if equipment:
            item = rng.choice(equipment)
            slot = catalog_pb2.Slot.Name(item.slot).removeprefix("SLOT_").lower()
            setattr(placement, slot, item.id)
    for order in catalog.orders:
        deck.orders.add(order=order.id, lane=rng.randint(1, 3), at_ms=rng.randint(100, 2000))
    return deck


def varied_battles(server):
    """Yields the same requests each time, which between them use most of the server's catalog."""
    rng = random.Random(1)
    catalog = server.stub.GetCatalog(battle_service_pb2.GetCatalogRequest()).catalog
    added = [item for item in catalog.equipment if item.origin == catalog_pb2.ORIGIN_ADDED]
    for seed in range(BATTLES_PER_CATALOG):
        deck_a, deck_b = (
            varied_ghost(rng, catalog, added),
            varied_ghost(rng, catalog, added if seed % 2 else []),
        )
        terrain = [entry.id for entry in catalog.terrain if rng.random() < 0.3]
        yield battle_service_pb2.SimulateRequest(
            deck_a=deck_a, deck_b=deck_b, seed=seed, rules={"terrain": terrain}
        )
    yield battle_service_pb2.SimulateRequest(deck_a=cases.deck(SUMMONERS), deck_b=cases.deck(WALL))


def season_battles(server):
    """Yields battles between random decks of the units that an overlay adds."""
    rng = random.Random(1)
    catalog = server.stub.GetCatalog(battle_service_pb2.GetCatalogRequest()).catalog
    added = [unit.id for unit in catalog.units if unit.origin == catalog_pb2.ORIGIN_ADDED]

    def deck():
        lanes = ("front", "mid", "back")
        return cases.deck({lane: [{"unit": u} for u in rng.sample(added, 2)] for lane in lanes})

    for seed in range(BATTLES_PER_CATALOG):
        yield battle_service_pb2.SimulateRequest(deck_a=deck(), deck_b=deck(), seed=seed)


def play(*replays):
    return subprocess.run(
        [PROGRAMS / "PlaybackTest/debug/PlaybackTest", *replays],
        capture_output=True,
        text=True,
        timeout=harness.TIMEOUT_SECONDS,
        check=False,
    )


class BackendTest(cases.ClientCases, unittest.TestCase):
    caller = "csharp-example"
    command = (str(PROGRAMS / "Backend/debug/Lanesim.Backend"),)

    def test_names_a_deck_file_that_it_cannot_read(self):
        client = self.client(harness.Server(self).address)
        (client.folder / "cut.json").write_text('{"front": [')
        with self.assertRaisesRegex(cases.ClientFailed, "^status 1: cut.json: "):
            client.job("run", 1, "cut.json")

    def test_follows_the_page(self):
        (script,) = re.findall(
            r"```sh\n(.*?)```", pathlib.Path("docs/csharp.md").read_text(), re.DOTALL
        )
        script = script.replace("127.0.0.1:50051", harness.Server(self).address)
        script = script.replace("match.binpb", str(harness.scratch_folder(self) / "match.binpb"))
        script = script.replace("$(lanesim ", '$("$LANESIM" ').replace(
            "dotnet run", "dotnet run --no-build"
        )
        printed = subprocess.check_output(
            ["bash", "-c", script], text=True, timeout=harness.TIMEOUT_SECONDS
        )
        self.assertRegex(printed, "(?s)^done OUTCOME_A_WINS VERDICT_VALID\n.*done day ")


class PlaybackTest(unittest.TestCase):
    def fresh_replays(self, *flags, battles=varied_battles):
        server, folder = harness.Server(self, *flags), harness.scratch_folder(self)
        for index, request in enumerate(battles(server)):
            result = server.stub.Simulate(request, timeout=harness.TIMEOUT_SECONDS).result
            (folder / f"{index}.binpb").write_bytes(result.replay.SerializeToString())
        return sorted(folder.iterdir())

    def test_plays_stored_and_fresh_replays_with_every_kind_of_event(self):
        replays = [*FIXTURES, *self.fresh_replays()]
        for overlay in "mechanics", "lane_orders":
            replays += self.fresh_replays("--catalog", f"examples/overlays/{overlay}.txtpb")
        replays += self.fresh_replays("--catalog", "examples/season/tables", battles=season_battles)
        played = play(*replays)
        self.assertEqual(played.returncode, 0, played.stderr)
        self.assertIn(f"played {len(replays)} replays", played.stdout)
        print(played.stdout, end="")

    def test_fails_if_a_kind_of_event_never_occurs(self):
        played = play(FIXTURES[0])
        self.assertEqual(played.returncode, 1)
        self.assertRegex(played.stderr, "no replay has .*Order")
