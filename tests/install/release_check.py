"""What tools/release packs, and the engine as another workspace's library."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path.cwd()


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def files_under(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


class ReleaseCheck(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # As .ci/run builds, since other flags would compile everything again.
        output("tools/release", cls.folder / "first", "--config=strict")
        (cls.deb,) = cls.folder.glob("first/*.deb")
        output("dpkg-deb", "--extract", cls.deb, cls.folder / "deb")
        cls.usr = cls.folder / "deb/usr"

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
        linked = output("tools/runtime-packages", self.usr / "bin/lanesim").split()
        self.assertLessEqual({"libtbb12", "libmimalloc2.0"}, set(linked))
        self.assertLessEqual(set(linked), set(declared))

    def test_the_version_names_the_package_and_the_commit(self):
        version = output(self.usr / "bin/lanesim", "--version")
        self.assertIn(
            f"lanesim {output('dpkg-deb', '--field', self.deb, 'Version').strip()} ", version
        )
        self.assertIn(output("git", "rev-parse", "HEAD")[:12], version)

    def test_the_tarball_holds_the_same_files(self):
        (tarball,) = self.folder.glob("first/*.tar.gz")
        output("tar", "--extract", "--file", tarball, "--directory", self.folder)
        unpacked = files_under(self.folder / tarball.name.removesuffix(".tar.gz"))
        packages = unpacked.pop("share/lanesim/debian-packages.txt").split()
        self.assertLessEqual({b"libtbb12", b"libmimalloc2.0"}, set(packages))
        self.assertTrue(unpacked == files_under(self.usr))

    def test_packing_again_gives_the_same_checksums(self):
        output("tools/release", self.folder / "second", "--config=strict")
        output("sha256sum", "--check", self.folder / "first/SHA256SUMS", cwd=self.folder / "second")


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
        # docs/cli.md shows this battle, and a test holds that page to the program.
        self.assertEqual(printed, "A wins after 2000 ms, with 670 HP left\n")
        linked = output("tools/runtime-packages", options["cwd"] / "bazel-bin/duel").split()
        self.assertIn("libc6", linked)
        self.assertNotIn("libmimalloc2.0", linked)
