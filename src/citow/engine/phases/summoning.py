"""Phase 3: the gods take turns to summon a figure, play a card or pass."""

from dataclasses import dataclass
from typing import ClassVar

from citow.engine import hands, moves, prices, spaces
from citow.engine.board import figures_of, unruined
from citow.engine.effect import Effect
from citow.engine.figures import Figure, distinct, plain
from citow.engine.moves import DONE, PASS, Move
from citow.engine.names import ALL_KINDS, ALL_REGIONS, NO_SPACE, NOBODY, NOWHERE, God, Region
from citow.engine.pieces import relocate
from citow.engine.state import State, count_up
from citow.engine.statements import Prompt
from citow.engine.steps import Fire, Question, Step, due


def steps(state: State) -> list[Step]:
    stored = [
        Fire(effect, "before_summoning", NOWHERE)
        for god in state.rules.gods
        for card in hands.titles(state.stored[god])
        for effect in state.rules.effects(card, 0)
    ]
    return [*stored, NextTurn(NOBODY), *due(state, "after_summoning")]


@dataclass(frozen=True)
class NextTurn(Step):
    """U1, U2: turns go round, skipping those with no power, until nobody has any."""

    id: ClassVar[str] = "next-turn"
    after: God

    def run(self, state: State) -> None:
        waiting = [god for god in state.rules.gods if state.power[god]]
        if waiting:
            later = [god for god in waiting if god > self.after]
            state.push(Turn((later or waiting)[0]))


def reach(state: State, god: God) -> list[Region]:
    """U4: where the god has a figure or borders one, or with none on the board anywhere."""
    regions: set[Region] = set()
    for region in ALL_REGIONS:
        if figures_of(state, god, region):
            regions.add(region)
            regions.update(state.rules.adjacent[region])
    return sorted(regions) if regions else list(ALL_REGIONS)


def ban_on_leaving(state: State, figure: Figure, origin: Region) -> Effect | None:
    for effect in state.effects("bans_leaving", origin):
        if effect.bans_leaving(figure):
            state.credit(effect.card)
            return effect
    return None


def ban_on_arriving(state: State, figure: Figure, region: Region) -> Effect | None:
    for effect in state.effects("bans_arriving", region):
        if effect.bans_arriving(state, figure, region):
            state.credit(effect.card)
            return effect
    return None


def replacer(state: State, god: God) -> Effect | None:
    """The effect that lets the god play onto another card now, if any does."""
    for effect in state.effects("may_replace_card"):
        if effect.may_replace_card(state, god):
            return effect
    return None


def card_regions(state: State, god: God) -> list[Region]:
    """U5."""
    may_replace = replacer(state, god) is not None
    return [
        region
        for region in unruined(state)
        if spaces.free_space(state, god, region) != NO_SPACE
        or (may_replace and any(state.spaces[region]))
    ]


def summonable(state: State, god: God) -> list[tuple[Figure, str, Region]]:
    """U3: each different figure that the god could pick up, with its name and where it is."""
    found = [
        (plain(god, kind), plain(god, kind).noun, NOWHERE)
        for kind in ALL_KINDS
        if state.reserve[god][kind]
    ]
    for origin in ALL_REGIONS:
        if own := figures_of(state, god, origin):
            found += [(one, moves.own_name(one, own), origin) for one in distinct(own)]
    return found


@dataclass(frozen=True)
class Turn(Question):
    id: ClassVar[str] = "turn"

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, amount=state.power[self.god])

    def moves(self, state: State) -> list[Move]:
        return [*self._summons(state), *self._plays(state), PASS]

    def _summons(self, state: State) -> list[Move]:
        god, power = self.god, state.power[self.god]
        regions = reach(state, god)
        return [
            moves.summon(figure, name, origin, region)
            for figure, name, origin in summonable(state, god)
            if origin == NOWHERE or ban_on_leaving(state, figure, origin) is None
            for region in regions
            if region != origin
            and prices.summon_cost(state, god, figure, origin, region) <= power
            and ban_on_arriving(state, figure, region) is None
        ]

    def _plays(self, state: State) -> list[Move]:
        god, power = self.god, state.power[self.god]
        regions = card_regions(state, god) if state.hands[god] else []
        return [
            moves.play(card, region)
            for card in hands.titles(state.hands[god])
            for region in regions
            if prices.card_cost(state, god, card, region) <= power
        ]

    def answer(self, state: State, move: Move) -> None:
        state.push(NextTurn(self.god))
        if move is PASS:
            state.power[self.god] = 0
            state.emit("pass", self.god)
        elif move.verb == "summon":
            self._summon(state, move)
        else:
            self._play(state, move.card, move.region)

    def _summon(self, state: State, move: Move) -> None:
        god, figure, origin, region = self.god, move.piece, move.origin, move.region
        discount = prices.discount(state, figure, origin, region)
        cost = prices.summon_cost(state, god, figure, origin, region)
        state.power[god] -= cost
        relocate(state, figure, origin, region)
        source = "" if discount is None else discount.card
        state.emit("summon", god, region, origin, figure, source=source, amount=cost)
        if discount is not None:
            discount.on_discount(state, figure.lifted(), region)
        for effect in state.effects("on_summon", region):
            effect.on_summon(state, god, move, cost)

    def _play(self, state: State, card: str, region: Region) -> None:
        god = self.god
        cost = prices.card_cost(state, god, card, region)
        state.power[god] -= cost
        state.hands[god] = hands.without(state.hands[god], card)
        state.emit("play", god, region, cards=(card,), amount=cost)
        effect = replacer(state, god)
        if effect is not None and any(state.spaces[region]):
            state.push(ChooseSpace(god, card, region, effect.card))
        else:
            _lay(state, card, region, spaces.free_space(state, god, region))


@dataclass(frozen=True)
class ChooseSpace(Question):
    """The card is paid for. It may replace another, or with `done` take a free space."""

    id: ClassVar[str] = "choose-space"
    card: str
    region: Region
    source: str

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, self.region, cards=(self.card,), source=self.source)

    def moves(self, state: State) -> list[Move]:
        region = self.region
        over = [
            moves.replace(card, region, space) for space, card in spaces.cards_in(state, region)
        ]
        return over if spaces.free_space(state, self.god, region) == NO_SPACE else [*over, DONE]

    def answer(self, state: State, move: Move) -> None:
        if move is DONE:
            _lay(state, self.card, self.region, spaces.free_space(state, self.god, self.region))
            return
        count_up(state.this_round, self.source, self.god, NOWHERE)
        state.emit("replace", self.god, self.region, cards=(move.card,), source=self.source)
        spaces.discard_played(state, self.region, move.space)
        _lay(state, self.card, self.region, move.space)


def _lay(state: State, card: str, region: Region, space: int) -> None:
    if spaces.lay_card(state, card, region, space):
        state.push(*[Fire(one, "on_play", region) for one in state.rules.effects(card, space)])
