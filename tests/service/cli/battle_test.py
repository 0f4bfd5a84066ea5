"""`lanesim battle` and `lanesim explain`, as a designer meets them."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

PLAYER = "one_sin / scarecrow / der_freischutz"
ENEMY = "soldier / soldier / boss"
# Its item heals by chance, and either side can win.
LUCKY = "(hp=2000 attack=100 interval=1000)+butterfly_hour"
# The coin wins at once on half of the seeds. On the others, the battle lasts to its time limit.
COIN_CATALOG = """
base: "builtin"
units {
  id: "coin" name: "Coin" grade: GRADE_ZAYIN origin: ORIGIN_ADDED
  hp: 10000000 attack: 1 interval_ms: 200
  abilities {
    id: "toss" on: TRIGGER_START chance_pct: 50
    effects { action: ACTION_DAMAGE amount: 1000000 to { who: WHO_ENEMIES } }
  }
  abilities {
    id: "mend" on: TRIGGER_ATTACK chance_pct: 30
    effects { action: ACTION_HEAL amount: 50 to { who: WHO_WEAKEST_ALLY } }
  }
}
units {
  id: "wall" name: "Wall" grade: GRADE_ZAYIN origin: ORIGIN_ADDED
  hp: 900000 attack: 1 interval_ms: 200
}
"""

# The worked battle of the game's design.
WORKED_BATTLE = """
   0.500 s  Der Freischütz (A) attacks Soldier #1 (B): 150 damage, HP 0/100
              Soldier #1 (B) dies
   0.800 s  Boss (B) attacks One Sin (A): 100 damage, HP 400/500
   1.000 s  Der Freischütz (A) attacks Soldier #2 (B): 150 damage, HP 0/100
              Soldier #2 (B) dies
   1.000 s  Scarecrow (A) attacks Boss (B): 80 damage, HP 220/300
              Scarecrow (A) uses sap_target
              Boss (B) gains sapped until 4.000 s
              Boss (B): attack 100 -> 80
   1.500 s  Der Freischütz (A) attacks Boss (B): 150 damage, HP 70/300
   1.600 s  Boss (B) attacks One Sin (A): 80 damage, HP 320/500
   2.000 s  Der Freischütz (A) attacks Boss (B): 150 damage, HP 0/300
              Boss (B) dies
   2.000 s  A wins by elimination, with 670 HP left

  Side  Unit            Attacks  Dealt  Taken  Healing  Healed    Alive  HP left
  A     One Sin               0      0    180        0       0  2.000 s      320
  A     Scarecrow             1     80      0        0       0  2.000 s      200
  A     Der Freischütz        4    420      0        0       0  2.000 s      150
  B     Soldier #1            0      0    100        0       0  0.500 s     dead
  B     Soldier #2            0      0    100        0       0  1.000 s     dead
  B     Boss                  2    180    300        0       0  2.000 s     dead
"""


class DeckTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, text, encoding="utf-8"):
        path = self.folder / "mine.json"
        path.write_text(text, encoding)
        return str(path)

    def prints(self, *args, status=0, stdin=""):
        done = run(*args, stdin=stdin)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def battle(self, *args):
        return json.loads(self.prints("battle", *args, "--json"))


class BattleTest(DeckTest):
    def test_the_worked_battle_reads_as_in_the_design(self):
        self.assertIn(WORKED_BATTLE, self.prints("battle", PLAYER, ENEMY))

    def test_without_chance_each_leader_has_its_result(self):
        args = ["boss", "boss", "--count", "1e9"]
        self.assertRegex(
            self.prints("battle", *args),
            r"No chance is involved.*\n  A leads.* A wins.*\n  B leads.* B wins.*\n$",
        )
        self.assertNotIn("odds", self.battle(*args))
        self.assertFalse(self.battle(LUCKY, LUCKY, "--chance", "counter")["chance"])

    def test_typical_seeds_give_their_outcomes(self):
        args = [LUCKY, LUCKY, "--count", "1001", "--seed", str(2**64 - 1)]
        odds = self.battle(*args, "--threads", "1")["odds"]
        self.assertEqual(odds, self.battle(*args, "--threads", "3")["odds"])
        text = self.prints("battle", *args)
        for key in ["a_wins", "b_wins"]:
            self.assertLess(odds[key]["low"], odds[key]["share"])
            self.assertLess(odds[key]["share"], odds[key]["high"])
            seed = odds[key]["typical_seed"]
            self.assertIn(f"--seed {seed} ", text)
            result = self.battle(LUCKY, LUCKY, "--seed", seed)["result"]
            self.assertEqual(result["outcome"], "OUTCOME_" + key.upper())

    def test_the_odds_say_whether_they_are_exact(self):
        short = LUCKY.replace("2000", "400")
        self.assertRegex(
            self.prints("battle", short, short, "--odds"),
            r"Exact odds, from all [\d,]+ possible battles:\n\n.*\n  A wins +50.0000% +--seed",
        )
        told = self.battle(LUCKY, LUCKY, "--precision", "5%")
        self.assertEqual(told, self.battle(LUCKY, LUCKY, "--odds", "--precision", "0.05"))
        self.assertFalse(told["overall_odds"]["exact"])
        self.assertFalse({"odds", "result", "replay"} & told.keys())
        text = self.prints("battle", LUCKY, LUCKY, "--precision", "5%")
        self.assertIn(f"from a sample of {told['overall_odds']['battles']} battles", text)

    def test_a_tiny_probability_is_not_printed_as_none(self):
        # A wins only if each of its seven swings is a crit, at 8% each.
        args = ["(hp=1 attack=100 interval=1000) @+keen_eye", "(hp=1400 attack=0 interval=1000)"]
        self.assertRegex(
            self.prints("battle", *args, "--odds", "--time-limit-ms", "7000"),
            r"A wins +<0.0001% +too rare.*\n  B wins +0.0000%\n  Draw +>99.9999%",
        )

    def test_one_battle_with_chance_comes_with_its_odds_unless_it_is_long(self):
        odds = self.battle(LUCKY, LUCKY, "--odds")["overall_odds"]
        self.assertEqual(self.battle(LUCKY, LUCKY, "--seed", "5")["overall_odds"], odds)
        self.assertIn("Estimated odds", self.prints("battle", LUCKY, LUCKY))
        self.assertNotIn("overall_odds", self.battle(PLAYER, ENEMY))
        self.assertNotIn("overall_odds", self.battle(LUCKY, LUCKY, "--count", "10"))
        long = "(hp=1e7 attack=1 interval=200)+butterfly_hour"
        self.assertNotIn("overall_odds", self.battle(long, long, "--time-limit-ms", "600000"))

    def test_a_short_battle_comes_without_odds_if_other_seeds_are_long(self):
        catalog = self.folder / "coin.txtpb"
        catalog.write_text(COIN_CATALOG)
        battle = ("coin" + ",wall" * 5, "wall" + ",wall" * 5, "--catalog", catalog, "--seed", "4")
        long = (*battle, "--time-limit-ms", "600000")
        told = self.battle(*long, "--threads", "1")
        self.assertNotIn("overall_odds", told)
        self.assertEqual(self.battle(*long, "--threads", "3"), told)
        self.assertIn("overall_odds", self.battle(*battle, "--time-limit-ms", "1000"))

    def test_the_files_hold_the_battle_under_its_rules(self):
        replay, page = self.folder / "replay.json", self.folder / "page.html"
        flags = "--time-limit-ms 900 --min-attack-interval-ms 600 --tie-break FIFO"
        flags += " --on-time-limit hp-total --terrain Fortified_Front --disable-synergies"
        told = self.battle(PLAYER, ENEMY, *flags.split(), "--out", replay, "--html", page)
        self.assertEqual(json.loads(replay.read_text()), told["replay"])
        self.assertEqual(
            told["replay"]["inputs"]["rules"],
            {
                "time_limit_ms": 900,
                "min_attack_interval_ms": 600,
                "tie_break": "TIE_BREAK_FIFO",
                "chance": "CHANCE_UNSPECIFIED",
                "on_time_limit": "ON_TIME_LIMIT_HP_TOTAL",
                "terrain": ["fortified_front"],
                "disable_synergies": True,
            },
        )
        self.assertIn("der_freischutz", page.read_text())
        self.prints("replay", "verify", replay)

    def test_the_page_can_be_korean(self):
        page = self.folder / "page.html"
        self.prints("battle", PLAYER, ENEMY, "--html", page)
        self.assertIn('<html lang="en"', page.read_text())
        self.prints("battle", PLAYER, ENEMY, "--html", page, "--lang", "ko", "--force")
        self.assertIn('<html lang="ko"', page.read_text())

    def test_summons_and_healing_are_summed_up(self):
        dummy = "(hp=99999 attack=30 interval=1000)"
        args = ["whitenight @regeneration", dummy, "--time-limit-ms", "12000"]
        banner, _, unit, _, *summons = self.battle(*args)["summary"]
        self.assertEqual(summons[0]["alive_ms"], 2000)
        self.assertEqual((banner["healing_given"], unit["healing_received"]), (80, 80))
        self.assertIn("joins the", self.prints("battle", *args))

    def test_a_battle_too_long_to_record_still_has_a_result(self):
        crowd = ",".join(["(hp=1e7 attack=1 interval=200)"] * 12)
        out = self.folder / "replay.json"
        done = run("battle", crowd, crowd, "--time-limit-ms", "600000", "--out", out)
        self.assertEqual((done.returncode, out.exists()), (2, False))
        self.assertIn("Result: after 600.000 s, Draw at the time limit", done.stdout)
        self.assertIn("too long to record", done.stderr)

    def test_names_stay_text(self):
        unit = {"name": 'a\x1b[2J\n"', "hp": 1, "attack": 1, "interval_ms": 1}
        path = self.file(json.dumps({"front": [{"custom": unit}]}))
        self.assertIn(r'a\u001b[2J\n" (A) dies', self.prints("battle", path, "boss"))
        self.assertRegex(self.battle(path, "boss")["deck_a"], r"^custom\(hp=1 ")

    def test_mistakes_get_advice(self):
        for cause, args in {
            "do not go with --count": ["--count", "2", "--html", "x"],
            "--count or --odds": ["--odds", "--out", "x"],
            "--odds and --precision choose": ["--precision", "1%", "--count", "2"],
            "--precision needs a share above 0": ["--precision", "1"],
            'such as 0.01 or 1%, not "nan"': ["--precision", "nan"],
            "1,000,000,000 battles; ask for 3.5e-05 or more": ["--precision", "1e-9"],
            "--seed needs a whole number": ["--seed", str(2**64)],
            "needs speed or fifo": ["--tie-break", "lifo"],
            'did you mean "long_night"?': ["--terrain", "long_nigt"],
        }.items():
            self.assertIn(cause, self.prints("battle", "boss", "boss", *args, status=2))


class ArgumentTest(DeckTest):
    def test_every_kind_of_file(self):
        deck = '{"back": [{"unit": "boss"}]}'
        for text in [
            deck,
            f"// mine\n[{deck}]",
            f'{{"decks": [{deck}]}}',
            "# {}\r\n\r\n//보스\r\n",
        ]:
            for encoding in ["utf-8-sig", "utf-16", "cp949"]:
                told = self.battle(self.file(text, encoding), "- / - / boss")
                self.assertEqual(told["deck_a"], told["deck_b"])
        self.assertIn("#1 mid: boss", self.prints("explain", "-", stdin="/ Boss\n"))

    def test_bad_files(self):
        for text, cause in {
            "": "mine.json: holds no deck",
            "boss\nboss": "mine.json:2: a second line",
            "\nboss / bos": 'mine.json:2:8: unknown unit "bos"',
            '{"mid": [{"unit": "boss"}]}\n' * 2: "holds 2 decks",
        }.items():
            self.assertIn(cause, self.prints("explain", self.file(text), status=2))

    def test_a_mistyped_file_name(self):
        path = self.file("boss")
        for typo in [path.replace("mine", "mien"), path.removesuffix(".json")]:
            error = self.prints("explain", typo, status=2)
            self.assertIn('No such file or directory; did you mean "mine.json"?', error)
        self.assertNotIn("did you mean", self.prints("explain", self.folder / "x.txt", status=2))
        self.assertIn("no file of that name", self.prints("explain", "mydeck", status=2))

    def test_a_caret_points_at_the_fault(self):
        self.assertEqual(
            self.prints("battle", "boss", "보스 / scarcrow", status=2),
            'lanesim: deck B, column 6: unknown unit "scarcrow"; did you mean "scarecrow"?\n'
            "lanesim:   보스 / scarcrow\n"
            "lanesim:          ^\n",
        )

    def test_the_standings_give_whole_decks(self):
        deck = json.loads(Path("examples/decks/late.json").read_text())["decks"][0]
        path = self.file(json.dumps(deck))
        line = self.battle(path, path)["deck_a"]
        self.assertIn(f"  {line}\n", self.prints("bench", "--decks", path))


class ExplainTest(DeckTest):
    def test_numbers_have_their_origins(self):
        line = "one_sin+hp=7 / - / der_freischutz*2+magic_bullet @trinity @waw_training @comeback"
        text = self.prints("explain", line + " @aleph_majesty", "--min-attack-interval-ms", "600")
        for rows in [
            "max_hp 507 500 listed\n +7 bonus\n",
            "attack 585 150 listed\n +75 2 stars\n +225 equipment magic_bullet (stats)\n"
            " +30% artifact waw_training (stats)\n",
            "interval_ms 600 500 listed\n clamp 500 is raised to the least, 600\n",
            "opening_crits 1 1 equipment magic_bullet (stats)\n",
            "While HP is at most 50%: interval_pct -30, from artifact comeback (stats)\n",
            "artifact trinity (stats) units (mid) 1 0 1\n",
            "Passives that fit no unit:\n artifact aleph_majesty (stats)\n",
        ]:
            self.assertIn(rows, re.sub(" +", " ", text))

    def test_a_condition_says_how_far_it_fell_short(self):
        text = self.prints("explain", "boss @perfect_defense", "--set", "units.boss.hp=1250")
        self.assertRegex(text, r"max HP of units \(front\) +2,000 +1,250 +750\n")


if __name__ == "__main__":
    unittest.main()
