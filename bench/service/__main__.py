"""The measurements that run the program itself. tools/bench starts them in three ways.

PROGRAM figures [TABLE...]
PROGRAM soak SECONDS [asan]
PROGRAM answers REFERENCE_TIME_PROGRAM TURNS
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from . import answers, figures
from .callers import callers
from .soak import soak

TABLES: dict[str, Callable[[Path], str]] = {
    "latency": figures.latency,
    "overload": figures.overload,
    "callers": callers,
    "cancels": figures.cancels,
    "refusals": figures.refusals,
    "floods": figures.floods,
}


def main(program: str, command: str, *arguments: str) -> int:
    if command == "figures":
        for name in arguments or TABLES:
            print(TABLES[name](Path(program)), end="\n\n", flush=True)
        return 0
    if command == "answers":
        reference, turns = Path(arguments[0]), int(arguments[1])
        print(json.dumps(answers.take_samples(Path(program), reference, turns, answers.Sizes())))
        return 0
    report, faults = soak(Path(program), int(arguments[0]), sanitized="asan" in arguments)
    print(report)
    for fault in faults:
        print(f"bench: {fault}", file=sys.stderr)
    return 3 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
