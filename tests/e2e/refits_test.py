"""The studies refit a ladder's decks to the limit on a lane, and say so."""

import json
import unittest

from tests.e2e import harness

UNITS = ("one_sin", "scarecrow", "big_bird", "red_shoes", "der_freischutz")
REFITTED = "refitted 60 decks to the limit on a lane"
BUDGET = ("--budget", 50_000)


def limited(units):
    return ("--set", f"lane_rules.max_units={units}")


def deck(number):
    """Returns four units in front for an even number, and otherwise one in each lane."""
    units = [{"unit": UNITS[(number + i) % 5], "bonus_hp": number} for i in range(4)]
    lanes = {"front": units}
    if number % 2:
        lanes = {"front": units[:1], "mid": units[1:2], "back": units[2:3]}
    return {"player": str(number), "day": 3, **lanes}


class RefitsTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.ladder = self.folder / "ladder.jsonl"
        self.ladder.write_text("\n".join(json.dumps(deck(number)) for number in range(120)))

    def call(self, *words, statuses=(0,)):
        done = harness.run(*map(str, words))
        self.assertIn(done.returncode, statuses, done.stderr)
        return done

    def meta(self, name, *flags):
        out = self.folder / name
        done = self.call("meta", "--decks", self.ladder, *BUDGET, "--out", out, *flags)
        return done, out

    def test_a_meta_report_has_every_deck(self):
        done, out = self.meta("report", *limited(2))
        report = json.loads((out / "report.json").read_text())
        self.assertEqual((report["ladder"]["decks"], report["ladder"]["skipped"]), (120, 0))
        self.assertEqual(report["stamp"]["refits"], {"decks": 60, "shortened": 0})
        for text in (done.stderr, (out / "summary.md").read_text()):
            self.assertIn(REFITTED, text)
            self.assertNotIn("biased", text)

    def test_shortened_decks_bring_a_warning_that_outlasts_a_merge(self):
        done, out = self.meta("report", *limited(1), "--shard", "0/1")
        self.assertRegex(done.stderr, f"warning: {REFITTED}; 60 of them .* are biased")
        self.call("meta", "merge", out)
        self.assertRegex((out / "summary.md").read_text(), "Warning:.* are biased")
        self.call("meta", "merge", out, "--lang", "ko", "--force")
        self.assertRegex((out / "summary.md").read_text(), "경고:.*60개.*편향")

    def test_nothing_is_said_if_every_deck_keeps_the_limit(self):
        done, out = self.meta("report", *limited(4))
        self.assertNotIn("refitted", done.stderr)
        self.assertNotIn("refits", json.loads((out / "report.json").read_text())["stamp"])

    def test_every_other_study_refits_too(self):
        goals = self.folder / "goals.txt"
        goals.write_text("pass if draw_rate < 90%")
        ladder = ("--decks", self.ladder, *BUDGET)
        ghosts = ("runs", "--count", 6, "--ghosts-in", self.ladder)
        tune = ("tune", "units.big_bird.attack")
        for words in [
            (*tune, *ladder, "--measure", "win_rate"),
            (*tune, "units.big_bird.hp", *ladder, "--measure", "win_rate", "--steps", 3),
            ("optimize", "one_sin / big_bird", *ladder),
            ("exploits", *ladder),
            ("balance", "--goals", goals, *ladder, "--out", self.folder / "patch"),
            ghosts,
            (*ghosts, "--server", harness.Server(self, *limited(2)).address),
        ]:
            with self.subTest(words[:3]):
                done = self.call(*words, *limited(2), "--json", statuses=(0, 3))
                report = json.loads(done.stdout)
                self.assertIn(REFITTED, done.stderr)
                stamp = report.get("stamp") or report["after"]
                self.assertEqual(stamp["refits"], {"decks": 60, "shortened": 0})

    def test_a_real_match_is_not_refitted(self):
        matches = self.folder / "matches.jsonl"
        lines = [
            {"deck_a": deck(number), "deck_b": deck(1), "seed": 1, "outcome": "OUTCOME_A_WINS"}
            for number in (0, 3)
        ]
        matches.write_text("\n".join(map(json.dumps, lines)))
        done, _ = self.meta("report", *limited(2), "--matches", matches)
        self.assertIn("skipped 1 broken line", done.stderr)

    def test_commands_that_play_given_decks_refuse_them(self):
        crowded = self.folder / "deck.json"
        crowded.write_text(json.dumps(deck(0)))
        for words in [("battle", crowded, "boss"), ("bench", "--decks", self.ladder)]:
            done = self.call(*words, *limited(2), statuses=(2,))
            self.assertIn("a lane hold at most 2", done.stderr)

    def test_tune_refuses_the_limit_by_name(self):
        for keys in [("lane_rules.max_units",), ("units.big_bird.hp", "lane_rules.max_units")]:
            flags = ("--entry", "big_bird", "--sample", 60, *limited(4))
            done = self.call("tune", *keys, *flags, statuses=(2,))
            self.assertIn('"lane_rules.max_units" cannot be tuned', done.stderr)
            self.assertIn("experiment --set", done.stderr)
