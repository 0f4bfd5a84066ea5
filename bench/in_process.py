"""Holds the Python package against `lanesim bench`: PROGRAM TURNS THREADS [WORKLOAD...]

Both play the same million battles, in alternate turns. Python's time is that of the whole
call, which also reads the list of matchups and fills new arrays with a row for each battle.
"""

import json
import statistics
import subprocess
import sys
import time
from typing import Any

import lanesim
import numpy as np

WORKLOADS = ["early", "mid", "late", "ghosts"]
BATTLES = 1 << 20
LEAST_SHARE = 0.9


def figures(battles: lanesim.Battles, decks: int) -> dict[str, Any]:
    """Returns what `lanesim bench --json` says of the same battles."""
    _, wins_a, wins_b, draws = np.bincount(battles.outcome, minlength=4).tolist()
    winners = battles.deck_a[battles.outcome == lanesim.Outcome.A_WINS]
    return {
        "wins_a": wins_a,
        "wins_b": wins_b,
        "draws": draws,
        "total_duration_ms": int(battles.duration_ms.sum(dtype=np.int64)),
        "wins_by_deck": np.bincount(winners, minlength=decks).tolist(),
    }


def measure(program: str, workload: str, turns: int, threads: int) -> list[str]:
    """Prints the workload's row, and returns its faults."""
    path = f"examples/decks/{workload}.json"
    game = lanesim.Game()
    decks = game.read_decks(path)
    rounds = BATTLES // len(decks) ** 2
    pairs = np.tile(np.indices((len(decks), len(decks))).reshape(2, -1).T, (rounds, 1))
    command = [program, "bench", "--json", f"--decks={path}"]
    command += [f"--rounds={rounds}", f"--threads={threads}"]
    own, python, faults = [], [], []
    for _ in range(turns):
        bench = json.loads(subprocess.check_output(command))
        own.append(len(pairs) / bench["seconds"])
        start = time.perf_counter()
        battles = game.simulate(decks, pairs, threads=threads)
        python.append(len(pairs) / (time.perf_counter() - start))
        if not figures(battles, len(decks)).items() <= bench.items():
            faults = [f"{workload}: the results differ"]
        del battles
    shares = [ours / theirs for ours, theirs in zip(python, own, strict=True)]
    share = statistics.median(shares)
    rates = " | ".join(f"{statistics.median(each):,.0f}" for each in (own, python))
    print(f"| {workload} | {rates} | {share:.0%} | {min(shares):.0%} to {max(shares):.0%} |")
    return faults + [f"{workload}: Python has only {share:.1%} of the rate"] * (share < LEAST_SHARE)


def main(program: str, turns: str, threads: str, *workloads: str) -> int:
    print("| Decks | `lanesim bench` | Python | Share | Range |\n|---|--:|--:|--:|--:|")
    faults = []
    for workload in workloads or WORKLOADS:
        faults += measure(program, workload, int(turns), int(threads))
    for fault in faults:
        print(f"bench: {fault}", file=sys.stderr)
    return 3 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
