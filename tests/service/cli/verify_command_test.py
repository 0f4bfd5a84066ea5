"""`lanesim replay verify`, as support or a script meets it."""

import json
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

JSON = Path("tests/data/replays/format_1.json")
BINARY = Path("tests/data/replays/format_1.binpb")
REQUEST = {
    "decks": [{"front": [{"unit": "scarecrow"}]}, {"back": [{"unit": "one_sin"}]}],
    "matchups": [{"deck_b": 1}],
    "detail": "DETAIL_REPLAY",
}


class VerifyCommandTest(unittest.TestCase):
    def setUp(self):
        self.response = run("batch", "-", "--json", stdin=json.dumps(REQUEST)).stdout
        self.battle = json.loads(self.response)["results"][0]["battles"][0]
        self.replay = self.battle["replay"]

    def verify(self, status, content, *flags):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "replay")
        is_bytes = isinstance(content, bytes)
        path.write_bytes(content if is_bytes else json.dumps(content).encode())
        done = run("replay", "verify", str(path), *flags)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertEqual(done.stderr != "", status == 2, done.stderr)
        return done

    def test_a_batchs_replay_is_valid(self):
        done = run("replay", "verify", "-", "--json", stdin=json.dumps(self.replay))
        verdict = json.loads(done.stdout)
        self.assertEqual((done.returncode, verdict["verdict"]), (0, "VERDICT_VALID"))
        self.assertTrue(verdict["catalog"]["entries_match"])
        self.assertTrue(verdict["catalog"]["same_version"])

    def test_fixtures_are_valid_however_they_are_saved(self):
        text = JSON.read_text(encoding="utf-8").replace("\n", "\r\n")
        for content in BINARY.read_bytes(), text.encode(), text.encode("utf-16"):
            self.assertIn("The replay is valid", self.verify(0, content).stdout)

    def test_a_patch_is_listed(self):
        done = self.verify(0, self.replay, "--set", "units.scarecrow.hp=12345")
        self.assertIn('unit "scarecrow" differs', done.stdout)

    def test_a_false_replay_exits_3(self):
        event = self.replay["events"][2]
        event["time_ms"] += 1
        self.assertIn(
            f"events[2].time_ms is {event['time_ms']}, but its inputs give",
            self.verify(3, self.replay).stdout,
        )
        verdict = json.loads(self.verify(3, self.replay, "--json").stdout)
        self.assertEqual(verdict["mismatch"]["event"], 2)

    def test_a_seed_that_a_json_tool_rounded_is_pointed_out(self):
        replay = json.loads(JSON.read_text(encoding="utf-8"))
        for seed in 12345678901234567000, 1.2345678901234567e19:
            replay["inputs"]["seed"] = seed
            self.assertIn("looks rounded", self.verify(3, replay).stdout)
            self.assertTrue(
                json.loads(self.verify(3, replay, "--json").stdout)["seed_looks_rounded"]
            )

    def test_newer_is_not_false(self):
        for verdict, content in {
            "VERDICT_NEWER_FORMAT": {"new": 1, **self.replay, "format_version": 99},
            "VERDICT_NEWER_RULES": {**self.replay, "rules_version": 99},
        }.items():
            self.assertIn("needs a newer lanesim", self.verify(2, content).stderr)
            done = self.verify(2, content, "--json")
            self.assertEqual(json.loads(done.stdout)["verdict"], verdict)

    def test_what_is_no_replay_gets_its_cause(self):
        for cause, content in {
            "is a whole batch response": self.response.encode(),
            "jq .replay": self.battle,
            'unknown field "new"': {**self.replay, "new": 1},
            "has no final_state": {**self.replay, "final_state": None},
            "cut short": BINARY.read_bytes()[:-1],
            "is empty": b"",
            "nor is it a binary replay": b"\x89PNG\0\0\0",
        }.items():
            done = self.verify(2, content)
            self.assertEqual(done.stdout, "")
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
