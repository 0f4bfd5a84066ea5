"""Tests the pages of a meta report's findings: their captions, links and marks."""

import json
import tempfile
from pathlib import Path

from tests.e2e import harness
from tests.service.pages.browser import serve
from tests.service.pages.replay_cases import ViewerTestCase, battle, late_battle, orders_battle

NAME = '<b id=made>"&amp; {{data}} [[a|b]] $0'
# With this entry the report has a finding with twins, whose texts hold NAME.
GIANT = {
    "base": "builtin",
    "units": [{"id": "red_shoes", "name": NAME, "name_ko": "거인 " + NAME, "hp": 9000}],
}


def write_report(out, *flags):
    done = harness.run("meta", "--out", str(out), "--threads", "1", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads((out / "report.json").read_text(encoding="utf-8"))


class CaptionTest(ViewerTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.reports = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        overlay = cls.reports / "giant.json"
        overlay.write_text(json.dumps(GIANT))
        cls.flags = ["--catalog", str(overlay), "--sample", "240", "--budget", "200000"]
        for lang in ("en", "ko"):
            report = write_report(cls.reports / lang, *cls.flags, "--lang", lang)
        cls.finding = next(finding for finding in report["findings"] if NAME in finding["text"])

    def assert_shows(self, evidence, suffix=""):
        self.assertEqual(self.texts("#caption h1"), [self.finding["text" + suffix]])
        self.assertEqual(self.texts("#battles [aria-current]"), [evidence["label" + suffix]])
        marked = [entry["name" + suffix] for entry in evidence["marked"]]
        self.assertEqual(self.texts("#marks .entry"), marked)
        self.assertEqual(bool(self.texts(".card.marked")), bool(marked))
        self.assertEqual(self.texts("#made"), [])
        self.assertEqual(self.browser.console_messages, [])

    def test_links_lead_to_the_twin_and_back_to_the_report(self):
        first, twin = self.finding["evidence"]
        browser = self.browser
        with serve(self.reports / "en") as served:
            for address in ((self.reports / "en").as_uri() + "/", served):
                browser.open(address + first["file"])
                self.assert_shows(first)
                with browser.navigation():
                    browser.press("Tab", "Tab", "Enter")
                self.assert_shows(twin)
                browser.follow("#battles a")
                self.assert_shows(first)
                browser.follow("#to-report")
                self.assertEqual(
                    browser.evaluate("location.pathname.split('/').pop()"), "index.html"
                )
                self.assertIn(self.finding["text"], browser.text("#findings"))

    def test_is_korean_in_a_korean_report_and_fits_a_phone(self):
        for evidence in self.finding["evidence"]:
            self.browser.open(self.reports / "ko" / evidence["file"], phone=True)
            self.assert_shows(evidence, "_ko")
            self.assertEqual(self.texts("#to-report, #play"), ["← 보고서로 돌아가기", "재생"])
            self.assert_fits_a_phone()

    def test_a_folder_without_its_manifest_is_still_recognized(self):
        (self.reports / "ko" / ".written-by-lanesim").unlink()
        write_report(self.reports / "ko", *self.flags, "--lang", "ko")


class UnrecordedTest(ViewerTestCase):
    def test_the_stand_in_follows_the_language_and_is_recognized(self):
        decks = self.folder / "decks.json"
        slow = [harness.SLOW_DECK, harness.custom_deck(9_000_000, 1, 200, copies=12)]
        decks.write_text(json.dumps({"decks": slow}))
        out = self.folder / "report"
        for lang, words in [("ko", "너무 길어서"), ("en", "too long"), ("ko", "너무 길어서")]:
            report = write_report(
                out, "--decks", str(decks), "--time-limit-ms", "600000", "--lang", lang
            )
            evidence = [one for finding in report["findings"] for one in finding["evidence"]]
            self.browser.open(out / evidence[0]["file"])
            self.assertIn(words, self.browser.text("p"))
            (out / ".written-by-lanesim").unlink()


class MarksTest(ViewerTestCase):
    def open_marked(self, replay, kind, entry):
        """Opens the replay's page with a mark such as a finding's caption has."""
        self.assertEqual(self.convert(replay).returncode, 0)
        mark = f'<p id="marks"><bdi data-kind="{kind}" data-id="{entry}"></bdi></p>'
        page = self.page.read_text(encoding="utf-8").replace("<body>", "<body>" + mark)
        self.page.write_text(page, encoding="utf-8")
        self.browser.open(self.page)

    def marked_cards(self):
        return self.texts(".card.marked .tag")

    def test_marks_side_as_copies_of_a_unit_or_holders_of_an_item(self):
        replay = battle(
            "examples/overlays/mechanics.txtpb",
            "one_sin, boss+venom_fang / one_sin",
            "one_sin+venom_fang",
        )
        self.open_marked(replay, "unit", "one_sin")
        self.assertEqual(self.marked_cards(), ["A1", "A3"])
        self.open_marked(replay, "equipment", "venom_fang")
        self.assertEqual(self.marked_cards(), ["A2"])
        self.assertEqual(self.texts(".entry.marked"), ["Venom Fang", "Venom Fang (epic)"])
        rows = self.texts(".row.marked p")
        self.assertEqual(rows[0], "A2 Boss uses Venom Fang")
        self.assertEqual([row for row in rows if row.startswith("B1") and " uses " in row], [])

    def test_marks_what_belongs_to_the_whole_side(self):
        for replay, kind, entry, label in [
            (late_battle(), "artifact", "time_lord", "Lord of Time"),
            (late_battle(), "perk", "keen_eye", "Keen Eye Lv 2"),
            (late_battle(), "synergy", "bulwark", "Bulwark"),
            (orders_battle(), "order", "withdraw", "Withdraw (front)"),
        ]:
            self.open_marked(replay, kind, entry)
            self.assertEqual(self.texts(".marked:not(.row)"), [label])
            self.assertEqual(self.texts(".side-a .entry.marked"), [label])
