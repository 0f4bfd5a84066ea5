"""Measures what `lanesim batch --format` costs, beside the battles that it prints."""

import itertools
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .estimate import ratio
from .measure import ROOT, Failed
from .tables import markdown

FORMATS = ("csv", "jsonl")
DETAILS = ("DETAIL_BATTLES", "DETAIL_UNITS")
# These decks involve no chance, so all but two of their battles have a known result.
CERTAIN_DECKS = [{"front": [{"unit": "one_sin"}] * 3}, {"front": [{"unit": "scarecrow"}] * 3}]


@dataclass(frozen=True)
class Sizes:
    """In a round, each ordered pair of the decks plays once."""

    decks: int = 256
    turns: int = 5
    # A turn is long enough that starting the program is about 5% of it.
    early_rounds: int = 16
    late_rounds: int = 4
    long_rounds: int = 153


@dataclass(frozen=True)
class Usage:
    """What one command took. The time is its CPU time, kernel included."""

    seconds: float
    peak_mib: float
    file_bytes: int


def _run(command: list[object], document: Any, to_file: bool = False) -> Usage:
    """Runs a command on one thread, with `document` as JSON on its standard input."""
    words = [str(word) for word in [*command, "--threads", 1]]
    with (
        tempfile.TemporaryFile() if to_file else open(os.devnull, "wb") as output,
        tempfile.TemporaryFile("w+") as source,
    ):
        json.dump(document, source)
        source.seek(0)
        with subprocess.Popen(words, stdin=source, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise Failed(f"{words[0]} ended with status {os.waitstatus_to_exitcode(status)}")
        size = os.fstat(output.fileno()).st_size
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, size)


def _decks(workload: str, sizes: Sizes) -> Any:
    file = json.loads((ROOT / "examples" / "decks" / f"{workload}.json").read_text())
    return file["decks"][: sizes.decks]


def _battles_alone(program: Path, decks: Any, rounds: int) -> Usage:
    """Plays the battles of `all_pairs` at DETAIL_TOTALS, and prints nothing of them."""
    return _run([program, "bench", "--decks", "-", "--rounds", rounds, "--json"], {"decks": decks})


def _rows(program: Path, request: Any, form: str, to_file: bool = False) -> Usage:
    return _run([program, "batch", "-", "--format", form], request, to_file)


def _cost_rows(program: Path, workload: str, rounds: int, sizes: Sizes) -> list[list[str]]:
    decks = _decks(workload, sizes)
    request = {"decks": decks, "all_pairs": {"rounds": rounds}}
    variants = list(itertools.product(DETAILS, FORMATS))
    alone: list[float] = []
    samples: dict[tuple[str, str, bool], list[Usage]] = {}
    for _ in range(sizes.turns):
        alone.append(_battles_alone(program, decks, rounds).seconds)
        for (detail, form), to_file in itertools.product(variants, (False, True)):
            usage = _rows(program, request | {"detail": detail}, form, to_file)
            samples.setdefault((detail, form, to_file), []).append(usage)

    battles = rounds * len(decks) ** 2
    rows = []
    for detail, form in variants:
        discarded, stored = samples[detail, form, False], samples[detail, form, True]
        ratios = [ratio([u.seconds for u in usages], alone) for usages in (discarded, stored)]
        size = f"{stored[0].file_bytes / battles:,.0f}"
        rows.append([workload, f"`{detail}`", form, size, *(r.format(".2f", "x") for r in ratios)])
    return rows


def _cost_table(program: Path, sizes: Sizes) -> str:
    header = ["Workload", "Detail", "Format", "Bytes/battle", "To /dev/null", "To a file"]
    early = _cost_rows(program, "early", sizes.early_rounds, sizes)
    late = _cost_rows(program, "late", sizes.late_rounds, sizes)
    return markdown(header, early + late, labels=3)


def _long_table(program: Path, sizes: Sizes) -> str:
    decks = _decks("early", sizes)
    battles = sizes.long_rounds * len(decks) ** 2
    distinct = {"decks": decks, "all_pairs": {"rounds": sizes.long_rounds}}
    known = {"decks": CERTAIN_DECKS, "matchups": [{"deck_b": 1, "count": battles}]}
    usages = {"Early battles alone": _battles_alone(program, decks, sizes.long_rounds)}
    for form in FORMATS:
        usages[f"Their rows, {form}"] = _rows(program, distinct, form, to_file=True)
    usages["Known results alone"] = _rows(program, known | {"detail": "DETAIL_TOTALS"}, "csv")
    for form in FORMATS:
        usages[f"Known results' rows, {form}"] = _rows(program, known, form, to_file=True)
    usages["One round's rows, jsonl"] = _rows(
        program, distinct | {"all_pairs": {}}, "jsonl", to_file=True
    )
    rows = [
        [label, f"{usage.seconds:.2f}", f"{usage.peak_mib:.1f}", f"{usage.file_bytes / 1e6:,.0f}"]
        for label, usage in usages.items()
    ]
    return markdown([f"{battles:,} battles", "CPU seconds", "Peak MiB", "File, MB"], rows)


def rows_tables(program: Path, sizes: Sizes) -> str:
    return f"{_cost_table(program, sizes)}\n\n{_long_table(program, sizes)}"
