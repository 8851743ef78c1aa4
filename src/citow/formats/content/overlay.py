"""Laying the changes of a content file over whole content."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Final

from citow.content import Content
from citow.content.ids import THE_RAT, spelling, upgrade_id
from citow.content.model import DialStep, EffectSpec
from citow.content.named import format_1_effects
from citow.content.sentences import Sentence
from citow.formats.content.checks import cards_of
from citow.formats.content.effects import effect_name, holder_at, parameters_of
from citow.formats.mistakes import Mistake, Place, Problem, quoted, written
from citow.formats.names import fold, names_in
from citow.formats.parsing import Normaliser, validated

MOST_NEW_CARDS: Final = 200

# Tables that an owner is likely to type as bare text, and how each is written.
NOT_TEXT: Final = {
    "title": '{ en = "…", hu = "…" }',
    "text": '{ en = "…", hu = "…" }',
    "effect": '{ name = "…" }',
    "counter": '{ name = "…" }',
    "second_counter": '{ name = "…" }',
}
_FACT_LISTS: Final = ("if", "with", "having", "against")
# Numbers that mean the same in a sentence as in the named effect that it was written from.
_SHARED_NUMBERS: Final = {"amount", "limit", "choose"}
# Control characters, line breaks, and marks that turn the text around them backwards.
_NOT_PLAIN: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def overlaid(base: Content, changes: object) -> Content:
    """Tables merge key by key, and a list replaces the one before it."""
    if not isinstance(changes, Mapping):
        raise Mistake((), Problem("content.not-a-table", given=quoted(changes)))
    normalised = _ContentNormaliser(base).normalised(changes)
    return validated(
        Content, _merged(base.model_dump(mode="json", exclude_none=True), normalised, ())
    )


def card_id(typed: str) -> str:
    """The id for a title: "Grave Wind!" is `grave-wind`."""
    plain = unicodedata.normalize("NFKD", typed.casefold())
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"[\u0300-\u036f'’]", "", plain)))


def _is_new(card: object) -> bool:
    keys = card.items() if isinstance(card, Mapping) else ()
    return any(fold(str(key)) == "new" and value is True for key, value in keys)


class _ContentNormaliser(Normaliser):
    def __init__(self, base: Content) -> None:
        super().__init__(names_in(base), Content)
        self.base = base
        self.decks: dict[Place, list[str]] = {
            ("cards",): list(base.cards),
            ("old_world",): list(base.old_world),
            **{("upgrades", name): list(cards) for name, cards in base.upgrades.items()},
        }
        self.added: list[str] = []

    def normalise(self, value: Any, shape: Any, place: Place) -> Any:
        key = place[-1] if place else ""
        if place in self.decks and isinstance(value, Mapping):
            return self._deck(value, shape, place)
        if isinstance(value, str):
            return self._word(value, shape, place)
        if key == "effect" and isinstance(value, list):
            return [self._effect(one, (*place, at)) for at, one in enumerate(value[:5])]
        if key == "effect":
            return self._effect(value, place)
        if key in _FACT_LISTS and isinstance(value, Mapping):
            return super().normalise([value], shape, place)
        if key == "dial" and isinstance(value, Mapping):
            return {
                step: self.normalise(one, DialStep, (*place, step)) for step, one in value.items()
            }
        return super().normalise(value, shape, place)

    def _word(self, text: str, shape: Any, place: Place) -> Any:
        key, within = place[-1], place[-2] if len(place) > 1 else ""
        if key in NOT_TEXT:
            raise Mistake(place, Problem("content.not-text", key=key, example=NOT_TEXT[str(key)]))
        if within == "title" or within == "text" or place == ("name",):
            text = " ".join(text.split()) if within == "text" else text
            if found := _NOT_PLAIN.search(text):
                code = f"U+{ord(found[0]):04X}"
                raise Mistake(place, Problem("content.control-character", code=code))
            return text
        if key == "name":
            return effect_name(text, self.names, place)
        if key == "replaces":
            return self.names.find(text, self.base.old_world, place, "old-world-card")
        if within == "starting_upgrades":
            found_ids = self.names.matches(text, self.base.every_card)
            return spelling(found_ids[0]) if found_ids else card_id(text)
        return super().normalise(text, shape, place)

    def _deck(self, cards: Mapping[Any, Any], shape: Any, place: Place) -> Any:
        table = {}
        for typed, card in cards.items():
            name = str(typed)
            if _is_new(card):
                name = self._add(name, place)
            if name in table:
                raise Mistake((*place, name), Problem("shape.twice"))
            table[name] = card
        return super().normalise(table, shape, place)

    def _add(self, typed: str, place: Place) -> str:
        name = card_id(typed)
        if name in self.decks[place]:
            raise Mistake(place, Problem("content.not-new", given=quoted(typed)))
        self.decks[place].append(name)
        self.added.append(name)
        if len(self.added) > MOST_NEW_CARDS:
            raise Mistake(place, Problem("content.too-many-cards", limit=MOST_NEW_CARDS))
        return name

    def _effect(self, value: Any, place: Place) -> Any:
        """A table with neither `do` nor `name` changes a part of what is there."""
        keys = {fold(str(key)) for key in value} if isinstance(value, Mapping) else set()
        if "name" in keys:
            return super().normalise(value, EffectSpec, place)
        if "do" not in keys:
            with suppress(Mistake):
                return super().normalise(value, EffectSpec, place)
        return super().normalise(value, Sentence, place)

    def key(self, typed: object, keys: Collection[str], place: Place) -> str:
        """A real name in the wrong table is told where it belongs."""
        name = str(typed)
        if self.names.matches(name, keys, place[-1] if place else ""):
            return super().key(typed, keys, place)
        parts = {*EffectSpec.model_fields, *Sentence.model_fields, "if", "with"} - {"name"}
        if "effect" in keys and name in parts:
            raise Mistake(place, Problem("content.of-the-effect", name=name))
        if tables := self._tables_of(name):
            raise Mistake(place, Problem("content.elsewhere", given=quoted(name), tables=tables))
        try:
            return super().key(typed, keys, place)
        except Mistake as mistake:
            advice = [Problem("content.add-it")] if place in self.decks else []
            raise Mistake(place, *mistake.problems, *advice) from None

    def _tables_of(self, typed: str) -> list[str]:
        places = [place for place, _ in cards_of(self.base)]
        places += [("gods", god) for god in self.base.gods]
        places += [("regions", region) for region in self.base.regions]
        return [f"[{written(at)}]" for at in places if self.names.matches(typed, [str(at[-1])])]

    def free_keys(self, place: Place) -> Collection[str]:
        return self.decks[place]


def _merged(old: Any, new: Any, place: Place) -> Any:
    if old is None and _is_new(new):
        return _blank_card(new, place) | new
    if not isinstance(new, dict) or not isinstance(old, dict | list):
        return new
    match place:
        case ("gods", _, "dial"):
            return _merged_dial(old, new, place)
        case ("gods", _, "counter" | "second_counter") if isinstance(old, dict):
            return old | new if old["name"] == new.get("name", old["name"]) else new
        case (*_, "effect"):
            return _merged_effects(list(old), new, place)
    if isinstance(old, list):
        return new
    return old | {key: _merged(old.get(key), one, (*place, key)) for key, one in new.items()}


def _blank_card(card: dict[str, Any], place: Place) -> dict[str, Any]:
    """An owner's card is no reconstruction of ours."""
    blank: dict[str, Any] = {"grade": "A", "effect": []}
    if place[0] != "upgrades":
        blank |= {"copies": 1, "set": THE_RAT if card.get("god") == THE_RAT else "base"}
    return blank


def _merged_effects(old: list[Any], new: dict[str, Any], place: Place) -> list[Any]:
    """One effect's parts change, or a whole effect replaces them all."""
    if "do" in new or not old:
        return [new]
    if len(old) == 1 and new.keys() <= _SHARED_NUMBERS & old[0].keys():
        return [old[0] | new]
    named = _as_named(old, place)
    meant = [at for at, one in enumerate(named) if one["name"] == new.get("name", one["name"])]
    if "name" not in new and not any(_takes(named[at], new, place) for at in meant):
        named, meant = old, list(range(len(old)))
    if len(meant) > 1:
        raise Mistake(place, Problem("content.several-effects"))
    if not meant:
        return [new]
    effects = old[:] if len(old) == len(named) else named[:]
    effects[meant[0]] = named[meant[0]] | new
    return effects


def _as_named(effects: list[Any], place: Place) -> list[Any]:
    if all("name" in one for one in effects):
        return effects
    name = upgrade_id(str(place[1]), str(place[2])) if place[0] == "upgrades" else str(place[1])
    return format_1_effects().get(name, [])


def _takes(effect: dict[str, Any], changes: dict[str, Any], place: Place) -> bool:
    takes, may_take = parameters_of(effect["name"], holder_at(place))
    is_other_word = changes.get("where") in ("here", "each", "each-adjacent", "named", "origin")
    return changes.keys() <= {*takes, *may_take} and not is_other_word


def _merged_dial(old: Any, new: dict[str, Any], place: Place) -> list[Any]:
    """A table changes steps by their numbers. A new reward keeps nothing of the old one."""
    steps = {str(number): step for number, step in enumerate(old)}
    for number, change in new.items():
        if number not in steps:
            last = len(steps) - 1
            raise Mistake(place, Problem("content.no-step", given=quoted(number), last=last))
        step = steps[number]
        if isinstance(change, dict) and change.get("reward") not in (None, step.get("reward")):
            step = {"threat": step.get("threat")}
        steps[number] = _merged(step, change, (*place, number))
    return list(steps.values())
