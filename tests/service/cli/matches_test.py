"""`lanesim meta --matches` reads a backend's log, and checks its outcomes."""

import gzip
import json
import random
import re
import unittest
from pathlib import Path

from tests.e2e import harness

LADDER = "examples/decks/early.json"
DECKS = json.loads(Path(LADDER).read_text())["decks"][:30]
A_WINS, B_WINS, DRAW = "OUTCOME_A_WINS", "OUTCOME_B_WINS", "OUTCOME_DRAW"
SHORT = {"time_limit_ms": 1000}


def played(count, rules=None):
    """Returns random matches, with the outcomes that `lanesim batch` gives."""
    draw = random.Random(count)
    matchups = []
    for _ in range(count):
        a = draw.randrange(len(DECKS))
        # In a mirror match the seed decides the most.
        b = draw.choice([a, draw.randrange(len(DECKS))])
        matchups.append({"deck_a": a, "deck_b": b, "seed": draw.getrandbits(64)})
    request = {"decks": DECKS, "matchups": matchups, "rules": rules}
    results = json.loads(harness.run("batch", "-", "--json", stdin=json.dumps(request)).stdout)
    return [
        {
            "deck_a": DECKS[matchup["deck_a"]],
            "deck_b": DECKS[matchup["deck_b"]],
            "seed": matchup["seed"],
            "outcome": result["battles"][0]["outcome"],
            "rules": rules,
        }
        for matchup, result in zip(matchups, results["results"], strict=True)
    ]


def duel(unit, outcome, player=None, **fields):
    """Returns a match of one unit against a soldier."""
    decks = {
        "deck_a": {"player": player, "front": [{"unit": unit}]},
        "deck_b": {"front": [{"unit": "soldier"}]},
    }
    return {**decks, "seed": 0, "outcome": outcome, **fields}


def lines(matches):
    return "".join(json.dumps(match) + "\n" for match in matches)


class MatchesTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.log = self.folder / "log.jsonl"
        self.out = self.folder / "out"
        self.meta = ["meta", "--decks", LADDER, "--budget", "1e4", "--date", "2027-01-05"]

    def ends(self, status, *args):
        done = harness.run(*map(str, args))
        self.assertEqual(done.returncode, status, done.stderr)
        self.stderr = done.stderr

    def report(self, log, *flags):
        log = lines(log) if isinstance(log, list) else log
        self.log.write_bytes(log if isinstance(log, bytes) else log.encode())
        self.ends(0, *self.meta, "--out", self.out, "--matches", self.log, *flags)
        return json.loads((self.out / "report.json").read_text())

    def entries(self, log):
        entries = self.report(log)["entries"]
        return {f"{each['entry']['kind']}.{each['entry']['id']}": each for each in entries}

    def test_a_true_log_reproduces_under_each_matchs_own_rules(self):
        log = played(1100) + played(40, SHORT) + played(60, {"tie_break": "TIE_BREAK_FIFO"})
        random.Random(1).shuffle(log)
        report = self.report(log, "--threads", "1")
        self.assertEqual(report["matches"]["matches"], "1200")
        self.assertEqual(report["matches"]["mismatches"], [])
        self.assertNotIn("mismatch", [each["kind"] for each in report["findings"]])
        self.assertEqual(self.report(log, "--threads", "3"), report)
        self.assertEqual(self.report(log, "--server", harness.Server(self).address), report)
        flipped = [{**match, "seed": match["seed"] ^ 1} for match in log]
        self.assertNotEqual(self.report(flipped)["matches"]["mismatched"], "0")

    def test_a_match_without_rules_has_the_reports(self):
        log = [{**match, "rules": None} for match in played(40, SHORT)] + played(30, {})
        self.assertEqual(self.report(log, "--time-limit-ms", "1000")["matches"]["mismatched"], "0")
        self.assertNotEqual(self.report(log)["matches"]["mismatched"], "0")

    def test_a_false_outcome_is_listed_unless_its_catalog_is_another(self):
        version = harness.run("catalog", "diff", "builtin", "--json").stdout
        version = json.loads(version)["new_version"]
        log = [
            duel("boss", A_WINS),
            duel("boss", B_WINS, catalog_version="0123"),
            duel("boss", DRAW, seed=2**64 - 1, catalog_version=version),
        ]
        report = self.report(log)
        self.assertIn("cannot check 1 outcome", self.stderr)
        self.assertEqual(report["matches"]["other_catalog"], "1")
        mismatch = {"place": "log.jsonl:3", "logged": DRAW, "replayed": A_WINS}
        mismatch |= {"seed": str(2**64 - 1), "line_a": "boss / - / -", "line_b": "soldier / - / -"}
        self.assertEqual(report["matches"]["mismatches"], [mismatch])
        (finding,) = [each for each in report["findings"] if each["kind"] == "mismatch"]
        self.assertRegex(finding["text"], "1 of the 2 .* log.jsonl:3")
        self.assertRegex(finding["text_ko"], "2건 중 1건.*log.jsonl:3")

    def test_only_the_first_mismatches_are_listed(self):
        summary = self.report([duel("boss", DRAW)] * 1002)["matches"]
        self.assertEqual((summary["mismatched"], len(summary["mismatches"])), ("1002", 1000))

    def test_real_rates_count_both_sides_by_the_logged_outcomes(self):
        twice = duel("boss", DRAW, deck_a={"front": [{"unit": "boss"}] * 2})
        entries = self.entries([duel("boss", A_WINS)] * 2 + [twice, duel("one_sin", B_WINS)])
        for unit, picks, score in (("boss", 3, 2.5), ("soldier", 4, 1.5), ("one_sin", 1, 0)):
            entry = entries["unit." + unit]
            self.assertEqual(entry["real_pick_rate"], picks / 8)
            self.assertEqual(entry["real_win_rate"]["count"], picks)
            self.assertAlmostEqual(entry["real_win_rate"]["value"], score / picks, places=5)
        self.assertEqual(entries["unit.scarecrow"]["real_pick_rate"], 0)
        self.assertNotIn("real_win_rate", entries["unit.scarecrow"])

    def test_each_deck_once_gives_the_ladders_own_usage_synergies_too(self):
        decks = json.loads(Path(LADDER).read_text())["decks"]
        log = [duel("boss", DRAW, deck_a=deck, deck_b=deck) for deck in decks]
        entries = self.entries(log)
        synergies = [name for name in entries if name.startswith("synergy.")]
        self.assertTrue(any(entries[name]["usage"] for name in synergies))
        for name, entry in entries.items():
            self.assertAlmostEqual(entry["real_pick_rate"], entry["usage"], 5, name)
        without = [{**match, "rules": {"disable_synergies": True}} for match in log]
        halved = self.entries(log + without)
        for name in synergies:
            self.assertAlmostEqual(halved[name]["real_pick_rate"], entries[name]["usage"] / 2, 5)

    def test_one_players_matches_are_one_sample(self):
        def rate(log):
            return self.entries(log)["unit.boss"]["real_win_rate"]

        once = [duel("boss", (A_WINS, B_WINS)[n % 2], player=n) for n in range(20)]
        self.assertEqual(rate(once * 30), {**rate(once), "count": 600})
        self.assertLess(rate(once)["low"], 0.3)
        self.assertTrue(rate([duel("boss", A_WINS), duel("boss", B_WINS)] * 50)["thin"])
        always = rate([duel("boss", A_WINS, player=n) for n in range(20)] * 5)
        self.assertEqual((always["value"], always["high"]), (1, 1))
        # A hundred independent wins would give 98%.
        self.assertLess(always["low"], 0.92)
        self.assertGreater(rate([duel("boss", B_WINS, player=n) for n in range(20)])["high"], 0.08)

    def test_a_log_as_backends_write_it_gives_the_same_report(self):
        log = played(20)
        clean = self.report(log)
        camel = lines(log).replace('"deck_a"', '"deckA"').replace('"deck_b"', '"deckB"')
        for content in (
            gzip.compress(lines(log).encode()),
            ("# Monday\r\n// and Tuesday\r\n" + camel.replace("\n", "\r\n")).encode("utf-16"),
            json.dumps(
                {"matches": [{**each, "seed": str(each["seed"])} for each in log]}, indent=1
            ),
        ):
            self.assertEqual(self.report(content), clean)
        extra = [{"id": 1, "speed": 2, **m, "deck_a": {**m["deck_a"], "mmr": [3]}} for m in log]
        clean["matches"]["ignored_columns"] = ["deck.mmr", "id", "speed"]
        self.assertEqual(self.report(extra), clean)
        self.assertEqual(self.stderr.count("deck.mmr"), 1)

    def test_broken_lines_are_counted_listed_and_skipped(self):
        faults = {
            lines([duel("bos", DRAW)]): r"\.deck_a\.front\[0\]\.unit: unknown unit",
            lines([duel("boss", DRAW, seed=None)]): r"\.seed: is missing",
            lines([duel("boss", DRAW, seed=-1)]): r"\.seed: -1 is outside",
            lines([duel("boss", None)]): r"\.outcome: is missing",
            lines([duel("boss", "A_WINS")]): 'did you mean "OUTCOME_A_WINS"',
            lines([duel("boss", DRAW, deck_b=None)]): r"\.deck_b: is missing",
            lines([duel("boss", DRAW, rule={})]): 'did you mean "rules"',
            lines([duel("boss", DRAW, rules={"fog": 1})]): r'\.rules: unknown field "fog"',
            lines([duel("boss", DRAW, rules={"terrain": ["x"]})]): r"\.rules\.terrain",
            '{"deck_a": {"front": [\n': "the text ends too soon",
            "boss\n": "expected a match",
        }
        summary = self.report("".join(faults) + lines([duel("boss", A_WINS)]))["matches"]
        self.assertEqual((summary["matches"], summary["skipped"]), ("1", "11"))
        listed = zip(faults.values(), summary["skipped_lines"], strict=True)
        for number, (cause, line) in enumerate(listed, 1):
            self.assertRegex(line, rf"^log.jsonl:{number}:\d+: .*{cause}")
        self.assertIn("skipped 11 broken lines", self.stderr)

    def test_a_file_that_is_no_log_is_refused_and_writes_nothing(self):
        self.log.write_text("")
        for path, cause in ((self.log, "holds no matches"), (LADDER, "none of its matches")):
            self.ends(2, *self.meta, "--out", self.out, "--matches", path)
            self.assertIn(cause, self.stderr)
        self.assertFalse(self.out.exists())

    def test_the_merge_takes_the_log_and_a_shard_says_so(self):
        whole = self.report(played(20, SHORT))
        parts = self.folder / "parts"
        self.ends(2, *self.meta, "--out", parts, "--shard", "0/1", "--matches", self.log)
        self.assertIn("give --matches to `lanesim meta merge`", self.stderr)
        self.ends(0, *self.meta, "--out", parts, "--shard", "0/1")
        self.ends(0, "meta", "merge", parts, "--matches", self.log)
        self.assertEqual(json.loads((parts / "report.json").read_text()), whole)

    def test_the_line_in_the_docs_reproduces(self):
        (line,) = re.findall(r"```json\n(.*?)```", Path("docs/matches.md").read_text(), re.S)
        summary = self.report(line)["matches"]
        self.assertEqual((summary["matches"], summary["mismatched"]), ("1", "0"))


if __name__ == "__main__":
    unittest.main()
