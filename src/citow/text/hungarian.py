"""The Hungarian grammar that cannot be listed in advance: for any title, and any number."""

import re
from typing import Final

_VOWELS: Final = tuple("aáeéiíoóöőuúüű")
_LETTERS_NAMED_WITH_A_VOWEL: Final = "FLMNRSXY"  # ef, el, em...

# A suffix agrees with the last word of the number, as it is spoken.
_NUMBER_FORMS: Final = ("object", "with", "from", "onto")
_NUMBER_SUFFIXES: Final = {
    0: ("t", "val", "ból", "ra"),
    1: ("et", "gyel", "ből", "re"),
    2: ("t", "vel", "ből", "re"),
    3: ("at", "mal", "ból", "ra"),
    4: ("et", "gyel", "ből", "re"),
    5: ("öt", "tel", "ből", "re"),
    6: ("ot", "tal", "ból", "ra"),
    7: ("et", "tel", "ből", "re"),
    8: ("at", "cal", "ból", "ra"),
    9: ("et", "cel", "ből", "re"),
    10: ("et", "zel", "ből", "re"),
    20: ("at", "szal", "ból", "ra"),
    30: ("at", "cal", "ból", "ra"),
    40: ("et", "nel", "ből", "re"),
    50: ("et", "nel", "ből", "re"),
    60: ("at", "nal", "ból", "ra"),
    70: ("et", "nel", "ből", "re"),
    80: ("at", "nal", "ból", "ra"),
    90: ("et", "nel", "ből", "re"),
    100: ("at", "zal", "ból", "ra"),
    1000: ("et", "rel", "ből", "re"),
    1_000_000: ("t", "val", "ból", "ra"),
}


def with_article(text: str) -> str:
    """`text` after the definite article, unless it is a title that brings its own."""
    if text.removeprefix("„").startswith(("A ", "Az ")):
        return text
    return f"az {text}" if _opens_with_a_vowel(text) else f"a {text}"


def _opens_with_a_vowel(text: str) -> bool:
    match = re.search(r"[0-9]+|[^\W\d_]+", text)
    if match is None:
        return False
    word = match[0]
    if word.isdigit():  # öt, ötven, ötszáz; egy, ezer, egymillió; but tíz, száz
        return word[0] == "5" or (word[0] == "1" and len(word) % 3 == 1)
    if word.isupper() and not any(letter in _VOWELS for letter in word.lower()):
        return word[0] in _LETTERS_NAMED_WITH_A_VOWEL
    return word.lower().startswith((*_VOWELS, "y"))


def number_in(form: str, number: int) -> str:
    """A number with a case suffix: "2-vel", "12-ből"."""
    size = abs(number)
    last_word = size % 10 or size % 100
    if size and not last_word:
        last_word = max(unit for unit in (100, 1000, 1_000_000) if size % unit == 0)
    return f"{number}-{_NUMBER_SUFFIXES[last_word][_NUMBER_FORMS.index(form)]}"
