"""regions.svg: each region's outline, stains and scars, for the board to colour."""

from cmath import rect
from math import tau
from random import Random

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from citow.server.pages.board.layout import STAINS
from tools.mapmaker.geography import World, plot
from tools.mapmaker.pen import document, roughen, tag, trace


def draw_overlays(world: World) -> str:
    shapes = []
    for region, area in world.regions.items():
        heart = plot(region).centroid
        shapes.append(tag("path", id=region, d=trace(area)))
        for stage in range(1, STAINS + 1):
            stain = _stain(heart, stage, Random(f"{region} {stage}")).intersection(area)
            # A stain lies on top of the smaller ones, so it darkens towards its heart.
            inner = [tag("use", href=f"#{region}-stain-{stage - 1}")] if stage > 1 else []
            blot = tag("path", d=trace(stain.simplify(0.5)))
            shapes.append(tag("g", blot, *inner, id=f"{region}-stain-{stage}"))
        scars = _cracks(heart, Random(region)).intersection(area)
        shapes.append(tag("path", id=f"{region}-scars", d=trace(scars.simplify(0.3))))
    return document(*shapes)


def _stain(heart: Point, stage: int, rng: Random) -> BaseGeometry:
    """A ragged blot with tendrils and spatter."""
    reach = 12 + 108 * stage / STAINS

    def at(distance: float, angle: float) -> tuple[float, float]:
        offset = rect(distance, angle)
        return heart.x + offset.real, heart.y + offset.imag * 0.66

    angles = [tau * (index + rng.random()) / 16 for index in range(16)]
    rim = [at(reach * rng.uniform(0.8, 1.1), angle) for angle in angles]
    parts = [Polygon(roughen([*rim, rim[0]], 0.3, 6)).buffer(0).buffer(2).buffer(-1)]
    for angle in angles:
        tip = at(reach + rng.uniform(12, 34), angle + rng.uniform(-0.2, 0.2))
        parts.append(_taper(roughen([at(reach * 0.75, angle), tip], 0.3, 7), 3))
        drop = Point(at(reach + rng.uniform(8, 26), rng.uniform(0, tau)))
        parts.append(drop.buffer(rng.uniform(1, 2.6), quad_segs=2))
    return shapely.union_all(parts)


def _cracks(heart: Point, rng: Random) -> BaseGeometry:
    """Forking rifts that run out from the region's heart."""
    rifts = []
    for index in range(8):
        angle = tau * (index + rng.random() * 0.7) / 8
        far = rect(rng.uniform(120, 180), angle)
        course = roughen(
            [(heart.x, heart.y), (heart.x + far.real, heart.y + far.imag * 0.7)], 0.24, 12
        )
        rifts.append(_taper(course, 1.5))
        for x, y in rng.sample(course[3:], 3):
            fork = rect(rng.uniform(18, 42), angle + rng.choice([-0.9, 0.9]))
            rifts.append(_taper(roughen([(x, y), (x + fork.real, y + fork.imag)], 0.3, 10), 0.8))
    return shapely.union_all(rifts)


def _taper(course: list[tuple[float, float]], width: float) -> BaseGeometry:
    return shapely.union_all(
        [
            LineString(course[index : index + 2]).buffer(
                width * (1 - index / len(course)), quad_segs=2
            )
            for index in range(len(course) - 1)
        ]
    )
