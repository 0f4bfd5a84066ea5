"""Measures the CPU time that the program takes to answer whole questions, on one thread."""

import itertools
import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.report.results import WORKLOADS

from . import requests
from .server import Server, serve
from .studies import Study, least_budget, run, studies

SEEDS = 1000
CERTAIN_SEEDS = 10_000_000
# These decks have no ability and no item, so nothing in their battles is left to chance.
PLAIN_DECKS = [
    {"front": [{"custom": {"hp": hp, "attack": 30, "interval_ms": interval}}] * 6}
    for hp, interval in [(400, 900), (500, 1100)]
]


@dataclass(frozen=True)
class Sizes:
    """Says how much work one turn does."""

    reference_battles: int = 512
    # A batch has this many matchups, and a row of single calls this many calls.
    pairs: int = 128
    runs: int = 120
    # Every study's stated error is multiplied by this.
    error_factor: float = 1


@dataclass(frozen=True)
class Question:
    label: str
    # The time is set against the reference engine's on this workload.
    workload: str
    # Returns the CPU time of one answer in nanoseconds, and what else the row shows.
    ask: Callable[[], tuple[float, dict[str, float]]]


def _pairs(count: int, decks: list[Any]) -> list[dict[str, int]]:
    """Returns random matchups, which are the same in every run."""
    dice = random.Random(1)

    def below(limit: int) -> int:
        # Python promises the same numbers in every version for this method alone.
        return int(dice.random() * limit)

    return [
        {"deck_a": below(len(decks)), "deck_b": below(len(decks)), "seed": below(1 << 32)}
        for _ in range(count)
    ]


def _calls(
    server: Server, method: str, sent: list[bytes], answers: int
) -> Callable[[], tuple[float, dict[str, float]]]:
    """Returns a function that makes these calls one after another, for so many answers in all."""

    def counts() -> tuple[float, float]:
        return server.total("lanesim_battles_total"), server.total("lanesim_known_battles_total")

    def ask() -> tuple[float, dict[str, float]]:
        battles_before, known_before = counts()
        began = server.cpu_ns()
        for request in sent:
            server.start(method, request).result()
        ns = server.cpu_ns() - began
        battles, known = counts()
        return ns / answers, {"known": (known - known_before) / (battles - battles_before)}

    return ask


def _server_questions(server: Server, sizes: Sizes) -> Iterator[Question]:
    totals = {"detail": "DETAIL_TOTALS"}
    certain = requests.batch(
        decks=PLAIN_DECKS, matchups=[{"deck_b": 1, "count": CERTAIN_SEEDS}], **totals
    )
    ask = _calls(server, "BatchSimulate", [certain] * sizes.pairs, sizes.pairs)
    yield Question(f"A call for {CERTAIN_SEEDS:,} seeds of a matchup without chance", "mid", ask)

    decks_of = {workload: requests.decks_of(workload) for workload in WORKLOADS}
    for workload, decks in decks_of.items():
        matchups = [pair | {"count": SEEDS} for pair in _pairs(sizes.pairs, decks)]
        batch = requests.batch(decks=decks, matchups=matchups, **totals)
        ask = _calls(server, "BatchSimulate", [batch], sizes.pairs)
        yield Question(f"{SEEDS:,} seeds of a random pair: {workload}", workload, ask)
    single_calls = [
        ("Odds", "to 1 point or exact", requests.odds),
        ("Simulate", "with its replay", requests.match),
    ]
    for (method, terms, request), workload in itertools.product(single_calls, ("mid", "ghosts")):
        decks = decks_of[workload]
        sent = [
            request(decks[pair["deck_a"]], decks[pair["deck_b"]], seed=pair["seed"])
            for pair in _pairs(sizes.pairs, decks)
        ]
        ask = _calls(server, method, sent, sizes.pairs)
        yield Question(f"A call of {method}, {terms}: {workload}", workload, ask)


def _study_question(program: Path, study: Study, sizes: Sizes) -> Question:
    error = study.error * sizes.error_factor
    budget = least_budget(lambda tried: study.play(program, tried)[0] <= error)
    return Question(
        f"{study.name}, to a standard error of {100 * error:g}%: {study.workload}",
        study.workload,
        lambda: (study.play(program, budget)[1], {"budget": budget}),
    )


def _runs_question(program: Path, sizes: Sizes) -> Question:
    def ask() -> tuple[float, dict[str, float]]:
        return run(program, "runs", "--json", "--count", sizes.runs)[1], {}

    return Question(f"A report on {sizes.runs:,} runs of all the bots", "ghosts", ask)


def take_samples(program: Path, reference: Path, turns: int, sizes: Sizes) -> dict[str, Any]:
    """Returns a result file's `answers`. `reference` is the path of //bench:reference_time."""
    with tempfile.TemporaryDirectory() as folder, serve(program, "--threads", 1) as server:
        questions = list(_server_questions(server, sizes))
        # The server's first calls also pay for what it builds only once.
        for question in questions:
            question.ask()
        questions += [_study_question(program, study, sizes) for study in studies(Path(folder))]
        questions.append(_runs_question(program, sizes))

        rows: dict[str, Any] = {q.label: {"ns": [], "reference_ns": []} for q in questions}
        for _ in range(turns):
            timed = subprocess.check_output([reference, str(sizes.reference_battles)])
            reference_ns = json.loads(timed)
            for question in questions:
                ns, facts = question.ask()
                row = rows[question.label]
                row["ns"].append(round(ns))
                row["reference_ns"].append(reference_ns[question.workload])
                row |= facts
    return rows
