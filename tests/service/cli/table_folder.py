"""A folder of tables for a test to edit, and what the program makes of it."""

import contextlib
import csv
import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

KEPT = Path("tests/data/tables/format_1").absolute()


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_rows(path, rows, encoding="utf-8", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


class TablesTest(unittest.TestCase):
    """Each test runs in a folder of its own, with the kept tables in `t`."""

    maxDiff = None

    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))
        self.restore()

    def restore(self):
        shutil.rmtree("t", ignore_errors=True)
        Path("t").mkdir()
        for table in KEPT.iterdir():
            Path("t", table.name).write_bytes(table.read_bytes())

    def succeeds(self, *args):
        done = run(*map(str, args))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def version(self, *args):
        return self.succeeds("catalog", "check", *args)

    def content(self, path):
        self.succeeds("catalog", "export", "--catalog", path, "--out", "all.json")
        return json.loads(Path("all.json").read_text())

    def faults(self, path="t"):
        done = run("catalog", "check", path)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        return [line.removeprefix("lanesim: ") for line in done.stderr.splitlines()]

    def assert_faults(self, *patterns, path="t"):
        faults = self.faults(path)
        self.assertEqual(len(faults), len(patterns), "\n".join(faults))
        for fault, pattern in zip(faults, patterns, strict=True):
            self.assertRegex(fault, "^" + re.escape(pattern).replace(r"\.\.\.", ".*"))

    def change(self, table, row, column, text):
        """`row` counts as a spreadsheet does."""
        rows = read_rows(f"t/{table}.csv")
        rows[row - 1][rows[0].index(column)] = text
        write_rows(f"t/{table}.csv", rows)

    def overlay(self, base="t", **tables):
        Path("o").mkdir(exist_ok=True)
        for name, text in {"settings": f"setting,value\nbase,{base}", **tables}.items():
            Path(f"o/{name}.csv").write_text(text)
        return "o"
