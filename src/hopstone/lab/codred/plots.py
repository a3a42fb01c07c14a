"""The paper's Figures 2 and 3, each value a mean with its deviation over seeds."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

Spread = tuple[float, float]


def by_number(values: Mapping[int, Spread], path: Path) -> None:
    figure, axes = _axes("Bridges for each path")
    means, deviations = zip(*values.values(), strict=True)
    axes.errorbar(list(values), means, deviations, marker="o", capsize=3)
    axes.set_xticks(list(values))
    figure.savefig(path)


def by_choice(values: Mapping[str, Spread], path: Path) -> None:
    """Points and not bars, since the axis does not start at 0."""
    figure, axes = _axes("How the bridges are chosen")
    means, deviations = zip(*values.values(), strict=True)
    axes.errorbar([label.replace(" (", "\n(") for label in values], means, deviations, fmt="o", capsize=3)
    axes.margins(x=0.12)
    figure.savefig(path)


def _axes(label: str) -> tuple[Figure, Axes]:
    figure = Figure((5.5, 3), dpi=110, layout="constrained")
    axes = figure.add_subplot(xlabel=label, ylabel="F1 on dev")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    return figure, axes
