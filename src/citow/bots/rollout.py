"""Rollouts: a move is made in a sampled world, and the network plays on for every god.

Each god plays to win, so a rival answers a threat, and the table turns on a leader.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from citow.bots.base import Budget
from citow.bots.network import (
    OUTCOME,
    Floats,
    Network,
    arrays,
    outcome,
    progress,
    sample,
    softmax,
    worth,
)
from citow.bots.observation import Batch, Observer
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.moves import Move
from citow.engine.state import State
from citow.engine.view import View

# A rollout lasts until the god's first decision of the next round, or for so many of them.
MOST_DECISIONS: Final = 12
# Its result is a mean of the network's estimates at those decisions. Each later one has seen more
# of the move's effects and more luck, and counts this share of the one before: TD's lambda.
LAMBDA: Final = 0.85
# Below 1, the gods keep closer to their likeliest moves than in training.
TEMPERATURE: Final = 0.6
# What a lead of a whole victory's way over the mean rival is worth, beside 1 for winning.
FOR_PROGRESS: Final = 0.2
# And not having lost yet, so that a god with no hope still stops a rival from winning.
FOR_PLAYING_ON: Final = 0.02


class _Rollout:
    def __init__(self, world: State, observer: Observer, seed: int, move: Move) -> None:
        self.state: Final = world.copy()
        self.observer: Final = observer.copy()
        self.estimates: Final[list[Floats]] = []
        self._seed: Final = seed
        self._dice: Final[dict[str, Chance]] = {}
        self.play(move)

    def play(self, move: Move) -> None:
        state = self.state
        run.answer(state, move)
        while run.until(state, run.BATTLE) == run.BATTLE:
            # Each region has its own dice, so that two moves differ only where they made a change.
            # A second battle there goes on with them, or it would repeat the first one's rolls.
            key = f"{self._seed}/{state.round}/{state.phase}/{run.region(state)}"
            state.chance = self._dice.setdefault(key, Chance(key))
            run.step(state)
        if state.result is not None:
            self.estimates.append(np.array(outcome(state), np.float32))

    def result(self) -> Floats:
        """The outcome to be expected, and last whether the game has ended."""
        *earlier, mean = self.estimates
        for estimate in reversed(earlier):
            mean = LAMBDA * mean + (1 - LAMBDA) * estimate
        return np.append(mean, np.float32(self.state.result is not None))


class Rollouts:
    """From one decision."""

    def __init__(self, network: Network, view: View, random: Random) -> None:
        if view.is_at_table and not view.hand:  # real cards, which can only be guessed at
            view = View(view.sample(random.getrandbits(32)), view.god)
        self.view: Final = view
        self._network: Final = network
        self._random: Final = random
        self._observer: Final = network.observer(view.state)
        batch = Batch()
        self._observer.observe(view.state, batch)
        given = arrays(batch)
        self._absent: Final = given.absent
        self.glance: Final = network(given)  # what the network makes of it, with no rollout
        self.may_end = False  # whether a rollout has come to the end of the game

    def run(self, moves: Sequence[Move], worlds: int, budget: Budget | None = None) -> Floats:
        """The outcome to be expected, by world and by move. All are played at once.

        When time runs out they are cut short. If one has no estimate yet, no world is given.
        """
        seeds = [self._random.getrandbits(32) for _ in range(worlds)]
        rollouts = [
            _Rollout(world, self._observer, seed, move)
            for seed, world in zip(seeds, map(self.view.sample, seeds), strict=True)
            for move in moves
        ]
        live = rollouts
        while live := [one for one in live if one.state.moves]:
            if budget is not None and budget.out_of_time():
                break
            live = self._step(live)
        self.may_end |= any(one.state.result is not None for one in rollouts)
        if not all(one.estimates for one in rollouts):
            return np.empty((0, len(moves), OUTCOME + 1), np.float32)
        return np.array([one.result() for one in rollouts]).reshape(worlds, len(moves), -1)

    def _step(self, live: list[_Rollout]) -> list[_Rollout]:
        """One decision in each. Gives those that go on."""
        batch = Batch()
        for one in live:
            one.observer.observe(one.state, batch)
        output = self._network(arrays(batch))
        chosen = sample(output.moves / TEMPERATURE, np.array([self._random.random() for _ in live]))
        winners, going = softmax(output.winners), []
        for row, (one, god, at) in enumerate(zip(live, batch.gods, chosen, strict=True)):
            if god == self.view.god:
                ways = output.gains[row] + progress(one.state)
                one.estimates.append(np.concatenate([winners[row], ways]))
                if one.state.round > self.view.state.round or len(one.estimates) == MOST_DECISIONS:
                    continue
            one.play(one.state.moves[at])
            going.append(one)
        return going

    def worth(self, outcomes: Floats) -> Floats:
        """Of what `run` gave, to the deciding god."""
        rows, god = outcomes.reshape(-1, OUTCOME + 1), self.view.god
        found = worth(rows[:, :OUTCOME], god, self._absent, FOR_PROGRESS)
        found -= FOR_PLAYING_ON * rows[:, OUTCOME] * (1 - rows[:, god])
        return found.reshape(outcomes.shape[:-1])
