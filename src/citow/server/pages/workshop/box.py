"""An owner's set as a box of decks, and how much of it has been checked against the print."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Final, Literal

from citow.content import Content, builtin
from citow.content.ids import GODS, THE_RAT
from citow.content.model import is_reconstructed
from citow.formats.content.checks import speaker_for
from citow.learn.cards import CardFace
from citow.server.pages.workshop.items import (
    CardItem,
    Data,
    HouseRules,
    Item,
    Region,
    items_of,
    plain,
    unsaved_card,
)

Status = Literal["unchecked", "checked", "changed", "absent", "new"]

_SETS: Final = ("base", "morrslieb", THE_RAT, "expert")


@dataclass(frozen=True)
class Deck:
    """A god's cards of one set, one set of Old World cards, the gods' sheets or the map."""

    owner: str
    set: str
    items: list[Item]  # the least certain first

    @property
    def id(self) -> str:
        return "-".join(filter(None, (self.owner, self.set)))

    @property
    def god(self) -> str | None:
        return self.owner if self.owner in GODS else None


@cache
def _original() -> tuple[Data, dict[str, Item]]:
    return plain(builtin()), items_of(builtin())


def _deck_of(item: Item) -> tuple[str, str]:
    if isinstance(item, CardItem):
        return item.god or "old-world", THE_RAT if item.god == THE_RAT else item.set
    return "regions" if isinstance(item, Region) else "sheets", ""


class Box:
    def __init__(self, content: Content, language: str, checked: Collection[str] = ()) -> None:
        self.content, self.checked = content, checked
        self.speaker = speaker_for(content, language)
        self.data, self.items = plain(content), items_of(content)

    def find(self, id_: str) -> Item | None:
        return self.items.get(id_) or unsaved_card(id_, self.content)

    def face(self, id_: str) -> CardFace:
        assert self.speaker.rules
        return CardFace(id_, self.speaker.rules, self.speaker)

    def is_guess(self, item: Item) -> bool:
        return self.status(item) != "absent" and is_reconstructed(item.grade(self.data))

    def status(self, item: Item) -> Status:
        return self._statuses[item.id]

    @cached_property
    def _statuses(self) -> dict[str, Status]:
        return {id_: self._status(item) for id_, item in self.items.items()}

    def _status(self, item: Item) -> Status:
        if item.is_new:
            return "new"
        data, items = _original()
        ours, theirs = items[item.id].draft(data), item.draft(self.data)
        if theirs.get("copies") == 0:
            return "absent"
        if ours | {"grade": None} != theirs | {"grade": None}:
            return "changed"
        is_checked = item.id in self.checked or item.grade(self.data) != item.grade(data)
        return "checked" if is_checked else "unchecked"

    @cached_property
    def decks(self) -> list[Deck]:
        found: dict[tuple[str, str], list[Item]] = {}
        for item in sorted(self.items.values(), key=self._doubt, reverse=True):
            if not isinstance(item, HouseRules):
                found.setdefault(_deck_of(item), []).append(item)
        owners = (*GODS, "old-world", "sheets", "regions")
        order = sorted(found, key=lambda one: (owners.index(one[0]), (*_SETS, "").index(one[1])))
        return [Deck(*key, found[key]) for key in order]

    @staticmethod
    def _doubt(item: Item) -> str:
        """By our own grade, so that a deck keeps its order as it is checked."""
        return "" if item.is_new else item.grade(_original()[0])

    def deck(self, id_: str) -> Deck | None:
        return next((one for one in self.decks if one.id == id_), None)

    def deck_with(self, item: Item) -> Deck | None:
        return next((one for one in self.decks if item in one.items), None)

    def unchecked(self, *decks: Deck) -> list[Item]:
        return [one for deck in decks for one in deck.items if self.status(one) == "unchecked"]

    def guesses(self, *decks: Deck) -> int:
        return sum(self.is_guess(one) for deck in decks for one in deck.items)

    def next_after(self, item: Item) -> Item | None:
        """The next that is unchecked in its deck, going round."""
        deck = self.deck_with(item)
        if deck is None:
            return None
        at = deck.items.index(item)
        others = deck.items[at + 1 :] + deck.items[:at]
        return next((one for one in others if self.status(one) == "unchecked"), None)

    @property
    def most_in_doubt(self) -> Deck | None:
        return max(filter(self.unchecked, self.decks), key=self.guesses, default=None)

    @property
    def own(self) -> list[Item]:
        """All that differs from the built-in game."""
        return [
            one for one in self.items.values() if self.status(one) in ("changed", "absent", "new")
        ]

    def to_print(self, deck: Deck | None) -> list[CardFace]:
        """Every copy of a deck's cards, or of the owner's own."""
        cards = [one for one in (deck.items if deck else self.own) if isinstance(one, CardItem)]
        return [self.face(one.id) for one in cards for _ in range(getattr(one.card, "copies", 1))]
