"""The tarball: what it holds, and that it needs nothing of its host but glibc."""

import re
import tempfile
import unittest
from pathlib import Path

from tests.install import release
from tests.install.release import output


def files_under(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


class TarballCheck(unittest.TestCase):
    def setUp(self):
        self.tarball = release.unpacked_tarball()
        self.program = self.tarball / "bin/lanesim"
        self.bundled = list(self.tarball.glob("lib/lanesim/**/*.so*"))
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_traced(self, *command):
        """Returns the output, and every library that was loaded at the start or later."""
        trace = {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(self.folder / "trace")}
        settings = {"PATH": str(self.folder), "TMPDIR": str(self.folder), **trace}
        printed = output(*command, env=settings, cwd=self.folder)
        traces = "".join(path.read_text() for path in self.folder.glob("trace.*"))
        return printed, {Path(path).resolve() for path in re.findall("calling init: (.+)", traces)}

    def hosts_packages(self, loaded):
        return release.packages_of(
            path.name for path in loaded if not path.is_relative_to(self.tarball)
        )

    def test_it_holds_what_the_package_does(self):
        shared = files_under(self.tarball / "share")
        shared = {name: data for name, data in shared.items() if "/licences/" not in name}
        self.assertTrue(shared == files_under(release.unpacked_package() / "share"))

    def test_the_demo_runs_through_a_link_and_loads_only_glibc_from_the_host(self):
        (self.folder / "lanesim").symlink_to(self.program)
        printed, loaded = self.run_traced("lanesim", "demo")
        self.assertIn("1,048,576 battles in ", printed)
        self.assertLessEqual(set(self.bundled), loaded)
        self.assertEqual(self.hosts_packages(loaded), {"libc6"})

    def test_every_symbol_is_found_and_malloc_is_mimallocs(self):
        for binary in (self.program, self.tarball / "lib/liblanesim.so"):
            self.assertNotRegex(output("ldd", "--function-relocs", binary), "undefined|not found")
        trace = {"LD_DEBUG": "bindings", "LD_DEBUG_OUTPUT": str(self.folder / "trace")}
        output(self.program, "--version", env=trace)
        (bindings,) = self.folder.glob("trace.*")
        givers = re.findall(r" to .*/(lib\w+).*symbol `malloc'", bindings.read_text())
        self.assertEqual(set(givers), {"libmimalloc"})

    def test_the_manual_states_the_glibc_that_it_needs(self):
        binaries = [self.program, self.tarball / "lib/liblanesim.so", *self.bundled]
        needed = re.findall(r" GLIBC_2\.(\d+)", output("objdump", "--private-headers", *binaries))
        least = f"2.{max(map(int, needed))}"
        self.assertEqual(release.stated_glibc("tarball"), least)
        for page in (*Path().glob("*.md"), *Path("docs").glob("*.md")):
            stated = set(re.findall(r"glibc\s+(\d+\.\d+)", page.read_text()))
            self.assertLessEqual(stated, {least, release.stated_glibc("wheel")}, page)

    def test_each_library_has_its_notice_and_names_its_source(self):
        folder = self.tarball / "share/lanesim/licences"
        listed = []
        for package, names in re.findall(
            r"(?m)^(\S+), from the source \S+=\S+\n((?:    .*\n)+)",
            (folder / "README.txt").read_text(),
        ):
            listed += re.findall(r"lib\S+", names)
            notice = (folder / f"{package}.copyright").read_text()
            self.assertIn("copyright", notice.lower())
            for text in re.findall(r"/usr/share/(common-licenses/[\w.-]*\w)", notice):
                self.assertTrue((folder / text).is_file(), f"{package} refers to {text}")
        self.assertCountEqual(listed, [path.name for path in self.bundled])

    def test_a_c_program_plays_the_battle_that_the_program_does(self):
        printed, loaded = self.run_traced(release.compile_host(self.folder))
        self.assertEqual(printed, release.DUEL)
        self.assertEqual(self.hosts_packages(loaded), {"libc6", "libgcc-s1", "libstdc++6"})

    def test_a_host_may_link_its_own_protobuf_abseil_and_tbb(self):
        own = output("pkg-config", "--libs", "grpc++", "protobuf", "tbb").split()
        printed, loaded = self.run_traced(release.compile_host(self.folder, *own))
        self.assertEqual(printed, release.DUEL)
        self.assertIn("libprotobuf32", self.hosts_packages(loaded))
        # Debian's are the same version as ours, so only the names show that they stay apart.
        symbols = output("nm", "--dynamic", self.tarball / "lib/liblanesim.so", *self.bundled)
        self.assertEqual(re.findall("6google8protobuf|4absl", symbols), [])
