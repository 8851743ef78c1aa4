"""Sampled odds: the engine fights the battle many times with random dice."""

from collections import defaultdict

from citow.engine import flow
from citow.engine.chance import Chance
from citow.engine.statements import GOD_IDS
from citow.positions.odds.dice import die_of
from citow.positions.odds.field import Field, count_losses
from citow.positions.odds.outcome import Means, add


def sample(field: Field, samples: int, seed: int, acted: set[str]) -> Means:
    totals: Means = defaultdict(float)
    chance = Chance.seeded(seed)
    for _ in range(samples):
        state = field.start(acted)
        state.chance = chance
        flow.advance(state)
        while state.moves:
            moves = field.assumed_moves(state)
            flow.play(state, moves[chance.number() % len(moves)])
        die = die_of(state.rules, False)
        for event in state.events or ():
            if event.kind == "roll":
                god = GOD_IDS.index(event.god)
                totals["dice", god, 0] += sum(1 - die[face - 1].more_dice for face in event.values)
                totals["hits", god, 0] += event.amount
        count_losses(state, totals)
        add(totals, field.final_count(state))
    return defaultdict(float, {key: total / samples for key, total in totals.items()})
