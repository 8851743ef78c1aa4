"""Searching the reference in every language at once.

An entry is found by its title, by its text, and by the words in which the table speaks of it.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from string import Formatter
from typing import Final, NamedTuple

import snowballstemmer

from citow.content.ids import GODS, KINDS, LANGUAGES, REGIONS, TOKENS
from citow.engine.rules import Rules
from citow.formats.names import fold
from citow.learn.entries import Entry, entries
from citow.learn.links import anchors_of_message
from citow.learn.rulebook import RULE_IDS
from citow.text import Speaker
from citow.text.phrasebook import catalogue

LONGEST_QUERY: Final = 100
_STEMMERS: Final = {"en": "english", "hu": "hungarian"}
# Snowball knows only the endings of Hungarian nouns. This takes a folded verb to its root.
_HUNGARIAN_VERB: Final = re.compile(
    r"(?:meg|el|le|fel|ki|be|at|vissza|ossze)?(?P<root>..+?)(?:h[ae]t)?"
    r"(?:[aeo]?ni[ae]?|[aeo]?n[ae]k?|[eo]tt|(?:[eo]?t)?[tj]?(?:[ae]k?|[aeo][dm]|u[kn]k?)|t|j|ik?|v[ae]|[ae]s)?"
)

# What a word is worth, by where it stands.
_TITLE, _TABLE, _TEXT = 3.0, 2.0, 1.0
# And by how it matches what was typed.
_SAME, _INFLECTED, _BEGUN, _GUESSED = 1.0, 0.8, 0.6, 0.5
# In "Khorne dominates Tilea" the question is not about Khorne or Tilea.
_INCIDENTAL: Final = 0.1
# A result has at least this share of the words, by rarity, that the fullest match has.
_ENOUGH: Final = 0.6
# Anything shorter turns up inside other words by chance.
_SHORTEST_PART: Final = 4

_Address = tuple[str, str]  # page and anchor
# Where the case forms of a noun lead.
_NOUNS: Final[dict[str, _Address]] = {
    **{god: ("gods", god) for god in GODS},
    **{region: ("rules", region) for region in REGIONS},
    **{kind: ("rules", f"term-{kind}") for kind in KINDS},
    **{token: ("rules", f"token-{token}") for token in TOKENS},
}


class Finding(NamedTuple):
    entry: Entry
    translations: list[str]  # of its title
    words: list[str]  # those of its words that matched, folded


def words_in(text: str) -> list[str]:
    composed = unicodedata.normalize("NFC", text.lower())
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", composed))


def _stems(word: str, language: str) -> Iterator[tuple[str, str]]:
    """Each with its kind, since only stems of one kind compare."""
    yield language, fold(snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word))
    if language == "hu" and (verb := _HUNGARIAN_VERB.fullmatch(fold(word))):
        yield "verb", verb["root"]


class Index:
    def __init__(self, rules: Rules) -> None:
        self._entries: dict[_Address, dict[str, Entry]] = defaultdict(dict)
        self._weights: dict[str, dict[_Address, set[float]]] = defaultdict(lambda: defaultdict(set))
        self._by_stem: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._names: set[str] = set()
        for language in LANGUAGES:
            self._add(rules, Speaker(language, rules))

    def _add(self, rules: Rules, speaker: Speaker) -> None:
        texts = [(("rules", anchor), _TABLE, text) for anchor, text in _table_words(speaker)]
        for entry in entries(rules, speaker):
            address = entry.page, entry.anchor
            self._entries[address][speaker.language] = entry
            texts += [(address, _TITLE, entry.title)]
            texts += [(address, _TEXT, text) for text in (*entry.place, entry.text)]
        for key, form in catalogue(speaker.language).items():
            match key.split("."):
                case ["synonyms", anchor]:
                    texts.append((("rules", anchor), _TITLE, form))
                case ["noun", name, _] if name in _NOUNS:
                    texts.append((_NOUNS[name], _TITLE, form))
                    if name in (*GODS, *REGIONS):
                        self._names.update(map(fold, words_in(form)))
        places: dict[str, list[tuple[_Address, float]]] = defaultdict(list)
        for address, weight, text in texts:
            for word in words_in(text):
                places[word].append((address, weight))
        for word, found in places.items():
            folded = fold(word)
            for stem in _stems(word, speaker.language):
                self._by_stem[stem].add(folded)
            for address, weight in found:
                self._weights[folded][address].add(weight)

    def search(self, query: str, language: str) -> list[Finding]:
        """The best first."""
        query = query[:LONGEST_QUERY]
        typed = dict.fromkeys(words_in(query))
        telling = [word for word in typed if not (word.isdigit() or fold(word) in self._names)]
        scores: dict[_Address, float] = defaultdict(float)
        covered: dict[_Address, float] = defaultdict(float)
        matched: dict[_Address, list[str]] = defaultdict(list)
        for word in typed:
            worth = self._worth(word)
            rarity = math.log(1 + len(self._entries) / (len(worth) or 1))
            rarity *= 1 if word in telling or not telling else _INCIDENTAL
            for address, (value, found) in worth.items():
                scores[address] += rarity * value
                covered[address] += rarity
                matched[address] += found
        named = self._named(query)
        enough = _ENOUGH * max(covered.values(), default=0)
        kept = [
            at for at in self._entries if at in named or (at in covered and covered[at] >= enough)
        ]
        kept.sort(key=lambda at: (at not in named, -scores[at]))
        return [self._finding(at, language, matched[at]) for at in kept]

    def _named(self, query: str) -> set[_Address]:
        """The entries whose title the query is, or whose rule number it has."""
        whole, words = fold(query), words_in(query)
        return {
            address
            for address, each in self._entries.items()
            if (address[1] in RULE_IDS and address[1].lower() in words)
            or any(whole and fold(entry.title) == whole for entry in each.values())
        }

    def _worth(self, typed: str) -> dict[_Address, tuple[float, list[str]]]:
        """For each entry that has the word in some form: how much that says, and the forms."""
        best: dict[_Address, dict[float, float]] = defaultdict(dict)
        found: dict[_Address, list[str]] = defaultdict(list)
        for word, likeness in sorted(self._forms(typed).items(), key=lambda form: form[1]):
            for address, weights in self._weights[word].items():
                best[address] |= dict.fromkeys(weights, likeness)
                found[address].append(word)
        return {at: (sum(w * like for w, like in best[at].items()), found[at]) for at in best}

    def _forms(self, typed: str) -> dict[str, float]:
        """The known words that may be meant, each with its likeness."""
        folded, known = fold(typed), self._weights
        stems = [stem for language in LANGUAGES for stem in _stems(typed, language)]
        if folded in known:  # then its language is known too
            stems = [stem for stem in stems if folded in self._by_stem.get(stem, ())]
        forms = {word: _BEGUN for word in known if word.startswith(folded)}
        forms |= {word: _INFLECTED for stem in stems for word in self._by_stem.get(stem, ())}
        if folded in known:
            forms[folded] = _SAME
        return forms or dict.fromkeys(self._guesses(folded), _GUESSED)

    def _guesses(self, folded: str) -> list[str]:
        """For a part of a compound, a compound of known words, or a slip of the finger."""
        if len(folded) < _SHORTEST_PART:
            return []
        parts = [
            word
            for (kind, stem), words in self._by_stem.items()
            if kind == "hu" and len(stem) >= _SHORTEST_PART and stem in folded
            for word in words
        ]
        wholes = [word for word in self._weights if folded in word]
        return [*wholes, *parts, *get_close_matches(folded, self._weights, cutoff=0.8)]

    def _finding(self, address: _Address, language: str, words: list[str]) -> Finding:
        each = self._entries[address]
        titles = [one.title for one in each.values() if one.title != each[language].title]
        return Finding(each[language], titles, words)


def _table_words(speaker: Speaker) -> Iterator[tuple[str, str]]:
    """The messages of the table, each with the anchor of what explains it."""
    for name in RULE_IDS:
        yield name, speaker.say("forecast.rule", rule=name)
    for key, message in catalogue(speaker.language).items():
        for anchor in anchors_of_message(key):
            for literal, field, form, _ in Formatter().parse(message):
                yield anchor, literal
                if field == "figure":
                    yield from ((anchor, speaker.noun(kind, "object")) for kind in KINDS)
                if counted := re.match(r"#([\w-]+)", form or ""):
                    yield anchor, speaker.noun(counted[1])


index_of: Final = lru_cache(maxsize=8)(Index)
