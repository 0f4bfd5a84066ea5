"""Batches, held against the program's."""

import itertools
import json
import mmap
import pickle

import lanesim
import numpy as np
import numpy.typing
from common import DECKS, GHOSTS, SHARE, GameTest, lists, program, program_json


class BatchTest(GameTest):
    def test_a_million_distinct_battles_add_up_as_the_benchmarks_do(self):
        path = SHARE / "examples/decks/early.json"
        bench = program_json("bench", "--decks", path, "--rounds", 16)
        decks = self.game.read_decks(path)
        pairs = np.tile(np.indices((len(decks), len(decks))).reshape(2, -1).T, (16, 1))
        battles = self.game.simulate(decks, pairs)

        self.assertEqual(len(battles.outcome), 1 << 20)
        self.assertEqual(
            np.bincount(battles.outcome).tolist(),
            [0, bench["wins_a"], bench["wins_b"], bench["draws"]],
        )
        self.assertEqual(battles.duration_ms.sum(dtype=np.int64), bench["total_duration_ms"])
        winners = battles.deck_a[battles.outcome == lanesim.Outcome.A_WINS]
        self.assertEqual(np.bincount(winners, minlength=len(decks)).tolist(), bench["wins_by_deck"])

    def test_every_row_is_the_programs(self):
        decks = json.loads(GHOSTS.read_text())["decks"][:6]
        rules = {"time_limit_ms": 1500, "tie_break": "TIE_BREAK_FIFO"}
        pairs, seeds, counts = [(0, 1), (5, 2), (3, 3)], [5, 2**64 - 2, 2**63], [40, 5, 300]
        matchups = [
            {"deck_a": a, "deck_b": b, "seed": seed, "count": count}
            for (a, b), seed, count in zip(pairs, seeds, counts, strict=True)
        ]
        request = self.new_folder() / "request.json"
        request.write_text(json.dumps({"decks": decks, "matchups": matchups, "rules": rules}))
        results = program_json("batch", request, "--set", "units.*.attack-=30%")["results"]

        game = lanesim.Game(set=["units.*.attack-=30%"])
        battles = game.simulate(decks, pairs, count=counts, seed=seeds, rules=rules)
        expected = [
            (
                index,
                *pairs[index],
                (seeds[index] + number) % 2**64,
                lanesim.Outcome[battle["outcome"].removeprefix("OUTCOME_")],
                lanesim.EndReason[battle["end_reason"].removeprefix("END_REASON_")],
                battle["duration_ms"],
                battle["side_a"]["hp"],
                battle["side_b"]["hp"],
            )
            for index, result in enumerate(results)
            for number, battle in enumerate(result["battles"])
        ]
        self.assertEqual(list(zip(*lists(battles).values(), strict=True)), expected)

        totals = game.totals(decks, pairs, count=counts, seed=seeds, rules=rules)
        sums = ("wins_a", "wins_b", "draws", "total_duration_ms")
        self.assertEqual(
            lists(totals),
            {"matchup": [0, 1, 2], "deck_a": [0, 5, 3], "deck_b": [1, 2, 3]}
            | {"seed": seeds, "battles": counts}
            | {name: [result[name] for result in results] for name in sums},
        )

    def test_the_versions_are_the_programs(self):
        self.assertRegex(
            program("--version"),
            f"lanesim {lanesim.__version__} .* rules version {lanesim.RULES_VERSION}, "
            f"catalog version {self.game.catalog_version}",
        )

    def test_each_column_has_the_type_that_its_class_declares(self):
        for columns in (self.game.simulate(DECKS), self.game.totals(DECKS)):
            self.assertEqual(
                {name: np.typing.NDArray[getattr(columns, name).dtype.type] for name in columns},
                type(columns).__annotations__,
            )
            self.assertFalse(hasattr(columns, "winner"))

    def test_a_copy_keeps_its_type(self):
        battles = self.game.simulate(DECKS)
        copy = battles.copy()
        self.assertIs(type(copy), lanesim.Battles)
        self.assertIs(copy.pop("seed"), battles.seed)

    def test_a_large_column_is_mapped_and_acts_as_any_array(self):
        seeds = self.game.simulate(["boss"], count=1 << 19).seed
        self.assertIsInstance(seeds.base.obj, mmap.mmap)
        seeds += 1
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(seeds)), 1 + np.arange(1 << 19))

    def test_seeds_count_up_through_the_batch(self):
        battles = self.game.simulate(DECKS, [(0, 1), (0, 1)], count=[2, 3], seed=10)
        self.assertEqual(battles.seed.tolist(), [10, 11, 12, 13, 14])

    def test_each_row_of_a_long_list_is_in_its_place(self):
        random = np.random.default_rng(1)
        pairs, counts = random.integers(2, size=(100_000, 2)), random.integers(1, 4, size=100_000)
        battles = self.game.simulate(["one_sin", "boss"], pairs, count=counts, seed=9)
        matchups = np.repeat(np.arange(len(pairs)), counts)
        np.testing.assert_array_equal(battles.matchup, matchups)
        np.testing.assert_array_equal(battles.deck_b, pairs[matchups, 1])
        np.testing.assert_array_equal(battles.seed, 9 + np.arange(len(matchups)))

        seeds = battles.seed[np.cumsum(counts) - counts]
        totals = self.game.totals(["one_sin", "boss"], pairs, count=counts, seed=seeds)
        np.testing.assert_array_equal(totals.seed, seeds)
        durations = np.bincount(matchups, battles.duration_ms)
        np.testing.assert_array_equal(totals.total_duration_ms, durations)

    def test_matchups_may_take_any_form(self):
        pairs = [(0, 0), (0, 1), (1, 0), (1, 1)]
        expected = lists(self.game.simulate(DECKS, pairs, count=50))
        self.assertGreater(len(set(expected["outcome"])), 1)
        for matchups in (
            None,
            itertools.product(range(2), repeat=2),
            np.array(pairs, np.uint8),
            np.array(pairs, ">i4"),
            np.array(pairs, object),
            np.asfortranarray(pairs, np.int32),
            np.repeat(np.array(pairs, np.int32), 2, axis=0)[::2],
        ):
            with self.subTest(matchups):
                played = self.game.simulate(DECKS, matchups, count=np.int16(50))
                self.assertEqual(lists(played), expected)

    def test_threads_change_no_result(self):
        ghosts = self.game.compile(self.game.read_decks(GHOSTS)[:40])
        alone = lists(self.game.simulate(ghosts, count=3, threads=1))
        self.assertEqual(lists(self.game.simulate(ghosts, count=3, threads=5)), alone)

    def test_an_empty_batch_has_empty_columns(self):
        self.assertEqual(self.game.simulate(DECKS, []).outcome.shape, (0,))
        self.assertEqual(self.game.totals([]).wins_a.shape, (0,))

    def test_totals_need_no_room_for_each_battle(self):
        totals = self.game.totals(["one_sin", "boss"], [(0, 1)], count=2**32 - 1)
        self.assertEqual(totals.wins_b.tolist(), [2**32 - 1])
