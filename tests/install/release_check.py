"""The package, that a release can be reproduced, and the engine as another workspace's library."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from tests.install import release
from tests.install.release import ROOT, output


class ReleaseCheck(unittest.TestCase):
    def setUp(self):
        self.deb, self.usr = release.packed("*.deb"), release.unpacked_package()

    def test_it_holds_the_protos_the_examples_and_completion(self):
        for pattern in (
            "proto/lanesim/v1/*.proto",
            "examples/decks/*",
            "examples/client.py",
            "examples/node/*.js",
            "examples/rust/src/*",
            "docs/*.md",
        ):
            wanted = {path.name for path in ROOT.glob(pattern)}
            self.assertTrue(wanted)
            self.assertEqual(
                {path.name for path in self.usr.glob("share/lanesim/" + pattern)}, wanted
            )
        self.assertIn(
            "complete ", (self.usr / "share/bash-completion/completions/lanesim").read_text()
        )

    def test_the_package_declares_every_library_that_the_program_links(self):
        declared = re.findall(
            r"(?:^|, )([^ ,\n]+)", output("dpkg-deb", "--field", self.deb, "Depends")
        )
        linked = release.packages_of(release.needed_sonames(self.usr / "bin/lanesim"))
        self.assertLessEqual({"libtbb12", "libmimalloc2.0"}, linked)
        self.assertLessEqual(linked, set(declared))

    def test_the_version_names_the_package_and_the_commit(self):
        version = output(self.usr / "bin/lanesim", "--version")
        self.assertIn(
            f"lanesim {output('dpkg-deb', '--field', self.deb, 'Version').strip()} ", version
        )
        self.assertIn(output("git", "rev-parse", "HEAD")[:12], version)

    def test_packing_again_gives_the_same_checksums(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        release.pack(folder)
        checked = output("sha256sum", "--check", release.packed("SHA256SUMS"), cwd=folder)
        self.assertEqual(re.findall(r"(\w+): OK", checked), ["deb", "gz", "whl"])


class LibraryCheck(unittest.TestCase):
    def test_another_workspace_plays_the_battle_that_the_program_does(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # A copy at a path without spaces, which Debian's Bazel refuses.
        for name in ("proto", "sim", "tools", "examples"):
            shutil.copytree(
                ROOT / name, folder / "lanesim" / name, ignore=shutil.ignore_patterns("bazel-*")
            )
        shutil.copy(ROOT / "WORKSPACE", folder / "lanesim")
        script = 'source "$0/tools/common.sh"; root=$PWD workspace=$PWD; run_bazel "$@"'
        bazel = ("bash", "-c", script, ROOT)
        options = {
            "cwd": folder / "lanesim/examples/library",
            "env": {**os.environ, "OUTPUT_BASE": str(folder / "output")},
        }
        self.addCleanup(output, *bazel, "clean", "--expunge", **options)
        printed = output(
            *bazel, "run", "--compilation_mode=fastbuild", "--noshow_progress", ":duel", **options
        )
        self.assertEqual(printed, release.DUEL)
        linked = release.packages_of(release.needed_sonames(options["cwd"] / "bazel-bin/duel"))
        self.assertIn("libc6", linked)
        self.assertNotIn("libmimalloc2.0", linked)
