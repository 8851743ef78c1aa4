"""Phase 3: the gods take turns to summon a figure, play a card or pass."""

from typing import Final

from citow.engine import hands, hooks, moves, spaces
from citow.engine.board import bearing_on, cost, figures_of, unruined
from citow.engine.constants import (
    ALL_KINDS,
    EVERYWHERE,
    GOD_COUNT,
    NO_SPACE,
    NOBODY,
    NOWHERE,
    REGION_COUNT,
    God,
    Kind,
    Region,
    Regions,
    listed,
)
from citow.engine.effect import Effect
from citow.engine.events import Passed, Played, Replaced, Summoned
from citow.engine.figures import Figure, distinct
from citow.engine.moves import DONE, PASS, Move
from citow.engine.phases import costs
from citow.engine.pieces import relocate
from citow.engine.rules import CardData, SummonSource
from citow.engine.state import State, count_up
from citow.engine.statements import Prompt
from citow.engine.steps import Fire, Question, Step, due

# The hooks that can make a region differ from the rest on a turn.
_LEAVING: Final = 1 << hooks.BANS_LEAVING | 1 << hooks.BANS_MOVING
_ARRIVING: Final = 1 << hooks.BANS_ARRIVING | 1 << hooks.EXTRA_SUMMON_COST
_PLAYING: Final = 1 << hooks.BANS_CARD | 1 << hooks.EXTRA_CARD_COST


def steps(state: State) -> list[Step]:
    stored = [
        Fire(effect, "before_summoning", NOWHERE)
        for god in state.rules.gods
        for card in hands.titles(state.stored[god])
        for effect in state.rules.effects(card, 0)
    ]
    return [
        *stored,
        *due(state, "before_summoning"),
        NextTurn(NOBODY),
        *due(state, "after_summoning"),
    ]


class NextTurn(Step):
    """U1, U2: turns go round, skipping those with no power, until nobody has any."""

    id = "next-turn"

    def __init__(self, after: God) -> None:
        self.after: Final = after

    def run(self, state: State) -> None:
        first = NOBODY
        for god in state.rules.gods:
            if state.power[god]:
                if god > self.after:
                    state.push(_TURNS[god])
                    return
                first = min(first, god)
        if first != NOBODY:
            state.push(_TURNS[first])


def reach(state: State, god: God) -> list[Region]:
    return list(listed(_reach(state, _summonable(state, god))))


def _reach(state: State, own: list[SummonSource]) -> Regions:
    """U4: where the god has a figure or borders one, or with none on the board anywhere."""
    within = 0
    for summons in own:
        if summons.origin != NOWHERE:
            within |= state.rules.neighbourhood[summons.origin]
    return within or EVERYWHERE


def ban_on_leaving(state: State, figure: Figure, origin: Region) -> Effect | None:
    """By a summon, or by a card that lies there."""
    ban = bearing_on(state, hooks.BANS_LEAVING, figure, origin)
    return ban_on_moving(state, figure, origin) if ban is None else ban


def ban_on_moving(state: State, figure: Figure, origin: Region) -> Effect | None:
    return bearing_on(state, hooks.BANS_MOVING, figure, origin)


def free_to_move(
    state: State, god: God, origin: Region, kinds: tuple[Kind, ...] = ALL_KINDS
) -> list[Figure]:
    own = figures_of(state, god, origin, kinds)
    return [one for one in own if ban_on_moving(state, one, origin) is None]


def ban_on_arriving(state: State, figure: Figure, region: Region) -> Effect | None:
    return bearing_on(state, hooks.BANS_ARRIVING, figure, region)


def ban_on_playing(state: State, god: God, card: str, region: Region) -> Effect | None:
    for effect in state.using(hooks.BANS_CARD, region):
        if effect.applies_to_card(state, god, card, region):
            state.credit(effect.card)
            return effect
    return None


def replacer(state: State, god: God) -> Effect | None:
    """The effect that lets the god play onto another card now, if any does."""
    for effect in state.using(hooks.MAY_REPLACE_CARD):
        if effect.applies(state, god, NOWHERE):
            return effect
    return None


def card_regions(state: State, god: God) -> Regions:
    """U5."""
    regions = spaces.regions_with_room(state, god)
    if replacer(state, god) is not None:
        for region in unruined(state):
            if any(state.spaces[region]):
                regions |= 1 << region
    return regions


def summonable(state: State, god: God) -> list[tuple[Figure, str, Region]]:
    return [(one.figure, one.name, one.origin) for one in _summonable(state, god)]


def _summonable(state: State, god: God) -> list[SummonSource]:
    """U3: each different figure that the god could pick up."""
    found: list[SummonSource] = []
    followers = state.rules.followers[god]
    for kind, left in enumerate(state.reserve[god]):
        if left:
            found.append(followers[kind].summons[NOWHERE])
    for origin in range(REGION_COUNT):
        last: Figure | None = None  # alike figures stand together
        for figure in state.figures[origin]:
            if figure.god != god or figure is last:
                continue
            last = figure
            if figure.is_plain:
                found.append(followers[figure.kind].summons[origin])
            elif figure in (own := distinct(figures_of(state, god, origin))):
                found.append(SummonSource(figure, moves.own_name(figure, own), origin))
    return found


def _offer(found: list[Move], by_region: tuple[Move, ...], regions: Regions) -> None:
    if regions == EVERYWHERE:
        found.extend(by_region)
    elif regions:
        for region in listed(regions):
            found.append(by_region[region])


class Turn(Question):
    id = "turn"

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, amount=state.power[self.god])

    def moves(self, state: State) -> list[Move]:
        found: list[Move] = []
        self._offer_summons(state, found)
        self._offer_plays(state, found)
        found.append(PASS)
        return found

    def _offer_summons(self, state: State, found: list[Move]) -> None:
        god, power = self.god, state.power[self.god]
        own = _summonable(state, god)
        within = _reach(state, own)
        # Most regions make no difference to a summon, and need not be asked about.
        guarded = state.any_in_force(_LEAVING)
        unusual = state.any_in_force(_ARRIVING)
        for summons in own:
            figure, origin = summons.figure, summons.origin
            if guarded and origin != NOWHERE and ban_on_leaving(state, figure, origin) is not None:
                continue
            to_ask = EVERYWHERE if costs.may_be_discounted(state, figure) else unusual
            regions = within & summons.elsewhere
            allowed = regions & ~to_ask if cost(state, figure) <= power else 0
            for region in listed(regions & to_ask):
                if self._may_bring(state, summons.moves[region]):
                    allowed |= 1 << region
            _offer(found, summons.moves, allowed)

    def _may_bring(self, state: State, move: Move) -> bool:
        god, figure, origin, region = self.god, move.piece, move.origin, move.region
        if ban_on_arriving(state, figure, region) is not None:
            return False
        return costs.summon_cost(state, god, figure, origin, region) <= state.power[god]

    def _offer_plays(self, state: State, found: list[Move]) -> None:
        god, power = self.god, state.power[self.god]
        within = card_regions(state, god)
        unusual = state.any_in_force(_PLAYING)
        last: CardData | None = None  # a hand is kept sorted, so copies lie together
        for card in hands.could_hold(state, god):
            data = state.rules.card_data[card]
            if data is last:
                continue
            last = data
            to_ask = EVERYWHERE if data.own_discounts else unusual
            allowed = within & ~to_ask if data.cost <= power else 0
            for region in listed(within & to_ask):
                is_banned = ban_on_playing(state, god, card, region) is not None
                if not is_banned and costs.card_cost(state, god, card, region) <= power:
                    allowed |= 1 << region
            _offer(found, data.plays, allowed)

    def answer(self, state: State, move: Move) -> None:
        state.push(_NEXT_TURNS[self.god])
        if move is PASS:
            state.power[self.god] = 0
            state.emit(Passed(self.god))
        elif move.verb == "summon":
            self._summon(state, move)
        else:
            self._play(state, move)

    def _summon(self, state: State, move: Move) -> None:
        god, figure, origin, region = self.god, move.piece, move.origin, move.region
        discount = costs.discount(state, figure, origin, region)
        paid = costs.summon_cost(state, god, figure, origin, region)
        state.power[god] -= paid
        costs.explain_cost(state, god, move)
        relocate(state, figure, origin, region)
        source = "" if discount is None else discount.card
        if state.events is not None:
            state.emit(Summoned(god, figure.words, region, origin, paid, source))
        if discount is not None:
            discount.on_discount(state, figure.lifted(), region)
        if effects := state.using(hooks.ON_SUMMON, region):
            work: list[Step] = []
            for effect in effects:
                effect.on_summon(state, god, move, paid, work)
            state.push_all(work)

    def _play(self, state: State, move: Move) -> None:
        god, card, region = self.god, move.card, move.region
        paid = costs.card_cost(state, god, card, region)
        # As when the move was offered: an owner's card can make the room depend on the hand.
        effect = replacer(state, god) if any(state.spaces[region]) else None
        space = spaces.free_space(state, god, region) if effect is None else NO_SPACE
        state.power[god] -= paid
        costs.explain_cost(state, god, move)
        hands.take_from_hand(state, god, card)
        if state.events is not None:
            state.emit(Played(god, card, region, paid))
            state.note_if_by_hand(card)
        if effect is not None:
            state.push(ChooseSpace(god, card, region, effect.card))
        else:
            _lay(state, card, region, space)


# By god. Steps never change, so those that every turn needs are made once.
_TURNS: Final = tuple(Turn(god) for god in range(GOD_COUNT))
_NEXT_TURNS: Final = tuple(NextTurn(god) for god in range(GOD_COUNT))


class ChooseSpace(Question):
    """The card is paid for. It may replace another, or with `done` take a free space."""

    id = "choose-space"

    def __init__(self, god: God, card: str, region: Region, source: str) -> None:
        super().__init__(god)
        self.card: Final = card
        self.region: Final = region
        self.source: Final = source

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
        state.emit(Replaced(move.card, self.god, self.region, self.source))
        spaces.discard_played(state, self.region, move.space)
        _lay(state, self.card, self.region, move.space)


def _lay(state: State, card: str, region: Region, space: int) -> None:
    work: list[Step] = []
    if spaces.lay_card(state, card, region, space):
        for effect in state.using(hooks.ON_PLAY, region):
            if effect.space == space:
                work.append(Fire(effect, "on_play", region))
    for effect in state.using(hooks.ON_CARD, region):
        if effect.space != space:
            effect.on_card(state, state.rules.owner[card], card, region, work)
    state.push_all(work)
