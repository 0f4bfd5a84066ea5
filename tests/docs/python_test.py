"""The examples of docs/python.md, run as one script."""

import contextlib
import io
import re
import unittest
from pathlib import Path


class PythonPageTest(unittest.TestCase):
    def test_the_examples(self):
        blocks = re.findall(r"```python\n(.*?)```", Path("docs/python.md").read_text(), re.DOTALL)
        names = {}
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec("".join(blocks), names)
        self.assertEqual(names["frame"].shape, (1000, 9))
        self.assertEqual(names["step"].state["view"]["phase"], "PHASE_OVER")
        self.assertIn("win_rate", printed.getvalue())
