"""Effects filed by the hooks that they use, so that the rules ask only those that may answer."""

from typing import Final

from citow.engine.constants import NOBODY
from citow.engine.effect import HOOKS, Effect
from citow.engine.figures import plain

Hook = int

BY_NAME: Final[dict[str, Hook]] = {name: number for number, name in enumerate(HOOKS)}

ON_PLAY: Final = BY_NAME["on_play"]
AFTER_EARLY_DICE: Final = BY_NAME["after_early_dice"]
AFTER_FIRST_BATTLE: Final = BY_NAME["after_first_battle"]
BEFORE_DOMINATION: Final = BY_NAME["before_domination"]
BEFORE_RUIN_CHECK: Final = BY_NAME["before_ruin_check"]
ON_SUMMON: Final = BY_NAME["on_summon"]
ON_KILL: Final = BY_NAME["on_kill"]
ON_CORRUPTION: Final = BY_NAME["on_corruption"]
EXTRA_POWER: Final = BY_NAME["extra_power"]
EXTRA_CARDS: Final = BY_NAME["extra_cards"]
EXTRA_SPACES: Final = BY_NAME["extra_spaces"]
EXTRA_SUMMON_COST: Final = BY_NAME["extra_summon_cost"]
EXTRA_CARD_COST: Final = BY_NAME["extra_card_cost"]
OWN_DISCOUNT: Final = BY_NAME["own_discount"]
EXTRA_EARLY_DICE: Final = BY_NAME["extra_early_dice"]
EXTRA_DICE: Final = BY_NAME["extra_dice"]
EXTRA_DEFENCE: Final = BY_NAME["extra_defence"]
EXTRA_DOMINATION: Final = BY_NAME["extra_domination"]
EXTRA_RESISTANCE: Final = BY_NAME["extra_resistance"]
EXTRA_SYMBOLS: Final = BY_NAME["extra_symbols"]
STAT: Final = BY_NAME["stat"]
WEIGHT: Final = BY_NAME["weight"]
DICE_ALLOWED: Final = BY_NAME["dice_allowed"]
CORRUPTION_DUE: Final = BY_NAME["corruption_due"]
CANCELS: Final = BY_NAME["cancels"]
DISCOUNTS: Final = BY_NAME["discounts"]
MAY_REPLACE_CARD: Final = BY_NAME["may_replace_card"]
STRIKES_FIRST: Final = BY_NAME["strikes_first"]
IGNORES_FOURS: Final = BY_NAME["ignores_fours"]
GUARDS: Final = BY_NAME["guards"]
TAKES_THE_DEAD: Final = BY_NAME["takes_the_dead"]
BANS_LEAVING: Final = BY_NAME["bans_leaving"]
BANS_ARRIVING: Final = BY_NAME["bans_arriving"]
BANS_BATTLE: Final = BY_NAME["bans_battle"]
BANS_HITS: Final = BY_NAME["bans_hits"]
BANS_WEIGHT: Final = BY_NAME["bans_weight"]
BANS_CORRUPTION: Final = BY_NAME["bans_corruption"]


_OVERRIDDEN: Final[dict[type[Effect], tuple[int, ...]]] = {}


def _hooks_of(kind: type[Effect]) -> tuple[int, ...]:
    if kind not in _OVERRIDDEN:
        _OVERRIDDEN[kind] = tuple(
            number
            for number, hook in enumerate(HOOKS)
            if getattr(kind, hook) is not getattr(Effect, hook)
        )
    return _OVERRIDDEN[kind]


class EffectIndex:
    def __init__(self, effects: list[Effect]) -> None:
        filed: list[tuple[Effect, ...]] = [()] * len(HOOKS)
        used = upgraded = 0
        for effect in effects:
            if effect.names_figure and effect.god != NOBODY:
                upgraded |= plain(effect.god, effect.kind).follower
            for hook in _hooks_of(type(effect)):
                filed[hook] += (effect,)
                used |= 1 << hook
        self.effects: Final = tuple(filed)  # by hook number, in the order given
        self.used: Final = used  # a bit for each hook
        self.upgraded: Final = upgraded  # the bit of each follower that an effect is about


NO_EFFECTS: Final = EffectIndex([])
