"""Tests the reports' pages in headless Chromium."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run
from tests.service.pages.browser import Browser

MARKUP_NAME = "</script><img src=x onerror=alert(1)>"
ROWS = "[...document.querySelectorAll('#entries tbody tr')].map((row) => row.cells[%d].textContent)"


class ReportPageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, *args, width=1280):
        out = self.folder / self.id() / args[0]
        done = run(*args, "--out", str(out))
        self.assertIn(done.returncode, (0, 3, 4), done.stderr)
        self.browser.open(out / "index.html", width=width)
        self.assertEqual(self.browser.console_messages, [])
        self.assertEqual(
            [url for url in self.browser.requests if not url.startswith("data:")],
            [(out / "index.html").as_uri()],
        )
        self.assertNotRegex(self.browser.text("main"), "NaN|undefined|Infinity")
        self.assertNotIn("NaN", self.browser.evaluate("document.querySelector('main').outerHTML"))
        return out

    def meta(self, *flags, **options):
        previous = ["--previous", "tests/data/reports/format_1.json"]
        return self.show(
            "meta", "--sample", "240", "--budget", "300000", *previous, *flags, **options
        )

    def test_shows_the_findings_and_sorts_by_any_column(self):
        report = json.loads((self.meta() / "report.json").read_text())
        for finding in report["findings"]:
            self.assertIn(finding["text"], self.browser.text("#findings"))
        self.assertIn(report["stamp"]["inputs_digest"], self.browser.text("header"))
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('svg.chart').length"), 4)
        holders = sorted(entry["holders"] for entry in report["entries"])
        for expected in (holders[::-1], holders):
            self.browser.evaluate(
                "document.querySelector('#entries th:nth-child(6) button').click()"
            )
            self.assertEqual(list(map(int, self.browser.evaluate(ROWS % 5))), expected[:15])

    def test_a_link_opens_its_replay(self):
        self.meta()
        link = self.browser.evaluate("document.querySelector('#findings a').href")
        self.browser.open(Path(link.removeprefix("file://")))
        self.assertFalse(self.browser.evaluate("document.querySelector('#viewer').hidden"))

    def test_korean_fits_a_phone(self):
        self.meta("--lang", "ko", width=390)
        headings = self.browser.evaluate(
            "[...document.querySelectorAll('h1, h2, h3, th, .note, .badge')]"
            ".map((each) => each.textContent)"
        )
        self.assertEqual([text for text in headings if re.search("[a-z]{3,} [a-z]{3,}", text)], [])
        self.assertIn("메타 보고서", headings)
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 390)

    def test_markup_in_deck_names_stays_text(self):
        ladder = self.folder / "trap.jsonl"
        ladder.write_text(
            2 * (json.dumps({"name": MARKUP_NAME, "front": [{"unit": "boss"}]}) + "\n")
            + MARKUP_NAME
        )
        self.show("meta", "--decks", str(ladder))
        self.assertIn(MARKUP_NAME, self.browser.text("#top-decks"))
        self.assertIn("Skipped: 1", self.browser.text("#inputs"))
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_an_experiment(self):
        example = "examples/experiments/weaker_area"
        flags = ["--changed", f"{example}.txtpb", "--criteria", f"{example}.criteria"]
        out = self.show("experiment", "--budget", "200000", *flags)
        report = json.loads((out / "experiment.json").read_text())
        self.assertEqual(self.browser.text(".verdict"), report["verdict"])
        self.assertIn("Silent Orchestra", self.browser.text("#scores"))

    def test_runs_in_both_languages_and_an_experiment_on_them(self):
        picks = json.loads((self.show("runs", "--count", "240") / "runs.json").read_text())["picks"]
        favourite = max(
            (each for each in picks if each["entry"]["kind"] == "perk"),
            key=lambda each: each["rate"],
        )
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('svg.chart').length"), 4)
        self.assertIn(favourite["entry"]["name"], self.browser.text("#picks"))
        self.show("runs", "--count", "1", "--lang", "ko")
        self.assertEqual(self.browser.text("h1"), "런 보고서")
        self.show("experiment", "--runs", "60", "--set", "economy.lives=2")
        self.assertIn("run days", self.browser.text("#overall"))
