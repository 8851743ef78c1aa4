"""Chaos in the Old World. The public API is what this module exports; see docs/python-api.md."""

from citow.errors import IllegalMoveError, SavedGameError, SetupError
from citow.game import Game

__all__ = ["Game", "IllegalMoveError", "SavedGameError", "SetupError"]
