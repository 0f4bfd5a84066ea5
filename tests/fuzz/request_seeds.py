"""Writes a starting corpus for request_fuzzer: request_seeds.py FOLDER."""

import copy
import json
import sys
from pathlib import Path

from google.protobuf import json_format
from lanesim.v1 import (
    account_pb2,
    account_service_pb2,
    batch_pb2,
    battle_service_pb2,
    odds_pb2,
    run_pb2,
    run_service_pb2,
    verify_pb2,
)

# The second byte of an input: see request_fuzzer.cc. These are an unnamed caller, a named one, a
# named one in the background, and each of them beside a rival.
CALLERS = [0x00, 0x11, 0x23, 0x04, 0x15, 0x27]
CHANGES = ["units.one_sin.hp=900", "units.scarecrow.attack=7"]
PVP_HOUR = 5
BAD_DECK = {
    "front": [{"unit": "one_sinn", "stars": 4, "armor": "dagger_rare"}, {"custom": {}}],
    "artifacts": ["x"],
    "orders": [{"order": "x", "threshold": 1}],
    "perks": [{"perk": "whetstone"}] * 2,
}


def before_pvp(state):
    """Returns a copy of a run's state, moved on to the day's PvP battle."""
    moved = copy.deepcopy(state)
    moved.view.phase, moved.view.hour = run_pb2.PHASE_PVP, PVP_HOUR
    del moved.view.monsters[:], moved.view.draft[:]
    moved.view.skill_points = 0
    return moved


def account_seeds(run):
    state = account_pb2.AccountState.FromString(
        Path("tests/data/accounts/format_1.binpb").read_bytes()
    )
    now = {"unix_seconds": state.latest_seconds + 1000, "utc_offset_seconds": 3600}
    yield 11, account_service_pb2.CreateAccountRequest(now=now)
    yield 12, account_service_pb2.ViewAccountRequest(state=state, now=now)
    ended = copy.deepcopy(run)
    ended.seed, ended.view.phase = state.unsettled_runs[0], run_pb2.PHASE_OVER
    ended.view.ClearField("monsters")
    for move, fields in {
        "BUY_STAMINA": {},
        "WATCH_AD": {},
        "BUY_UPGRADE": {"id": "bounty"},
        "CHALLENGE": {"id": "stage_1_2", "deck": run.view.deck, "seed": 1},
        "SWEEP": {"id": "stage_1_1", "seed": 1},
        "PAY_FOR_RUN": {"seed": 1, "gems": 10},
        "SETTLE_RUN": {"run": ended},
    }.items():
        action = {"move": f"ACCOUNT_MOVE_{move}", **fields}
        yield 13, account_service_pb2.ApplyActionRequest(state=state, now=now, action=action)


def run_seeds():
    state = run_pb2.RunState.FromString(Path("tests/data/runs/format_1.binpb").read_bytes())
    yield 7, run_service_pb2.StartRunRequest(seed=1, terms={"gems": 50})
    yield 8, run_service_pb2.ListChoicesRequest(state=state, adopt_current_catalog=True)
    for move in run_pb2.Move.values():
        fields = {"state": state, "choice": {"move": move}, "ghosts": [state.view.deck]}
        yield 9, run_service_pb2.ApplyChoiceRequest(**fields, adopt_current_catalog=True)
    day, ghost = state.view.day, {"front": [{"unit": "one_sin"}]}
    ghosts = [ghost, {**BAD_DECK, "day": day}, *({**ghost, "day": day, "wins": n} for n in (0, 9))]
    fields = {"state": before_pvp(state), "choice": {"move": "MOVE_FIGHT_GHOST"}, "ghosts": ghosts}
    yield 9, run_service_pb2.ApplyChoiceRequest(**fields, adopt_current_catalog=True)
    for fields in {}, {"catalog_changes": CHANGES, "ghosts": ghosts[2:]}:
        yield 10, run_service_pb2.SimulateRunsRequest(count=1, bots=["greedy"], **fields)
    yield from account_seeds(state)


def battle_seeds(batch, changes):
    """Returns a request for each method that plays battles, with the decks of `batch`."""
    decks, rules = batch.decks, batch.rules
    batch.catalog_changes[:] = changes
    yield 0, batch
    pairing = {"deck_a": decks[0], "deck_b": decks[-1], "rules": rules, "catalog_changes": changes}
    yield 2, battle_service_pb2.SimulateRequest(**pairing)
    yield 6, odds_pb2.OddsRequest(**pairing, precision=0.2)
    yield 4, battle_service_pb2.ValidateDecksRequest(decks=decks[:2])
    pairs = {"decks": decks[:2], "all_pairs": {"count": 3}, "catalog_changes": changes}
    yield 1, batch_pb2.StreamBatchRequest(batch=pairs, start={"battle": 1}, end={"matchup": 1})


def own_rules_seeds():
    """Returns batches whose matchups have rules of their own, good and bad."""
    rules = [None, {}, {"terrain": ["long_night"], "time_limit_ms": 900}, {"terrain": ["x"]}]
    matchups = [{"deck_b": deck, "rules": own} for own in rules for deck in (0, 1, 2)]
    decks = [{"front": [{"unit": "one_sin"}]}, BAD_DECK]
    for detail in "DETAIL_BATTLES", "DETAIL_REPLAY":
        batch = batch_pb2.BatchSimulateRequest(decks=decks, matchups=matchups, detail=detail)
        yield 1, batch_pb2.StreamBatchRequest(batch=batch)
        yield from battle_seeds(batch, CHANGES)


def seeds():
    """Returns each method's number, with a request for that method."""
    replay = json.loads(Path("tests/data/replays/format_1.json").read_text())
    for seed in replay["inputs"]["seed"], 2**60:
        replay["inputs"]["seed"] = seed
        yield 3, json_format.ParseDict({"replay": replay}, verify_pb2.VerifyReplayRequest())
    yield 5, battle_service_pb2.GetCatalogRequest(catalog_version="0")
    yield from run_seeds()
    yield from own_rules_seeds()
    lines = Path("tests/data/conformance.jsonl").read_text().splitlines()
    for number, line in enumerate(lines):
        batch = json_format.ParseDict(json.loads(line)["request"], batch_pb2.BatchSimulateRequest())
        yield from battle_seeds(batch, CHANGES if number % 10 == 0 else [])


if __name__ == "__main__":
    for number, (method, request) in enumerate(seeds()):
        head = bytes([method, CALLERS[number % len(CALLERS)]])
        Path(sys.argv[1], f"seed-{number}").write_bytes(head + request.SerializeToString())
