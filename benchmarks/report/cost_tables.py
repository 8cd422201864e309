"""Tables of what other inputs and options cost."""

from report.goals import all_checks
from report.markdown import number, table
from report.runs import Run
from report.sweep import (MAIN_JOBS, Case, cloud_name, copy_rate, ladder, scratch_bytes, size_name,
                          sweep_cases)
from report.targets import MILLION

BASE = f"uniform/{MILLION}"
INPUTS = {"`double`": ("uniform", "double"), "Periodic": ("uniform", "periodic"),
          "Along a Morton curve": ("uniform-sorted", "plain"),
          "The packing, shuffled": ("packing-shuffled", "plain"), "2-D": ("square", "plain"),
          "2-D, periodic": ("square", "periodic"), "A channel": ("channel", "plain"),
          "Haloes": ("haloes", "plain"), "Terrain": ("terrain", "plain"),
          "A filament": ("filament", "plain")}
OPTIONS = {
    "Full list": f"full-50/{BASE}",
    "A strongly skewed basis of a periodic cube's lattice": f"skewed-50/{BASE}",
    "A periodic cube, with shifts": f"shifts-50/{BASE}",
    "With distances": f"distances-50/{BASE}",
    "Rows sorted by index": f"by-index-50/{BASE}",
    "Rows sorted by distance": f"by-distance-50/{BASE}",
    "A radius per point, sum rule": f"radii-50/{BASE}",
    "A filter": f"filter-50/{BASE}",
    "From a host array to rows on the host": f"round-trip-50/{BASE}",
    "One periodic system of 100,000": "systems-50/1x100000",
    "1,000 periodic systems of 100": "systems-50/1000x100",
    "Without the build: a count, by `sum_over_neighbours`": f"count-sum-50/{BASE}",
    "Without the build: a spring force, by `sum_over_neighbours`": f"force-sum-50/{BASE}",
    "Without the build: `for_each_pair` with `++count[i]`": f"count-each-pair-50/{BASE}",
}
TREE_OPTIONS = {
    "The 15 nearest, for a million other queries": "nearest-queries-15",
    "The 15 nearest, with separations": "nearest-separations-15",
    "A full list at 50, by the tree": "full-50",
    "Counting 50 by single queries, without the build": "count-singly-50",
    "A build with one point at 10¹⁵": "build-with-outlier",
}
SPREADS = {"Following the density of a Plummer sphere, as in SPH": "adapted",
           "Log-uniform, whatever the neighbours'": "mixed",
           "A few large ones, whose rows hold much of the cloud": "graded"}
STEPS = {"A step without a rebuild": "verlet-step", "A rebuild": "verlet-rebuild",
         "A half list's rebuild": "verlet-half", "with history": "verlet-history",
         "after reordering the points": "verlet-reordered", "Forces from the list": "verlet-forces",
         "Forces from a new grid instead": "verlet-none",
         "A fluid and a static wall": "sets-static", "The wall indexed again": "sets-moving"}


def inputs_table(run: Run) -> str:
    marks = {check.case: check.mark for check in all_checks(run)}

    def row(title: str, cloud: str, points: int, form: str = "plain") -> list[str]:
        """The sweep runs fewer jobs on some inputs, and the largest may not fit."""
        optional = points > 10 * MILLION or cloud.startswith("file-") or title == "2-D, periodic"
        names = [Case(job, cloud, points, form).name for job in MAIN_JOBS]
        return [title, *("" if optional and not run.has(name)
                         else number(run.ms(name)) + marks.get(name, "") for name in names)]

    base = [Case(job) for job in MAIN_JOBS]
    rows = [row("**1M uniform**", "uniform", MILLION),
            ["Its first call", *(number(run.ms(case.name, first=True)) for case in base)],
            ["Its scratch, bytes a point", *(f"{scratch_bytes(run, case):.0f}" for case in base)]]
    if all(run.has(case.name, "avx2") for case in base):
        rows.append(["AVX2", *(number(run.ms(case.name, "avx2")) for case in base)])
    rows += [row(title, cloud, MILLION, form) for title, (cloud, form) in INPUTS.items()]
    sizes = [1000, 10_000, 100_000, 10 * MILLION] + [100 * MILLION] * (run.suite == "device")
    rows += [row(f"{size_name(points)} uniform", "uniform", points) for points in sizes]
    rows += [row(f"`{cloud_name(case.cloud)}`, {size_name(case.points)}", case.cloud, case.points)
             for case in sweep_cases(run)
             if case.job == "full-50" and case.cloud.startswith("file-") and case.points >= 10_000]
    return table(["Input", *MAIN_JOBS.values()], rows)


def ladder_points(run: Run) -> int:
    return MILLION if run.suite == "device" else MILLION // 10


def ladders_table(run: Run) -> str:
    points = ladder_points(run)
    tables = []
    for operation, title, head, last in (("full", "Full list", "Neighbours", 500),
                                         ("nearest", "The k nearest", "k", 256)):
        run.counters(Case(f"{operation}-{last}", points=points).name)  # or it is not measured
        cases = ladder(run, operation, points)
        times = (number(run.ms(case.name)) for case in cases.values())
        tables.append(table([head, *map(str, cases)], [[f"{title}, {size_name(points)}", *times]]))
    return "\n".join(tables)


def options_table(run: Run) -> str:
    return table(["Job", "ms"], ([title, number(run.ms(f"neighbours/{case}"))]
                                 for title, case in OPTIONS.items()))


def tree_options_table(run: Run) -> str:
    return table(["Job", "ms"], ([title, number(run.ms(f"radixtree/{job}/{BASE}"))]
                                 for title, job in TREE_OPTIONS.items()))


def radii_table(run: Run) -> str:
    def per_entry(rule: str, spread: str) -> float:
        return run.counters(f"radixtree/radii-{rule}/{spread}")["ns_per_entry"]

    rules = ("gather", "max", "sum")
    equal = (run.ms(f"radixtree/radii-{rule}/equal/1") for rule in rules)
    rows = [["Equal, in ms", *map(number, equal)]]
    rows += [[title, *(f"{per_entry(rule, f'{spread}/100') / per_entry(rule, 'equal/1'):.1f}"
                       for rule in rules)] for title, spread in SPREADS.items()]
    return table(["Radii", *rules], rows)


def steps_table(run: Run) -> str:
    return table(["Job", "12 neighbours", "50"],
                 ([title, *(number(run.ms(f"neighbours/{job}-{n}/{BASE}")) for n in (12, 50))]
                  for title, job in STEPS.items()))


def limit_note(run: Run) -> str:
    return f"A copy there moves {number(copy_rate(run) / 1e6)} GB/s.\n"
