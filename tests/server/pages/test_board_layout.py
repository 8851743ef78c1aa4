"""However crowded a region is, its pieces keep to their own places."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import box

from citow.server.pages.board import layout
from citow.server.pages.board.layout import TRACK, Box


def area(place):
    return box(place.x, place.y, place.x + place.width, place.y + place.height).buffer(-0.01)


@given(stacks=st.integers(0, 30), spaces=st.sampled_from([0, 2, 3]), tokens=st.integers(0, 6))
def test_nothing_in_a_plot_overlaps_or_leaves_it(stacks, spaces, tokens):
    figures = [
        Box(
            stand.x, stand.y, stand.size, stand.size + (layout.PLINTH.height if stand.plinth else 0)
        )
        for stand in layout.figure_stands(stacks, spaces)
    ]
    places = [*figures, *layout.card_boxes(spaces or 2), *layout.token_boxes(tokens), TRACK]
    areas = [area(place) for place in places]
    assert len(figures) == stacks
    assert not any(one.intersects(other) for one, other in combinations(areas, 2))
    assert all(box(0, 20, layout.PLOT_WIDTH, layout.PLOT_HEIGHT).contains(one) for one in areas)


@pytest.mark.parametrize("spaces", [2, 3])
def test_every_class_of_all_five_gods_fits_at_a_legible_size(spaces):
    assert min(stand.size for stand in layout.figure_stands(15, spaces)) >= 20


def test_each_token_fills_one_twelfth_of_the_corruption_track():
    cell = TRACK.width / 12
    runs = [(run.x / cell, run.width / cell) for run in layout.track_boxes([1, 5, 6])]
    assert runs == [(0, 1), (1, 5), (6, 6)]


@given(st.lists(st.integers(1, 60), min_size=1, max_size=6))
def test_an_overfull_track_keeps_room_for_every_count(amounts):
    runs = layout.track_boxes(amounts)
    assert runs[-1].x + runs[-1].width <= TRACK.width + 0.01
    for amount, run in zip(amounts, runs, strict=True):
        assert run.width >= (13 if amount == 1 else 26)


def test_the_stain_grows_with_corruption_up_to_ruin():
    assert [layout.stain_size(taint) for taint in (1, 2, 3, 7, 12, 30)] == [1, 1, 2, 4, 6, 6]
