"""How one god's weights differ from `normal`'s: for its own standing, and for its rivals'."""

from typing import Final

from citow.bots.weights import WEIGHTS, Weights, default_weights
from citow.engine.names import God

# Each trait scales the weights of these features.
_OWN: Final[dict[str, tuple[str, ...]]] = {
    "vp": ("vp", "vp_race"),
    "dial": ("dial", "dial_race"),
    "victory": ("vp_victory", "dial_victory"),
    "power": ("power",),
    "exposure": ("exposure",),
    "reach": ("reach",),
    "claims": ("claims",),
    "holdings": ("holdings",),
    "counters": ("counters",),
    "army": ("army",),
    "cards": ("cards",),
    "upgrades": ("upgrades",),
}
_RIVALS: Final[dict[str, tuple[str, ...]]] = {
    "rivals_vp": ("vp", "vp_race", "claims", "holdings"),
    "rivals_dial": ("dial", "dial_race", "counters", "upgrades"),
    "rivals_victory": ("vp_victory", "dial_victory"),
    "rivals_army": ("army",),
}
TRAITS: Final = (*_OWN, *_RIVALS)

Taste = dict[str, float]  # a factor for each trait


def weights_for(god: God, taste: Taste) -> Weights:
    weights, names = default_weights(), list(WEIGHTS)
    for one, row in enumerate(weights):
        for trait, features in (_OWN if one == god else _RIVALS).items():
            for feature in features:
                row[names.index(feature)] *= taste[trait]
    return weights
