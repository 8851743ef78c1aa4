"""What a region shows, as plain values. Equal scenes look alike, so each is drawn only once."""

from typing import NamedTuple


class Stack(NamedTuple):
    """Figures that are all alike. `words` names one of them in a move."""

    words: str
    owner: str
    controller: str
    kind: str
    marks: tuple[str, ...]
    number: int


class Card(NamedTuple):
    id: str
    title: str
    god: str
    cost: int
    magic: bool
    motif: str
    cancelled: bool
    captives: tuple[Stack, ...]


class Space(NamedTuple):
    """A card space: empty, holding a card, blocked by a figure, or closed by an effect."""

    card: Card | None = None
    blocker: Stack | None = None
    closed: bool = False


class Ruination(NamedTuple):
    """A ruination card that is still to be scored, and its two prizes."""

    number: int
    first: int
    second: int


class Scene(NamedTuple):
    region: str
    value: int
    resistance: int
    pay: int
    populous: bool
    stacks: tuple[Stack, ...]
    tokens: tuple[tuple[str, int], ...]
    spaces: tuple[Space, ...]
    corruption: tuple[tuple[str, int], ...]
    warpstones: int
    ruined: bool
    ruination: Ruination | None

    @property
    def taint(self) -> int:
        """All that counts towards ruin."""
        return sum(amount for _, amount in self.corruption) + self.warpstones
