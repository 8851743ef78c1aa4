"""Chaos in the Old World. The public API is what this module exports; see docs/python-api.md."""

from citow.errors import ContentError, IllegalMoveError, PositionError, SavedGameError, SetupError
from citow.game import Game
from citow.positions import resolve

__all__ = [
    "ContentError",
    "Game",
    "IllegalMoveError",
    "PositionError",
    "SavedGameError",
    "SetupError",
    "resolve",
]
