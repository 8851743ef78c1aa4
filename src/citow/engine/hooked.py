"""Effects filed by the hooks that they use, so that the rules ask only those that may answer."""

from typing import Final

from citow.engine.effect import HOOKS, Effect
from citow.engine.figures import plain
from citow.engine.names import NOBODY

_OVERRIDDEN: Final[dict[type[Effect], tuple[int, ...]]] = {}


def _hooks_of(kind: type[Effect]) -> tuple[int, ...]:
    if kind not in _OVERRIDDEN:
        _OVERRIDDEN[kind] = tuple(
            number
            for number, hook in enumerate(HOOKS)
            if getattr(kind, hook) is not getattr(Effect, hook)
        )
    return _OVERRIDDEN[kind]


class Hooked:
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


NO_EFFECTS: Final = Hooked([])
