"""Odds and replays, held against the program's."""

import json

import lanesim
from common import DECKS, GHOSTS, GameTest, program, program_json, with_numbers


class PairingTest(GameTest):
    def test_exact_and_sampled_odds(self):
        ghosts = self.game.read_decks(GHOSTS)
        for lines, exact in (
            (["one_sin", "boss"], True),
            ([ghosts.line(0), ghosts.line(1)], False),
        ):
            odds = self.game.odds(*lines, precision=0.05, seed=6)
            shown = program_json("battle", *lines, "--precision", 0.05, "--seed", 6)
            self.assertEqual(odds, shown["overall_odds"])
            self.assertEqual(odds["exact"], exact)

    def test_a_certain_outcome_is_still_a_float(self):
        odds = self.game.odds("one_sin", "boss")
        figures = [odds["a_wins"], odds["b_wins"], odds["duration_ms"]["std_error"]]
        self.assertEqual(repr(figures), "[0.0, 1.0, 0.0]")

    def test_a_seed_of_the_odds_gives_its_battle(self):
        longest = self.game.odds(*DECKS, precision=0.05)["longest"]
        battles = self.game.simulate(DECKS, [(0, 1)], seed=longest["seed"])
        self.assertEqual(battles.duration_ms[0], longest["result"]["duration_ms"])
        end = self.game.replay(*DECKS, seed=battles.seed[0])["events"][-1]["end"]
        self.assertEqual(end["outcome"], "OUTCOME_" + lanesim.Outcome(battles.outcome[0]).name)

    def test_a_replay_is_the_programs_and_verifies(self):
        path = self.new_folder() / "replay.json"
        program("battle", *DECKS, "--seed", 2**64 - 1, "--out", path)
        replay = self.game.replay(*DECKS, seed=2**64 - 1)
        self.assertEqual(replay, with_numbers(json.loads(path.read_text())))
        path.write_text(json.dumps(replay))
        program("replay", "verify", path)
