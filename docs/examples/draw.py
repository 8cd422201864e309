#!/usr/bin/env python3
"""Runs the worked examples, and draws their output into docs/pictures. It needs matplotlib."""

import argparse
import csv
import importlib
import io
import math
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

PICTURES = Path(__file__).resolve().parent.parent / "pictures"
BLUE, ORANGE, GREY = "#1f6fb2", "#d9711a", "#777777"


def plotting(module: str) -> Any:
    """Imports matplotlib, or the Pillow that comes with it, so that mypy needs neither."""
    return importlib.import_module(module)


def read_rows(path: Path) -> list[dict[str, float]]:
    with path.open(newline="") as file:
        return [{name: float(text) for name, text in row.items()} for row in csv.DictReader(file)]


def column(rows: list[dict[str, float]], name: str) -> list[float]:
    return [row[name] for row in rows]


def new_figure(panels: int, height: float) -> tuple[Any, Any]:
    figure = plotting("matplotlib.figure").Figure((7.2, height), dpi=100, layout="constrained")
    axes = figure.subplots(1, panels)
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, axes


def image_of(figure: Any) -> Any:
    png = io.BytesIO()
    figure.savefig(png)
    return plotting("PIL.Image").open(png).convert("RGB")


def draw_md(output: Path) -> Any:
    rows = read_rows(output)
    figure, axes = new_figure(1, 3)
    axes.axhline(1, color=GREY, linewidth=0.8, linestyle=":")
    axes.fill_between(column(rows, "r"), column(rows, "g"), color=BLUE, alpha=0.12)
    axes.plot(column(rows, "r"), column(rows, "g"), color=BLUE)
    axes.set(xlabel="r / σ", ylabel="g(r)", xlim=(0, 4), ylim=(0, None))
    return image_of(figure)


def draw_sph(output: Path) -> Any:
    rows = sorted(read_rows(output), key=lambda row: row["r"])
    radii = column(rows, "r")
    figure, (density, length) = new_figure(2, 3.2)
    density.loglog(radii, column(rows, "density"), ".", color=BLUE, markeredgewidth=0,
                   label="particles")
    density.loglog(radii, column(rows, "plummer"), color=ORANGE, linewidth=1.2, label="Plummer")
    density.set(xlabel="r", ylabel="density")
    density.legend(frameon=False)
    length.loglog(radii, column(rows, "h"), ".", color=BLUE, markeredgewidth=0)
    length.set(xlabel="r", ylabel="smoothing length")
    return image_of(figure)


def draw_dem(output: Path) -> Any:
    """The pile from the side, far spheres first."""
    rows = read_rows(output)
    side = round(math.sqrt(column(rows, "mass").count(0)))  # the floor is a square of unit cells
    figure, axes = new_figure(1, 2.9)
    scale = plotting("matplotlib.cm").ScalarMappable(cmap="YlOrBr")
    scale.set_clim(0.3, 0.5)
    circle = plotting("matplotlib.patches").Circle
    for row in sorted(rows, key=lambda row: -(row["y"] % side)):
        colour = scale.to_rgba(row["radius"]) if row["mass"] > 0 else "#b0b6bd"
        for image in (-side, 0, side):
            axes.add_patch(circle((row["x"] % side + image, row["z"]), row["radius"],
                                  facecolor=colour, edgecolor="#3a2a1a", linewidth=0.5))
    top = max(column(rows, "z")) + 1
    axes.set(xlabel="x", ylabel="z", xlim=(0, side), ylim=(-0.6, top), aspect="equal")
    figure.colorbar(scale, ax=axes, label="radius", shrink=0.75, ticks=[0.3, 0.4, 0.5])
    return image_of(figure)


def draw_gravity(output: Path) -> Any:
    rows = read_rows(output)
    figure, (sky, profile) = new_figure(2, 3.3)
    sky.plot(column(rows, "x"), column(rows, "y"), ".", color=BLUE, markersize=1.2,
             markeredgewidth=0, alpha=0.6)
    sky.set(xlabel="x", ylabel="y", xlim=(-4, 4), ylim=(-4, 4), aspect="equal")
    radii = [math.hypot(row["x"], row["y"], row["z"]) for row in rows]
    profile.plot(radii, column(rows, "acceleration"), ".", color=BLUE, markersize=1.5,
                 markeredgewidth=0, label="bodies")
    smooth = [step / 50 for step in range(301)]
    profile.plot(smooth, [r / (1 + r * r) ** 1.5 for r in smooth], color=ORANGE, linewidth=1.2,
                 label="Plummer")
    profile.set(xlabel="r", ylabel="acceleration", xlim=(0, 6), ylim=(0, 0.5))
    profile.legend(frameon=False, markerscale=6)
    return image_of(figure)


def draw_canopy(output: Path) -> Any:
    return plotting("PIL.Image").open(output).resize((640, 384))


# For each example: its number of points, how to draw it, and the colours that keep the file small.
EXAMPLES: dict[str, tuple[int, Callable[[Path], Any], int]] = {
    "md": (4096, draw_md, 64),
    "sph": (50000, draw_sph, 64),
    "dem": (2048, draw_dem, 128),
    "gravity": (50000, draw_gravity, 64),
    "canopy": (6000, draw_canopy, 96),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds example-md and the rest")
    parser.add_argument("--only", choices=EXAMPLES, help="draw just this one")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else EXAMPLES:
        points, draw, colours = EXAMPLES[name]
        program = arguments.programs.resolve() / f"example-{name}"
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / name
            subprocess.run([program, str(points), output], check=True)
            draw(output).quantize(colours).save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
