"""Runs the measurement of rows on a tiny sample. Nothing here depends on a time."""

import os
import re
import unittest
from pathlib import Path

from bench.report.rows import Sizes, rows_tables


class RowsTest(unittest.TestCase):
    def test_every_variant_is_measured_and_writes_its_rows(self):
        sizes = Sizes(decks=3, turns=1, early_rounds=1, late_rounds=1, long_rounds=2)
        text = rows_tables(Path(os.environ["LANESIM"]), sizes)
        found = re.findall(r"(?m)^\| (?:early|late) +\|[^|]*\|[^|]*\| +([\d,]+) \|", text)
        bytes_per_battle = [int(size.replace(",", "")) for size in found]
        self.assertEqual(len(set(bytes_per_battle)), 8)
        self.assertGreater(min(bytes_per_battle), 50)
        self.assertIn("| 18 battles", text)
