"""Writes a starting corpus for request_fuzzer: request_seeds.py FOLDER."""

import json
import sys
from pathlib import Path

from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_service_pb2, odds_pb2, run_pb2, run_service_pb2, verify_pb2


def seeds():
    """Returns each method's number, with a request for that method."""
    replay = json.loads(Path("tests/data/replays/format_1.json").read_text())
    yield 3, json_format.ParseDict({"replay": replay}, verify_pb2.VerifyReplayRequest())
    yield 5, battle_service_pb2.GetCatalogRequest(catalog_version="0")
    state = run_pb2.RunState.FromString(Path("tests/data/runs/format_1.binpb").read_bytes())
    yield 7, run_service_pb2.StartRunRequest(seed=1, terms={"gems": 50})
    yield 8, run_service_pb2.ListChoicesRequest(state=state, adopt_current_catalog=True)
    for move in run_pb2.Move.values():
        fields = {"state": state, "choice": {"move": move}, "ghosts": [state.view.deck]}
        yield 9, run_service_pb2.ApplyChoiceRequest(**fields, adopt_current_catalog=True)
    yield 10, run_service_pb2.SimulateRunsRequest(count=1, bots=["greedy"])
    for line in Path("tests/data/conformance.jsonl").read_text().splitlines():
        batch = json_format.ParseDict(json.loads(line)["request"], batch_pb2.BatchSimulateRequest())
        decks = batch.decks
        yield 0, batch
        pairing = {"deck_a": decks[0], "deck_b": decks[-1], "rules": batch.rules}
        yield 2, battle_service_pb2.SimulateRequest(**pairing)
        yield 6, odds_pb2.OddsRequest(**pairing, precision=0.2)
        yield 4, battle_service_pb2.ValidateDecksRequest(decks=decks[:2])
        pairs = batch_pb2.BatchSimulateRequest(decks=decks[:2], all_pairs={"count": 3})
        yield 1, batch_pb2.StreamBatchRequest(batch=pairs, start={"battle": 1}, end={"matchup": 1})


if __name__ == "__main__":
    for number, (method, request) in enumerate(seeds()):
        Path(sys.argv[1], f"seed-{number}").write_bytes(
            bytes([method]) + request.SerializeToString()
        )
