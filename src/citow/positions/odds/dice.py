"""The ways that a handful of dice can fall. What each face does is learnt from the engine."""

from collections import defaultdict
from functools import lru_cache
from typing import Final, NamedTuple

from citow.engine.chance import Chance
from citow.engine.names import NOBODY
from citow.engine.phases.battle import roll
from citow.engine.rules import Rules
from citow.engine.state import Battle, State
from citow.positions.stepping import MISS

FACES: Final = range(1, 7)


class Face(NamedTuple):
    hits: int
    fours: int  # hits that some figures ignore, counted apart
    more_dice: int


Die = tuple[Face, ...]


class Throw(NamedTuple):
    """All the rolls with one result: their chance, and one of them, up to its last hit."""

    chance: float
    faces: tuple[int, ...]


@lru_cache(maxsize=64)
def die_of(rules: Rules, fours_matter: bool) -> Die:
    def tried(face: int) -> Face:
        state = State(rules, Chance("", 0, (face, MISS)))
        state.battle = battle = Battle(0, ())
        roll(state, NOBODY, 1, early=False)
        fours = battle.fours[NOBODY] if fours_matter else 0
        return Face(battle.hits[NOBODY] - fours, fours, 1 - len(state.chance.script))

    return tuple(tried(face) for face in FACES)


def mean_hits(die: Die) -> float:
    """Each die that a face adds is worth as much again, which sums as a geometric series."""
    hits = sum(face.hits + face.fours for face in die)
    return hits / (len(die) - sum(face.more_dice for face in die))


@lru_cache(maxsize=1024)
def throws(die: Die, dice: int, enough: int) -> tuple[Throw, ...]:
    """Rolls of `enough` hits or more are one throw, so the endless run of sixes is all counted."""
    shown = dict(zip(die, FACES, strict=True))
    chances: defaultdict[tuple[int, int], float] = defaultdict(float)
    examples: dict[tuple[int, int], tuple[int, ...]] = {}
    rolling = {(dice, 0, 0): Throw(1.0, ())}
    while rolling:
        before, rolling = rolling, {}
        for (left, hits, fours), (chance, faces) in before.items():
            if not left or hits >= enough:
                result = (hits, fours if hits < enough else 0)
                chances[result] += chance
                examples.setdefault(result, faces)
                continue
            for face in die:
                key = (left - 1 + face.more_dice, hits + face.hits, fours + face.fours)
                so_far = rolling.get(key, Throw(0.0, (*faces, shown[face])))
                rolling[key] = Throw(so_far.chance + chance / len(die), so_far.faces)
    return tuple(Throw(chances[result], faces) for result, faces in examples.items())
