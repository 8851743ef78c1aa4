"""The source of dice and shuffles."""

import secrets
from collections.abc import Iterable
from hashlib import blake2b
from typing import Final, TypeVar

T = TypeVar("T")

# Copying this is quicker than making a new one.
_BLANK_HASH: Final = blake2b(digest_size=7)


class Chance:
    """Scripted dice first, then a hash of a key and a counter.

    It copies in no time, gives the same numbers on every Python version, and with a secret
    key nobody can work out the next die from the last ones.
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

    def _digest(self) -> bytes:
        self.used += 1
        hashed = _BLANK_HASH.copy()
        hashed.update(f"{self.key}/{self.used}".encode())
        return hashed.digest()

    def number(self) -> int:
        return int.from_bytes(self._digest(), "big")

    def die(self) -> int:
        if self.script:
            face, self.script = self.script[0], self.script[1:]
            return face
        return self.number() % 6 + 1

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        return tuple(sorted(items, key=lambda _: self._digest()))
