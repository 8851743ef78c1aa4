"""The board and the dials as inline SVG, drawn from a view. `board.css` colours them.

Scripts find things by `data-region`, and within a region by `data-figure` (its words in a move),
`data-token`, `data-corruption` (a god), `data-card` and `data-space` (0 is the left one). They
point at them with the classes `legal`, `selected` and `focus`, and may write a price in
`data-cost`.
"""

from citow.server.pages.board.drawing import (
    render_blank_board,
    render_board,
    render_dial,
    render_regions,
)

__all__ = ["render_blank_board", "render_board", "render_dial", "render_regions"]
