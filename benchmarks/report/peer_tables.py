"""Tables that set kith beside its peers and its goals, and beside itself on other targets."""

from report import goals, targets
from report.markdown import number, table
from report.program import SEARCHES
from report.runs import NotMeasured, Run
from report.sweep import MAIN_JOBS, Case, cloud_name, size_name
from report.targets import CLOUDS, MILLION, WORKLOADS


def device_table(run: Run, jobs: list[targets.DeviceJob]) -> str:
    rows = []
    for job in jobs:
        checks = list(goals.device_checks(run, job))
        marks = {check.case: check.mark for check in checks}
        cases = [job.case.format(f"{cloud}/{points}") for cloud, points in WORKLOADS]
        rows.append([job.title, "**kith**",
                     *(number(run.ms(case)) + marks.get(case, "") for case in cases)])
        others = {"Goal": job.goal or tuple(check.goal for check in checks)}
        if job.floor not in job.peers.values():
            others["Floor"] = job.floor
        others |= {peer + " (floor)" * (figures == job.floor): figures
                   for peer, figures in job.peers.items()}
        rows += [["", who, *map(number, figures)] for who, figures in others.items() if figures]
    head = [size_name(points) if cloud == "uniform" else cloud_name(cloud)
            for cloud, points in WORKLOADS]
    return table(["Job", "Who", *head], rows, 2)


def core_table(run: Run) -> str:
    rows = []
    for job in targets.CORE_JOBS + targets.UNIFORM_CORE_JOBS:
        clouds = CLOUDS if job in targets.CORE_JOBS else CLOUDS[:1]
        checks = [goals.core_check(run, job, cloud) for cloud in clouds]
        peer = [run.ms(check.case, "nanoflann") for check in checks]
        floor = f"floor {job.floor:g}, " if job.floor else ""
        rows += [[job.title, "**kith**", *(number(check.cost) for check in checks)],
                 ["", "nanoflann", *map(number, peer)],
                 ["", f"Speed-up ({floor}goal {job.goal:g})",
                  *(number(ms / check.cost) + check.mark for ms, check in zip(peer, checks))]]
        rows += [["", who, *map(number, figures)] for who, figures in job.peers.items()]
    rows.append(["Refit", "**kith**",
                 *(number(run.ms(f"radixtree/refit/{cloud}/{MILLION}")) for cloud in CLOUDS)])
    return table(["Job", "Who", *map(cloud_name, CLOUDS)], rows, 2)


def sorts_table(run: Run) -> str:
    cells: dict[str, dict[str, str]] = {}
    for check in goals.sort_checks(run):
        cells.setdefault(check.topic, {})[check.label] = number(check.cost) + check.mark
    if not all({"1M", "16M"} <= cells.get(f"Sort, `{key}` keys", {}).keys()
               for key in ("u32", "u64")):
        raise NotMeasured("the sorts beside their peer")
    sizes = list(dict.fromkeys(size for row in cells.values() for size in row))
    return table([f"Time over {'CUB' if run.suite == 'device' else 'vqsort'}'s", *sizes],
                 ([topic, *(row.get(size, "") for size in sizes)] for topic, row in cells.items()))


def routes_table(run: Run) -> str:
    cells = {key: number(check.cost) + check.mark for key, check in goals.route_checks(run).items()}
    for route in ("C", "Eigen"):
        if (MAIN_JOBS["full-50"], route) not in cells:
            raise NotMeasured(f"a list through {route}")
    for job in SEARCHES:
        program, direct = run.counters(f"kith/{job}"), run.counters(Case(job).name)
        cells[MAIN_JOBS[job], "`kith`"] = number(program["median_ms"] / direct["median_ms"])
        cells[MAIN_JOBS[job], "Its whole process, ms"] = number(program["process_ms"])
    jobs, routes = (list(dict.fromkeys(key[part] for key in cells)) for part in (0, 1))
    return table(["Time over C++'s", *routes],
                 ([job, *(cells.get((job, route), "") for route in routes)] for job in jobs))


def threads_table(run: Run) -> str:
    def speed_up(case: Case, target: str) -> str:
        check = goals.thread_check(run, case, target)
        return number(run.ms(case.name) / run.ms(case.name, target)) + (check.mark if check else "")

    rows = []
    for cloud, points in (("uniform", MILLION), ("plummer", MILLION), ("uniform", 10_000)):
        cases = [Case(job, cloud, points) for job in MAIN_JOBS]
        rows += [[f"{size_name(points)} {cloud_name(cloud)}", "One thread, ms",
                  *(number(run.ms(case.name)) for case in cases)],
                 ["", "Speed-up on 2", *(speed_up(case, "two") for case in cases)],
                 ["", f"on {run.threads}", *(speed_up(case, "host") for case in cases)]]
    return table(["Points", "", *MAIN_JOBS.values()], rows, 2)


def compilers_table(runs: list[Run]) -> str:
    return table(["Compiler", *MAIN_JOBS.values()],
                 ([run.compiler, *(number(run.ms(Case(job).name)) for job in MAIN_JOBS)]
                  for run in runs))
