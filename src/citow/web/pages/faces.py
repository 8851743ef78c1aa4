"""What is printed on a card."""

from citow.content.model import ChaosCard, OldWorldCard
from citow.reference.cards import ShownCard
from citow.web.board import card_motif


class Face(ShownCard):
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
