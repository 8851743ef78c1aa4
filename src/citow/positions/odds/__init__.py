"""The odds of a battle, found by letting the engine fight it; see docs/referee.md."""

from citow.positions.odds.outcome import Odds, Side
from citow.positions.odds.reckoning import all_odds, battle_odds

__all__ = ["Odds", "Side", "all_odds", "battle_odds"]
