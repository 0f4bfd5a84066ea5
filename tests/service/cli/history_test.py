"""Meta reports carry a date, and `--history` follows each entry over them."""

import datetime
import json
import os
import shutil
import unittest
from pathlib import Path

from tests.e2e import harness

META = ["meta", "--decks", "examples/decks/early.json", "--budget", "1e4"]
REPORT_OF_0_1 = "tests/data/reports/format_1.json"
PATCH = ["--set", "units.one_sin.hp=900"]


def today():
    return datetime.datetime.now(datetime.UTC).date().isoformat()


def folders(report):
    return [each["folder"] for each in report["history"]["reports"]]


class HistoryTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.site = self.folder / "site"

    def ends(self, status, *args):
        done = harness.run(*map(str, args))
        self.assertEqual(done.returncode, status, done.stderr)
        self.stderr = done.stderr
        return done.stdout

    def night(self, name, day, *flags):
        """Writes a report into the site, for that day of January."""
        dated = ["--date", f"2027-01-{day:02}", "--history", self.site]
        self.ends(0, *META, "--out", self.site / name, *dated, *flags)
        return json.loads((self.site / name / "report.json").read_text())

    def keep(self, name, report):
        (self.site / name).mkdir(parents=True)
        text = report if isinstance(report, str) else json.dumps(report)
        (self.site / name / "report.json").write_text(text)

    def test_the_date_is_today_unless_a_real_day_is_given(self):
        before = today()
        self.ends(0, *META, "--out", self.folder / "out")
        report = json.loads((self.folder / "out/report.json").read_text())
        self.assertIn(report["date"], {before, today()})
        self.assertNotIn("history", report)
        for date in ("2027-02-30", "2027-1-5", "05/01/2027", "2027-01-05T10", ""):
            self.ends(2, *META, "--out", self.folder / "out", "--date", date)
            self.assertIn("a date such as", self.stderr)

    def test_each_entry_has_its_reports_own_figures_in_the_order_of_their_dates(self):
        reports = [self.night("z", 1), self.night("b", 2, *PATCH), self.night("a", 3, *PATCH)]
        self.assertEqual(folders(reports[0]), [""])
        self.assertNotIn("movement", reports[0])
        history = reports[2]["history"]
        self.assertEqual(folders(reports[2]), ["z", "b", ""])
        self.assertEqual(reports[2]["movement"]["previous_date"], "2027-01-02")
        for index, report in enumerate(reports):
            self.assertEqual(history["reports"][index]["date"], report["date"])
            held = {
                (each["entry"]["kind"], each["entry"]["id"]): each
                for each in report["entries"]
                if each["holders"]
            }
            self.assertEqual(len(history["entries"]), len(held))
            for entry in history["entries"]:
                stats = held[entry["entry"]["kind"], entry["entry"]["id"]]
                point, par = entry["points"][index], stats.get("value_over_par", {})
                self.assertEqual(
                    [
                        point.get(key)
                        for key in ("report", "usage", "verdict", "value_over_par", "low")
                    ],
                    [index, stats["usage"], stats["verdict"], par.get("value"), par.get("low")],
                )

    def test_a_patch_lists_what_changed_in_the_catalog_and_the_rules(self):
        self.night("1", 1)
        patched = self.night("2", 2, *PATCH)
        patch = {"changes": ["units.one_sin.hp: 500 → 900"], "unlisted": 0}
        patch["changes_ko"] = patch["changes"]
        self.assertEqual(patched["movement"]["patch"], patch | {"entries": ["unit.one_sin"]})
        self.night("3", 3, *PATCH, "--time-limit-ms", "60000", "--chance", "seeded")
        last = self.night("4", 4, *PATCH, "--time-limit-ms", "30000")
        self.assertEqual(
            [each.get("patch", {}).get("changes") for each in last["history"]["reports"]],
            [None, patch["changes"], None, ["rules.time_limit_ms: 60 s → 30 s"]],
        )
        self.assertEqual(
            last["movement"]["patch"]["changes_ko"], ["rules.time_limit_ms: 60초 → 30초"]
        )

    def test_a_new_name_is_no_patch_and_a_long_patch_is_cut(self):
        overlay = self.folder / "overlay.txtpb"
        self.ends(0, "catalog", "export", "--out", overlay)
        text = overlay.read_text()
        self.night("1", 1)
        overlay.write_text(text.replace('name: "', 'name: "New '))
        self.assertNotIn("patch", self.night("2", 2, "--catalog", overlay)["movement"])
        unit = 'units {{ id: "new_{}" grade: GRADE_HE hp: 1 attack: 1 interval_ms: 1000 }}\n'
        overlay.write_text(text + "".join(map(unit.format, range(203))))
        patch = self.night("3", 3, "--catalog", overlay)["movement"]["patch"]
        self.assertEqual((len(patch["changes"]), patch["unlisted"]), (200, 3))
        self.assertEqual((patch["changes"][0], len(patch["entries"])), ("+ units.new_0", 203))

    def test_a_report_of_0_1_has_only_its_version_and_its_folders_date(self):
        old = Path(REPORT_OF_0_1).read_text()
        self.keep("2026-12-30T1800Z", old)
        self.keep("undated", old)
        report = self.night("new", 1, *PATCH)
        self.assertEqual(
            [(each["date"], each.get("patch")) for each in report["history"]["reports"]],
            [
                ("", None),
                ("2026-12-30", None),
                ("2027-01-01", {"changes": [], "changes_ko": [], "unlisted": 0, "entries": []}),
            ],
        )
        self.assertEqual(report["movement"]["previous_date"], "2026-12-30")
        points = [each["points"][0] for each in report["history"]["entries"]]
        points = [point for point in points if point["report"] == 0]
        self.assertTrue(any("win_rate" in point for point in points))
        self.assertFalse(any("value_over_par" in point for point in points))

    def test_what_else_a_site_holds_is_passed_over(self):
        first = self.night("run-9", 2)
        shutil.copytree(self.site / "run-9", self.site / "run-10")
        (self.site / "latest").symlink_to("run-10")
        (self.site / "nowhere").symlink_to("gone")
        (self.site / "metrics.txt").write_text("up 1\n")
        (self.site / "pipe").mkdir()
        os.mkfifo(self.site / "pipe/report.json")
        self.keep(".staged", first)
        self.keep("later", first | {"date": "2027-01-03"})
        damaged = {
            "cut": json.dumps(first)[:-9],
            "stranger": {"passed": 3},
            "empty": {"format_version": 1},
            "newer": {"format_version": 99},
            "misdated": first | {"date": "soon"},
            "nan": first | {"health": {"median_duration_ms": "NaN"}},
        }
        for name, content in damaged.items():
            self.keep(name, content)
        report = self.night("tonight", 2)
        self.assertEqual(folders(report), ["run-9", "run-10", ""])
        self.assertEqual(len(self.stderr.splitlines()), len(damaged), self.stderr)
        for name in damaged:
            self.assertIn(f"passed over {self.site}/{name}/report.json", self.stderr)
        (self.site / "today").symlink_to("tonight")
        self.assertEqual(self.night("tonight", 2), report)

    def test_a_damaged_catalog_leaves_only_the_versions(self):
        first = self.night("1", 1)
        self.keep("2", first | {"catalog": first["catalog"][:400]})
        self.assertEqual(self.night("3", 3, *PATCH)["movement"]["patch"]["changes"], [])

    def test_previous_overrides_the_newest(self):
        self.night("1", 1)
        self.night("2", 2)
        report = self.night("3", 3, "--previous", self.site / "1")
        self.assertEqual(report["movement"]["previous_date"], "2027-01-01")

    def test_only_the_newest_hundred_are_used(self):
        for age in range(103):
            date = datetime.date(2027, 1, 1) - datetime.timedelta(age)
            self.keep(str(age), {"format_version": 1, "stamp": {}, "date": date.isoformat()})
        self.assertEqual(folders(self.night("new", 1)), [*map(str, range(99, -1, -1)), ""])

    def test_a_file_is_no_history(self):
        self.ends(2, *META, "--out", self.folder / "out", "--history", REPORT_OF_0_1)
        self.assertIn("format_1.json: cannot be read", self.stderr)

    def test_shards_carry_the_date_and_the_merge_takes_the_history(self):
        self.night("1", 1)
        self.night("2", 2, *PATCH)
        whole = self.site.joinpath("2/report.json").read_bytes()
        shutil.rmtree(self.site / "2")
        parts = self.folder / "parts"
        shard = [*META, *PATCH, "--out", parts, "--shard"]
        self.ends(2, *shard, "0/2", "--history", self.site)
        self.assertIn("give --history to `lanesim meta merge`", self.stderr)
        self.ends(0, *shard, "0/2", "--date", "2027-01-09")
        self.ends(0, *shard, "1/2")
        # The first rerun corrects the date. The second is on another day, and keeps it.
        for flags in (["--date", "2027-01-02"], []):
            self.assertIn("already finished", self.ends(0, *shard, "0/2", *flags))
        self.ends(0, "meta", "merge", parts, "--history", self.site)
        self.assertEqual((parts / "report.json").read_bytes(), whole)
        self.ends(0, "meta", "merge", parts, "--date", "2027-03-01")
        self.assertEqual(json.loads((parts / "report.json").read_text())["date"], "2027-03-01")


if __name__ == "__main__":
    unittest.main()
