"""The speed benchmark's figures as tables."""

from typing import NamedTuple


class Row(NamedTuple):
    """A figure for each column, or None where there is none."""

    measure: str
    unit: str
    figures: list


def timing(measure, unit, times, words=None):
    """A row by the wall clock and a row by the processor's. With a number of `words`, they are rates."""

    def figure(seconds):
        return words / seconds if words else 1000 * seconds if unit == "ms" else seconds

    clocks = ("wall", "processor")
    return [Row(measure, f"{unit}, {clock}", [time and figure(time[clock]) for time in times]) for clock in clocks]


def table(title, columns, rows):
    """Two columns get a third, the first over the second."""
    compares = len(columns) == 2
    lines = [f"{title:<68}" + "".join(f"{name:>11}" for name in columns + ["ratio"] * compares)]
    for measure, unit, figures in rows:
        ratio = [figures[0] / figures[1] if all(figures) else None] if compares else []
        lines.append(f"  {measure:<40}{unit:<26}" + "".join(f"{_rounded(each):>11}" for each in figures + ratio))
    return "\n".join(lines) + "\n"


def _rounded(figure):
    return "-" if figure is None else f"{figure:,.{0 if figure >= 100 else 1 if figure >= 10 else 2}f}"
