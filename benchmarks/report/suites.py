"""Which benchmarks each suite runs. The steps that matter most come first."""

from dataclasses import dataclass

PROGRAM = "kith"
CLOUDS = "(uniform|packing|plummer|surface)"
STATED = f"(uniform/10000|{CLOUDS}/10000000?)"
BASE = "uniform/1000000"


@dataclass(frozen=True)
class Step:
    program: str
    pattern: str  # a Python regular expression for whole names, without `/manual_time`
    seconds: float = 0.02  # the least time for which a benchmark is repeated
    repetitions: int = 1


def options(target: str) -> Step:
    jobs = ("(full|half|double|periodic|skewed|shifts|distances|by-index|by-distance|radii|filter"
            "|round-trip|count-sum|force-sum|count-each-pair)-50")
    return Step("neighbours", f"({jobs}/{BASE}|systems-50/.*)/{target}")


def routes(target: str, seconds: float) -> list[Step]:
    return [Step("capi", f".*/{BASE}/{target}", seconds),
            Step("pairs", f".*/{BASE}/{target}", repetitions=3),
            Step(PROGRAM, ".*")]


SUITES = {
    "device": [
        Step("sweep", ".*/device0"),
        Step("neighbours", f"(count-operator-50|periodic-(50|12))/{STATED}/device0"),
        Step("radixtree", f"(refit|count-50)/{STATED}/device0"),
        options("device0"),
        Step("neighbours", f"(verlet|sets)-.*/{BASE}/device0"),
        Step("radixtree", "((nearest-(separations|queries)-15|full-50|count-singly-50"
             f"|build-with-outlier)/{BASE}|radii-.*)/device0"),
        Step("sorting", "pairs-u(32|64)-random/.*/(device0|cub)", 0.01),
        Step("buffer", "exclusive-sum-u32/.*/(device0|cuda)", 0.01),
        *routes("device0", 0.02),
    ],
    "threads": [
        Step("sweep", ".*/(uniform/10000|(uniform|plummer)/1000000)/plain/(core|two|host)"),
        Step("sorting", "pairs-u(32|64)-random/(1|16)M/(host|vqsort)"),
    ],
    "core": [
        Step("sweep", f".*/(core|nanoflann)|.*/{BASE}/plain/avx2"),
        Step("radixtree", f"refit/{CLOUDS}/1000000/core"),
        options("core"),
        Step("sorting", "pairs-u(32|64)-random/(1|16)M/(core|vqsort)"),
        *routes("core", 1.5),
    ],
    "compiler": [Step("sweep", f".*/{BASE}/plain/core")],
}


def default_suites(has_device: bool, threads: int) -> list[str]:
    """A machine of few cores leaves the table of threads to a larger one."""
    return (["device"] if has_device else ["core", "compiler"]) + ["threads"] * (threads > 2)


def build_targets(suites: list[str]) -> list[str]:
    programs = {step.program for suite in suites for step in SUITES[suite]}
    return sorted("kith-cli" if name == PROGRAM else f"bench-{name}" for name in programs)
