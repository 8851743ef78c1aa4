"""Files with which an owner corrects our data, laid over it; see docs/correcting-cards.md."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Final

from citow.content import Content, builtin
from citow.content.model import DialStep, EffectSpec
from citow.engine.errors import ContentError
from citow.formats.content.checks import cards_of, check_playable, effect_named
from citow.formats.mistakes import Mistake, Place, quoted, written
from citow.formats.names import names_in
from citow.formats.parsing import Normaliser, read_data, validated

ContentSource = Content | str | PathLike[str] | None

# Tables that an owner is likely to type as bare text, and how each is written.
NOT_TEXT: Final = {
    "title": '{ en = "…", hu = "…" }',
    "text": '{ en = "…", hu = "…" }',
    "effect": '{ name = "…" }',
    "counter": '{ name = "…" }',
}


def load_content(source: ContentSource) -> Content:
    """The built-in content, with a file laid over it if `source` is a path."""
    if source is None or isinstance(source, Content):
        return source or builtin()
    if not isinstance(source, str | PathLike):
        raise ContentError(f"content must be the path of a file, not a {type(source).__name__}.")
    try:
        content = overlaid(builtin(), read_data(Path(source)))
        check_playable(content)
    except Mistake as mistake:
        raise ContentError(f"{source}: {mistake}") from None
    return content


@lru_cache(maxsize=16)
def check_content(content: Content) -> None:
    """Raise ContentError unless every table could play this content to an end."""
    try:
        check_playable(content)
    except Mistake as mistake:
        raise ContentError(str(mistake)) from None


def overlaid(base: Content, changes: object) -> Content:
    """Tables merge key by key, and a list replaces the one before it."""
    if not isinstance(changes, Mapping):
        raise Mistake((), f"A content file must be a table of keys, not {quoted(changes)}.")
    normalised = _ContentNormaliser(base).normalised(changes)
    return validated(
        Content, _merged(base.model_dump(mode="json", exclude_none=True), normalised, ())
    )


class _ContentNormaliser(Normaliser):
    def __init__(self, base: Content) -> None:
        super().__init__(names_in(base), Content)
        self.base = base

    def normalise(self, value: Any, shape: Any, place: Place) -> Any:
        key = place[-1] if place else ""
        if key in NOT_TEXT and isinstance(value, str):
            raise Mistake(place, f"This must be a table: {key} = {NOT_TEXT[str(key)]}.")
        if key == "effect" and isinstance(value, Mapping):
            return super().normalise(value, EffectSpec, place)
        if key == "dial" and isinstance(value, Mapping):
            return {
                step: self.normalise(one, DialStep, (*place, step)) for step, one in value.items()
            }
        if key == "name" and isinstance(value, str):
            return effect_named(value, self.names, place).name
        if key == "replaces" and isinstance(value, str):
            return self.names.find(value, self.base.old_world, place, "old-world-card")
        return super().normalise(value, shape, place)

    def key(self, typed: object, keys: Collection[str], place: Place) -> str:
        """A real name in the wrong table is told where it belongs."""
        name = str(typed)
        if not self.names.matches(name, keys, place[-1] if place else ""):
            if "effect" in keys and name in EffectSpec.model_fields and name != "name":
                raise Mistake(place, f"{name} belongs to the effect: effect = {{ {name} = … }}.")
            if tables := self._tables_of(name):
                raise Mistake(place, f"{quoted(name)} belongs in {' or '.join(tables)}.")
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
