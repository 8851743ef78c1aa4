"""The review's line charts, as the numbers that chart.html draws."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from citow.analysis.chances import Chances
from citow.analysis.review import Milestone

WIDTH, HEIGHT = 400, 236
LEFT, RIGHT, TOP, BOTTOM = 42, 322, 14, 208
TAG_HEIGHT = 20
MOST_GRID_LINES = 8

Point = tuple[float, float]


class Line(NamedTuple):
    god: str
    points: list[Point]
    last: int
    tag_y: float  # where the emblem and the last value stand, clear of the other lines' tags


class Chart(NamedTuple):
    columns: list[tuple[float, str]]
    grid_lines: list[tuple[float, int]]
    goal_y: float
    lines: list[Line]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def line_chart(
    labels: Sequence[str], values: Mapping[str, Sequence[int]], scale: range, goal: int
) -> Chart:
    """`scale` has the values that get a grid line, from the bottom up.

    A line may have values between the labels too, as many between each two.
    """

    def y_of(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - scale[0]) / (scale[-1] - scale[0]), 1)

    def spaced(count: int) -> list[float]:
        return [round(LEFT + (RIGHT - LEFT) * at / (count - 1), 1) for at in range(count)]

    tags = _spread({god: y_of(series[-1]) for god, series in values.items()})
    return Chart(
        columns=list(zip(spaced(len(labels)), labels, strict=True)),
        grid_lines=[(y_of(value), value) for value in scale],
        goal_y=y_of(goal),
        lines=[
            Line(
                god,
                list(zip(spaced(len(series)), map(y_of, series), strict=True)),
                series[-1],
                tags[god],
            )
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


def vp_chart(labels: list[str], course: Sequence[Milestone], goal: int) -> Chart:
    vp = {god: [one.vp[god] for one in course] for god in course[0].vp}
    most = max(goal, *map(max, vp.values()))
    step = 10 * math.ceil(most / (10 * MOST_GRID_LINES))
    return line_chart(labels, vp, range(0, most + step, step), goal)


def dial_chart(labels: list[str], course: Sequence[Milestone], steps: dict[str, int]) -> Chart:
    """Dials differ in length, so they are measured from the victory that they share."""
    to_go = {god: [last - one.dial[god] for one in course] for god, last in steps.items()}
    return line_chart(labels, to_go, range(0, max(steps.values()) + 2, 2)[::-1], goal=0)


def chance_chart(labels: list[str], course: Sequence[Chances]) -> Chart:
    percent = {god: [round(100 * one[god]) for one in course] for god in course[0]}
    return line_chart(labels, percent, range(0, 101, 25), goal=100)
