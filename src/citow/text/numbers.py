"""Chances as percentages."""

from babel.numbers import format_decimal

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
