"""Cards as players see them: one at a table, or a gallery of every card of some content.

A card's picture follows its effect, so a corrected card's fits too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal

from citow.content.ids import BASE_GODS, GODS, spelling, upgrade_id
from citow.content.model import Card, ChaosCard, OldWorldCard, Upgrade, is_reconstructed
from citow.engine.rules import Rules
from citow.engine.set_up import table_rules
from citow.learn.rulebook import CARDS_RULED_ON, ruling
from citow.text import Speaker

_EFFECTS_BY_MOTIF: Final = {
    "banner": "outnumbering-domination domination-per-token follower-stats next-card reinforce"
    " counter-for-domination march cap-dice",
    "bell": "add-token resistance-per-token lynch",
    "bolt": "sap-power drain-power extra-power paired-power power-per-token-region stray-dice",
    "book": "draw-cards extra-cards draw-per-kill discard-in-regions replace-card",
    "cauldron": "lower-resistance sacrifice-figures more-corruption corruption-on-summon",
    "chains": "hold-figures capture-figure control-figure enthral block-space",
    "chalice": "corruption-per-kill vp-for-domination cleanse-events ban-battle vp-per-ruin",
    "comet": "ban-summons banish-at-event score-peasants",
    "crown": "discount-in-corruption corruption-with-token vp-per-token-dominated third-space",
    "crystal": "pull-token store-power carry-token token-on-summon draw-near-token",
    "eye": "cancel-cards mark-enemy ignore-enemy-figures purge-leader domination-per-corruption",
    "flame": "extra-battle stay-after-kill stay-after-corruption magic-symbols"
    " domination-per-magic vp-for-bloody-domination",
    "hand": "weaken-enemies steal-corruption drag-enemies move-token sway-figures"
    " recruit-after-kill",
    "horn": "ban-corruption battle-now summon-twin free-pioneer free-summon-to-card",
    "hourglass": "surcharge-cards remove-corruption recover-card",
    "mask": "stop-cultists counter-with-figure swap-before-heroes",
    "moon": "surcharge-summons hold-the-dead corruption-for-domination",
    "portal": "fetch-figures teleport shift-figure surcharge-magic cheap-move flee-ruin",
    "rain": "toughen-figures fewer-enemy-dice corruption-on-death",
    "rat": "force-discard spawn-figures",
    "shield": "shield-figure outnumbering-defence ban-hits bodyguard ignore-fours less-corruption",
    "ship": "raid-events clear-token-from-events",
    "skull": "kill-per-corruption collect-skulls corruption-after-death vp-per-kill parting-hit"
    " corruption-on-kill",
    "swords": "early-dice strike-first",
    "tentacles": "add-corruption spread-corruption replace-enemy corruption-after-ruin",
    "throne": "attack-dominates",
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


def card_motif(card: str, rules: Rules) -> str:
    """The id of a symbol in the sprite sheet."""
    effects = rules.cards[card].effect
    named = [_BY_EFFECT[effect.name] for effect in effects if effect.name in _BY_EFFECT]
    tokens = [_BY_TOKEN[effect.token] for effect in effects if effect.token]
    return "motif-" + [*named, *tokens, "wheel"][0]


@dataclass(frozen=True)
class CardFace:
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
