"""Lines that look drawn by hand, and their SVG form."""

from itertools import pairwise
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

Spot = tuple[float, float]

INK = "#2a1d14"


def spots(text: str) -> list[Spot]:
    """Reads "x,y x,y …"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def roughen(line: list[Spot], roughness: float, grain: float = 5) -> list[Spot]:
    """Bends each stretch at its middle until none is longer than `grain`. The ends stay put."""
    rng = Random(str(line))

    def bend(start: Spot, end: Spot) -> list[Spot]:
        across, down = end[0] - start[0], end[1] - start[1]
        if abs(complex(across, down)) < grain:
            return [end]
        push = rng.uniform(-roughness, roughness)
        middle = (start[0] + across / 2 - down * push, start[1] + down / 2 + across * push)
        return bend(start, middle) + bend(middle, end)

    return [line[0], *(spot for start, end in pairwise(line) for spot in bend(start, end))]


def trace(shape: BaseGeometry) -> str:
    """Path data for any lines or polygons."""
    strokes = []
    for part in shapely.get_parts(shape):
        closed = isinstance(part, shapely.Polygon)
        for line in shapely.get_rings(part) if closed else [part]:
            tenths = [complex(round(x * 10), round(y * 10)) for x, y in line.coords]
            steps = " ".join(_pair(end - start) for start, end in pairwise(tenths) if end != start)
            if steps:
                strokes.append(f"M{_pair(tenths[0])}l{steps}{'z' if closed else ''}")
    return "".join(strokes)


def _pair(tenths: complex) -> str:
    return f"{tenths.real / 10:g},{tenths.imag / 10:g}"


def tag(name: str, *children: str, **attributes: object) -> str:
    written = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    inside = "\n".join(children)
    return f"<{name}{written}>\n{inside}\n</{name}>" if children else f"<{name}{written}/>"


def document(*children: str, **attributes: object) -> str:
    note = "<!-- Drawn by tools/mapmaker: change that, not this file. -->"
    return tag("svg", note, *children, xmlns="http://www.w3.org/2000/svg", **attributes) + "\n"
