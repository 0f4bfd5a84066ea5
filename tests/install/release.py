"""One release of the checkout, which all the checks share, and what reads its files."""

import atexit
import functools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path.cwd()
# docs/cli.md shows this battle, and a test holds that page to the program.
DUEL = "A wins after 2000 ms, with 670 HP left\n"


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pack(folder):
    # As .ci/run builds, since other flags would compile everything again.
    output("tools/release", folder, "--config=strict")


@functools.cache
def _scratch():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return folder


@functools.cache
def packed(pattern):
    """The release's one file whose name matches."""
    folder = _scratch() / "packed"
    if not folder.exists():
        pack(folder)
    (file,) = folder.glob(pattern)
    return file


@functools.cache
def unpacked_package():
    """What the .deb puts under /usr."""
    output("dpkg-deb", "--extract", packed("*.deb"), _scratch() / "deb")
    return _scratch() / "deb/usr"


@functools.cache
def unpacked_tarball():
    """The tarball's folder, at a path with a space and with Korean."""
    folder = _scratch() / "내려받은 files"
    folder.mkdir()
    output("tar", "--extract", "--file", packed("*.tar.gz"), "--directory", folder)
    return folder / packed("*.tar.gz").name.removesuffix(".tar.gz")


def compile_host(folder, *own_libraries):
    """A C program on the tarball's library, which prints DUEL."""
    tarball, host = unpacked_tarball(), folder / "host"
    output(
        *("gcc", "-std=c99", "-Wall", "-Werror", "tests/install/host.c", "-o", host),
        *(f"-I{tarball}/include", f"-L{tarball}/lib", f"-Wl,-rpath,{tarball}/lib"),
        *("-Wl,--no-as-needed", *own_libraries, "-llanesim"),
    )
    return host


def needed_sonames(binary):
    return re.findall(r"NEEDED +(\S+)", output("objdump", "--private-headers", binary))


def packages_of(sonames):
    """The installed Debian packages that hold these libraries."""
    found = output("dpkg-query", "--search", "*.so*")
    owners = {name: owner for owner, name in re.findall(r"(?m)^([^: ]+):.*-linux-gnu/(.*)", found)}
    return {owners[name] for name in sonames}


def stated_glibc(download):
    """The least glibc that the manual's table gives for "tarball" or "wheel"."""
    page = Path("docs/releases.md").read_text()
    return re.search(rf"(?m)^\| The {download}\b.*glibc (\d+\.\d+) or later", page)[1]
