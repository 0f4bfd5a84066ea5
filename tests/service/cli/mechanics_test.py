"""What `battle` and `explain` tell of the further mechanics and of lane orders."""

import json
import re
import unittest
from pathlib import Path

from tests.e2e.harness import run
from tests.service.cli.story import Story

MECHANICS = ("--catalog", "examples/overlays/mechanics.txtpb")
ORDERS = ("--catalog", "examples/overlays/lane_orders.txtpb")
IDLE = "(hp=1000 attack=0 interval=60000)"


class MechanicsTest(Story):
    def test_a_cap(self):
        args = (
            "battle",
            "Ram(hp=9 attack=900 interval=1000)",
            f"Wall{IDLE}+stone_skin",
            *MECHANICS,
        )
        self.assert_tells(
            args,
            "1.000 s Ram (A) attacks Wall (B): 250 damage (capped from 900), HP 750/1,000",
            "Side Unit Capped Blocked Stripped Dispelled Delayed",
            "B Wall 2,600 0 0 0 0",
        )
        summary = json.loads(run(*args, "--json").stdout)["summary"]
        self.assertEqual([owner["damage_capped"] for owner in summary], [0, 0, 0, 2600])

    def test_wards_and_dispels(self):
        wall = f"Wall{IDLE}+warding_cloak+pure_water"
        self.assert_tells(
            ("battle", "scarecrow", wall, "--time-limit-ms", "4500", *MECHANICS),
            "Wall (B) now has 2 wards",
            "Wall (B) blocks a debuff with a ward, and has 0 left",
            "sapped is dispelled from Wall (B)",
            "B Wall 0 2 0 1 0",
        )

    def test_stripped_shields(self):
        # The only effect of the dice is then a shield of 100, each second.
        dice = "equipment.loaded_dice.abilities.roll.effects"
        shares = ("--set", f"{dice}[0].share_pct=1", "--set", f"{dice}[1].share_pct=99")
        ram = "Ram(hp=900 attack=10 interval=1500)+shield_breaker"
        self.assert_tells(
            (
                "battle",
                ram,
                f"Wall{IDLE}+loaded_dice",
                "--time-limit-ms",
                "1900",
                *MECHANICS,
                *shares,
            ),
            "Wall (B) is stripped of 90 in shields",
            "A Ram 0 0 90 0 0",
        )

    def test_explain_has_the_new_modifiers(self):
        self.assert_tells(
            ("explain", "boss+stone_skin+echo_shell", *MECHANICS),
            "skill_repeats 1 1 equipment echo_shell (echo)",
            "hit_cap_pct 75 75 equipment stone_skin (cap)",
        )


class OrdersTest(Story):
    def test_each_verdict_has_its_reason_and_the_supply(self):
        a = f"{IDLE}; hold(front at=500), hold(front at=900), harass(front at=1000)"
        b = f"Wall{IDLE}; hold(front at=100), withdraw(front at=600), hold(front allies<=0)"
        self.assert_tells(
            ("battle", a, b, "--time-limit-ms", "5000", *ORDERS),
            "0.100 s B's order hold (front) is refused, as orders are not open yet; "
            "100 supply left",
            "0.500 s A's order hold (front) is given, as its time has come; 60 supply left",
            "1.500 s A's order hold (front) is done; 50 supply left",
            "Wall (B) has its skills held for 2.000 s",
            "3.500 s A's order harass (front) is kept up; 0 supply left",
            "A Banner 0 0 0 0 1",
            "A hold(front at=900) 0 0.900 s refused, as it was given there too recently",
            "A harass(front at=1000) 1.000 s 60 4.000 s done",
            "B withdraw(front at=600) 0 0.600 s refused, as it finds no unit that it needs",
            "B hold(front allies<=0) 0 never attempted",
        )

    def test_a_withdrawal(self):
        a = f"Wall{IDLE} / boss; 후퇴(front hp<=50)"
        self.assert_tells(
            ("battle", a, "(hp=9000 attack=600 interval=1000)", *ORDERS),
            "Wall (A) is frozen for 1.000 s",
            "Wall (A) moves to the end of the back lane",
        )

    def test_explain_prices_orders_and_warns(self):
        self.assert_tells(
            ("explain", "boss; harass(mid enemies>=1), hold(front at=200)", *ORDERS),
            "harass(mid enemies>=1) 0.500 s 3.000 s 10 50",
            "hold(front at=200) is always refused, as orders are not open yet.",
            "In full they take 60 supply, and the side has 100.",
        )

    def test_a_printed_deck_keeps_its_orders(self):
        order = {"order": "hold", "lane": "LANE_MID", "when": "WHEN_ALLY_HURT", "threshold": 9}
        deck = json.dumps({"front": [{"unit": "boss"}], "orders": [order]})
        self.assertEqual(self.lines("explain", deck, *ORDERS)[0], "boss / - / -; hold(mid hp<=9%)")

    def test_the_built_in_catalog_has_none(self):
        done = run("explain", "examples/orders/harry.txt")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"harry.txt:2:\d+: the catalog has no orders")

    def test_the_command_in_the_docs(self):
        (command,) = re.findall(
            r"```sh\nlanesim (.*?) --html", Path("docs/decks.md").read_text(), re.S
        )
        story = "\n".join(self.lines(*command.replace("\\", "").split()))
        for order in ("A's order harass", "A's order withdraw", "B's order hold"):
            self.assertIn(f"{order} (front) is given", story)


if __name__ == "__main__":
    unittest.main()
