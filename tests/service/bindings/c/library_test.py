"""What liblanesim.so offers and needs, and the example that links it."""

import re
import subprocess
import unittest
from pathlib import Path

LIBRARY = "service/bindings/c/liblanesim.so"


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class LibraryTest(unittest.TestCase):
    def test_it_exports_the_functions_of_its_header_and_nothing_else(self):
        header = re.sub(r"//.*", "", Path("service/bindings/c/lanesim.h").read_text())
        exported = output("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY)
        self.assertCountEqual(exported.split(), re.findall(r"(lanesim_\w+)\(", header))

    def test_it_brings_no_allocator_server_or_pool_into_its_host(self):
        section = output("readelf", "--dynamic", LIBRARY)
        self.assertRegex(section, r"SONAME.*\[liblanesim\.so\]")
        self.assertRegex(section, "NEEDED.*libprotobuf")
        self.assertNotRegex(section, "NEEDED.*(mimalloc|grpc|tbb|xlsxwriter)")

    def test_the_example(self):
        self.assertEqual(output("examples/c_duel", "one_sin", "boss"), "A won 0, and B won 1000.\n")
        with self.assertRaises(subprocess.CalledProcessError) as failed:
            output("examples/c_duel", "one_sin", "bos")
        self.assertIn("REASON_UNKNOWN_ID", failed.exception.stderr)
