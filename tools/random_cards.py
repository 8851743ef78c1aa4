"""Cards composed at random, for the bot to train on and to be tested with."""

from collections.abc import Sequence
from random import Random
from typing import Any

from citow.content import Content, builtin
from citow.content.grammar import Context, Slot, fact_slots, on, slots
from citow.formats.content import changed_content
from citow.formats.content.checks import cards_of
from citow.formats.content.effects import holder_at

# Amounts such as printed cards have.
USUAL = (1, 1, 1, 2, 2, 3)


def random_sentence(
    rng: Random, context: Context, numbers: Sequence[int] = USUAL, is_fact: bool = False
) -> dict[str, Any]:
    """Fills the slots that the grammar offers, as the workshop's editor does."""
    draft: dict[str, Any] = {}
    for slot in (fact_slots if is_fact else slots)(draft, context):
        chance = {"word": 0.7, "number": 0.6, "words": 0.4}.get(slot.shape, 0.3)
        is_given = slot.required or (slot.key != "asks" and rng.random() < chance)
        if is_given and (value := _slot_value(rng, slot, numbers)) != "":
            draft[slot.key] = value
    return draft


def _slot_value(rng: Random, slot: Slot, numbers: Sequence[int]) -> object:
    match slot.shape:
        case "word":
            return rng.choice(slot.words)
        case "words":
            return rng.sample(slot.words, rng.randint(1, 3))
        case "number":
            return max(slot.least, min(slot.most, rng.choice(numbers)))
        case "flag":
            return True
        case "fact" | "sentence":
            return random_sentence(rng, slot.within, numbers, slot.shape == "fact")
    count = rng.choice((1, 1, 1, 2)) + (slot.shape == "sentences")
    return [random_sentence(rng, slot.within, numbers, slot.shape == "facts") for _ in range(count)]


def with_unseen_cards(seed: object, share: float = 0.25) -> Content:
    """The built-in content, in which so much of every deck has new effects and costs."""
    rng, changes = Random(f"cards/{seed}"), {}
    places = [place for place, _ in cards_of(builtin())]
    for place in rng.sample(places, round(share * len(places))):
        card = changes
        for key in place:
            card = card.setdefault(key, {})
        card["effect"] = [_short_sentence(rng, on(holder_at(place)))]
        if place[0] == "cards":
            card["cost"] = rng.choice((0, 1, 1, 2))
    return changed_content(changes)


def _short_sentence(rng: Random, context: Context) -> dict[str, Any]:
    """The shortest of a few, since one with many conditions hardly ever acts."""
    return min([random_sentence(rng, context) for _ in range(2)], key=lambda one: len(str(one)))
