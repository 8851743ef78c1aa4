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
    Weights,
    embed,
    forward,
    word_rows,
    worth,
)
from citow.bots.observation import CARD_PLACES
from citow.bots.words import WORDS, Lexicon
from citow.engine.constants import GOD_COUNT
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

MINIBATCH = 1024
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
        for tensor in self.weights.values():
            tensor.requires_grad_()
        hidden = [name for name in MATRICES if name not in ("value", "anywhere")]
        rest = [one for name, one in self.weights.items() if name not in (*hidden, "words")]
        groups = [{"params": rest}, {"params": [self.weights["words"]], "faster": 4}]
        self.optimisers = [
            Muon([self.weights[name] for name in hidden]),
            torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True),
        ]

    def snapshot(self) -> Weights:
        return {name: tensor.detach().numpy().copy() for name, tensor in self.weights.items()}

    def update(
        self,
        played: Experience,
        lexicon: Lexicon,
        rate: float,
        for_entropy: float,
        for_progress: float,
        seed: int,
    ) -> Counter[str]:
        """One pass over the experience. Gives the mean of each loss."""
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group.get("faster", 1)
        words = torch.from_numpy(word_rows(lexicon.bags))
        advantages = _advantages(played, for_progress)
        order = np.random.default_rng(seed).permutation(len(advantages))
        minibatches = np.array_split(order, max(1, len(order) // MINIBATCH))
        means: Counter[str] = Counter()
        for rows in minibatches:
            losses = self._losses(played, rows, words, torch.from_numpy(advantages[rows]))
            total = losses["policy"] - for_entropy * losses["entropy"]
            (total + FOR_WINNERS * losses["winners"] + FOR_GAINS * losses["gains"]).backward()
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 2.0)
            for optimiser in self.optimisers:
                optimiser.step()
                optimiser.zero_grad()
            means.update({name: loss.item() / len(minibatches) for name, loss in losses.items()})
        return means

    def _losses(
        self, played: Experience, rows: Array, words: Array, advantages: Array
    ) -> dict[str, torch.Tensor]:
        def taken(column: Array) -> torch.Tensor:
            return torch.from_numpy(column[rows])

        ops, given = TorchOperations(), Decisions(*map(taken, played.decisions))
        given = given._replace(
            subjects=given.subjects[:, : (given.subjects > 0).sum(1).max()],
            moves=given.moves[:, : (given.moves >= 0).sum(1).max()],
        )
        output = forward(ops, self.weights, embed(ops, self.weights, words), given)
        logs = output.moves.log_softmax(1)
        ratios = logs.gather(1, taken(played.chosen)[:, None])[:, 0].exp() / taken(
            played.probabilities
        )
        clipped = ratios.clamp(1 - CLIP, 1 + CLIP)
        winners, ways = taken(played.targets).split([GOD_COUNT + 1, 2 * GOD_COUNT], dim=1)
        return {
            "policy": -torch.minimum(ratios * advantages, clipped * advantages).mean(),
            "entropy": -(output.moves.softmax(1) * logs).sum(1).mean(),
            "winners": functional.cross_entropy(output.winners, winners),
            "gains": (output.gains + taken(played.so_far) - ways).square().sum(1).mean(),
            "clipped": (ratios != clipped).float().mean(),
        }


def _advantages(played: Experience, for_progress: float) -> Array:
    """Scaled for each god alone, so that one that seldom wins learns as fast as the rest."""
    surprises = played.results - played.expected
    found = worth(surprises, played.gods, played.decisions.absent, for_progress).astype(np.float32)
    for god in np.unique(played.gods):
        own = played.gods == god
        found[own] = (found[own] - found[own].mean()) / (found[own].std() + 1e-8)
    return found
