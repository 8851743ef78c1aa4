"""Each god's factors, found by an evolution strategy.

A deal is played twice, with every factors changed at random and then the opposite way. A god's
factors drifts toward the change with which it did better.
"""

import json
from pathlib import Path

import numpy as np
from fitting.self_play import Record, play_series

from citow.bots.weights import GROUPS
from citow.content.ids import GODS

DEALS = 48  # in a generation
SPREAD = 0.55  # of the logarithm of a group's factor
PACE, PATIENCE = 11.0, 5  # a generation's step is PACE / (PATIENCE + the generations so far)
SHARED = 0.35  # so much of a god's step is the mean of all gods' steps
WIN = 0.4  # what a win adds to a god's lead
USUAL_DIFFERENCE = 0.5  # between its rewards in the two games of a deal


def evolve(generations: int, kept: Path) -> tuple[np.ndarray, list[Record]]:
    """The factors by god and group, and the games. Those already `kept` are not played again."""
    kept.mkdir(parents=True, exist_ok=True)
    centre, games = np.zeros((len(GODS), len(GROUPS))), []
    for generation in range(generations):
        changes = np.random.default_rng(generation).normal(size=(DEALS, *centre.shape))
        path = kept / f"{generation}.json"
        if not path.exists():
            series = [
                (generation * DEALS + at, np.exp(centre + sign * SPREAD * change).round(3))
                for at, change in enumerate(changes)
                for sign in (1, -1)
            ]
            path.write_text(json.dumps(play_series(series)))
        played = json.loads(path.read_text())
        centre += PACE / (PATIENCE + generation) * SPREAD * _slopes(changes, played)
        games += played
    return np.exp(centre), games


def _slopes(changes: np.ndarray, played: list[Record]) -> np.ndarray:
    rewards = np.array([_rewards(game) for game in played])
    gains = (rewards[::2] - rewards[1::2]) / USUAL_DIFFERENCE
    slopes = np.nanmean(gains[..., None] * changes, 0) / 2**0.5
    return (1 - SHARED) * slopes + SHARED * slopes.mean(0)


def _rewards(game: Record) -> np.ndarray:
    way, rewards = game["way"], np.full(len(GODS), np.nan)
    for god, won in enumerate(game["won"]):
        lead = way[god] - max(way[:god] + way[god + 1 :])
        rewards[god] = WIN * won + np.clip(lead, -0.5, 0.3)
    return rewards
