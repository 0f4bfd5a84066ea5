"""Builds the encoded requests that the measurements send."""

import json
from pathlib import Path
from typing import Any

from google.protobuf import json_format  # type: ignore[import-untyped,unused-ignore]
from lanesim.v1 import (  # type: ignore[import-not-found,unused-ignore]
    batch_pb2,
    battle_service_pb2,
    odds_pb2,
    run_service_pb2,
)

LANES = ("front", "mid", "back")
LONGEST_RULES = {"time_limit_ms": 600_000, "min_attack_interval_ms": 50}
# Against itself it swings 288,000 times under those rules, and nobody dies.
ENDLESS_DECK = {"front": [{"custom": {"hp": 10_000_000, "attack": 1, "interval_ms": 50}}] * 12}


def decks_of(workload: str) -> Any:
    return json.loads(Path(f"examples/decks/{workload}.json").read_text())["decks"]


def batch(**fields: Any) -> bytes:
    return bytes(
        json_format.ParseDict(fields, batch_pb2.BatchSimulateRequest()).SerializeToString()
    )


def first_field(payload: bytes) -> bytes:
    """Returns a message whose field 1 is `payload`. This wraps a batch for StreamBatch."""
    length = bytearray()
    size = len(payload)
    while size >= 0x80:
        length.append(size & 0x7F | 0x80)
        size >>= 7
    return b"\x0a" + bytes(length) + bytes([size]) + payload


def empty_messages(field: int) -> bytes:
    """Returns nearly 16 MiB of empty messages in one field, whose number must be under 16."""
    return bytes([field << 3 | 2, 0]) * ((8 << 20) - 16)


def match(deck_a: Any, deck_b: Any, **fields: Any) -> bytes:
    fields |= {"deck_a": deck_a, "deck_b": deck_b}
    request = json_format.ParseDict(fields, battle_service_pb2.SimulateRequest())
    return bytes(request.SerializeToString())


def odds(deck_a: Any, deck_b: Any, **fields: Any) -> bytes:
    fields |= {"deck_a": deck_a, "deck_b": deck_b}
    return bytes(json_format.ParseDict(fields, odds_pb2.OddsRequest()).SerializeToString())


def to_verify(simulate_response: bytes) -> bytes:
    replay = battle_service_pb2.SimulateResponse.FromString(simulate_response).result.replay
    return first_field(replay.SerializeToString())


def run_calls(start_run_response: bytes) -> list[tuple[str, bytes]]:
    """Returns a request for each method of RunService, and one that is too long to wait for."""
    run = run_service_pb2.StartRunResponse.FromString(start_run_response)
    stored = {"state": run.state, "adopt_current_catalog": True}
    calls = [
        ("StartRun", run_service_pb2.StartRunRequest(seed=1)),
        ("ListChoices", run_service_pb2.ListChoicesRequest(**stored)),
        ("ApplyChoice", run_service_pb2.ApplyChoiceRequest(**stored, choice=run.choices[0])),
        ("SimulateRuns", run_service_pb2.SimulateRunsRequest(count=2)),
        ("SimulateRuns", run_service_pb2.SimulateRunsRequest(count=200)),
    ]
    return [(method, request.SerializeToString()) for method, request in calls]


def what_if_calls(decks: Any, hp: int) -> list[tuple[str, bytes]]:
    """Returns a request for each method that takes catalog changes, which set one unit's `hp`."""
    changes = [f"units.scarecrow.hp={hp}"]
    matchups = [{"deck_b": n, "rules": {"time_limit_ms": 1000 * n}} for n in range(20)]
    runs = run_service_pb2.SimulateRunsRequest(count=2, catalog_changes=changes)
    return [
        ("BatchSimulate", batch(decks=decks[:20], matchups=matchups, catalog_changes=changes)),
        ("Simulate", match(decks[0], decks[1], catalog_changes=changes)),
        ("Odds", odds(decks[0], decks[1], catalog_changes=changes)),
        ("SimulateRuns", runs.SerializeToString()),
    ]


def nightly() -> bytes:
    """Returns a batch of nearly as many battles as one call may ask for.

    Its decks are ghosts, whose battles draw so often that most results cannot be known.
    """
    return batch(decks=decks_of("ghosts"), all_pairs={"count": 1500}, detail="DETAIL_TOTALS")


def longest(detail: str = "DETAIL_TOTALS") -> bytes:
    """Returns a batch of the longest battles: plain ones, and late decks with their abilities."""
    sturdy = [
        deck
        | {lane: [unit | {"bonus_hp": 10_000_000} for unit in deck.get(lane, [])] for lane in LANES}
        for deck in decks_of("late")[:7]
    ]
    return batch(
        decks=[*sturdy, ENDLESS_DECK],
        all_pairs={"rounds": 1000},
        rules=LONGEST_RULES,
        detail=detail,
    )


def most_decks() -> bytes:
    """Returns nearly 16 MiB of late decks, which take long enough to parse to need a cancel."""
    decks = batch(decks=decks_of("late"))
    # The decks of these matchups differ, so the call lasts even if many results are known.
    matchups = [{"deck_b": n, "seed": n << 32, "count": 100_000} for n in range(1000)]
    return decks * (16_000_000 // len(decks)) + batch(matchups=matchups, detail="DETAIL_TOTALS")
