"""Answering "what happens here?" for a position that somebody has typed."""

from citow.formats.positions.playing import resolve

__all__ = ["resolve"]
