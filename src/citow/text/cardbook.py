"""Finding a card, and its title, by its id."""

from collections.abc import Mapping

from citow.content import Content, builtin
from citow.content.model import Card, Text
from citow.engine.rules import Rules
from citow.text.phrasebook import Phrasebook


class Cardbook(Phrasebook):
    """A phrasebook that knows one table's cards, or without `rules` the built-in ones."""

    def __init__(self, language: str, rules: Rules | None = None) -> None:
        super().__init__(language)
        self.rules = rules

    @property
    def content(self) -> Content:
        return builtin() if self.rules is None else self.rules.content

    def card(self, card: str) -> Card:
        """Both card sets have upgrades of one name, so the table's own cards come first."""
        content = self.content
        in_play = {} if self.rules is None else self.rules.cards
        decks: list[Mapping[str, Card]] = [in_play, content.cards, content.old_world]
        for cards in (*decks, *content.upgrades.values()):
            if card in cards:
                return cards[card]
        raise KeyError(f"No card {card!r} in the content")

    def title(self, card: str) -> str:
        return self.translated(self.card(card).title) or card

    def translated(self, text: Text) -> str:
        """Content may give a title in one language only."""
        by_language = {str(language): words for language, words in text.items()}
        return by_language.get(self.language) or next(iter(by_language.values()), "")
