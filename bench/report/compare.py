"""Compares two runs. Each figure is a ratio to the reference engine in the same turn."""

from collections.abc import Callable
from dataclasses import dataclass

from .estimate import Estimate, cost, ratio, speed
from .results import SERVICE_BASELINE, SERVICE_COSTS, VARIANTS, BadInput, Run
from .tables import battles_text, describe, literal, markdown

JUDGED_VARIANTS = ("engine", "fifo", "counter", "two_threads")
# A smaller change counts as noise. Code layout and other users of the machine can shift a
# whole run, and the run's own samples cannot show that.
LEAST_CHANGE = 1.05


@dataclass(frozen=True)
class Comparison:
    report: str
    warnings: list[str]
    failures: list[str]


def _speeds(run: Run) -> dict[str, Estimate]:
    engine = {
        f"{literal(workload)}: {VARIANTS[name]}": speed(variants[name], variants["reference"])
        for workload, variants in run.workloads.items()
        for name in JUDGED_VARIANTS
    }
    return engine | {
        label: ratio(run.service[SERVICE_BASELINE], run.service[name])
        for name, label in SERVICE_COSTS.items()
    }


def _costs(run: Run) -> dict[str, Estimate]:
    return {literal(label): cost(answer) for label, answer in run.answers.items()}


def _is_below(a: Estimate, b: Estimate) -> bool:
    return a.high < b.low and a.median * LEAST_CHANGE < b.median


def _common_workloads(old: Run, new: Run) -> list[str]:
    common = [workload for workload in new.workloads if workload in old.workloads]
    if not common or any(
        variant.battles != old.workloads[workload][name].battles
        for workload in common
        for name, variant in new.workloads[workload].items()
    ):
        raise BadInput("the two runs played different workloads or numbers of battles")
    return common


def _changed_signatures(old: Run, new: Run) -> list[str]:
    return [
        f"{workload}: {VARIANTS[name]}: the signature changed from {was} to {variant.signature}"
        for workload in _common_workloads(old, new)
        for name, variant in new.workloads[workload].items()
        if (was := old.workloads[workload][name].signature) != variant.signature
    ]


@dataclass(frozen=True)
class _Figures:
    """One kind of figure, which the report gives a table."""

    title: str
    of: Callable[[Run], dict[str, Estimate]]
    text: Callable[[Estimate], str]
    # This is "speed", of which more is better, or "time", of which less is.
    quantity: str

    def _row(self, before: Estimate | None, after: Estimate | None) -> list[str]:
        cells = ["" if figure is None else self.text(figure) for figure in (before, after)]
        if before is None or after is None:
            return [*cells, "", "not in both"]
        fell, rose = ("SLOWER", "faster") if self.quantity == "speed" else ("faster", "SLOWER")
        verdict = rose if _is_below(before, after) else "within noise"
        if _is_below(after, before):
            verdict = fell
        return [*cells, f"{after.median / before.median - 1:+.1%}", verdict]

    def rows(self, old: Run, new: Run) -> list[list[str]]:
        before, after = self.of(old), self.of(new)
        return [
            [label, *self._row(before.get(label), after.get(label))] for label in before | after
        ]


_FIGURES = (
    _Figures("Speed over a reference battle", _speeds, lambda s: s.format(".1f", "x"), "speed"),
    _Figures("Time to an answer, in reference battles", _costs, battles_text, "time"),
)


def compare(old: Run, new: Run) -> Comparison:
    failures = _changed_signatures(old, new)
    warnings = [
        f"the {what} differs ({was}, then {now}), which can move the ratios by itself"
        for what, was, now in [
            ("CPU", old.cpu, new.cpu),
            ("number of cores", old.cores, new.cores),
            ("compiler", old.compiler, new.compiler),
            ("reference engine", old.reference[:7], new.reference[:7]),
        ]
        if was != now
    ]

    signatures = "Signatures CHANGED." if failures else "Signatures are the same."
    parts = [f"Old: {describe(old)}\nNew: {describe(new)}"]
    for figures in _FIGURES:
        if rows := figures.rows(old, new):
            parts.append(markdown([figures.title, "Old", "New", "Change", "Verdict"], rows))
        failures += [
            f"{label}: the {figures.quantity} changed by {change}"
            for label, _, _, change, verdict in rows
            if verdict == "SLOWER"
        ]
    report = "\n\n".join([*parts, signatures])
    return Comparison(report, warnings, failures)
