"""Runs the benchmark programs on tiny samples. Nothing here depends on a time."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from bench.report import measure, results
from bench.report.tables import tables
from bench.service import answers, callers, figures, requests, studies
from bench.service.server import serve

PROGRAMS = Path("bench").absolute()


def run(program, *args):
    return subprocess.run([PROGRAMS / program, *args], capture_output=True, text=True, timeout=120)


class TableTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        document = measure.take_samples(PROGRAMS, turns=5, max_decks=3)
        sizes = answers.Sizes(reference_battles=2, pairs=4, runs=6, error_factor=100)
        program = Path(os.environ["LANESIM"])
        rows = answers.take_samples(program, PROGRAMS / "reference_time", 1, sizes)
        # One turn is enough to run everything, but a result file needs five.
        for row in rows.values():
            row["ns"] *= 5
            row["reference_ns"] *= 5
        cls.result = results.parse(document | {"answers": rows})

    def answer(self, part):
        (found,) = (answer for label, answer in self.result.answers.items() if part in label)
        return found

    def test_every_variant_plays_every_pair_in_every_turn(self):
        self.assertEqual(tuple(self.result.workloads), results.WORKLOADS)
        self.assertEqual(self.result.matchups, 9)
        for variants in self.result.workloads.values():
            self.assertEqual({(v.battles, len(v.ns)) for v in variants.values()}, {(9, 5)})

    def test_engines_and_thread_counts_agree_and_workloads_differ(self):
        facts = {
            (workload, variants[name].signature, variants[name].events)
            for workload, variants in self.result.workloads.items()
            for name in ["engine", "two_threads", "reference", "stepping"]
        }
        self.assertEqual(len(facts), 4)
        self.assertEqual(len({signature for _, signature, _ in facts}), 4)

    def test_the_options_are_in_force(self):
        for option in ["fifo", "counter"]:
            workloads = self.result.workloads.values()
            self.assertTrue(any(v[option].signature != v["engine"].signature for v in workloads))

    def test_the_tables_show_the_signatures(self):
        for variants in self.result.workloads.values():
            self.assertIn(variants["engine"].signature, tables(self.result))

    def test_known_results_are_counted_for_each_answer_apart(self):
        self.assertGreater(self.answer("without chance").known, 0.9999)
        self.assertGreater(self.answer("pair: early").known, self.answer("pair: late").known)
        self.assertEqual(self.answer("replay: mid").known, 0)

    def test_the_tables_show_every_answer(self):
        self.assertEqual(self.answer("An experiment").budget, studies.LEAST_BUDGET)
        self.assertEqual(len(self.result.answers), 14)
        for label in self.result.answers:
            self.assertIn(label, tables(self.result))


class LongCallsTest(unittest.TestCase):
    def test_the_server_takes_each_and_begins_to_play_it(self):
        for request in [requests.nightly, requests.longest, requests.most_decks]:
            with self.subTest(request.__name__), serve(Path(os.environ["LANESIM"])) as server:
                call = server.start("BatchSimulate", request(), 250)
                while server.total(figures.PLAYED) < 20 and not call.done():
                    pass
                self.assertTrue(call.cancel(), call.code())


class CallersTest(unittest.TestCase):
    def test_every_row_is_measured_and_judged(self):
        sizes = callers.Sizes(warm_up_ms=0, bulk_ms=200, steps_ms=300, players=20)
        shares, steps = callers.callers(Path(os.environ["LANESIM"]), sizes).split("\n\n")
        rows = shares.splitlines()[2:] + steps.splitlines()[2:]
        self.assertEqual(len(rows), 10)
        for row in rows:
            self.assertRegex(row, r" (met|missed|flood too weak) \|$")
        self.assertRegex(steps, r"Runs: all steps +\| short batches +\| +[\d.]+ \| +300 \|")

    def test_a_target_is_met_only_beside_a_full_flood(self):
        cases = [(True, None), (True, 9.5), (False, 10), (True, 8)]
        found = [callers.verdict(*case) for case in cases]
        self.assertEqual(found, ["met", "met", "missed", "flood too weak"])


class BudgetTest(unittest.TestCase):
    def test_the_budget_suffices_and_is_near_the_least(self):
        for least in [40_000, 40_001, 123_456, 640_000, 5_000_000]:
            found = studies.least_budget(lambda budget, least=least: budget >= least)
            self.assertTrue(least <= found <= 1.045 * least, (least, found))

    def test_an_error_out_of_reach_ends_the_search(self):
        with self.assertRaisesRegex(RuntimeError, "does not reach the stated error"):
            studies.least_budget(lambda _: False)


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
