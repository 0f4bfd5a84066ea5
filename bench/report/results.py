"""Reads and validates result files (docs/benchmarks.md), and writes them atomically."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

FORMAT = 2
MAX_BYTES = 4 << 20
# With fewer turns, no interval holds the median with useful confidence.
MIN_TURNS = 5

WORKLOADS = ("early", "mid", "late", "ghosts")
# These map the keys in a result file to their labels, in the order of the tables' rows.
VARIANTS = {
    "engine": "Engine",
    "fifo": "Engine, FIFO",
    "counter": "Engine, counter mode",
    "two_threads": "Engine, two threads",
    "reference": "Reference engine",
    "stepping": "1 ms stepping loop",
    "floor": "Plain-attack floor (not the game)",
}
SERVICE_COSTS = {
    "deck_set_up_ns": "Setting up a deck from its message",
    "added_totals_ns": "Server CPU added per matchup, `DETAIL_TOTALS`",
    "added_battles_ns": "Server CPU added per matchup, `DETAIL_BATTLES`",
}
SERVICE_BASELINE = "reference_battle_ns"
GROWTH = {
    ("matchups_x1", "matchups_x10"): "Ten times the matchups, `DETAIL_BATTLES`",
    ("count_x1", "count_x100"): "A hundred times the `count`, `DETAIL_TOTALS`",
}


class BadInput(Exception):
    """An input that the user must correct. The message names the place and the cause."""


@dataclass(frozen=True)
class Variant:
    battles: int
    events: int
    signature: str
    ns: list[float]

    def ns_per_battle(self) -> list[float]:
        return [ns / self.battles for ns in self.ns]


@dataclass(frozen=True)
class Answer:
    """Each turn's CPU time for one answer, and for one battle of the reference engine."""

    ns: list[float]
    reference_ns: list[float]
    # The share of a server's battles whose results were known, and the budget of a study.
    known: float | None
    budget: int | None


@dataclass(frozen=True)
class Run:
    commit: str
    dirty: bool
    reference: str
    date: datetime
    compiler: str
    cpu: str
    cores: int
    workloads: dict[str, dict[str, Variant]]
    matchups: int
    service: dict[str, list[float]]
    # A file of format 1 has none.
    answers: dict[str, Answer]

    def revision(self) -> str:
        return self.commit[:7] + ("+" if self.dirty else "")


def printable(text: str, limit: int = 80) -> str:
    """Returns `text` with its control characters escaped, cut to `limit` characters."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return shown + ("..." if len(text) > limit else "")


@dataclass(frozen=True)
class _Node:
    """A JSON value that knows its path."""

    value: Any
    path: str

    def expect(self, what: str, holds: Callable[[Any], bool]) -> Any:
        if not holds(self.value):
            raise BadInput(f"{self.path or 'the file'} must be {what}")
        return self.value

    def names(self) -> list[str]:
        return list(self.expect("an object with fields", lambda v: type(v) is dict and bool(v)))

    def __getitem__(self, name: str) -> "_Node":
        path = f"{self.path}.{printable(name)}".removeprefix(".")
        if name not in self.names():
            raise BadInput(f"{path} is missing")
        return _Node(self.value[name], path)

    def text(self) -> str:
        return printable(self.expect("a string", lambda v: type(v) is str))

    def count(self) -> int:
        what = "a whole number from 1 to 10^18"
        return int(self.expect(what, lambda v: type(v) is int and 1 <= v <= 10**18))

    def share(self) -> float:
        what = "a number from 0 to 1"
        return float(self.expect(what, lambda v: type(v) in (int, float) and 0 <= v <= 1))

    def date(self) -> datetime:
        try:
            date = datetime.fromisoformat(self.text())
        except ValueError:
            date = None
        if date is None or date.tzinfo is None:
            raise BadInput(f"{self.path} must be a time such as 2024-01-31T12:00:00+00:00")
        return date

    def samples(self, least: int) -> list[float]:
        self.expect(f"a list of {least} or more", lambda v: type(v) is list and len(v) >= least)
        return [
            _Node(item, f"{self.path}[{i}]").expect(
                "a number from 0.001 to 10^18",
                lambda v: type(v) in (int, float) and 1e-3 <= v <= 1e18,
            )
            for i, item in enumerate(self.value)
        ]

    def turns(self, baseline: "_Node") -> list[float]:
        """Returns these samples, which must have one for each turn of `baseline`."""
        samples, turns = self.samples(MIN_TURNS), len(baseline.samples(MIN_TURNS))
        if len(samples) != turns:
            raise BadInput(f"{self.path} must have {turns} samples, as {baseline.path} has")
        return samples


def _variants(workload: _Node) -> dict[str, Variant]:
    return {
        name: Variant(
            battles=workload[name]["battles"].count(),
            events=workload[name]["events"].count(),
            signature=workload[name]["signature"].text(),
            ns=workload[name]["ns"].turns(workload["reference"]["ns"]),
        )
        for name in VARIANTS
    }


def _service(samples: _Node) -> dict[str, list[float]]:
    costs = [SERVICE_BASELINE, *SERVICE_COSTS]
    growth = [
        f"{size}_{kind}"
        for pair in GROWTH
        for size in pair
        for kind in ("ns", "idle_kib", "peak_kib")
    ]
    return {name: samples[name].turns(samples[SERVICE_BASELINE]) for name in costs} | {
        name: samples[name].samples(1) for name in growth
    }


def _answer(row: _Node) -> Answer:
    return Answer(
        ns=row["ns"].turns(row["reference_ns"]),
        reference_ns=row["reference_ns"].samples(MIN_TURNS),
        known=row["known"].share() if "known" in row.names() else None,
        budget=row["budget"].count() if "budget" in row.names() else None,
    )


def _answers(rows: _Node) -> dict[str, Answer]:
    return {printable(label): _answer(rows[label]) for label in rows.names()}


def parse(document: Any) -> Run:
    """Validates a result file's JSON. All text in the returned Run is printable."""
    root = _Node(document, "")
    if (found := root["format"].count()) > FORMAT:
        raise BadInput(f"format {found} is newer than this tool's {FORMAT}; use a newer checkout")
    workloads = root["workloads"]
    return Run(
        commit=root["commit"].text(),
        dirty=root["dirty"].expect("true or false", lambda v: type(v) is bool),
        reference=root["reference"].text(),
        date=root["date"].date(),
        compiler=root["compiler"].text(),
        cpu=root["cpu"].text(),
        cores=root["cores"].count(),
        workloads={printable(name): _variants(workloads[name]) for name in workloads.names()},
        matchups=root["service"]["matchups"].count(),
        service=_service(root["service"]["samples"]),
        answers=_answers(root["answers"]) if found > 1 else {},
    )


def _path_error(path: Path, cause: object) -> BadInput:
    return BadInput(f"{printable(str(path), 400)}: {cause}")


def load(path: Path) -> Run:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInput(f"a result file holds at most {MAX_BYTES} bytes")
        # From bytes, json detects UTF-16 and skips a byte order mark.
        return parse(json.loads(data))
    except OSError as error:
        raise _path_error(path, error.strerror) from error
    except (ValueError, RecursionError) as error:
        raise _path_error(path, f"not JSON: {error}") from error
    except BadInput as error:
        raise _path_error(path, error) from error


def load_folder(folder: Path) -> list[Run]:
    """Loads the folder's result files, sorted from the oldest."""
    if not folder.is_dir():
        raise _path_error(folder, "not a folder")
    runs = [load(path) for path in sorted(folder.glob("*.json"))]
    if not runs:
        raise _path_error(folder, "holds no .json file")
    return sorted(runs, key=lambda run: run.date)


def check_writable(path: Path) -> None:
    """Rejects a bad output path early, before a measurement whose result would be lost."""
    if path.exists() and not path.is_file():
        raise _path_error(path, "not a regular file")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise _path_error(path, "its folder is missing or cannot be written")


def write_atomically(path: Path, text: str) -> None:
    check_writable(path)
    target = path.resolve()
    draft = target.with_name(f".bench-{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise _path_error(path, error.strerror) from error
    finally:
        draft.unlink(missing_ok=True)
