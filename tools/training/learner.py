"""The network's weights in PyTorch, and one generation's update of them by PPO."""

from collections import Counter

import numpy as np
import torch
from torch.nn import functional

from citow.bots.features import ONE, REGION_FEATURES, TABLE_FEATURES
from citow.bots.network import (
    Array,
    Decisions,
    Operations,
    Output,
    Weights,
    embed,
    forward,
    word_rows,
    worth,
)
from citow.bots.observation import CARD_PLACES, PLACES
from citow.bots.words import WORDS, Lexicon
from citow.engine.constants import GOD_COUNT
from tools.training.schedule import Settings
from tools.training.self_play import Experience

MEANING, CARD, PLAYED, TABLE, REGION, WHOLE, PLACE, OUTLOOK = 96, 28, 22, 192, 96, 192, 64, 96
AREAS = GOD_COUNT + 2
# Each matrix's inputs and outputs. Those of BIASED have a bias too.
BIASED = {
    "table": (TABLE_FEATURES + CARD * len(CARD_PLACES), TABLE),
    "region": (REGION_FEATURES + AREAS + PLAYED, REGION),
    "whole": (TABLE + 2 * REGION, WHOLE),
    "deeper": (WHOLE, WHOLE),
    "outlook": (WHOLE, OUTLOOK),
    "value": (OUTLOOK, 3 * GOD_COUNT + 1),
    "whole to place": (WHOLE, PLACE),
    "whole to subject": (WHOLE, PLACE),
    "key": (PLACE, PLACE + PLACE // 2),
}
MATRICES = BIASED | {
    **dict.fromkeys(CARD_PLACES, (MEANING, CARD)),
    "played": (MEANING, PLAYED),
    "subject": (MEANING, PLACE),
    "table to region": (TABLE, REGION),
    "place": (REGION, PLACE),
    "anywhere": (PLACE, 1),
}
# These start near zero, so that the first policy is even and the first values are too.
OUTPUTS = ("value", "key", "anywhere")
# What is added to the outlook's bias in games against the imitation. The estimates are thus told
# of weak rivals, and stay true of strong ones, while the policy has to do well against both.
AGAINST_IMITATION = "against imitation"

CLIP = 0.2
FOR_WINNERS, FOR_GAINS = 1.5, 6.0
WEIGHT_DECAY = 0.02


class TorchOperations(Operations):
    def scaled(self, rows: Array) -> Array:
        return rows.float().mul_(1 / ONE)

    def relu(self, values: Array) -> Array:
        return values.relu_()

    def join(self, parts: list[Array]) -> Array:
        return torch.cat(parts, dim=-1)

    def rows(self, table: Array, numbers: Array) -> Array:
        return functional.embedding(numbers, table, padding_idx=0)

    def sum_of_rows(self, table: Array, numbers: Array) -> Array:
        flat = numbers.reshape(-1, numbers.shape[-1])
        bags, places = flat.nonzero(as_tuple=True)
        rows = table.index_select(0, flat[bags, places])
        sums = table.new_zeros(len(flat), table.shape[1]).index_add_(0, bags, rows)
        return sums.reshape(*numbers.shape[:-1], -1)

    def highest(self, values: Array) -> Array:
        # The same as `amax`, whose gradient takes several times as long.
        return functional.max_pool2d(values[:, :, None].permute(0, 3, 1, 2), (9, 1)).flatten(1)

    def pick(self, values: Array, places: Array) -> Array:
        return values.gather(1, places.long())


class Muon(torch.optim.Optimizer):
    """Momentum with each matrix's step made orthogonal.

    PyTorch's own works in bfloat16, which on most CPUs takes longer than all else in an update.
    """

    def __init__(self, matrices: list[torch.Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            if matrix.grad is None:
                continue
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            step = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9)
            is_tall = step.shape[0] > step.shape[1]
            step = (step.T if is_tall else step) / (step.norm() + 1e-12)
            for _ in range(4):  # Newton-Schulz, with the coefficients of the published method
                gram = step @ step.T
                step = step.addmm(
                    gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), step, beta=3.4445
                )
            # So scaled, a step is as large as Adam's at the same rate.
            size = 0.2 * rate * max(matrix.shape) ** 0.5
            matrix.mul_(1 - rate * WEIGHT_DECAY).sub_(step.T if is_tall else step, alpha=size)


class Learner:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.weights = {"words": 0.2 * torch.randn(WORDS, MEANING)}
        self.weights["words"][0] = 0
        for name, (inputs, outputs) in MATRICES.items():
            scale = (0.03 if name in OUTPUTS else 1.0) / inputs**0.5
            self.weights[name] = scale * torch.randn(inputs, outputs)
            if name in BIASED:
                self.weights[f"{name} bias"] = torch.zeros(outputs)
        self.weights["region bias"] = torch.zeros(9, REGION)
        self.weights[AGAINST_IMITATION] = torch.zeros(OUTLOOK)
        for tensor in self.weights.values():
            tensor.requires_grad_()
        hidden = [name for name in MATRICES if name not in ("value", "anywhere")]
        rest = [one for name, one in self.weights.items() if name not in (*hidden, "words")]
        groups = [{"params": rest}, {"params": [self.weights["words"]], "faster": 4}]
        self.optimisers = [
            Muon([self.weights[name] for name in hidden]),
            torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True),
        ]

    def snapshot(self, against_imitation: bool = False) -> Weights:
        weights = self._weights_for(against_imitation)
        return {name: tensor.detach().numpy().copy() for name, tensor in weights.items()}

    def _weights_for(self, against_imitation: Array) -> Weights:
        weights = dict(self.weights)
        shift = against_imitation * weights.pop(AGAINST_IMITATION)
        return weights | {"outlook bias": weights["outlook bias"] + shift}

    def load(self, weights: Weights) -> None:
        for name, values in weights.items():
            self.weights[name].data.copy_(torch.as_tensor(values).detach())

    def update(
        self, played: Experience, lexicon: Lexicon, settings: Settings, seed: int
    ) -> Counter[str]:
        """One pass over the experience. Gives the mean of each loss."""
        words = torch.from_numpy(word_rows(lexicon.bags))
        advantages = _advantages(played, settings)
        steps = minibatches(len(advantages), settings.minibatch, seed)
        means: Counter[str] = Counter()
        for rows in steps:
            losses = self._losses(played, rows, words, torch.from_numpy(advantages[rows]))
            total = losses["policy"] + FOR_WINNERS * losses["winners"] + FOR_GAINS * losses["gains"]
            total -= settings.for_entropy * losses["entropy"]
            total -= settings.for_coverage * losses["coverage"]
            self.step(total, settings.rate)
            means.update({name: loss.item() / len(steps) for name, loss in losses.items()})
        return means

    def output(
        self, decisions: Decisions, rows: Array, words: Array, against_imitation: Array = False
    ) -> Output:
        ops, weights = TorchOperations(), self._weights_for(against_imitation)
        given = Decisions(*[torch.from_numpy(column[rows]) for column in decisions])
        given = given._replace(
            subjects=given.subjects[:, : (given.subjects > 0).sum(1).max()],
            moves=given.moves[:, : (given.moves >= 0).sum(1).max()],
        )
        return forward(ops, weights, embed(ops, weights, words), given)

    def step(self, loss: torch.Tensor, rate: float) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 2.0)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group.get("faster", 1)
            optimiser.step()
            optimiser.zero_grad()

    def _losses(
        self, played: Experience, rows: Array, words: Array, advantages: Array
    ) -> dict[str, torch.Tensor]:
        def taken(column: Array) -> torch.Tensor:
            return torch.from_numpy(column[rows])

        output = self.output(played.decisions, rows, words, taken(played.is_alone)[:, None])
        logs = output.moves.log_softmax(1)
        ratios = logs.gather(1, taken(played.chosen)[:, None])[:, 0].exp() / taken(
            played.probabilities
        )
        clipped = ratios.clamp(1 - CLIP, 1 + CLIP)
        winners, ways = taken(played.targets).split([GOD_COUNT + 1, 2 * GOD_COUNT], dim=1)
        return {
            "policy": -torch.minimum(ratios * advantages, clipped * advantages).mean(),
            "entropy": -(output.moves.softmax(1) * logs).sum(1).mean(),
            "coverage": _coverage(logs, taken(played.decisions.moves)[:, : logs.shape[1]]),
            "winners": functional.cross_entropy(output.winners, winners),
            "gains": (output.gains + taken(played.so_far) - ways).square().sum(1).mean(),
            "clipped": (ratios != clipped).float().mean(),
        }


def _coverage(logs: torch.Tensor, moves: torch.Tensor) -> torch.Tensor:
    """The mean log-probability of a move, where each card or figure counts as much as another.

    Unlike entropy, it pushes hardest on a move that is all but forgotten.
    """
    legal, subjects = (moves >= 0).float(), (moves.clip(0) // PLACES**2).long()
    counts = torch.zeros_like(legal).scatter_add_(1, subjects, legal).gather(1, subjects)
    shares = legal / counts
    return ((shares * logs).sum(1) / shares.sum(1)).mean()


def minibatches(count: int, size: int, seed: int) -> list[Array]:
    order = np.random.default_rng(seed).permutation(count)
    return np.array_split(order, max(1, count // size))


def _advantages(played: Experience, settings: Settings) -> Array:
    """Scaled for each god alone, so that one that seldom wins learns as fast as the rest."""
    surprises = played.results - played.expected
    found = worth(surprises, played.gods, played.decisions.absent, settings.for_progress)
    found = found.astype(np.float32)
    if settings.by_stakes:
        found /= _stakes(played, found)
    kinds = played.gods + GOD_COUNT * played.is_alone
    for kind in np.unique(kinds):
        own = kinds == kind
        found[own] = (found[own] - found[own].mean()) / (found[own].std() + 1e-8)
    return found


def _stakes(played: Experience, advantages: Array) -> Array:
    """The usual size of an advantage in each position, by a fit to what was known before the move.

    A last battle swings the chances fifteen times as far as a quiet turn. Unscaled, the luck of
    those few decisions drowns what could be learnt from all the others.
    """
    winners = played.expected[:, : GOD_COUNT + 1]
    own = winners[np.arange(len(winners)), played.gods]
    to_come = (played.expected[:, GOD_COUNT + 1 :] - played.so_far).sum(axis=1)
    doubts = [np.log(own * (1 - own) + least) for least in (0.002, 0.03)]
    known = np.column_stack([played.decisions.tables / ONE, *doubts, winners.max(axis=1), to_come])
    sizes = np.log(abs(advantages) + 0.01)
    fit = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ sizes)
    return np.exp(known @ fit)
