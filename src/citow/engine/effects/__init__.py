"""What cards, upgrades and the gods' dial conditions do: one small class for each effect.

Content names an effect and gives its numbers, so cards that do the same kind of thing share
one. A class's docstring says what it does, with its parameters in backticks.
"""

from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from citow.content import Content
from citow.engine.constants import God
from citow.engine.effect import Effect
from citow.engine.options import Options
from citow.engine.rules import Rules
from citow.engine.steps import descendants

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


EFFECTS: Final = {kind.name: kind for kind in descendants(Effect) if kind.name}


@lru_cache(maxsize=256)
def rules_for(content: Content, gods: tuple[God, ...], options: Options) -> Rules:
    return Rules(content, gods, options, EFFECTS)
