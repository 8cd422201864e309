"""The blocks of docs/performance.md, and the runs that each is drawn from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from report import charts, cost_tables, peer_tables, rankings, targets
from report.markdown import replace_blocks
from report.runs import NotMeasured, Run

Block = Callable[[Run], str]


def gaps(run: Run) -> str:
    # A part of the sweep would hide the worst gaps. These raise unless its ends are there.
    cost_tables.inputs_table(run)
    cost_tables.ladders_table(run)
    return "\n".join([rankings.goals_table(run), rankings.gaps_table(run, 5),
                      cost_tables.limit_note(run)])


SHARED: dict[str, Block] = {
    "inputs": cost_tables.inputs_table, "neighbours": cost_tables.ladders_table,
    "options": cost_tables.options_table, "sorts": peer_tables.sorts_table,
    "routes": peer_tables.routes_table, "gaps": gaps}

# A block's name on the page is SUITE-NAME.
BLOCKS: dict[str, dict[str, Block]] = {
    "device": {"grid": lambda run: peer_tables.device_table(run, targets.GRID_JOBS),
               "trees": lambda run: peer_tables.device_table(run, targets.TREE_JOBS),
               "tree-options": cost_tables.tree_options_table, "radii": cost_tables.radii_table,
               "steps": cost_tables.steps_table, **SHARED},
    "core": {"peers": peer_tables.core_table, **SHARED},
    "threads": {"speed-ups": peer_tables.threads_table, "sorts": peer_tables.sorts_table},
}


def caption(run: Run, compiler: bool = True) -> str:
    part = {"device": "", "threads": f"{run.threads} threads of "}.get(run.suite, "One core of ")
    text = ", ".join([part + run.hardware, *[run.compiler] * compiler, run.date])
    if run.suite == "device" and "H100" not in run.hardware:
        text += "; the peers' figures and the goals are an H100's"
    return f"<sub>{text}. `--suite {run.suite}`</sub>\n"


def chart_block(run: Run, folder: Path) -> str:
    gaps(run)
    name = f"speed-{run.suite}.png"
    charts.draw(run, folder / "pictures" / name)
    return f"![Times beside their goals, and by size and neighbours](pictures/{name})\n"


def draw_blocks(runs: list[Run], folder: Path | None) -> tuple[dict[str, str], list[str]]:
    """The blocks that the runs measure in full, and what the others of their suites lack.

    Charts are drawn only if `folder`, which holds the page, is given.
    """
    blocks, notes = {}, []
    for run in runs:
        wanted = dict(BLOCKS.get(run.suite, {}))
        if folder is not None and run.suite in ("device", "core"):
            wanted["chart"] = partial(chart_block, folder=folder)
        for name, draw in wanted.items():
            try:
                blocks[f"{run.suite}-{name}"] = f"{draw(run)}\n{caption(run)}"
            except NotMeasured as missing:
                notes.append(f"{run.suite}-{name} is left as it was, for lack of {missing}")
    compilers = [run for run in runs if run.suite == "compiler"]
    compilers = [run for run in compilers if run.hardware == compilers[-1].hardware]
    try:
        if len(compilers) == 1:
            raise NotMeasured("a second compiler's run on the same machine")
        if compilers:
            blocks["compilers"] = (f"{peer_tables.compilers_table(compilers)}\n"
                                   f"{caption(compilers[-1], compiler=False)}")
    except NotMeasured as missing:
        notes.append(f"compilers is left as it was, for lack of {missing}")
    return blocks, notes


def redraw(page: Path, runs: list[Run], with_charts: bool) -> list[str]:
    """Returns what to tell the user."""
    text = page.read_text(encoding="utf-8")
    blocks, notes = draw_blocks(runs, page.parent if with_charts else None)
    page.write_text(replace_blocks(text, blocks), encoding="utf-8")
    return [*notes, f"drew {len(blocks)} blocks in {page}"]
