"""The rows of `batch --format` and `runs --format`. tools/check-rows loads them into readers."""

import collections
import csv
import io
import json
import subprocess
import unittest

from tests.e2e import harness
from tests.e2e.harness import DECKS, LANESIM, TIMEOUT_SECONDS, custom_deck, run

FORMATS = ("csv", "jsonl")
WIDE = 2**63
BAD_DECK = {"name": "typo", "front": [{"unit": "scarcrow"}]}
LUCKY_DECK = {**DECKS[0], "name": "lucky", "perks": [{"perk": "keen_eye"}]}
REQUEST = {
    "decks": [LUCKY_DECK, DECKS[1], custom_deck(900, 70, 400, copies=2)],
    "matchups": [
        {"deck_a": 0, "deck_b": 1, "seed": 42, "count": 3},
        {"deck_a": 2, "deck_b": 0, "seed": 2**53 + 1, "count": 40},
        {"deck_a": 1, "deck_b": 1, "rules": {"time_limit_ms": 100}},
    ],
    "catalog_changes": ["units.scarecrow.hp=777"],
}
NAMES = ["lucky", "deck 1", "deck 2"]


def batch(request, *flags):
    return run("batch", "-", *flags, stdin=json.dumps(request))


def parse(text, form):
    """Returns the rows, with CSV's whole numbers and truth values as in JSON."""
    if form == "jsonl":
        return [json.loads(line) for line in text.split("\n")[:-1]]

    def value(cell):
        return int(cell) if cell.isdigit() else {"true": True, "false": False}.get(cell, cell)

    rows = csv.DictReader(io.StringIO(text), strict=True)
    return [{column: value(cell) for column, cell in row.items()} for row in rows]


def matchup_columns(index, battle=0):
    matchup = REQUEST["matchups"][index]
    return {
        "matchup": index,
        "deck_a": matchup["deck_a"],
        "deck_b": matchup["deck_b"],
        "name_a": NAMES[matchup["deck_a"]],
        "name_b": NAMES[matchup["deck_b"]],
        "status": "ok",
        "seed": matchup.get("seed", 0) + battle,
    }


def battles_of(results):
    """Yields each battle of a JSON response, with the row that it should have."""
    for index, result in enumerate(results):
        for number, battle in enumerate(result["battles"]):
            row = matchup_columns(index, number)
            row |= {name: battle[name] for name in ("outcome", "end_reason", "duration_ms")}
            row |= {f"hp_{side}": int(battle[f"side_{side}"]["hp"]) for side in "ab"}
            yield battle, row


class RowsTest(unittest.TestCase):
    def printed(self, done):
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def refused(self, done, cause):
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(cause, done.stderr)


class BatchTest(RowsTest):
    def rows(self, request, form):
        return parse(self.printed(batch(request, "--format", form)), form)

    def results(self, request):
        return json.loads(self.printed(batch(request, "--json")))["results"]

    def test_a_row_for_each_battle_is_the_default(self):
        wanted = [row for _, row in battles_of(self.results(REQUEST))]
        self.assertEqual(wanted[-1]["end_reason"], "END_REASON_TIME_LIMIT")
        for form in FORMATS:
            self.assertEqual(self.rows(REQUEST, form), wanted)

    def test_a_row_for_each_matchup(self):
        request = REQUEST | {"detail": "DETAIL_TOTALS"}
        sums = ("wins_a", "wins_b", "draws", "total_duration_ms")
        wanted = [
            matchup_columns(index)
            | {"battles": REQUEST["matchups"][index].get("count", 1)}
            | {name: int(result[name]) for name in sums}
            for index, result in enumerate(self.results(request))
        ]
        for form in FORMATS:
            self.assertEqual(self.rows(request, form), wanted)

    def test_a_row_for_each_unit(self):
        request = REQUEST | {"detail": "DETAIL_UNITS"}
        placements = [
            [("LANE_FRONT", "one_sin", 2), ("LANE_BACK", "der_freischutz", 1)],
            [("LANE_FRONT", "scarecrow", 1), ("LANE_FRONT", "one_sin", 1)],
            [("LANE_FRONT", "custom", 1)] * 2,
        ]
        wanted = [
            row
            | {"side": side.upper(), "placement": number}
            | dict(
                zip(("lane", "unit", "stars"), placements[row[f"deck_{side}"]][number], strict=True)
            )
            | {name: int(amount) for name, amount in unit.items()}
            for battle, row in battles_of(self.results(request))
            for side in "ab"
            for number, unit in enumerate(battle[f"side_{side}"]["units"])
        ]
        for form in FORMATS:
            self.assertEqual(self.rows(request, form), wanted)

    def test_replays_are_left_out_with_a_note(self):
        done = batch(REQUEST | {"detail": "DETAIL_REPLAY"}, "--format", "csv")
        units = batch(REQUEST | {"detail": "DETAIL_UNITS"}, "--format", "csv")
        self.assertEqual((done.returncode, done.stdout), (0, units.stdout))
        self.assertIn("rows leave replays out", done.stderr)

    def test_all_pairs(self):
        request = {"decks": DECKS, "all_pairs": {"seed": 7, "count": 3, "rounds": 2}}
        rows = self.rows(request, "csv")
        self.assertEqual(
            [(row["matchup"], row["deck_a"], row["deck_b"], row["seed"]) for row in rows],
            [(step // 3, step // 6 % 2, step // 3 % 2, 7 + step) for step in range(24)],
        )

    def test_a_failed_matchup_has_one_row_with_the_same_types(self):
        request = {
            "decks": [DECKS[0], BAD_DECK],
            "matchups": [
                {"deck_b": 1, "seed": 5, "count": 9},
                {"deck_b": 9},
                {"rules": {"time_limit_ms": -1}},
                {"seed": 8},
            ],
        }
        for detail in ("DETAIL_TOTALS", "DETAIL_BATTLES", "DETAIL_UNITS"):
            for form in FORMATS:
                done = batch(request | {"detail": detail}, "--format", form)
                self.assertEqual(done.returncode, 2)
                self.assertIn("3 of 4 matchups could not be played", done.stderr)
                typo, absent, rules, played, *_ = rows = parse(done.stdout, form)
                self.assertIn('error: decks[1].front[0].unit: unknown unit "sc', typo["status"])
                self.assertEqual((typo["name_b"], typo["seed"]), ("typo", 5))
                self.assertEqual((absent["deck_b"], absent["name_b"]), (9, "deck 9"))
                self.assertIn("error: matchups[2].rules", rules["status"])
                self.assertEqual(
                    (played["matchup"], played["status"], played["seed"]), (3, "ok", 8)
                )
                self.assertIn(typo.get("outcome", typo.get("battles")), ("OUTCOME_UNSPECIFIED", 0))
                self.assertEqual(len({tuple(map(type, row.values())) for row in rows}), 1)

    def test_names_stay_text(self):
        plain = ['a,"b"\nc', "고독한 덱", " padded ", "1st: rush", "7 sins", "nana", "x" * 70_000]
        guarded = ["=1+1", "+a", "-a", "@a", "'tis", "007", "-5", "1e5", "NA", "True", "2026-01-02"]
        names = plain + guarded
        unit = {"hp": 1, "attack": 1, "interval_ms": 1}
        request = {
            "decks": [{"name": n, "front": [{"custom": unit | {"name": n}}]} for n in names],
            "matchups": [{"deck_a": i, "deck_b": i} for i in range(len(names))],
            "detail": "DETAIL_UNITS",
        }
        for form, wanted in (("jsonl", names), ("csv", plain + [f"'{n}" for n in guarded])):
            rows = self.rows(request, form)[::2]
            for column in ("name_a", "name_b", "unit"):
                self.assertEqual([row[column] for row in rows], wanted)

    def last_seeds(self, matchups):
        """Returns the text of the last two rows' seeds, in CSV and in JSON."""
        request = {"decks": [DECKS[1]], "matchups": matchups}
        texts = [self.printed(batch(request, "--format", form)) for form in FORMATS]
        return [
            [line.split(",")[6].removeprefix('"seed":') for line in text.splitlines()[-2:]]
            for text in texts
        ]

    def test_the_spelling_of_seeds(self):
        below, above, top = str(WIDE - 1), str(WIDE), str(2**64 - 1)
        self.assertEqual(
            self.last_seeds([{"count": 30_000}, {"seed": below}]), [["29999", below]] * 2
        )
        self.assertEqual(
            self.last_seeds([{"seed": top, "count": 2}]), [[f"0{top}", "00"], [top, "0"]]
        )
        self.assertEqual(
            self.last_seeds([{"seed": above}, {"count": 30_000}]),
            [["0_29998", "0_29999"], ["29998", "29999"]],
        )
        self.assertEqual(
            self.last_seeds([{"seed": WIDE - 30_000, "count": 30_001}]),
            [[f"0_{below}", f"0_{above}"], [f'"{WIDE - 1:#x}"', f'"{WIDE:#x}"']],
        )

    def test_threads_and_servers_give_the_same_bytes(self):
        request = REQUEST | {"decks": [*REQUEST["decks"], BAD_DECK]}
        request["matchups"] = [{"count": 3000}, {"deck_a": 3, "count": 5}, *REQUEST["matchups"]]
        server = harness.Server(self)
        for detail, form in (("TOTALS", "csv"), ("BATTLES", "jsonl"), ("UNITS", "csv")):
            request["detail"] = f"DETAIL_{detail}"
            one, *others = (
                batch(request, "--format", form, *flags)
                for flags in (["--threads", "1"], ["--threads", "3"], ["--server", server.address])
            )
            self.assertEqual(parse(one.stdout, form)[-1]["matchup"], 4)
            for other in others:
                self.assertEqual((other.returncode, other.stdout), (2, one.stdout))

    def test_an_empty_batch_has_only_the_header(self):
        self.assertRegex(
            self.printed(batch({}, "--format", "csv")), r"\Amatchup,deck_a,.*,hp_b\n\Z"
        )
        self.assertEqual(self.printed(batch({}, "--format", "jsonl")), "")

    def test_bad_usage_prints_no_header(self):
        self.refused(batch(REQUEST, "--format", "csv", "--json"), "cannot go with --json")
        self.refused(batch(REQUEST, "--format", "xml"), "csv or jsonl")
        self.refused(batch({"rules": {"time_limit_ms": -1}}, "--format", "csv"), "time_limit_ms")


class RunsTest(RowsTest):
    RUNS = ("runs", "--count", "12", "--seed", "5", "--bot", "greedy", "--bot", "random")

    def test_the_rows_add_up_to_the_report(self):
        out = harness.scratch_folder(self) / "report"
        rows = parse(self.printed(run(*self.RUNS, "--format", "csv", "--out", str(out))), "csv")
        report = json.loads((out / "runs.json").read_text())
        self.assertEqual(len(rows), int(report["run_days"]))
        lengths = collections.Counter(row["run"] for row in rows)
        self.assertEqual(
            [(row["seed"], row["run"], row["bot"], row["days"], row["day"]) for row in rows],
            [
                (5, number, "greedy" if number % 2 else "random", lengths[number], day + 1)
                for number in range(1, 13)
                for day in range(lengths[number])
            ],
        )
        for column in ("gold_in", "gold_out", "gold_held", "level"):
            mean = sum(row[column] for row in rows if row["day"] == 2) / 12
            self.assertAlmostEqual(mean, report["days"][1][column], places=2)

    def test_a_run_has_the_battles_of_its_log(self):
        rows = parse(self.printed(run(*self.RUNS, "--format", "jsonl")), "jsonl")
        days = [row for row in rows if row["run"] == 3]
        log = json.loads(self.printed(run(*self.RUNS, "--log", "3", "--json")))
        outcomes = collections.defaultdict(list)
        for event in (event for step in log["steps"] for event in step["events"]):
            if "battle" in event:
                is_pvp = event["event_source"] == "RUN_EVENT_SOURCE_PVP"
                outcomes[is_pvp].append(event["battle"]["outcome"])
        self.assertEqual([day["outcome"] for day in days], outcomes[True])
        self.assertEqual(days[-1]["wins"], outcomes[True].count("OUTCOME_A_WINS"))
        self.assertEqual(sum(day["monster_fights"] for day in days), len(outcomes[False]))
        self.assertEqual(
            sum(day["monster_wins"] for day in days), outcomes[False].count("OUTCOME_A_WINS")
        )

    def test_threads_and_formats_agree(self):
        one, other = (
            parse(self.printed(run(*self.RUNS, "--format", form, "--threads", threads)), form)
            for form, threads in (("csv", "1"), ("jsonl", "3"))
        )
        self.assertGreater(len(one), 12)
        self.assertEqual(one, other)

    def test_a_full_disk_fails_the_command(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [LANESIM, *self.RUNS, "--format", "csv"],
                stdout=full,
                stderr=subprocess.PIPE,
                text=True,
                timeout=TIMEOUT_SECONDS,
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write to standard output", done.stderr)

    def test_flags_that_cannot_go_with_rows(self):
        server = harness.Server(self).address
        for flags in (["--json"], ["--log", "1"], ["--ghosts-out", "-"], ["--server", server]):
            self.refused(run(*self.RUNS, "--format", "csv", *flags), flags[0])
