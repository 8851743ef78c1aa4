"""The value function as arrays, and its training by TD(λ) with Adam."""

import numpy as np
from fitting.positions import CARDS, OWNERS, Positions

from citow.bots.value import INPUTS
from citow.content.ids import GODS

# Only these inputs' shared weights are free, so with few games the fit stays near `normal`'s.
FREE = [INPUTS.index("standing"), INPUTS.index("early_standing")]
FREE_PACE = 4  # they are large, and would take long to reach
OWNED = np.eye(len(GODS), dtype=np.float32)[[OWNERS[card] for card in CARDS]]  # by card and god
ROUNDS = 5  # the Old World has one score for each number of rounds to come, up to this
FADE = 0.95  # λ for each decision
EPOCHS = 12
BATCH = 512
RATE = 0.006
# How hard each group of parameters is pulled toward zero.
PULL = {"shared": 4e-4, "own": 4e-3, "cards": 1e-3, "hidden": 2e-4, "output": 2e-4}


class Model:
    def __init__(self, data: Positions, units: int, seed: int = 0) -> None:
        self.random = np.random.default_rng(seed)
        seen = data.inputs[data.playing]
        self.mean, self.scale = seen.mean(0), np.where(seen.std(0) > 0, seen.std(0), 1)
        self.fitted = {
            "shared": np.zeros(len(INPUTS)),
            "free": np.zeros(len(FREE)),
            "own": np.zeros((len(GODS), len(INPUTS))),
            "god": np.zeros(len(GODS)),
            "cards": np.zeros(len(CARDS)),
            "old_world": np.linspace(2, -4, ROUNDS),
            "hidden": self.random.normal(0, 0.1, (len(INPUTS), units)),
            "bias": self.random.normal(0, 0.3, (len(GODS), units)),
            "output": self.random.normal(0, 0.05, units),
        }
        self.fitted = {name: value.astype(np.float32) for name, value in self.fitted.items()}

    def chances(self, data: Positions) -> np.ndarray:
        return self._forward(data)[0]

    def loss(self, data: Positions) -> float:
        """The cross-entropy of who won."""
        return float(-(data.outcome * np.log(self.chances(data) + 1e-9)).sum(1).mean())

    def train(self, data: Positions) -> None:
        pace = {name: np.zeros_like(value) for name, value in self.fitted.items()}
        size = {name: np.zeros_like(value) for name, value in self.fitted.items()}
        steps = 0
        for epoch in range(EPOCHS):
            targets, rate = self._targets(data), RATE * (1 - epoch / EPOCHS)
            order = self.random.permutation(len(targets))
            for rows in np.array_split(order, -(-len(order) // BATCH)):
                steps += 1
                for name, slope in self._slopes(data[rows], targets[rows]).items():
                    slope = slope + PULL.get(name, 0) * self.fitted[name]
                    pace[name] += 0.1 * (slope - pace[name])
                    size[name] += 0.01 * (slope**2 - size[name])
                    spread = np.sqrt(size[name] / (1 - 0.99**steps)) + 1e-8
                    self.fitted[name] -= rate * pace[name] / spread

    def _forward(self, data: Positions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        fitted, scaled = self.fitted, (data.inputs - self.mean) / self.scale
        units = np.tanh(scaled @ fitted["hidden"] + fitted["bias"])
        scores = np.einsum("ngi,gi->ng", scaled, self._linear()) + fitted["god"]
        scores += (data.cards * fitted["cards"]) @ OWNED + units @ fitted["output"]
        old_world = fitted["old_world"][np.minimum(data.rounds, ROUNDS - 1)]
        odds = np.exp(np.column_stack([np.where(data.playing, scores, -np.inf), old_world]))
        return (odds / odds.sum(1, keepdims=True)).astype(np.float32), scaled, units

    def _linear(self) -> np.ndarray:
        weights = self.fitted["shared"] + self.fitted["own"]
        weights[:, FREE] += FREE_PACE * self.fitted["free"]
        return weights

    def _targets(self, data: Positions) -> np.ndarray:
        """For each position, a fading mean of the chances after it, ending in the outcome."""
        chances, targets = self.chances(data), data.outcome.copy()
        fades = FADE ** np.diff(data.moment).clip(0)
        for row in np.flatnonzero(np.diff(data.game) == 0)[::-1]:
            targets[row] = fades[row] * targets[row + 1] + (1 - fades[row]) * chances[row + 1]
        return targets

    def _slopes(self, data: Positions, targets: np.ndarray) -> dict[str, np.ndarray]:
        chances, scaled, units = self._forward(data)
        error = (chances - targets) / len(targets)
        gods = error[:, :-1]
        own = np.einsum("ng,ngi->gi", gods, scaled)
        inner = gods[..., None] * self.fitted["output"] * (1 - units**2)
        return {
            "shared": own.sum(0),
            "free": FREE_PACE * own.sum(0)[FREE],
            "own": own,
            "god": gods.sum(0),
            "cards": (gods @ OWNED.T * data.cards).sum(0),
            "old_world": np.bincount(np.minimum(data.rounds, ROUNDS - 1), error[:, -1], ROUNDS),
            "hidden": np.tensordot(scaled, inner, ((0, 1), (0, 1))),
            "bias": inner.sum(0),
            "output": np.tensordot(gods, units, 2),
        }

    def as_data(self) -> dict:
        """What `citow.bots.value.ValueFunction` reads, for inputs that are not scaled."""
        fitted = self.fitted
        weights = self._linear() / self.scale
        weights[:, INPUTS.index("constant")] += fitted["god"] - weights @ self.mean
        hidden = fitted["hidden"] / self.scale[:, None]
        bias = fitted["bias"] - self.mean @ hidden
        return {
            "old_world": _short(fitted["old_world"]),
            "weights": dict(zip(INPUTS, _short(weights.T), strict=True)),
            "cards": dict(zip(CARDS, _short(fitted["cards"]), strict=True)),
            "units": [
                {"output": output, "bias": _short(bias[:, at]), "weights": _short(hidden[:, at])}
                for at, output in enumerate(_short(fitted["output"]))
            ],
        }


def _short(values: np.ndarray) -> list:
    return values.astype(float).round(4).tolist()
