"""How the scripts choose a Bazel, and what a build says about missing or old libraries."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path.cwd()


def shell(script, **changes):
    """Runs a script after tools/common.sh, with no Bazel chosen yet."""
    environment = {name: value for name, value in os.environ.items() if name != "BAZEL"}
    return subprocess.run(
        ["/bin/bash", "-euc", f'source "$0/tools/common.sh"; {script}', ROOT],
        env=environment | changes,
        capture_output=True,
        text=True,
    )


def write_program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


class ChoosingCheck(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" spaced")))
        # The system's own Bazel must not be found, so PATH has only what the scripts call.
        self.tools = self.folder / "tools"
        self.tools.mkdir()
        for name in ("awk", "cat", "cksum", "cut", "dirname", "readlink", "sed", "stat", "xargs"):
            (self.tools / name).symlink_to(shutil.which(name))

    def bazel(self, folder, body, name="bazel"):
        return write_program(self.folder / folder / name, body)

    def choose(self, *programs, **changes):
        path = ":".join(map(str, [*(program.parent for program in programs), self.tools]))
        # Scripts call it more than once, and each Bazel must still get one line.
        script = 'install_packages run; install_packages run; echo "$BAZEL"'
        return shell(script, PATH=path, LANESIM_INSTALL="no", **changes)

    def test_each_supported_bazel_is_taken_without_a_word(self):
        for version in ("no_version", "4.2.3", "6.6.0", "7.7.1- (@non-git)"):
            with self.subTest(version):
                program = self.bazel("first", f"echo 'bazel {version}'")
                done = self.choose(program)
                self.assertEqual((done.stdout, done.stderr), (f"{program}\n", ""))

    def test_any_other_is_passed_over_with_one_line(self):
        good = self.bazel("second", "echo bazel 7.4.1")
        for body, cause in [
            ("echo bazel 9.0.0", "it is Bazel 9.0.0"),
            ("echo bazel 40.1.0", "it is Bazel 40.1.0"),
            ("echo bazel 3.7.2", "it is Bazel 3.7.2"),
            ("echo could not download >&2; exit 1", "--version` fails"),
        ]:
            with self.subTest(body):
                bad = self.bazel("first", body)
                done = self.choose(bad, bad, good)
                self.assertEqual(done.stdout, f"{good}\n")
                (line,) = done.stderr.splitlines()
                self.assertIn(f"passing over {bad}", line)
                self.assertIn(cause, line)

    def test_bazelisk_is_asked_in_the_checkout_and_without_the_users_version(self):
        body = '[ -n "$USE_BAZEL_VERSION" ] || . ./.bazeliskrc; echo "bazel $USE_BAZEL_VERSION"'
        program = self.bazel("first", body, name="bazelisk")
        done = self.choose(program, USE_BAZEL_VERSION="9.0.0")
        self.assertEqual((done.stdout, done.stderr), (f"{program}\n", ""))

    def test_without_a_bazel_the_script_stops_and_says_what_to_install(self):
        done = self.choose(self.bazel("first", "echo bazel 9.0.0"))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("Install bazelisk", done.stderr)

    def test_debians_bazel_is_installed_only_if_none_was_chosen(self):
        self.assertIn("bazel-bootstrap", shell("packages_for run").stdout.split())
        self.assertNotIn("bazel-bootstrap", shell("packages_for run", BAZEL="b").stdout.split())

    def test_packages_are_installed_from_debian_12_and_ubuntu_24_on(self):
        recent = ["12.11", "13.0", "trixie/sid", "forky/sid"]
        for text in [*recent, "11.9", "9.13", "bookworm/sid", "bullseye/sid", ""]:
            with self.subTest(text):
                done = shell(f"is_recent_debian '{text}'")
                self.assertEqual(done.returncode, 0 if text in recent else 1)


class RequirementsCheck(unittest.TestCase):
    def test_one_error_names_everything_that_is_missing_or_too_old(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for package, version in [("tbb", "2020.3"), ("grpc++", "1.30.2"), ("protobuf", "3.21.12")]:
            (folder / f"{package}.pc").write_text(
                f"prefix={folder}\nName: {package}\nDescription: old\nVersion: {version}\n"
            )
        compiler = write_program(folder / "old-gcc", '[ "$1" = -dumpversion ] && echo 11.4.0')
        output = {"OUTPUT_BASE": str(folder / "output")}
        self.addCleanup(shell, "run_bazel clean --expunge --symlink_prefix=/", **output)
        done = shell(
            "run_bazel query @system//:all",
            PKG_CONFIG_LIBDIR=str(folder),
            PKG_CONFIG_PATH="",
            CC=str(compiler),
            **output,
        )
        self.assertNotEqual(done.returncode, 0)
        for fault in (
            "old-gcc is version 11.4.0; 12 or later is needed",
            "tbb is version 2020.3; 2021.8 or later is needed",
            "grpc++ is version 1.30.2; 1.51 or later is needed",
            "libzip >= 1.7 is missing",
            "the header csv.h is missing",
            "the program protoc is missing",
        ):
            self.assertIn(fault, done.stderr)
        self.assertNotIn("protobuf is version", done.stderr)
