"""Choosing the reader's language, and writing percentages in it."""

import re

from babel.numbers import format_decimal

from citow.content.ids import LANGUAGES

_WISH = re.compile(r"\s*([a-z]+)[-a-z0-9]*\s*(?:;\s*q=([01](?:\.\d{0,3})?)\s*)?")


def negotiate(accept_language: str | None, chosen: str | None = None) -> str:
    """The language the reader has `chosen`, else the best of an Accept-Language header."""
    if chosen in LANGUAGES:
        return chosen
    best, best_weight = LANGUAGES[0], 0.0
    for wish in (accept_language or "").lower().split(","):
        if (match := _WISH.fullmatch(wish)) and match[1] in LANGUAGES:
            weight = float(match[2] or 1)
            if weight > best_weight:
                best, best_weight = match[1], weight
    return best


_NOISE = 9  # decimal places beyond which a computed chance holds only rounding errors


def percent(chance: float, language: str = "en", step: float = 1) -> str:
    """To the nearest `step` percent. What can happen is never 0%, nor what can fail 100%."""
    shown = round(round(chance * 100 / step, _NOISE)) * step
    sign = ""
    if shown < step and chance:
        sign, shown = "<", step
    elif shown > 100 - step / 2 and round(chance * 100, _NOISE) < 100:
        sign, shown = ">", 100 - step
    return f"{sign}{format_decimal(shown, '0.##', language)}%"
