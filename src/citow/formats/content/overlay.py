"""Laying the partial data of a content file over whole content."""

from collections.abc import Collection, Mapping
from typing import Any, Final

from citow.content import Content
from citow.content.model import DialStep, EffectSpec
from citow.formats.content.checks import cards_of, effect_named
from citow.formats.mistakes import Mistake, Place, quoted, written
from citow.formats.names import names_in
from citow.formats.validation import Tidier, validated

# Tables that an owner is likely to type as bare text, and how each is written.
NOT_TEXT: Final = {
    "title": '{ en = "…", hu = "…" }',
    "text": '{ en = "…", hu = "…" }',
    "effect": '{ name = "…" }',
    "counter": '{ name = "…" }',
}


def overlaid(base: Content, changes: object) -> Content:
    """Tables merge key by key, and a list replaces the one before it."""
    if not isinstance(changes, Mapping):
        raise Mistake((), f"A content file must be a table of keys, not {quoted(changes)}.")
    tidied = _ContentTidier(base).tidied(changes)
    return validated(Content, _merged(base.model_dump(mode="json", exclude_none=True), tidied, ()))


class _ContentTidier(Tidier):
    def __init__(self, base: Content) -> None:
        super().__init__(names_in(base), Content)
        self.base = base

    def tidy(self, value: Any, shape: Any, place: Place) -> Any:
        key = place[-1] if place else ""
        if key in NOT_TEXT and isinstance(value, str):
            raise Mistake(place, f"This must be a table: {key} = {NOT_TEXT[str(key)]}.")
        if key == "effect" and isinstance(value, Mapping):
            return super().tidy(value, EffectSpec, place)
        if key == "dial" and isinstance(value, Mapping):
            return {step: self.tidy(one, DialStep, (*place, step)) for step, one in value.items()}
        if key == "name" and isinstance(value, str):
            return effect_named(value, self.names, place).name
        if key == "replaces" and isinstance(value, str):
            return self.names.find(value, self.base.old_world, place, "old-world-card")
        return super().tidy(value, shape, place)

    def key(self, typed: object, keys: Collection[str], place: Place) -> str:
        """A real name in the wrong table is told where it belongs."""
        name = str(typed)
        if not self.names.matches(name, keys, place[-1] if place else ""):
            if "effect" in keys and name in EffectSpec.model_fields and name != "name":
                raise Mistake(place, f"{name} belongs to the effect: effect = {{ {name} = … }}.")
            if homes := self._tables_of(name):
                raise Mistake(place, f"{quoted(name)} belongs in {' or '.join(homes)}.")
        return super().key(typed, keys, place)

    def _tables_of(self, typed: str) -> list[str]:
        places = [place for place, _ in cards_of(self.base)]
        places += [("gods", god) for god in self.base.gods]
        places += [("regions", region) for region in self.base.regions]
        return [f"[{written(at)}]" for at in places if self.names.matches(typed, [str(at[-1])])]

    def free_keys(self, place: Place) -> Collection[str]:
        sets = {("upgrades", name): cards for name, cards in self.base.upgrades.items()}
        tables: dict[Any, Collection[str]]
        tables = {("cards",): self.base.cards, ("old_world",): self.base.old_world, **sets}
        return tables[place]


def _merged(old: Any, new: Any, place: Place) -> Any:
    if not isinstance(new, dict) or not isinstance(old, dict | list):
        return new
    match place:
        case ("gods", _, "dial"):
            return _merged_dial(old, new, place)
        case ("gods", _, "counter"):
            return _merged_effects([old], new, place)[0]
        case (*_, "effect"):
            return _merged_effects(list(old), new, place)
    if isinstance(old, list):
        return new
    return old | {key: _merged(old.get(key), one, (*place, key)) for key, one in new.items()}


def _merged_effects(old: list[Any], new: dict[str, Any], place: Place) -> list[Any]:
    """One effect's numbers change, or an effect of another name replaces them all."""
    meant = [one for one in old if one["name"] == new.get("name", one["name"])]
    if len(meant) > 1:
        names = [one["name"] for one in old]
        advice = "Give the whole list of effects in square brackets."
        if "name" not in new and len(set(names)) > 1:
            advice = "Say which one changes with `name`."
        raise Mistake(place, f"This card has several effects: {', '.join(names)}. {advice}")
    return [one | new if one in meant else one for one in old] if meant else [new]


def _merged_dial(old: Any, new: dict[str, Any], place: Place) -> list[Any]:
    """A table changes steps by their numbers. A new reward keeps nothing of the old one."""
    steps = {str(number): step for number, step in enumerate(old)}
    for number, change in new.items():
        if number not in steps:
            problem = f"There is no step {quoted(number)}: the steps are 0 to {len(steps) - 1}."
            raise Mistake(place, f"{problem} For another length, give the whole dial as a list.")
        step = steps[number]
        if isinstance(change, dict) and change.get("reward") not in (None, step.get("reward")):
            step = {"threat": step.get("threat")}
        steps[number] = _merged(step, change, (*place, number))
    return list(steps.values())
