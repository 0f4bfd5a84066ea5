"""What `battle` and `explain` tell of energy, auras, taunt, dodge and limits on copies."""

import json
import unittest

from tests.e2e.harness import run
from tests.service.cli.story import Story

CATALOG = ("--catalog", "tests/data/tactics/catalog.txtpb")
BATTLE = ("battle", "mage*2 / bearer", "rogue, warden", *CATALOG)
RULES = ("--time-limit-ms", "1300", "--chance", "counter")
IDLE = "(hp=1000 attack=0 interval=60000)"


class BattleTest(Story):
    def test_the_timeline(self):
        self.assert_tells(
            (*BATTLE, *RULES),
            "A mage front 180 15 400 ms 0% 20/50",
            "0.000 s mage (A) gains rally, an aura of bearer (A): attack 15 -> 30",
            "0.000 s mage (A): max HP 180 -> 200, HP 200/200, by unit bearer (rally)",
            "mage (A) now has 1 free cast",
            "0.000 s mage (A) uses call: pays with a free cast worth 40 energy,"
            " and has 0 free casts left",
            "mage (A) loses 4 energy, now 26/50",
            "0.800 s mage (A) attacks warden (B), drawn by taunt: 30 damage dodged",
            "0.800 s mage (A) uses call: pays 40 energy, now 1/50",
            "bearer (A) is executed, and loses its last 30 HP",
            "mage (A) loses rally, an aura of bearer (A): attack 30 -> 15",
        )

    def test_a_units_own_gains_are_left_out(self):
        gains = [
            line for line in self.lines(*BATTLE, *RULES) if "gains" in line and "energy" in line
        ]
        self.assertEqual(gains, ["rogue (B) gains 4 energy, now 4/10"])

    def test_an_execute_or_a_theft_that_does_nothing_is_left_out(self):
        def uses(opponent):
            lines = self.lines("battle", "rogue", opponent, *CATALOG, *RULES)
            return [line.split()[-1] for line in lines if "rogue (A) uses" in line]

        self.assertEqual(uses(IDLE), [])
        self.assertEqual(uses("mage"), ["pick"])
        self.assertEqual(uses(f"{IDLE} / {IDLE}"), ["finish"])

    def test_the_totals_and_the_sources(self):
        self.assert_tells(
            (*BATTLE, *RULES),
            "Side Unit Casts Paid Drained Dodges Taunts Executions",
            "A mage 2 40 0 0 0 0",
            "B rogue 0 0 4 0 0 1",
            "B warden 0 0 0 1 3 0",
            "A unit bearer (rally): lifesteal 15",
            "A unit imp (spikes): thorns 10",
            "B unit rogue (finish): execution 30",
        )
        summary = json.loads(run(*BATTLE, *RULES, "--json").stdout)["summary"]
        self.assertEqual([owner["casts"] for owner in summary], [0, 0, 2, 0, 0, 0, 0, 0])

    def test_cleave_is_credited_only_in_the_targets_lane(self):
        # The axe adds 50% cleave and 10% splash to a swing of 100.
        reaper = "(hp=9 attack=100 interval=1000)+axe"
        self.assert_tells(
            ("battle", reaper, f"{IDLE}, {IDLE} / {IDLE}", *CATALOG, *RULES),
            "A plain attacks 100",
            "A equipment axe (sweep): cleave 50",
            "A equipment axe (sweep): splash 20",
        )


class ExplainTest(Story):
    def test_pools_and_prices(self):
        self.assert_tells(
            ("explain", f"mage+prism, {IDLE}+wand / rogue+wand", *CATALOG),
            "energy_max 50 50 listed",
            "energy_start 50 20 listed",
            "+40 equipment prism (stats)",
            "clamp 60 is cut to the most, 50",
            "Casts unit mage (call) for 30 energy (listed 40)",
            "Casts equipment wand (zap) for all its energy, at least 20, "
            "but has no pool to pay from",
            "Casts equipment wand (zap) for all its energy, at least 20, "
            "which is more than its pool holds",
        )

    def test_auras_are_in_the_numbers_and_listed(self):
        self.assert_tells(
            ("explain", "mage, warden / bearer @fog", *CATALOG),
            "attack 25 10 listed",
            "+15 unit bearer (rally) of #3, an aura",
            "dodge_pct 50 50 unit warden (smoke), an aura",
            "unit bearer (rally) of #3 hp +20, attack +15, lifesteal_pct +50 #1, #2",
            "artifact fog (chill) attack -5 every enemy",
        )

    def test_copies_that_do_not_count(self):
        lines = self.lines("explain", "imp+flag, mage+flag / imp, imp @fog @fog", *CATALOG)
        start = lines.index("Copies past their max_copies:") + 2
        self.assertEqual(
            lines[start : lines.index("", start)],
            [
                "artifact fog 1 at all",
                "equipment flag (wall) of #2 1 on #3, #4",
                "equipment flag (cheer) of #2 1 at all",
            ],
        )
        self.assertEqual(lines.count("defense 10 10 equipment flag (wall) of #1"), 2)
        self.assertNotIn("Passives that fit no unit:", lines)

    def test_a_second_wearer_of_a_unique_item(self):
        lines = self.lines("explain", "mage+crown, rogue+crown", *CATALOG)
        self.assertEqual(lines.count("defense 20 20 equipment crown (rule)"), 1)
        self.assertIn("equipment crown (rule) of #2 1 on #2", lines)

    def test_energy_stats_without_a_pool(self):
        note = "Has no energy pool, so its energy stats do nothing"
        self.assertIn(note, self.lines("explain", "warden+prism", *CATALOG))
        self.assertNotIn(note, self.lines("explain", "mage+prism, warden", *CATALOG))

    def test_an_aura_that_does_not_count(self):
        self.assert_tells(
            ("explain", "imp, mage, imp", *CATALOG),
            "unit imp (spikes) of #1 thorns_pct +50 #2",
            "unit imp (spikes) of #3 thorns_pct +50 nobody",
            "unit imp (spikes) of #3 1 on #2",
        )


if __name__ == "__main__":
    unittest.main()
