"""What is wrong with typed data, and where."""

from itertools import pairwise
from typing import Final

# The keys that lead to a value. A number is a position in a list, from 0.
Place = tuple[str | int, ...]

LONGEST_QUOTE: Final = 60


class Mistake(ValueError):
    """The public functions turn this into a PositionError or a ContentError."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(f"{written(place)}: {problem}" if place else problem)


def written(place: Place) -> str:
    """Such as `kislev.cards (item 2)`. The steps of a dial have numbers of their own."""
    parts = [
        f" (item {key + 1})" if isinstance(key, int) and within != "dial" else f".{key}"
        for within, key in pairwise(("", *place))
    ]
    return "".join(parts).removeprefix(".")


def quoted(value: object) -> str:
    """A value for use in a message: short, and on one line."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**LONGEST_QUOTE:
        return "a huge number"
    text = "null" if value is None else repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
