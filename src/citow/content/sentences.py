"""An effect as a sentence made of parts: when, if, do what, to whom, where and how much.

`grammar.py` says which parts go together, and docs/effects.md what each word means.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from citow.content.ids import GodId, KindId, TokenId
from citow.content.values import (
    ONE_OR_MORE,
    Flag,
    Kinds,
    Model,
    Number,
    Positive,
    Regions,
    Tokens,
)

MOST_FACTS: Final = 3
MOST_OPTIONS: Final = 3

When = Literal[
    "played", "revealed", "summoning-starts", "summons", "summoned", "plays", "summoning-ends",
    "battle-phase-starts", "kills", "dies", "after-battle", "after-first-battle",
    "battle-phase-ends", "before-domination", "dominates", "before-ruin-check", "ruined",
    "clean-up", "before-heroes", "end-phase", "ruin-scored",
]  # fmt: skip
Verb = Literal[
    "gain-vp", "lose-vp", "gain-power", "lose-power", "gain-counters", "draw", "discard",
    "take-back", "place-corruption", "remove-corruption", "place-figures", "move-figures",
    "remove-figures", "kill", "shield", "mark", "control", "place-tokens", "move-tokens",
    "remove-tokens", "swap-tokens", "battle", "keep-card", "reveal-next", "roll", "choose",
    "raise", "lower", "set", "cap", "ban", "cancel", "strike-first", "dominate-by-attack",
    "make-populous",
]  # fmt: skip
Quantity = Literal[
    "power", "draw", "card-spaces", "summon-cost", "card-cost", "own-cost", "early-dice", "dice",
    "cost", "attack", "defence", "weight", "domination", "resistance", "conquest", "corruption",
    "magic-symbols",
]  # fmt: skip
Banned = Literal[
    "summoning-in", "summoning-out", "leaving", "playing", "battle", "hits", "fours", "weight",
    "corruption",
]  # fmt: skip
Who = Literal[
    "you", "each-opponent", "each-god", "one-opponent", "that-god", "most-vp", "fewest-vp",
    "highest-threat", "lowest-threat",
]  # fmt: skip
Where = Literal["here", "anywhere", "adjacent", "each", "each-adjacent", "named", "origin"]
Area = Literal["here", "adjacent", "anywhere"]
Whose = Literal["own", "enemy", "any"]
Subject = Literal[
    "figures", "corruption", "tokens", "magic", "cards", "kills", "placed", "battle-kills",
    "fighters", "regions", "reserve", "hand", "peasants", "populous", "ruined", "borders",
    "dominated", "majority", "outnumbered", "marked", "most-vp", "fewest-vp",
]  # fmt: skip
# The kinds of prompt that programs know from built-in cards, where that is not the verb.
PromptKind = Literal[
    "capture-figure", "carry-token", "control-figure", "corruption-after-ruin", "drag-enemies",
    "fetch-figures", "force-discard", "give-up-figure", "kill-per-corruption", "mark-enemy",
    "move-token", "place-either", "place-token", "pull-token", "purge-leader", "recover-card",
    "recruit-after-kill", "reinforce", "remove-token", "replace-enemy", "sap-power",
    "shield-figure", "stay-after-kill", "steal-corruption", "summon-twin", "swap-before-heroes",
    "swap-token", "teleport",
]  # fmt: skip


class Parts(Model):
    @property
    def parts(self) -> dict[str, Any]:
        """Those that were given, as plain data under the keys of a file."""
        return self.model_dump(mode="json", exclude_none=True)


class Fact(Parts):
    """Something to count. As a condition it wants some of it, `at_least` so much, or `none`."""

    of: Subject
    whose: Whose | None = None
    figures: Kinds | None = None
    where: Area | None = None
    regions: Regions | None = None
    tokens: Tokens | None = None
    none: Flag | None = None
    at_least: Positive | None = None


Facts = Annotated[tuple[Fact, ...], ONE_OR_MORE, Field(min_length=1, max_length=MOST_FACTS)]


class Sentence(Parts):
    when: When | None = None  # without it, a lasting effect
    by: Whose | None = None
    about: Kinds | None = None
    costing: Positive | None = None

    do: Verb
    number: Quantity | None = None
    what: Banned | None = None

    who: Who | None = None
    but: GodId | None = None
    having: Facts | None = None

    whose: Whose | None = None
    figure: KindId | None = None
    figures: Kinds | None = None
    marked: Flag | None = None
    token: TokenId | None = None
    tokens: Tokens | None = None
    into: TokenId | None = None
    magic: Flag | None = None

    where: Where | None = None
    regions: Regions | None = None
    or_regions: Regions | None = None
    choose: Number | None = None
    with_: Facts | None = Field(None, alias="with")
    to: Area | None = None
    apart: Flag | None = None

    all: Flag | None = None
    amount: Number | None = None
    per: Fact | None = None
    limit: Positive | None = None
    at_least: Positive | None = None

    if_: Facts | None = Field(None, alias="if")
    against: Facts | None = None
    if_any: Flag | None = None
    moving: Flag | None = None
    no_counter: Flag | None = None
    may: Flag | None = None
    once: Literal["round", "region"] | None = None

    options: (
        Annotated[tuple["Sentence", ...], Field(min_length=2, max_length=MOST_OPTIONS)] | None
    ) = None
    then: "Sentence | None" = None
    asks: PromptKind | None = None

    @property
    def clauses(self) -> tuple["Sentence", ...]:
        """The sentences directly within this one."""
        return (*(self.options or ()), *([self.then] if self.then else []))

    def walk(self) -> Iterator["Sentence"]:
        """This sentence, and all within it."""
        yield self
        for clause in self.clauses:
            yield from clause.walk()
