"""Checks what actionlint does not: that GitHub runs every stage, with actions that it supports."""

import re
import unittest
from pathlib import Path

import yaml

# The first major version whose action.yml says `using: node24`. GitHub has retired Node 20.
FIRST_ON_NODE_24 = {
    "actions/cache": 5,
    "actions/checkout": 5,
    "actions/download-artifact": 7,
    "actions/upload-artifact": 6,
    "mamba-org/setup-micromamba": 3,
}


class WorkflowCheck(unittest.TestCase):
    def test_every_action_runs_on_node_24(self):
        used = [
            step["uses"].split("@v")
            for path in Path(".github/workflows").glob("*.yml")
            for job in yaml.safe_load(path.read_text())["jobs"].values()
            for step in job["steps"]
            if "uses" in step
        ]
        self.assertEqual({action for action, _ in used}, set(FIRST_ON_NODE_24))
        for action, major in used:
            self.assertGreaterEqual(int(major), FIRST_ON_NODE_24[action], action)

    def test_the_workflow_runs_every_stage(self):
        script = Path(".ci/run").read_text()
        defined = re.findall(r"^stage_(\w+)\(\)", script, re.MULTILINE)
        workflow = yaml.safe_load(Path(".github/workflows/ci.yml").read_text())
        self.assertEqual(workflow["jobs"]["ci"]["strategy"]["matrix"]["stage"], defined)
        self.assertIn(f"\nstages=({' '.join(defined)})\n", script)
