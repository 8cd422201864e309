"""One picture for a suite: its times over their goals, and how they grow. It needs matplotlib."""

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from report.cost_tables import ladder_points
from report.goals import Check, peer_checks
from report.runs import Run
from report.sweep import MAIN_JOBS, ladder, size_name, sizes

BLUE, ORANGE, RED, GREEN, GREY = "#1f6fb2", "#d9711a", "#b2182b", "#3a8f4b", "#777777"


def plotting(module: str) -> Any:
    """Imports a part of matplotlib only when it is needed, and out of mypy's sight."""
    return importlib.import_module(f"matplotlib.{module}")


def label_axis(axis: Any, ticks: Sequence[float] = (), labels: Sequence[str] = ()) -> None:
    """Gives a logarithmic axis plain numbers."""
    ticker = plotting("ticker")
    axis.set_minor_locator(ticker.NullLocator())
    if not ticks:
        low, high = axis.get_view_interval()
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    else:
        axis.set_ticks(ticks, labels or [f"{tick:g}" for tick in ticks])


def draw_goals(axes: Any, checks: list[Check]) -> None:
    topics = list(dict.fromkeys(check.topic for check in checks))
    heights: dict[Check, float] = {}
    for row, topic in enumerate(topics):
        own = [check for check in checks if check.topic == topic]
        heights |= {check: row + 0.6 * ((i + 0.5) / len(own) - 0.5) for i, check in enumerate(own)}
        if row % 2 == 0:
            axes.axhspan(row - 0.5, row + 0.5, color="#f3f3f3", linewidth=0, zorder=0)
    floors = [(check.floor / check.goal, heights[check]) for check in checks if check.floor]
    axes.scatter(*zip(*floors), marker="|", color=GREY, s=22, linewidth=1, label="The floor")
    for mark, label, colour, shape in (("", "Meets the goal", BLUE, "o"),
                                       ("†", "Misses it", ORANGE, "D"),
                                       ("‡", "Misses the floor", RED, "X")):
        dots = [(check.distance, heights[check]) for check in checks if check.mark == mark]
        if dots:
            axes.scatter(*zip(*dots), color=colour, marker=shape, s=14, label=label, zorder=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="Time over the goal's, with a mark for each cloud and size",
             ylim=(len(topics) - 0.5, -0.5))
    axes.set_yticks(range(len(topics)), topics)
    low, high = axes.get_xlim()
    label_axis(axes.xaxis, [x for x in (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20)
                            if low <= x <= high])
    axes.legend(frameon=False, ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1))


def draw_sizes(axes: Any, run: Run) -> None:
    for job, colour in (("full-50", BLUE), ("nearest-15", ORANGE), ("groups-1", GREEN),
                        ("build", GREY)):
        cases = sizes(run, job)
        axes.loglog([case.points for case in cases],
                    [1e6 * run.ms(case.name) / case.points for case in cases], "o-", color=colour,
                    markersize=3, label=MAIN_JOBS[job])
    points = [case.points for case in sizes(run, "full-50")]
    label_axis(axes.xaxis, points, [*map(size_name, points)])
    axes.set(xlabel="Uniform points", ylabel="ns a point")


def draw_neighbours(axes: Any, run: Run) -> None:
    for operation, title, colour in (("full", "Full list", BLUE), ("nearest", "Nearest", ORANGE)):
        cases = ladder(run, operation, ladder_points(run))
        axes.loglog(list(cases), [1e6 * run.ms(case.name) / run.counters(case.name)["entries"]
                                  for case in cases.values()],
                    "o-", color=colour, markersize=3, label=title)
    label_axis(axes.xaxis, [1, 5, 15, 50, 150, 500])
    axes.set(xlabel=f"Neighbours of each of {size_name(ladder_points(run))} points",
             ylabel="ns an entry")


def draw(run: Run, path: Path) -> None:
    figure = plotting("figure").Figure((8, 7), dpi=100, layout="constrained")
    top, bottom = figure.subfigures(2, 1, height_ratios=(5, 4))
    draw_goals(top.subplots(), peer_checks(run))
    for axes, fill in zip(bottom.subplots(1, 2), (draw_sizes, draw_neighbours)):
        fill(axes, run)
        label_axis(axes.yaxis)
        axes.grid(color="#e8e8e8")
        axes.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)
