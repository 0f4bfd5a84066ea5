"""What the tests of the Python package share.

LANESIM names the program. LANESIM_SHARE names a folder that holds examples/ and proto/, and
is by default the working directory.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lanesim

SHARE = Path(os.environ.get("LANESIM_SHARE", ".")).absolute()
GHOSTS = SHARE / "examples/decks/ghosts.json"
# Bounds every wait, so that a fault fails a test instead of hanging it.
TIMEOUT_SECONDS = 120

# Either can win, depending on the seed.
DECKS = ["one_sin, scarecrow / big_bird @+keen_eye*5", "scarecrow, one_sin / big_bird @+keen_eye*4"]


def run(*command: object, **options: Any) -> str:
    """Returns the output of a command, which must succeed."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=TIMEOUT_SECONDS, **options
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def program(*arguments: object) -> str:
    return run(os.environ["LANESIM"], *arguments)


def program_json(*arguments: object) -> Any:
    return with_numbers(json.loads(program(*arguments, "--json")))


def python(script: str, *arguments: object, **options: Any) -> str:
    """Runs a script in an interpreter of its own."""
    return run(sys.executable, "-B", "-c", textwrap.dedent(script), *arguments, **options)


def with_numbers(value: Any, key: str = "") -> Any:
    """Turns the 64-bit numbers of proto3 JSON, which are strings, into ints."""
    if isinstance(value, dict):
        return {name: with_numbers(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_numbers(each) for each in value]
    is_number = isinstance(value, str) and value.isdigit() and not key.endswith("version")
    return int(value) if is_number else value


def lists(columns: dict[str, Any]) -> dict[str, list[Any]]:
    return {name: column.tolist() for name, column in columns.items()}


class GameTest(unittest.TestCase):
    game = lanesim.Game()

    def new_folder(self) -> Path:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    @contextlib.contextmanager
    def refused(self, reason: str, path: str, words: str = "") -> Iterator[None]:
        with self.assertRaisesRegex(lanesim.Error, words) as raised:
            yield
        error = raised.exception
        self.assertEqual((error.reason, error.path), (f"REASON_{reason}", path), error)
