"""Runs the Python package's own tests on the installed wheel, outside the checkout."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.install import release

TESTS = Path("tests/service/bindings/python")
PASSED = r"\nRan [1-9]\d* tests in .*\n\nOK\n"


def assert_wheel_passes(test, python):
    """Installs the wheel in a fresh virtual environment that sees the packages of `python`."""
    folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
    tarball = release.unpacked_tarball()
    settings = {
        "PATH": os.defpath,
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "LANESIM": str(tarball / "bin/lanesim"),
        "LANESIM_SHARE": str(tarball / "share/lanesim"),
    }
    options = {"cwd": shutil.copytree(TESTS, folder / "tests"), "env": settings}
    release.output(python, "-m", "venv", "--system-site-packages", folder / "venv", **options)
    inside = folder / "venv/bin/python"
    wheel = release.packed("*.whl")
    release.output(inside, "-m", "pip", "install", "--no-index", wheel, **options)
    found = release.output(inside, "-c", "import lanesim; print(lanesim.__file__)", **options)
    test.assertTrue(Path(found).is_relative_to(folder / "venv"), found)

    command = [inside, "-m", "unittest", "discover", "-p", "*_test.py"]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)
    test.assertEqual(done.returncode, 0, done.stderr)
    test.assertRegex(done.stderr, PASSED)
