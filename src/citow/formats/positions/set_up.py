"""Laying a position out as a state: the gods' sheets, the Old World, the ruins and the decks."""

from itertools import pairwise
from typing import Final

from citow.content import Content
from citow.content.ids import GODS, PHASES, REGIONS
from citow.engine import run, spaces
from citow.engine.chance import Chance
from citow.engine.constants import ALL_REGIONS, NO_SPACE, NOWHERE, PEASANT, RUINATION_CARDS, God
from citow.engine.errors import SetupError
from citow.engine.events import Cancelled
from citow.engine.figures import Captive
from citow.engine.set_up import FEWEST_GODS, table_rules
from citow.engine.state import State
from citow.formats.mistakes import Mistake, Problem
from citow.formats.positions.box import Box
from citow.formats.positions.model import Position, Sheet
from citow.formats.positions.regions import (
    RegionSetUp,
    blocking_upgrades,
    note_used_upgrades,
    take_captive,
)

DEFAULT_OLD_WORLD_DECK: Final = 3


def set_up(position: Position, content: Content) -> State:
    """The state just before the position's first phase begins."""
    try:
        rules = table_rules(position.gods, position.options.model_dump(), content)
    except SetupError as error:
        problem = Problem("box.gods", fewest=FEWEST_GODS, most=len(GODS))
        raise Mistake(("gods",), problem) from error
    state, box = State(rules, Chance.seeded(position.seed, position.dice)), Box(rules)
    for god, sheet in position.sheets().items():
        _lay_sheet(state, box, box.god(GODS[god], (GODS[god],)), sheet)
    for region, table in position.regions().items():
        RegionSetUp(state, box, region, table).lay()
    _lay_ruins(state, position)
    _lay_old_world(state, box, position)
    _deal_the_rest(state, box, position)
    state.refresh_global_effects()
    _begin_record(state)
    state.round = 1
    _check_phases(position)
    run.only_phases(state, position.phases)
    return state


def _begin_record(state: State) -> None:
    """Cards that cancel, hold or block something are acting already, though nothing happens."""
    state.events, state.acted = [], set()
    for captive in state.captives:
        state.credit(captive.card)
    for region in ALL_REGIONS:
        for _, card in spaces.cards_in(state, region):
            if canceller := spaces.canceller(state, card, region):
                state.emit(Cancelled(card, region=region, source=canceller.card))
        for figure in state.figures[region]:
            if figure.blocks != NO_SPACE:
                for upgrade in blocking_upgrades(state, figure):
                    state.credit(upgrade)


def _check_phases(position: Position) -> None:
    for phase, then in pairwise(position.phases):
        due = PHASES[(PHASES.index(phase) + 1) % len(PHASES)]
        if then != due:
            problem = Problem("table.phases", phase=phase, due=due, then=then)
            raise Mistake(("phases",), problem)


def _lay_sheet(state: State, box: Box, god: God, sheet: Sheet) -> None:
    name = GODS[god]
    if sheet.dial > (last := len(state.rules.sheets[god].dial) - 1):
        raise Mistake((name, "dial"), Problem("table.dial", last=last, step=sheet.dial))
    box.take_tokens(PEASANT, sheet.peasants, (name, "peasants"))
    state.vp[god], state.power[god], state.dial[god] = sheet.vp, sheet.power, sheet.dial
    state.counters[god], state.peasants[god] = sheet.counters, sheet.peasants

    state.hands[god] = tuple(sorted(box.take_chaos_cards(sheet.hand, (name, "hand"), god)))
    state.decks[god] = box.take_chaos_cards(sheet.deck or (), (name, "deck"), god)
    state.discards[god] = box.take_chaos_cards(sheet.discards, (name, "discards"), god)
    state.stored[god] = box.take_chaos_cards(sheet.stored, (name, "stored"), god)
    for card in state.stored[god]:
        if not box.has_trait([card], "is-stored"):
            raise Mistake((name, "stored"), Problem("table.not-stored", card=card))
    state.upgrades[god] = box.take_upgrades(sheet.upgrades, (name, "upgrades"), god)
    note_used_upgrades(state, box, god, NOWHERE, sheet.used_upgrades, (name,))


def _lay_ruins(state: State, position: Position) -> None:
    """Earlier ruins used up the first ruination cards (S2)."""
    ruins = {at: one for at, one in position.regions().items() if one.ruined or one.unscored_card}
    earlier = [region for region, table in ruins.items() if not table.unscored_card]
    for card, region in enumerate(earlier, 1):
        state.ruins[region] = card
    for count, (region, table) in enumerate(ruins.items(), 1):
        name, card = REGIONS[region], table.unscored_card
        if not table.ruined:
            raise Mistake((name, "unscored_card"), Problem("table.not-ruined"))
        if count > RUINATION_CARDS:
            problem = Problem("table.ruins", made=count, limit=RUINATION_CARDS)
            raise Mistake((name, "ruined"), problem)
        if card and card in state.ruins:
            holder = REGIONS[state.ruins.index(card)]
            problem = Problem("table.ruination-card", number=card, region=holder)
            raise Mistake((name, "unscored_card"), problem)
        if card:
            state.ruins[region] = card
            state.unscored += (region,)


def _lay_old_world(state: State, box: Box, position: Position) -> None:
    track = box.take_old_world_cards(position.old_world_track, ("old_world_track",))
    for card in track:
        if state.rules.old_world[card].discard:
            raise Mistake(("old_world_track",), Problem("table.never-on-track", card=card))
    state.track, state.old_world_seen = (*track, "", "")[:2], track[::-1]
    deck = position.old_world_deck or ()
    state.old_world_deck = box.take_old_world_cards(deck, ("old_world_deck",))
    for at, captive in enumerate(position.old_world_captives):
        place = ("old_world_captives", at)
        card = box.names.find(captive.card, track, (*place, "card"), "card-on-track")
        if not box.has_trait([card], "collects-the-dead"):
            raise Mistake((*place, "card"), Problem("table.no-captives", card=card))
        state.captives += (Captive(take_captive(box, captive, place), card, NOWHERE, NO_SPACE),)


def _deal_the_rest(state: State, box: Box, position: Position) -> None:
    # Each deck has its own shuffle, so that writing one out changes no other, and no die.
    def shuffled(name: str, deck: tuple[str, ...]) -> tuple[str, ...]:
        return Chance(f"{position.seed}/{name}").shuffled(box.rest_of(deck))

    for god in state.rules.gods:
        state.reserve[god] = tuple(box.figures[god])
        if position.sheets().get(god, Sheet()).deck is None:
            state.decks[god] = shuffled(GODS[god], state.rules.decks[god])
    if position.old_world_deck is None:
        rest = shuffled("old-world", state.rules.old_world_pool)
        state.old_world_deck = rest[:DEFAULT_OLD_WORLD_DECK]
