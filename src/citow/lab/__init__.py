"""Bots playing each other many times, and what can be learnt from that."""

from citow.lab.plan import Plan
from citow.lab.simulation import Record, play_game, play_games
from citow.lab.summary import Summary, interval

__all__ = ["Plan", "Record", "Summary", "interval", "play_game", "play_games"]
