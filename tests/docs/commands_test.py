"""The commands that the README and the pages show, run as they are written."""

import os
import re
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

from tests.e2e import harness
from tests.e2e.harness import LANESIM
from tools import flag_tables

SHOWN_ADDRESS = "127.0.0.1:50051"


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", Path(page).read_text(), re.DOTALL)


class PagesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "examples").symlink_to(Path("examples").resolve())
        (self.folder / "tools").mkdir()
        for name in ("run", "lanesim"):
            (self.folder / "tools" / name).symlink_to(LANESIM)

    def shell(self, script, check=True):
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=self.folder,
            env={**os.environ, "PATH": f"{self.folder}/tools:/usr/bin:/bin"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if check:
            self.assertEqual(done.returncode, 0, script + done.stdout)
        return done.stdout

    def quickly(self, script):
        """Gives the searches small budgets, on which the solver's verdict may be any."""
        script = re.sub(r"(?m)^( *lanesim exploits) ", r"\1 --budget 2e4 ", script)
        return re.sub(
            r"(?m)^ *lanesim balance .*",
            r"\g<0> --runs 150 --budget 5e4 --rounds 2 || [[ $? == [34] ]]",
            script,
        )

    def follow(self, script, *written):
        printed = self.shell(script)
        for name in written:
            self.assertTrue((self.folder / name).stat().st_size, name)
        return printed

    def test_the_readme(self):
        script = "".join(blocks("README.md", "sh"))
        # This is one of those tests, and its server takes a free port.
        script, skipped = re.subn(r"(?m)^tools/(test|run serve) .*\n", "", script)
        self.assertEqual(skipped, 2)
        script = script.replace(SHOWN_ADDRESS, harness.Server(self).address)
        self.assertIn("1,048,576 battles", self.follow(script, "battle.html", "report/index.html"))

    def test_the_korean_quick_start(self):
        script = self.quickly("".join(blocks("docs/quick-start-ko.md", "sh")))
        # In place of the edit in Excel.
        script = script.replace(
            "--out catalog.xlsx", "--out catalog.xlsx --set units.der_freischutz.attack=140"
        )
        printed = self.follow(
            script,
            "battle.html",
            "report/index.html",
            "trial/index.html",
            "patch/index.html",
            "economy/index.html",
        )
        self.assertIn("150 → 140", printed)
        self.assertIn("Verdict: pass", printed)

    def test_runs(self):
        self.follow(
            "".join(blocks("docs/runs.md", "sh")),
            "economy/runs.json",
            "battle.html",
            "report/report.json",
        )

    def test_rows(self):
        self.follow("".join(blocks("docs/rows.md", "sh")), "battles.csv", "days.jsonl")

    def test_exploits(self):
        script = "".join(blocks("docs/exploits.md", "sh"))
        # The default budget would take too long here.
        script = script.replace("lanesim exploits --out", "lanesim exploits --budget 2e4 --out")
        self.follow(script, "exploits/index.html", "report/exploit-1.html")

    def test_from_a_report_to_a_patch(self):
        script = "".join(textwrap.dedent(block) for block in blocks("docs/balance.md", "sh"))
        self.follow(self.quickly(script), "patch/notes.md", "exploits-after/index.html")

    def test_the_next_season(self):
        script = "".join(blocks("docs/season.md", "sh")).replace("--runs 1200", "--runs 40")
        # On so small a budget the verdict may be any, which xargs reports as 123.
        script = script.replace(
            "--out season-patch",
            "--out season-patch --runs 60 --budget 2e4 --rounds 2 || [[ $? == 123 ]]",
        )
        printed = self.follow(script, "battle.html", "season-patch/patch.txtpb")
        self.assertIn("0 partial, 0 never_fires", printed)
        self.assertEqual(printed.count("multi_lane_share"), 2)

    def test_meta(self):
        (ghost,) = blocks("docs/meta.md", "json")
        (self.folder / "ghosts.jsonl").write_text(ghost + ghost.replace("red_shoes", "scarecrow"))
        self.shell("lanesim meta --decks ghosts.jsonl --out yesterday")
        self.follow(
            "".join(blocks("docs/meta.md", "sh")),
            "report/index.html",
            "today/summary.md",
            "night/report.json",
        )

    def test_catalog(self):
        self.assertIn("450", self.follow("".join(blocks("docs/catalog.md", "sh")), "patch.txtpb"))

    def test_what_the_pages_say_is_printed(self):
        self.shell("lanesim battle one_sin scarecrow --out replay.json")
        (self.folder / "overlay.txtpb").write_text(blocks("docs/catalog.md", "textproto")[1])
        sessions = [
            block.removeprefix("$ ").split("\n", 1)
            for page in ("audit", "catalog", "cli", "decks", "rows", "runs")
            for block in blocks(f"docs/{page}.md", "console")
            # These two print a time.
            if not block.startswith(("$ lanesim serve", "$ lanesim bench"))
        ]
        self.assertGreaterEqual(len(sessions), 9)
        for command, shown in sessions:
            with self.subTest(command):
                self.assertIn(shown.replace("...\n", ""), self.shell(command, check=False))

    def test_the_flag_tables_are_what_the_commands_give(self):
        page = Path("docs/cli.md").read_text()
        self.assertEqual(
            page, flag_tables.with_fresh_tables(page, LANESIM), "run tools/flag_tables.py"
        )

    def test_a_stale_flag_table_is_rewritten(self):
        page = Path("docs/cli.md").read_text()
        row = "| `--economy` | Print the economy's version in place of the catalog's |\n"
        self.assertIn(row, page)
        self.assertIn(row, flag_tables.with_fresh_tables(page.replace(row, ""), LANESIM))

    def test_a_command_without_a_flag_table_is_named(self):
        page = Path("docs/cli.md").read_text().replace("<!-- flags: lanesim tune -->", "")
        with self.assertRaisesRegex(ValueError, "no flag table for lanesim tune$"):
            flag_tables.with_fresh_tables(page, LANESIM)

    def test_every_flag_that_bash_completes_is_read_from_the_help(self):
        completed = re.findall(r"flags\['(.*)'\]='--help(.*)'", self.shell("lanesim completion"))
        self.assertGreater(len(completed), 20)
        self.assertEqual(
            {command: set(flags.split()) for command, flags in completed},
            {
                command: {flag.split()[0] for flag in flags if flag.startswith("--")}
                for command, flags in flag_tables.read_commands(LANESIM).items()
            },
        )


if __name__ == "__main__":
    unittest.main()
