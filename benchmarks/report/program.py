"""Times the `kith` program on a file of a million uniform points."""

import array
import json
import math
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from report.runs import Run

POINTS = 1_000_000
WARM = 9  # searches after the first


def write_npy(path: Path) -> None:
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({POINTS}, 3), }}".ljust(117)
    draw = random.Random(1).random
    coordinates = array.array("f", (draw() for _ in range(3 * POINTS)))
    path.write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + f"{header}\n".encode() + coordinates.tobytes())


def radius_for(neighbours: int) -> str:
    return str(math.cbrt(neighbours / POINTS * 3 / (4 * math.pi)))


def time_process(command: list[str]) -> tuple[float, float, bytes]:
    """Its wall time and CPU time in milliseconds, and its output."""
    def cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, cpu = time.perf_counter(), cpu_seconds()
    output = subprocess.check_output(command)
    return 1e3 * (time.perf_counter() - wall), 1e3 * (cpu_seconds() - cpu), output


def time_program(program: Path, run: Run) -> None:
    """`median_ms` and `thread_ms` are a warm search, and `process_ms` a whole run with one search."""
    searches = {"full-50": ["pairs", "--cutoff", radius_for(50)],
                "nearest-15": ["knn", "-k", "15"],
                "groups-1": ["groups", "--link", radius_for(1)]}
    device = "0" if run.suite == "device" else "host"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "uniform.npy"
        write_npy(file)
        for job, search in searches.items():
            flags = [*search, "--device", device, "--json"]
            command = ["env", "OMP_NUM_THREADS=1", str(program), *flags, str(file)]
            wall_ms, cpu_ms, _ = time_process(command)
            _, repeated_cpu_ms, output = time_process([*command, "--repeat", str(1 + WARM)])
            run.commands.append(" ".join(["kith", *flags, file.name, f"--repeat {1 + WARM}"]))
            run.cases[f"kith/{job}/{run.target}"] = {
                "median_ms": json.loads(output)["search_ms"],
                "thread_ms": (repeated_cpu_ms - cpu_ms) / WARM,
                "process_ms": cpu_ms if run.by_cpu_time else wall_ms}
