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

    def test_every_command_passes_over_a_backends_columns_and_says_so_once(self):
        line = json.dumps({"ts": "now", "rating": {"mmr": [1]}, "player": 7, **json.loads(GHOST)})
        for copies, args in [
            (3, ["experiment", "--set", "units.boss.hp=9", *STUDY]),
            (3, ["runs", "--count", "1", "--ghosts-in", "-"]),
            (3, ["bench", "--decks", "-"]),
            (1, ["battle", "boss", "-"]),
        ]:
            with self.subTest(args[0]):
                _, log = self.ends(0, "\n".join([line] * copies), *args)
                self.assertEqual(log.count("passed over 2 unknown columns: rating, ts\n"), 1, log)
        request = f'{{"decks": [{line}], "matchups": [{{}}]}}'
        self.assertIn('unknown field "ts"', self.ends(2, request, "batch", "-")[1])

    def test_a_player_changes_no_battle_and_its_replay_verifies(self):
        def battle(**fields):
            decks = [{**json.loads(GHOST), **fields}]
            request = {"decks": decks, "matchups": [{}], "detail": "DETAIL_REPLAY"}
            output, _ = self.ends(0, json.dumps(request), "batch", "-", "--json")
            return json.loads(output)["results"][0]["battles"][0]

        named = battle(player="김</script>")
        self.ends(0, json.dumps(named["replay"]), "replay", "verify", "-")
        for side in ("deck_a", "deck_b"):
            self.assertEqual(named["replay"]["inputs"][side]["player"], "김</script>")
            named["replay"]["inputs"][side]["player"] = ""
        self.assertEqual(named, battle())

    def test_a_weight_of_zero_excludes_unless_the_whole_ladder_has_it(self):
        folder = harness.scratch_folder(self)

        def summary(*files):
            flags = []
            for number, weights in enumerate(files):
                lines = [{**json.loads(GHOST), "weight": each, f"c{number}": 1} for each in weights]
                (folder / str(number)).write_text("\n".join(map(json.dumps, lines)))
                flags += ["--decks", folder / str(number)]
            _, log = self.ends(0, "", "meta", *flags, "--budget", "1e4", "--out", folder / "out")
            ladder = json.loads((folder / "out/report.json").read_text())["ladder"]
            self.assertEqual("excluded" in log, ladder["excluded"] > 0)
            return ladder["decks"], ladder["excluded"], ladder["ignored_columns"]

        self.assertEqual(summary([0, None, None]), (3, 1, ["c0"]))
        self.assertEqual(summary([0, 0, 0]), (3, 0, ["c0"]))
        self.assertEqual(summary([0, 0], [0, 0.5, 2]), (5, 3, ["c0", "c1"]))

    def test_no_run_meets_an_excluded_ghost(self):
        giant = {"day": 1, "front": [{"unit": "boss", "stars": 3}] * 4}

        def runs(*decks):
            content = "\n".join([GHOST, *map(json.dumps, decks)])
            return self.ends(0, content, "runs", "--count", "4", "--ghosts-in", "-", "--json")[0]

        self.assertEqual(runs({**giant, "weight": 0}), runs())
        self.assertNotEqual(runs(giant), runs())


if __name__ == "__main__":
    unittest.main()
