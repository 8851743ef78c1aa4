"""The odds of a battle, found by letting the engine fight it; see docs/referee.md."""

from functools import lru_cache
from typing import Final, NamedTuple

from citow.analysis.odds.battle import Field, Odds, Side, side_of
from citow.analysis.odds.methods import Scales, Unweighable, sample
from citow.content.ids import spelling
from citow.engine.constants import ALL_REGIONS, Region
from citow.engine.state import State

__all__ = ["Odds", "Side", "all_odds", "battle_odds"]


class Effort(NamedTuple):
    """The most work for one region."""

    branches: int
    samples: int
    weighs_choices: bool = False


# Few samples would be rough, so the quick form weighs the assumed choices wherever it can.
QUICK: Final = Effort(branches=250, samples=150, weighs_choices=True)
THOROUGH: Final = Effort(branches=20_000, samples=5000)


def battle_odds(state: State, region: Region, quick: bool = False) -> Odds | None:
    """The region's battle, fought afresh as things stand. None if no die would be rolled."""
    return _reckon(Field(state, region), QUICK if quick else THOROUGH, 0)


def all_odds(state: State, effort: Effort = THOROUGH, seed: int = 0) -> list[Odds]:
    found = (_reckon(Field(state, region), effort, seed) for region in ALL_REGIONS)
    return [odds for odds in found if odds]


@lru_cache(maxsize=512)
def _reckon(field: Field, effort: Effort, seed: int) -> Odds | None:
    scales = Scales(field, effort.branches, effort.weighs_choices)
    try:
        means, samples, choices = scales.weigh(), 0, scales.choices
    except Unweighable:
        # A battle too big to weigh is taken to have choices in it.
        samples, choices = effort.samples, True
        means = sample(field, samples, seed, scales.acted)
    rolling = {god for fact, god, _ in means if fact == "dice"}
    if not rolling:
        return None
    sides = [side_of(means, god) for god in field.gods if god in rolling | field.present]
    return Odds(
        field.region,
        tuple(sides),
        choices,
        samples,
        seed,
        tuple(sorted(scales.acted, key=spelling)),
    )
