"""Reads what a program or a shared library needs in order to load."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

Version = tuple[int, ...]


def _headers(*files: Path) -> str:
    return subprocess.check_output(["objdump", "--private-headers", *files], text=True)


def needed_sonames(file: Path) -> list[str]:
    """Returns the libraries that the file itself names."""
    return re.findall(r"(?m)^ +NEEDED +(\S+)", _headers(file))


def symbol_names(file: Path) -> slice:
    """Returns where in the file the names of its dynamic symbols are."""
    sections = subprocess.check_output(["objdump", "--section-headers", file], text=True)
    ((size, offset),) = re.findall(r" \.dynstr +(\w+) +\w+ +\w+ +(\w+)", sections)
    return slice(int(offset, 16), int(offset, 16) + int(size, 16))


def loaded_libraries(file: Path) -> dict[str, Path]:
    """Returns, by soname, every library that loads with the file on this machine."""
    listed = subprocess.check_output(["ldd", file], text=True, env={"PATH": "/usr/bin:/bin"})
    if missing := re.findall(r"(\S+) => not found", listed):
        raise SystemExit(f"lanesim: {file} needs {', '.join(missing)}, which cannot be found")
    return {name: Path(path) for name, path in re.findall(r"(\S+) => (.+) \(0x", listed)}


def least_version(interface: str, files: Iterable[Path]) -> Version:
    """Returns the oldest version of an interface, such as GLIBC, that serves all the files."""
    # A version that a file defines has other columns than one that it needs.
    needed = re.findall(rf"(?m)^ +0x\w+ 0x\w+ \d+ {interface}_([\d.]+)$", _headers(*files))
    return max(tuple(map(int, version.split("."))) for version in needed)
