"""`lanesim meta`, `experiment`, `tune` and `optimize`, as their users run them."""

import csv
import json
import re
import shlex
import unittest
from pathlib import Path

from tests.e2e import harness
from tests.e2e.harness import run

DECKS = json.loads(Path("examples/decks/early.json").read_text())["decks"][:40]
LINES = [json.dumps(deck) for deck in DECKS]
KEPT_REPORT = "tests/data/reports/format_1.json"


class StudyTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.ladder = self.file("ladder.jsonl", "\n".join(LINES))

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def ends(self, status, *args):
        done = run(*map(str, args))
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def meta(self, *flags, out="out", decks=None):
        out = self.folder / out
        self.ends(0, "meta", "--decks", decks or self.ladder, "--out", out, *flags)
        return (out / "report.json").read_text() if "--shard" not in flags else ""


class MetaTest(StudyTest):
    def test_a_score_is_that_of_playing_the_pairs(self):
        flags = ["--chance", "counter"]
        request = {
            "decks": DECKS,
            "rules": {"chance": "CHANCE_COUNTER"},
            "matchups": [{"deck_a": 3, "deck_b": b, "count": 2} for b in range(40) if b != 3],
        }
        played = json.loads(run("batch", "-", "--json", stdin=json.dumps(request)).stdout)
        points = sum(each["wins_a"] + each["draws"] / 2 for each in played["results"])
        deck = json.loads(self.meta(*flags))["decks"][3]
        self.assertEqual(deck["name"], DECKS[3]["name"])
        self.assertAlmostEqual(deck["score"], points / 78)

    def test_every_file_is_stamped_and_every_link_leads_somewhere(self):
        report = json.loads(self.meta("--seed", "7"))
        out = self.folder / "out"
        self.assertEqual(len(list(out.glob("*.csv"))), 6)
        for path in [out / "index.html", out / "summary.md", *out.glob("*.csv")]:
            for key in ("catalog_version", "inputs_digest"):
                self.assertIn(report["stamp"][key], path.read_text(), path.name)
        self.assertEqual(report["stamp"]["seed"], "7")
        for finding in report["findings"]:
            self.assertTrue(finding["evidence"])
            for evidence in finding["evidence"]:
                self.assertIn("lanesim replay", (out / evidence["file"]).read_text())

    def test_a_ladder_as_people_save_it_gives_the_same_report(self):
        clean = self.meta("--budget", "10000")
        text = "\n".join(LINES)
        for name, content in {
            "bom and crlf": "\ufeff" + "\r\n".join(LINES) + "\r\n\r\n",
            "utf-16": text.encode("utf-16"),
            "comments and commas": "# ghosts\n" + ",\n".join(LINES) + ",\n",
            "wrapped": json.dumps({"decks": DECKS}, indent=2),
            "array": json.dumps(DECKS),
        }.items():
            with self.subTest(name):
                self.assertEqual(
                    self.meta("--budget", "10000", decks=self.file("v", content)), clean
                )

    def test_broken_lines_are_counted_listed_and_skipped(self):
        broken = [
            LINES[0][:50].encode(),
            b'{"front": [{"unit": "scarcrow"}]}',
            '{"name": "한'.encode()[:-1] + b"\xff",
            b'{"front": [{"unit": "boss"}], "weight": -1}',
        ]
        content = b"\n".join([*broken, *(line.encode() for line in LINES)])
        report = json.loads(self.meta(decks=self.file("dump.jsonl", content)))
        self.assertEqual(report["decks"], json.loads(self.meta())["decks"])
        self.assertEqual(report["ladder"]["skipped"], 4)
        lines = report["ladder"]["skipped_lines"]
        self.assertEqual(
            [line.split(":")[:2] for line in lines], [["dump.jsonl", n] for n in "1234"]
        )
        self.assertIn('did you mean "scarecrow"', lines[1])

    def test_bad_input_is_refused_and_writes_nothing(self):
        out = self.folder / "never"
        for content, cause in {
            "": "holds no decks",
            '{"decks": [\n {\n "frnt": []}]}': "bad:3:2: decks[0]",
            LINES[0]: "at least two decks",
            "boss\n" * 100_001: "more than 100,000 decks",
        }.items():
            done = self.ends(2, "meta", "--decks", self.file("bad", content), "--out", out)
            self.assertIn(cause, done.stderr)
        self.assertIn("I/N", self.ends(2, "meta", "--out", out, "--shard", "2/2").stderr)
        self.assertFalse(out.exists())

    def test_thin_data_and_users_text_are_safe(self):
        names = ["=1+1", "</script>[x](y)"]
        decks = "\n".join(json.dumps({"name": n, "front": [{"unit": "boss"}]}) for n in names)
        report = self.meta(decks=self.file("two", decks))
        self.assertNotRegex(report, "NaN|Infinity")
        self.assertEqual(
            {each["verdict"] for each in json.loads(report)["entries"]}, {"unused", "no_peers"}
        )
        with open(self.folder / "out/decks.csv", encoding="utf-8-sig") as file:
            self.assertEqual([row["name"] for row in csv.DictReader(file)], ["'=1+1", names[1]])

    def test_a_server_gives_the_same_report(self):
        server = harness.Server(self)
        self.assertEqual(self.meta("--server", server.address), self.meta("--threads", "1"))
        split = json.loads(self.meta())["budget"]
        self.assertGreater(
            server.battles_played(), int(split["base_battles"]) + int(split["paired_battles"])
        )
        strict = harness.Server(self, "--no-catalog-changes")
        flags = ["--server", strict.address, "--set", "units.boss.hp=7", "--out", self.folder]
        self.assertIn("must hold the catalog", self.ends(2, "meta", *flags).stderr)

    def test_the_first_format_can_be_compared_with_and_a_newer_one_is_named(self):
        movement = json.loads(self.meta("--previous", KEPT_REPORT))["movement"]
        kept = json.loads(Path(KEPT_REPORT).read_text())
        self.assertEqual(movement["previous"], kept["stamp"] | {"economy_version": ""})
        newer = self.file("newer.json", '{"format_version": 2, "novel": 1}')
        self.assertIn(
            "needs a newer", self.ends(2, "meta", "--out", self.folder, "--previous", newer).stderr
        )

    def test_the_late_summons_seldom_fire(self):
        report = json.loads(self.meta("--budget", "200000", decks="examples/decks/late.json"))
        shares = {each["entry"]["id"]: each["share"] for each in report["health"]["abilities"]}
        self.assertLess(max(shares["whitenight"], shares["army_in_black"]), 0.1)
        self.assertGreater(shares["first_strike"], 0.99)
        (finding,) = [each for each in report["findings"] if each["kind"] == "seldom_fires"]
        self.assertIn("WhiteNight", finding["text"])


class ShardTest(StudyTest):
    def shard(self, index, *flags):
        self.meta("--shard", f"{index}/3", *flags, out="parts")
        return self.folder / f"parts/part-{index}-of-3.bin"

    def merge(self, status=0):
        return self.ends(status, "meta", "merge", self.folder / "parts").stderr

    def test_parts_merge_into_the_same_report(self):
        flags = ["--previous", KEPT_REPORT, "--lang", "ko"]
        whole = self.meta(*flags)
        parts = [self.shard(index, *flags) for index in (2, 0, 1)]
        self.assertCountEqual((self.folder / "parts").iterdir(), parts)
        self.merge()
        for name in ("report.json", "index.html"):
            self.assertEqual(
                (self.folder / "parts" / name).read_text(), (self.folder / "out" / name).read_text()
            )
        self.assertIn("movement", whole)

    def test_a_rerun_skips_a_finished_part_and_replaces_a_stale_one(self):
        first = self.shard(0).stat().st_ino
        self.assertEqual(self.shard(0).stat().st_ino, first)
        self.assertNotEqual(self.shard(0, "--seed", "1").stat().st_ino, first)

    def test_the_merge_names_what_is_wrong(self):
        self.shard(0)
        self.assertRegex(
            self.merge(2), r"part-1-of-3.bin: is missing\n.*part-2-of-3.bin: is missing"
        )
        self.shard(1, "--set", "units.boss.hp=7", "--seed", "2")
        cut = self.shard(2)
        cut.write_bytes(cut.read_bytes()[:-1])
        self.assertRegex(
            self.merge(2), r"1-of-3.bin: does not match .* catalog, seed\n.*2-of-3.bin: is damaged"
        )
        self.meta("--shard", "0/2", out="parts")
        self.assertIn("part-0-of-2.bin: does not belong", self.merge(2))
        self.assertFalse((self.folder / "parts/report.json").exists())


class WhatIfTest(StudyTest):
    def experiment(self, status, *flags):
        return json.loads(
            self.ends(status, "experiment", "--decks", self.ladder, "--json", *flags).stdout
        )

    def test_the_verdict_sets_the_status(self):
        rule = ["--rule", "min_attack_interval_ms=1500"]
        longer = self.experiment(0, *rule)["overall"][0]["change"]
        self.assertGreater(longer["low"], 0)
        for status, limit in {3: 0, 4: longer["value"], 0: longer["high"] + 0.01}.items():
            criteria = self.file("criteria", f"stop if win_time_change > {100 * limit}%")
            self.experiment(status, *rule, "--criteria", criteria)

    def test_a_workbook_is_a_changed_catalog(self):
        patch = ["--set", "units.one_sin.hp=900"]
        book = self.folder / "edited.xlsx"
        self.ends(0, "catalog", "export", *patch, "--out", book)
        report = self.experiment(0, "--changed", book, "--out", self.folder / "page")
        self.assertEqual(report, self.experiment(0, *patch))
        self.assertEqual(report["changes"], ["units.one_sin.hp: 500 → 900"])
        (one_sin,) = [each for each in report["scores"] if each["of"]["id"] == "one_sin"]
        self.assertGreater(one_sin["change"]["low"], 0)
        self.assertTrue((self.folder / "page/index.html").exists())

    def test_a_new_entry_is_tried_unless_told_otherwise(self):
        new = ["--changed", "examples/experiments/new_unit.txtpb"]
        (tried,) = self.experiment(0, *new)["tried"]
        self.assertEqual((tried["entry"]["id"], tried["automatic"]), ("frost_queen", True))
        self.assertEqual(self.experiment(0, *new, "--no-try")["changed_battles"], "0")
        (named,) = self.experiment(0, *new, "--try", "서리 여왕=one_sin")["tried"]
        self.assertEqual([each["id"] for each in named["replaced"]], ["one_sin"])
        sampled = self.ends(0, "experiment", *new, "--sample=60", "--json")
        self.assertEqual(json.loads(sampled.stdout)["ladder"]["decks"], 60)

    def test_a_sweep_recommends_no_noise(self):
        keys = ["units.silent_orchestra.attack", "units.silent_orchestra.hp"]
        printed = self.ends(
            0, "tune", *keys, "--decks=examples/decks/mid.json", "--budget=1e5"
        ).stdout
        self.assertIn("It is unclear whether any fits", printed)
        self.assertNotIn("--set", printed)

    def test_a_long_list_of_changes_is_cut_short(self):
        flags = ["--decks", self.ladder, "--set=all.hp*=2", "--budget=10000"]
        lines = self.ends(0, "experiment", *flags).stdout.splitlines()
        self.assertRegex(lines[8], r"^\.\.\. and \d+ more changes")

    def test_a_sweep_is_the_same_on_any_threads_and_keeps_an_edited_table(self):
        out = self.folder / "sweep"
        sweep = ["tune", "units.one_sin.attack", "all.hp", "--decks", self.ladder, "--steps=3"]
        sweep += ["--budget=30000", "--out", out, "--json"]
        printed = self.ends(0, *sweep, "--threads=1").stdout
        (out / ".written-by-lanesim").unlink()
        self.assertEqual(self.ends(0, *sweep, "--threads=3").stdout, printed)
        with (out / "sweep.csv").open(encoding="utf-8-sig") as table:
            rows = list(csv.DictReader(table))
        self.assertEqual([row["all.hp (% of today)"] for row in rows], ["25", "100", "175"] * 3)
        self.assertEqual(
            [float(row["value_over_par"]) for row in rows],
            [cell["estimate"]["value"] for cell in json.loads(printed)["cells"]],
        )
        (out / "sweep.csv").write_text("my notes")
        self.assertIn("--force", self.ends(2, *sweep).stderr)
        self.ends(0, *sweep, "--force")

    def test_slips_are_named(self):
        criteria = self.file("c.txt", "\nstop if score of scarcrow > 1%")
        for args, cause in [
            (["experiment", "--criteria", criteria], 'c.txt:2: unknown entry "scarcrow"'),
            (["experiment", "--rule", "time_limt_ms=5"], 'did you mean "time-limit-ms"'),
            (["experiment", "--orders", "harass(front at=500)"], "--orders"),
            (["experiment", "--try", "one_sin=boss"], "--try: no deck has a place for one_sin"),
            (["tune", "units.one_sin.hp", "--out", "sweep"], "needs a second key"),
            (["tune", "units.one_sin.hp", "all.attack", "--steps=21"], "from 2 to 20"),
            (["tune", "units.boss.hp"], "no deck that plays holds it"),
            (["tune", "statuses.poison.tick.damage"], "--entry"),
            (["tune", "units.one_sin.hp", "--target", "0.5"], "percentage"),
            (["optimize", "boss", "--spare", "mail"], "--spare"),
        ]:
            self.assertIn(cause, self.ends(2, *args, "--decks", self.ladder).stderr)
        self.assertIn("--day", self.ends(2, "optimize", "boss").stderr)
        self.assertIn("day 4 has no opponents", self.ends(2, "optimize", "boss", "--day=4").stderr)

    def test_every_seed_of_the_api_is_a_seed_here(self):
        most = str(2**64 - 1)
        for command in (
            ["battle", "boss", "boss"],
            ["runs", "--count", "1"],
            ["experiment", "--decks", self.ladder],
        ):
            self.assertIn(f'"{most}"', self.ends(0, *command, "--json", "--seed", most).stdout)
            self.assertIn(f"0 to {most},", self.ends(2, *command, "--seed", str(2**64)).stderr)

    def test_tune_says_no_with_status_3(self):
        flags = ["--decks", self.ladder, "--target", "90%", "--from", "1", "--to", "50"]
        self.assertIn(
            "No value reaches", self.ends(3, "tune", "units.one_sin.attack", *flags).stdout
        )

    def test_tune_takes_either_end_of_its_range_alone(self):
        tune = ["tune", "units.one_sin.attack", "--decks", self.ladder, "--json"]
        for flag, ends in (("--from=80", (80, 400)), ("--to=80", (0, 80))):
            values = [trial["value"] for trial in json.loads(run(*tune, flag).stdout)["trials"]]
            self.assertEqual((min(values), max(values)), ends)
        self.assertIn("nothing to try from 401 to 400", self.ends(2, *tune, "--from=401").stderr)

    def test_the_page_shows_what_its_commands_print(self):
        blocks = re.findall(
            r"```console\n\$ lanesim (.*?[^\\])\n(.*?)```",
            Path("docs/what-if.md").read_text(),
            re.S,
        )
        self.assertEqual(len(blocks), 6)
        for command, shown in blocks:
            printed = run(*shlex.split(command.replace("\\\n", ""))).stdout
            for line in shown.splitlines():
                self.assertIn(line.replace("...", ""), printed)
