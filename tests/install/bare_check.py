"""Each way to install, in a bare Debian. The README and the Dockerfile get the last commit."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.install import release, wheel_tests
from tests.install.bare import System

NOBODY = {"user": "65534:65534", "home": "/nonexistent"}


class BareCheck(unittest.TestCase):
    def assert_demo(self, system, printed):
        self.assertIn("1,048,576 battles in ", printed)
        pages = re.findall(r"/\S+\.html", printed)
        self.assertEqual(len(pages), 2)
        for page in pages:
            self.assertIn("<html", (system.root / page[1:]).read_text())

    def try_the_readme(self, system):
        subprocess.run(
            ["git", "clone", "--quiet", "--bare", "--no-local", ".", system.root / "srv/l.git"],
            check=True,
        )
        system.run(
            "apt-get update && apt-get install --yes --no-install-recommends git sudo;"
            "useradd --create-home --uid 1000 newcomer; chown -R newcomer /srv/l.git;"
            "echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/newcomer"
        )
        newcomer = {"user": "1000:1000", "home": "/home/newcomer"}
        system.run("git clone file:///srv/l.git ~/lanesim", **newcomer)
        demo, tests = re.search(r"```sh\n(.*?)```", Path("README.md").read_text(), re.DOTALL)[
            1
        ].splitlines()
        self.assert_demo(system, system.run(demo, folder="/home/newcomer/lanesim", **newcomer))
        self.assertRegex(
            system.run(tests, folder="/home/newcomer/lanesim", **newcomer),
            r"\n\d{3,} passed, 0 failed",
        )

    def try_the_tarball(self, system):
        """Installs nothing. Returns the folder that it has unpacked."""
        tarball = Path(shutil.copy(release.packed("*.tar.gz"), system.root / "srv"))
        folder = "/opt/" + tarball.name.removesuffix(".tar.gz")
        system.run(f"tar xf /srv/{tarball.name} -C /opt; ln -s {folder}/bin/lanesim /usr/local/bin")
        self.assert_demo(system, system.run("lanesim demo", folder="/usr/share", **NOBODY))
        return folder

    def try_the_wheel(self, system):
        tarball = self.try_the_tarball(system)
        shutil.copy(release.packed("*.whl"), system.root / "srv")
        need_more = shutil.ignore_patterns("with_*_test.py")
        shutil.copytree(wheel_tests.TESTS, system.root / "srv/tests", ignore=need_more)
        system.run(
            "apt-get update;"
            "apt-get install --yes --no-install-recommends python3-numpy python3-venv;"
            "python3 -m venv --system-site-packages /opt/venv;"
            "/opt/venv/bin/pip install --no-index /srv/*.whl"
        )
        printed = system.run(
            f"LANESIM={tarball}/bin/lanesim LANESIM_SHARE={tarball}/share/lanesim "
            "/opt/venv/bin/python -m unittest discover -p '*_test.py'",
            folder="/srv/tests",
            **NOBODY,
        )
        self.assertRegex(printed, wheel_tests.PASSED)

    def test_the_readme_on_debian_12(self):
        self.try_the_readme(System(self, 12))

    def test_the_readme_on_debian_13(self):
        self.try_the_readme(System(self, 13))

    def test_the_tarball_on_debian_12(self):
        self.try_the_tarball(System(self, 12))

    def test_the_tarball_on_debian_13(self):
        self.try_the_tarball(System(self, 13))

    def test_the_wheel_on_debian_12(self):
        self.try_the_wheel(System(self, 12))

    def test_the_wheel_on_debian_13(self):
        self.try_the_wheel(System(self, 13))

    def test_the_package_for_an_ordinary_user(self):
        system = System(self)
        shutil.copy(release.packed("*.deb"), system.root / "srv")
        system.run("apt-get update && apt-get install --yes --no-install-recommends /srv/*.deb")
        self.assert_demo(system, system.run("lanesim demo", folder="/usr/share", **NOBODY))
        self.assertIn(
            "In all",
            system.run(
                "lanesim batch examples/request.json", folder="/usr/share/lanesim", **NOBODY
            ),
        )

    def test_the_steps_of_the_dockerfile(self):
        context = Path(self.enterContext(tempfile.TemporaryDirectory()))
        kept = re.findall(r"^!(.*)", Path(".dockerignore").read_text(), re.MULTILINE)
        archive = subprocess.run(
            ["git", "archive", "HEAD", *kept], check=True, stdout=subprocess.PIPE
        ).stdout
        subprocess.run(["tar", "--extract", "--directory", context], input=archive, check=True)

        stages, settings = {}, {}
        for word, rest in re.findall(
            r"^([A-Z]+) (.*)", Path("Dockerfile").read_text().replace("\\\n", ""), re.M
        ):
            if word == "FROM":
                system = stages[rest.split()[-1]] = System(self)
                folder = "/"
            elif word == "WORKDIR":
                folder = rest
                system.run(f"mkdir -p {folder}")
            elif word == "RUN":
                system.run(rest, folder=folder)
            elif word == "COPY":
                *sources, target = rest.split()
                origin = (
                    stages[sources.pop(0).split("=")[1]].root
                    if rest.startswith("--from")
                    else context
                )
                target = system.root / str(Path(folder, target))[1:]
                target.mkdir(parents=True, exist_ok=True)
                for source in (origin / name.lstrip("/") for name in sources):
                    if source.is_dir():
                        shutil.copytree(source, target, dirs_exist_ok=True)
                    else:
                        shutil.copy(source, target)
            else:
                self.assertIn(word, ("ARG", "USER", "EXPOSE", "ENTRYPOINT", "CMD"))
                settings[word] = rest

        (program,) = json.loads(settings["ENTRYPOINT"])
        self.assert_demo(system, system.run(f"{program} demo", user=settings["USER"]))
        # The image's command, but on loopback and on free ports.
        serve = re.sub(r"0\.0\.0\.0:\d+", "127.0.0.1:0", " ".join(json.loads(settings["CMD"])))
        logged = system.run(f"timeout --preserve-status 3 {program} {serve}", user=settings["USER"])
        self.assertRegex(logged, r'(?s)"serving".*"stopped"')
