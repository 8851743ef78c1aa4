"""Lays out a line chart with one line for each god. `parts/chart.html` draws it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 400, 236
LEFT, RIGHT, TOP, BOTTOM = 34, 330, 14, 208
TAG_HEIGHT = 20

Point = tuple[float, float]


class Line(NamedTuple):
    god: str
    points: list[Point]
    last: int
    tag_y: float  # where the emblem and the last value stand, clear of the other lines' tags


class Chart(NamedTuple):
    columns: list[tuple[float, str]]
    rules: list[tuple[float, int]]
    goal_y: float
    lines: list[Line]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def line_chart(
    labels: Sequence[str], values: Mapping[str, Sequence[int]], scale: range, goal: int
) -> Chart:
    """`scale` has the values that are ruled, from the bottom up."""

    def y_of(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - scale[0]) / (scale[-1] - scale[0]), 1)

    xs = [round(LEFT + (RIGHT - LEFT) * at / (len(labels) - 1), 1) for at in range(len(labels))]
    tags = _spread({god: y_of(series[-1]) for god, series in values.items()})
    return Chart(
        columns=list(zip(xs, labels, strict=True)),
        rules=[(y_of(value), value) for value in scale],
        goal_y=y_of(goal),
        lines=[
            Line(god, list(zip(xs, map(y_of, series), strict=True)), series[-1], tags[god])
            for god, series in values.items()
        ],
    )


def _spread(wanted: Mapping[str, float]) -> dict[str, float]:
    """Each as near to its wanted height as it can be without covering another."""
    order = sorted(wanted, key=lambda god: wanted[god])
    placed, floor = {}, -float(TAG_HEIGHT)
    for at, god in enumerate(order):
        lowest = BOTTOM - TAG_HEIGHT * (len(order) - 1 - at)
        floor = placed[god] = min(max(wanted[god], floor + TAG_HEIGHT), lowest)
    return placed
