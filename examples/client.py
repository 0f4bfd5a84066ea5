"""A backend's two uses of lanesim: one ghost match, and a batch of any size.

docs/clients.md says how to generate the `lanesim.v1` modules, and how to run this.
"""

import argparse
import os
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

import grpc
from google.protobuf import json_format
from lanesim.v1 import batch_pb2, battle_pb2, battle_service_pb2, replay_pb2, verify_pb2
from lanesim.v1.battle_service_pb2_grpc import BattleServiceStub

# It covers all of a call's retries.
DEADLINE_SECONDS = 10
# A stream is given up after this many breaks with no result between them.
MAX_BREAKS = 8


def connect(target: str) -> grpc.Channel:
    config = Path(__file__).with_name("service_config.json").read_text()
    options = [("grpc.service_config", config), ("grpc.enable_http_proxy", 0)]
    return grpc.insecure_channel(target, options)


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
    call = {"timeout": DEADLINE_SECONDS, "metadata": [("x-request-id", f"match-{uuid.uuid4()}")]}

    # A stored ghost may name a unit that has since left the catalog.
    checked = stub.ValidateDecks(
        battle_service_pb2.ValidateDecksRequest(decks=[player, ghost]), **call
    )
    if checked.faults:
        raise ValueError("\n".join(f"{decks[f.deck]}: {f.message}" for f in checked.faults))

    # The pin keeps a roll-out from changing the catalog between the two calls.
    request = battle_service_pb2.SimulateRequest(
        deck_a=player, deck_b=ghost, seed=seed, catalog_version=checked.catalog_version
    )
    result = stub.Simulate(request, **call).result
    store(replay_path, result.replay.SerializeToString())

    # Any server can judge the stored replay, at any later time.
    stored = replay_pb2.Replay.FromString(replay_path.read_bytes())
    judged = stub.VerifyReplay(verify_pb2.VerifyReplayRequest(replay=stored), **call)
    if judged.verdict != verify_pb2.VERDICT_VALID:
        raise ValueError(f"{replay_path}: {judged.message}")
    return str(battle_pb2.Outcome.Name(result.outcome))


def resume_delay(error: grpc.RpcError, breaks: int) -> float | None:
    """The seconds to wait before resuming, or None if that cannot help."""
    if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        return 0.1 * 2.0**breaks
    hint_ms = int(dict(error.trailing_metadata() or ()).get("grpc-retry-pushback-ms", -1))
    return hint_ms / 1000 * 2.0**breaks if hint_ms >= 0 else None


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
            sys.exit(f"{error.code().name}: {error.details()}")
        except (OSError, ValueError, json_format.ParseError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
