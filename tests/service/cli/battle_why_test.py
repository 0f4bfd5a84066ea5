"""What `lanesim battle` says about why a side lost: the sources, and what would flip it."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

# The first unit is too frail to stand in front.
MISPLACED = "(hp=100 attack=300 interval=1000), (hp=1000 attack=1 interval=1000)"
PLAIN = "(hp=800 attack=100 interval=700)"
# Its item heals by chance, and it loses one battle in twenty to UNDERDOG.
FAVOURITE = "one_sin+butterfly_hour / scarecrow"
UNDERDOG = "one_sin / scarecrow"


def prints(*args):
    done = run(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def battle(*args):
    return json.loads(prints("battle", *args, "--json"))


def squeezed(text):
    return re.sub(" +", " ", text)


class GhostsTest(unittest.TestCase):
    """Battles between the ghosts that bots leave, which have items and perks."""

    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        path = folder / "ghosts.jsonl"
        prints("runs", "--count", "12", "--seed", "1", "--ghosts-out", path)
        ghosts = [json.loads(line) for line in path.read_text().splitlines()]
        ghosts.sort(key=lambda ghost: -ghost["day"])
        cls.battles = []
        for seed in range(12):
            files = [folder / "a.json", folder / "b.json"]
            for file, ghost in zip(files, ghosts[seed * len(ghosts) // 16 :], strict=False):
                file.write_text(json.dumps(ghost))
            cls.battles.append(battle(*files, "--seed", str(seed)))

    def test_the_sources_add_up_to_the_totals(self):
        kinds = set()
        for told in self.battles:
            units = told["replay"]["final_state"]["units"]
            sides = {1: "SIDE_A", 2: "SIDE_B"} | {unit["id"]: unit["side"] for unit in units}
            for side in ("SIDE_A", "SIDE_B"):
                sources = [each for each in told["sources"] if each["side"] == side]
                owners = [each for each in told["summary"] if sides[each["id"]] == side]
                for figure, total in (("damage", "damage_dealt"), ("healing", "healing_given")):
                    self.assertEqual(
                        sum(each[figure] for each in sources), sum(each[total] for each in owners)
                    )
                kinds |= {each["kind"] for each in sources}
        self.assertLessEqual({"ENTRY_KIND_PERK", "ENTRY_KIND_EQUIPMENT"}, kinds)

    def test_each_changed_deck_replays_as_told(self):
        checked = 0
        for told in self.battles:
            for search in told["to_win"] + ([told["needed"]] if "needed" in told else []):
                self.assertTrue(search["complete"])
                side = search["side"][-1].lower()
                win = f"OUTCOME_{side.upper()}_WINS"
                for flip in search["flips"][:2]:
                    decks = {"a": told["deck_a"], "b": told["deck_b"], side: flip["deck"]}
                    again = battle(*decks.values(), "--seed", told["seed"])
                    self.assertNotEqual(
                        again["result"]["outcome"] == win, told["result"]["outcome"] == win
                    )
                    rate = flip["rate"]
                    seeds = ["--seed", search["first_seed"], "--count", str(rate["battles"])]
                    odds = battle(*decks.values(), *seeds)
                    if rate["exact"]:
                        wins = [odds[led]["outcome"] for led in ("a_leads", "b_leads")].count(win)
                    else:
                        wins = odds["odds"][f"{side}_wins"]["battles"]
                    self.assertEqual(wins, rate["wins"], flip["change"])
                    checked += 1
        self.assertGreater(checked, 8)


class SourcesTest(unittest.TestCase):
    def test_a_perk_is_named(self):
        wall = "(hp=9000 attack=0 interval=1000)"
        text = prints("battle", wall + " @+thrown_stone @+aegis", wall, "--time-limit-ms", "2000")
        self.assertIn(
            " Side Source Damage Shields\n"
            " A perk thrown_stone (skill) 120\n"
            " A perk aegis (skill) 160\n"
            " A Total 120 160\n",
            squeezed(text),
        )

    def test_a_long_table_sums_its_smallest_rows(self):
        items = [
            "venom_fang",
            "serrated_blade",
            "piercing_lance",
            "giant_slayer",
            "judgement_scales",
        ]
        units = ", ".join(f"silent_orchestra+{item}+thorn_mail+stray_spark" for item in items)
        perks = "thrown_stone stinging_dust toxic_mist sniping withering cataclysm"
        perks += " bramble leeching carnage giant_bane keen_eye second_life"
        deck = units + "".join(f" @+{perk}" for perk in perks.split())
        walls = " / ".join(["(hp=90000 attack=40 interval=1000)"] * 3)
        sources = [each for each in battle(deck, walls)["sources"] if each["side"] == "SIDE_A"]
        text = squeezed(prints("battle", deck, walls))
        self.assertGreater(len(sources), 16)
        rest = sum(each["damage"] for each in sources[15:])
        self.assertIn(f" A {len(sources) - 15} smaller sources {rest:,}", text)


class FlipsTest(unittest.TestCase):
    def test_a_free_change_comes_first_and_its_line_wins(self):
        text = prints("battle", MISPLACED, PLAIN)
        self.assertRegex(squeezed(text), r" none never\n A1 free move custom #\d .* always\n")
        lines = re.findall(r"(?m)^  A\d: (.*)$", text)
        self.assertGreater(len(lines), 2)
        for line in lines:
            self.assertEqual(battle(line, PLAIN)["result"]["outcome"], "OUTCOME_A_WINS")
        costs = [flip["cost"] for flip in battle(MISPLACED, PLAIN)["to_win"][0]["flips"]]
        self.assertEqual(costs, sorted(costs, key=["free", "trade", "extra"].index))

    def test_it_says_when_nothing_flips_the_battle(self):
        args = ["soldier", "(hp=1e7 attack=1e6 interval=200)"]
        (search,) = battle(*args)["to_win"]
        self.assertEqual((search["flipped"], search["flips"], search["complete"]), (0, [], True))
        self.assertIn(f"make A win: none of {search['tried']} tried.\n", prints("battle", *args))

    def test_the_winners_entries_that_it_needs(self):
        # Only the stones get through before the enemy's one blow.
        winner = "(hp=10 attack=0 interval=1000)+thorn_mail @+thrown_stone"
        needed = battle(winner, "(hp=100 attack=900 interval=5000)")["needed"]
        self.assertEqual(
            (needed["tried"], [(flip["change"], flip["deck"]) for flip in needed["flips"]]),
            (
                2,
                [
                    (
                        "leave out perk thrown_stone",
                        "custom(hp=10 attack=0 interval=1000)+thorn_mail / - / -",
                    )
                ],
            ),
        )

    def test_a_synergy_can_be_needed(self):
        # The one volley that there is time for deals 660 with the synergy, and 600 without.
        squad, wall = ", ".join(["der_freischutz"] * 4), "(hp=650 attack=0 interval=1000)"
        flips = battle(squad, wall, "--time-limit-ms", "500")["needed"]["flips"]
        self.assertIn("leave out synergy firing_squad", [flip["change"] for flip in flips])

    def test_after_a_draw_either_side_can_change(self):
        told = battle("boss", "boss", "--time-limit-ms", "2000")
        self.assertEqual([search["side"] for search in told["to_win"]], ["SIDE_A", "SIDE_B"])
        self.assertNotIn("needed", told)

    def test_bad_luck_is_called_so(self):
        self.assertRegex(
            prints("battle", FAVOURITE, UNDERDOG, "--seed", "31"),
            r"A was unlucky: on other seeds it wins 3\d\d of 400 with no change",
        )
        self.assertNotIn("unlucky", prints("battle", FAVOURITE, UNDERDOG))

    def test_the_longest_battle_stops_the_search_at_the_same_place(self):
        crowd = ",".join(["(hp=1e7 attack=1 interval=50)"] * 12)
        args = [crowd, crowd, "--time-limit-ms", "600000", "--min-attack-interval-ms", "50"]
        text = run("battle", *args).stdout
        self.assertRegex(text, r"A win: none of \d\d tried before the search reached its limit")
        self.assertEqual(text, run("battle", *args, "--threads", "1").stdout)


if __name__ == "__main__":
    unittest.main()
