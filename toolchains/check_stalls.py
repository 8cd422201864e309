#!/usr/bin/env python3
"""Looks in NVIDIA offload binaries for a fault of ptxas 12.9.

CS2R clears a pair of registers, which can be read six cycles later. If a predicated write to them
comes in between, ptxas waits only for that write, and a thread that skips it may read old values.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CYCLES_TO_CLEAR = 6
# An instruction takes two lines, the second with its control bits.
INSTRUCTION = re.compile(r"/\*([0-9a-f]{4,})\*/\s+(@\S+ )?(\S+) ?(.*?) ?;.*\n\s+/\* 0x(\w+) \*/")


@dataclass(frozen=True)
class Instruction:
    address: str
    is_predicated: bool
    operation: str
    target: str
    sources: str
    stall: int  # cycles before the next may start


def instructions_in(listing: str) -> list[Instruction]:
    found = []
    for address, predicate, operation, operands, control in INSTRUCTION.findall(listing):
        target, _, sources = operands.partition(",")
        found.append(Instruction(address, bool(predicate), operation, target, sources,
                                 int(control, 16) >> 41 & 15))
    return found


def is_read_early(register: str, clear: Instruction, following: list[Instruction]) -> bool:
    cycles = clear.stall
    for later in following:
        if cycles >= CYCLES_TO_CLEAR or later.operation.startswith(("BRA", "EXIT", "RET")):
            break
        if re.search(rf"\b{register}\b", later.sources):
            return True
        if later.target == register and not later.is_predicated:
            break
        cycles += later.stall
    return False


def early_reads(code: list[Instruction]) -> Iterator[str]:
    """The addresses of the clears that are read too soon."""
    for place, clear in enumerate(code):
        if clear.operation != "CS2R" or clear.target == "RZ":
            continue
        first = int(clear.target.removeprefix("R"))
        following = code[place + 1:place + 1 + CYCLES_TO_CLEAR]
        if any(is_read_early(f"R{number}", clear, following) for number in (first, first + 1)):
            yield clear.address


def kernels_in(binary: Path, nvdisasm: str) -> Iterator[tuple[str, list[Instruction]]]:
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / "image"
        subprocess.run(["llvm-objcopy-19", "-O", "binary", "--only-section=.llvm.offloading",
                        binary, image], check=True)
        section = image.read_bytes()
        for start in re.finditer(b"\x7fELF", section):
            image.write_bytes(section[start.start():])
            listing = subprocess.check_output([nvdisasm, "-c", "-hex", image], text=True,
                                              stderr=subprocess.STDOUT)
            for kernel in listing.split("\n.text.")[1:]:
                yield kernel.partition(":")[0], instructions_in(kernel)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvdisasm", default="nvdisasm", help="the path of CUDA's disassembler")
    parser.add_argument("binaries", nargs="+", type=Path, help="libraries or programs")
    arguments = parser.parse_args()
    instructions = faults = 0
    for binary in arguments.binaries:
        for name, code in kernels_in(binary, arguments.nvdisasm):
            instructions += len(code)
            for address in early_reads(code):
                faults += 1
                print(f"{binary}: the register cleared at 0x{address} is read too soon in {name}")
    if instructions == 0:
        sys.exit("found no NVIDIA code")
    print(f"{faults} early reads in {instructions} instructions")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
