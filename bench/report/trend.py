"""Charts several runs in SVG: the engine's speed over the reference engine, by workload."""

import itertools
import math
from dataclasses import dataclass
from xml.etree import ElementTree as xml

from .estimate import Estimate, speed
from .results import Run

WIDTH, HEIGHT = 900, 460
LEFT, RIGHT, TOP, BOTTOM = 60, 880, 90, 400
MAX_LABELS = 10
# These are from Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
GRID = "#dddddd"


@dataclass(frozen=True)
class _Axes:
    runs: int
    tick: float
    ticks: int

    @staticmethod
    def fitting(runs: int, highest: float) -> "_Axes":
        power = 10.0 ** math.floor(math.log10(highest / 6))
        tick = next(power * m for m in (1, 2, 5, 10, 20) if power * m * 6 >= highest)
        return _Axes(runs, tick, math.ceil(highest / tick))

    def x(self, run: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (run + 0.5) / self.runs, 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / (self.tick * self.ticks), 1)


def _add(parent: xml.Element, tag: str, text: str = "", **attributes: object) -> xml.Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = xml.SubElement(parent, tag, named)
    element.text = text
    return element


def _draw_axes(svg: xml.Element, axes: _Axes, runs: list[Run]) -> None:
    for value in (axes.tick * i for i in range(axes.ticks + 1)):
        y = axes.y(value)
        _add(svg, "line", x1=LEFT, x2=RIGHT, y1=y, y2=y, stroke=GRID)
        _add(svg, "text", f"{value:g}x", x=LEFT - 8, y=y + 4, text_anchor="end")
    for i in range(len(runs) - 1, -1, -math.ceil(len(runs) / MAX_LABELS)):
        for line, label in enumerate([runs[i].revision(), f"{runs[i].date:%Y-%m-%d}"]):
            _add(svg, "text", label, x=axes.x(i), y=BOTTOM + 20 + 16 * line, text_anchor="middle")
    machines = [(run.cpu, run.cores, run.compiler, run.reference) for run in runs]
    for i, (before, after) in enumerate(itertools.pairwise(machines)):
        if before != after:
            x = axes.x(i + 0.5)
            _add(svg, "line", x1=x, x2=x, y1=TOP, y2=BOTTOM, stroke="gray", stroke_dasharray="4 4")


def _draw_series(
    svg: xml.Element, axes: _Axes, runs: list[Run], workload: str, colour: str
) -> None:
    speeds = _speeds(runs, workload)
    points = " ".join(f"{axes.x(i)},{axes.y(s.median)}" for i, s in speeds.items())
    _add(svg, "polyline", points=points, fill="none", stroke=colour, stroke_width=2)
    previous = None
    for i, times in speeds.items():
        run, x = runs[i], axes.x(i)
        signature = run.workloads[workload]["engine"].signature
        fill = colour if previous in (None, signature) else "white"
        previous = signature
        _add(svg, "line", x1=x, x2=x, y1=axes.y(times.low), y2=axes.y(times.high), stroke=colour)
        dot = _add(svg, "circle", cx=x, cy=axes.y(times.median), r=4, fill=fill, stroke=colour)
        tip = f"{workload} at {run.revision()}: {times.format('.1f', 'x')}"
        _add(dot, "title", f"{tip}; {run.cpu}; {run.compiler}")


def _speeds(runs: list[Run], workload: str) -> dict[int, Estimate]:
    return {
        i: speed(variants["engine"], variants["reference"])
        for i, run in enumerate(runs)
        if (variants := run.workloads.get(workload))
    }


def chart(runs: list[Run]) -> str:
    """Returns the chart. `runs` must not be empty, and must have the oldest first."""
    workloads = list(dict.fromkeys(name for run in runs for name in run.workloads))
    highest = max(s.high for name in workloads for s in _speeds(runs, name).values())
    axes = _Axes.fitting(len(runs), highest)

    svg = xml.Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": str(WIDTH),
            "height": str(HEIGHT),
            "viewBox": f"0 0 {WIDTH} {HEIGHT}",
            "font-family": "sans-serif",
            "font-size": "12",
        },
    )
    title = "Battles per second on one thread, over the reference engine's"
    key = (
        "Bars: 95% interval. Hollow: the signature changed. "
        "Dashed: another machine, compiler or reference. +: uncommitted changes."
    )
    _add(svg, "title", title)
    _add(svg, "rect", width=WIDTH, height=HEIGHT, fill="white")
    _add(svg, "text", title, x=LEFT, y=28, font_size=16)
    _add(svg, "text", key, x=LEFT, y=48, fill="#555555")
    _draw_axes(svg, axes, runs)
    for i, (workload, colour) in enumerate(zip(workloads, itertools.cycle(COLOURS))):
        _add(svg, "rect", x=LEFT + 90 * i, y=65, width=16, height=4, fill=colour)
        _add(svg, "text", workload, x=LEFT + 90 * i + 22, y=71)
        _draw_series(svg, axes, runs, workload, colour)
    return xml.tostring(svg, encoding="unicode") + "\n"
