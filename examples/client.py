"""A backend's two uses of lanesim: one ghost match, and a batch of any size.

docs/clients.md says how to generate the `lanesim.v1` modules, and how to run this.
"""

import argparse
import os
import random
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, replay_pb2, verify_pb2
from lanesim.v1.battle_service_pb2_grpc import BattleServiceStub

# It covers all of a call's retries.
DEADLINE_SECONDS = 10
# A stream is given up after this many breaks with no result between them.
MAX_BREAKS = 8
# The least wait before another try. It doubles with each break.
FIRST_WAIT_MS = 100
# In a roll-out only some servers may hold a catalog, so a pinned call asks this many.
SERVERS_TO_ASK = 8
# A match is given up after its pin has been refused this many times.
MAX_PINS = 3
TOO_LARGE = ("REASON_REQUEST_TOO_LARGE", "REASON_RESPONSE_TOO_LARGE", "REASON_REPLAY_TOO_LARGE")

Response = TypeVar("Response")


def connect(target: str) -> grpc.Channel:
    config = Path(__file__).with_name("service_config.json").read_text()
    options = [("grpc.service_config", config), ("grpc.enable_http_proxy", 0)]
    return grpc.insecure_channel(target, options)


def trailer(error: grpc.RpcError, name: str) -> str:
    return str(dict(error.trailing_metadata() or ()).get(name, ""))


def reason_of(error: grpc.RpcError) -> str:
    """Says why a call failed, as in "REASON_SERVER_BUSY". Only lanesim's own errors say so."""
    return trailer(error, "lanesim-reason")


def resume_delay(error: grpc.RpcError, breaks: int) -> float | None:
    """The seconds to wait before trying again, or None if that cannot help."""
    wait_ms = FIRST_WAIT_MS
    if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
        hint_ms = int(trailer(error, "grpc-retry-pushback-ms") or 0)
        wait_ms = max(wait_ms, hint_ms)
        if reason_of(error) in TOO_LARGE or hint_ms < 0:
            return None
        # gRPC's own limits have no reason, and only this text tells them from a passing shortage.
        if not reason_of(error) and "message larger than max" in (error.details() or ""):
            return None
    elif error.code() in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN):
        # Without a reason, these come from a proxy that lost its server.
        if reason_of(error):
            return None
    elif error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        return None
    # Clients that were refused together should not all come back together.
    return wait_ms / 1000 * 2.0**breaks * random.uniform(1, 1.2)


def call(method: Callable[..., Response], request: object, request_id: str) -> Response:
    """Makes a unary call, and goes on trying after gRPC's own few retries, until the deadline."""
    deadline = time.monotonic() + DEADLINE_SECONDS
    breaks = misses = 0
    while True:
        try:
            timeout = deadline - time.monotonic()
            return method(request, timeout=timeout, metadata=[("x-request-id", request_id)])
        except grpc.RpcError as error:
            if reason_of(error) == "REASON_CATALOG_NOT_HELD" and misses + 1 < SERVERS_TO_ASK:
                misses += 1
                continue
            delay = resume_delay(error, breaks)
            breaks += 1
            if delay is None or time.monotonic() + delay >= deadline:
                raise
            time.sleep(delay)


def store(path: Path, content: bytes) -> None:
    """A reader finds the whole file or none, even after a crash."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with open(Path(folder, path.name), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, path)


def play_match(stub: BattleServiceStub, decks: list[Path], seed: int, replay_path: Path) -> str:
    """Plays two stored decks, stores the replay, and returns the outcome."""
    player, ghost = (json_format.Parse(path.read_bytes(), battle_pb2.Deck()) for path in decks)
    # The server's log shows the id, so a match's calls can be found there.
    request_id = f"match-{uuid.uuid4()}"

    for pins_left in reversed(range(MAX_PINS)):
        # A stored ghost may name a unit that has since left the catalog.
        checked = call(
            stub.ValidateDecks,
            battle_service_pb2.ValidateDecksRequest(decks=[player, ghost]),
            request_id,
        )
        if checked.faults:
            raise ValueError("\n".join(f"{decks[f.deck]}: {f.message}" for f in checked.faults))

        # The pin keeps a roll-out from changing the catalog between the two calls.
        request = battle_service_pb2.SimulateRequest(
            deck_a=player, deck_b=ghost, seed=seed, catalog_version=checked.catalog_version
        )
        try:
            result = call(stub.Simulate, request, request_id).result
            break
        except grpc.RpcError as error:
            if reason_of(error) != "REASON_CATALOG_NOT_HELD" or not pins_left:
                raise
    store(replay_path, result.replay.SerializeToString())

    # Any server can judge the stored replay, at any later time.
    stored = replay_pb2.Replay.FromString(replay_path.read_bytes())
    judged = call(stub.VerifyReplay, verify_pb2.VerifyReplayRequest(replay=stored), request_id)
    if judged.verdict != verify_pb2.VERDICT_VALID:
        raise ValueError(f"{replay_path}: {judged.message}")
    return str(battle_pb2.Outcome.Name(result.outcome))


def stream_batch(
    stub: BattleServiceStub, batch: batch_pb2.BatchSimulateRequest
) -> Iterator[tuple[int, batch_pb2.MatchupResult]]:
    """Yields each piece of a result once, with its matchup's index. Not for DETAIL_REPLAY."""
    request = batch_pb2.StreamBatchRequest(batch=batch)
    rules_version = None
    breaks = 0
    while True:
        try:
            for response in stub.StreamBatch(request):
                if rules_version not in (None, response.rules_version):
                    raise ValueError("the rules changed in the middle of the batch")
                rules_version = response.rules_version
                request.batch.catalog_version = response.catalog_version
                request.start.CopyFrom(response.next)
                if response.results:
                    breaks = 0
                yield from enumerate(response.results, response.start.matchup)
            return
        except grpc.RpcError as error:
            # gRPC itself retries a stream only until its first message.
            delay = resume_delay(error, breaks)
            breaks += 1
            if delay is None or breaks == MAX_BREAKS:
                raise
            time.sleep(delay)


def print_totals(stub: BattleServiceStub, path: Path) -> None:
    batch = json_format.Parse(path.read_bytes(), batch_pb2.BatchSimulateRequest())
    batch.detail = batch_pb2.DETAIL_TOTALS
    wins_a = wins_b = draws = 0
    for matchup, piece in stream_batch(stub, batch):
        if piece.HasField("error"):
            raise ValueError(f"matchup {matchup}: {piece.error.message}")
        wins_a += piece.wins_a
        wins_b += piece.wins_b
        draws += piece.draws
    print(f"A won {wins_a}, B won {wins_b}, {draws} drawn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051")
    commands = parser.add_subparsers(dest="command", required=True)
    match = commands.add_parser("match")
    match.add_argument("decks", type=Path, nargs=2)
    match.add_argument("replay", type=Path)
    match.add_argument("--seed", type=int, default=0)
    commands.add_parser("batch").add_argument("request", type=Path)
    args = parser.parse_args()

    with connect(args.server) as channel:
        stub = BattleServiceStub(channel)
        try:
            if args.command == "match":
                print(play_match(stub, args.decks, args.seed, args.replay))
            else:
                print_totals(stub, args.request)
        except grpc.RpcError as error:
            sys.exit(f"{reason_of(error) or error.code().name}: {error.details()}")
        except (OSError, ValueError, json_format.ParseError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
