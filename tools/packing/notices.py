"""Writes the licence notices of the libraries that a download holds."""

import shutil
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from . import debian

# These libraries are only headers, so their code is inside our own binaries.
COMPILED_IN = {
    "Boost.Math, compiled in": Path("/usr/include/boost/math/tools/config.hpp"),
    "CLI11, compiled in": Path("/usr/include/CLI/CLI.hpp"),
    "Eigen, compiled in": Path("/usr/include/eigen3/Eigen/Core"),
    "RapidJSON, compiled in": Path("/usr/include/rapidjson/document.h"),
}

INTRODUCTION = """\
This download holds code from the Debian packages below. PACKAGE.copyright has
each one's notice and terms. Where a notice points to /usr/share/common-licenses,
the text is in the folder common-licenses here.

The shared libraries are Debian's builds. Only their names, their search paths
and the spelling of protobuf's and Abseil's symbols were changed.
`apt-get source NAME=VERSION` fetches a package's source on Debian, and
https://snapshot.debian.org/package/NAME/ keeps earlier versions.
"""


def write_notices(folder: Path, originals: Mapping[str, Path]) -> None:
    """Makes the folder. `originals` maps each bundled file's name to this machine's file."""
    originals = {**originals, **COMPILED_IN}
    packages = debian.packages_of(originals.values())
    contents = defaultdict(list)
    for name, original in sorted(originals.items()):
        contents[packages[original]].append(name)

    # All of them, since one licence may build on another, as the LGPL does on the GPL.
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    sections = [INTRODUCTION]
    for package, names in sorted(contents.items()):
        notice = Path("/usr/share/doc", package.name, "copyright")
        shutil.copyfile(notice, folder / f"{package.name}.copyright")
        heading = f"{package.name}, from the source {package.source}={package.source_version}"
        sections.append(heading + "\n" + textwrap.indent("\n".join(names), "    ") + "\n")
    (folder / "README.txt").write_text("\n".join(sections))
