"""examples/node, against real servers."""

import os
import pathlib
import re
import shutil
import subprocess
import unittest

from lanesim.v1 import verify_pb2

from tests.clients import cases
from tests.e2e import harness

FOLDER = pathlib.Path(os.environ["CLIENT_FOLDER"])


class NodeTest(cases.ClientCases, unittest.TestCase):
    command = ["node", str(FOLDER / "main.js")]
    deck_format = "binpb"
    caller = "game-backend"

    def test_longs_as_numbers_break_honest_replays_and_the_verifier_says_why(self):
        # Beside the real one, so that it finds the protos and the packages in the same places.
        wrong = FOLDER.with_name("node-with-numbers")
        shutil.rmtree(wrong, ignore_errors=True)
        wrong.mkdir()
        (wrong / "node_modules").symlink_to(FOLDER / "node_modules")
        shutil.copy(FOLDER / "main.js", wrong)
        source = (FOLDER / "lanesim.js").read_text()
        (wrong / "lanesim.js").write_text(source.replace("longs: String", "longs: Number"))

        server = harness.Server(self)
        # Rounding makes this odd seed even, and in a mirror match it matters which side leads.
        match = cases.catalog_of(server), [cases.PLAYER, cases.PLAYER], 2**53 + 1
        self.assertRegex(self.client(server.address).match(*match)[0], "VERDICT_VALID$")
        client = cases.Client(self, ["node", str(wrong / "main.js")], [server.address])
        self.assertRegex(client.match(*match)[0], "VERDICT_FALSE$")
        self.assertEqual(client.replay().inputs.seed, 2**53)
        request = verify_pb2.VerifyReplayRequest(replay=client.replay())
        judged = server.stub.VerifyReplay(request, timeout=harness.TIMEOUT_SECONDS)
        self.assertRegex(judged.message, "seed .*rounded")

    def test_does_the_jobs_that_the_manual_shows(self):
        blocks = re.findall(r"(?s)```sh\n(.*?)```", pathlib.Path("docs/clients.md").read_text())
        script = "".join(block for block in blocks if re.search(">jobs.txt|main.js", block))
        # The packages are installed already.
        script = script.replace("npm ci --prefix examples/node\n", "")
        script = script.replace("tools/run", '"$LANESIM"')
        script = script.replace("127.0.0.1:50051", harness.Server(self).address)
        folder = harness.scratch_folder(self)
        for name in "examples", "proto":
            (folder / name).symlink_to(FOLDER.parents[1] / name)
        printed = subprocess.check_output(
            ["bash", "-euc", script], cwd=folder, text=True, timeout=harness.TIMEOUT_SECONDS
        )
        self.assertRegex(printed, r"(?s)^done OUTCOME_\w+ VERDICT_VALID\n.*ghost 0\n.*done day \d+")
