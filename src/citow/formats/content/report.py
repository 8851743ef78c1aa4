"""Saying what a content file changes, and where a card may not do what its owner expects."""

from collections.abc import Iterator
from typing import Any, Final

from citow.content import Content
from citow.content.ids import LANGUAGES
from citow.content.model import Card, ChaosCard, EffectSpec, OldWorldCard, Upgrade, is_reconstructed
from citow.content.named import effects_of
from citow.content.sentences import Sentence
from citow.engine.effects import UNIQUE
from citow.formats.content.checks import cards_of, speaker_for
from citow.formats.content.export import inline, tables_of
from citow.formats.mistakes import Place, Problem, written
from citow.text import Speaker
from citow.text.cards import card_text, effect_text

# Only at these moments is there still a turn on which to spend power (D2).
_WHILE_SUMMONING: Final = ("summoning-starts", "played", "summons", "summoned", "plays")


def changes(old: Content, new: Content) -> dict[str, list[str]]:
    """For each table that differs: its changes, and for a card what players will now read."""
    before, cards = dict(tables_of(old)), dict(cards_of(new))
    old_cards = dict(cards_of(old))
    found = {}
    for place, table in tables_of(new):
        lines = list(_differences(before[place], table, ())) if place in before else ["(new)"]
        if lines:
            reading = _as_read(new, cards[place], old_cards.get(place)) if place in cards else ()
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
    """Dial steps, and effects that do different things, are clearer shown whole."""
    return "threat" not in new and all(old.get(key) == new.get(key) for key in ("name", "do"))


def _shown(value: Any) -> str:
    return "(not set)" if value is None else inline(value)


def _as_read(content: Content, card: Card, before: Card | None) -> Iterator[str]:
    for language in LANGUAGES:
        yield f"Reads ({language}): {card_text(speaker_for(content, language), card)}"
    yield from map(str, warnings(speaker_for(content, "en"), card, before))
    if is_reconstructed(card.grade):
        yield str(Problem("content.still-reconstructed"))


def warnings(speaker: Speaker, card: Card, before: Card | None) -> Iterator[Problem]:
    """About a changed or new card."""
    effects = effects_of(card)
    was = [] if before is None else effects_of(before)
    if card.text and card.text != (before and before.text) and effects == was:
        yield Problem("content.text-alone", text=effect_text(speaker, card))
    if isinstance(card, OldWorldCard) and card.discard and not all(map(_acts_at_once, effects)):
        yield Problem("content.never-acts")
    sentences = [one for one in effects if isinstance(one, Sentence)]
    if any(map(_changes_spent_power, sentences)):
        yield Problem("content.idle-power")
    is_barred = (
        isinstance(card, ChaosCard | Upgrade) and not speaker.content.gods[card.god].corrupts
    )
    if is_barred and any(map(_places_own_corruption, sentences)):
        yield Problem("content.no-corruption")


def _acts_at_once(effect: EffectSpec | Sentence) -> bool:
    if isinstance(effect, Sentence):
        return effect.when == "revealed"
    return "on_reveal" in UNIQUE[effect.name].uses


def _changes_spent_power(sentence: Sentence) -> bool:
    verbs = [one.do for one in sentence.walk()]
    return sentence.when not in _WHILE_SUMMONING and any(verb.endswith("-power") for verb in verbs)


def _places_own_corruption(sentence: Sentence) -> bool:
    return any(
        one.do == "place-corruption" or (one.do, one.number) == ("raise", "corruption")
        for one in sentence.walk()
        if one.who == "you"
    )
