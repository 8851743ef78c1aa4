"""What cards, upgrades and the gods' dial conditions do.

Nearly every card is a sentence: `facts.py` has its conditions, `triggers.py` its timing and its
reach, `actions.py` its verbs, and `lasting.py` what holds for as long as the card is in play. The
few that are one of a kind have a class each, built on `named.py`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Final

from citow.content import Content
from citow.content.model import EffectSpec
from citow.content.named import spelt_out
from citow.content.sentences import Sentence
from citow.engine.constants import God
from citow.engine.effect import Effect, Source
from citow.engine.effects import dial_conditions, unique_cards, unique_old_world, unique_upgrades
from citow.engine.effects.actions import PlaceEither
from citow.engine.effects.lasting import lasting
from citow.engine.effects.named import Named
from citow.engine.effects.triggers import Triggered
from citow.engine.options import Options
from citow.engine.rules import Rules
from citow.engine.steps import descendants

__all__ = [
    "UNIQUE",
    "dial_conditions",
    "rules_for",
    "unique_cards",
    "unique_old_world",
    "unique_upgrades",
]

UNIQUE: Final = {kind.name: kind for kind in descendants(Named) if kind.name}
VERBS: Final = {verb: kind for kind in descendants(Triggered) for verb in kind.verbs}


def build(specs: Sequence[EffectSpec | Sentence], source: Source) -> list[Effect]:
    """An effect's index is its place on the card. Those within it are numbered after the last."""
    effects: list[Effect] = []
    spare = count(len(specs))
    for index, spec in enumerate(specs):
        for at, one in enumerate(spelt_out(spec, source.holder)):
            number = next(spare) if at else index
            if isinstance(one, EffectSpec):
                effects.append(UNIQUE[one.name](one, source, number))
            elif one.when is None:
                effects.append(lasting(one, source, number))
            elif at:  # a name is one step in saved games, however many sentences it stands for
                effects[-1].within.append(_triggered(one, one.when, source, number, spare))
            else:
                effects.append(_triggered(one, one.when, source, number, spare))
    return effects


def _triggered(
    sentence: Sentence, when: str, source: Source, index: int, spare: Iterator[int]
) -> Triggered:
    kind = PlaceEither if sentence.or_regions else VERBS[sentence.do]
    clauses = [_triggered(one, when, source, next(spare), spare) for one in sentence.clauses]
    return kind(sentence, source, index, when, clauses)


@lru_cache(maxsize=256)
def rules_for(
    content: Content, gods: tuple[God, ...], options: Options, by_hand: tuple[str, ...] = ()
) -> Rules:
    return Rules(content, gods, options, build, by_hand)
