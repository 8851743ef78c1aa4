"""Telling which id a person means, in any letter case and in either language."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Final, get_args

from citow.content import Content
from citow.content.ids import GODS, KINDS, LANGUAGES, PHASES, REGIONS, TOKENS, spelling
from citow.engine.options import Options
from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.text.phrasebook import Phrasebook

LONGEST_NAME: Final = 200
# With more choices than this, a message gives the nearest one alone.
MOST_LISTED: Final = 20

_SHEET_KEYS: Final = {
    "vp": "vp",
    "power": "power",
    "counters": "dial-counter",
    "peasants": "peasant",
}
_ARTICLE: Final = re.compile(r"^(the|az|a)[ -]", re.IGNORECASE)
_CLASSIFIER: Final = re.compile(r"(?<=.)(phase|fazis|tokens?|jelzo)$")


def fold(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _forms(names: Iterable[str]) -> set[str]:
    return {fold(form) for name in names for form in (name, _ARTICLE.sub("", name))} - {""}


@cache
def _nouns() -> dict[str, set[str]]:
    phrasebooks = [Phrasebook(language) for language in LANGUAGES]
    names = {
        noun: [phrases.noun(noun) for phrases in phrasebooks] for noun in (*PHASES, *KINDS, *TOKENS)
    }
    names["corruption"] += [phrases.noun("corruption-token") for phrases in phrasebooks]
    for piece in (*KINDS, *TOKENS):
        names[piece] += [f"{piece}s", Phrasebook("en").noun(piece, "plural")]
    names["daemon"].append("demon")
    for key, noun in _SHEET_KEYS.items():
        names[key] = [
            phrases.noun(noun, form) for phrases in phrasebooks for form in ("name", "plural")
        ]
    for option in ("cards", "old_world"):
        for value in get_args(Options.model_fields[option].annotation):
            names[value] = [phrases.say(f"option.{option}.is-{value}") for phrases in phrasebooks]
    for proper in (*GODS, *REGIONS):
        names[proper] = [
            phrases.noun(proper, form) for phrases in phrasebooks for form in ("name", "the")
        ]
    return {
        noun: {short for form in _forms(each) for short in (form, _CLASSIFIER.sub("", form))}
        for noun, each in names.items()
    }


class Names:
    """What the gods, regions, pieces and cards of some content may be called."""

    def __init__(self, content: Content) -> None:
        self._titles: dict[str, set[str]] = {}
        for card_id, card in content.every_card.items():
            name = spelling(card_id)
            self._titles.setdefault(name, set()).update(_forms([name, *card.title.values()]))
        self._followers = {
            (str(god), str(kind)): _forms(
                title + plural
                for title in sheet.follower(kind).title.values()
                for plural in ("", "s", "es")
            )
            for god, sheet in content.gods.items()
            for kind in KINDS
        }

    def spellings(self, name: str, within: str | int = "") -> set[str]:
        """Folded. Within a god's table, a figure class may go by its follower's name."""
        name = spelling(name)
        followers = self._followers.get((str(within), name), ())
        return {fold(name), *_nouns().get(name, ()), *self._titles.get(name, ()), *followers}

    def matches(self, typed: str, among: Collection[str], within: str | int = "") -> list[str]:
        if typed in among and typed == spelling(typed):  # an id with its set is not public
            return [typed]
        folded = fold(typed[:LONGEST_NAME])
        exact = [name for name in among if fold(spelling(name)) == folded]
        return exact or [name for name in among if folded in self.spellings(name, within)]

    def find(self, typed: object, among: Collection[str], place: Place, what: str) -> str:
        """The one of `among` that was meant, or a Mistake that suggests the nearest.

        `what` is a key under `mistake.unknown` in the catalogues.
        """
        within = place[-1] if place else ""
        found = self.matches(typed, among, within) if isinstance(typed, str) else []
        if len(found) == 1:
            return found[0]
        given = quoted(typed)
        if found:
            raise Mistake(
                place, Problem("advice.ambiguous", given=given, names=list(map(spelling, found)))
            )
        advice = self.advice(str(given), among, within)
        raise Mistake(place, Problem(f"unknown.{what}", given=given), advice)

    def advice(self, typed: str, among: Collection[str], within: str | int = "") -> Problem | str:
        among = [spelling(name) for name in among]
        meant = {form: name for name in among for form in sorted(self.spellings(name, within))}
        if close := get_close_matches(fold(typed), meant, n=1):
            return Problem("advice.close", name=meant[close[0]])
        if len(among) > MOST_LISTED:
            nearest = get_close_matches(fold(typed), meant, n=1, cutoff=0)[0]
            return Problem("advice.nearest", name=meant[nearest])
        return Problem("advice.choose", names=", ".join(among)) if among else ""


@lru_cache(maxsize=16)
def names_in(content: Content) -> Names:
    return Names(content)
