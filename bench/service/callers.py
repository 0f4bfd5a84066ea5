"""Measures what one caller gets beside another that floods the server."""

import json
import signal
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.report.tables import markdown

from .figures import OVERLOAD_CALL
from .server import Server, serve

FLOOD_FACTOR = 10
LEAST_SHARE = 0.4
MOST_P99_MS = 5
# A flood that offers less than this part of its rate does not test the target.
LEAST_FLOOD = 0.9
# A share is worth nothing if the two callers together get less than this part of the peak.
LEAST_OF_PEAK = 0.5

# A call of these is over ten times the work of an OVERLOAD_CALL, so a flood has far fewer.
LONG_CALL = (
    *("--decks", "examples/decks/ghosts.json", "--matchups", 256, "--count", 200),
    *("--detail", "totals", "--deadline-ms", 10_000),
)
FLOODER = ("--caller", "flooder")
BACKGROUND = (*FLOODER, "--priority", "background")
POLITE = ("--caller", "polite")
# About one step in eleven is a PvP step, so both loads have about as many of those.
PVP = ("--method", "PvP", "--rate", 100)
RUNS = ("--method", "Runs", "--rate", 1000)

Flags = tuple[object, ...]


@dataclass(frozen=True)
class Sizes:
    """Says how long each row is measured, and how many players it has."""

    warm_up_ms: int = 500
    bulk_ms: int = 4000
    steps_ms: int = 10_000
    players: int = 1000

    def timing(self, duration_ms: int) -> Flags:
        return "--warm-up-ms", self.warm_up_ms, "--duration-ms", duration_ms


def verdict(met: bool, flood_factor: float | None) -> str:
    """Says whether a target is met, beside a flood of so many times the capacity or none."""
    if flood_factor is not None and flood_factor < LEAST_FLOOD * FLOOD_FACTOR:
        return "flood too weak"
    return "met" if met else "missed"


def _ms(percentile: float | None) -> str:
    return "failed" if percentile is None else f"{percentile:.2f}"


class Bench:
    """A server, and the bulk calls that it can answer each second for one caller alone."""

    def __init__(self, server: Server, sizes: Sizes, call: Flags) -> None:
        self.server = server
        self.call = call
        self.sizes = sizes
        self.bulk = (*call, *sizes.timing(sizes.bulk_ms))
        self.peak = server.load("--concurrency", 4, *self.bulk)
        self.capacity = max(1, round(self.peak["calls_per_second"]))
        self.flood_rate = ("--rate", FLOOD_FACTOR * self.capacity)

    def _factor(self, flood: Any) -> float:
        """Returns how many times the capacity the flood really sent."""
        return float((flood["calls"] - flood["unsent"]) / flood["seconds"] / self.capacity)

    def share_row(self, label: str, flooder: Flags, polite: Flags) -> list[str]:
        """Runs two bulk callers side by side, each over its own connection."""
        # A closed loop would repeat its refused calls at once, and so be a flood itself.
        restraint = ("--rate", self.capacity, "--max-outstanding", 4)
        with self.server.start_load(*self.flood_rate, *self.bulk, *flooder) as process:
            own = self.server.load(*restraint, *self.bulk, *polite)
            flood = json.loads(process.communicate()[0])
        useful = own["battles_per_second"] + flood["battles_per_second"]
        share = own["battles_per_second"] / useful if useful else 0
        of_peak = useful / max(1, self.peak["battles_per_second"])
        return [
            label,
            f"{self._factor(flood):.1f}",
            f"{useful:,.0f}",
            f"{of_peak:.0%}",
            f"{share:.0%}",
            str(own["refused"]),
            verdict(share >= LEAST_SHARE and of_peak >= LEAST_OF_PEAK, self._factor(flood)),
        ]

    def _steps(self, flags: Flags) -> Any:
        players = ("--caller", "backend", "--players", self.sizes.players)
        return self.server.load(*flags, *players, *self.sizes.timing(self.sizes.steps_ms))

    def _steps_beside(self, flags: Flags, flooder: Flags) -> tuple[Any, Any]:
        """Returns the players' report, and that of a flood that lasts for all of their time."""
        calls = 'grpc_server_started_total{grpc_method="BatchSimulate"'
        before = self.server.total(calls)
        endless = (*self.call, "--warm-up-ms", 0, "--duration-ms", 600_000)
        with self.server.start_load(*self.flood_rate, *endless, *flooder) as process:
            try:
                while self.server.total(calls) == before and process.poll() is None:
                    time.sleep(0.01)
                report = self._steps(flags)
            finally:
                process.send_signal(signal.SIGINT)
            return report, json.loads(process.communicate()[0])

    def step_rows(self, flags: Flags, beside: str, flooder: Flags | None) -> Iterator[list[str]]:
        """Yields the row of the PvP steps and, for whole runs, that of all the steps."""
        if flooder is None:
            report, factor, useful = self._steps(flags), None, 0
        else:
            report, flood = self._steps_beside(flags, flooder)
            factor, useful = self._factor(flood), flood["battles_per_second"]
        parts = {"PvP steps": report}
        if flags == RUNS:
            parts = {"Runs: all steps": report, "Runs: PvP steps": report["steps"].get("pvp")}
        for label, steps in parts.items():
            if steps is None:
                continue
            latency = steps["latency_ms"]
            met = report["failed"] == 0 and latency["p99"] <= MOST_P99_MS
            yield [
                label,
                beside,
                f"{factor or 0:.1f}",
                f"{steps['calls']:,}",
                *(_ms(latency[key]) for key in ("p50", "p99", "max")),
                str(steps["failed"]),
                f"{useful:,.0f}",
                verdict(met, factor),
            ]


def callers(program: Path, sizes: Sizes | None = None) -> str:
    """Returns two tables: the shares of bulk callers, and the latency of players' steps."""
    # One thread leaves the generators a core, as in the table of overload.
    with serve(program, "--threads", 1) as server:
        short = Bench(server, sizes or Sizes(), OVERLOAD_CALL)
        long = Bench(server, sizes or Sizes(), LONG_CALL)
        shares = [
            short.share_row("Each named by its header", FLOODER, POLITE),
            short.share_row("Each known by its connection", (), ()),
            short.share_row("The flooder is `background`", BACKGROUND, POLITE),
        ]
        steps = [
            *short.step_rows(PVP, "nothing", None),
            *long.step_rows(PVP, "long batches", FLOODER),
            *short.step_rows(PVP, "short batches", FLOODER),
            *long.step_rows(RUNS, "long batches", FLOODER),
            *short.step_rows(RUNS, "short batches", FLOODER),
        ]
    flood = "Flood / capacity"
    share_header = ["Two bulk callers", flood, "Useful battles/s", "Of the peak", "Polite share"]
    step_header = [
        "Players' calls",
        "Beside a flood of",
        flood,
        "Calls",
        "p50, ms",
        "p99, ms",
        "Max, ms",
    ]
    share_header += ["Polite calls refused", f"At least {LEAST_SHARE:.0%}"]
    step_header += ["Failed", "Bulk battles/s", f"p99 of {MOST_P99_MS} ms"]
    return f"{markdown(share_header, shares)}\n\n{markdown(step_header, steps, labels=2)}"
