"""Keeps a server busy with every kind of call, cancels and catalog reloads."""

import collections
import os
import random
import signal
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import grpc  # type: ignore[import-untyped,unused-ignore]

from bench.report.tables import markdown

from . import requests
from .server import Server, serve

PARTS = 5
# The last part's median may be this much above the second's. The first warms up.
TOLERANCE = 1.1


def _write_catalog(folder: Path, text: str) -> None:
    (folder / ".next").write_text(text)
    (folder / ".next").replace(folder / "live.txtpb")


def _call(server: Server, method: str, request: bytes, dice: random.Random) -> str:
    """Makes a call that a cancel or a deadline ends if it is long. Returns its code."""
    by_deadline = dice.random() < 0.5
    patience = dice.uniform(0.001, 0.15)
    call = server.start(method, request, patience if by_deadline else 60)
    with suppress(grpc.RpcError, grpc.FutureTimeoutError, StopIteration):
        if method != "StreamBatch":
            call.result(1 if by_deadline else patience)
        for _ in range(dice.randrange(4) if method == "StreamBatch" else 0):
            next(call)
    call.cancel()
    return str(call.code().name)


def soak(program: Path, seconds: int) -> tuple[str, bool]:
    """The report, and whether memory stayed flat and all was given back."""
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
        ("ValidateDecks", requests.batch(decks=decks)),
        ("GetCatalog", b""),
    ]
    builtin = Path("sim/catalog/builtin.txtpb").read_text()
    dice = random.Random(1)
    codes: collections.Counter[str] = collections.Counter()
    resident: list[list[float]] = [[] for _ in range(PARTS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_catalog(folder, builtin)
        (folder / "current").write_text("live.txtpb\n")
        with serve(program, "--catalog-dir", folder, "--threads", 1) as server:
            replay = server.start("Simulate", requests.match(decks[0], decks[1])).result()
            calls.append(("VerifyReplay", requests.to_verify(replay)))
            calls += requests.run_calls(server.start("StartRun", b"").result())
            load = server.start_load(
                "--rate", 100, "--matchups", 8, "--duration-ms", seconds * 1000
            )
            began = time.monotonic()
            while (part := int((time.monotonic() - began) / seconds * PARTS)) < PARTS:
                codes.update(_call(server, *dice.choice(calls), dice) for _ in range(10))
                patch = f'units {{ id: "new" hp: {dice.randrange(1, 10**6)} interval_ms: 9 }}'
                _write_catalog(folder, builtin + (patch if dice.random() < 0.8 else "broken {"))
                os.kill(server.pid, signal.SIGHUP)
                resident[part].append(server.mib("VmRSS"))
            load.communicate()
            time.sleep(1)
            left = server.total("lanesim_reserved_bytes ") + server.total("lanesim_calls_in_flight")
            summary = (
                f"{server.total('grpc_server_handled_total'):,.0f} calls, of which "
                f"{codes['CANCELLED'] + codes['DEADLINE_EXCEEDED']:,} were cancelled or timed out; "
                f"{server.total('lanesim_catalog_reloads_total'):,.0f} reloads; "
                f"{server.total('lanesim_battles_total'):,.0f} battles."
            )
    medians = [median(part) for part in resident]
    header = ["Until second", *(str(seconds * (n + 1) // PARTS) for n in range(PARTS))]
    table = markdown(header, [["Median resident MiB", *(f"{mib:.1f}" for mib in medians)]])
    return f"{table}\n\n{summary}", left == 0 and medians[-1] <= TOLERANCE * medians[1]
