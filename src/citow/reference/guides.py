"""What the guide to a god shows beside its advice."""

from typing import Final

from citow.content.model import God

STEPS_A_ROUND_AT_MOST: Final = 2

# By their `Exhibit.key`: the cards that matter most to the advice, for each set.
KEY_CARDS: Final = {
    "khorne": {
        "base": ("blood-frenzy", "reborn-in-blood", "base/bloodletters"),
        "morrslieb": ("rampage", "hate", "skulltaker", "morrslieb/bloodletters"),
    },
    "nurgle": {
        "base": ("rain-of-pus", "influenza", "base/provender-of-ruin"),
        "morrslieb": ("creeping-death", "festering-fever", "choking-stench"),
    },
    "tzeentch": {
        "base": ("teleport", "changer-of-ways", "warp-shield"),
        "morrslieb": ("warpstorm", "convocation", "morrslieb/horrors"),
    },
    "slaanesh": {
        "base": ("dark-influence", "field-of-ecstasy", "base/seductresses"),
        "morrslieb": ("ascension-to-power", "pleasure-shield", "morrslieb/keeper-of-secrets"),
    },
    "horned-rat": {
        "base": ("grey-seer", "skitterleap", "verminous-horde"),
        "morrslieb": (),
    },
}


def pace(sheet: God) -> dict[str, int]:
    """The steps to a dial's victory, and the fewest rounds in which they can be turned (E5)."""
    steps = len(sheet.dial) - 1
    return {"steps": steps, "rounds": -(-steps // STEPS_A_ROUND_AT_MOST)}
