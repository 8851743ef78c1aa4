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
from tools.training.imitation import imitate
from tools.training.learner import Learner
from tools.training.schedule import GENERATIONS, settings_at

GAMES = 256  # of self-play in each generation
IMITATED_GAMES = 1400
SAVED_EVERY = 10
POOL = 12  # so many of the last saved generations are the earlier selves


def train(folder: Path, generations: int, games: int, seed: int) -> Weights:
    learner, checkpoint = Learner(seed), folder / "checkpoint.pt"
    first = _resume(learner, checkpoint) if checkpoint.exists() else _save(learner, folder, 0)
    for generation in range(first, generations):
        rng, lexicon, began = Random(f"{seed}/{generation}"), Lexicon(), time.process_time()
        saved = rng.choice(range(0, generation + 1, SAVED_EVERY)[-POOL:])
        earlier = Network(dict(np.load(folder / f"{saved}.npz")), lexicon)
        network = Network(learner.snapshot(), lexicon)
        matches = self_play.matches_for(rng, games, network)
        settings = settings_at(generation)
        played = [self_play.play(matches, network, earlier, settings, rng.getrandbits(32))]
        report = [f"{name} {count}" for name, count in sorted(self_play.endings(matches).items())]
        if more := round(games * settings.against_imitation):
            rival = Network(_imitation(folder, learner, seed), lexicon)
            network = Network(learner.snapshot(against_imitation=True), lexicon)
            matches = self_play.matches_for(rng, more, network, alone=True)
            played.append(self_play.play(matches, network, rival, settings, rng.getrandbits(32)))
            wins = self_play.learners_wins(matches)
            report += ["against the imitation", *[f"{god} {wins[god]:.2f}" for god in sorted(wins)]]
        playing = time.process_time() - began
        losses = learner.update(self_play.joined(played), lexicon, settings, rng.getrandbits(32))
        print(
            f"{generation + 1}: {sum(len(part.gods) for part in played)} decisions,",
            f"{playing:.1f} s to play, {time.process_time() - began - playing:.1f} s to learn;",
            *[f"{name} {loss:.3f}" for name, loss in losses.items()],
            *report,
            flush=True,
        )
        if (generation + 1) % SAVED_EVERY == 0:
            _save(learner, folder, generation + 1)
    return learner.snapshot()


def _imitation(folder: Path, learner: Learner, seed: int) -> Weights:
    file, part = folder / "imitation.npz", folder / "imitation.part.npz"
    if not file.exists():
        np.savez(part, **imitate(learner.snapshot(), IMITATED_GAMES, seed))
        part.replace(file)
    return dict(np.load(file))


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
    learner.load(weights)
    for optimiser, state in zip(learner.optimisers, optimisers, strict=True):
        optimiser.load_state_dict(state)
    return generation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS, help="to stop early")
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
    # A run must not go on from the checkpoint of one with other settings.
    folder = given.keep / f"seed-{given.seed}-games-{given.games}"
    with threadpool_limits(1):
        weights = train(folder, given.generations, given.games, given.seed)
    np.savez_compressed(
        given.out, **{name: one.astype(np.float16) for name, one in weights.items()}
    )


if __name__ == "__main__":
    main()
