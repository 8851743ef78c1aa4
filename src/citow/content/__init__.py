"""The game's components as validated data."""

from citow.content.loading import builtin
from citow.content.model import Content

__all__ = ["Content", "builtin"]
