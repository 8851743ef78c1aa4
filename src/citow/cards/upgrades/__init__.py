"""The effects of upgrades, by the part of the game that they touch."""

from citow.cards.upgrades import battle, scoring, sheet, summoning

__all__ = ["battle", "scoring", "sheet", "summoning"]
