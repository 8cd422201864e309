#!/usr/bin/env python3
"""Runs the benchmarks, and redraws the tables and charts of docs/performance.md."""

import argparse
import importlib.util
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from report import page, rankings
from report.measure import Bench, say
from report.runs import NotMeasured, read_file, read_runs, write_runs
from report.suites import SUITES, build_targets, default_suites

ROOT = Path(__file__).resolve().parent.parent
GPU_PRESETS = ("nvidia", "amd")


def measure_folder(programs: Path, suites: list[str] | None, output: Path,
                   arguments: argparse.Namespace) -> int:
    """Returns the number of steps that failed."""
    if arguments.files:
        if not arguments.files.is_dir():
            raise ValueError(f"--files: {arguments.files} is not a folder")
        os.environ["KITH_BENCH_FILES"] = str(arguments.files)
    deadline = arguments.seconds and time.monotonic() + arguments.seconds
    bench = Bench(programs.resolve(), arguments.cpu, arguments.only.pattern, deadline)
    context = bench.context()
    suites = suites or default_suites("device0" in context, len(os.sched_getaffinity(0)))
    runs = [bench.new_run(suite, context) for suite in suites]
    write_runs(output, runs)  # so that a bad path is refused before the work
    try:
        for run in runs:
            bench.fill(run)
    finally:
        write_runs(output, runs)
    return bench.failures


def measure(arguments: argparse.Namespace) -> int:
    return measure_folder(arguments.programs, arguments.suite, arguments.output, arguments)


def check_matplotlib(arguments: argparse.Namespace) -> None:
    if arguments.charts and importlib.util.find_spec("matplotlib") is None:
        raise ValueError("the charts need matplotlib; install it, or pass --no-charts")


def draw(arguments: argparse.Namespace) -> int:
    check_matplotlib(arguments)
    say("\n".join(page.redraw(arguments.page, read_runs(arguments.runs), arguments.charts)))
    return 0


def update(arguments: argparse.Namespace) -> int:
    check_matplotlib(arguments)
    threads = len(os.sched_getaffinity(0))
    arguments.runs, failures = [], 0
    for number, preset in enumerate(arguments.presets):
        first_on_host = all(other in GPU_PRESETS for other in arguments.presets[:number])
        suites = arguments.suite or (default_suites(preset in GPU_PRESETS, threads)
                                     if first_on_host or preset in GPU_PRESETS else ["compiler"])
        install = ["bash", "-c", 'source toolchains/shell/install.sh; install_needs "$@"', "-",
                   preset, "program", "tests", "benchmarks"]
        configure = ["cmake", "--preset", preset, "--log-level=WARNING",
                     "-DKITH_BUILD_BENCHMARKS=ON"]
        build = ["cmake", "--build", "--preset", preset, "--target", *build_targets(suites)]
        for command in (install, configure, build):
            subprocess.run(command, cwd=ROOT, check=True)
        folder = ROOT / "build" / preset
        arguments.runs.append(folder / "performance.json")
        failures += measure_folder(folder / "bin", suites, arguments.runs[-1], arguments)
    return draw(arguments) + failures


def rank(arguments: argparse.Namespace) -> int:
    for run in read_runs(arguments.runs):
        if run.suite == "compiler":
            continue
        print(page.caption(run), rankings.goals_table(run),
              rankings.misses_table(run, arguments.count), sep="\n")
        with suppress(NotMeasured):
            print(rankings.gaps_table(run, arguments.count, each_job_once=False))
    return 0


def compare(arguments: argparse.Namespace) -> int:
    runs = {}
    for path in arguments.runs:
        for run in (in_file := read_file(path)):
            run.cases = {name: counters for name, counters in run.cases.items()
                         if arguments.only.search(name)}
            runs[path.stem if len(in_file) == 1 else f"{path.stem} {run.suite}"] = run
    print(rankings.comparison(runs, arguments.counter, arguments.against), end="")
    return 0


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def command_line() -> argparse.ArgumentParser:
    only, measuring, drawing, reading = (argparse.ArgumentParser(add_help=False) for _ in range(4))
    only.add_argument("--only", metavar="REGEX", type=pattern, default="",
                      help="keep the cases whose PROGRAM/NAME/TARGET holds this")
    measuring.add_argument("--suite", action="append", choices=SUITES,
                           help="may be repeated; default: those that suit the machine")
    measuring.add_argument("--files", metavar="FOLDER", type=Path, help="point files to time too")
    measuring.add_argument("--cpu", metavar="NAME", help="what to call the CPU in captions")
    measuring.add_argument("--seconds", type=float, help="stop then, and keep what is measured")
    drawing.add_argument("--page", type=Path, default=ROOT / "docs" / "performance.md")
    drawing.add_argument("--no-charts", dest="charts", action="store_false")
    reading.add_argument("runs", nargs="+", type=Path,
                         help="files from `measure`, or from a program's --benchmark_out")

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    sub = {}
    for function, parents, summary in (
            (update, [only, measuring, drawing], "build presets, measure them and draw"),
            (measure, [only, measuring], "run the programs of a folder, and write JSON"),
            (draw, [reading, drawing], "replace the blocks of the page that the files measure"),
            (rank, [reading], "list the worst gaps"),
            (compare, [reading, only], "set targets, peers and files side by side")):
        sub[function] = commands.add_parser(function.__name__, parents=parents, help=summary)
        sub[function].set_defaults(function=function)
    sub[update].add_argument("presets", nargs="+",
                             help="a second one for the CPU only gives the table of compilers")
    sub[measure].add_argument("programs", type=Path, help="the folder of bench-sweep and the rest")
    sub[measure].add_argument("output", type=Path, help="the JSON file to write")
    sub[rank].add_argument("--count", type=int, default=30, help="rows in each ranking")
    sub[compare].add_argument("--against", metavar="COLUMN", help="add speed-ups over this one")
    sub[compare].add_argument("--counter", default="median_ms", help="what to show")
    return parser


def main() -> None:
    arguments = command_line().parse_args()
    try:
        failures = arguments.function(arguments)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"performance.py: {error}")
    if failures:
        sys.exit(f"performance.py: {failures} steps failed; the others' results are kept")


if __name__ == "__main__":
    main()
