"""What cards, upgrades and the gods' dial conditions do: one small class for each effect.

Content names an effect and gives its numbers, so cards that do the same kind of thing share
one. A class's docstring says what it does, with its parameters in backticks.
"""

from functools import lru_cache
from typing import Final

from citow.content import Content
from citow.engine.constants import God
from citow.engine.effect import Effect
from citow.engine.effects import (
    battle,
    corruption,
    dial_conditions,
    domination,
    old_world_reveal,
    old_world_track,
    pieces,
    power,
    summoning,
)
from citow.engine.options import Options
from citow.engine.rules import Rules
from citow.engine.steps import descendants

__all__ = [
    "EFFECTS",
    "battle",
    "corruption",
    "dial_conditions",
    "domination",
    "old_world_reveal",
    "old_world_track",
    "pieces",
    "power",
    "rules_for",
    "summoning",
]


EFFECTS: Final = {kind.name: kind for kind in descendants(Effect) if kind.name}


@lru_cache(maxsize=256)
def rules_for(content: Content, gods: tuple[God, ...], options: Options) -> Rules:
    return Rules(content, gods, options, EFFECTS)
