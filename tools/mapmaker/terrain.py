"""map.svg: the painted map under the pieces. It uses no filters, so it is quick to paint."""

from cmath import rect
from math import tau
from pathlib import Path
from random import Random

from citow.server.pages.board.layout import HEIGHT, WIDTH
from tools.mapmaker.geography import World
from tools.mapmaker.pen import INK, document, spots, tag, trace
from tools.mapmaker.scenery import COUNTRIES, LANDMARKS, draw_scenery, rivers

SHEET = {"width": WIDTH, "height": HEIGHT}


def draw_terrain(world: World) -> str:
    glyphs = Path(__file__).with_name("glyphs.svg").read_text(encoding="utf-8")
    definitions = tag(
        "defs",
        *glyphs.splitlines()[2:-1],
        tag("path", id="land", d=trace(world.land)),
        tag("path", id="borders", d=trace(world.borders)),
        tag("clipPath", tag("use", href="#land"), id="ashore"),
        _glow("damp", "#3a2410", 0.2, 0),
        _glow("bleached", "#fff6dc", 0.22, 0),
        _glow("vignette", "#0a0605", 0, 0.5, start=0.62, r=0.74),
        _grain(),
    )
    layers = [
        *_sea(world),
        *_land(world),
        tag("g", *_blotches(), clip_path="url(#ashore)"),
        tag("path", d=trace(rivers(world)), fill="#5c8388", stroke="#2c464b", stroke_width=0.35),
        tag("use", href="#land", fill="none", stroke="#17100b", stroke_width=1.2),
        draw_scenery(world),
        *_borders(),
        tag("rect", **SHEET, fill="url(#grain)"),
        tag("rect", **SHEET, fill="url(#vignette)"),
        *_frame(),
    ]
    return document(definitions, *layers, viewBox=f"0 0 {WIDTH} {HEIGHT}", stroke_linejoin="round")


def _sea(world: World) -> list[str]:
    ((x, y),) = spots(LANDMARKS["compass"])
    bearings = (rect(WIDTH, tau * point / 16) for point in range(16))
    rhumbs = "".join(f"M{x:g},{y:g}l{to.real:.0f},{to.imag:.0f}" for to in bearings)
    shallows = [
        tag(
            "path",
            d=trace(world.land.buffer(reach + 3).buffer(-3).simplify(0.4)),
            fill="#5d9490",
            fill_opacity=0.11,
            stroke="#9cc4ba",
            stroke_opacity=f"{0.42 - reach / 60:.2f}",
            stroke_width=0.45,
        )
        for reach in (20, 12, 6.5, 2.8)
    ]
    return [
        tag("rect", **SHEET, fill="#182e35"),
        tag("path", d=rhumbs, stroke="#c9a85c", stroke_opacity=0.22, stroke_width=0.5),
        *shallows,
        tag("use", href="#land", x=1, y=2, fill="#081113", opacity=0.6),
    ]


def _land(world: World) -> list[str]:
    """A wash of colour for each region, which pools towards its edges as watercolour does."""
    washes = [tag("use", href="#land", fill="#8f8a70")]
    washes.append(tag("path", d=trace(world.wilds), fill="#4c4642"))
    for region, area in world.regions.items():
        washes.append(tag("clipPath", tag("use", href=f"#{region}"), id=f"in-{region}"))
        washes.append(
            tag("g", tag("path", id=region, d=trace(area)), fill=COUNTRIES[region].colour)
        )
        pools = [tag("use", href=f"#{region}", stroke_width=width) for width in (44, 30, 20, 12, 6)]
        rim = {"fill": "none", "stroke": "#3d2410", "stroke_opacity": 0.075}
        washes.append(tag("g", *pools, clip_path=f"url(#in-{region})", **rim))
    return washes


def _blotches() -> list[str]:
    rng = Random("blotches")
    return [
        tag(
            "ellipse",
            cx=rng.randrange(WIDTH),
            cy=rng.randrange(HEIGHT),
            rx=rng.randrange(20, 80),
            ry=rng.randrange(14, 44),
            fill=rng.choice(["url(#damp)", "url(#damp)", "url(#bleached)"]),
        )
        for _ in range(130)
    ]


def _borders() -> list[str]:
    line = {"href": "#borders", "fill": "none", "stroke_linecap": "round"}
    return [
        tag("use", **line, stroke="#f3e7c9", stroke_width=4.2, opacity=0.6),
        tag("use", **line, stroke="#5c1a12", stroke_width=2.2),
        tag("use", **line, stroke="#e2b955", stroke_width=0.9, stroke_dasharray="0 4.5"),
    ]


def _frame() -> list[str]:
    edge = {"d": f"M2,2H{WIDTH - 2}V{HEIGHT - 2}H2Z", "fill": "none", "stroke_linejoin": "miter"}
    return [
        tag("path", **edge, stroke="#120c08", stroke_width=5),
        tag("path", **edge, stroke="#a88a48", stroke_width=2.6),
        tag("path", **edge, stroke="#120c08", stroke_width=1.5, stroke_dasharray="22"),
    ]


def _glow(
    name: str, colour: str, inner: float, outer: float, start: float = 0, r: float = 0.5
) -> str:
    return tag(
        "radialGradient",
        tag("stop", offset=start, stop_color=colour, stop_opacity=inner),
        tag("stop", offset=1, stop_color=colour, stop_opacity=outer),
        id=name,
        r=r,
    )


def _grain() -> str:
    """The specks and fibres of old paper, as one small tile."""
    rng, side = Random("grain"), 90

    def specks(colour: str) -> str:
        marks = "".join(
            f"M{rng.uniform(0, side):.1f},{rng.uniform(0, side):.1f}"
            f"l{rng.uniform(-1.5, 1.5):.1f},{rng.uniform(-0.6, 0.6):.1f}"
            for _ in range(420)
        )
        return tag("path", d=marks, stroke=colour, stroke_width=0.6, opacity=0.14)

    tile = {"width": side, "height": side, "patternUnits": "userSpaceOnUse"}
    return tag("pattern", specks(INK), specks("#fff6dc"), id="grain", **tile)
