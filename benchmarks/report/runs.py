"""Measurements, and the JSON files that carry them from one machine to another."""

import json
import re
import statistics
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}
BOOKKEEPING = {"family_index", "per_family_instance_index", "repetitions", "repetition_index",
               "threads", "iterations", "real_time", "cpu_time"}

Counters = dict[str, float]
Cases = dict[str, Counters]


class NotMeasured(Exception):
    """Names a case that a table needs and a run lacks."""


@dataclass
class Run:
    """One suite on one machine. A case is named PROGRAM/BENCHMARK/TARGET, without `bench-`."""

    suite: str
    hardware: str
    compiler: str
    date: str
    threads: int
    commands: list[str] = field(default_factory=list)
    cases: Cases = field(default_factory=dict)

    @property
    def target(self) -> str:
        return "device0" if self.suite == "device" else "core"

    @property
    def by_cpu_time(self) -> bool:
        return self.suite in ("core", "compiler")

    def has(self, case: str, target: str | None = None) -> bool:
        return f"{case}/{target or self.target}" in self.cases

    def counters(self, case: str, target: str | None = None) -> Counters:
        if not self.has(case, target):
            raise NotMeasured(f"{case}/{target or self.target}")
        return self.cases[f"{case}/{target or self.target}"]

    def ms(self, case: str, target: str | None = None, first: bool = False) -> float:
        """The time of a warm call, or of the first."""
        counters = self.counters(case, target)
        wall = counters["first_ms" if first else "median_ms"]
        cpu = counters.get("first_thread_ms" if first else "thread_ms")
        # Reading the CPU's clock takes half a microsecond, which the wall time leaves out.
        return min(wall, cpu) if self.by_cpu_time and cpu else wall


def plain_name(benchmark: str) -> str:
    return re.sub(r"(/iterations:\d+)?(/(manual|real)_time)?$", "", benchmark)


def cases_of(output: dict[str, Any]) -> Cases:
    """Reads the JSON of a Google Benchmark program. Repetitions give their medians."""
    program = Path(output["context"]["executable"]).name.removeprefix("bench-")
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in output["benchmarks"]:
        if row["run_type"] != "iteration" or row.get("error_occurred"):
            continue
        mean = {"median_ms": row["real_time"] * MILLISECONDS[row["time_unit"]]}
        for counter, value in (mean | row).items():
            if isinstance(value, (int, float)) and counter not in BOOKKEEPING:
                samples[f"{program}/{plain_name(row['name'])}"][counter].append(value)
    return {case: {counter: statistics.median(values) for counter, values in counters.items()}
            for case, counters in samples.items()}


def write_runs(path: Path, runs: list[Run]) -> None:
    path.write_text(json.dumps({"runs": [asdict(run) for run in runs]}), encoding="utf-8")


def read_file(path: Path) -> list[Run]:
    """Reads what `measure` wrote, or the file of one program's --benchmark_out."""
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        if "runs" in content:
            return [Run(**run) for run in content["runs"]]
        context, cases = content["context"], cases_of(content)
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} holds no measurements: {error!r}") from error
    on_device = any(case.endswith("/device0") for case in cases)
    return [Run("device" if on_device else "core",
                context.get("device0", "a GPU") if on_device else "a CPU",
                context.get("compiler", ""), context["date"][:10], context["num_cpus"], [], cases)]


def read_runs(paths: list[Path]) -> list[Run]:
    """Joins the runs of one suite, machine and compiler. Of two measurements the later counts."""
    joined: dict[tuple[str, str, str], Run] = {}
    for run in (run for path in paths for run in read_file(path)):
        key = (run.suite, run.hardware, run.compiler)
        if key in joined:
            run.cases = joined.pop(key).cases | run.cases
        joined[key] = run
    return list(joined.values())
