"""Estimates medians and their confidence intervals, without assuming a distribution."""

import statistics
from dataclasses import dataclass

from .results import Answer, Variant


@dataclass(frozen=True)
class Estimate:
    """A median, and the interval that holds the true one with 95% confidence."""

    median: float
    low: float
    high: float

    def format(self, spec: str, unit: str = "") -> str:
        return f"{self.median:{spec}}{unit} ({self.low:{spec}} to {self.high:{spec}})"


def estimate(samples: list[float]) -> Estimate:
    """Estimates the median. Five samples or fewer give their whole range: 94% sure for five."""
    ordered = sorted(samples)
    n = len(ordered)
    # The number of samples below the true median is binomial. Drop samples from
    # each end while the chance of so few on that side stays within 1 in 40.
    dropped, ways, tail = 0, n, 1 + n
    while 40 * tail <= 1 << n:
        dropped += 1
        ways = ways * (n - dropped) // (dropped + 1)
        tail += ways
    return Estimate(statistics.median(ordered), ordered[dropped], ordered[-1 - dropped])


def ratio(above: list[float], below: list[float]) -> Estimate:
    """Estimates a ratio turn by turn, so that whatever slowed a whole turn cancels out."""
    return estimate([a / b for a, b in zip(above, below, strict=True)])


def speed(variant: Variant, baseline: Variant) -> Estimate:
    """Estimates how many battles `variant` plays while `baseline` plays one."""
    return ratio(baseline.ns_per_battle(), variant.ns_per_battle())


def cost(answer: Answer) -> Estimate:
    """Estimates how many battles the reference engine plays in the time of one answer."""
    return ratio(answer.ns, answer.reference_ns)
