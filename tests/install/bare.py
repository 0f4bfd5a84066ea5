"""A bare Debian 12 or 13 in a folder, and commands run inside it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

CACHE = Path(os.environ["LANESIM_CACHE"])
SUITES = {12: "bookworm", 13: "trixie"}
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# What a booted system or a container has, and a chroot lacks. $0 is the root folder.
# It becomes the root of the script's own mounts, since Chromium's sandbox refuses a chroot.
MOUNT = """
mount --bind "$0" "$0"
mount --types proc proc "$0/proc"
mount --types devpts --options ptmxmode=666,gid=5 devpts "$0/dev/pts"
mount --types tmpfs tmpfs "$0/dev/shm"
cd "$0"
pivot_root . mnt
umount --lazy /mnt
exec "$@"
"""


def base(debian):
    """The folder that each system is a copy of. It is made once."""
    kept = CACHE / f"bare-debian-{debian}"
    if not kept.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = tempfile.mkdtemp(dir=CACHE)
        subprocess.run(
            ["unshare", "--mount", "debootstrap", "--variant=minbase", SUITES[debian], partial],
            check=True,
        )
        os.chmod(partial, 0o755)
        os.rename(partial, kept)
    return kept


class System:
    """A fresh copy, which goes away with the test."""

    def __init__(self, test, debian=12):
        self.root = Path(test.enterContext(tempfile.TemporaryDirectory())) / "root"
        subprocess.run(["cp", "--archive", base(debian), self.root], check=True)
        for name in ("etc/hosts", "etc/resolv.conf"):
            shutil.copy("/" + name, self.root / name)

    def run(self, script, user="0:0", folder="/", home="/root"):
        """Its output. The processes and the mounts of a script end with it."""
        command = ["unshare", "--mount", "--pid", "--fork", "--kill-child"]
        command += ["sh", "-ec", MOUNT, self.root]
        command += ["chroot", f"--userspec={user}", "/", "env", "-i", "-C", folder]
        command += [
            f"PATH={PATH}",
            f"HOME={home}",
            "DEBIAN_FRONTEND=noninteractive",
            "sh",
            "-ec",
            script,
        ]
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode != 0:
            raise AssertionError(
                f"`{script}` gave status {done.returncode}:\n{done.stdout[-20_000:]}"
            )
        return done.stdout
