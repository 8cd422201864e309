"""Checks every measured case that has a goal against it."""

from collections.abc import Iterator
from dataclasses import dataclass

from report import targets
from report.runs import Run
from report.sweep import MAIN_JOBS, Case, cloud_name, scratch_bytes, size_name, sweep_cases
from report.targets import MILLION

CAPI_JOBS = {"list": "Full list, 50", "nearest": "The 15 nearest", "groups": "Groups, 1",
             "step": "A step without a rebuild", "sort": "Sort by key"}
CAPI_ROUTES = {"c": "C", "fortran": "Fortran", "fortran_from_0": "Fortran from 0"}
EIGEN_LAYOUTS = ("Matrix3Xf", "MatrixX3f", "Vector3f")


@dataclass(frozen=True)
class Check:
    """`cost` should be at most `goal`, and must be at most `floor`."""

    topic: str
    label: str
    cost: float
    goal: float
    floor: float | None = None
    case: str = ""

    @property
    def distance(self) -> float:
        return self.cost / self.goal

    @property
    def misses_floor(self) -> bool:
        return self.floor is not None and self.cost > self.floor

    @property
    def mark(self) -> str:
        return "‡" if self.misses_floor else "†" if self.distance > 1 else ""


def device_checks(run: Run, job: targets.DeviceJob) -> Iterator[Check]:
    for column, (cloud, points) in enumerate(targets.WORKLOADS):
        case, in_open_space = (name.format(f"{cloud}/{points}")
                               for name in (job.case, job.in_open_space))
        label = f"{size_name(points)} {cloud_name(cloud)}"
        if run.has(case) and job.goal:
            yield Check(job.title, label, run.ms(case), job.goal[column], job.floor[column], case)
        elif run.has(case) and run.has(in_open_space):
            goal = targets.PERIODIC * run.ms(in_open_space)
            yield Check(job.title, label, run.ms(case), goal, case=case)


def core_check(run: Run, job: targets.CoreJob, cloud: str) -> Check:
    case = Case(job.job, cloud).name
    peer = run.ms(case, "nanoflann")
    return Check(job.title, f"1M {cloud_name(cloud)}", run.ms(case), peer / job.goal,
                 job.floor and peer / job.floor, case)


def core_checks(run: Run, job: targets.CoreJob) -> Iterator[Check]:
    for case in sweep_cases(run):
        if case == Case(job.job, case.cloud) and run.has(case.name, "nanoflann"):
            yield core_check(run, job, case.cloud)


def thread_check(run: Run, case: Case, target: str) -> Check | None:
    threads = 2 if target == "two" else run.threads
    if case.points != MILLION or threads not in targets.SPEED_UPS:
        return None
    floor, goal = targets.SPEED_UPS[threads]
    alone = run.ms(case.name)
    return Check(f"{threads} threads", case.label, run.ms(case.name, target), alone / goal,
                 floor and alone / floor, case.name)


def sort_checks(run: Run) -> Iterator[Check]:
    """Each cost is a multiple of the peer's time."""
    target = "host" if run.suite == "threads" else run.target
    for name in run.cases:
        case, _, peer = name.rpartition("/")
        program, job, size = (*case.split("/"), "")[:3]
        if program not in ("sorting", "buffer") or peer not in ("cub", "cuda", "vqsort"):
            continue
        if not run.has(case, target) or not job.endswith(("-random", "exclusive-sum-u32")):
            continue
        size = size_name(int(size)) if size.isdigit() else size
        topic = f"Sort, `{job.split('-')[1]}` keys" if program == "sorting" else "Exclusive sum"
        ratio = run.ms(case, target) / run.ms(case, peer)
        if target == "host":
            if run.threads == 16:
                yield Check(topic, size, ratio, targets.VQSORT_GOAL_ON_16)
        elif peer == "vqsort":
            yield Check(topic, size, ratio, targets.VQSORT_FLOOR, targets.VQSORT_FLOOR)
        else:
            goal = targets.CUB_GOAL_UP_TO_100K if size.endswith("k") else targets.CUB_GOAL
            yield Check(topic, size, ratio, goal, targets.CUB_FLOOR)


def route_checks(run: Run) -> dict[tuple[str, str], Check]:
    """By job and route. Eigen's is the slowest of its layouts."""
    ratios: dict[tuple[str, str], float] = {}
    for job, title in CAPI_JOBS.items():
        counters = run.cases.get(f"capi/{job}/uniform/{MILLION}/{run.target}", {})
        ratios |= {(title, name): counters[route] for route, name in CAPI_ROUTES.items()
                   if route in counters}
    plain, *layouts = (f"pairs/{name}/uniform/{MILLION}" for name in ("array", *EIGEN_LAYOUTS))
    if all(map(run.has, [plain, *layouts])):
        ratios[CAPI_JOBS["list"], "Eigen"] = max(map(run.ms, layouts)) / run.ms(plain)
    return {key: Check(f"C, Fortran and Eigen within {targets.ROUTE}x", f"{key[0]}; {key[1]}",
                       ratio, targets.ROUTE) for key, ratio in ratios.items()}


def sweep_checks(run: Run, case: Case) -> Iterator[Check]:
    """The goals that hold everywhere."""
    ms = run.ms(case.name)
    plain = case._replace(form="plain")
    if case.form != "plain" and run.has(plain.name):
        title, most = {"double": ("`double`", targets.DOUBLE),
                       "periodic": ("A periodic cell", targets.PERIODIC)}[case.form]
        yield Check(f"{title} within {most:g}x", case.label, ms, most * run.ms(plain.name),
                    case=case.name)
    tenth = case._replace(points=case.points // 10)
    if case == plain and case.job in MAIN_JOBS and run.has(tenth.name):
        most = targets.TEN_TIMES_THE_POINTS
        yield Check(f"Ten times the points within {most:g}x", case.label, ms,
                    most * run.ms(tenth.name))
    if case.form != "double" and case.points >= MILLION:
        coordinates = 8 if case.cloud == "square" else 12
        result = run.counters(case.name)["bytes"] / case.points - coordinates
        yield Check("Memory", case.label, scratch_bytes(run, case), targets.BYTES_A_POINT + result)
    if case in (Case("full-50", points=1000), Case("full-12", points=1000)):
        if run.suite == "device":
            yield Check(f"A list of 1,000 in {targets.SMALL_LIST_MS} ms", case.label, ms,
                        targets.SMALL_LIST_MS, case=case.name)
        elif run.has(case.name, "nanoflann"):
            yield Check("A list of 1,000 ahead of nanoflann", case.label, ms,
                        run.ms(case.name, "nanoflann"), case=case.name)


def peer_checks(run: Run) -> list[Check]:
    if run.suite == "device":
        jobs = targets.GRID_JOBS + targets.TREE_JOBS
        return [check for job in jobs for check in device_checks(run, job)]
    return [check for job in targets.CORE_JOBS + targets.UNIFORM_CORE_JOBS
            for check in core_checks(run, job)]


def all_checks(run: Run) -> list[Check]:
    """The furthest from its goal comes first."""
    if run.suite == "threads":
        checks = [check for case in sweep_cases(run) for target in ("two", "host")
                  if run.has(case.name, target) and (check := thread_check(run, case, target))]
        checks += sort_checks(run)
    else:
        checks = [*peer_checks(run), *sort_checks(run), *route_checks(run).values(),
                  *(check for case in sweep_cases(run) for check in sweep_checks(run, case))]
    return sorted(checks, key=lambda check: -check.distance)
