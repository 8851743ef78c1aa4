"""Odds as data and as words."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, Final

from babel.numbers import format_decimal

from citow import text
from citow.analysis.odds import Odds, Side
from citow.content.ids import GODS, REGIONS, spelling
from citow.content.model import is_reconstructed
from citow.engine.state import State
from citow.formats.positions.answer import decision
from citow.text import Speaker

DIGITS: Final = 12  # what lies beyond is rounding noise


def odds_data(state: State, battles: list[Odds]) -> dict[str, Any]:
    by_region = {REGIONS[odds.region]: _battle(state, odds) for odds in battles}
    return {"battles": by_region, "decision": decision(state)}


def _battle(state: State, odds: Odds) -> dict[str, Any]:
    return {
        "method": "exact" if odds.exact else "sampled",
        "margin": round(odds.margin, DIGITS),
        "samples": odds.samples,
        "seed": None if odds.exact else odds.seed,
        "choosing": None if odds.exact else "cheapest-first",
        "gods": {GODS[side.god]: _side(side) for side in odds.sides},
        "reconstructed": [spelling(card) for card in reconstructed_in(state, odds)],
    }


def _side(side: Side) -> dict[str, Any]:
    means = {"dice": side.dice, "hits": side.hits, "kills": side.mean_kills, "losses": side.losses}
    return {
        "kills": [round(chance, DIGITS) for chance in side.kills],
        "peasants": [round(chance, DIGITS) for chance in side.peasants],
        **{f"expected_{fact}": round(mean, DIGITS) for fact, mean in means.items()},
    }


def reconstructed_in(state: State, odds: Odds) -> list[str]:
    return [card for card in odds.cards if is_reconstructed(state.rules.cards[card].grade)]


def decimal(speaker: Speaker, number: float) -> str:
    return format_decimal(number, "0.##", locale=speaker.language)


def percent(speaker: Speaker, chance: float, odds: Odds) -> str:
    """Sampled chances are whole."""
    return text.percent(chance, speaker.language, 0.1 if odds.exact else 1)


def method(speaker: Speaker, odds: Odds) -> str:
    if odds.exact:
        return speaker.say("odds.exact")
    samples = format_decimal(odds.samples, locale=speaker.language)
    margin = decimal(speaker, ceil(odds.margin * 1000) / 10)
    return speaker.say("odds.sampled", samples=samples, seed=odds.seed, margin=margin)


def means(speaker: Speaker, side: Side) -> str:
    figures = {"dice": side.dice, "hits": side.hits, "kills": side.mean_kills, "lost": side.losses}
    message = "odds.means" if side.dice or side.any_kill else "odds.no-dice"
    return speaker.say(message, **{key: decimal(speaker, n) for key, n in figures.items()})


def odds_report(state: State, battles: list[Odds]) -> str:
    speaker = Speaker("en", state.rules)
    parts = ["\n  ".join(_lines(state, speaker, odds)) for odds in battles]
    parts = parts or [speaker.say("odds.none")]
    if not all(odds.exact for odds in battles):
        parts.append(speaker.say("odds.choosing"))
    if state.moves:
        parts.append(speaker.say("odds.unanswered"))
    return "\n\n".join(parts)


def _lines(state: State, speaker: Speaker, odds: Odds) -> Iterator[str]:
    def listed(chances: Sequence[float]) -> str:
        return "   ".join(f"{n}: {percent(speaker, one, odds)}" for n, one in enumerate(chances))

    yield f"{speaker.name(REGIONS[odds.region])}. {method(speaker, odds)}"
    for side in odds.sides:
        yield f"{speaker.name(GODS[side.god])}. {means(speaker, side)}"
        if side.dice or side.any_kill:
            yield f"  Figures killed    {listed(side.kills)}"
        if len(side.peasants) > 1:
            yield f"  Peasants killed   {listed(side.peasants)}"
    if cards := reconstructed_in(state, odds):
        yield speaker.say("odds.reconstructed", cards=[speaker.title(card) for card in cards])
