"""Runs suites on a folder of programs. It needs no build tree."""

import datetime
import json
import os
import platform
import re
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report.program import time_program
from report.runs import Cases, Run, cases_of, plain_name
from report.suites import PROGRAM, SUITES, Step

SIMD_NAMES = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "none": "no SIMD"}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    return re.sub(r"\((R|TM)\)", "", found[1]) if found else platform.machine()


def parse_output(text: str) -> dict[str, Any]:
    """A program that was stopped leaves its list of benchmarks unclosed, but those are good."""
    output: dict[str, Any]
    try:
        output = json.loads(text)
    except ValueError:
        output = json.loads(text[:text.rfind("\n    }")] + "}]}")
    return output


@dataclass
class Bench:
    programs: Path
    cpu: str | None = None
    only: str = ""
    deadline: float | None = None
    failures: int = 0

    def context(self) -> dict[str, Any]:
        """What the programs were built with, and find here."""
        command = [str(self.programs / "bench-sweep"), "--benchmark_format=json",
                   "--benchmark_filter=^copy/bytes/4/plain/core/"]
        context: dict[str, Any] = json.loads(subprocess.check_output(command))["context"]
        return context

    def new_run(self, suite: str, context: dict[str, Any]) -> Run:
        if suite == "device" and "device0" not in context:
            raise ValueError(f"the programs in {self.programs} find no device")
        host = f"{self.cpu or cpu_name()} with {SIMD_NAMES[context['simd']]}"
        threads = int(os.environ.get("OMP_NUM_THREADS", len(os.sched_getaffinity(0))))
        return Run(suite, context["device0"] if suite == "device" else host, context["compiler"],
                   datetime.date.today().isoformat(), threads)

    def fill(self, run: Run) -> None:
        """A step that fails is reported and counted, and the others still run."""
        for step in SUITES[run.suite]:
            start = time.monotonic()
            before = len(run.cases)
            try:
                self.run_step(run, step)
            except (TimeoutError, subprocess.TimeoutExpired):
                self.failures += 1
                say(f"{run.suite}: the time is up, in {step.program}")
                return
            except (OSError, ValueError, subprocess.CalledProcessError) as error:
                self.failures += 1
                say(f"{run.suite}: {step.program} failed: {error}")
            say(f"{run.suite}: {len(run.cases) - before} cases of {step.program} in "
                f"{time.monotonic() - start:.0f} s")

    def seconds_left(self) -> float | None:
        if self.deadline is not None and self.deadline <= time.monotonic():
            raise TimeoutError
        return self.deadline and self.deadline - time.monotonic()

    def run_step(self, run: Run, step: Step) -> None:
        self.seconds_left()
        if step.program == PROGRAM:
            if re.search(self.only, PROGRAM):
                time_program(self.programs / PROGRAM, run)
            return
        program = str(self.programs / f"bench-{step.program}")
        names = subprocess.check_output([program, "--benchmark_list_tests"], text=True).splitlines()
        wanted = [name for name in map(plain_name, names) if re.fullmatch(step.pattern, name)
                  and re.search(self.only, f"{step.program}/{name}")]
        if not wanted:
            return
        flags = [f"--benchmark_min_time={step.seconds}"]
        if step.repetitions > 1:
            flags += [f"--benchmark_repetitions={step.repetitions}",
                      "--benchmark_enable_random_interleaving"]
        run.commands.append(shlex.join(
            [f"bench-{step.program}", f"--benchmark_filter=^({step.pattern})/", *flags]))
        names_flag = f"--benchmark_filter=^({'|'.join(posix_escape(name) for name in wanted)})/"
        self.run_benchmarks([program, names_flag, *flags], run.cases)

    def run_benchmarks(self, command: list[str], cases: Cases) -> None:
        with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
            try:
                done = subprocess.run([*command, f"--benchmark_out={file.name}"], text=True,
                                      capture_output=True, timeout=self.seconds_left())
            finally:
                if '"run_name"' in (text := file.read()):
                    cases.update(cases_of(parse_output(text)))
        for line in done.stdout.splitlines():
            if "ERROR OCCURRED" in line:
                say(" ".join(line.split()))
        if done.returncode != 0:
            raise OSError(f"status {done.returncode}: {done.stderr[-300:].strip()}")


def posix_escape(text: str) -> str:
    return re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", text)
