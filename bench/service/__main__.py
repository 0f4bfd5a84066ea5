"""tools/bench runs this with PROGRAM figures [TABLE...], or with PROGRAM soak SECONDS [asan]."""

import sys
from pathlib import Path

from . import figures
from .soak import soak

TABLES = {
    "latency": figures.latency,
    "overload": figures.overload,
    "cancels": figures.cancels,
    "refusals": figures.refusals,
    "floods": figures.floods,
}


def main(program: str, command: str, *arguments: str) -> int:
    if command == "figures":
        for name in arguments or TABLES:
            print(TABLES[name](Path(program)), end="\n\n", flush=True)
        return 0
    report, faults = soak(Path(program), int(arguments[0]), sanitized="asan" in arguments)
    print(report)
    for fault in faults:
        print(f"bench: {fault}", file=sys.stderr)
    return 3 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
