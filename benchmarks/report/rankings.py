"""The worst gaps: from a goal or, where there is none, from the hardware and the base case."""

from contextlib import suppress
from typing import NamedTuple

from report.goals import Check, all_checks
from report.markdown import number, table
from report.runs import NotMeasured, Run
from report.sweep import Case, expected_ms, least_ms, sweep_cases


class Gap(NamedTuple):
    case: Case
    ms: float
    over_base: float
    over_limit: float


def goals_table(run: Run) -> str:
    """A row for each goal, met or not, with its worst case."""
    topics: dict[str, list[Check]] = {}
    for check in all_checks(run):
        topics.setdefault(check.topic, []).append(check)
    rows = [[topic, checks[0].label, number(checks[0].distance),
             f"{sum(check.distance <= 1 for check in checks)} of {len(checks)}",
             str(sum(check.misses_floor for check in checks) or "")]
            for topic, checks in topics.items()]
    return table(["Goal", "Worst case", "Over the goal", "Cases that meet it", "Floors missed"],
                 rows, 2)


def misses_table(run: Run, count: int) -> str:
    """A row for each case that misses its goal."""
    rows = [[check.topic, check.label, number(check.cost), number(check.goal),
             number(check.distance) + check.mark] for check in all_checks(run) if check.mark]
    return table(["Goal", "Case", "Cost", "At the goal", "Over it"], rows[:count], 2)


def gaps_without_goal(run: Run) -> list[Gap]:
    with_goal = {check.case for check in all_checks(run)}
    gaps = []
    for case in sweep_cases(run):
        with suppress(NotMeasured):
            ms = run.ms(case.name)
            if case.name not in with_goal:
                gaps.append(Gap(case, ms, ms / expected_ms(run, case), ms / least_ms(run, case)))
    return gaps


def gaps_table(run: Run, count: int, each_job_once: bool = True) -> str:
    """The `count` worst against the base case, then the `count` worst against the limit."""
    gaps = gaps_without_goal(run)
    if not gaps:
        raise NotMeasured("the sweep's copies and base cases")
    worst: list[Gap] = []
    for ranked in (sorted(gaps, key=lambda gap: -gap.over_base),
                   sorted(gaps, key=lambda gap: -gap.over_limit)):
        chosen: dict[str, Gap] = {}
        for gap in ranked:
            chosen.setdefault(gap.case.job if each_job_once else gap.case.name, gap)
        worst += [gap for gap in list(chosen.values())[:count] if gap not in worst]
    return table(["Without a goal", "ms", "Over the base case", "Over the limit"],
                 ([gap.case.label, *map(number, gap[1:])] for gap in worst))


def comparison(runs: dict[str, Run], counter: str, against: str | None) -> str:
    """A row for each benchmark, and a column for each file's targets and peers."""
    cells: dict[str, dict[str, float]] = {}
    for file, run in runs.items():
        for name, counters in run.cases.items():
            case, _, target = name.rpartition("/")
            if counter in counters:
                column = f"{file}: {target}" if len(runs) > 1 else target
                cells.setdefault(case, {})[column] = counters[counter]
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    if against is not None and against not in columns:
        raise ValueError(f"no column {against!r}; there are {columns}")

    def cell(row: dict[str, float], column: str) -> str:
        if column not in row:
            return ""
        if against not in row or column == against or row[column] == 0:
            return number(row[column])
        return f"{number(row[column])} ({number(row[str(against)] / row[column])}x)"

    return table(["Job", *columns], ([case, *(cell(row, column) for column in columns)]
                                     for case, row in cells.items()))
