"""Runs the benchmark programs on tiny samples. Nothing here depends on a time."""

import json
import subprocess
import unittest
from pathlib import Path

from bench.report import measure, results
from bench.report.tables import tables

PROGRAMS = Path("bench").absolute()


def run(program, *args):
    return subprocess.run([PROGRAMS / program, *args], capture_output=True, text=True, timeout=120)


class TableTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.result = results.parse(measure.take_samples(PROGRAMS, turns=5, max_decks=3))

    def test_every_variant_plays_every_pair_in_every_turn(self):
        self.assertEqual(tuple(self.result.workloads), measure.WORKLOADS)
        self.assertEqual(self.result.matchups, 9)
        for variants in self.result.workloads.values():
            self.assertEqual({(v.battles, len(v.ns)) for v in variants.values()}, {(9, 5)})

    def test_engines_and_thread_counts_agree_and_workloads_differ(self):
        facts = {
            (workload, variants[name].signature, variants[name].events)
            for workload, variants in self.result.workloads.items()
            for name in ["engine", "two_threads", "reference", "stepping"]
        }
        self.assertEqual(len(facts), 3)
        self.assertEqual(len({signature for _, signature, _ in facts}), 3)

    def test_the_options_are_in_force(self):
        for option in ["fifo", "counter"]:
            workloads = self.result.workloads.values()
            self.assertTrue(any(v[option].signature != v["engine"].signature for v in workloads))

    def test_the_tables_show_the_signatures(self):
        for variants in self.result.workloads.values():
            self.assertIn(variants["engine"].signature, tables(self.result))


class ProgramsTest(unittest.TestCase):
    def test_play_counts_the_battles_that_it_plays(self):
        battles, _, _ = run("play", "early", "--count").stdout.split()
        self.assertEqual(run("play", "early", "1").stdout, f"{battles} battles\n")

    def test_play_refuses_bad_arguments(self):
        for args, cause in [([], "usage"), (["soon", "1"], "soon.json"), (["mid", "0"], "ROUNDS")]:
            result = run("play", *args)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)

    def test_each_kind_of_microbenchmark_runs(self):
        result = run(
            "micro",
            "--benchmark_filter=Queue.*/12|DeckSetUp/mid|Battles/early|Encode<M.*/3",
            "--benchmark_min_time=0.000001",
            "--benchmark_format=json",
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(len(json.loads(result.stdout)["benchmarks"]), 5)
