"""Packs the Python package, liblanesim.so and the libraries that it needs as a wheel."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from . import elf
from .bundle import Bundle
from .notices import write_notices

PACKAGE = Path("service/bindings/python/lanesim")

# A wheel takes libstdc++ from its host. Each row has a manylinux policy's glibc,
# and the newest version of libstdc++'s interface that the policy promises.
POLICIES = [((2, 35), (3, 4, 30)), ((2, 39), (3, 4, 33))]

METADATA = """\
Metadata-Version: 2.1
Name: lanesim
Version: {version}
Summary: Plays the battles of a three-lane auto-battler in bulk, into NumPy arrays
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Requires-Python: >=3.10
Requires-Dist: numpy>=1.24
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: lanesim
Root-Is-Purelib: false
Tag: py3-none-{platform}
"""


def platform_tag(binaries: Collection[Path]) -> str:
    """Returns the oldest manylinux platform that the binaries load on."""
    glibc, glibcxx = elf.least_version("GLIBC", binaries), elf.least_version("GLIBCXX", binaries)
    for policy, promised in POLICIES:
        if glibcxx <= promised:
            major, minor = max(glibc, policy)[:2]
            return f"manylinux_{major}_{minor}_{platform.machine()}"
    raise SystemExit(f"lanesim: {__file__} lists no policy for a libstdc++ as new as this one")


def pack(built_library: Path, version: str, out: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package, private = folder / "lanesim", folder / "lanesim.libs"
        info = folder / f"lanesim-{version}.dist-info"
        library = package / "liblanesim.so"

        package.mkdir()
        for source in (*PACKAGE.glob("*.py"), PACKAGE / "py.typed"):
            shutil.copyfile(source, package / source.name)
        shutil.copyfile(built_library, library)
        bundle = Bundle([library])
        write_notices(info / "licenses", bundle.copy_libraries(private))
        bundle.relink(library, private)

        (info / "METADATA").write_text(METADATA.format(version=version))
        tag = platform_tag([library, *private.iterdir()])
        (info / "WHEEL").write_text(WHEEL.format(platform=tag))
        # It sorts the files, and dates them by SOURCE_DATE_EPOCH.
        command = [sys.executable, "-m", "wheel", "pack", "--dest-dir", str(out), name]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="liblanesim.so, as it was built")
    parser.add_argument("version")
    parser.add_argument("out", type=Path, help="the folder that gets the wheel")
    arguments = parser.parse_args()
    pack(arguments.library, arguments.version, arguments.out)
