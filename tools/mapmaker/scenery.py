"""Mountains, forests, rivers and towns: what grows where, stamped from the back to the front."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString, Point
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from citow.server.pages.board.layout import HEIGHT, WIDTH
from tools.mapmaker.geography import World, plot
from tools.mapmaker.pen import roughen, spots, tag

PEAKS = "peak-1 peak-2 peak-3"


class Country(NamedTuple):
    colour: str
    trees: str
    ground: str


COUNTRIES = {
    "norsca": Country("#c3cbc8", "pine", "hill peak-2 tuft"),
    "troll-country": Country("#a7ab94", "pine pine snag", "tuft tuft snag hill"),
    "kislev": Country("#d3ccb2", "pine", "tuft tuft hill"),
    "empire": Country("#c6b483", "pine oak pine", "tuft field hill"),
    "bretonnia": Country("#adb584", "oak", "field tuft hill"),
    "estalia": Country("#d2b07a", "cypress", "hill field tuft"),
    "tilea": Country("#c3bc88", "cypress oak", "hill field tuft"),
    "border-princes": Country("#b5a488", "oak pine", "hill hill tuft"),
    "badlands": Country("#c29570", "snag", "dune dune mesa"),
}
RANGES = (
    "142,44 146,130",
    "170,18 270,14 366,24 370,70 360,130",
    "200,84 250,70 290,84",
    "640,24 720,26 780,16",
    "830,24 884,30 888,120 886,200",
    "470,262 492,318",
    "530,342 700,340",
    "40,352 120,350",
    "270,358 400,358",
    "448,392 452,446",
    "800,380 890,378",
)
FORESTS = (
    "404,20 412,130",
    "470,70 520,96",
    "630,60 650,50",
    "720,70 800,60 850,66",
    "664,130 672,176",
    "730,216 840,214",
    "486,204 500,250",
    "540,250 590,236 610,280",
    "722,236 730,286",
    "400,340 452,310 450,240",
    "232,300 240,334 300,340",
    "270,262 310,280",
    "720,140 760,160",
    "280,440 310,450",
    "60,420 80,440",
    "520,420 560,440",
)
RIVERS = (
    "720,310 660,292 610,300 560,276 510,262 484,232 458,208",
    "680,232 630,254 560,276",
    "872,150 810,164 760,140 700,158 650,162",
    "440,290 380,300 330,274 270,286 216,280",
    "600,20 570,60 590,100 560,154",
    "130,362 110,400 124,450 98,494",
    "350,370 330,420 346,460 318,508",
    "620,354 600,400 640,440 676,456",
    "850,392 800,430 740,424 684,470",
)
LANDMARKS = {
    "city": "628,276 356,452 150,446",
    "castle": "226,212 352,268 590,446 700,362",
    "domes": "790,150",
    "hamlet": "196,204 290,140 548,300 56,456 400,470 668,166 300,300 188,346 500,470 96,166",
    "stones": "530,74 694,34 300,106",
    "bones": "780,470",
    "ship": "38,130 166,312",
    "serpent": "52,38",
    "compass": "84,256",
}


class Stamp(NamedTuple):
    y: float
    x: float
    glyph: str
    size: float = 1
    colour: str = ""


def rivers(world: World) -> BaseGeometry:
    """Each river widens from its spring to its mouth."""
    reaches = []
    for river in RIVERS:
        course = roughen(spots(river), 0.22, 6)
        for index in range(1, len(course)):
            width = 0.25 + index / len(course)
            reaches.append(LineString(course[index - 1 : index + 1]).buffer(width, quad_segs=2))
    return shapely.union_all(reaches).intersection(world.land).simplify(0.2)


def draw_scenery(world: World) -> str:
    rng = Random("scenery")
    landmarks = [Stamp(y, x, name) for name, at in LANDMARKS.items() for x, y in spots(at)]
    clearings = [Point(mark.x, mark.y - 2).buffer(17) for mark in landmarks]
    taken = shapely.union_all([*clearings, rivers(world).buffer(4)])
    ranges, forests = _belts(RANGES, 9), _belts(FORESTS, 15)

    def scatter(area: BaseGeometry, glyphs: str, gap: float, size: float, colour: str = "") -> None:
        for x, y in _sow(area.difference(taken), gap, rng):
            glyph = rng.choice(glyphs.split())
            stamps.append(Stamp(y, x, glyph, size * rng.uniform(0.8, 1.2), colour))

    stamps = list(landmarks)
    inland = world.land.buffer(-6)
    for region, (colour, trees, ground) in COUNTRIES.items():
        area = world.regions[region].intersection(inland)
        woods = forests.intersection(area.buffer(-3)).difference(ranges)
        scatter(area.intersection(ranges), PEAKS, 12.5, 0.82, colour)
        scatter(woods, trees, 6.5, 0.9)
        plains = area.buffer(-7).difference(ranges.union(forests).buffer(5))
        scatter(plains, f"{ground} {ground} {trees}", 15, 0.85, colour)
    scatter(translate(world.wilds.buffer(-8), 0, 8), PEAKS, 15, 1.35, "#77716b")
    scatter(shapely.box(0, 0, WIDTH, HEIGHT).difference(world.land.buffer(18)), "wave", 25, 1)

    plots = shapely.union_all([plot(region) for region in COUNTRIES])
    faint = [stamp for stamp in stamps if plots.contains(Point(stamp.x, stamp.y - 4))]
    bold = set(stamps) - set(faint)
    # Scenery fades where pieces will stand on it.
    return "\n".join([tag("g", *map(_use, sorted(faint)), opacity=0.62), *map(_use, sorted(bold))])


def _belts(lines: tuple[str, ...], reach: float) -> BaseGeometry:
    return shapely.MultiLineString([roughen(spots(line), 0.2, 12) for line in lines]).buffer(reach)


def _sow(area: BaseGeometry, gap: float, rng: Random) -> Iterator[tuple[float, float]]:
    """Random spots in the area, no two closer than `gap`."""
    if area.is_empty:
        return
    left, top, right, bottom = area.bounds
    sown: list[complex] = []
    for _ in range(int(6 * (right - left) * (bottom - top) / gap**2)):
        spot = complex(rng.uniform(left, right), rng.uniform(top, bottom))
        inside = shapely.contains_xy(area, spot.real, spot.imag)
        if inside and all(abs(spot - other) >= gap for other in sown):
            sown.append(spot)
            yield spot.real, spot.imag


def _use(stamp: Stamp) -> str:
    place = f"translate({stamp.x:.0f} {stamp.y:.0f})scale({stamp.size:.2f})"
    tint = {"color": stamp.colour} if stamp.glyph.startswith(("peak", "mesa")) else {}
    return tag("use", href=f"#{stamp.glyph}", transform=place, **tint)
