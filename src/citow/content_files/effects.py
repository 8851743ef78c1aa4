"""Checking an effect against what its class says it fits and takes."""

from typing import Final

from citow.cards import EFFECTS
from citow.cards.old_world.immediate import PlaceTokens
from citow.content.effect_spec import EffectSpec
from citow.content_files.entries import holder_at
from citow.engine.effect import Effect, Holder
from citow.reading.mistakes import Mistake, Place
from citow.reading.names import Names

HOLDERS: Final[dict[Holder, str]] = {
    "card": "a Chaos card",
    "upgrade": "an upgrade",
    "old-world": "an Old World card",
    "god": "a dial condition",
}


def effect_named(typed: str, names: Names, place: Place) -> type[Effect]:
    holder = holder_at(place)
    fitting = [name for name, kind in EFFECTS.items() if holder in kind.fits]
    among = EFFECTS if names.matches(typed, EFFECTS) else fitting
    kind = EFFECTS[names.find(typed, among, place, "effect")]
    if holder not in kind.fits:
        fits = " or ".join(HOLDERS[one] for one in kind.fits)
        advice = names.advice(kind.name, fitting)
        raise Mistake(place, f"{kind.name} is for {fits}, not {HOLDERS[holder]}. {advice}")
    return kind


def check_effect(spec: EffectSpec, names: Names, place: Place) -> None:
    kind = effect_named(spec.name, names, (*place, "name"))
    if kind.name != spec.name:
        raise Mistake((*place, "name"), f"This must be spelt {kind.name!r}.")
    allowed = (*kind.takes, *kind.may_take)
    for key in spec.parameters:
        if key not in allowed:
            advice = f"It takes {', '.join(allowed) or 'no parameters'}."
            raise Mistake((*place, key), f"{kind.name} has no {key}. {advice}")
    if missing := [key for key in kind.takes if key not in spec.parameters]:
        raise Mistake(place, f"{kind.name} also needs {', '.join(missing)}.")
    if spec.where == "vacant" and kind is not PlaceTokens:
        raise Mistake((*place, "where"), f"Only {PlaceTokens.name} takes 'vacant'.")


def is_lasting(spec: EffectSpec) -> bool:
    """Whether an Old World card's effect works from the track, not as the card is revealed."""
    return EFFECTS[spec.name].on_reveal is Effect.on_reveal
