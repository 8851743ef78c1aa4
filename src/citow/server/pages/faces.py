"""What is printed on a card. Its picture follows its effect, so a corrected card's fits too."""

from typing import Final

from citow.content.model import ChaosCard, OldWorldCard
from citow.engine.rules import Rules
from citow.learn.cards import ShownCard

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


class CardFace(ShownCard):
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
