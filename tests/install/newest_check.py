"""The wheel and the library, with conda-forge's newest Python and packages."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from tests.install import release
from tests.install.wheel_tests import assert_wheel_passes

PREFIX = Path(os.environ["LANESIM_CACHE"]) / "newest-python"


class NewestCheck(unittest.TestCase):
    def test_the_wheel_passes_its_tests(self):
        assert_wheel_passes(self, PREFIX / "bin/python")

    def test_auditwheel_agrees_with_the_platform_tag(self):
        wheel = release.packed("*.whl")
        shown = " ".join(release.output(PREFIX / "bin/auditwheel", "show", wheel).split())
        tag = re.search(r'is consistent with the following platform tag: "(\w+)"', shown)[1]
        self.assertEqual(tag, wheel.stem.rpartition("-")[2], shown)

    def test_a_host_may_link_another_version_of_protobuf(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        own = (PREFIX / "lib/libprotobuf.so", f"-Wl,-rpath,{PREFIX}/lib")
        self.assertEqual(release.output(release.compile_host(folder, *own)), release.DUEL)
