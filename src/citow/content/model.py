"""The shape of the game's components: numbers and names, no behaviour."""

import hashlib
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from citow.content.ids import GodId, KindId, RegionId, TokenId, upgrade_id
from citow.content.sentences import Parts, Sentence
from citow.content.values import (
    ONE_OR_MORE,
    Flag,
    Kinds,
    Model,
    Number,
    Positive,
    Power,
    Regions,
    Tokens,
)

Where = Literal["anywhere", "adjacent", "populous", "warpstone", "vacant"]


class EffectSpec(Parts):
    """An effect given by name: a ready-made sentence, or one of a kind that has a class."""

    name: str

    amount: Positive | None = None
    bonus: Number | None = None
    limit: Positive | None = None
    threshold: Positive | None = None
    choose: Positive | None = None

    cost: Positive | None = None
    attack: Number | None = None
    defence: Positive | None = None
    domination: Number | None = None

    god: GodId | None = None
    figure: KindId | None = None
    figures: Kinds | None = None
    token: TokenId | None = None
    tokens: Tokens | None = None
    near: TokenId | None = None
    into: TokenId | None = None
    regions: Regions | None = None
    or_regions: Regions | None = None
    where: Where | None = None

    optional: Flag | None = None
    needs_figure: Flag | None = None
    spare_own: Flag | None = None

    @property
    def parameters(self) -> dict[str, object]:
        """The parameters that were given, by name."""
        return self.model_dump(exclude={"name"}, exclude_none=True)


def effect_model(given: Any) -> type[EffectSpec | Sentence]:
    return EffectSpec if isinstance(given, dict) and "name" in given else Sentence


def _effect(given: Any) -> Any:
    """Left to itself, Pydantic would report a mistake once for each of the two forms."""
    return given if isinstance(given, Parts) else effect_model(given).model_validate(given)


Grade = Literal["A", "B", "C", "D"]
Language = Literal["en", "hu"]
# The Rat's one deck and his upgrades are used with either set of the other gods.
CardSet = Literal["base", "morrslieb", "horned-rat"]
Reward = Literal[
    "vp",
    "upgrade",
    "draw",
    "place-tokens",
    "remove-tokens",
    "remove-corruption",
    "victory",
]

Name = dict[Language, Annotated[str, Field(min_length=1, max_length=60)]]
Text = dict[Language, Annotated[str, Field(min_length=1, max_length=600)]]
Large = Annotated[int, Field(strict=True, ge=0, le=99)]
Effects = Annotated[
    tuple[Annotated[EffectSpec | Sentence, BeforeValidator(_effect)], ...],
    ONE_OR_MORE,
    Field(max_length=4),
]


def is_reconstructed(grade: Grade) -> bool:
    """Grades C and D mark our own reconstructions rather than attested print."""
    return grade in ("C", "D")


class Region(Model):
    value: Number
    populous: Flag
    adjacent: tuple[RegionId, ...]
    # First and second prize on each of the five ruination cards.
    ruin: Annotated[tuple[tuple[Large, Large], ...], Field(min_length=5, max_length=5)]


class Board(Model):
    ruiner: Annotated[tuple[Number, ...], Field(min_length=5, max_length=5)]
    supply: dict[TokenId, Large]
    skaven_with_the_rat: Large
    winning_vp: Annotated[int, Field(strict=True, ge=10, le=200)] | None = None


class Follower(Model):
    title: Name
    count: Positive
    cost: Positive
    attack: Number
    defence: Positive
    grade: Grade | None = None  # of its cost, where that is not attested


class DialStep(Model):
    """The victory step has no Threat of its own: the dial keeps the one before."""

    threat: Large | None = None
    reward: Reward | None = None
    amount: Positive = 1
    token: TokenId | None = None


class Draw(Model):
    """Discard up to `discard` cards, then draw `cards`, or with `refill` draw up to that many."""

    cards: Number
    refill: Flag = False
    discard: Number = 0


class God(Model):
    power: Power
    draw: Draw
    corrupts: Flag = True
    counter: EffectSpec
    cultist: Follower
    warrior: Follower
    daemon: Follower
    dial: Annotated[tuple[DialStep, ...], Field(min_length=2, max_length=16)]
    dial_grade: Grade
    # House rules.
    starting_vp: Large | None = None
    starting_upgrades: Annotated[tuple[str, ...], Field(max_length=10)] | None = None
    second_counter: EffectSpec | None = None

    def follower(self, kind: KindId) -> Follower:
        return {"cultist": self.cultist, "warrior": self.warrior, "daemon": self.daemon}[kind]


class Card(Model):
    title: Name
    new: Flag | None = None  # added by a content file
    grade: Grade
    effect: Effects
    # Replaces the text that is otherwise written from the effect and its numbers.
    text: Text = Field(default_factory=dict)


class ChaosCard(Card):
    god: GodId
    set: CardSet
    copies: Number
    cost: Power
    magic: Flag = False


class Upgrade(Card):
    god: GodId


class OldWorldCard(Card):
    set: Literal["base", "expert"]
    copies: Number = 1
    comet: Flag = False
    discard: Flag = False
    # The base card that this one replaces at every table that uses some of the expansion.
    replaces: str | None = None


class Content(Model):
    """A key that format 1 lacks is None unless given, so that stored content is unchanged."""

    name: Annotated[str, Field(min_length=1, max_length=60)] | None = None
    board: Board
    regions: dict[RegionId, Region]
    gods: dict[GodId, God]
    cards: dict[str, ChaosCard]
    upgrades: dict[CardSet, dict[str, Upgrade]]
    old_world: dict[str, OldWorldCard]

    @cached_property
    def every_card(self) -> dict[str, ChaosCard | Upgrade | OldWorldCard]:
        """By id."""
        upgrades = {
            upgrade_id(card_set, name): card
            for card_set, cards in self.upgrades.items()
            for name, card in cards.items()
        }
        return {**self.cards, **upgrades, **self.old_world}

    @cached_property
    def _json(self) -> str:
        return self.model_dump_json(exclude_none=True)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._json.encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def to_json(self) -> str:
        return self._json

    @staticmethod
    @lru_cache(maxsize=16)
    def from_json(text: str) -> "Content":
        return Content.model_validate_json(text)
