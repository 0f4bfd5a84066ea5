"""Adds to the tarball's folder every library that its program and liblanesim.so need."""

import argparse
from pathlib import Path

from .bundle import Bundle
from .notices import write_notices


def add_libraries(folder: Path) -> None:
    program, library = folder / "bin/lanesim", folder / "lib/liblanesim.so"
    private = folder / "lib/lanesim"
    # Only the program looks here. If liblanesim.so brought this C++ runtime into
    # a host's process, a later library that needs a newer one would fail to load.
    runtime = private / "runtime"

    bundle = Bundle([program, library])
    originals = bundle.copy_libraries(private) | bundle.copy_runtime(runtime)
    bundle.relink(program, private, runtime)
    bundle.relink(library, private)
    write_notices(folder / "share/lanesim/licences", originals)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds bin/lanesim and lib/liblanesim.so")
    add_libraries(parser.parse_args().folder)
