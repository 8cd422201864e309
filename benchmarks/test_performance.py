"""Made-up measurements in, tables out. Run with `python3 -m unittest discover -s benchmarks`."""

import json
import tempfile
import unittest
from pathlib import Path

from report import page, rankings
from report.markdown import BLOCK, number, replace_blocks
from report.measure import parse_output
from report.runs import Run, cases_of, read_runs, write_runs
from report.sweep import Case
from report.targets import TREE_JOBS, WORKLOADS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"


def gpu_run(name: str = "NVIDIA H100") -> Run:
    return Run("device", name, "clang 19", "2030-01-01", 16)


def tree_run(name: str = "NVIDIA H100") -> Run:
    """Every job of the table of trees takes 0.22 ms."""
    run = gpu_run(name)
    counters = {"median_ms": 0.22, "bytes": 1000, "peak_bytes": 1000}
    run.cases = {job.case.format(f"{cloud}/{points}") + "/device0": counters
                 for job in TREE_JOBS for cloud, points in WORKLOADS}
    return run


def blocks_of(text: str) -> dict[str, str]:
    return {found[2]: found[0] for found in BLOCK.finditer(text)}


class Drawing(unittest.TestCase):
    def redrawn(self, *runs: Run) -> str:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "page.md"
            copy.write_bytes(PAGE.read_bytes())
            files = [Path(folder) / f"{i}.json" for i in range(len(runs))]
            for file, run in zip(files, runs):
                write_runs(file, [run])
            page.redraw(copy, read_runs(files), with_charts=False)
            return copy.read_text(encoding="utf-8")

    def test_only_the_measured_block_changes(self) -> None:
        before, after = PAGE.read_text(encoding="utf-8"), self.redrawn(tree_run())
        trees = blocks_of(after)["device-trees"]
        self.assertEqual(after, before.replace(blocks_of(before)["device-trees"], trees))
        self.assertIn("| Tree build | **kith** | 0.22‡ | 0.22 | 0.22† | 0.22 | 0.22 |", trees)
        self.assertIn("| | Best of ArborX and cuBQL (floor) | 0.19 | 0.44 |", trees)
        self.assertIn("NVIDIA H100, clang 19, 2030-01-01.", trees)

    def test_a_block_with_a_missing_case_is_left(self) -> None:
        run = tree_run()
        run.cases.popitem()
        self.assertEqual(self.redrawn(run), PAGE.read_text(encoding="utf-8"))

    def test_a_later_file_replaces_single_cases(self) -> None:
        later = gpu_run()
        later.cases["radixtree/refit/uniform/10000/device0"] = {"median_ms": 7}
        self.assertIn("| Refit | **kith** | 7.00 | 0.22 |", self.redrawn(tree_run(), later))

    def test_another_gpu_is_not_taken_for_the_peers(self) -> None:
        self.assertIn("goals are an H100's", self.redrawn(tree_run("NVIDIA H200")))

    def test_the_page_has_a_place_for_every_block(self) -> None:
        names = {f"{suite}-{name}" for suite, blocks in page.BLOCKS.items() for name in blocks}
        self.assertEqual(names | {"device-chart", "core-chart", "compilers"},
                         blocks_of(PAGE.read_text(encoding="utf-8")).keys())
        with self.assertRaisesRegex(ValueError, "no block other"):
            replace_blocks("", {"other": ""})

    def test_numbers_keep_their_width_when_rounded_up(self) -> None:
        self.assertEqual([number(x) for x in (0.0264, 0.7, 9.996, 99.96, 2004.4)],
                         ["0.026", "0.70", "10.0", "100", "2004"])


class Ranking(unittest.TestCase):
    def test_cases_without_a_goal_are_ranked_by_the_base_case_and_the_limit(self) -> None:
        run = gpu_run()
        for case, ms, entries in ((Case("copy", "bytes", 4), 1, 0),
                                  (Case("copy", "bytes", 1 << 28), 1, 0),
                                  (Case("full-50", points=10_000), 1, 50e4),
                                  (Case("full-50"), 100, 50e6),
                                  (Case("full-500"), 3000, 500e6),
                                  (Case("full-2"), 150, 2e6),
                                  (Case("full-50", "haloes", 100_000), 40, 50e5)):
            run.cases[f"{case.name}/device0"] = {"median_ms": ms, "entries": entries,
                                                 "bytes": 1000, "peak_bytes": 1000}
        self.assertEqual(rankings.gaps_table(run, 3).splitlines()[2:],
                         ["| `full-50`, 100k haloes | 40.0 | 4.00 | 20.0 |",
                          "| `full-500`, 1M uniform | 3000 | 3.00 | 1500 |",
                          "| `full-2`, 1M uniform | 150 | 1.50 | 75.0 |"])
        self.assertEqual(rankings.goals_table(run).splitlines()[2],
                         "| Full list, 50 | 1M uniform | 208 | 0 of 2 | 2 |")

    def test_one_core_is_judged_by_cpu_time_beside_nanoflann(self) -> None:
        case = Case("nearest-15").name
        run = Run("core", "", "", "", 2, [], {
            f"{case}/core": {"median_ms": 900, "thread_ms": 300, "bytes": 0, "peak_bytes": 0},
            f"{case}/nanoflann": {"median_ms": 1200, "thread_ms": 1200}})
        self.assertIn("| The 15 nearest | 1M uniform | 300 | 200 | 1.50† |",
                      rankings.misses_table(run, 9))


class Reading(unittest.TestCase):
    def test_a_stopped_program_gives_the_cases_that_it_finished(self) -> None:
        row = {"name": "a/core/iterations:1/manual_time", "run_type": "iteration",
               "real_time": 2000, "time_unit": "us"}
        rows = [row, row | {"name": "b/core", "error_occurred": True}, row | {"name": "c/core"}]
        text = json.dumps({"context": {"executable": "bin/bench-x"}, "benchmarks": rows}, indent=2)
        self.assertEqual(cases_of(parse_output(text[:-20])), {"x/a/core": {"median_ms": 2}})
