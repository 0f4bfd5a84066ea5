"""Results as DataFrames."""

import lanesim
import pandas
from common import DECKS, GameTest


class PandasTest(GameTest):
    def test_a_column_for_each_field(self):
        game = lanesim.Game(set={"units.der_freischutz.attack": 140})
        results = game.simulate(
            ["one_sin / scarecrow", "big_bird / - / red_shoes"], [(0, 1)], count=1000
        )
        frame = pandas.DataFrame(results)
        self.assertEqual(
            " ".join(frame.columns),
            "matchup deck_a deck_b seed outcome end_reason duration_ms hp_a hp_b",
        )
        self.assertEqual((frame.outcome == lanesim.Outcome.B_WINS).sum(), 1000)

    def test_outcomes_by_name(self):
        frame = self.game.simulate(DECKS, [(0, 1)], count=500).to_pandas()
        (totals,) = self.game.totals(DECKS, [(0, 1)], count=500).to_pandas().itertuples()
        self.assertEqual(
            frame.outcome.value_counts().to_dict(),
            {
                "OUTCOME_A_WINS": totals.wins_a,
                "OUTCOME_B_WINS": totals.wins_b,
                "OUTCOME_DRAW": totals.draws,
            },
        )
        timed_out = frame.end_reason == "END_REASON_TIME_LIMIT"
        self.assertEqual(timed_out.tolist(), (frame.duration_ms == 60_000).tolist())

    def test_each_column_of_matchups_may_have_its_own_type(self):
        for types in (("uint64", "int64"), ("Int64", "UInt8")):
            asked = pandas.DataFrame({"a": [1, 0], "b": [0, 1]}).astype(
                dict(zip("ab", types, strict=True))
            )
            seeds = pandas.Series([2**64 - 1, 3], dtype="uint64").astype("UInt64")
            totals = self.game.totals(DECKS, asked, seed=seeds)
            self.assertEqual((totals.deck_a.tolist(), totals.deck_b.tolist()), ([1, 0], [0, 1]))
            self.assertEqual(totals.seed.tolist(), [2**64 - 1, 3])

    def test_a_bad_cell_is_named(self):
        for cell, reason in ((None, "MALFORMED_REQUEST"), (2**32, "NUMBER_OUT_OF_RANGE")):
            asked = pandas.DataFrame({"a": [0, 0, 0], "b": [0, 1, cell]}, dtype="Int64")
            with self.refused(reason, "matchups[2][1]"):
                self.game.totals(DECKS, asked)

    def test_matchups_from_a_frame(self):
        asked = pandas.DataFrame({"a": [1, 0], "b": [0, 0], "count": [2, 3]}, index=[7, 5])
        totals = self.game.totals(pandas.Series(DECKS), asked[["a", "b"]], count=asked["count"])
        self.assertEqual((totals.deck_a.tolist(), totals.battles.tolist()), ([1, 0], [2, 3]))
