"""The cards of some content, each with the keys that lead to it."""

from collections.abc import Iterator

from citow.cards import rules_for
from citow.content import Content
from citow.content.ids import GODS
from citow.content.model import Card
from citow.engine.effect import Holder
from citow.engine.options import Options
from citow.reading.mistakes import Place
from citow.text import Speaker


def cards_of(content: Content) -> Iterator[tuple[Place, Card]]:
    yield from ((("cards", name), card) for name, card in content.cards.items())
    for card_set, upgrades in content.upgrades.items():
        yield from ((("upgrades", card_set, name), card) for name, card in upgrades.items())
    yield from ((("old_world", name), card) for name, card in content.old_world.items())


def holder_at(place: Place) -> Holder:
    """What an effect at this place is printed on."""
    holders: dict[str | int, Holder] = {"cards": "card", "upgrades": "upgrade", "gods": "god"}
    return holders.get(place[0], "old-world")


def speaker_for(content: Content, language: str) -> Speaker:
    return Speaker(language, rules_for(content, tuple(range(len(GODS))), Options()))
