"""One generation's games, all played at once so that the network sees them in batches."""

from collections import Counter, defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from citow.bots.network import (
    Array,
    Decisions,
    Network,
    arrays,
    outcome,
    progress,
    sample,
    softmax,
)
from citow.bots.observation import Batch
from citow.content import builtin
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import God
from citow.engine.rules import Rules
from citow.engine.set_up import set_up, table_rules
from tools.random_cards import with_unseen_cards
from tools.training.plans import PLANS, PUSH, Plan
from tools.training.schedule import Settings

# The share of the games that have unseen cards, and that of the games with an earlier self.
UNSEEN = 0.15
WITH_EARLIER = 0.2
# How far a result looks beyond the estimate at the seat's next decision: TD's lambda.
VALUE_LAMBDA = 0.85
# `normal` always makes its best move, so its imitation keeps close to the likeliest.
IMITATION_TEMPERATURE = 0.4


def random_table(rng: Random) -> tuple[list[str], dict[str, object]]:
    some = rng.sample(GODS, rng.choice((3, 3, 4)))
    gods = rng.choices([GODS[:4], GODS, some], (45, 30, 25))[0]
    return list(gods), {
        "cards": rng.choices(("base", "morrslieb"), (72, 28))[0],
        "old_world": rng.choices(("standard", "mixed", "realm-of-chaos"), (84, 8, 8))[0],
        "ruiners": rng.choices(("phase", "round"), (85, 15))[0],
    }


class Match:
    def __init__(self, rules: Rules, rng: Random, learner: Network, alone: bool) -> None:
        self.state = set_up(rules, Chance.seeded(rng.getrandbits(64)), record=False)
        self.observer = learner.observer(self.state)
        self.is_alone = alone  # whether the learner has one seat, among imitations
        # The seats of the other network, each with its plan if it has one.
        self.others: dict[God, Plan | None] = {}
        if alone:
            self.others = dict.fromkeys(rng.sample(rules.gods, len(rules.gods) - 1))
        elif rng.random() < WITH_EARLIER:
            seats = rng.sample(rules.gods, rng.randint(1, len(rules.gods) - 1))
            self.others = {god: rng.choice((None, *PLANS)) for god in seats}
        # For each of the learner's seats, the rows of its decisions.
        self.rows: dict[God, list[int]] = {god: [] for god in rules.gods}

    @property
    def mover(self) -> God:
        return run.question(self.state).god


class Experience(NamedTuple):
    """A row for each of the learner's decisions."""

    decisions: Decisions
    gods: Array
    is_alone: Array
    chosen: Array
    probabilities: Array  # that the chosen move had
    so_far: Array  # the gods' progress
    expected: Array  # outcomes, as the network gave them
    targets: Array  # outcomes, as the rest of the game corrects them
    results: Array  # the same by a shorter look, with less luck in it, to judge the move by


def matches_for(rng: Random, games: int, learner: Network, alone: bool = False) -> list[Match]:
    # A table's rules take longer to make than a game, so many games share those with new cards.
    unseen = [table_rules(*random_table(rng), with_unseen_cards(rng.random())) for _ in range(2)]
    tables = [
        rng.choice(unseen) if rng.random() < UNSEEN else table_rules(*random_table(rng), builtin())
        for _ in range(games)
    ]
    return [Match(rules, rng, learner, alone) for rules in tables]


def play(
    matches: list[Match], learner: Network, other: Network, settings: Settings, seed: int
) -> Experience:
    """The networks share a lexicon."""
    rng = np.random.default_rng(seed)
    steps, rows = [], 0
    while live := [match for match in matches if match.state.moves]:
        if theirs := [match for match in live if match.mover in match.others]:
            _move_for_others(theirs, other, rng)
        if settings.random_upgrades:
            _upgrade_at_random(live, settings.random_upgrades, rng)
        ours = [match for match in live if match.state.moves and match.mover not in match.others]
        if not ours:
            continue
        batch = _observed(ours)
        given, so_far = arrays(batch), np.float32([progress(match.state) for match in ours])
        output = learner(given)
        chosen = sample(output.moves, rng.random(len(ours)))
        chances = softmax(output.moves)[np.arange(len(ours)), chosen]
        expected = np.concatenate([softmax(output.winners), so_far + output.gains], axis=1)
        is_alone = [match.is_alone for match in ours]
        steps.append((given, batch.gods, is_alone, chosen, chances, so_far, expected))
        for match, god, at in zip(ours, batch.gods, chosen, strict=True):
            match.rows[god].append(rows)
            rows += 1
            run.play(match.state, match.state.moves[at])
    decisions, *columns = zip(*steps, strict=True)
    columns = [np.concatenate(column) for column in columns]
    lambdas = VALUE_LAMBDA, settings.policy_lambda
    returns = [_returns(matches, columns[-1], one) for one in lambdas]
    return Experience(_stacked(decisions), *columns, *returns)


def joined(parts: list[Experience]) -> Experience:
    decisions, *columns = zip(*parts, strict=True)
    return Experience(_stacked(decisions), *map(np.concatenate, columns))


def _observed(matches: list[Match]) -> Batch:
    batch = Batch()
    for match in matches:
        match.observer.observe(match.state, batch)
    return batch


def _move_for_others(matches: list[Match], network: Network, rng: np.random.Generator) -> None:
    logits = network(arrays(_observed(matches))).moves
    for row, match in zip(logits, matches, strict=True):
        if match.is_alone:
            row /= IMITATION_TEMPERATURE
        elif plan := match.others[match.mover]:
            row[: len(match.state.moves)] += PUSH * np.array(plan(match.state, match.mover))
    for match, at in zip(matches, sample(logits, rng.random(len(matches))), strict=True):
        run.play(match.state, match.state.moves[at])


def _upgrade_at_random(matches: list[Match], share: float, rng: np.random.Generator) -> None:
    for match in matches:
        moves = match.state.moves
        is_asked = moves and moves[0].verb == "upgrade" and match.mover not in match.others
        if is_asked and rng.random() < share:
            run.play(match.state, moves[rng.integers(len(moves))])


def _stacked(batches: tuple[Decisions, ...]) -> Decisions:
    columns = {}
    for name, parts in zip(Decisions._fields, zip(*batches, strict=True), strict=True):
        shape = (sum(map(len, parts)), max(part.shape[1] for part in parts), *parts[0].shape[2:])
        columns[name] = whole = np.full(shape, -1 if name == "moves" else 0, parts[0].dtype)
        start = 0
        for part in parts:
            whole[start : start + len(part), : part.shape[1]] = part
            start += len(part)
    return Decisions(**columns)


def _returns(matches: list[Match], expected: Array, lambda_: float) -> Array:
    """Lambda-returns, along each seat's own decisions, since only those see its hand."""
    seats = [(rows, match.state) for match in matches for rows in match.rows.values() if rows]
    later = np.float32([outcome(state) for _, state in seats])
    targets = np.empty_like(expected)
    for back in range(1, 1 + max(len(rows) for rows, _ in seats)):
        going = [at for at, (rows, _) in enumerate(seats) if len(rows) >= back]
        now = [seats[at][0][-back] for at in going]
        targets[now] = later[going]
        later[going] = lambda_ * later[going] + (1 - lambda_) * expected[now]
    return targets


def endings(matches: list[Match]) -> Counter[str]:
    results = [match.state.result for match in matches]
    return Counter(name for result in results for name in (result.reason, *result.winners))


def learners_wins(matches: list[Match]) -> dict[str, float]:
    """By god, the share of its seats that the learner won."""
    results = defaultdict(list)
    for match in matches:
        for god in match.rows.keys() - match.others.keys():
            results[GODS[god]].append(GODS[god] in match.state.result.winners)
    return {god: fmean(wins) for god, wins in results.items()}
