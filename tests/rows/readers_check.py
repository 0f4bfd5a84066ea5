"""Loads lanesim's rows into DuckDB and pandas with default options. tools/check-rows runs this."""

import itertools
import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import duckdb
import pandas

LANESIM = os.environ["LANESIM"]
FORMATS = ("csv", "jsonl")
DETAILS = ("DETAIL_TOTALS", "DETAIL_BATTLES", "DETAIL_UNITS")
# This many rows fill DuckDB's sample, and the first block that pandas reads.
LATE = 70_000
WIDE = 2**63
DECK = {"front": [{"unit": "one_sin"}]}
AWKWARD_NAMES = ['a,"b"\nc', "a\r\nb", "a;b|c\td", 'a\\"b', "고독한 덱", " x ", "#1", "'tis", "'a'"]
FORMULAS = ["=1+1", "+a", "-a", "@a"]
NUMBERS = ["7", "007", "-5", "1.50", "1,5", ".5", "1e5", "1_000", "0x1F", " 3 ", "inf", "-Infinity"]
MISSING = ["NA", "N/A", "#N/A", "<NA>", "null", "None", "nan", "1.#IND", " "]
DATES = ["2026-01-02", "01/02/2026", "10:30", "2026-01-02T10:30:00Z", "epoch"]
TYPED_NAMES = [*NUMBERS, *MISSING, *DATES, "true", "F", "yes", "no"]


def load_into_pandas(path):
    # pandas only warns of a column whose type changes between its blocks.
    with warnings.catch_warnings(action="error"):
        return (
            pandas.read_csv(path) if path.suffix == ".csv" else pandas.read_json(path, lines=True)
        )


def columns_in_both(path, column):
    """Returns a column's values as DuckDB reads them, and as pandas does."""
    rows = duckdb.sql(f"SELECT {column} FROM '{path}'").fetchall()
    return [value for (value,) in rows], load_into_pandas(path)[column].tolist()


def types_in_both(path):
    table = duckdb.sql(f"FROM '{path}'")
    # This converts every cell, which fails if one does not fit its column.
    table.aggregate("max(COLUMNS(*))").fetchall()
    return list(map(str, table.types)), list(map(str, load_into_pandas(path).dtypes))


def seed_of(value):
    if isinstance(value, str):
        return int(value, 16 if value.startswith("0x") else 10)
    return value if isinstance(value, int) else f"the float {value}"


class ReadersTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.numbers = itertools.count()

    def write(self, form, *args, stdin="", status=0):
        path = self.folder / f"rows{next(self.numbers)}.{form}"
        with path.open("w") as file:
            command = [LANESIM, *args, "--format", form]
            done = subprocess.run(
                command, input=stdin, stdout=file, stderr=subprocess.PIPE, text=True
            )
        self.assertEqual(done.returncode, status, done.stderr)
        return path

    def batch(self, form, status=0, **request):
        return self.write(form, "batch", "-", stdin=json.dumps(request), status=status)

    def assert_same(self, found, wanted):
        """Compares long lists, for which unittest's own account of a difference takes minutes."""
        self.assertEqual(len(found), len(wanted))
        self.assertEqual(
            [pair for pair in zip(found, wanted, strict=True) if pair[0] != pair[1]][:3], []
        )

    def test_a_late_failure_changes_no_type(self):
        decks = [DECK, {"front": [{"unit": "scarcrow"}]}]
        for form, detail in itertools.product(FORMATS, DETAILS):
            with self.subTest(form=form, detail=detail):
                request = {"decks": decks, "detail": detail}
                good = self.batch(form, matchups=[{}], **request)
                failures = [{"deck_b": 1}, {"deck_a": -1}]
                bad = self.batch(form, status=2, matchups=[{}] * LATE + failures, **request)
                self.assertEqual(types_in_both(bad), types_in_both(good))
                self.assertEqual(set(types_in_both(good)[0]), {"BIGINT", "VARCHAR"})
                for statuses in columns_in_both(bad, "status"):
                    self.assertIn('unknown unit "scarcrow"', statuses[-2])

    def test_seeds_stay_exact(self):
        cases = {
            "past 2^53, late": [(0, LATE), (2**53 + 1, 2), (WIDE - 1, 1)],
            "wide, few": [(2**64 - 2, 4)],
            "wide, last of the sample": [(0, 19_998), (WIDE + 1, 1)],
            "wide, in the sample only": [(0, 19_999), (WIDE + 1, 1), (2**62 + 1, LATE)],
            "wide, late": [(2**62 + 1, LATE), (2**64 - 1, 1)],
            "wide, within a matchup": [(WIDE - LATE, LATE + 2)],
            "wide throughout": [(WIDE + 1, LATE)],
        }
        for form, (case, ranges) in itertools.product(FORMATS, cases.items()):
            with self.subTest(case, form=form):
                matchups = [{"seed": seed, "count": count} for seed, count in ranges]
                path = self.batch(form, decks=[DECK], matchups=matchups)
                wanted = [(seed + i) % 2**64 for seed, count in ranges for i in range(count)]
                for seeds in columns_in_both(path, "seed"):
                    self.assert_same(list(map(seed_of, seeds)), wanted)
                self.assert_same(
                    duckdb.sql(f"SELECT seed::UBIGINT FROM '{path}'").fetchall(),
                    [(seed,) for seed in wanted],
                )

    def check_names(self, form, names, first_count):
        """The first name fills `first_count` rows, and the others one each."""
        path = self.batch(
            form,
            decks=[DECK | {"name": name} for name in names],
            matchups=[{"count": first_count}] + [{"deck_a": i} for i in range(1, len(names))],
        )
        for found in columns_in_both(path, "name_a"):
            if form == "csv":
                found = [name.removeprefix("'") for name in found]
            self.assert_same(found, names[:1] * first_count + names[1:])

    def test_names_stay_text_early_and_late(self):
        names = ["plain", *AWKWARD_NAMES, *FORMULAS, *TYPED_NAMES]
        for form, first_count in itertools.product(FORMATS, (1, LATE)):
            with self.subTest(form=form, first_count=first_count):
                self.check_names(form, names, first_count)

    def test_a_name_stays_text_in_csv_if_it_is_the_only_one(self):
        for name in [*AWKWARD_NAMES, *FORMULAS, *TYPED_NAMES]:
            with self.subTest(name):
                self.check_names("csv", [name], 3)

    def test_the_first_name_in_csv_does_not_decide_how_later_ones_are_read(self):
        for name in ("7", "2026-01-02", "#N/A", "=a(1,2)", "it's", "a\\b"):
            with self.subTest(name):
                self.check_names("csv", [name, *AWKWARD_NAMES], LATE)

    def test_the_days_of_runs(self):
        seed = 2**64 - 1
        frames = []
        for form in FORMATS:
            path = self.write(form, "runs", "--count", "30", "--seed", str(seed))
            self.assertEqual(duckdb.sql(f"FROM '{path}'").select("stand_in").types, ["BOOLEAN"])
            for seeds in columns_in_both(path, "seed"):
                self.assertEqual(set(map(seed_of, seeds)), {seed})
            frames.append(load_into_pandas(path).drop(columns="seed"))
        pandas.testing.assert_frame_equal(*frames)

    def test_ten_million_rows(self):
        ladder, rounds = "examples/decks/early.json", 153
        decks = json.loads(Path(ladder).read_text())["decks"]
        bench = [LANESIM, "bench", "--decks", ladder, "--rounds", str(rounds), "--json"]
        totals = json.loads(subprocess.check_output(bench))
        count, wins, time = (int(totals[key]) for key in ("battles", "wins_a", "total_duration_ms"))
        self.assertGreater(count, 10_000_000)
        wanted = (count, wins, time, count * (count - 1) // 2)
        sums = "count(*), countif(outcome = 'OUTCOME_A_WINS'), sum(duration_ms), sum(seed)"
        for form in FORMATS:
            path = self.batch(form, decks=decks, all_pairs={"rounds": rounds})
            self.assertEqual(duckdb.sql(f"SELECT {sums} FROM '{path}'").fetchone(), wanted)
            # To read this much JSON at once, pandas would need far more memory than CI has.
            frames = (
                [load_into_pandas(path)]
                if form == "csv"
                else pandas.read_json(path, lines=True, chunksize=200_000)
            )
            parts = [
                (len(f), (f.outcome == "OUTCOME_A_WINS").sum(), f.duration_ms.sum(), f.seed.sum())
                for f in frames
            ]
            self.assertEqual(tuple(map(sum, zip(*parts, strict=True))), wanted)
            path.unlink()
