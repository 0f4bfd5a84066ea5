"""Formats a run as the Markdown tables of docs/benchmarks.md."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from .estimate import Estimate, cost, estimate, ratio, speed
from .results import GROWTH, SERVICE_BASELINE, SERVICE_COSTS, VARIANTS, Answer, Run, Variant


def literal(text: str) -> str:
    """Escapes text from a result file, so that Markdown shows it literally."""
    return re.sub(r"([\\`*_|<>\[\]&])", r"\\\1", text)


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """Formats a padded table. The first `labels` columns align left, and the others right."""
    lines = [header, *rows]
    widths = [max(len(cell) for cell in column) for column in zip(*lines, strict=True)]
    rule = ["-" * w if i < labels else "-" * (w - 1) + ":" for i, w in enumerate(widths)]
    lines.insert(1, rule)

    def render(cells: Sequence[str]) -> str:
        padded = (
            c.ljust(widths[i]) if i < labels else c.rjust(widths[i]) for i, c in enumerate(cells)
        )
        return f"| {' | '.join(padded)} |"

    return "\n".join(render(cells) for cells in lines)


def describe(run: Run) -> str:
    return literal(
        f"Commit {run.commit[:7]}{' with uncommitted changes' if run.dirty else ''}, "
        f"{run.date:%Y-%m-%d}, {run.compiler}, {run.cpu}, {run.cores} cores, "
        f"{len(run.service[SERVICE_BASELINE])} turns."
    )


def _variant_row(variant: Variant, reference: Variant) -> list[str]:
    ns = median(variant.ns)
    times = speed(variant, reference).median
    return [
        f"{variant.battles:,}",
        f"{variant.battles / ns * 1e9:,.0f}",
        f"{ns / variant.events:,.1f}",
        f"{variant.events / variant.battles:.1f}",
        f"{times:.1f}x" if times >= 1 else f"{times:.2g}x",
        literal(variant.signature),
    ]


def _engine_table(run: Run) -> str:
    header = ["Workload", "Variant", "Sample", "Battles/s", "ns/event", "Events/battle"]
    rows = (
        [literal(workload), label, *_variant_row(variants[name], variants["reference"])]
        for workload, variants in run.workloads.items()
        for name, label in VARIANTS.items()
    )
    return markdown([*header, "Over reference", "Signature"], rows, labels=2)


def _options_table(run: Run) -> str:
    rows = (
        [
            literal(workload),
            speed(variants["engine"], variants["fifo"]).format(".2f", "x"),
            speed(variants["engine"], variants["counter"]).format(".2f", "x"),
            speed(variants["two_threads"], variants["engine"]).format(".2f", "x"),
        ]
        for workload, variants in run.workloads.items()
    )
    return markdown(
        ["Workload", "Time with FIFO", "Time in counter mode", "Two threads over one"], rows
    )


def _costs_table(run: Run) -> str:
    rows = (
        [
            label,
            estimate(run.service[name]).format(",.0f"),
            f"{ratio(run.service[name], run.service[SERVICE_BASELINE]).median:.2%}",
        ]
        for name, label in SERVICE_COSTS.items()
    )
    return markdown(
        [f"Service, {run.matchups:,} mid matchups", "ns", "Of a reference battle"], rows
    )


def _growth_row(run: Run, sizes: tuple[str, str]) -> list[str]:
    def medians(kind: str, unit: float) -> list[float]:
        return [median(run.service[f"{size}_{kind}"]) / unit for size in sizes]

    def change(before: float, after: float) -> str:
        return f"{before:,.1f} to {after:,.1f} ({after / before:.2f}x)"

    return [
        change(*medians("ns", 1e6)),
        change(*medians("peak_kib", 1024)),
        f"{medians('idle_kib', 1024)[0]:.1f}",
    ]


def _growth_table(run: Run) -> str:
    rows = ([label, *_growth_row(run, sizes)] for sizes, label in GROWTH.items())
    return markdown(
        ["Growth", "Server CPU, ms", "Server's peak, MiB", "Before the call, MiB"], rows
    )


def battles_text(battles: Estimate) -> str:
    """Formats a number of the reference engine's battles, with a decimal only if it is small."""
    return battles.format(",.1f" if battles.median < 100 else ",.0f")


def _time_text(ns: float) -> str:
    if ns < 1e6:
        return f"{ns / 1e3:.0f} µs"
    return f"{ns / 1e6:.1f} ms" if ns < 1e8 else f"{ns / 1e9:.2f} s"


def _answer_row(answer: Answer) -> list[str]:
    return [
        _time_text(median(answer.ns)),
        battles_text(cost(answer)),
        "" if answer.known is None else f"{answer.known:.1%}",
        "" if answer.budget is None else f"{answer.budget:,}",
    ]


def _answers_table(run: Run) -> str:
    rows = ([literal(label), *_answer_row(answer)] for label, answer in run.answers.items())
    header = ["Time to an answer", "CPU time", "In reference battles", "Results known", "Budget"]
    return markdown(header, rows)


def tables(run: Run) -> str:
    return "\n\n".join(
        [
            describe(run),
            _engine_table(run),
            "Sample is the battles in a turn: fewer for the reference engine and the stepping "
            "loop, which\nagree with the engine on theirs. Ranges below are 95% intervals of the "
            "median.",
            _options_table(run),
            _costs_table(run),
            _growth_table(run),
            _answers_table(run),
        ]
    )
