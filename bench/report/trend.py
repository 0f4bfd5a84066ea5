"""Charts several runs in SVG: the engine's speed by workload, and each time to an answer."""

import itertools
import math
from dataclasses import dataclass
from xml.etree import ElementTree as xml

from .estimate import Estimate, cost, speed
from .results import Run
from .tables import battles_text

WIDTH = 900
LEFT = 60
# The engine's chart takes this much at the top. Below it, each answer has a small chart.
ENGINE_HEIGHT = 460
ANSWER_COLUMNS, ANSWER_HEIGHT = 2, 170
# These are from Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
GRID = "#dddddd"


@dataclass(frozen=True)
class _Box:
    left: float
    right: float
    top: float
    bottom: float
    # The axes have at most this many ticks above 0, and labels of runs.
    ticks: int
    labels: int


@dataclass(frozen=True)
class _Axes:
    box: _Box
    runs: int
    tick: float
    ticks: int

    @staticmethod
    def fitting(box: _Box, runs: int, highest: float) -> "_Axes":
        power = 10.0 ** math.floor(math.log10(highest / box.ticks))
        tick = next(power * m for m in (1, 2, 5, 10, 20) if power * m * box.ticks >= highest)
        return _Axes(box, runs, tick, math.ceil(highest / tick))

    def x(self, run: float) -> float:
        return round(self.box.left + (self.box.right - self.box.left) * (run + 0.5) / self.runs, 1)

    def y(self, value: float) -> float:
        share = value / (self.tick * self.ticks)
        return round(self.box.bottom - (self.box.bottom - self.box.top) * share, 1)


@dataclass(frozen=True)
class _Point:
    figure: Estimate
    # The tip says what the figure is, when the pointer rests on it.
    tip: str
    signature: str = ""


def _add(parent: xml.Element, tag: str, text: str = "", **attributes: object) -> xml.Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = xml.SubElement(parent, tag, named)
    element.text = text
    return element


def _draw_axes(svg: xml.Element, axes: _Axes, runs: list[Run], unit: str) -> None:
    box = axes.box
    for value in (axes.tick * i for i in range(axes.ticks + 1)):
        y = axes.y(value)
        _add(svg, "line", x1=box.left, x2=box.right, y1=y, y2=y, stroke=GRID)
        _add(svg, "text", f"{value:,g}{unit}", x=box.left - 8, y=y + 4, text_anchor="end")
    for i in range(len(runs) - 1, -1, -math.ceil(len(runs) / box.labels)):
        for line, label in enumerate([runs[i].revision(), f"{runs[i].date:%Y-%m-%d}"]):
            y = box.bottom + 20 + 16 * line
            _add(svg, "text", label, x=axes.x(i), y=y, text_anchor="middle")
    machines = [(run.cpu, run.cores, run.compiler, run.reference) for run in runs]
    for i, (before, after) in enumerate(itertools.pairwise(machines)):
        if before != after:
            x = axes.x(i + 0.5)
            dashes = {"stroke": "gray", "stroke_dasharray": "4 4"}
            _add(svg, "line", x1=x, x2=x, y1=box.top, y2=box.bottom, **dashes)


def _draw_series(
    svg: xml.Element, axes: _Axes, runs: list[Run], points: dict[int, _Point], colour: str
) -> None:
    line = " ".join(f"{axes.x(i)},{axes.y(point.figure.median)}" for i, point in points.items())
    _add(svg, "polyline", points=line, fill="none", stroke=colour, stroke_width=2)
    previous = None
    for i, point in points.items():
        x, figure = axes.x(i), point.figure
        fill = colour if previous in (None, point.signature) else "white"
        previous = point.signature
        _add(svg, "line", x1=x, x2=x, y1=axes.y(figure.low), y2=axes.y(figure.high), stroke=colour)
        dot = _add(svg, "circle", cx=x, cy=axes.y(figure.median), r=4, fill=fill, stroke=colour)
        _add(dot, "title", f"{point.tip}; {runs[i].cpu}; {runs[i].compiler}")


def _speeds(runs: list[Run], workload: str) -> dict[int, _Point]:
    points = {}
    for i, run in enumerate(runs):
        if variants := run.workloads.get(workload):
            times = speed(variants["engine"], variants["reference"])
            tip = f"{workload} at {run.revision()}: {times.format('.1f', 'x')}"
            points[i] = _Point(times, tip, variants["engine"].signature)
    return points


def _draw_engine(svg: xml.Element, runs: list[Run]) -> None:
    workloads = dict.fromkeys(name for run in runs for name in run.workloads)
    series = {name: _speeds(runs, name) for name in workloads}
    highest = max(point.figure.high for points in series.values() for point in points.values())
    box = _Box(LEFT, WIDTH - 20, 90, ENGINE_HEIGHT - 60, ticks=6, labels=10)
    axes = _Axes.fitting(box, len(runs), highest)
    _draw_axes(svg, axes, runs, "x")
    for i, (workload, colour) in enumerate(zip(series, itertools.cycle(COLOURS))):
        _add(svg, "rect", x=LEFT + 90 * i, y=65, width=16, height=4, fill=colour)
        _add(svg, "text", workload, x=LEFT + 90 * i + 22, y=71)
        _draw_series(svg, axes, runs, series[workload], colour)


def _draw_answer(svg: xml.Element, runs: list[Run], label: str, place: int) -> None:
    points = {}
    for i, run in enumerate(runs):
        if answer := run.answers.get(label):
            battles = cost(answer)
            points[i] = _Point(battles, f"{label} at {run.revision()}: {battles_text(battles)}")
    row, column = divmod(place, ANSWER_COLUMNS)
    width = WIDTH / ANSWER_COLUMNS
    left, top = LEFT + width * column, ENGINE_HEIGHT + 60 + ANSWER_HEIGHT * row
    box = _Box(left, width * (column + 1) - 20, top, top + ANSWER_HEIGHT - 80, ticks=3, labels=4)
    axes = _Axes.fitting(box, len(runs), max(point.figure.high for point in points.values()))
    _add(svg, "text", label, x=left, y=top - 12)
    _draw_axes(svg, axes, runs, "")
    _draw_series(svg, axes, runs, points, COLOURS[0])


def chart(runs: list[Run]) -> str:
    """Returns the chart. `runs` must not be empty, and must have the oldest first."""
    answers = list(dict.fromkeys(label for run in runs for label in run.answers))
    rows = math.ceil(len(answers) / ANSWER_COLUMNS)
    height = ENGINE_HEIGHT + (30 + ANSWER_HEIGHT * rows if answers else 0)
    svg = xml.Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": str(WIDTH),
            "height": str(height),
            "viewBox": f"0 0 {WIDTH} {height}",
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
    _add(svg, "rect", width=WIDTH, height=height, fill="white")
    _add(svg, "text", title, x=LEFT, y=28, font_size=16)
    _add(svg, "text", key, x=LEFT, y=48, fill="#555555")
    _draw_engine(svg, runs)
    if answers:
        heading = "Time to an answer, in battles of the reference engine. Lower is better."
        _add(svg, "text", heading, x=LEFT, y=ENGINE_HEIGHT + 16, font_size=16)
    for place, label in enumerate(answers):
        _draw_answer(svg, runs, label, place)
    return xml.tostring(svg, encoding="unicode") + "\n"
