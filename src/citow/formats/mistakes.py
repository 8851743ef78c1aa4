"""What is wrong with typed data, and where."""

from collections.abc import Callable
from itertools import pairwise
from typing import Final

from citow.text.phrasebook import Phrasebook

# The keys that lead to a value. A number is a position in a list, from 0.
Place = tuple[str | int, ...]

LONGEST_QUOTE: Final = 60
# The values of a problem that are ids, which a page shows as names.
NAMED: Final = ("god", "gods", "region", "phase", "due", "then", "card", "other")


class Problem:
    """A message under `mistake.` in the catalogues, yet to be put in the reader's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        return self.worded(Phrasebook("en"))

    def worded(self, phrases: Phrasebook, name: Callable[[str], str] = str) -> str:
        def shown(field: str, value: object) -> object:
            if isinstance(value, Problem):
                return value.worded(phrases)
            if field not in NAMED:
                return value
            return [name(one) for one in value] if isinstance(value, tuple) else name(str(value))

        values = {field: shown(field, value) for field, value in self.values.items()}
        return phrases.say(f"mistake.{self.key}", **values)


class Mistake(ValueError):
    """The public functions turn this into a PositionError or a ContentError."""

    def __init__(self, place: Place, *problems: Problem | str) -> None:
        self.place, self.problems = place, [one for one in problems if one]
        text = " ".join(map(str, self.problems))
        super().__init__(f"{written(place)}: {text}" if place else text)


def written(place: Place) -> str:
    """Such as `kislev.cards (item 2)`. The steps of a dial have numbers of their own."""
    parts = [
        f" (item {key + 1})" if isinstance(key, int) and within != "dial" else f".{key}"
        for within, key in pairwise(("", *place))
    ]
    return "".join(parts).removeprefix(".")


def quoted(value: object) -> Problem | str:
    """A value for use in a message: short, and on one line."""
    if isinstance(value, dict):
        return Problem("value.table")
    if isinstance(value, list | tuple):
        return Problem("value.list")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**LONGEST_QUOTE:
        return Problem("value.huge")
    text = "null" if value is None else repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
