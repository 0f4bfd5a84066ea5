"""Copies the libraries that our binaries load, and makes the binaries load the copies."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from . import debian, elf

# A process must hold only one of each of these, so they keep their sonames.
CXX_RUNTIME = ("libstdc++.so.6", "libgcc_s.so.1")

# Private sonames are not enough for a host program that links its own protobuf:
# the loader would bind our calls to that one, and crash if its version differs.
# So these parts of symbols' names, protobuf's and Abseil's, are respelled. Each
# new spelling has the old one's length and GNU hash (h * 33 + byte), so that the
# files' hash tables stay true. Debian 12's patchelf cannot rename symbols.
PRIVATE_SPELLINGS = {b"google": b"googmD", b"4absl": b"4abtK"}


def private_name(soname: str) -> str:
    """Returns a name that no library of the host has, as libz-lanesim.so.1 for libz.so.1."""
    return soname.replace(".so", "-lanesim.so", 1)


def _patchelf(file: Path, *arguments: str) -> None:
    subprocess.run(["patchelf", *arguments, file], check=True)


def _respell_symbols(file: Path) -> None:
    contents, names = bytearray(file.read_bytes()), elf.symbol_names(file)
    for public, private in PRIVATE_SPELLINGS.items():
        contents[names] = contents[names].replace(public, private)
    file.write_bytes(contents)


class Bundle:
    """The libraries that some binaries load, but for glibc's."""

    def __init__(self, binaries: Iterable[Path]) -> None:
        loaded: dict[str, Path] = {}
        for binary in binaries:
            loaded |= elf.loaded_libraries(binary)
        packages = debian.packages_of(loaded.values())
        # Both map a soname to this machine's file.
        self.runtime = {name: loaded.pop(name) for name in CXX_RUNTIME}
        self.libraries = {
            name: file for name, file in loaded.items() if packages[file].source != "glibc"
        }

    def copy_libraries(self, folder: Path) -> dict[str, Path]:
        """Copies all but the C++ runtime, and returns each copy's name with its original."""
        folder.mkdir(parents=True, exist_ok=True)
        for soname, original in self.libraries.items():
            copy = folder / private_name(soname)
            shutil.copyfile(original, copy)
            _patchelf(copy, "--set-soname", copy.name)
            self.relink(copy, folder)
        return {private_name(soname): file for soname, file in self.libraries.items()}

    def copy_runtime(self, folder: Path) -> dict[str, Path]:
        """Copies the C++ runtime, and returns each copy's name with its original."""
        folder.mkdir(parents=True, exist_ok=True)
        for soname, original in self.runtime.items():
            shutil.copyfile(original, folder / soname)
        return self.runtime

    def relink(self, file: Path, *folders: Path) -> None:
        """Makes the file ask for the copies, and seek them in the folders, relative to itself."""
        _respell_symbols(file)
        replacements = []
        for soname in elf.needed_sonames(file):
            if soname in self.libraries:
                replacements += ["--replace-needed", soname, private_name(soname)]
        if not replacements:
            return
        # Debian 12's patchelf can spoil a file when one call makes two kinds of change.
        _patchelf(file, *replacements)
        places = [Path("$ORIGIN", os.path.relpath(folder, file.parent)) for folder in folders]
        _patchelf(file, "--set-rpath", ":".join(map(str, places)))
