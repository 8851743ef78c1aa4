"""Effects and steps are looked up by name, among all the classes that derive from their base."""

from typing import TypeVar

T = TypeVar("T")


def descendants(kind: type[T]) -> list[type[T]]:
    found: list[type[T]] = []
    for child in kind.__subclasses__():
        found += [child, *descendants(child)]
    return found
