"""Cards as the reference shows them: one at a table, or every card of some content."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from citow.content.ids import BASE_GODS, GODS, spelling, upgrade_id
from citow.content.model import Card, ChaosCard, Upgrade, is_reconstructed
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.learn.rulebook import CARDS_RULED_ON, ruling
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
    def spelling(self) -> str:
        return spelling(self.id)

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


@dataclass(frozen=True)
class GalleryCard(ShownCard):
    anchor: str
    set: str
    is_in_play: bool

    @property
    def rulings(self) -> list[str]:
        wider = [name for name, cards in CARDS_RULED_ON.items() if self.id in cards]
        return self.speaker.rulings(self.id) + [ruling(self.speaker, name).text for name in wider]


def gallery(rules: Rules, language: str) -> list[GalleryCard]:
    """A card's anchor is its spelling, unless its namesake of the other set is in `rules`."""
    found = []
    for card_set, card, table in _cards_with_a_table(rules):
        name = spelling(card)
        namesake = upgrade_id(rules.options.cards, name)
        is_shadowed = namesake != card and namesake in rules.content.every_card
        anchor = f"{name}-{card_set}" if is_shadowed else name
        speaker = Speaker(language, table)
        found.append(GalleryCard(card, table, speaker, anchor, card_set, card in rules.cards))
    return found


def _cards_with_a_table(rules: Rules) -> Iterator[tuple[str, str, Rules]]:
    content = rules.content
    standard = table_rules(BASE_GODS, {}, content)
    base = table_rules(GODS, {"old_world": "mixed"}, content)
    morrslieb = table_rules(GODS, {"cards": "morrslieb"}, content)
    for card_set, upgrades in content.upgrades.items():
        table = morrslieb if card_set == "morrslieb" else base
        chaos = [name for name, card in content.cards.items() if card.set == card_set]
        for name in (*chaos, *(upgrade_id(card_set, name) for name in upgrades)):
            yield card_set, name, table
    for name, card in content.old_world.items():
        yield card.set, name, standard if card.set == "base" else base
