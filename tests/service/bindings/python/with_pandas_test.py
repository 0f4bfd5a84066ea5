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

    def test_matchups_from_a_frame(self):
        asked = pandas.DataFrame({"a": [1, 0], "b": [0, 0], "count": [2, 3]}, index=[7, 5])
        totals = self.game.totals(pandas.Series(DECKS), asked[["a", "b"]], count=asked["count"])
        self.assertEqual((totals.deck_a.tolist(), totals.battles.tolist()), ([1, 0], [2, 3]))
