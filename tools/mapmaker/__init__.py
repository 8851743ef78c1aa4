"""Draws the map's two SVG files. Run `python -m tools.mapmaker` from the repository's root."""
