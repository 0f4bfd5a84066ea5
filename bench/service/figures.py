"""Measures the tables of docs/operations.md. Each public function returns one as Markdown."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from bench.report.tables import markdown

from . import requests
from .server import Server, serve

SECONDS = 10
QUIET_CALLS = 30
PLAYED = "lanesim_played_battles_total"
LIVE_CALLS = {
    "`Simulate` with its replay": ("--method", "Simulate"),
    "`BatchSimulate` of 64 battles": ("--matchups", 64),
}
# Each matchup has one battle, so that the server knows no result and plays them all.
OVERLOAD_CALL = ("--matchups", 4096, "--detail", "totals", "--deadline-ms", 1000)


def _latency_rows(server: Server, bulk: str) -> Iterator[list[str]]:
    for name, flags in LIVE_CALLS.items():
        played, began = server.total(PLAYED), time.monotonic()
        report = server.load("--rate", 200, "--duration-ms", SECONDS * 1000, *flags)
        played = server.total(PLAYED) - played - report["whole_run"]["battles"]
        latency = report["success_latency_ms"]
        yield [
            name,
            "200",
            bulk,
            *(f"{latency[key]:.2f}" for key in ("p50", "p99", "max")),
            str(report["failed"]),
            f"{played / (time.monotonic() - began):,.0f}",
        ]


def _quiet_row(server: Server) -> list[str]:
    """Times calls that each follow just over a second of silence, when idle threads may sleep."""
    request = requests.match(*requests.decks_of("mid")[:2])
    times, failed = [], 0
    for _ in range(QUIET_CALLS):
        time.sleep(1.02)
        began = time.monotonic()
        failed += server.start("Simulate", request).code().name != "OK"
        times.append((time.monotonic() - began) * 1000)
    figures = median(times), quantiles(times, n=100, method="inclusive")[-1], max(times)
    name = next(iter(LIVE_CALLS))
    return [name, "1", "none", *(f"{ms:.2f}" for ms in figures), str(failed), "0"]


def latency(program: Path) -> str:
    with serve(program) as server:
        rows = [_quiet_row(server), *_latency_rows(server, "none")]
        batches = [server.start("BatchSimulate", requests.nightly(), 600) for _ in range(2)]
        rows += _latency_rows(server, "every core")
        if not all(call.cancel() for call in batches):
            ended = [call.code().name for call in batches]
            raise RuntimeError(f"the bulk work ended during the measurement, as {ended}")
    header = ["Call", "Calls/s", "Bulk work", "p50, ms", "p99, ms", "Max, ms", "Failed"]
    return markdown([*header, "Bulk battles/s"], rows, labels=3)


def overload(program: Path) -> str:
    """Alternates short runs of each load, so that all meet the same noise of a shared machine."""
    turns = 7
    reports: dict[int, list[dict[str, float]]] = {1: [], 2: [], 10: []}
    with serve(program, "--threads", 1) as server:
        for _ in range(turns):
            short = ("--warm-up-ms", 300, "--duration-ms", 1200, *OVERLOAD_CALL)
            peak = server.load("--concurrency", 4, *short)
            for times, samples in reports.items():
                rate = round(times * peak["calls_per_second"])
                report = peak if times == 1 else server.load("--rate", rate, *short)
                samples.append(
                    {
                        "offered": report["calls"] / report["seconds"],
                        "useful": report["battles_per_second"],
                        "share": report["battles_per_second"] / peak["battles_per_second"],
                        "p99": report["success_latency_ms"]["p99"],
                        "mib": server.mib("VmRSS"),
                    }
                )
    rows = []
    for times, samples in reports.items():
        mid = {key: median(sample[key] for sample in samples) for key in samples[0]}
        rows.append(
            [
                "Closed loop" if times == 1 else f"{times} times that",
                f"{mid['offered']:,.0f}",
                f"{mid['useful']:,.0f}",
                f"{mid['share']:.0%}",
                f"{mid['p99']:.0f}",
                f"{samples[0]['mib']:.0f}, {samples[-1]['mib']:.0f}",
            ]
        )
    header = ["Load on one thread", "Calls/s", "Useful battles/s", "Of the peak", "p99, ms"]
    return markdown([*header, "MiB: first turn, last"], rows)


def _ms_to_stop(server: Server, method: str, request: bytes, wait: float, deadline: bool) -> float:
    """Returns the time from the cancel or the deadline until /metrics shows no running call."""
    call = server.start(method, request, wait if deadline else 60)
    if deadline:
        time.sleep(call.time_remaining())
    else:
        while server.total("lanesim_admitted_calls") == 0 and not call.done():
            pass
        time.sleep(wait)
    began = time.monotonic()
    call.cancel() if not deadline else call.exception()
    while server.total("lanesim_admitted_calls") > 0:
        pass
    if call.code().name not in ("CANCELLED", "DEADLINE_EXCEEDED"):
        raise RuntimeError(f"{method} ended with {call.code()} before it was stopped")
    return (time.monotonic() - began) * 1000


def cancels(program: Path) -> str:
    deck = requests.ENDLESS_DECK
    rules = requests.LONGEST_RULES | {"time_limit_ms": 100_000}
    with serve(program) as server:
        recorded = requests.match(deck, deck, rules=rules, max_response_bytes=16 << 20)
        largest = requests.to_verify(server.start("Simulate", recorded).result())
        # Verifying cannot be made to last, so its cancels come within a third of its time.
        began = time.monotonic()
        server.start("VerifyReplay", largest).result()
        verifying = (time.monotonic() - began) / 3
        recordings = requests.batch(
            decks=[deck], matchups=[{"count": 1000}], rules=rules, detail="DETAIL_REPLAY"
        )
        cases = {
            "Cancel: the longest battles": ("BatchSimulate", requests.longest(), 0.1, False),
            "Deadline: the same": ("BatchSimulate", requests.longest(), 0.2, True),
            "Cancel: a stream of 96,000-event replays": (
                "StreamBatch",
                requests.first_field(recordings),
                0.06,
                False,
            ),
            "Cancel: verifying such a replay": ("VerifyReplay", largest, verifying, False),
            "Cancel: reading 16 MB of decks": ("BatchSimulate", requests.most_decks(), 0.3, False),
        }
        rows = []
        for name, (method, request, wait, deadline) in cases.items():
            # The stops come at different moments, since reading a request has several stages.
            times = [
                _ms_to_stop(server, method, request, wait * n / 15, deadline) for n in range(1, 16)
            ]
            rows.append([name, f"{median(times):.1f}", f"{max(times):.1f}"])
    return markdown(["Until the cores are free", "Median, ms", "Worst of 15, ms"], rows)


def refusals(program: Path) -> str:
    cases = {
        "16 MiB of empty decks": requests.empty_messages(1),
        "16 MiB of empty placements": requests.first_field(requests.empty_messages(2)),
        "16 MB of decks, and too many battles": requests.most_decks()
        + requests.batch(matchups=[{}]),
        "A message of 1 GiB": requests.first_field(bytes(1 << 30)),
    }
    rows = []
    for name, request in cases.items():
        with serve(program) as server:
            call = server.start("BatchSimulate", request)
            began = time.monotonic()
            code = call.code().name
            ms = (time.monotonic() - began) * 1000
            rows.append([name, f"`{code}`", f"{ms:,.0f}", f"{server.mib('VmHWM'):,.0f}"])
    return markdown(["Request", "Status", "ms", "Server's peak, MiB"], rows, labels=2)


def floods(program: Path) -> str:
    tries = 7
    one_battle = requests.batch(matchups=[{"seed": 1 << 63}])
    legal = requests.batch(
        decks=requests.decks_of("early")[:1], detail="DETAIL_TOTALS", max_response_bytes=64 << 20
    )
    cases = {
        "One message of 400 MiB": [requests.first_field(bytes(400 << 20))],
        "40 of 16 MiB of empty decks": [requests.empty_messages(1)] * 40,
        "40 legal ones of a million matchups": [legal + one_battle * 1_000_000] * 40,
    }
    rows = []
    for name, sent in cases.items():
        answered, peaks = [], []
        for _ in range(tries):
            with serve(program) as server, server.connect():
                calls = [server.start("BatchSimulate", request) for request in sent]
                codes = [call.code().name for call in calls]
                if others := set(codes) - {"OK", "RESOURCE_EXHAUSTED"}:
                    raise RuntimeError(f"{name}: calls ended with {others}")
                answered.append(codes.count("OK"))
                peaks.append(server.mib("VmHWM"))
        rows.append([name, str(max(answered)), f"{min(peaks):,.0f} to {max(peaks):,.0f}"])
    header = ["Sent at once, beside an idle connection", "Most answered"]
    return markdown([*header, f"Server's peak in {tries} tries, MiB"], rows)
