"""The example that goes from a ghost dump to a plot."""

import os
import re
import sys

from common import SHARE, GameTest, program, run


class ExampleTest(GameTest):
    def test_plot_ghosts(self):
        folder = self.new_folder()
        program("runs", "--count", 12, "--bot", "greedy", "--ghosts-out", folder / "ghosts.jsonl")
        printed = run(
            *(sys.executable, "-B", SHARE / "examples/python/plot_ghosts.py"),
            *(folder / "ghosts.jsonl", folder / "days.png"),
            env={**os.environ, "MPLBACKEND": "agg", "MPLCONFIGDIR": str(folder)},
        )
        self.assertIn(int(re.search(r"one day ahead wins (\d+)%", printed)[1]), range(51, 100))
        self.assertTrue((folder / "days.png").read_bytes().startswith(b"\x89PNG"))
