"""A card's text, and our own rulings on it."""

import re
from typing import Final

from citow.content import builtin
from citow.content.model import Card, ChaosCard, OldWorldCard
from citow.text.cardbook import Cardbook
from citow.text.effects import effect_sentences, parameters
from citow.text.phrasebook import capitalised

PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")
PLACING: Final = ("place-tokens", "place-either", "place-near-token")


def card_text(book: Cardbook, card: Card) -> str:
    for language, text in card.text.items():
        if language == book.language:
            return _filled_in(book, card, text)
    sentences = [line for spec in card.effect for line in effect_sentences(book, spec, card)]
    return " ".join(_without_repeated_timing(sentences)) or book.say("effect.none")


def _without_repeated_timing(sentences: list[str]) -> list[str]:
    """Two effects in a row need only one "On play:"."""
    shortened, last = [], None
    for sentence in sentences:
        timing, _, rest = sentence.partition(": ")
        shortened.append(capitalised(rest) if rest and timing == last else sentence)
        last = timing
    return shortened


def _filled_in(book: Cardbook, card: Card, text: str) -> str:
    """An owner's own text. Only plain `{parameter}`s are replaced; the rest stays as typed."""

    def word(match: re.Match[str]) -> str:
        for spec in card.effect:
            value = spec.parameters.get(match[1])
            if isinstance(value, int):
                return str(value)
            if value is not None:
                nouns = f"{value}-region" if match[1] == "where" else value
                return book.say("phrase.names", nouns=nouns)
        return match[0]

    return PLACEHOLDER.sub(word, text)


def rulings(book: Cardbook, name: str) -> list[str]:
    card = book.card(name)
    own = [
        book.say(key, **parameters(spec))
        for spec in card.effect
        if book.has(key := f"ruling.{name}.{spec.name}")
    ]
    shared = [book.say(f"ruling.{key}") for key, holds in _shared(name, card).items() if holds]
    return list(dict.fromkeys(own + shared))


def _shared(name: str, card: Card) -> dict[str, bool]:
    """Rulings on whole decks. An assumption is no longer ours once an owner has changed it."""
    if isinstance(card, OldWorldCard):
        ours = builtin().old_world.get(name)
        return {
            "short-supply": any(spec.name in PLACING for spec in card.effect),
            "comet": card.comet,
            "comet-assumed": ours is not None and ours.set == "expert" and ours.comet == card.comet,
        }
    if isinstance(card, ChaosCard) and (assumed := builtin().cards.get(name)):
        known = assumed.set == "base" or assumed.god == "nurgle"
        return {"copies-assumed": not known and assumed.copies == card.copies}
    return {}
