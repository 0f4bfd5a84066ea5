"""Runs the program's studies and its bots, and finds what budget a stated error needs."""

import json
import resource
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

LEAST_BUDGET = 40_000
MOST_BUDGET = 200 * LEAST_BUDGET
# After this many halvings of a factor of two, the budget is within 4.5% of the least.
HALVINGS = 4
# `experiment` and `tune` report their verdicts in these exit statuses.
VERDICTS = (0, 3, 4)
NUMBER = "units.der_freischutz.attack"


def run(program: Path, *arguments: object) -> tuple[str, float]:
    """Runs a command on one thread. Returns its output, and its CPU time in nanoseconds."""

    def children_ns() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (used.ru_utime + used.ru_stime) * 1e9

    command = [str(word) for word in (program, *arguments, "--threads", 1)]
    before = children_ns()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in VERDICTS:
        raise RuntimeError(f"{' '.join(command)} failed: {done.stderr}")
    return done.stdout, children_ns() - before


def least_budget(suffices: Callable[[int], bool]) -> int:
    """Returns about the smallest budget that suffices, from LEAST_BUDGET up."""
    low = high = LEAST_BUDGET
    while not suffices(high):
        low, high = high, 2 * high
        if high > MOST_BUDGET:
            raise RuntimeError(f"a budget of {low:,} battles does not reach the stated error")
    for _ in range(HALVINGS if low < high else 0):
        middle = round((low * high) ** 0.5)
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high


@dataclass(frozen=True)
class Study:
    name: str
    workload: str
    # The median standard error of the report's estimates must be at most this.
    error: float
    arguments: tuple[object, ...]
    # Picks those estimates from the command's output.
    estimates: Callable[[str], Iterable[Any]]

    def play(self, program: Path, budget: int) -> tuple[float, float]:
        """Returns the median standard error, and the CPU time in nanoseconds."""
        decks = f"examples/decks/{self.workload}.json"
        output, ns = run(program, *self.arguments, "--decks", decks, "--budget", budget)
        errors = [found["std_error"] for found in self.estimates(output) if found.get("std_error")]
        return median(errors or [1.0]), ns


def studies(folder: Path) -> list[Study]:
    """Returns the studies that are timed. They write their reports to `folder`."""

    def values(_: str) -> Iterable[Any]:
        entries = json.loads((folder / "report.json").read_text())["entries"]
        return (entry.get("value_over_replacement", {}) for entry in entries)

    def changes(output: str) -> Iterable[Any]:
        return (score["change"] for score in json.loads(output)["scores"])

    def trials(output: str) -> Iterable[Any]:
        return (trial["estimate"] for trial in json.loads(output)["trials"])

    meta = ("meta", "--out", folder, "--force")
    experiment = ("experiment", "--json", "--set", f"{NUMBER}=120")
    return [
        Study("A meta report", "mid", 0.012, meta, values),
        # In bands of one day, each of these few ghosts would have hardly any opponents.
        Study("A meta report", "ghosts", 0.012, (*meta, "--band-days", 10), values),
        Study("An experiment", "mid", 0.0026, experiment, changes),
        Study("Tuning a number", "mid", 0.025, ("tune", NUMBER, "--json"), trials),
    ]
