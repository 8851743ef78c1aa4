"""The game in words: whole sentences in English and Hungarian, as plain text.

    >>> Speaker("hu").name("troll-country")
    'Trollvidék'

`Speaker` words the engine's events, prompts, refusals and moves, and writes each card's text
from its effects. Its `say(key, **values)` fills in any other message.

Messages live in `catalogues/<language>/*.toml`; the files of a language are merged, and nested
tables make dotted keys. Every key is written in both languages, as a whole sentence or label.

Placeholders

    {player}                   the value as it is; it is never read as an id or a template
    {region:in}                an id, or a list of ids, in a case form (below)
    {gods:the:or}              a list joined with "or" rather than "and"
    {amount:#die}              a number of something: "1 die", "2 dice", "2 kocka"
    {amount:#{token}:object}   the same, with the noun passed as a value, in a case form
    {title:article}            Hungarian "a" or "az" before any text or number: "az 5"
    {card:title}               a Hungarian title in quotation marks, with its article
    {token:name:a}             English "a" or "an"
    {amount:with}              a number with a Hungarian suffix (object, with, from, onto)

A placeholder that has a form and opens a sentence is capitalised, except in messages under
`phrase.`, which are noun phrases for use inside sentences.

Case forms, declared in `nouns.toml`

    gods      name, the, object, to, from, with, at, as; in English also whose
    regions   name, the, object, in, into, from
    phases    name, the, object, in
    tokens, figure classes and the other things that are counted
              name, plural, object, with, to, for
    figure classes in Hungarian also have possessives: his, your, all-your...

`name` is for labels ("The Empire") and `the` for the subject of a sentence ("the Empire",
"a Birodalom"). The others include any article and preposition: "in the Empire",
"a Birodalomban". Give a title or a player's name no suffix: write "{card:title} kártyát".

Plurals: make the message a table of `one` and `other` (and `0`, if it helps), and pass `count`.
Hungarian seldom needs more than a plain string.

    [games.waiting]
    one = "{count} game waits for you."
    other = "{count} games wait for you."

Variants: the game's own messages may have keys such as `"summon+origin"`, which is used instead
of `summon` when there is an origin. The variant with the most conditions met is chosen, and of
two such the first.
"""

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
