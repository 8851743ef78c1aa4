"""A card's title, its text as written from its effects, and our own rulings on it."""

import re
from itertools import chain
from typing import Final

from citow.content import Content, builtin
from citow.content.ids import spelling
from citow.content.model import Card, ChaosCard, EffectSpec, OldWorldCard, Text, Upgrade
from citow.content.named import effects_of, format_1_form, holder_of
from citow.content.sentences import Sentence
from citow.engine.constants import WINNING_VP
from citow.engine.rules import Rules
from citow.text.phrasebook import Phrasebook, capitalised
from citow.text.sentences import Values, Wording, figure_nouns

PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")


class CardPhrasebook(Phrasebook):
    """A phrasebook that knows one table's cards, or without `rules` the built-in ones."""

    def __init__(self, language: str, rules: Rules | None = None) -> None:
        super().__init__(language)
        self.rules = rules

    @property
    def content(self) -> Content:
        return builtin() if self.rules is None else self.rules.content

    @property
    def winning_vp(self) -> int:
        return WINNING_VP if self.rules is None else self.rules.winning_vp

    def card(self, card: str) -> Card:
        return self.content.every_card[card]

    def title(self, card: str) -> str:
        return self.translated(self.card(card).title) or spelling(card)

    def translated(self, text: Text) -> str:
        """Content may give a title in one language only."""
        by_language = {str(language): words for language, words in text.items()}
        return by_language.get(self.language) or next(iter(by_language.values()), "")

    def card_text(self, card: str) -> str:
        return card_text(self, self.card(card))

    def wording(self, card: Card) -> Wording:
        sheet = self.content.gods[card.god] if isinstance(card, Upgrade) else None
        return Wording(self, holder_of(card), sheet)

    def named_effect(self, spec: EffectSpec, card: Card | None = None) -> str:
        """One of a kind. Without a card, it is a god's own rule."""
        values = parameters(spec) | {"partners": _partners(self, spec, card)}
        if spec.name == "sacrifice-figures":
            values["count"] = spec.threshold
        if spec.name == "bodyguard":
            values["figures"] = [
                one for one in dict.fromkeys(spec.figures or ()) if one != spec.figure
            ]
            if not values["figures"]:
                return ""
        return self.say_fitting(f"effect.{spec.name}", values)

    def rulings(self, name: str) -> list[str]:
        """The details of a card that we had to decide ourselves."""
        card = self.card(name)
        own = [
            self.say(key, **parameters(effect) if isinstance(effect, EffectSpec) else {})
            for effect in effects_of(card)
            if self.has(key := f"ruling.{name}.{word_of(effect)}")
        ]
        shared = [self.say(f"ruling.{key}") for key, holds in _shared(name, card).items() if holds]
        return list(dict.fromkeys(own + shared))


def word_of(effect: EffectSpec | Sentence) -> str:
    """What an effect chiefly does, as one word: `teleport`, `draw`, `raise-dice`, `ban-hits`."""
    if isinstance(effect, EffectSpec):
        return effect.name
    return "-".join(filter(None, (effect.do, effect.number, effect.what)))


def parameters(spec: EffectSpec) -> Values:
    """As in the content, with repeats dropped and all three classes of figure made one word."""
    values: Values = {
        name: list(dict.fromkeys(value)) if isinstance(value, tuple) else value
        for name, value in spec.parameters.items()
    }
    return values | {"count": spec.amount, "figures": figure_nouns(spec.figures)}


def _partners(phrases: CardPhrasebook, spec: EffectSpec, card: Card | None) -> list[str]:
    """The titles of the god's other upgrades with the same effect."""
    if not isinstance(card, Upgrade):
        return []
    upgrades = phrases.content.upgrades["base"] if phrases.rules is None else phrases.rules.upgrades
    return [
        phrases.translated(other.title)
        for other in upgrades.values()
        if other.god == card.god and other.title != card.title
        if spec.name in map(word_of, other.effect)
    ]


def card_text(phrases: CardPhrasebook, card: Card) -> str:
    """What the card says: its owner's own words, if it has any in this language."""
    for language, text in card.text.items():
        if language == phrases.language:
            return _filled_in(phrases, card, text)
    return effect_text(phrases, card)


def effect_text(phrases: CardPhrasebook, card: Card) -> str:
    """What the engine does with the card."""
    sentences = [
        phrases.named_effect(one, card)
        if isinstance(one, EffectSpec)
        else phrases.wording(card).text(one)
        for one in sorted(effects_of(card), key=_comes_later)
        if not _does_nothing(one)
    ]
    return " ".join(_without_repeated_timing(list(filter(None, sentences)))) or phrases.say(
        "effect.none"
    )


def _comes_later(effect: EffectSpec | Sentence) -> bool:
    """What happens on revealing has no heading, and would seem to fall under the one before."""
    return not isinstance(effect, Sentence) or effect.when != "revealed"


def _does_nothing(effect: EffectSpec | Sentence) -> bool:
    """An effect given by name can be of no amount, or for no region."""
    if isinstance(effect, EffectSpec):
        return False
    return (effect.amount == 0 and effect.do != "set") or (
        effect.choose == 0 and not effect.regions
    )


def _without_repeated_timing(sentences: list[str]) -> list[str]:
    """Two effects in a row need only one "On play:"."""
    shortened, last = [], None
    for sentence in sentences:
        timing, _, rest = sentence.partition(": ")
        shortened.append(capitalised(rest) if rest and timing == last else sentence)
        last = timing
    return shortened


def _filled_in(phrases: CardPhrasebook, card: Card, text: str) -> str:
    """An owner's own text. Only plain `{parameter}`s are replaced; the rest stays as typed."""

    def word(match: re.Match[str]) -> str:
        older = (old for one in card.effect for old in format_1_form(one, holder_of(card)))
        for effect in chain(card.effect, older):
            value = effect.parts.get(match[1])
            if isinstance(value, int):
                return str(value)
            nouns = [f"{value}-region"] if match[1] == "where" else value
            nouns = nouns if isinstance(nouns, list) else [nouns]
            if all(phrases.has(f"noun.{noun}.name") for noun in nouns):
                return phrases.say("phrase.names", nouns=nouns)
        return match[0]

    return PLACEHOLDER.sub(word, text)


def _shared(name: str, card: Card) -> dict[str, bool]:
    """Rulings on whole decks. An assumption is no longer ours once an owner has changed it."""
    if isinstance(card, OldWorldCard):
        return {
            "short-supply": any(word_of(one).startswith("place-") for one in effects_of(card)),
            "comet": card.comet,
        }
    if isinstance(card, ChaosCard) and (assumed := builtin().cards.get(name)):
        known = assumed.set == "base" or assumed.god == "nurgle"
        return {"copies-assumed": not known and assumed.copies == card.copies}
    return {}
