"""Runs the shell examples of the pages on the API as they are written."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.e2e import harness


class DocsCheck(unittest.TestCase):
    def run_block(self, word, page="docs/clients.md"):
        """The output of the one block that has `word`."""
        blocks = re.findall(r"```sh\n(.*?)```", Path(page).read_text(), re.DOTALL)
        (block,) = (block for block in blocks if word in block)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("examples", "proto"):
            (folder / name).symlink_to(Path(name).resolve())
        done = subprocess.run(
            ["bash", "-euo", "pipefail"],
            input=block.replace("127.0.0.1:50051", harness.Server(self).address),
            cwd=folder,
            env={"PATH": f"/usr/bin:/bin:{os.environ['CHECKERS']}"},
            capture_output=True,
            text=True,
            timeout=harness.TIMEOUT_SECONDS,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_the_python_lines(self):
        self.assertRegex(self.run_block("client.py"), r"^OUTCOME_\w+\nA won \d+")

    def test_the_grpcurl_lines(self):
        self.assertRegex(
            self.run_block("grpcurl"),
            r"(?s)ValidateDecks.*SERVING.*unknown unit.*OUTCOME_.*\"survival\".*\"next\"",
        )

    def test_the_headers(self):
        self.assertRegex(
            self.run_block("grpcurl", "docs/headers.md"),
            r"trailers received:\nserver-timing: queued.*\nx-request-id: check-1\n",
        )

    def test_the_faults_of_a_deck(self):
        printed = self.run_block("grpcurl", "docs/errors.md")
        self.assertIn(f"```json\n{printed}```", Path("docs/errors.md").read_text())

    def test_an_account(self):
        printed = self.run_block("grpcurl", "docs/accounts.md")
        self.assertIn(f"```json\n{printed}```", Path("docs/accounts.md").read_text())
