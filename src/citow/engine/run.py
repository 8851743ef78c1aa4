"""The one way to run the engine: to play a game, and to ask "and then what?" of a copy.

Nothing outside the engine touches the stack of pending steps. `until` runs it to a `Point` of the
round, with questions answered by a `Policy` and dice from `state.chance`.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Final, NamedTuple

from citow.engine import shortcuts
from citow.engine.chance import Chance
from citow.engine.constants import GOD_IDS, NOBODY, NOWHERE, TABLE, God, Region
from citow.engine.events import Rolled
from citow.engine.moves import Move
from citow.engine.phases import battle, corruption, end, summoning
from citow.engine.phases.round import BeginPhase, BeginPhaseIn, BeginRound
from citow.engine.state import State
from citow.engine.steps import Ask, Question, RegionStep, Step, due

# What is about to happen. Each is a bit, so `|` joins several.
Point = int
END: Final = 0  # nothing is left to do
CHOICE: Final = 1  # a god must choose among `state.moves`
ROUND: Final = 1 << 1
DRAW_PHASE: Final = 1 << 2
BETWEEN_TURNS: Final = 1 << 3
TURN: Final = 1 << 4  # in the summoning phase
BATTLE_PHASE: Final = 1 << 5
BATTLE: Final = 1 << 6  # in one region
ROLL: Final = 1 << 7  # one god's, in a battle
DOMINATION: Final = 1 << 8
RUIN_CHECK: Final = 1 << 9
DIALS: Final = 1 << 10
OTHER: Final = 1 << 11

_POINTS: Final[dict[type[Step], Point]] = {
    BeginRound: ROUND,
    summoning.NextTurn: BETWEEN_TURNS,
    summoning.Turn: TURN,
    battle.Fight: BATTLE,
    battle.Roll: ROLL,
    corruption.Dominate: DOMINATION,
    corruption.CheckRuin: RUIN_CHECK,
    end.TurnDials: DIALS,
}
_PHASE_POINTS: Final = {"draw": DRAW_PHASE, "battle": BATTLE_PHASE}

# Picks one of a question's legal moves, or with None leaves the question out.
Policy = Callable[[State, Question, list[Move]], Move | None]

NO_MOVES: Final[tuple[Move, ...]] = ()


# Playing a game


def advance(state: State) -> None:
    """Run until a god has a real choice, or nothing is left."""
    state.moves = NO_MOVES
    while state._stack and not state.moves:
        state._stack.pop().run(state)


def question(state: State) -> Question | None:
    """The decision that comes next."""
    top = state._stack[-1] if state._stack else None
    return top if isinstance(top, Question) else None


def asks_a_clause(state: State) -> bool:
    """Whether the next question only follows from an earlier answer to the same card."""
    asked = question(state)
    return isinstance(asked, Ask) and asked.effect.is_clause


def to_move(state: State) -> str | None:
    """The id of the god whose decision it is, or TABLE for a question of chance."""
    asked = question(state)
    return None if asked is None else GOD_IDS[asked.god] or TABLE


def moves(state: State) -> list[Move]:
    """The legal answers to the next question, for a run that has stopped before asking it."""
    asked = question(state)
    return [] if asked is None else asked.moves(state)


def answer(state: State, move: Move) -> None:
    """Make a legal move and go no further. It must be the very object, and is not checked."""
    asked = state._stack.pop()
    assert isinstance(asked, Question)
    state.moves = NO_MOVES
    if move.is_shortcut:
        shortcuts.take(state, asked, move)
    else:
        asked.answer(state, move)


def play(state: State, move: Move) -> None:
    """Make one of `state.moves`, and run to the next decision."""
    answer(state, move)
    advance(state)


def try_move(state: State, given: object) -> bool:
    """Play the move if it is legal. Nothing is recorded."""
    move = find_move(state, given)
    if move is None:
        return False
    state.events = None
    play(state, move)
    return True


def find_move(state: State, given: object) -> Move | None:
    """The legal move that is `given`, or that has its text, or a real table's short cut."""
    for move in state.moves:
        if move is given:
            return move
    text = " ".join(str(given).lower().split())
    for move in state.moves:
        if move.text == text:
            return move
    asked = question(state)
    return None if asked is None else shortcuts.find(state, asked, text)


# Running ahead


def until(state: State, points: Point, policy: Policy | None = None, asking: God = NOBODY) -> Point:
    """Run until one of `points` is next, and say which, or END.

    `policy` answers every question, forced ones too, but a real choice of the god `asking` stops
    the run with CHOICE. Without a policy, anybody's does. So does a question to a real table.
    """
    stack = state._stack
    state.moves = NO_MOVES
    while stack:
        if reached := _point_of(stack[-1]) & points:
            return reached
        top = stack.pop()
        if not isinstance(top, Question):
            top.run(state)
        elif top.god == NOBODY:
            top.run(state)
            if state.moves:
                return CHOICE
        elif legal := top.moves(state):
            if (policy is None or top.god == asking) and top.is_choice(state, legal):
                top.offer(state, legal)
                return CHOICE
            move = legal[0] if policy is None else policy(state, top, legal)
            if move is None:
                top.leave_out(state)
            else:
                top.answer(state, move)
    return END


def step(state: State) -> None:
    """Do the next thing alone. If that is a real choice, its moves are put in `state.moves`."""
    state.moves = NO_MOVES
    state._stack.pop().run(state)


def skip(state: State) -> None:
    """Leave the next question out. Only a turn that is taken brings another."""
    asked = state._stack.pop()
    assert isinstance(asked, Question)
    state.moves = NO_MOVES
    asked.leave_out(state)


def follow(state: State, move: Move) -> None:
    """Make a move, and run what it sets off until its god has a choice or another is asked."""
    asked, depth = question(state), len(state._stack)
    assert asked is not None
    answer(state, move)
    while len(state._stack) >= depth and not state.moves and point(state) != BETWEEN_TURNS:
        then = question(state)
        if then is not None and then.god != asked.god:
            break
        step(state)


def point(state: State) -> Point:
    """What is about to happen."""
    return _point_of(state._stack[-1]) if state._stack else END


def _point_of(top: Step) -> Point:
    if isinstance(top, BeginPhase):
        return _PHASE_POINTS.get(top.phase, OTHER)
    return _POINTS.get(type(top), OTHER)


def region(state: State) -> Region:
    """Where the next thing happens, if it is a battle, a domination or a ruin check."""
    top = state._stack[-1]
    return top.region if isinstance(top, RegionStep) else NOWHERE


def pending(state: State) -> Hashable:
    """Equal for two runs of one battle that have the same work left."""
    return tuple([one.id for one in state._stack]), getattr(state._stack[-1], "god", NOBODY)


# Given dice


def with_dice(state: State, faces: tuple[int, ...] = ()) -> State:
    """A copy that records its events, rolls these dice and then only misses."""
    chance = state.chance
    copy = State(state.rules, Chance(chance.key, chance.used, faces + _MISSES), state)
    copy.events, copy.acted = [], state.acted
    return copy


# More than a round can roll.
# Through a list: mypyc takes minutes over `(1,) * 500`, which it makes a struct of 500 fields.
_MISSES: Final[tuple[int, ...]] = tuple([1] * 500)


class Trial(NamedTuple):
    state: State
    roll: Rolled | None
    missing: int  # how many dice it rolled beyond the given ones


def try_step(state: State, faces: tuple[int, ...] = ()) -> Trial:
    """The next step on a copy `with_dice`, to find whether it rolls, and what comes of it."""
    trial = with_dice(state, faces)
    step(trial)
    roll = next((event for event in trial.events or () if isinstance(event, Rolled)), None)
    return Trial(trial, roll, max(0, len(_MISSES) - len(trial.chance.script)))


def next_roll(state: State) -> tuple[God, int]:
    """At a ROLL: who rolls, and how many dice."""
    roll = state._stack[-1]
    assert isinstance(roll, battle.Roll)
    return roll.god, roll.dice(state)


def give_hits(state: State, dice: int, hits: int, fours: int = 0) -> None:
    """At a ROLL: say what its dice score, in place of rolling them."""
    roll = state._stack.pop()
    assert isinstance(roll, battle.Roll)
    battle.add_hits(state, roll.god, hits, fours)
    roll.finish(state, dice)


# Choosing what is run. All but `give_turn` replace the work that was pending.


def give_turn(state: State, god: God) -> None:
    """Have the god take a summoning turn before anything else."""
    state.push(summoning.Turn(god))


def only_phases(state: State, phases: Sequence[str]) -> None:
    _replace_work(state, [BeginPhase(phase) for phase in phases])


def only_battle(state: State, region: Region) -> None:
    """One region's part of the battle phase, from the start, with no other region's."""
    opening = [] if state.phase == "battle" else battle.opening(state, (region,))
    state.phase, state.battle = "battle", None
    _replace_work(state, opening + battle.region_steps(state, region))


# How far the round has come in one region.
Stage = int
SUDDEN_BATTLE: Final = 0  # a card has started a battle in the summoning phase
SUMMONING: Final = 1
BEFORE_BATTLE: Final = 2
AFTER_BATTLE: Final = 3


def only_region(state: State, region: Region, stage: Stage) -> None:
    """The rest of the round in one region, with no more turns, up to the scoring of its ruin."""
    work: list[Step] = []
    if stage <= SUMMONING:
        state.phase = "summoning"
        if stage == SUDDEN_BATTLE:
            work.append(battle.Fight(region))
        work.append(BeginPhaseIn("battle", region))
    else:
        state.phase = "battle"
        if stage == BEFORE_BATTLE:
            work = battle.region_steps(state, region)
        work += due(state, "after_battle_phase", region)
    work += [BeginPhaseIn("corruption", region), BeginPhaseIn("end", region)]
    _replace_work(state, work)


def _replace_work(state: State, work: list[Step]) -> None:
    state._stack, state.moves = [], NO_MOVES
    state.push_all(work)
