"""Cards, questions and moves as bags of words, which is how the network is told of them.

A card's words are its cost and the parts of its effects, never its id. A card that an owner has
added is therefore read like the cards that it resembles.
"""

from typing import Any, Final
from zlib import crc32

from citow.content import Content
from citow.content.model import ChaosCard
from citow.content.named import effects_of, holder_of
from citow.content.sentences import Sentence
from citow.engine import run
from citow.engine.constants import NO_TOKEN, NOBODY
from citow.engine.figures import Figure
from citow.engine.moves import Move
from citow.engine.rules import Rules
from citow.engine.state import State
from citow.engine.steps import Question

# A word is hashed to a number below this, so the effects' vocabulary can grow. 0 is no word.
WORDS: Final = 2048
MOST_WORDS: Final = 48
# A number gives one word for each of these that it reaches, so that near numbers read alike.
_LEVELS: Final = (0, 1, 2, 3, 5)


def card_words(rules: Rules, name: str) -> list[str]:
    card = rules.cards[name]
    holder = holder_of(card)
    words = [holder, f"{holder} of {rules.owner.get(name, NOBODY)}"]
    if isinstance(card, ChaosCard):
        words += [*_part_words("cost", card.cost), *_part_words("symbol", card.magic)]
    for effect in effects_of(card):
        if isinstance(effect, Sentence):
            words += [word for one in effect.walk() for word in _sentence_words(one)]
        else:
            words += _part_words("named", effect.parts)
    return words


def _sentence_words(sentence: Sentence) -> list[str]:
    # The verb with its object comes first, since the other parts mean little without it.
    subject = sentence.number or sentence.what or sentence.token or ""
    words = [f"{sentence.do} {subject}", f"{sentence.do} {subject} {sentence.who} {sentence.whose}"]
    for key, value in sentence.parts.items():
        if key not in ("options", "then", "asks"):
            words += _part_words(key, value)
    return words


def _part_words(key: str, value: Any) -> list[str]:
    if isinstance(value, dict):
        return [word for part, one in value.items() for word in _part_words(f"{key} {part}", one)]
    if isinstance(value, list):
        return [word for one in value for word in _part_words(key, one)]
    if isinstance(value, int) and not isinstance(value, bool):
        return [f"{key} {level}" for level in _LEVELS if value >= level]
    return [f"{key} {value}"]


def _figure_words(rules: Rules, figure: Figure) -> list[str]:
    follower = rules.followers[figure.owner][figure.kind]
    numbers = {"cost": follower.cost, "attack": follower.attack, "defence": follower.defence}
    names = [*figure.words.split(), f"follower {figure.follower}"]
    return names + _part_words("figure", numbers)


class Lexicon:
    """Gives each different bag of words a number. 0 is the empty bag."""

    def __init__(self) -> None:
        self.bags: Final[list[tuple[int, ...]]] = [()]
        self._numbers: Final[dict[tuple[int, ...], int]] = {(): 0}
        self._by_content: Final[dict[Content, Descriptions]] = {}

    def number(self, words: list[str]) -> int:
        hashed = {1 + crc32(word.encode()) % (WORDS - 1): None for word in words}
        bag = tuple(sorted(list(hashed)[:MOST_WORDS]))
        if bag not in self._numbers:
            self._numbers[bag] = len(self.bags)
            self.bags.append(bag)
        return self._numbers[bag]

    def of(self, content: Content) -> "Descriptions":
        if content not in self._by_content:
            self._by_content[content] = Descriptions(self)
        return self._by_content[content]


class Descriptions:
    """The numbers of the bags for one content's things, each worked out when it is first met."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon: Final = lexicon
        self._cards: Final[dict[str, int]] = {"": 0}
        self._known: Final[dict[tuple[object, ...], int]] = {}
        self._turn: Final = lexicon.number(["asks turn"])

    def card(self, rules: Rules, card: str) -> int:
        number = self._cards.get(card)
        if number is None:
            number = self._cards[card] = self._lexicon.number(card_words(rules, card))
        return number

    def question(self, state: State, asked: Question) -> int:
        if run.point(state) == run.TURN:
            return self._turn
        prompt = asked.prompt(state)
        source: str = prompt.source or ""
        key: tuple[object, ...] = (prompt.kind, prompt.detail, prompt.token, prompt.figure, source)
        number = self._known.get(key)
        if number is None:
            words = [f"asks {part}" for part in key[:-1] if part]
            words += card_words(state.rules, source) if source else []
            number = self._known[key] = self._lexicon.number(words)
        return number

    def subject(self, rules: Rules, asked: Question, move: Move) -> int:
        """What a move does and to what, but not where."""
        figure = move.figure
        god = move.god if figure is None else figure.god
        sentence = asked.asking() if move.option >= 0 else None
        option = sentence.clauses[move.option] if sentence is not None else None
        key: tuple[object, ...] = (
            move.verb, move.card, figure, god, god == asked.god, move.token, option,
        )  # fmt: skip
        number = self._known.get(key)
        if number is None:
            words = [f"move {move.verb}"]
            if god != NOBODY:
                words += [f"god {god}", f"{move.verb} {'own' if god == asked.god else 'enemy'}"]
            words += [] if figure is None else _figure_words(rules, figure)
            words += [] if move.token == NO_TOKEN else [f"token {move.token}"]
            words += card_words(rules, move.card) if move.card else []
            words += [] if option is None else _sentence_words(option)
            number = self._known[key] = self._lexicon.number(words)
        return number
