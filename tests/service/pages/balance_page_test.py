"""Tests the page of `lanesim balance` in headless Chromium."""

import copy
import json
import re
from pathlib import Path
from typing import Any

from tests.service.pages.report_pages import MARKUP, PageTest, names_in, points

KEPT = json.loads(Path("tests/data/balance/format_1.json").read_text())
LADDER = ["--decks", "examples/decks/mid.json", "--budget", "10000", "--rounds", "2"]
OBSTACLES = {
    "range": "No game can have",
    "contradiction": "asks the opposite",
    "reach": "within the locks and bounds",
    "conflict": "break other goals",
    "edits": "more edits",
    "rounds": "ended before",
}


def with_every_obstacle() -> Any:
    report = copy.deepcopy(KEPT) | {"verdict": "impossible"}
    for goal, kind in zip(report["goals"], OBSTACLES, strict=False):
        goal.update(status="not_met", obstacle={"goal": 0, "kind": kind, "against": [6]})
    del report["goals"][0]["after"], report["figures"][0]["before"]
    return report


class BalancePageTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        goals = cls.folder / "goals.txt"
        goals.write_text("pass if median_time > 1ms\n")
        for language in ("en", "ko"):
            cls.write(language, "balance", "--goals", goals, *LADDER, "--lang", language)

    def show_report(self, report: Any, language: str = "en", **options: Any) -> None:
        """Shows the page that the command wrote, with `report` in place of its own."""
        data = json.dumps(report).replace("<", "\\u003c")
        page = (self.folder / language / "index.html").read_text()
        (self.folder / "other").mkdir(exist_ok=True)
        (self.folder / "other/index.html").write_text(
            re.sub(r'(?<=data-type="BalanceReport">)[^<]*', lambda _: data, page)
        )
        self.show("other", **options)

    def test_a_game_that_meets_its_goals_needs_no_edit(self):
        self.show("en")
        self.assertEqual(self.browser.text(".verdict"), "met")
        self.assertEqual(self.tiles("#verdict")["Goals met"], "1 / 1")
        self.assertIn("The patch changes nothing.", self.browser.text("#edits"))

    def test_each_edit_shows_what_it_is_for(self):
        self.show_report(KEPT)
        rows = zip(
            KEPT["edits"],
            self.column("edits", "Edit"),
            self.column("edits", "What it is for"),
            strict=True,
        )
        for edit, shown, purposes in rows:
            self.assertIn(edit["settings"][0], shown)
            self.assertEqual(
                re.findall(r"goal (\d+)(?= )", purposes),
                [str(purpose["goal"] + 1) for purpose in edit["purposes"]],
            )

    def test_the_chart_opens_with_the_entry_furthest_from_par(self):
        self.show_report(KEPT)
        rows = [row for row in KEPT["figures"] if row["figure"]["metric"] == "value_over_par"]
        worst = max(rows, key=lambda row: abs(row["before"]["value"]) * (not row["before"]["thin"]))
        before, after = points(worst["before"]["value"]), points(worst["after"]["value"])
        self.assertEqual(
            self.each("#par .shift:not(.ticks)")[0],
            f"{worst['figure']['of']['name']}{before} → {after}",
        )
        self.press_on("#par .show-more", "Enter")
        self.assertEqual(len(self.each("#par .after-dot")), len(rows))

    def test_an_obstacle_names_the_goals_that_pull_against_it(self):
        self.show_report(with_every_obstacle())
        for words, shown in zip(OBSTACLES.values(), self.each(".obstacle"), strict=True):
            self.assertIn(words, shown)
            self.assertIn(f"goal 7: {KEPT['goals'][6]['text']}", shown)

    def test_the_korean_page_is_korean_and_fits_a_phone(self):
        self.show_report(with_every_obstacle(), "ko", phone=True)
        self.open_everything()
        self.assert_korean(set(names_in(KEPT)))
        self.assert_nothing_cut_off()

    def test_names_stay_text(self):
        marked = re.sub(r'"(name|text|key)": "', rf"\g<0>{MARKUP}", json.dumps(KEPT))
        self.show_report(json.loads(marked))
        for part in ("#verdict", "#edits", "#par"):
            self.assertIn(MARKUP, self.browser.text(part))
        self.assert_nothing_cut_off()
