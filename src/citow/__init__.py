"""Chaos in the Old World. The public API is what this module exports; see docs/python-api.md."""

from citow.engine.errors import (
    ContentError,
    IllegalMoveError,
    PositionError,
    SavedGameError,
    SetupError,
)
from citow.formats.positions import resolve
from citow.game import Game

__all__ = [
    "ContentError",
    "Game",
    "IllegalMoveError",
    "PositionError",
    "SavedGameError",
    "SetupError",
    "resolve",
]
