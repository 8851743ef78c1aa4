"""The effects of Chaos cards, by the part of the game that they touch."""

from citow.cards.chaos import (
    battle,
    corruption,
    domination,
    figures,
    holding,
    magic,
    staying,
    tokens,
)

__all__ = ["battle", "corruption", "domination", "figures", "holding", "magic", "staying", "tokens"]
