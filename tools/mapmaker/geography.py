"""The coast and the borders, and the regions that they cut out."""

from dataclasses import dataclass

import shapely
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from citow.server.pages.board.layout import HEIGHT, PLOT_HEIGHT, PLOT_WIDTH, PLOTS, WIDTH
from tools.mapmaker.pen import roughen, spots

COAST = """
    168,-20 150,10 118,14 136,30 104,40 96,56 132,56 110,72 88,92 128,86 112,106 104,126 136,114
    128,140 142,158 166,152 184,163 206,152 236,162 268,153 300,165 338,157 366,152 384,132
    398,138 410,152 440,158 474,151 520,157 566,150 606,154 636,144 654,158 644,178 612,188
    574,180 536,186 500,177 474,186 462,212 450,210 440,192 404,186 372,194 340,190 312,196
    286,184 258,193 230,186 200,192 172,186 160,196 176,204 166,214 190,214 208,224 222,244
    210,268 220,292 204,316 176,330 140,336 104,328 70,338 36,334 12,348 16,376 8,408 16,440 9,470
    24,494 62,500 96,490 130,502 170,497 204,494 222,478 226,446 234,452 236,484 238,504 276,511
    316,505 356,512 400,506 436,508 450,484 454,462 462,470 466,494 500,502 540,495 584,503
    626,496 660,496 674,478 676,450 685,462 686,500 680,540 700,700 1200,700 1200,-300 170,-300
"""
ISLANDS = (
    "62,150 78,140 92,148 104,146 100,162 112,176 92,182 74,176 78,164",
    "50,168 60,166 62,178 52,182",
    "74,48 84,42 88,52 78,60",
    "66,106 78,100 82,112 70,116",
    "178,262 190,256 194,270 184,276",
)
# Each border runs a little into the sea, or ends on a corner of another.
BORDERS = (
    "372,-20 384,24 396,60 382,100 391,142",  # Norsca, Troll Country
    "638,152 640,120 660,84 684,58 740,48 790,30 812,-20",  # Troll Country, Kislev
    "640,174 668,190 688,199 706,201 724,214 748,232",  # Kislev, The Empire
    "748,232 790,222 846,230 900,212 940,212",  # Kislev, the mountains
    "748,232 754,270 738,304 718,336",  # The Empire, the mountains
    "456,205 468,250 488,292 506,338",  # Bretonnia, The Empire
    "506,338 560,346 610,336 664,344 718,336",  # The Empire, The Border Princes
    "506,338 466,346 420,352",  # Bretonnia, The Border Princes
    "420,352 366,360 310,350 252,358",  # Bretonnia, Tilea
    "178,322 212,342 252,358",  # Bretonnia, Estalia
    "252,358 232,376 228,414 230,456",  # Estalia, Tilea
    "420,352 446,376 456,420 456,470",  # Tilea, The Border Princes
    "718,336 750,346 774,364",  # The Border Princes, the mountains
    "774,364 726,370 688,378 678,416 679,460",  # The Border Princes, The Badlands
    "774,364 820,370 866,360 940,366",  # The Badlands, the mountains
)


@dataclass(frozen=True)
class World:
    land: BaseGeometry
    borders: BaseGeometry
    regions: dict[str, Polygon]
    #: The mountain wall in the east, which belongs to no region.
    wilds: Polygon


def plot(region: str) -> Polygon:
    x, y = PLOTS[region]
    return shapely.box(x, y, x + PLOT_WIDTH, y + PLOT_HEIGHT)


def survey() -> World:
    mainland = _shore(COAST)
    borders = MultiLineString([roughen(spots(border), 0.13, 7) for border in BORDERS])
    shown = mainland.intersection(shapely.box(0, 0, WIDTH, HEIGHT))
    lines = shapely.union_all([shown.boundary, borders])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))

    def face_at(spot: BaseGeometry) -> Polygon:
        return next(face for face in faces if face.contains(spot))

    return World(
        land=shapely.union_all([mainland, *map(_shore, ISLANDS)]),
        borders=borders.intersection(mainland),
        regions={region: face_at(plot(region).centroid) for region in PLOTS},
        wilds=face_at(shapely.Point(830, 300)),
    )


def _shore(outline: str) -> BaseGeometry:
    corners = spots(outline)
    ragged = Polygon(LineString(roughen([*corners, corners[0]], 0.2, 4))).buffer(0)
    return ragged.buffer(0.8).buffer(-0.8).simplify(0.25)
