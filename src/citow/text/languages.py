"""Choosing the reader's language."""

import re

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
