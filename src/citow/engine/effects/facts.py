"""What a sentence can count, and so what it can make a condition of."""

from collections.abc import Callable, Iterable
from typing import Final

from citow.content import sentences
from citow.content.ids import KINDS, REGIONS, TOKENS
from citow.engine import board
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    NOBODY,
    WARPSTONE,
    God,
    Kind,
    Region,
    Token,
)
from citow.engine.effect import Source
from citow.engine.figures import Figure
from citow.engine.state import DOMINATED, KILLS, PLACED, State

# Whose: each is a bit for the god's own, and one for everybody else's.
OWN: Final = 1
ENEMY: Final = 2
_WHOSE: Final = {"own": OWN, "enemy": ENEMY, "any": OWN | ENEMY}
_NEAR: Final = (
    "figures", "tokens", "magic", "cards", "battle-kills", "fighters", "populous", "ruined",
    "borders", "majority", "outnumbered", "marked",
)  # fmt: skip
# No count makes an amount greater than this.
LARGEST_AMOUNT: Final = 99


def whose_of(word: str | None) -> int:
    return _WHOSE[word or "own"]


def belongs(whose: int, god: God, other: God) -> bool:
    return whose & (OWN if other == god else ENEMY) != 0


def kinds_of(names: Iterable[str] | None) -> tuple[Kind, ...]:
    return tuple(sorted({KINDS.index(name) for name in names})) if names else ALL_KINDS


def tokens_of(names: Iterable[str] | None) -> tuple[Token, ...]:
    return tuple(sorted({TOKENS.index(name) for name in names or ()}))


def regions_of(names: Iterable[str] | None) -> tuple[Region, ...]:
    return tuple(sorted({REGIONS.index(name) for name in names or ()}))


class Fact:
    """It is asked about a god, to whom "own" and "enemy" refer, and the region that is "here"."""

    def __init__(self, spec: sentences.Fact, source: Source) -> None:
        self.owner: Final = source.god
        self.space: Final = source.space
        self.whose: Final = whose_of(spec.whose)
        self.kinds: Final = kinds_of(spec.figures)
        self.tokens: Final = tokens_of(spec.tokens)
        self.regions: Final = regions_of(spec.regions)
        self._where: Final = "anywhere" if spec.of == "regions" else spec.where or "here"
        self._is_local: Final = self._where == "here"
        self._least: Final = spec.at_least or 1
        self._none: Final = bool(spec.none)
        self._count: Final = COUNTS[spec.of]

    def count(self, state: State, god: God, here: Region) -> int:
        if self._is_local:
            # Compiled, a direct call is several times faster, and tokens are asked about most.
            if self.tokens:
                return _tokens(self, state, god, here)
            return self._count(self, state, god, here)
        places = state.rules.adjacent[here] if self._where == "adjacent" else self.regions
        return sum(
            [
                self._count(self, state, god, region)
                for region in places or ALL_REGIONS
                if not self.tokens or _tokens(self, state, god, region)
            ]
        )

    def holds(self, state: State, god: God, here: Region) -> bool:
        return (self.count(state, god, here) >= self._least) != self._none


def looks_afar(sentence: sentences.Sentence) -> bool:
    lists = (sentence.if_, sentence.with_, sentence.having, sentence.against, [sentence.per])
    facts = [fact for each in lists for fact in each or () if fact is not None]
    return any(fact.of not in _NEAR or fact.where not in (None, "here") for fact in facts)


def facts_of(specs: Iterable[sentences.Fact] | None, source: Source) -> list[Fact]:
    return [Fact(spec, source) for spec in specs or ()]


def all_hold(facts: list[Fact], state: State, god: God, here: Region) -> bool:
    for fact in facts:  # noqa: SIM110 (a generator is slow in plain Python)
        if not fact.holds(state, god, here):
            return False
    return True


class Amount:
    """How much: a number, perhaps for each of something, perhaps up to a limit."""

    def __init__(self, sentence: sentences.Sentence, source: Source) -> None:
        self.each: Final = 1 if sentence.amount is None else sentence.amount
        self._per: Final = None if sentence.per is None else Fact(sentence.per, source)
        self._limit: Final = sentence.limit or LARGEST_AMOUNT

    def of(self, state: State, god: God, here: Region) -> int:
        if self._per is None:
            return self.each
        return min(self._limit, self.each * self._per.count(state, god, here))


def _among(fact: Fact, god: God, figures: Iterable[Figure]) -> int:
    return len([f for f in figures if belongs(fact.whose, god, f.god) and f.kind in fact.kinds])


def _figures(fact: Fact, state: State, god: God, region: Region) -> int:
    return _among(fact, god, state.figures[region])


def _corruption(fact: Fact, state: State, god: God, region: Region) -> int:
    own = 0 if god == NOBODY else state.corruption[region][god]
    others = board.corruption_in(state, region) - own if fact.whose & ENEMY else 0
    return others + (own if fact.whose & OWN else 0)


def _tokens(fact: Fact, state: State, god: God, region: Region) -> int:
    total = 0
    for token in fact.tokens:
        total += state.tokens[region][token]
    return total


def _cards(fact: Fact, state: State, god: God, region: Region) -> int:
    owners = [state.rules.owner[card] for card in state.spaces[region] if card]
    return len([owner for owner in owners if belongs(fact.whose, god, owner)])


def _kills(fact: Fact, state: State, god: God, region: Region) -> int:
    killers = [one for one in (*state.rules.gods, NOBODY) if belongs(fact.whose, god, one)]
    return sum([state.this_round.get((KILLS, one, region), 0) for one in killers])


def _battle_kills(fact: Fact, state: State, god: God, region: Region) -> int:
    kills = () if state.battle is None else state.battle.kills
    return len([one for killer, one in kills if killer == god and one.kind in fact.kinds])


def _fighters(fact: Fact, state: State, god: God, region: Region) -> int:
    return 0 if state.battle is None else _among(fact, god, state.battle.fighters)


def _sides(state: State, region: Region) -> list[God]:
    """During a battle, figures are counted as it began."""
    battle = state.battle
    is_fighting = battle is not None and battle.region == region
    figures = battle.fighters if battle is not None and is_fighting else state.figures[region]
    return [one.god for one in figures]


def _majority(fact: Fact, state: State, god: God, region: Region) -> int:
    sides = _sides(state, region)
    return sides.count(god) > max([sides.count(one) for one in state.rules.gods if one != god])


def _outnumbered(fact: Fact, state: State, god: God, region: Region) -> int:
    sides = _sides(state, region)
    return sides.count(god) < sides.count(fact.owner)


def _vp(state: State) -> list[int]:
    return [state.vp[god] for god in state.rules.gods]


COUNTS: Final[dict[str, Callable[[Fact, State, God, Region], int]]] = {
    "figures": _figures,
    "corruption": _corruption,
    "tokens": _tokens,
    "magic": lambda _, state, god, at: state.tokens[at][WARPSTONE] + board.magic_symbols(state, at),
    "cards": _cards,
    "kills": _kills,
    "placed": lambda _, state, god, at: state.this_round.get((PLACED, god, at), 0),
    "battle-kills": _battle_kills,
    "fighters": _fighters,
    "regions": lambda fact, state, god, at: _figures(fact, state, god, at) > 0,
    "reserve": lambda fact, state, god, _: sum([state.reserve[god][kind] for kind in fact.kinds]),
    "hand": lambda _, state, god, at: len(state.hands[god]),
    "peasants": lambda _, state, god, at: state.peasants[god],
    "populous": lambda _, state, god, at: board.is_populous(state, at),
    "ruined": lambda _, state, god, at: state.ruins[at] > 0,
    "borders": lambda fact, state, _, at: any(n in state.rules.adjacent[at] for n in fact.regions),
    "dominated": lambda _, state, god, at: (DOMINATED, god, at) in state.this_round,
    "majority": _majority,
    "outnumbered": _outnumbered,
    "marked": lambda fact, state, _, at: any(one.bond == fact.space for one in state.figures[at]),
    "most-vp": lambda _, state, god, at: state.vp[god] == max(_vp(state)),
    "fewest-vp": lambda _, state, god, at: state.vp[god] == min(_vp(state)),
}
