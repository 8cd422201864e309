"""The floors and goals, and the figures of the peers that were measured apart, in milliseconds."""

from dataclasses import dataclass, field

MILLION = 1_000_000
CLOUDS = ("uniform", "packing", "plummer", "surface")
# The columns of every row of figures on the H100.
WORKLOADS = [("uniform", 10_000)] + [(cloud, n * MILLION) for n in (1, 10) for cloud in CLOUDS]

Figures = tuple[float, ...]


def times(factor: float, figures: Figures) -> Figures:
    return tuple(factor * figure for figure in figures)


@dataclass(frozen=True)
class DeviceJob:
    title: str
    case: str  # with {} for CLOUD/POINTS
    peers: dict[str, Figures] = field(default_factory=dict)
    floor: Figures = ()
    goal: Figures = ()
    in_open_space: str = ""  # for a periodic job, the case that sets its goal


CELLS = "CUDA cell list"
CELLS_50 = (0.16, 0.96, 0.89, 1.28, 0.78, 8.78, 7.86, 11.1, 6.70)
CELLS_12 = (0.13, 0.45, 0.40, 0.56, 0.43, 3.55, 2.87, 5.03, 3.74)
CELLS_COUNT = (0.03, 0.27, 0.26, 0.29, 0.17, 2.57, 2.46, 2.59, 1.55)
ARBORX_HALF = (0.54, 3.27, 3.21, 3.62, 2.38, 33.0, 28.4, 34.1, 25.3)
ARBORX_GROUPS = (0.28, 0.80, 0.58, 0.94, 0.70, 5.78, 3.53, 7.25, 4.83)
BEST_BUILD = (0.19, 0.44, 0.43, 0.45, 0.45, 2.39, 2.19, 2.66, 2.55)
BEST_COUNT = (0.06, 0.77, 0.77, 0.74, 0.38, 8.21, 7.71, 6.78, 3.82)
CUBQL_NEAREST = (0.67, 4.86, 4.85, 5.72, 3.21, 40.9, 41.9, 50.1, 25.8)

GRID_JOBS = [
    DeviceJob("Full list, 50", "sweep/full-50/{}/plain",
              {CELLS: CELLS_50,
               "Cornerstone": (0.55, 2.00, 1.95, 2.50, 2.34, 13.8, 12.8, 17.1, 14.7),
               "ArborX": (0.56, 4.99, 4.09, 5.06, 3.89, 57.1, 37.3, 59.9, 34.1)},
              CELLS_50, (0.08, 0.48, 0.45, 0.64, 0.39, 4.4, 3.9, 5.5, 3.4)),
    DeviceJob("Full list, 12", "sweep/full-12/{}/plain",
              {CELLS: CELLS_12, "ArborX": (0.54, 2.43, 2.28, 2.68, 1.86, 20.1, 18.3, 21.1, 14.8)},
              CELLS_12, (0.07, 0.23, 0.20, 0.28, 0.22, 1.8, 1.4, 2.5, 1.9)),
    DeviceJob("Half list, 50", "sweep/half-50/{}/plain", {"ArborX": ARBORX_HALF},
              times(1 / 3, ARBORX_HALF), times(1 / 8, ARBORX_HALF)),
    DeviceJob("Counting 50 in a built grid", "neighbours/count-operator-50/{}",
              {CELLS: CELLS_COUNT}, CELLS_COUNT, times(0.7, CELLS_COUNT)),
    DeviceJob("Groups, 1", "sweep/groups-1/{}/plain", {"ArborX": ARBORX_GROUPS},
              ARBORX_GROUPS, times(1 / 2, ARBORX_GROUPS)),
    DeviceJob("Periodic full list, 50", "neighbours/periodic-50/{}",
              in_open_space="sweep/full-50/{}/plain"),
    DeviceJob("Periodic full list, 12", "neighbours/periodic-12/{}",
              in_open_space="sweep/full-12/{}/plain"),
]
TREE_JOBS = [
    DeviceJob("Tree build", "sweep/build/{}/plain", {"Best of ArborX and cuBQL": BEST_BUILD},
              BEST_BUILD, times(1 / 2, BEST_BUILD)),
    DeviceJob("Refit", "radixtree/refit/{}"),
    DeviceJob("Counting 50 in a built tree", "radixtree/count-50/{}",
              {"Best of Cornerstone and cuBQL": BEST_COUNT}, BEST_COUNT, CELLS_COUNT),
    DeviceJob("The 15 nearest", "sweep/nearest-15/{}/plain",
              {"cuBQL": CUBQL_NEAREST,
               "ArborX": (0.74, 7.88, 7.87, 8.07, 6.46, 69.8, 68.6, 72.2, 57.2)},
              times(1 / 2, CUBQL_NEAREST), times(1 / 4, CUBQL_NEAREST)),
]


@dataclass(frozen=True)
class CoreJob:
    """The floor and the goal are speed-ups over nanoflann in the same run, on a million points."""

    title: str
    job: str
    floor: float | None
    goal: float
    peers: dict[str, Figures] = field(default_factory=dict)  # on CLOUDS, on a Zen 5 core


CORE_JOBS = [
    CoreJob("Full list, 50", "full-50", 10, 20,
            {"TreeNSearch": (323, 278, 462, 295), "ArborX": (3700, 3290, 3990, 2220)}),
    CoreJob("Full list, 12", "full-12", 7, 14, {"TreeNSearch": (255, 200, 345, 208)}),
    CoreJob("The 15 nearest", "nearest-15", 3, 6),
    CoreJob("Tree build", "build", 4, 8),
]
UNIFORM_CORE_JOBS = [CoreJob("Full list, 200", "full-200", None, 20),
                     CoreJob("The 64 nearest", "nearest-64", None, 4)]

# The most that each may cost, as a multiple.
PERIODIC, DOUBLE, ROUTE, TEN_TIMES_THE_POINTS = 1.2, 2.0, 1.05, 12.0
CUB_FLOOR, CUB_GOAL, CUB_GOAL_UP_TO_100K, VQSORT_FLOOR = 1.25, 1.0, 0.5, 1.3
VQSORT_GOAL_ON_16 = 0.2
SMALL_LIST_MS = 0.06  # 1,000 points on the H100
BYTES_A_POINT = 100  # beyond the input, the result, and scratch as large as the result
SPEED_UPS = {2: (None, 1.8), 16: (8.0, 12.0)}  # the floor and the goal for a number of threads
