"""What is printed on a card."""

from dataclasses import dataclass
from typing import Literal

from citow.content.model import Card, ChaosCard, OldWorldCard, Upgrade, is_reconstructed
from citow.engine.rules import Rules
from citow.text import Speaker
from citow.web.board import card_motif


@dataclass(frozen=True)
class Face:
    id: str
    rules: Rules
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
    def title(self) -> str:
        return self.speaker.title(self.id)

    @property
    def printed_title(self) -> str | None:
        """The English title on the players' own cards, where ours differs."""
        english = self.card.title["en"]
        return None if english == self.title else english

    @property
    def text(self) -> str:
        return self.speaker.card_text(self.id)

    @property
    def motif(self) -> str:
        return card_motif(self.id, self.rules)

    @property
    def cost(self) -> int | None:
        return self.card.cost if isinstance(self.card, ChaosCard) else None

    @property
    def magic(self) -> bool:
        return isinstance(self.card, ChaosCard) and self.card.magic

    @property
    def comet(self) -> bool:
        return isinstance(self.card, OldWorldCard) and self.card.comet

    @property
    def is_reconstructed(self) -> bool:
        return is_reconstructed(self.card.grade)
