"""The base class of tests that look for lines in what a command prints."""

import unittest

from tests.e2e.harness import run


class Story(unittest.TestCase):
    def lines(self, *args):
        """What the command prints, with one space between words."""
        done = run(*args)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [" ".join(line.split()) for line in done.stdout.splitlines()]

    def assert_tells(self, args, *expected):
        lines = self.lines(*args)
        self.assertEqual([line for line in expected if line not in lines], [], "\n".join(lines))
