"""Setting a game up, and running it from one decision to the next."""

from collections.abc import Callable
from typing import Final

from citow.content.ids import PHASES
from citow.engine.chance import Chance
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.names import ALL_REGIONS, NO_TOKEN, NOBLE, PEASANT, SKAVEN, WARPSTONE
from citow.engine.phases import battle, corruption, end, old_world, summoning
from citow.engine.phases import draw as draw_phase
from citow.engine.pieces import place_tokens
from citow.engine.rules import Rules
from citow.engine.state import State
from citow.engine.steps import Question, Step

STARTING_HAND: Final = 3
NO_MOVES: Final[tuple[Move, ...]] = ()

PHASE_STEPS: Final[dict[str, Callable[[State], list[Step]]]] = {
    "old-world": old_world.steps,
    "draw": draw_phase.steps,
    "summoning": summoning.steps,
    "battle": battle.steps,
    "corruption": corruption.steps,
    "end": end.steps,
}


class BeginPhase(Step):
    id = "begin-phase"

    def __init__(self, phase: str) -> None:
        self.phase: Final = phase

    def run(self, state: State) -> None:
        state.phase, state.this_phase, state.corruption_step = self.phase, {}, False
        state.emit("phase", detail=self.phase)
        state.push_all(PHASE_STEPS[self.phase](state))


_PHASES: Final[list[Step]] = [BeginPhase(phase) for phase in PHASES]


class BeginRound(Step):
    """Always at the bottom of a running game's stack."""

    id = "begin-round"

    def run(self, state: State) -> None:
        state.round += 1
        state.emit("round", amount=state.round)
        state.push_all([*_PHASES, self])


def old_world_deck_size(players: int) -> int:
    """S3."""
    return 8 if players == 3 else 7


def set_up(rules: Rules, chance: Chance, record: bool = True) -> State:
    """S1 to S4, and on to the first decision."""
    state = State(rules, chance)
    state.events = [] if record else None
    size = old_world_deck_size(len(rules.gods))
    state.old_world_deck = chance.shuffled(rules.old_world_pool)[:size]

    tokens = [NOBLE] * 2 + [WARPSTONE] * rules.options.starting_warpstones + [PEASANT] * 2
    tokens += [SKAVEN if rules.with_the_rat else PEASANT] * 2
    tokens += [NO_TOKEN] * (len(ALL_REGIONS) - len(tokens))
    for region, token in enumerate(chance.shuffled(tokens)):
        if token != NO_TOKEN:
            place_tokens(state, token, region, 1, "")

    for god in rules.gods:
        state.power[god] = rules.sheets[god].power
        state.decks[god] = chance.shuffled(rules.decks[god])
        draw(state, god, STARTING_HAND)
    state.push(BeginRound())
    advance(state)
    return state


def advance(state: State) -> None:
    """Work through the stack until a god has a real choice, or nothing is left."""
    state.moves = NO_MOVES
    while state.stack and not state.moves:
        state.stack.pop().run(state)


def question(state: State) -> Question | None:
    """The decision that the game is waiting for."""
    top = state.stack[-1] if state.stack else None
    return top if isinstance(top, Question) else None


def play(state: State, move: Move) -> None:
    """Make one of `state.moves`: the very object, which is not checked again."""
    asked = state.stack.pop()
    assert isinstance(asked, Question)
    asked.answer(state, move)
    advance(state)


def try_move(state: State, given: object, record: bool = False) -> bool:
    """Make the move if it is legal. With `record`, `state.events` then holds what it caused."""
    move = find_move(state, given)
    if move is None:
        return False
    state.events = [] if record else None
    play(state, move)
    return True


def find_move(state: State, given: object) -> Move | None:
    """The legal move that is `given`, or that has its text."""
    for move in state.moves:
        if move is given:
            return move
    text = " ".join(str(given).lower().split())
    for move in state.moves:
        if move.text == text:
            return move
    return None
