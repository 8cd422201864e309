"""Times the `kith` program on a file of a million uniform points."""

import array
import json
import math
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from report.runs import Run

POINTS = 1_000_000


def write_npy(path: Path) -> None:
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({POINTS}, 3), }}".ljust(117)
    draw = random.Random(1).random
    coordinates = array.array("f", (draw() for _ in range(3 * POINTS)))
    path.write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + f"{header}\n".encode() + coordinates.tobytes())


def radius_for(neighbours: int) -> str:
    return str(math.cbrt(neighbours / POINTS * 3 / (4 * math.pi)))


SEARCHES = {"full-50": ["pairs", "--cutoff", radius_for(50)],
            "nearest-15": ["knn", "-k", "15"],
            "groups-1": ["groups", "--link", radius_for(1)]}


def process_ms(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.check_output(command)
    return 1e3 * (time.perf_counter() - start)


def time_program(program: Path, run: Run) -> None:
    """`median_ms` is a warm search, and `process_ms` a whole run with one search."""
    device = "0" if run.suite == "device" else "host"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "uniform.npy"
        write_npy(file)
        for job, search in SEARCHES.items():
            flags = [*search, "--device", device, "--json"]
            command = ["env", "OMP_NUM_THREADS=1", str(program), *flags, str(file)]
            warm = json.loads(subprocess.check_output([*command, "--repeat", "6"]))
            run.commands.append(" ".join(["kith", *flags, file.name, "--repeat 6"]))
            run.cases[f"kith/{job}/{run.target}"] = {
                "median_ms": warm["search_ms"],
                "process_ms": statistics.median(process_ms(command) for _ in range(3))}
