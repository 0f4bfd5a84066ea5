"""The command line of tools/bench."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from . import measure, results
from .compare import compare
from .rows import Sizes, rows_tables
from .tables import tables
from .trend import chart

TURNS = 21
# A turn of the times to an answer takes several seconds.
ANSWER_TURNS = 11
FAILED, BAD_INPUT, REGRESSED, INTERRUPTED = 1, 2, 3, 130


def _say(message: object) -> None:
    print(f"bench: {message}", file=sys.stderr)


def _table(args: argparse.Namespace) -> int:
    if args.out:
        results.check_writable(args.out)
    programs = measure.build_service(
        "//bench:measure", "//bench:metered_server", "//bench:reference_time"
    )
    document = measure.take_samples(programs, results.MIN_TURNS if args.quick else TURNS)
    document["answers"] = measure.time_answers(
        programs, results.MIN_TURNS if args.quick else ANSWER_TURNS
    )
    run = results.parse(document)
    if args.out:
        results.write_atomically(args.out, json.dumps(document, indent=1) + "\n")
    print(tables(run))
    return 0


def _instructions(_: argparse.Namespace) -> int:
    print(measure.instructions_table(measure.build("//bench:play", config="profile")))
    return 0


def _micro(args: argparse.Namespace) -> int:
    program = measure.build("//bench:micro") / "micro"
    command = [str(program), f"--benchmark_filter={args.filter}"]
    if args.quick:
        command.append("--benchmark_min_time=0.01")
    return FAILED if subprocess.call(command, cwd=measure.ROOT) else 0


def _program(path: str) -> Path:
    if not (Path(path).is_file() and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return Path(path).absolute()


def _drive_server(lanesim: Path | None, *arguments: str, config: str = "") -> int:
    programs = measure.build_python_protos() if lanesim else measure.build_service(config=config)
    command = measure.service_command(programs, *arguments, lanesim=lanesim)
    return subprocess.call(command, cwd=measure.ROOT)


def _soak(args: argparse.Namespace) -> int:
    config = "asan" if args.asan else ""
    return _drive_server(args.program, "soak", str(60 * args.minutes), config, config=config)


def _rows(args: argparse.Namespace) -> int:
    program = args.program or measure.build("//:lanesim").parent / "lanesim"
    print(rows_tables(program, Sizes()))
    return 0


def _python(args: argparse.Namespace) -> int:
    targets = ("//:lanesim", "//service/bindings/python")
    built = measure.build(*targets, purposes=("run", "test")).parent
    arguments = map(str, [built / "lanesim", args.turns, args.threads, *args.only])
    return subprocess.call(
        [sys.executable, "-B", "-u", "-m", "bench.in_process", *arguments],
        cwd=measure.ROOT,
        env={**os.environ, "PYTHONPATH": str(built / "service/bindings/python/site")},
    )


def _compare(args: argparse.Namespace) -> int:
    comparison = compare(results.load(args.old), results.load(args.new))
    print(comparison.report, flush=True)
    for warning in comparison.warnings:
        _say(f"warning: {warning}")
    for failure in comparison.failures:
        _say(failure)
    return REGRESSED if comparison.failures else 0


def _trend(args: argparse.Namespace) -> int:
    results.write_atomically(args.out, chart(results.load_folder(args.folder)))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tools/bench",
        description="Measures lanesim and tracks its speed; see docs/benchmarks.md.",
        epilog="Exit status: 1 if a measurement fails, 2 for bad input, 3 if compare finds a "
        "slowdown or a changed signature, soak finds a fault, or python misses its mark.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("table", help="time the engine, the service and whole answers")
    command.add_argument("--out", type=Path, metavar="FILE.json", help="also save every sample")
    command.add_argument("--quick", action="store_true", help="take the fewest turns")
    command.set_defaults(run=_table)

    command = commands.add_parser("instructions", help="count instructions under callgrind")
    command.set_defaults(run=_instructions)

    command = commands.add_parser("micro", help="run the Google Benchmark targets")
    command.add_argument("filter", nargs="?", default=".", metavar="REGEX", help="which of them")
    command.add_argument("--quick", action="store_true", help="run each very briefly")
    command.set_defaults(run=_micro)

    ready = argparse.ArgumentParser(add_help=False)
    ready.add_argument(
        "--program", type=_program, metavar="PATH", help="measure this lanesim, and build none"
    )

    command = commands.add_parser(
        "service", parents=[ready], help="measure a server's latency, overload and fairness"
    )
    command.add_argument(
        "--only",
        choices=["latency", "overload", "callers", "cancels", "refusals", "floods"],
        action="append",
        default=[],
    )
    command.set_defaults(run=lambda args: _drive_server(args.program, "figures", *args.only))

    command = commands.add_parser(
        "soak", parents=[ready], help="check a server under floods, cancels and reloads"
    )
    command.add_argument("--minutes", type=int, choices=range(1, 1441), default=10, metavar="N")
    command.add_argument("--asan", action="store_true", help="build it with ASan and UBSan")
    command.set_defaults(run=_soak)

    command = commands.add_parser(
        "rows", parents=[ready], help="measure the CPU time and the memory of batch --format"
    )
    command.set_defaults(run=_rows)

    command = commands.add_parser("python", help="hold the Python package against `lanesim bench`")
    command.add_argument("--turns", type=int, choices=range(1, 1001), default=7, metavar="N")
    command.add_argument("--threads", type=int, choices=range(1025), default=0, metavar="N")
    command.add_argument("--only", choices=results.WORKLOADS, action="append", default=[])
    command.set_defaults(run=_python)

    command = commands.add_parser("compare", help="set two result files side by side")
    command.add_argument("old", type=Path, metavar="OLD.json")
    command.add_argument("new", type=Path, metavar="NEW.json")
    command.set_defaults(run=_compare)

    command = commands.add_parser("trend", help="chart a folder of result files")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("--out", type=Path, metavar="FILE.svg", required=True)
    command.set_defaults(run=_trend)
    return parser


def main() -> int:
    args = _parser().parse_args()
    try:
        return int(args.run(args))
    except results.BadInput as error:
        _say(error)
        return BAD_INPUT
    except measure.Failed as error:
        _say(error)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
