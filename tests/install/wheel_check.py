"""The wheel: what it holds and declares, and its tests under Debian's Python."""

import email
import re
import tempfile
import unittest
import zipfile
from pathlib import Path

from tests.install import release
from tests.install.wheel_tests import assert_wheel_passes

# What every manylinux policy lets a wheel take from its host, and ours does.
FROM_THE_HOST = {
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libgcc_s.so.1",
    "libm.so.6",
    "libstdc++.so.6",
}


class WheelCheck(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with zipfile.ZipFile(release.packed("*.whl")) as wheel:
            wheel.extractall(cls.folder)
        (cls.info,) = cls.folder.glob("*.dist-info")
        cls.bundled = {path.name for path in cls.folder.glob("lanesim.libs/*")}

    def test_it_passes_its_tests_in_a_fresh_virtual_environment(self):
        assert_wheel_passes(self, "/usr/bin/python3")

    def test_it_is_typed_and_requires_only_numpy(self):
        metadata = email.message_from_string((self.info / "METADATA").read_text())
        self.assertEqual(metadata.get_all("Requires-Dist"), ["numpy>=1.24"])
        self.assertTrue((self.folder / "lanesim/py.typed").exists())

    def test_its_name_gives_the_glibc_that_the_manual_states(self):
        version = release.output("dpkg-deb", "--field", release.packed("*.deb"), "Version").strip()
        glibc = release.stated_glibc("wheel").replace(".", "_")
        self.assertEqual(
            release.packed("*.whl").name, f"lanesim-{version}-py3-none-manylinux_{glibc}_x86_64.whl"
        )

    def test_it_holds_every_library_that_a_host_need_not_have(self):
        self.assertIn(
            "libprotobuf-lanesim.so", {name.rstrip(".0123456789") for name in self.bundled}
        )
        for binary in self.folder.rglob("*.so*"):
            self.assertLessEqual(set(release.needed_sonames(binary)), self.bundled | FROM_THE_HOST)

    def test_each_library_has_a_notice(self):
        listed = re.findall(r"(?m)^    (lib\S+)$", (self.info / "licenses/README.txt").read_text())
        self.assertCountEqual(listed, self.bundled)
