"""`experiment` says how many lanes the top decks need."""

import json
import unittest

from tests.e2e import harness

# The units have no abilities, so lanes decide nothing unless `cleave_pct` is raised.
CATALOG = """
units {
  id: "axe" playable: true hp: 300 attack: 60 interval_ms: 1000
  abilities { id: "sweep" to { who: WHO_SELF } passive { hp: 1 } }
}
"""
CLEAVE = ["--set", "units.axe.abilities.sweep.passive.cleave_pct=100"]


def overall(report, metric):
    (found,) = (each for each in report["overall"] if each["metric"] == metric)
    return found["before"]["value"], found["after"]["value"]


class LaneUseTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def ladder(self, *lanes):
        """Returns the flags for 200 similar decks, with that many units in each lane."""
        decks = [
            {
                "player": str(number),
                "day": 1 + number % 2,
                **{
                    lane: [{"unit": "axe", "bonus_hp": number, "bonus_attack": number % 7}] * units
                    for lane, units in zip(("front", "mid", "back"), lanes, strict=True)
                },
            }
            for number in range(200)
        ]
        catalog = self.file("axes.txtpb", CATALOG)
        ladder = self.file("ladder.json", json.dumps(decks))
        return ["--catalog", catalog, "--decks", ladder, "--budget", 100_000]

    def prints(self, *words, status=0):
        done = harness.run("experiment", *map(str, words))
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def report(self, *words):
        return json.loads(self.prints(*words, "--json"))

    def test_the_figure_follows_what_wins_and_not_how_decks_were_built(self):
        for lanes in [(3, 0, 0), (1, 1, 1)]:
            report = self.report(*self.ladder(*lanes), *CLEAVE)
            before, after = overall(report, "multi_lane_share")
            self.assertEqual(before, 0)
            self.assertGreater(after, 0.9)
            self.assertLessEqual(int(report["battles"]), 100_000)

    def test_decks_that_break_the_changed_limit_are_refitted(self):
        for limit, lanes, shortened in [(1, 3, 200), (2, 3, 0), (4, 2, 0)]:
            report = self.report(*self.ladder(5, 0, 0), "--set", f"lane_rules.max_units={limit}")
            self.assertEqual(overall(report, "mean_lanes"), (1, lanes))
            self.assertEqual(report["after"]["refits"], {"decks": 200, "shortened": shortened})
            self.assertNotIn("refits", report["before"])
        self.assertIn(
            "Warning: the changed arm refitted 200 decks to the limit on a lane; 200 of them had "
            "more units than the lanes hold and lost the last ones, so the figures are biased.",
            self.prints(*self.ladder(5, 0, 0), "--set", "lane_rules.max_units=1"),
        )

    def test_each_arm_refits_the_decks_as_they_were_given(self):
        flags = self.ladder(5, 0, 0)
        self.file("axes.txtpb", CATALOG + "lane_rules { max_units: 1 }")
        report = self.report(*flags, "--set", "lane_rules.max_units=4")
        self.assertEqual((report["ladder"]["decks"], report["ladder"]["skipped"]), (200, 0))
        self.assertEqual(report["before"]["refits"], {"decks": 200, "shortened": 200})
        self.assertEqual(report["after"]["refits"], {"decks": 200, "shortened": 0})
        self.assertEqual(overall(report, "mean_lanes"), (3, 2))

    def test_each_arm_of_whole_runs_refits_the_ghosts_as_they_were_given(self):
        ghosts = self.file("ghosts.json", json.dumps({"day": 1, "front": [{"unit": "boss"}] * 4}))
        today = self.file("one.txtpb", 'base: "builtin" lane_rules { max_units: 1 }')
        flags = ["--runs", 60, "--catalog", today, "--set", "lane_rules.max_units=2"]
        text = self.prints(*flags, "--set", "economy.days=3", "--ghosts-in", ghosts)
        self.assertRegex(text, "Warning: the unchanged arm refitted 1 deck .* are biased")
        self.assertIn("The changed arm refitted 1 deck to the limit on a lane.", text)

    def test_another_change_has_the_figure_only_if_a_criterion_asks(self):
        flags = [*self.ladder(3, 0, 0), "--set", "units.axe.hp=310"]
        self.assertNotIn("multi_lane_share", self.prints(*flags))
        criteria = self.file("criteria.txt", "pass if multi_lane_share on day 2 > 50%")
        self.assertIn("not met", self.prints(*flags, "--criteria", criteria, status=3))

    def test_threads_and_servers_change_nothing(self):
        flags = ["--sample", 90, "--budget", 100_000, "--set", "lane_rules.max_units=4"]
        alone = self.report(*flags, "--threads", 1)
        self.assertEqual(alone, self.report(*flags, "--threads", 3))
        self.assertEqual(alone, self.report(*flags, "--server", harness.Server(self).address))

    def test_whole_runs_measure_each_arms_own_ghosts(self):
        ghosts = self.file("ghosts.json", json.dumps({"day": 1, "front": [{"unit": "boss"}] * 2}))
        criteria = self.file("criteria.txt", "pass if mean_lanes from day 2 > 2.9")
        flags = ["--runs", 120, "--set", "lane_rules.max_units=1", "--set", "economy.days=4"]
        report = self.report(*flags, "--ghosts-in", ghosts, "--criteria", criteria)
        self.assertEqual((report["verdict"], report["after"]["refits"]["decks"]), ("pass", 1))
        before, after = overall(report, "multi_lane_share")
        self.assertLess(before, 0.5)
        self.assertEqual(after, 1)
