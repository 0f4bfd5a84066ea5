"""tools/check-protos passes an addition, and fails each thing that it guards against."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path


class ProtosCheck(unittest.TestCase):
    def check_with(self, old, new):
        copy = Path(self.enterContext(tempfile.TemporaryDirectory()), "proto")
        shutil.copytree("proto", copy)
        path = copy / "lanesim/v1/battle.proto"
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
        return subprocess.run(
            ["tools/check-protos"],
            env={**os.environ, "PROTO_DIR": str(copy)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def assert_fails(self, old, new, message):
        done = self.check_with(old, new)
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stdout, message)

    def test_a_new_field_passes_with_a_reminder(self):
        done = self.check_with("message Deck {", "message Deck { bool added = 999;")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("--accept", done.stdout)

    def test_a_renumbered_field_fails(self):
        self.assert_fails("int32 stars = 3;", "int32 stars = 999;", '"stars".* was deleted')

    def test_a_foreign_import_fails(self):
        package = "package lanesim.v1;"
        self.assert_fails(package, f'{package}\nimport "google/rpc/status.proto";', "import only")

    def test_a_missing_namespace_fails(self):
        self.assert_fails(
            'option csharp_namespace = "Lanesim.V1";', "", "must set csharp_namespace"
        )
