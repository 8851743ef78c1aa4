"""A state from its saved form, and whether one from outside could have come from a game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from citow.content.ids import GODS, KINDS, PHASES, REGIONS, TOKENS
from citow.engine import spaces
from citow.engine.board import in_supply
from citow.engine.chance import FACES, Chance, ToldChance
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    ALL_TOKENS,
    NO_SPACE,
    NO_TOKEN,
    NOBODY,
    NOWHERE,
    God,
    Region,
)
from citow.engine.effect import Effect
from citow.engine.figures import MARKS, Captive, Figure, figure
from citow.engine.hooks import BY_NAME
from citow.engine.phases.round import BeginRound
from citow.engine.resume import cards_in_the_air
from citow.engine.rules import Rules
from citow.engine.run import question
from citow.engine.save.format import (
    SavedBattle,
    SavedEffect,
    SavedFigure,
    SavedState,
    SavedStep,
    SavedTally,
)
from citow.engine.save.write import attributes
from citow.engine.state import Battle, Result, State, Tally
from citow.engine.steps import Fire, Step, descendants
from citow.engine.table_questions import TableQuestion, TellDice


def restore(saved: SavedState, rules: Rules) -> State:
    """Raises LookupError or TypeError where the data names something that this game lacks."""
    state = restore_table(saved, rules)
    state.this_round = _tally(saved.this_round, rules)
    state.this_phase = _tally(saved.this_phase, rules)
    state.battle = None if saved.battle is None else _battle(saved.battle, rules)
    state._stack = [_step(step, rules) for step in saved.stack]
    if asked := question(state):
        state.moves = tuple(asked.moves(state))
    if bool(state.moves) == (state.result is not None):
        raise KeyError("stack")
    return state


def restore_table(saved: SavedState, rules: Rules) -> State:
    real = saved.real_table
    if (real is None) != (saved.format == 1):
        raise KeyError("real_table")
    kind = Chance if real is None else ToldChance
    state = State(rules, kind(saved.chance.key, saved.chance.used, saved.chance.script))
    if real is not None:
        _known(real.by_hand, rules.cards)
        state.held = sum([1 << _god(name) for name in set(_known(real.held, rules.god_ids))])
    state.round, state.phase = saved.round, saved.phase
    state.corruption_step = saved.corruption_step
    if saved.result is not None:
        state.result = Result(saved.result.reason, list(saved.result.winners))
    _restore_gods(state, saved)
    _restore_regions(state, saved)
    state.track = _known(saved.track, ("", *rules.old_world))
    state.old_world_deck = _known(saved.old_world_deck, rules.old_world)
    state.old_world_seen = _known(saved.old_world_seen, rules.old_world)
    state.refresh_global_effects()
    return state


def _known(cards: tuple[str, ...], known: Iterable[str]) -> tuple[str, ...]:
    for card in set(cards).difference(known):
        raise KeyError(card)
    return cards


def _restore_gods(state: State, saved: SavedState) -> None:
    rules = state.rules
    for name, sheet in saved.gods.items():
        god = GODS.index(name)
        if sheet.dial >= len(rules.sheets[god].dial):
            raise KeyError(f"{name}.dial")
        state.vp[god], state.power[god], state.dial[god] = sheet.vp, sheet.power, sheet.dial
        state.counters[god], state.peasants[god] = sheet.counters, sheet.peasants
        state.reserve[god] = sheet.reserve
        state.hands[god] = tuple(sorted(_known(sheet.hand, rules.decks[god])))
        state.decks[god] = _known(sheet.deck, rules.decks[god])
        state.discards[god] = _known(sheet.discards, rules.decks[god])
        state.stored[god] = _known(sheet.stored, rules.decks[god])
        state.upgrades[god] = _known(
            tuple(map(rules.card_id, sheet.upgrades)), rules.upgrade_choices[god]
        )


def _restore_regions(state: State, saved: SavedState) -> None:
    rules = state.rules
    for name, here in saved.regions.items():
        region = REGIONS.index(name)
        figures = [_figure(one, rules) for one in here.figures]
        state.figures[region] = tuple(sorted(figures, key=lambda one: one.order))
        state.tokens[region] = tuple(here.tokens.get(token, 0) for token in TOKENS)
        state.corruption[region] = tuple(here.corruption.get(god, 0) for god in GODS)
        state.spaces[region] = _known(here.spaces, ("", *rules.chaos))
        state.ruins[region] = here.ruination_card
        spaces.refresh(state, region)
    state.unscored = tuple(REGIONS.index(name) for name in saved.unscored)
    _known(tuple(one.card for one in saved.captives), rules.cards)
    state.captives = tuple(
        Captive(_figure(one.figure, rules), one.card, _region(one.region), _space(one.space))
        for one in saved.captives
    )


def _god(name: str | None) -> God:
    return NOBODY if name is None else GODS.index(name)


def _region(name: str | None) -> Region:
    return NOWHERE if name is None else REGIONS.index(name)


def _space(space: int | None) -> int:
    return NO_SPACE if space is None else space


def _figure(saved: SavedFigure, rules: Rules) -> Figure:
    owner, god = _known((saved.owner, saved.controller or saved.owner), rules.god_ids)
    marks = sum(MARKS[name] for name in set(saved.marks))
    kind = KINDS.index(saved.kind)
    return figure(_god(owner), kind, _god(god), marks, _space(saved.bond), _space(saved.blocks))


def _tally(saved: SavedTally, rules: Rules) -> Tally:
    return {
        (rules.card_id(fact), _god(god), _region(region)): count
        for fact, god, region, count in saved
    }


def _battle(saved: SavedBattle, rules: Rules) -> Battle:
    battle = Battle(_region(saved.region), tuple(_figure(one, rules) for one in saved.fighters))
    battle.rolled, battle.hits, battle.fours = saved.rolled, saved.hits, saved.fours
    battle.parting = {(_god(by), _god(to)): hits for by, to, hits in saved.parting}
    battle.kills = tuple((_god(killer), _figure(one, rules)) for killer, one in saved.kills)
    return battle


@cache
def step_classes() -> dict[str, type[Step]]:
    return {kind.id: kind for kind in descendants(Step) if kind.id}


def _effect(saved: SavedEffect, rules: Rules) -> Effect:
    if saved.card:
        return rules.every_effect(rules.card_id(saved.card), _space(saved.space))[saved.index]
    conditions = (*rules.counter_rules, *rules.second_counter_rules)
    return {(rule.god, rule.index): rule for rule in conditions}[_god(saved.god), saved.index]


def _step(saved: SavedStep, rules: Rules) -> Step:
    given: dict[str, Any] = dict(saved.fields)
    if "source" in given:
        given["source"] = rules.card_id(given["source"])
    if saved.effect is not None:
        given["effect"] = _effect(saved.effect, rules)
    if saved.figure is not None:
        given["figure"] = _figure(saved.figure, rules)
    step = step_classes()[saved.step](**given)
    if isinstance(step, Fire):
        _known((step.moment,), BY_NAME)
    return step


def unsound_part(state: State) -> str | None:
    """The place, as the saved format names it, of the first thing that cannot be."""
    for faults in (_figures, _cards, _board, _stack):
        for place in faults(state):
            return place
    return None


def _figures(state: State) -> Iterator[str]:
    figures = [one for here in state.figures for one in here]
    figures += [captive.figure for captive in state.captives]
    out = Counter((one.owner, one.kind) for one in figures)
    for god in state.rules.gods:
        for kind in ALL_KINDS:
            if out[god, kind] + state.reserve[god][kind] != state.rules.followers[god][kind].count:
                yield f"gods.{GODS[god]}.reserve ({KINDS[kind]})"


def _cards(state: State) -> Iterator[str]:
    played = [card for here in state.spaces for card in here if card]
    played += cards_in_the_air(state)
    for god in state.rules.gods:
        cards = state.hands[god] + state.decks[god] + state.discards[god] + state.stored[god]
        own = [card for card in played if state.rules.owner.get(card) == god]
        if Counter(cards) + Counter(own) != Counter(state.rules.decks[god]):
            yield f"gods.{GODS[god]}.deck"


def _board(state: State) -> Iterator[str]:
    for token in ALL_TOKENS:
        if in_supply(state, token) < 0:
            yield f"regions (tokens.{TOKENS[token]})"
    for region in state.unscored:
        if not state.ruins[region]:
            yield f"unscored ({REGIONS[region]})"


def _stack(state: State) -> Iterator[str]:
    if state.result is None and not (state._stack and isinstance(state._stack[0], BeginRound)):
        yield "stack.0"
    gods = (*state.rules.gods, NOBODY)
    allowed: dict[str, tuple[object, ...]] = {
        "after": gods,
        "you": gods,
        "that": gods,
        "attacker": gods,
        "origin": (*ALL_REGIONS, NOWHERE),
        "phase": PHASES,
        "region": (*ALL_REGIONS, NOWHERE),
        "set_off_in": (*ALL_REGIONS, NOWHERE, None),
        "token": (*ALL_TOKENS, NO_TOKEN),
        "card": tuple(state.rules.cards),
        "source": ("", *state.rules.cards),
    }
    for at, step in enumerate(state._stack):
        if isinstance(step, TellDice) and not (0 < step.dice < 1000 and {*step.faces} <= {*FACES}):
            yield f"stack.{at}.fields"
        allowed["god"] = (NOBODY,) if isinstance(step, TableQuestion) else state.rules.gods
        for name, value in attributes(step).items():
            if name in allowed and value not in allowed[name]:
                yield f"stack.{at}.fields.{name}"
