"""Builds and runs the programs of bench/. `programs` is the folder that holds them."""

import json
import os
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .results import FORMAT, WORKLOADS
from .tables import markdown

ROOT = Path(__file__).absolute().parents[2]
ALL_DECKS = 1_000_000


class Failed(Exception):
    """A measurement could not be taken."""


def _output(*command: object, quiet: bool = False) -> str:
    words = [str(word) for word in command]
    errors = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.check_output(words, cwd=ROOT, stderr=errors, text=True, errors="replace")
    except OSError as error:
        raise Failed(f"cannot run {words[0]}: {error.strerror}") from error
    except subprocess.CalledProcessError as error:
        raise Failed(f"{words[0]} ended with status {error.returncode}") from error


def _tool(function: str, *arguments: str) -> str:
    """Calls a function of tools/common.sh."""
    try:
        return _output("bash", "-ec", 'source tools/common.sh; "$@"', "bash", function, *arguments)
    except Failed as error:
        raise Failed("the programs could not be built") from error


def build(*targets: str, config: str = "", purposes: tuple[str, ...] = ("run", "bench")) -> Path:
    """Builds `targets` and returns the programs' folder. Installs any missing packages first."""
    flags = [f"--config={config}"] if config else []
    _tool("install_packages", *purposes)
    # The second flag leaves the checkout's bazel-bin link alone.
    quiet = ["--show_result=0", "--experimental_convenience_symlinks=ignore"]
    _tool("run_bazel", "build", *flags, *quiet, *targets)
    return Path(_tool("run_bazel", "info", *flags, "bazel-bin").strip(), "bench")


def build_service(*targets: str, config: str = "") -> Path:
    """Builds `targets` and what bench.service needs, and returns the programs' folder."""
    purposes = ("run", "test", "check") if config else ("run", "test")
    return build("//:lanesim", "//tests:python_protos", *targets, config=config, purposes=purposes)


def build_python_protos() -> Path:
    """Builds what bench.service needs to drive a ready program. Returns the programs' folder."""
    return build("//tests:python_protos", purposes=("run", "test"))


def service_command(programs: Path, *arguments: object, lanesim: Path | None = None) -> list[str]:
    """Returns the command that runs bench.service, which must start in ROOT.

    It measures `lanesim`, or else the one that was built with `programs`.
    """
    built = programs.parent
    path = os.pathsep.join([str(ROOT), str(built / "tests" / "python_protos.zip")])
    python = ["env", f"PYTHONPATH={path}", sys.executable, "-B", "-m", "bench.service"]
    return [*python, str(lanesim or built / "lanesim"), *map(str, arguments)]


def _checkout() -> dict[str, Any]:
    try:
        commit = _output("git", "rev-parse", "HEAD", quiet=True).strip()
        changes = _output("git", "status", "--porcelain", "--", ":!bench/history", quiet=True)
        reference = _output("git", "rev-parse", "HEAD:tests/reference", quiet=True).strip()
    except Failed:
        return {"commit": "unknown", "dirty": False, "reference": "unknown"}
    return {"commit": commit, "dirty": bool(changes), "reference": reference}


def _cpu() -> str:
    info = dict(re.findall(r"^(.+?)\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    name: str = info.get("model name", os.uname().machine)
    # A virtual machine may give one name to many generations.
    if "cpu family" in info and "model" in info:
        name += f" (family {info['cpu family']}, model {info['model']})"
    return name


def take_samples(programs: Path, turns: int, max_decks: int = ALL_DECKS) -> dict[str, Any]:
    """Times the engine and the service. Returns a result file's contents, but for `answers`."""
    circumstances = {
        "format": FORMAT,
        **_checkout(),
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "cpu": _cpu(),
        "cores": len(os.sched_getaffinity(0)),
    }
    samples = _output(programs / "measure", programs / "metered_server", turns, max_decks)
    return {**circumstances, **json.loads(samples)}


def time_answers(programs: Path, turns: int) -> Any:
    """Returns a result file's `answers`."""
    print("bench: timing the answers", file=sys.stderr)
    command = service_command(programs, "answers", programs / "reference_time", turns)
    try:
        return json.loads(_output(*command))
    except Failed as error:
        raise Failed("the answers could not be timed") from error


def _instructions(*command: object) -> int:
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "callgrind.out")
        _output(
            "valgrind",
            "--quiet",
            "--tool=callgrind",
            "--toggle-collect=*::RunCollected(*",
            f"--callgrind-out-file={profile}",
            *command,
        )
        total = re.search(r"^totals: ([1-9]\d*)", profile.read_text(), re.MULTILINE)
    if total is None:
        raise Failed("callgrind collected nothing: has the program a RunCollected symbol?")
    return int(total[1])


def instructions_table(programs: Path) -> str:
    rows = []
    for workload in WORKLOADS:
        battles, events, swings = map(int, _output(programs / "play", workload, "--count").split())
        total = _instructions(programs / "play", workload, 1)
        each = [f"{total / count:,.0f}" for count in (swings, events, battles)]
        rows.append([workload, f"{battles:,}", f"{swings / battles:.1f}", *each])
    header = ["Workload", "Battles", "Swings/battle", "Instructions/swing", "/event", "/battle"]
    return markdown(header, rows)
