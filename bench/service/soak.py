"""Keeps a server busy with every kind of call, cancels, floods and catalog reloads."""

import collections
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import grpc  # type: ignore[import-untyped,unused-ignore]

from bench.report.tables import markdown

from . import requests
from .flood import Flood
from .server import Server, serve

FLOOD_CODES = {"OK", "RESOURCE_EXHAUSTED"}
PARTS = 5
# The last part's median may be this much above the second's. The first warms up.
TOLERANCE = 1.1
SECONDS_BETWEEN_FLOODS = 10
# The server must forget callers that have left, so there are many.
CALLERS = 100_000


def _write_catalog(folder: Path, text: str) -> None:
    (folder / ".next").write_text(text)
    (folder / ".next").replace(folder / "live.txtpb")


def _call(
    server: Server, channels: list[Any], method: str, request: bytes, rng: random.Random
) -> str:
    """Makes a call that a cancel or a deadline ends if it is long. Returns its code."""
    by_deadline = rng.random() < 0.5
    wait = rng.uniform(0.001, 0.15)
    call = server.start(
        method,
        request,
        wait if by_deadline else 60,
        rng.choice(channels),
        caller=rng.choice(["", f"caller-{rng.randrange(CALLERS)}"]),
        background=rng.random() < 0.3,
    )
    with suppress(grpc.RpcError, grpc.FutureTimeoutError, StopIteration):
        if method != "StreamBatch":
            call.result(1 if by_deadline else wait)
        for _ in range(rng.randrange(4) if method == "StreamBatch" else 0):
            next(call)
    call.cancel()
    return str(call.code().name)


def _start_live_loads(server: Server, seconds: int) -> list[subprocess.Popen[bytes]]:
    """Starts small batches and players' runs, and returns once the runs have their catalog."""
    duration = ("--duration-ms", seconds * 1000)
    steps = 'grpc_server_started_total{grpc_method="ApplyChoice"'
    players = server.start_load(
        "--method", "Runs", "--players", 200, "--rate", 100, "--caller", "backend", *duration
    )
    while server.total(steps) == 0 and players.poll() is None:
        time.sleep(0.01)
    return [players, server.start_load("--rate", 100, "--matchups", 8, *duration)]


def soak(program: Path, seconds: int, sanitized: bool) -> tuple[str, list[str]]:
    """Returns the report, and what went wrong.

    ASan holds freed memory back, so growth is no fault of a `sanitized` program.
    """
    decks = requests.decks_of("mid")
    pairs = requests.batch(decks=decks, all_pairs={"count": 100}, detail="DETAIL_UNITS")
    calls = [
        ("BatchSimulate", requests.nightly()),
        ("BatchSimulate", requests.longest()),
        ("BatchSimulate", requests.batch(decks=decks[:30], all_pairs={})),
        ("BatchSimulate", b"\xff"),
        ("StreamBatch", requests.first_field(pairs)),
        ("StreamBatch", requests.first_field(requests.longest("DETAIL_REPLAY"))),
        ("Simulate", requests.match(requests.ENDLESS_DECK, requests.ENDLESS_DECK)),
        ("Odds", requests.odds(decks[0], decks[1])),
        ("ValidateDecks", requests.batch(decks=decks)),
        ("GetCatalog", b""),
    ]
    builtin = Path("sim/catalog/builtin.txtpb").read_text()
    rng = random.Random(1)
    codes: collections.Counter[str] = collections.Counter()
    resident: list[list[float]] = [[] for _ in range(PARTS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_catalog(folder, builtin)
        # The players' runs need their catalog to stay.
        (folder / "kept.txtpb").write_text(builtin)
        (folder / "current").write_text("live.txtpb\n")
        with (
            serve(program, "--catalog-dir", folder, "--threads", 1) as server,
            server.connect(gzip=True) as compressed,
        ):
            replay = server.start("Simulate", requests.match(decks[0], decks[1])).result()
            calls.append(("VerifyReplay", requests.to_verify(replay)))
            calls += requests.run_calls(server.start("StartRun", b"").result())
            loads = _start_live_loads(server, seconds)
            flood = Flood(server)
            began = next_flood = time.monotonic()
            while (part := int((time.monotonic() - began) / seconds * PARTS)) < PARTS:
                if time.monotonic() >= next_flood:
                    flood.send()
                    next_flood = time.monotonic() + SECONDS_BETWEEN_FLOODS
                what_ifs = requests.what_if_calls(decks, hp=rng.randrange(1, 10**6))
                for method, request in rng.choices(calls + what_ifs, k=10):
                    codes[_call(server, [server.channel, compressed], method, request, rng)] += 1
                patch = f'units {{ id: "new" hp: {rng.randrange(1, 10**6)} interval_ms: 9 }}'
                _write_catalog(folder, builtin + (patch if rng.random() < 0.8 else "broken {"))
                os.kill(server.pid, signal.SIGHUP)
                resident[part].append(server.mib("VmRSS"))
            reports = [json.loads(load.communicate()[0]) for load in loads]
            live = {key: sum(report[key] for report in reports) for key in ("calls", "failed")}
            time.sleep(1)
            left = server.total("lanesim_reserved_bytes ") + server.total("lanesim_calls_in_flight")
            summary = (
                f"{server.total('grpc_server_handled_total'):,.0f} calls, of which "
                f"{codes['CANCELLED'] + codes['DEADLINE_EXCEEDED']:,} were cancelled or timed out; "
                f"{server.total('lanesim_catalog_reloads_total'):,.0f} reloads; "
                f"{server.total('lanesim_battles_total'):,.0f} battles. "
                f"The floods sent {flood.codes.total():,} large requests, beside "
                f"{flood.bystanders:,} batches and {live['calls']:,} live calls of bystanders, "
                f"of which {len(flood.failed_bystanders) + live['failed']:,} failed."
            )
    medians = [median(part) for part in resident]
    header = ["Until second", *(str(seconds * (n + 1) // PARTS) for n in range(PARTS))]
    table = markdown(header, [["Median resident MiB", *(f"{mib:.1f}" for mib in medians)]])
    errors = [report["errors"] | report["reasons"] for report in reports]
    faults = {
        "a call was left behind": left != 0,
        "memory grew": not sanitized and medians[-1] > TOLERANCE * medians[1],
        f"bystanders' batches ended: {flood.failed_bystanders}": bool(flood.failed_bystanders),
        f"{live['failed']} live calls failed: {errors}": live["failed"] > 0,
        f"the floods' calls ended as {dict(flood.codes)}": not set(flood.codes) <= FLOOD_CODES,
    }
    return f"{table}\n\n{summary}", [fault for fault, found in faults.items() if found]
