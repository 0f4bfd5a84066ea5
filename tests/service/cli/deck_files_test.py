"""Every command sees the same decks in the same file."""

import gzip
import json
import subprocess
import unittest

from tests.e2e import harness

GHOST = '{"day": 1, "front": [{"unit": "one_sin"}]}'
MIXED = f"# Monday's\n// boss\n{GHOST}\n// from the backend\nscarecrow / soldier,\n{GHOST}\n"
FAULT = "<stdin>:7:2: decks[4].weight: must be a number from 0 up"
FAULTY = MIXED + '{"weight": -1, "front": [{"unit": "boss"}]}'
STUDY = ["--decks", "-", "--budget", "1e4", "--json"]


class DeckFilesTest(unittest.TestCase):
    def ends(self, status, content, *args):
        done = subprocess.run(
            [harness.LANESIM, *map(str, args)],
            input=content if isinstance(content, bytes) else content.encode(),
            capture_output=True,
            timeout=harness.TIMEOUT_SECONDS,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode(), done.stderr.decode()

    def test_mixed_lines_are_the_same_decks_gzipped_or_not(self):
        out = harness.scratch_folder(self) / "out"
        for content in (MIXED, gzip.compress(MIXED.encode("utf-16"))):
            bench, log = self.ends(0, content, "bench", "--decks", "-", "--json")
            self.assertEqual(len(json.loads(bench)["wins_by_deck"]), 4)
            self.assertIn('<stdin>:2: "// boss" is read as a deck', log)
            self.ends(0, content, "meta", "--decks", "-", "--budget", "1e4", "--out", out)
            ladder = json.loads((out / "report.json").read_text())["ladder"]
            self.assertEqual((ladder["decks"], ladder["skipped"]), (4, 0))
            self.assertIn("holds 4 decks", self.ends(2, content, "explain", "-")[1])

    def test_a_fault_has_the_same_words_whether_it_is_skipped_or_refused(self):
        server = harness.Server(self)
        for status, args in [
            (0, ["experiment", "--set", "units.boss.hp=9", *STUDY]),
            (0, ["optimize", "boss", "--day", "1", *STUDY]),
            (0, ["runs", "--count", "1", "--ghosts-in", "-"]),
            (2, ["bench", "--decks", "-"]),
            (2, ["load", "--server", server.address, "--decks", "-"]),
            (2, ["battle", "boss", "-"]),
        ]:
            with self.subTest(args[0]):
                self.assertIn(FAULT, self.ends(status, FAULTY, *args)[1])

    def test_ghosts_that_no_run_can_meet_are_counted(self):
        _, log = self.ends(0, MIXED, "runs", "--count", "1", "--ghosts-in", "-")
        self.assertIn("no run can meet 2 decks", log)

    def test_a_gzipped_deck_is_held_to_the_limit_of_a_plain_one(self):
        self.assertIn("back: boss", self.ends(0, gzip.compress(b"// boss"), "explain", "-")[0])
        long = gzip.compress(b"boss" + b" " * 16 * harness.MIB, compresslevel=1)
        self.assertIn("limit of 16777216 bytes", self.ends(2, long, "explain", "-")[1])


if __name__ == "__main__":
    unittest.main()
