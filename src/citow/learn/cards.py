"""Cards as players see them: one at a table, or a gallery of every card of some content.

A card's picture follows its effect, so a corrected card's fits too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal

from citow.content.ids import BASE_GODS, GODS, spelling, upgrade_id
from citow.content.model import Card, ChaosCard, Follower, OldWorldCard, Upgrade, is_reconstructed
from citow.content.named import effects_of
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.learn.rulebook import CARDS_RULED_ON, ruling
from citow.text import Speaker
from citow.text.cards import effect_text, word_of

_EFFECTS_BY_MOTIF: Final = {
    "banner": "raise-domination lower-domination gain-counters march cap-dice reveal-next",
    "bell": "raise-resistance make-populous",
    "bolt": "gain-power lose-power raise-power lower-power paired-power stray-dice roll",
    "book": "draw raise-draw lower-draw replace-card choose",
    "cauldron": "lower-resistance sacrifice-figures raise-corruption",
    "chains": "ban-summoning-out ban-leaving capture-figure control enthral block-space",
    "chalice": "gain-vp ban-battle raise-conquest",
    "comet": "ban-summoning-in banish-at-event score-peasants",
    "crown": "lower-own-cost raise-card-spaces lower-card-cost lower-summon-cost",
    "crystal": "store-power",
    "eye": "cancel mark-enemy ban-weight ban-playing",
    "flame": "battle keep-card raise-magic-symbols",
    "hand": "lower-defence sway-figures lose-vp",
    "horn": "ban-corruption place-figures free-pioneer set-summon-cost set-cost",
    "hourglass": "raise-card-cost remove-corruption take-back",
    "mask": "lower-corruption counter-with-figure",
    "moon": "raise-summon-cost hold-the-dead",
    "portal": "move-figures shift-figure flee-ruin",
    "rain": "raise-defence lower-dice lower-attack",
    "rat": "discard",
    "shield": "shield ban-hits bodyguard ban-fours set-defence",
    "ship": "remove-figures",
    "skull": "kill collect-skulls parting-hit",
    "swords": "raise-early-dice raise-dice raise-attack set-attack strike-first",
    "tentacles": "place-corruption",
    "throne": "dominate-by-attack set-weight",
}
_BY_EFFECT: Final = {
    effect: motif for motif, effects in _EFFECTS_BY_MOTIF.items() for effect in effects.split()
}
# Effects that only put tokens on the map, or take them off, are pictured by the token.
_BY_TOKEN: Final = {
    "event": "comet",
    "hero": "helm",
    "noble": "crown",
    "peasant": "village",
    "skaven": "rat",
    "warpstone": "crystal",
}


def is_cost_reconstructed(follower: Follower) -> bool:
    return follower.grade is not None and is_reconstructed(follower.grade)


def card_motif(card: str, rules: Rules) -> str:
    """The id of a symbol in the sprite sheet."""
    effects = effects_of(rules.content.every_card[card])
    named = [_BY_EFFECT[word] for word in map(word_of, effects) if word in _BY_EFFECT]
    tokens = [_BY_TOKEN[token] for one in effects for token in one.tokens or [one.token] if token]
    return "motif-" + [*named, *tokens, "wheel"][0]


@dataclass(frozen=True)
class CardFace:
    id: str
    rules: Rules
    speaker: Speaker

    @property
    def card(self) -> Card:
        return self.rules.content.every_card[self.id]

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

    @property
    def title(self) -> str:
        return self.speaker.title(self.id)

    @property
    def printed_title(self) -> str | None:
        """The English title on the players' own cards, where ours differs."""
        english = self.card.title.get("en", self.title)
        return None if english == self.title else english

    @property
    def text(self) -> str:
        return self.speaker.card_text(self.id)

    @property
    def engine_text(self) -> str | None:
        """What the engine does, where `text` is in the words of the set's owner."""
        if self.speaker.language not in self.card.text:
            return None
        return effect_text(self.speaker, self.card)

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


@dataclass(frozen=True)
class GalleryCard(CardFace):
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
