"""Moves that a real table may make besides the listed ones, so that it is never stuck."""

import re
from typing import Final

from citow.engine import spaces
from citow.engine.chance import ToldChance
from citow.engine.constants import GOD_COUNT
from citow.engine.effects import rules_for
from citow.engine.events import Skipped
from citow.engine.moves import Move
from citow.engine.phases import costs
from citow.engine.phases.hits import fours_matter
from citow.engine.phases.old_world import TellCard, shorten_deck
from citow.engine.phases.summoning import ChooseSpace, NextTurn, Turn
from citow.engine.state import State
from citow.engine.steps import Question
from citow.engine.table_questions import TellDice

BY_HAND: Final = " by hand"
HITS: Final = re.compile(r"hits ([0-9]{1,2})(?: with ([0-9]{1,2}) fours?)?")
SKIP: Final = Move("skip", "skip", is_shortcut=True)
SKIP_SUMMONING: Final = Move("skip summoning", "skip-summoning", is_shortcut=True)


def find(state: State, asked: Question, text: str) -> Move | None:
    if not isinstance(state.chance, ToldChance):
        return None
    if text == SKIP.text:
        return SKIP
    if text == SKIP_SUMMONING.text:
        return SKIP_SUMMONING if isinstance(asked, Turn) else None
    for move in state.moves:
        if move.verb in ("play", "reveal", "upgrade") and move.text + BY_HAND == text:
            return Move(text, move.verb, region=move.region, card=move.card, is_shortcut=True)
    match = HITS.fullmatch(text)
    if match is None or not isinstance(asked, TellDice) or not asked.is_battle():
        return None
    hits, fours = int(match[1]), int(match[2] or 0)
    if fours > hits or (hits and match[2] is None and fours_matter(state, asked.region)):
        return None
    return Move(text, "hits", number=hits, fours=fours, is_shortcut=True)


def take(state: State, asked: Question, move: Move) -> None:
    """In place of the question's own `answer`."""
    if move.verb == "hits":
        assert isinstance(asked, TellDice)
        asked.go_on(state, (), (move.number, move.fours))
    elif move.verb == "skip-summoning":
        state.power = [0] * GOD_COUNT
        state.emit(Skipped("summoning"))
    elif move.verb == "skip":
        skip(state, asked)
        state.emit(Skipped("question", asked.god))
    else:
        _leave_to_the_table(state, move.card)
        if move.verb == "play":  # its own discount is gone, and power never falls below 0
            cost = costs.card_cost(state, asked.god, move.card, move.region)
            state.power[asked.god] = max(state.power[asked.god], cost)
        asked.answer(state, move)


def skip(state: State, asked: Question) -> None:
    """Go on without an answer to a question that has been taken off the stack."""
    if isinstance(asked, Turn):
        state.push(NextTurn(asked.god))
    elif isinstance(asked, ChooseSpace):
        state.discards[asked.god] += (asked.card,)
    elif isinstance(asked, TellDice):
        state._stack.pop()
    elif isinstance(asked, TellCard):
        shorten_deck(state)
    else:
        asked.leave_out(state)


def _leave_to_the_table(state: State, card: str) -> None:
    """The printed card is not ours, so from now on no copy of it has an effect."""
    rules = state.rules
    by_hand = tuple(sorted({*rules.by_hand, card}))
    spaces.change_rules(state, rules_for(rules.content, rules.gods, rules.options, by_hand))
