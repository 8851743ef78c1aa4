"""The board and the dials as inline SVG, drawn from a view. `board.css` colours them.

Scripts find things by `data-region`, and within a region by `data-figure` (its words in a move),
`data-token`, `data-corruption` (a god), `data-card` and `data-space` (0 is the left one). They
point at them with the classes `legal`, `selected` and `focus`, and may write a price in
`data-cost`.
"""

from citow.server.pages.board.drawing import render_board, render_dial

__all__ = ["render_board", "render_dial"]
