"""Saying what a content file changes."""

from collections.abc import Iterator
from typing import Any

from citow.content import Content
from citow.content.ids import LANGUAGES
from citow.content.model import Card, OldWorldCard, is_reconstructed
from citow.content_files.effects import is_lasting
from citow.content_files.entries import cards_of, speaker_for
from citow.content_files.export import inline, tables_of
from citow.reading.mistakes import Place, written
from citow.text.cards import card_text


def changes(old: Content, new: Content) -> dict[str, list[str]]:
    """For each table that differs: its changes, and for a card what players will now read."""
    before, cards = dict(tables_of(old)), dict(cards_of(new))
    found = {}
    for place, table in tables_of(new):
        if lines := list(_differences(before[place], table, ())):
            reading = _as_read(new, cards[place]) if place in cards else ()
            found[written(place)] = [*lines, *reading]
    return found


def _differences(old: Any, new: Any, place: Place) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and _same_sort(old, new):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), (*place, key))
    elif place in (("dial",), ("effect",)) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(pair[0], pair[1], (*place, at) if len(new) > 1 else place)
    else:
        yield f"{written(place)}: {_shown(old)} -> {_shown(new)}"


def _same_sort(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Dial steps, and effects of different names, are clearer shown whole."""
    return "threat" not in new and old.get("name") == new.get("name")


def _shown(value: Any) -> str:
    return "(not set)" if value is None else inline(value)


def _as_read(content: Content, card: Card) -> Iterator[str]:
    for language in LANGUAGES:
        yield f"Reads ({language}): {card_text(speaker_for(content, language), card)}"
    if isinstance(card, OldWorldCard) and card.discard:
        for spec in filter(is_lasting, card.effect):
            yield f"{spec.name} will never act: with discard = true the card skips the track."
    if is_reconstructed(card.grade):
        yield 'Still marked as reconstructed. If this is the printed card, add grade = "A".'
