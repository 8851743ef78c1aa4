"""The points at which the rules consult effects, and effects filed by those that they use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from citow.engine.effect import Effect

Hook = int

BY_NAME: Final[dict[str, Hook]] = {}


def _hook(name: str) -> Hook:
    return BY_NAME.setdefault(name, len(BY_NAME))


# Moments, in the order of a round, for `Effect.fire`. Saved games hold their names. Effects due at
# one moment resolve one after another, each with all its questions (C0).
_MOMENTS: Final = (
    "on_reveal", "before_summoning", "on_play", "after_summoning", "before_battle_phase",
    "after_early_dice", "after_battle", "after_first_battle", "after_battle_phase",
    "before_domination", "after_domination", "before_ruin_check", "on_ruin", "on_clean_up",
    "before_heroes", "at_round_end", "after_ruin_scoring",
)  # fmt: skip
for _name in _MOMENTS:
    _hook(_name)
ON_PLAY: Final = BY_NAME["on_play"]
BEFORE_BATTLE_PHASE: Final = BY_NAME["before_battle_phase"]
AFTER_EARLY_DICE: Final = BY_NAME["after_early_dice"]
AFTER_FIRST_BATTLE: Final = BY_NAME["after_first_battle"]
BEFORE_DOMINATION: Final = BY_NAME["before_domination"]
BEFORE_RUIN_CHECK: Final = BY_NAME["before_ruin_check"]

# Each of these has a method of its own name.
ON_SUMMON: Final = _hook("on_summon")
ON_CARD: Final = _hook("on_card")
ON_KILL: Final = _hook("on_kill")
ON_CORRUPTION: Final = _hook("on_corruption")
STAT: Final = _hook("stat")
CANCELS: Final = _hook("cancels")
DISCOUNTS: Final = _hook("discounts")

# For `Effect.extra`.
EXTRA_POWER: Final = _hook("extra_power")
EXTRA_CARDS: Final = _hook("extra_cards")
EXTRA_SPACES: Final = _hook("extra_spaces")
OWN_DISCOUNT: Final = _hook("own_discount")
EXTRA_EARLY_DICE: Final = _hook("extra_early_dice")
EXTRA_DICE: Final = _hook("extra_dice")
EXTRA_DOMINATION: Final = _hook("extra_domination")
EXTRA_RESISTANCE: Final = _hook("extra_resistance")
EXTRA_PAY: Final = _hook("extra_pay")
EXTRA_SYMBOLS: Final = _hook("extra_symbols")
# For `extra_for_figure` and `extra_for_card`.
EXTRA_SUMMON_COST: Final = _hook("extra_summon_cost")
EXTRA_ATTACK: Final = _hook("extra_attack")
EXTRA_DEFENCE: Final = _hook("extra_defence")
EXTRA_CARD_COST: Final = _hook("extra_card_cost")
# For `changed`.
DICE_ALLOWED: Final = _hook("dice_allowed")  # in a whole battle
CORRUPTION_DUE: Final = _hook("corruption_due")

# For `applies`.
BANS_BATTLE: Final = _hook("bans_battle")
BANS_CORRUPTION: Final = _hook("bans_corruption")
POPULOUS: Final = _hook("populous")
MAY_REPLACE_CARD: Final = _hook("may_replace_card")
# For `applies_to_figure` and `applies_to_card`.
BANS_ARRIVING: Final = _hook("bans_arriving")
BANS_LEAVING: Final = _hook("bans_leaving")  # by a summon, or by a card that lies there
BANS_MOVING: Final = _hook("bans_moving")  # to another region by any means
BANS_HITS: Final = _hook("bans_hits")
BANS_WEIGHT: Final = _hook("bans_weight")
WEIGHT: Final = _hook("weight")  # it counts its attack for domination
STRIKES_FIRST: Final = _hook("strikes_first")
IGNORES_FOURS: Final = _hook("ignores_fours")
GUARDS: Final = _hook("guards")  # another figure must be killed before this one
BANS_CARD: Final = _hook("bans_card")

TAKES_THE_DEAD: Final = _hook("takes_the_dead")  # using it is all that counts


class EffectIndex:
    def __init__(self, effects: list[Effect]) -> None:
        filed: list[tuple[Effect, ...]] = [()] * len(BY_NAME)
        used = upgraded = 0
        for effect in effects:
            upgraded |= effect.followers
            for hook in effect.hooks:
                filed[hook] += (effect,)
                used |= 1 << hook
        self.effects: Final = tuple(filed)  # by hook number, in the order given
        self.used: Final = used  # a bit for each hook
        self.upgraded: Final = upgraded  # the bit of each follower that an effect is about


NO_EFFECTS: Final = EffectIndex([])
