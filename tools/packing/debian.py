"""Tells which of Debian's packages a file of this machine comes from."""

import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Package:
    name: str
    source: str
    source_version: str


def _query(*arguments: str) -> list[str]:
    """Returns the lines that dpkg-query prints. It leaves out what it cannot find."""
    done = subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True)
    return done.stdout.splitlines()


def packages_of(files: Collection[Path]) -> dict[Path, Package]:
    """Returns the package of each file, and ends the program if one has none."""
    # dpkg may know a file of /usr/lib by its other path, under /lib.
    paths = {str(file.resolve()) for file in files}
    paths |= {path.removeprefix("/usr") for path in paths}
    names = {}
    for line in _query("--search", *paths):
        owner, _, path = line.partition(": ")
        names[Path(path).resolve()] = owner.partition(":")[0]
    for file in files:
        if file.resolve() not in names:
            raise SystemExit(f"lanesim: {file} is from no Debian package, so it has no notice")

    fields = "--showformat=${Package} ${source:Package} ${source:Version}\n"
    found = [Package(*line.split()) for line in _query("--show", fields, *names.values())]
    by_name = {package.name: package for package in found}
    return {file: by_name[names[file.resolve()]] for file in files}
