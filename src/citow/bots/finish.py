"""The last battles of a game, rolled for real.

A forecast knows only the expected points, so it would take a sure loss by 1 over a gamble.
"""

from typing import Final

from citow.bots.instinct import likely_answer
from citow.content.ids import GODS
from citow.engine.chance import Chance
from citow.engine.flow import BeginRound
from citow.engine.names import NOWHERE, God
from citow.engine.phases.battle import Fight
from citow.engine.state import State
from citow.engine.steps import Question

ROLLS: Final = 8
# A game that outlasts the first so many is taken to go on.
GLANCES: Final = 2


def chances(state: State, god: God, seed: int) -> tuple[float, float]:
    """That the god wins the game in this round, and that it loses it. The summoning is over."""
    wins = losses = 0
    for roll in range(ROLLS):
        result = _end_of_round(state, f"{seed}/{roll}").result
        if result is not None:
            won = GODS[god] in result.winners
            wins += won
            losses += not won
        elif roll + 1 == GLANCES and not wins + losses:
            break
    return wins / ROLLS, losses / ROLLS


def _end_of_round(start: State, dice: str) -> State:
    state, region = start.copy(), NOWHERE
    while state.stack and not isinstance(state.stack[-1], BeginRound):
        step = state.stack.pop()
        if isinstance(step, Fight) and step.region != region:
            # Each region has its own dice, so that two moves differ only where they made a change.
            region = step.region
            state.chance = Chance(f"{dice}/{region}")
        if not isinstance(step, Question):
            step.run(state)
        elif moves := step.moves(state):
            step.answer(state, likely_answer(state, step.god, moves))
    return state
