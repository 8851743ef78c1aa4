"""Where things lie on the 900 × 520 board. The map is drawn around these places."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import ceil
from typing import Final, NamedTuple

from citow.engine.constants import RUIN_AT


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


WIDTH: Final = 900
HEIGHT: Final = 520

PLOT_WIDTH: Final = 192
PLOT_HEIGHT: Final = 124

#: The top left corner of each region's plot: the rectangle that holds its name and its pieces.
PLOTS: Final = {
    "norsca": (158, 19),
    "troll-country": (424, 17),
    "kislev": (690, 68),
    "empire": (510, 206),
    "bretonnia": (244, 204),
    "estalia": (24, 356),
    "tilea": (245, 374),
    "border-princes": (472, 362),
    "badlands": (696, 382),
}

#: How many sizes of corruption stain the map has for each region.
STAINS: Final = 6

# Inside a plot: the name along the top, the corruption track along the bottom, and between
# them the figures on the left and the card spaces above the tokens on the right.
TRACK: Final = Box(0, 110, 162, 14)
TRACK_CELLS: Final = RUIN_AT
TOKENS: Final = Box(126, 69, 66, 40)
_CARD: Final = Box(0, 23, 32, 44)
_GAP: Final = 2
_LARGEST_FIGURE: Final = 44
_LARGEST_TOKEN: Final = 22
#: The plinth under a figure, which bears its god's emblem and its count.
PLINTH: Final = Box(0, 0, 24, 10)


class Stand(NamedTuple):
    """A figure's square. In a crowd there is no room for a plinth, and the count stands alone."""

    x: float
    y: float
    size: float
    plinth: bool


@cache
def card_boxes(spaces: int) -> list[Box]:
    step = _CARD.width + _GAP
    left = PLOT_WIDTH - spaces * step + _GAP
    return [_CARD._replace(x=left + space * step) for space in range(spaces)]


@cache
def token_boxes(kinds: int) -> list[Box]:
    return _grid(TOKENS, kinds, _LARGEST_TOKEN)


@cache
def figure_stands(stacks: int, spaces: int) -> list[Stand]:
    width = card_boxes(max(spaces, 2))[0].x - _GAP
    area = Box(0, _CARD.y, width, TRACK.y - _CARD.y - 1)
    boxes = _grid(area, stacks, _LARGEST_FIGURE, below=PLINTH.height)
    plinth = all(box.width >= PLINTH.width for box in boxes)
    if not plinth:
        boxes = _grid(area, stacks, _LARGEST_FIGURE)
    return [Stand(box.x, box.y, box.width, plinth) for box in boxes]


def track_boxes(amounts: Sequence[int]) -> list[Box]:
    """A run of cells for each amount. Past the track's end they squeeze, but stay legible."""
    cell = TRACK.width / TRACK_CELLS
    widths = [amount * cell for amount in amounts]
    if sum(amounts) > TRACK_CELLS:
        least = [min(width, 2 * cell) for width in widths]
        squeeze = (TRACK.width - sum(least)) / (sum(widths) - sum(least))
        widths = [low + (width - low) * squeeze for low, width in zip(least, widths, strict=True)]
    lefts = accumulate(widths, initial=TRACK.x)
    return [TRACK._replace(x=x, width=width) for width, x in zip(widths, lefts, strict=False)]


def stain_size(taint: int) -> int:
    return min(STAINS, ceil(taint * STAINS / TRACK_CELLS))


def _grid(area: Box, count: int, largest: float, below: float = 0) -> list[Box]:
    """`count` squares as large as the area allows, in centred rows, with room `below` each."""
    if not count:
        return []

    def side(rows: int) -> float:
        return min(largest, area.width / ceil(count / rows), area.height / rows - below)

    rows = max(range(1, count + 1), key=side)
    size, columns = side(rows), ceil(count / rows)
    top = area.y + (area.height - rows * (size + below)) / 2
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        left = area.x + (area.width - min(columns, count - row * columns) * size) / 2
        boxes.append(Box(left + column * size, top + row * (size + below), size, size))
    return boxes
