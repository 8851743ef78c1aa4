"""The source of dice and shuffles, what a die's faces do in battle (B4), and their odds."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import Final, NamedTuple, TypeVar

T = TypeVar("T")

# Bound once, since compiled code would look each up by name for every die.
_new_hash: Final = blake2b(digest_size=7).copy
_update: Final = blake2b.update
_digest: Final = blake2b.digest
_from_bytes: Final = int.from_bytes


class Chance:
    """Scripted dice first, then a hash of a key and a counter.

    It copies in no time, gives the same numbers on every Python version, and with a secret
    key, past rolls tell nothing about the coming ones.
    """

    def __init__(self, key: str, used: int = 0, script: tuple[int, ...] = ()) -> None:
        self.key = key
        self.used = used
        self.script = script

    @staticmethod
    def seeded(seed: int | None, script: tuple[int, ...] = ()) -> "Chance":
        return Chance(secrets.token_hex(16) if seed is None else str(seed), 0, script)

    def copy(self) -> "Chance":
        return Chance(self.key, self.used, self.script)

    def _next(self) -> bytes:
        self.used += 1
        hashed = _new_hash()
        _update(hashed, f"{self.key}/{self.used}".encode())
        return _digest(hashed)

    def number(self) -> int:
        return _from_bytes(self._next())

    def die(self) -> int:
        if self.script:
            face, self.script = self.script[0], self.script[1:]
            return face
        return self.number() % 6 + 1

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        unshuffled = list(items)
        keys = [self._next() for _ in unshuffled]
        return tuple([unshuffled[at] for at in sorted(range(len(keys)), key=keys.__getitem__)])


class ToldChance(Chance):
    """At a real table, whose dice and Old World cards are asked for; see `table_questions.py`.

    Its own numbers serve `auto`, and the decks of the gods that citow deals to.
    """

    def __init__(self, key: str, used: int = 0, script: tuple[int, ...] = ()) -> None:
        super().__init__(key, used, script)
        # Hits and fours in place of the next roll, which follows at once, so they are never saved.
        self.counted: tuple[int, int] | None = None

    def copy(self) -> Chance:
        return ToldChance(self.key, self.used, self.script)


LOWEST_HIT: Final = 4
FACES: Final[tuple[int, ...]] = (1, 2, 3, 4, 5, 6)


def is_hit(face: int) -> bool:
    return face >= LOWEST_HIT


def is_four(face: int) -> bool:
    """Some figures ignore these hits, so they are counted apart."""
    return face == LOWEST_HIT


def adds_a_die(face: int, exploding: bool) -> bool:
    return exploding and face == 6


def dice_left(dice: int, faces: tuple[int, ...], exploding: bool) -> int:
    """How many must still be rolled, after these faces."""
    for face in faces:
        if dice:
            dice += adds_a_die(face, exploding) - 1
    return dice


def mean_hits(exploding: bool) -> float:
    """Of one die. Each that it adds is worth as much again, which sums as a geometric series."""
    hits = sum([is_hit(face) for face in FACES])
    return hits / (len(FACES) - sum([adds_a_die(face, exploding) for face in FACES]))


class Throw(NamedTuple):
    """All the rolls with one result."""

    chance: float
    hits: int  # without the fours, where those are counted apart
    fours: int
    faces: tuple[int, ...]  # one such roll, up to its last hit


@lru_cache(maxsize=1024)
def throws(dice: int, enough: int, exploding: bool, fours_apart: bool) -> tuple[Throw, ...]:
    """Rolls of `enough` hits or more are one throw, so the endless run of sixes is all counted."""
    found: dict[tuple[int, int], Throw] = {}
    rolling = {(dice, 0, 0): Throw(1.0, 0, 0, ())}
    while rolling:
        before, rolling = rolling, {}
        for (left, _, _), (chance, hits, fours, faces) in before.items():
            if not left or hits >= enough:
                fours = fours if hits < enough else 0
                known = found.get((hits, fours), Throw(0.0, hits, fours, faces))
                found[hits, fours] = known._replace(chance=known.chance + chance)
                continue
            for face in FACES:
                four = fours_apart and is_four(face)
                hit = is_hit(face) and not four
                key = (left - 1 + adds_a_die(face, exploding), hits + hit, fours + four)
                known = rolling.get(key, Throw(0.0, key[1], key[2], (*faces, face)))
                rolling[key] = known._replace(chance=known.chance + chance / len(FACES))
    return tuple(found.values())
