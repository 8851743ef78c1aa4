"""The drawn map agrees with the rules, and the sprite sheet has all that is asked of it."""

import re
from collections import Counter
from importlib.resources import files
from itertools import accumulate, combinations
from xml.etree import ElementTree

import pytest
import shapely

from citow.content import builtin
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS
from citow.server.pages.board import layout

ART = files("citow.server.pages") / "common/static/art"


def by_id(name):
    root = ElementTree.fromstring((ART / name).read_text(encoding="utf-8"))
    return {element.get("id"): element for element in root.iter() if element.get("id")}


def polygon(path):
    """The map's paths are one absolute corner and then relative steps."""
    steps = [complex(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", path)]
    return shapely.Polygon([(corner.real, corner.imag) for corner in accumulate(steps)]).buffer(0)


OVERLAYS = by_id("regions.svg")
SHAPES = {region: polygon(OVERLAYS[region].get("d")) for region in REGIONS}


@pytest.mark.parametrize(("one", "other"), list(combinations(REGIONS, 2)))
def test_neighbours_share_a_long_border_and_other_regions_lie_well_apart(one, other):
    if other in builtin().regions[one].adjacent:
        assert SHAPES[one].boundary.intersection(SHAPES[other].buffer(0.5)).length > 70
        assert SHAPES[one].intersection(SHAPES[other]).area < 5
    else:
        assert SHAPES[one].distance(SHAPES[other]) > 15


def test_the_painted_regions_are_the_clickable_ones():
    painted = by_id("map.svg")
    assert [painted[one].get("d") for one in REGIONS] == [OVERLAYS[one].get("d") for one in REGIONS]


@pytest.mark.parametrize("region", REGIONS)
def test_a_regions_pieces_stand_on_its_own_land(region):
    x, y = layout.PLOTS[region]
    plot = shapely.box(x, y, x + layout.PLOT_WIDTH, y + layout.PLOT_HEIGHT)
    assert SHAPES[region].contains(plot)


def test_the_sprite_sheet_has_every_god_figure_token_and_die():
    wanted = {f"emblem-{god}" for god in GODS} | {f"token-{token}" for token in TOKENS}
    wanted |= {f"figure-{god}-{kind}" for god in GODS for kind in KINDS}
    wanted |= {f"die-{face}" for face in range(1, 7)}
    assert wanted - set(by_id("sprites.svg")) == set()


@pytest.mark.parametrize("name", ["map.svg", "regions.svg", "sprites.svg", "favicon.svg"])
def test_the_art_has_no_words_styles_scripts_or_filters(name):
    art = (ART / name).read_text(encoding="utf-8")
    assert re.findall(r"<(?:text|style|script|filter)\b|\bstyle=", art) == []
    assert [id for id, n in Counter(re.findall(r' id="(.+?)"', art)).items() if n > 1] == []
