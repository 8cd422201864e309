"""The cases of bench-sweep, and what the hardware and the base case lead one to expect of them."""

import math
from typing import NamedTuple

from report.runs import NotMeasured, Run
from report.targets import MILLION

MAIN_JOBS = {"full-50": "Full list, 50", "full-12": "Full list, 12", "half-50": "Half list, 50",
             "count-50": "Count, 50", "groups-1": "Groups, 1", "nearest-15": "The 15 nearest",
             "build": "Tree build"}
BASE_JOBS = {"full": "full-50", "half": "half-50", "count": "count-50", "groups": "groups-1",
             "nearest": "nearest-15", "build": "build"}


def size_name(points: int) -> str:
    if points % MILLION == 0:
        return f"{points // MILLION}M"
    return f"{points // 1000}k" if points % 1000 == 0 else f"{points:,}"


def cloud_name(cloud: str) -> str:
    return cloud.replace("plummer", "Plummer").removeprefix("file-")


class Case(NamedTuple):
    job: str
    cloud: str = "uniform"
    points: int = MILLION
    form: str = "plain"

    @property
    def name(self) -> str:
        return f"sweep/{self.job}/{self.cloud}/{self.points}/{self.form}"

    @property
    def operation(self) -> str:
        return self.job.partition("-")[0]

    @property
    def label(self) -> str:
        form = "" if self.form == "plain" else f", {self.form}"
        return f"`{self.job}`, {size_name(self.points)} {cloud_name(self.cloud)}{form}"


def sweep_cases(run: Run) -> list[Case]:
    names = (name.split("/") for name in run.cases if name.startswith("sweep/"))
    return [Case(job, cloud, int(points), form) for _, job, cloud, points, form, target in names
            if target == run.target and job != "copy"]


def ladder(run: Run, operation: str, points: int) -> dict[int, Case]:
    """The cases on uniform points that differ only in their neighbours, by that number."""
    found = {int(case.job.partition("-")[2]): case for case in sweep_cases(run)
             if case.operation == operation and case == Case(case.job, points=points)}
    return dict(sorted(found.items()))


def sizes(run: Run, job: str) -> list[Case]:
    return sorted(case for case in sweep_cases(run) if case == Case(job, points=case.points))


def copy_rate(run: Run) -> float:
    """Bytes read and written in a millisecond."""
    large = f"sweep/copy/bytes/{1 << 28}/plain"
    return run.counters(large)["bytes"] / run.ms(large)


def least_ms(run: Run, case: Case) -> float:
    """The time of the smallest copy, plus that to move the case's input and result once."""
    return run.ms("sweep/copy/bytes/4/plain") + run.counters(case.name)["bytes"] / copy_rate(run)


def expected_ms(run: Run, case: Case) -> float:
    """The time of the base job on as many uniform points, raised in step with any more entries."""
    known = sizes(run, BASE_JOBS[case.operation])
    below = [base for base in known if base.points <= case.points]
    above = [base for base in known if base.points >= case.points]
    if not below or not above:
        raise NotMeasured(f"a base case for {case.name}")
    low, high = below[-1], above[0]
    share = 0 if low == high else math.log(case.points / low.points, high.points / low.points)

    def between(at_low: float, at_high: float) -> float:
        return float(at_low ** (1 - share) * at_high ** share)

    entries = between(*(run.counters(base.name)["entries"] for base in (low, high)))
    more = max(1.0, run.counters(case.name)["entries"] / entries)
    return more * between(run.ms(low.name), run.ms(high.name))


def scratch_bytes(run: Run, case: Case) -> float:
    """The peak memory beyond the input and the result, for each point."""
    counters = run.counters(case.name)
    return (counters["peak_bytes"] - counters["bytes"]) / case.points
