"""Compares two runs. Each figure is a ratio to the reference engine in the same turn."""

from dataclasses import dataclass

from .estimate import Estimate, ratio, speed
from .results import SERVICE_BASELINE, SERVICE_COSTS, VARIANTS, BadInput, Run
from .tables import describe, literal, markdown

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


def _is_below(a: Estimate, b: Estimate) -> bool:
    return a.high < b.low and a.median * LEAST_CHANGE < b.median


def _sample_sizes(run: Run) -> dict[tuple[str, str], int]:
    return {
        (workload, name): variant.battles
        for workload, variants in run.workloads.items()
        for name, variant in variants.items()
    }


def _changed_signatures(old: Run, new: Run) -> list[str]:
    return [
        f"{workload}: {VARIANTS[name]}: the signature changed from {was} to {variant.signature}"
        for workload, variants in new.workloads.items()
        for name, variant in variants.items()
        if (was := old.workloads[workload][name].signature) != variant.signature
    ]


def compare(old: Run, new: Run) -> Comparison:
    if _sample_sizes(old) != _sample_sizes(new):
        raise BadInput("the two runs played different workloads or numbers of battles")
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

    failures = _changed_signatures(old, new)
    signatures = "Signatures CHANGED." if failures else "Signatures are the same."
    rows = []
    new_speeds = _speeds(new)
    for label, before in _speeds(old).items():
        after = new_speeds[label]
        change = f"{after.median / before.median - 1:+.1%}"
        verdict = "faster" if _is_below(before, after) else "within noise"
        if _is_below(after, before):
            verdict = "SLOWER"
            failures.append(f"{label}: the speed changed by {change}")
        rows.append([label, before.format(".1f", "x"), after.format(".1f", "x"), change, verdict])
    table = markdown(["Speed over a reference battle", "Old", "New", "Change", "Verdict"], rows)
    report = f"Old: {describe(old)}\nNew: {describe(new)}\n\n{table}\n\n{signatures}"
    return Comparison(report, warnings, failures)
