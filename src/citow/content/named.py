"""A card's effects as whole sentences, whether content composes them or gives them by name."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from citow.content.grammar import Holder, on, with_defaults
from citow.content.model import Card, ChaosCard, EffectSpec, Upgrade
from citow.content.sentences import Sentence


class Template(NamedTuple):
    variants: dict[str, list[dict[str, Any]]]  # by the parameter that selects it, or ""

    @property
    def takes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_parameters(self.variants[""], optional=False)))

    @property
    def may_take(self) -> tuple[str, ...]:
        optional = _parameters(list(self.variants.values()), optional=True)
        return tuple(dict.fromkeys(filter(None, (*self.variants, *optional))))


def _parameters(value: Any, optional: bool) -> Iterator[str]:
    if isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _parameters(one, optional)
    elif value in ("$origin", "$suiting"):
        yield from ["where"] if optional else []
    elif isinstance(value, str) and value.startswith("$") and value.endswith("?") == optional:
        yield value.strip("$?")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("citow.content") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def format_1_effects() -> dict[str, list[dict[str, Any]]]:
    """By card id."""
    return _read("format-1-effects")


def format_1_form(effect: EffectSpec | Sentence, holder: Holder) -> list[EffectSpec]:
    """The named effect of a built-in card that a sentence was written from, if there is one."""
    named = [EffectSpec(**one) for effects in format_1_effects().values() for one in effects]
    return [one for one in named if spelt_out(effect, holder)[0] in spelt_out(one, holder)][:1]


@cache
def templates(holder: Holder) -> dict[str, Template]:
    """The ready-made sentences that fit a kind of card, by name."""
    found: dict[str, Template] = {}
    for holders, table in _read("named-effects").items():
        for key, sentences in table.items() if holder in holders.split() else ():
            name, _, variant = key.partition("+")
            listed = sentences if isinstance(sentences, list) else [sentences]
            found.setdefault(name, Template({})).variants[variant] = listed
    return found


def holder_of(card: Card) -> Holder:
    if isinstance(card, ChaosCard):
        return "card"
    return "upgrade" if isinstance(card, Upgrade) else "old-world"


def composed(effect: EffectSpec | Sentence, holder: Holder) -> list[EffectSpec | Sentence]:
    """The sentences that an effect stands for. One of a kind stays as it is."""
    if isinstance(effect, Sentence) or effect.name not in templates(holder):
        return [effect]
    variants, given = templates(holder)[effect.name].variants, effect.parts
    values = given | _places(effect) | {"choose": effect.choose or 0}
    filled = _filled(variants[next((key for key in variants if given.get(key)), "")], values)
    return [Sentence.model_validate(one) for one in filled if one["do"] != "set" or "amount" in one]


def _places(effect: EffectSpec) -> dict[str, Any]:
    needs: dict[str, Any] = {
        "populous": {"of": "populous"},
        "warpstone": {"of": "tokens", "tokens": ["warpstone"]},
        "vacant": effect.token and {"of": "tokens", "tokens": [effect.token], "none": True},
        # A token goes beside the named regions, and a figure comes from beside the card.
        "adjacent": effect.token and {"of": "borders", "regions": effect.regions},
    }
    fact = needs.get(effect.where or "")
    origin = "adjacent" if effect.where == "adjacent" else "anywhere"
    return {"origin": origin, "suiting": [fact] if fact else None}


def _filled(value: Any, values: dict[str, Any]) -> Any:
    if isinstance(value, dict):
        filled = {key: _filled(one, values) for key, one in value.items()}
        return {key: one for key, one in filled.items() if one is not None}
    if isinstance(value, list):
        return [_filled(one, values) for one in value]
    return values.get(value.strip("$?")) if str(value).startswith("$") else value


@lru_cache(maxsize=4096)
def spelt_out(effect: EffectSpec | Sentence, holder: Holder) -> tuple[EffectSpec | Sentence, ...]:
    """The same, with every default put in, so that no reader of a sentence need know them."""
    return tuple(
        Sentence.model_validate(with_defaults(one.parts, on(holder)))
        if isinstance(one, Sentence)
        else one
        for one in composed(effect, holder)
    )


def effects_of(card: Card) -> list[EffectSpec | Sentence]:
    return [one for effect in card.effect for one in spelt_out(effect, holder_of(card))]
