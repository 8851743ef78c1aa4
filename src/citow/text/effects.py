"""What an effect does, in words that follow its parameters."""

from collections.abc import Iterator
from typing import Any, Final

from citow.content.effect_spec import EffectSpec
from citow.content.ids import GODS, KINDS, REGIONS
from citow.content.model import Card, OldWorldCard, Upgrade
from citow.text.cardbook import Cardbook

FOLLOWER_STATS: Final = ("cost", "attack", "defence", "domination")
# With no more than this many regions left out, a card names those instead.
FEW_REGIONS: Final = 2

Values = dict[str, Any]


def effect_sentences(book: Cardbook, spec: EffectSpec, card: Card | None = None) -> list[str]:
    """Without a card, the effect is a god's own rule."""
    values = parameters(spec) | _about_holder(book, spec, card)
    return [book.say_fitting(f"effect.{key}", values | more) for key, more in _parts(spec, values)]


def parameters(spec: EffectSpec) -> Values:
    """As in the content, with repeats dropped and all three classes of figure made one word."""
    values: Values = {
        name: list(dict.fromkeys(value)) if isinstance(value, tuple) else value
        for name, value in spec.parameters.items()
    }
    if len(values.get("figures", ())) == len(KINDS):
        values["figures"] = ["figure"]
    return values | {"count": spec.amount}


def _about_holder(book: Cardbook, spec: EffectSpec, card: Card | None) -> Values:
    if not isinstance(card, Upgrade):
        return {"old-world": isinstance(card, OldWorldCard)}
    sheet = book.content.gods[card.god]
    upgrades = book.content.upgrades["base"] if book.rules is None else book.rules.upgrades
    return {
        "upgrade": True,
        "lone": spec.figure is not None and sheet.follower(spec.figure).count == 1,
        "hand": sheet.draw.refill and sheet.draw.cards + (spec.amount or 0),
        "partners": [
            book.translated(other.title)
            for other in upgrades.values()
            if other.god == card.god and other.title != card.title
            if any(effect.name == spec.name for effect in other.effect)
        ],
    }


def _parts(spec: EffectSpec, values: Values) -> Iterator[tuple[str, Values]]:
    """The key of each sentence, with any values of its own. What can do nothing has none."""
    match spec.name:
        case "follower-stats":
            for stat in FOLLOWER_STATS:
                if stat in values:
                    yield f"follower-stats.{stat}", {"count": 1 if values["lone"] else 2}
        case "place-tokens":
            yield from _placements(spec, values.get("regions", []))
        case "fetch-figures" | "drag-enemies":
            where = spec.where if spec.where in ("adjacent", "populous", "warpstone") else "other"
            everyone = values["amount"] >= len(GODS) - 1 and not spec.optional
            yield spec.name, {"where": f"{where}-region", "everyone": everyone}
        case "sacrifice-figures":
            yield spec.name, {"count": spec.threshold}
        case "bodyguard":
            guarded = [kind for kind in dict.fromkeys(spec.figures or ()) if kind != spec.figure]
            if guarded:
                yield spec.name, {"figures": guarded}
        case _:
            yield spec.name, {}


def _placements(spec: EffectSpec, named: list[str]) -> Iterator[tuple[str, Values]]:
    others = [region for region in REGIONS if region not in named]
    if named:
        excepted = others if len(others) <= FEW_REGIONS else []
        facts = {"several": len(named) > 1, "everywhere": not others, "excepted": excepted}
        yield "place-tokens.named", facts
    if spec.choose and others:
        values = {"count": spec.choose, "where": f"{spec.where or 'anywhere'}-region"}
        if spec.where != "adjacent":
            yield "place-tokens.more" if named else "place-tokens.chosen", values
        elif named:
            yield "place-tokens.beside", values
