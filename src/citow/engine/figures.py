"""Figures on the board. Figures that are alike are one shared, unchanging object."""

from typing import Final, NamedTuple

from citow.content.ids import GODS, KINDS
from citow.engine.constants import ALL_KINDS, GOD_COUNT, NO_SPACE, God, Kind, Region

SHIELDED: Final = 1  # battle cannot kill it this round
MARKED: Final = 2  # singled out by a card in its region
USED: Final = 4  # has had its once-a-round move
SLAIN: Final = 8  # killed, but stays until everyone has rolled (B6)
MARKS: Final = {"shielded": SHIELDED, "marked": MARKED, "used": USED, "slain": SLAIN}


def _digits(*digits: int) -> int:
    return int.from_bytes(bytes(digits), "big")


class Figure:
    """Made only by `figure`, so that alike figures compare by identity."""

    def __init__(self, owner: God, kind: Kind, god: God, marks: int, bond: int, blocks: int):
        self.owner: Final = owner
        self.kind: Final = kind
        self.god: Final = god  # who controls it (C5)
        self.marks: Final = marks
        self.bond: Final = bond  # the space of the card that controls or marks it
        self.blocks: Final = blocks  # the card space that it stands in
        self.follower: Final = 1 << owner * len(ALL_KINDS) + kind  # a bit for its owner and kind
        self.slain: Final = bool(marks & SLAIN)
        self.is_plain: Final = god == owner and not marks and bond == blocks == NO_SPACE
        # Where it stands among a region's figures, so that equal positions are equal tuples.
        self.order: Final = _digits(
            owner, kind, 0 if god == owner else god + 1, marks, bond + 1, blocks + 1
        )
        adjectives = {
            "controlled": god != owner,
            "shielded": bool(marks & SHIELDED),
            "marked": bool(marks & MARKED),
            "blocking": blocks != NO_SPACE,
        }
        # How moves name it: "shielded cultist" among one's own, else "tzeentch shielded cultist".
        self.noun: Final = " ".join([*(word for word, on in adjectives.items() if on), KINDS[kind]])
        self.words: Final = f"{GODS[owner]} {self.noun}"

    def __repr__(self) -> str:
        return f"<{self.words}>"

    def __reduce__(self) -> tuple[object, ...]:
        return figure, (self.owner, self.kind, self.god, self.marks, self.bond, self.blocks)

    def has(self, mark: int) -> bool:
        return bool(self.marks & mark)

    def with_mark(self, mark: int) -> "Figure":
        return figure(self.owner, self.kind, self.god, self.marks | mark, self.bond, self.blocks)

    def without_mark(self, mark: int) -> "Figure":
        return figure(self.owner, self.kind, self.god, self.marks & ~mark, self.bond, self.blocks)

    def bound(self, god: God, space: int) -> "Figure":
        """Controlled by `god`, for as long as the card in `space` holds it."""
        return figure(self.owner, self.kind, god, self.marks, space, self.blocks)

    def freed(self) -> "Figure":
        return self.bound(self.owner, NO_SPACE).without_mark(MARKED)

    def blocking(self, space: int) -> "Figure":
        return figure(self.owner, self.kind, self.god, self.marks, self.bond, space)

    def lifted(self) -> "Figure":
        """As it is after leaving its region: whatever tied it there has ended."""
        if self.is_plain:
            return self
        marks = self.marks & (SHIELDED | USED)
        return figure(self.owner, self.kind, self.owner, marks, NO_SPACE, NO_SPACE)


_FIGURES: Final[dict[tuple[int, ...], Figure]] = {}


def figure(owner: God, kind: Kind, god: God, marks: int, bond: int, blocks: int) -> Figure:
    key: tuple[int, ...] = (owner, kind, god, marks, bond, blocks)
    found = _FIGURES.get(key)
    if found is None:
        # Unlike functools.cache, this gives two threads that race the same object.
        found = _FIGURES.setdefault(key, Figure(owner, kind, god, marks, bond, blocks))
    return found


_PLAIN: Final = [
    [figure(owner, kind, owner, 0, NO_SPACE, NO_SPACE) for kind in ALL_KINDS]
    for owner in range(GOD_COUNT)
]


def plain(owner: God, kind: Kind) -> Figure:
    return _PLAIN[owner][kind]


def distinct(figures: list[Figure]) -> list[Figure]:
    """The first of each group that moves cannot tell apart, so an unused figure goes first."""
    if len(figures) < 2:
        return figures
    found: list[Figure] = []
    for one in figures:
        for other in found:
            if other.words == one.words:
                break
        else:
            found.append(one)
    return found


class Captive(NamedTuple):
    """A figure lying on a card: off the board, and not in reserve."""

    figure: Figure
    card: str
    region: Region
    space: int
