"""Train the bots' network by self-play, and write src/citow/bots/network.npz.

Run from the repository's root: python -m tools.training. A run resumes from its checkpoint.
"""

import argparse
import gc
import time
from pathlib import Path
from random import Random

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from citow.bots.network import Network, Weights
from citow.bots.words import Lexicon
from tools.training import self_play
from tools.training.learner import Learner

GENERATIONS = 300
GAMES = 256  # in each
# In the first generations there is much to gain, and the network's estimates are not yet to be
# trusted. So steps are longer, and a move is judged by more of what follows it.
EARLY = 40
EARLY_RATE, RATE = 1.5e-3, 7e-4
POLICY_LAMBDA = 0.55
SAVED_EVERY = 10
POOL = 12  # so many of the last saved generations are the earlier selves


def rate_at(generation: int, last: int) -> float:
    """It falls over the last third, so a run can be lengthened until that begins."""
    rate = EARLY_RATE if generation < EARLY else RATE
    return rate * min((generation + 1) / 3, 1.0, 0.02 + 3 * (1 - generation / last))


def fading(generation: int, first: float, last: float) -> float:
    return last + (first - last) * 0.5 ** (generation / 120)


def train(folder: Path, generations: int, games: int, seed: int) -> Weights:
    learner, checkpoint = Learner(seed), folder / "checkpoint.pt"
    first = _resume(learner, checkpoint) if checkpoint.exists() else _save(learner, folder, 0)
    for generation in range(first, generations):
        rng, lexicon, began = Random(f"{seed}/{generation}"), Lexicon(), time.process_time()
        saved = rng.choice(range(0, generation + 1, SAVED_EVERY)[-POOL:])
        earlier = Network(dict(np.load(folder / f"{saved}.npz")), lexicon)
        network = Network(learner.snapshot(), lexicon)
        matches = self_play.matches_for(rng, games, network)
        looking = self_play.VALUE_LAMBDA if generation < EARLY else POLICY_LAMBDA
        played = self_play.play(matches, network, earlier, looking, rng.getrandbits(32))
        playing = time.process_time() - began
        losses = learner.update(
            played,
            lexicon,
            rate_at(generation, generations),
            for_entropy=fading(generation, 0.03, 0.012),
            for_progress=fading(generation, 1.0, 0.15),
            seed=rng.getrandbits(32),
        )
        print(
            f"{generation + 1}: {len(played.gods)} decisions,",
            f"{playing:.1f} s to play, {time.process_time() - began - playing:.1f} s to learn;",
            *[f"{name} {loss:.3f}" for name, loss in losses.items()],
            *[f"{name} {count}" for name, count in sorted(self_play.endings(matches).items())],
            flush=True,
        )
        if (generation + 1) % SAVED_EVERY == 0:
            _save(learner, folder, generation + 1)
    return learner.snapshot()


def _save(learner: Learner, folder: Path, generation: int) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / f"{generation}.npz", **learner.snapshot())
    optimisers = [optimiser.state_dict() for optimiser in learner.optimisers]
    # An interrupted write must not pass for a checkpoint.
    torch.save((generation, learner.weights, optimisers), folder / "checkpoint.part")
    (folder / "checkpoint.part").replace(folder / "checkpoint.pt")
    return generation


def _resume(learner: Learner, checkpoint: Path) -> int:
    generation, weights, optimisers = torch.load(checkpoint)
    for name, tensor in weights.items():
        learner.weights[name].data.copy_(tensor)
    for optimiser, state in zip(learner.optimisers, optimisers, strict=True):
        optimiser.load_state_dict(state)
    return generation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--games", type=int, default=GAMES, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("build/training"), help="checkpoints")
    parser.add_argument("--out", type=Path, default=Path("src/citow/bots/network.npz"))
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # Left alone, the collector goes through all of PyTorch's objects again and again.
    gc.freeze()
    gc.set_threshold(200_000)
    with threadpool_limits(1):
        weights = train(given.keep, given.generations, given.games, given.seed)
    np.savez_compressed(
        given.out, **{name: one.astype(np.float16) for name, one in weights.items()}
    )


if __name__ == "__main__":
    main()
