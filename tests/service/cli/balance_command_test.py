"""`lanesim balance` as its users run it, on jobs that take about a second."""

import contextlib
import fcntl
import json
import os
import pty
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tests.e2e import harness

GOALS = "pass if median_time > 4s\nchange only units.*.interval_ms\n"
LADDER = ["--decks", "examples/decks/mid.json", "--budget", "10000", "--rounds", "2"]
BOTS = ["--runs", "60", "--bot", "random", "--budget", "10000", "--rounds", "2"]
FILES = ["balance.json", "index.html", "notes.md", "patch.txtpb", "patch.xlsx"]
STATUS_OF_VERDICT = {"met": 0, "unclear": 4, "not_met": 3, "impossible": 3}


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def balance(goals: Path, out: Path, *flags: Any) -> list[str]:
    return [str(word) for word in ["balance", "--goals", goals, "--out", out, *flags]]


class BalanceTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        shared = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.goals = shared / "goals.txt"
        cls.goals.write_text(GOALS)
        cls.first = harness.run(*balance(cls.goals, shared / "out", *LADDER, "--threads", 2))
        cls.expected = contents(shared / "out")

    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.out = self.folder / "out"

    def file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def report(self) -> Any:
        return json.loads((self.out / "balance.json").read_text())

    def solve(self, *flags: Any, goals: Path | None = None) -> subprocess.CompletedProcess[str]:
        done = harness.run(*balance(goals or self.goals, self.out, *flags))
        self.assertIn(done.returncode, (0, 3, 4), done.stderr)
        self.assertEqual(done.returncode, STATUS_OF_VERDICT[self.report()["verdict"]])
        return done

    def refuse(self, words: str, *flags: Any, goals: Path | None = None) -> None:
        done = harness.run(*balance(goals or self.goals, self.out, *flags))
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn(words, done.stderr)
        self.assertNotIn("round 1", done.stderr)

    def restore_first_result(self) -> None:
        self.out.mkdir()
        for name, data in self.expected.items():
            (self.out / name).write_bytes(data)

    def saved(self) -> list[Path]:
        return list(self.out.glob("unfinished-search-*.json"))

    def hold_after_round_1(self, *flags: Any) -> tuple[subprocess.Popen[bytes], Callable[[], str]]:
        """Starts a search whose standard error is full, so that it waits to log its first round.

        The function that is returned lets it finish, and gives its log.
        """
        reader, writer = os.pipe()
        log = self.enterContext(open(reader))
        os.write(writer, b" " * fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
        command = [harness.LANESIM, *balance(self.goals, self.out, *flags)]
        process = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=writer)
        )
        self.addCleanup(process.kill)
        os.close(writer)
        harness.wait_until(self.saved)
        return process, log.read

    def kill_after_round_1(self, *flags: Any) -> Path:
        process, _ = self.hold_after_round_1(*flags)
        process.kill()
        process.wait()
        return self.saved()[0]

    def assert_patch_loads(self) -> None:
        for name in ("patch.txtpb", "patch.xlsx"):
            checked = harness.run("catalog", "check", str(self.out / name))
            self.assertIn(self.report()["after"]["catalog_version"], checked.stdout, checked.stderr)

    def test_it_writes_a_patch_and_tells_of_each_round(self):
        self.assertEqual(sorted(self.expected), [".written-by-lanesim", *FILES])
        self.restore_first_result()
        self.assert_patch_loads()
        report = self.report()
        self.assertEqual(self.first.returncode, STATUS_OF_VERDICT[report["verdict"]])
        self.assertEqual(len(self.first.stderr.splitlines()), len(report["rounds"]))
        self.assertIn("0 edits, 1 of 1 goal missed: median_time > 4s\n", self.first.stderr)
        setting = report["edits"][0]["settings"][0]
        self.assertIn(setting, self.first.stdout)
        self.assertIn(f"#   {setting}\n", (self.out / "patch.txtpb").read_text())

    def test_a_killed_search_resumes_to_the_same_files_on_other_threads(self):
        self.kill_after_round_1(*LADDER)
        done = self.solve(*LADDER, "--threads", 1, "--json")
        self.assertIn("resuming after round 1", done.stderr)
        self.assertNotIn("round 1 at", done.stderr)
        self.assertEqual(contents(self.out), self.expected)
        self.assertEqual(done.stdout.encode(), self.expected["balance.json"])

    def test_searches_of_different_inputs_leave_each_others_work_alone(self):
        self.restore_first_result()
        saved = self.kill_after_round_1(*LADDER, "--seed", 1)
        before = contents(self.out)
        self.assertEqual(before, self.expected | {saved.name: saved.read_bytes()})
        self.assertIn(f"{saved}: is a search of other inputs", self.solve(*LADDER).stderr)
        self.assertEqual(contents(self.out), before)

    def test_a_saved_search_that_cannot_be_used_is_kept(self):
        saved = self.kill_after_round_1(*LADDER)
        whole = saved.read_text()
        saved.write_text(whole.replace('"format_version":1', '"format_version":2'))
        self.refuse("format 2 needs a newer lanesim", *LADDER, "--force")
        saved.write_text(whole[:-100])
        self.refuse(f"{saved}: is damaged", *LADDER)
        self.assertEqual(saved.read_text(), whole[:-100])
        self.assertIn("starting afresh", self.solve(*LADDER, "--force").stderr)
        self.assertEqual(contents(self.out), self.expected)

    def test_two_commands_share_a_folder(self):
        process, finish = self.hold_after_round_1(*LADDER)
        self.solve(*LADDER, "--lang", "ko")
        self.assertIn("밸런스 패치", (self.out / "notes.md").read_text())
        finish()
        self.assertEqual(process.wait(), self.first.returncode)
        self.assertEqual(contents(self.out), self.expected)

    def test_the_patch_lies_on_the_users_catalog_and_holds_their_settings(self):
        game = self.folder / "게임.xlsx"
        harness.run("catalog", "export", "--out", str(game), "--set", "units.one_sin.hp=510")
        self.solve(*LADDER, "--catalog", game, "--set", "units.boss.attack=0")
        self.assert_patch_loads()
        patch = (self.out / "patch.txtpb").read_text()
        self.assertIn('base: "../게임.xlsx"', patch)
        self.assertIn('id: "boss" attack: 0', patch)
        self.refuse("input", *LADDER, "--catalog", self.out / "patch.txtpb", "--force")

    def test_it_warns_of_a_catalog_that_changed_meanwhile(self):
        game = self.file("game.txtpb", 'base: "builtin"')
        _, finish = self.hold_after_round_1(*LADDER, "--catalog", game)
        game.write_text('base: "builtin" units { id: "boss" hp: 1 }')
        self.assertIn(f"{game}: has changed since the search began", finish())

    def test_a_server_gives_the_same_files(self):
        self.solve(*BOTS)
        local = contents(self.out)
        self.assertTrue(self.report()["edits"])
        server = harness.Server(self)
        self.solve(*BOTS, "--server", server.address)
        self.assertEqual(contents(self.out), local)
        self.assertGreater(server.battles_played(), 0)

    def test_the_verdict_gives_the_exit_status_and_the_files_are_written(self):
        for goal, status in [("median_time > 1ms", 0), ("median_time > 100s", 3)]:
            done = self.solve(*LADDER, goals=self.file("goals.txt", f"pass if {goal}"))
            self.assertEqual(done.returncode, status)
            self.assertIn("The patch has no edit", done.stdout)
            self.assert_patch_loads()
        self.assertIn("Goal 1: no game can have such a figure", done.stdout)

    def test_a_terminal_sees_what_goes_on(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        goals = self.file("goals.txt", "pass if median_time > 1ms")
        command = [harness.LANESIM, *balance(goals, self.out, *LADDER)]
        shown = b""
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=terminal, env={"TERM": "xterm"}
        ):
            os.close(terminal)
            # Reading fails once the program has closed the terminal.
            with contextlib.suppress(OSError):
                while more := os.read(screen, 4096):
                    shown += more
        self.assertRegex(shown, rb"\[\d+ s\] round 1: ")
        self.assertIn(b"\r\x1b[Klanesim: round 1 at", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[K"))

    def test_someones_files_are_found_before_the_search(self):
        self.out.mkdir()
        for name in ("notes.md", "todo.txt"):
            (self.out / name).write_text("mine")
        self.refuse("notes.md: was edited, or is not known to be lanesim's", *LADDER)
        self.assertEqual(contents(self.out), {"notes.md": b"mine", "todo.txt": b"mine"})
        self.solve(*LADDER, "--force")
        self.assertEqual(contents(self.out), self.expected | {"todo.txt": b"mine"})

    def test_bad_input_is_refused_and_leaves_no_folder(self):
        units = self.file(
            "units.txtpb", 'units { id: "a" playable: true hp: 9 attack: 1 interval_ms: 900 }'
        )
        self.refuse("give a ladder with --decks", "--catalog", units)
        self.refuse("goals.txt:1", *LADDER, goals=self.file("goals.txt", "pass if fun > 1"))
        self.refuse("cannot go with --runs", *LADDER, "--bot", "random")
        self.refuse("holds no decks", "--decks", self.file("empty.json", "[]"))
        self.refuse("--sample", "--sample", 10)
        piped = harness.run(
            *balance(self.goals, self.out, "--catalog", "/dev/stdin"), stdin='base: "builtin"'
        )
        self.assertIn("cannot be the base of a patch", piped.stderr)
        self.assertFalse(self.out.exists())
