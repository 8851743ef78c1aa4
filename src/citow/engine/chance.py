"""The source of dice and shuffles."""

import secrets
from collections.abc import Iterable
from hashlib import blake2b
from typing import Final, TypeVar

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
