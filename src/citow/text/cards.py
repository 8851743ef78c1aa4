"""A card's title, its text as written from its effects, and our own rulings on it."""

import re
from collections.abc import Iterator
from typing import Any, Final

from citow.content import Content, builtin
from citow.content.ids import GODS, KINDS, REGIONS, spelling
from citow.content.model import Card, ChaosCard, EffectSpec, OldWorldCard, Text, Upgrade
from citow.engine.rules import Rules
from citow.text.phrasebook import Phrasebook, capitalised

FOLLOWER_STATS: Final = ("cost", "attack", "defence", "domination")
# With no more than this many regions left out, a card names those instead.
FEW_REGIONS: Final = 2

Values = dict[str, Any]

PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")
PLACING: Final = ("place-tokens", "place-either", "place-near-token")


class CardPhrasebook(Phrasebook):
    """A phrasebook that knows one table's cards, or without `rules` the built-in ones."""

    def __init__(self, language: str, rules: Rules | None = None) -> None:
        super().__init__(language)
        self.rules = rules

    @property
    def content(self) -> Content:
        return builtin() if self.rules is None else self.rules.content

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

    def effect_sentences(self, spec: EffectSpec, card: Card | None = None) -> list[str]:
        """Without a card, the effect is a god's own rule."""
        values = parameters(spec) | _about_holder(self, spec, card)
        parts = _parts(spec, values)
        return [self.say_fitting(f"effect.{key}", values | more) for key, more in parts]

    def rulings(self, name: str) -> list[str]:
        """The details of a card that we had to decide ourselves."""
        card = self.card(name)
        own = [
            self.say(key, **parameters(spec))
            for spec in card.effect
            if self.has(key := f"ruling.{name}.{spec.name}")
        ]
        shared = [self.say(f"ruling.{key}") for key, holds in _shared(name, card).items() if holds]
        return list(dict.fromkeys(own + shared))


def parameters(spec: EffectSpec) -> Values:
    """As in the content, with repeats dropped and all three classes of figure made one word."""
    values: Values = {
        name: list(dict.fromkeys(value)) if isinstance(value, tuple) else value
        for name, value in spec.parameters.items()
    }
    if len(values.get("figures", ())) == len(KINDS):
        values["figures"] = ["figure"]
    return values | {"count": spec.amount}


def _about_holder(phrases: CardPhrasebook, spec: EffectSpec, card: Card | None) -> Values:
    if not isinstance(card, Upgrade):
        return {"old-world": isinstance(card, OldWorldCard)}
    sheet = phrases.content.gods[card.god]
    upgrades = phrases.content.upgrades["base"] if phrases.rules is None else phrases.rules.upgrades
    return {
        "upgrade": True,
        "lone": spec.figure is not None and sheet.follower(spec.figure).count == 1,
        "hand": sheet.draw.refill and sheet.draw.cards + (spec.amount or 0),
        "partners": [
            phrases.translated(other.title)
            for other in upgrades.values()
            if other.god == card.god and other.title != card.title
            if any(effect.name == spec.name for effect in other.effect)
        ],
    }


def _parts(spec: EffectSpec, values: Values) -> Iterator[tuple[str, Values]]:
    """The key of each sentence, with any values of its own. What can do nothing has none."""
    match spec.name:
        case "follower-stats":
            for stat in FOLLOWER_STATS:
                if stat in values:
                    yield f"follower-stats.{stat}", {"count": 1 if values["lone"] else 2}
        case "place-tokens":
            yield from _placements(spec, values.get("regions", []))
        case "fetch-figures" | "drag-enemies":
            where = spec.where if spec.where in ("adjacent", "populous", "warpstone") else "other"
            everyone = values["amount"] >= len(GODS) - 1 and not spec.optional
            yield spec.name, {"where": f"{where}-region", "everyone": everyone}
        case "sacrifice-figures":
            yield spec.name, {"count": spec.threshold}
        case "bodyguard":
            guarded = [kind for kind in dict.fromkeys(spec.figures or ()) if kind != spec.figure]
            if guarded:
                yield spec.name, {"figures": guarded}
        case _:
            yield spec.name, {}


def _placements(spec: EffectSpec, named: list[str]) -> Iterator[tuple[str, Values]]:
    others = [region for region in REGIONS if region not in named]
    if named:
        excepted = others if len(others) <= FEW_REGIONS else []
        facts = {"several": len(named) > 1, "everywhere": not others, "excepted": excepted}
        yield "place-tokens.named", facts
    if spec.choose and others:
        values = {"count": spec.choose, "where": f"{spec.where or 'anywhere'}-region"}
        if spec.where != "adjacent":
            yield "place-tokens.more" if named else "place-tokens.chosen", values
        elif named:
            yield "place-tokens.beside", values


def card_text(phrases: CardPhrasebook, card: Card) -> str:
    for language, text in card.text.items():
        if language == phrases.language:
            return _filled_in(phrases, card, text)
    sentences = [line for spec in card.effect for line in phrases.effect_sentences(spec, card)]
    return " ".join(_without_repeated_timing(sentences)) or phrases.say("effect.none")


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
        for spec in card.effect:
            value = spec.parameters.get(match[1])
            if isinstance(value, int):
                return str(value)
            if value is not None:
                nouns = f"{value}-region" if match[1] == "where" else value
                return phrases.say("phrase.names", nouns=nouns)
        return match[0]

    return PLACEHOLDER.sub(word, text)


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
