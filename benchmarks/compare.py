#!/usr/bin/env python3
"""Turns the JSON of benchmark runs into one Markdown table, a column for each target or peer."""

import argparse
import json
import re
import statistics
from collections import defaultdict
from pathlib import Path

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}

Table = dict[str, dict[str, float]]


def read_runs(paths: list[Path], counter: str | None) -> Table:
    """Maps each job to its value on each target: the median, if it was run several times."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for run in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
            if run["run_type"] != "iteration" or run.get("error_occurred"):
                continue
            job, _, target = re.sub(r"/(manual|real)_time$", "", run["name"]).rpartition("/")
            column = f"{path.stem}: {target}" if len(paths) > 1 else target
            mean = run["real_time"] * MILLISECONDS[run["time_unit"]]
            value = run.get(counter) if counter else run.get("median_ms", mean)
            if value is not None:
                samples[job][column].append(value)
    return {
        job: {column: statistics.median(values) for column, values in row.items()}
        for job, row in samples.items()
    }


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def cell(row: dict[str, float], column: str, baseline: str | None) -> str:
    if column not in row:
        return ""
    if baseline is None or baseline not in row or column == baseline:
        return number(row[column])
    return f"{number(row[column])} ({number(row[baseline] / row[column])}x)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="files from --benchmark_out")
    parser.add_argument("--against", metavar="COLUMN", help="add each cell's speed-up over this")
    parser.add_argument("--counter", help="show this counter instead of milliseconds")
    parser.add_argument("--jobs", metavar="REGEX", default="", help="keep only these rows")
    arguments = parser.parse_args()

    try:
        table = read_runs(arguments.runs, arguments.counter)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the runs: {error!r}")
    table = {job: row for job, row in table.items() if re.search(arguments.jobs, job)}
    columns = list(dict.fromkeys(column for row in table.values() for column in row))
    if arguments.against is not None and arguments.against not in columns:
        parser.error(f"no column {arguments.against!r}; there are {columns}")

    print("| " + " | ".join(["Job", *columns]) + " |")
    print("|---" + "|--:" * len(columns) + "|")
    for job in sorted(table, key=lambda name: name.partition("/")[0]):
        cells = [cell(table[job], column, arguments.against) for column in columns]
        print("| " + " | ".join([job, *cells]) + " |")


if __name__ == "__main__":
    main()
