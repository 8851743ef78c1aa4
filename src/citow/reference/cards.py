"""What kind of card an id stands for at a table."""

from dataclasses import dataclass
from typing import Literal

from citow.content.model import Card, ChaosCard, Upgrade, is_reconstructed
from citow.engine.rules import Rules
from citow.text import Speaker


@dataclass(frozen=True)
class ShownCard:
    id: str
    rules: Rules  # of a table that has the card
    speaker: Speaker

    @property
    def card(self) -> Card:
        return self.rules.cards[self.id]

    @property
    def deck(self) -> Literal["chaos", "upgrade", "old-world"]:
        if isinstance(self.card, ChaosCard):
            return "chaos"
        return "upgrade" if isinstance(self.card, Upgrade) else "old-world"

    @property
    def god(self) -> str | None:
        return self.card.god if isinstance(self.card, ChaosCard | Upgrade) else None

    @property
    def is_reconstructed(self) -> bool:
        return is_reconstructed(self.card.grade)
