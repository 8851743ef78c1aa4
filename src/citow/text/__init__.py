"""The game in words, in English and Hungarian; docs/messages.md describes the catalogues."""

import re
from functools import lru_cache

from babel.numbers import format_decimal

from citow.content.ids import LANGUAGES
from citow.text.speaker import Speaker

__all__ = ["Speaker", "negotiate", "percent"]

_LANGUAGE_RANGE = re.compile(r"\s*([a-z]+)[-a-z0-9]*\s*(?:;\s*q=([01](?:\.\d{0,3})?)\s*)?")

_DIGITS = 9  # decimal places beyond which a computed chance holds only rounding errors


def negotiate(accept_language: str | None, chosen: str | None = None) -> str:
    """The language the reader has `chosen`, else the best of an Accept-Language header."""
    if chosen in LANGUAGES:
        return chosen
    ranges = map(_LANGUAGE_RANGE.fullmatch, (accept_language or "").lower().split(","))
    known = [(one[1], float(one[2] or 1)) for one in ranges if one and one[1] in LANGUAGES]
    return max([(LANGUAGES[0], 0.0), *known], key=lambda pair: pair[1])[0]


@lru_cache(maxsize=1024)
def percent(chance: float, language: str = "en", step: float = 1) -> str:
    """To the nearest `step` percent. What can happen is never 0%, nor what can fail 100%."""
    shown = round(round(chance * 100 / step, _DIGITS)) * step
    sign = ""
    if shown < step and chance:
        sign, shown = "<", step
    elif shown > 100 - step / 2 and round(chance * 100, _DIGITS) < 100:
        sign, shown = ">", 100 - step
    return f"{sign}{format_decimal(shown, '0.##', language)}%"
