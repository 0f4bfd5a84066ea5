"""Writes a few nights' reports of bots' ghosts, for the tests of the meta report's page."""

import json
import shutil

from tests.e2e.harness import run
from tests.service.pages.report_pages import MARKUP, PageTest, key_of

LONG_NAME = "a_name_with_nowhere_to_break" * 4
# The pebble does nothing. The flint and the steel do much, but only together.
OVERLAY = f"""
base: "builtin"
equipment {{
  id: "pebble" name: "{MARKUP}" name_ko: "조약돌" slot: SLOT_ACCESSORY rarity: RARITY_COMMON
}}
statuses {{ id: "tinder" duration_ms: 60000 max_stacks: 1 }}
artifacts {{
  id: "flint" name: "Flint" name_ko: "부싯돌" rarity: RARITY_COMMON
  abilities {{
    id: "mark" on: TRIGGER_TIMER every_ms: 200
    effects {{ action: ACTION_STATUS status: "tinder" to {{ who: WHO_ENEMIES }} }}
  }}
}}
artifacts {{
  id: "steel" name: "Steel" name_ko: "부시" rarity: RARITY_COMMON
  abilities {{
    id: "burn" on: TRIGGER_TIMER every_ms: 300
    effects {{ action: ACTION_DAMAGE amount: 300
              to {{ who: WHO_ENEMIES filter {{ status: "tinder" }} }} }}
  }}
}}
"""
GIANT = "unit.red_shoes"
PATCH = ["--set", "units.red_shoes.attack=900", "--set", "units.red_shoes.hp=9000"]
PATCHED_LINE = "units.red_shoes.hp: "


def lines(records):
    return "".join(json.dumps(each) + "\n" for each in records)


def ladder_from(ghosts):
    """Returns the ghosts as a backend might dump them, with some odd decks and a broken line."""
    decks = [each | {MARKUP: 1, "rating": 1500} for each in ghosts]
    for deck in decks[::3]:
        unit = next(each for lane in ("front", "mid", "back") for each in deck.get(lane, []))
        unit["accessory"] = "pebble"
    for first, artifacts in enumerate([["flint"], ["steel"], ["flint", "steel"]]):
        for deck in decks[first::7]:
            deck["artifacts"] = artifacts
    champion = {"custom": {"hp": 10_000_000, "attack": 1_000_000, "interval_ms": 200}}
    decks += [
        {"name": MARKUP + LONG_NAME, "day": 3, "front": [champion]},
        {"name": "alone", "day": 90, "front": [{"unit": "one_sin"}]},
        {"name": "banned", "day": 3, "weight": 0, "front": [{"unit": "one_sin"}]},
    ]
    return lines(decks) + MARKUP + "\n"


def match_log():
    """Returns a log in which the giant always wins, though its last match says otherwise."""
    decks = {
        "deck_a": {"front": [{"unit": "red_shoes"}]},
        "deck_b": {"front": [{"unit": "soldier"}]},
    }
    outcomes = ["OUTCOME_A_WINS"] * 3 + ["OUTCOME_B_WINS"]
    log = [decks | {"seed": 2**64 - 1, "outcome": each, "region": "kr"} for each in outcomes]
    return lines(log) + "{}\n"


class NightsTest(PageTest):
    """`report` is the night of a patch. It follows a report of 0.1 and two quiet nights."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        ghosts, ladder, catalog, log = (
            cls.folder / name for name in ("ghosts.jsonl", "ladder.jsonl", "c.txtpb", "<b>.jsonl")
        )
        run("runs", "--count", "48", "--ghosts-out", str(ghosts)).check_returncode()
        ladder.write_text(ladder_from(map(json.loads, ghosts.read_text().splitlines())))
        catalog.write_text(OVERLAY)
        log.write_text(match_log())
        oldest = cls.folder / "site" / "<img src=x>"
        oldest.mkdir(parents=True)
        shutil.copy("tests/data/reports/format_1.json", oldest / "report.json")

        cls.meta = ["meta", "--decks", ladder, "--catalog", catalog, "--band-days", "5"]
        meta = cls.meta + ["--budget", "4e5", "--history", cls.folder / "site"]
        cls.first = cls.write("site/first", *meta, "--date", "2027-01-01")
        cls.quiet = cls.write("site/quiet", *meta, "--date", "2027-01-02", "--seed", "1")
        meta += [*PATCH, "--matches", log, "--date", "2027-01-03"]
        cls.report = cls.write("en", *meta)
        cls.write("ko", *meta, "--lang", "ko")
        cls.entries = {key_of(each["entry"]): each for each in cls.report["entries"]}

    def open_view(self):
        """Returns the id of the entry whose view is open, or None if the report's sections show."""
        shown = self.each("#sections, #view", "each.checkVisibility()")
        self.assertIn(shown, ([True, False], [False, True]))
        return self.browser.text("#view .title code") if shown[1] else None

    def results(self):
        return self.each("#search-results bdi")

    def visit(self, key):
        self.browser.type(f"/{key}")
        self.browser.press("Enter")
        self.assertEqual(self.open_view(), key.split(".")[1])

    def one_of_each(self, describe):
        return list({describe(each): key for key, each in self.entries.items()}.values())
