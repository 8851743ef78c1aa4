"""The network that gives a decision's moves their probabilities, and each god its chance to win.

`forward` is written once for two libraries: NumPy plays with it, and PyTorch trains it.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from citow.bots.features import ONE, REGION_FEATURES
from citow.bots.observation import CARD_PLACES, PLACES, Batch, Observer
from citow.bots.words import MOST_WORDS, Lexicon
from citow.content.ids import GODS
from citow.engine.constants import ALL_REGIONS, EVERYWHERE, GOD_COUNT, REGION_COUNT
from citow.engine.state import State

Array = Any  # of either library
Floats = NDArray[np.float32]
Weights = Mapping[str, Array]

ROLES: Final = (*CARD_PLACES, "played", "subject")
# How many numbers tell how a game ends: the winner, the Old World too, and each god's progress.
OUTCOME: Final = 3 * GOD_COUNT + 1
ILLEGAL: Final = -1e4
_MEMBERS: Final = ONE * (np.arange(EVERYWHERE + 1)[:, None] >> ALL_REGIONS & 1).astype(np.uint8)


class Decisions(NamedTuple):
    """A batch as arrays, with a row for each decision."""

    tables: Array
    regions: Array
    cards: Array
    played: Array
    subjects: Array  # padded with 0
    moves: Array  # padded with -1
    absent: Array  # by god, and last the Old World, which never is


def arrays(batch: Batch) -> Decisions:
    count = len(batch.gods)
    regions = np.frombuffer(b"".join(batch.regions), np.uint8)
    areas = _MEMBERS[np.array(batch.areas).reshape(count, -1)].transpose(0, 2, 1)
    return Decisions(
        np.frombuffer(b"".join(batch.tables), np.uint8).reshape(count, -1),
        np.concatenate([regions.reshape(count, REGION_COUNT, REGION_FEATURES), areas], axis=2),
        np.array(batch.cards, np.int32).reshape(count, -1),
        np.array(batch.played, np.int32).reshape(count, REGION_COUNT, -1),
        _padded(batch.subjects, batch.subject_counts, 0),
        _padded(batch.moves, batch.move_counts, -1),
        _MEMBERS[batch.absent][:, : GOD_COUNT + 1] > 0,
    )


def _padded(flat: list[int], counts: list[int], filler: int) -> NDArray[np.int32]:
    rows = np.full((len(counts), max(counts)), filler, np.int32)
    rows[np.arange(rows.shape[1]) < np.array(counts)[:, None]] = flat
    return rows


def word_rows(bags: list[tuple[int, ...]]) -> NDArray[np.int32]:
    return np.array([bag + (0,) * (MOST_WORDS - len(bag)) for bag in bags], np.int32)


class Operations:
    """Those of `forward` that the two libraries spell differently. These are NumPy's."""

    def scaled(self, rows: Array) -> Array:
        return rows * np.float32(1 / ONE)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def linear(self, values: Array, weights: Array) -> Array:
        # One product of two matrices is much faster than a stack of small ones.
        return (values.reshape(-1, len(weights)) @ weights).reshape(*values.shape[:-1], -1)

    def join(self, parts: list[Array]) -> Array:
        return np.concatenate(parts, axis=-1)

    def rows(self, table: Array, numbers: Array) -> Array:
        return table.take(numbers, axis=0)

    def sum_of_rows(self, table: Array, numbers: Array) -> Array:
        """Over the last axis of `numbers`. Row 0 is all zeros, and stays so in training."""
        places = numbers.reshape(-1, numbers.shape[-1]).T
        return table.take(places, axis=0).sum(axis=0).reshape(*numbers.shape[:-1], -1)

    def highest(self, values: Array) -> Array:
        return values.max(axis=1)

    def pick(self, values: Array, places: Array) -> Array:
        return values[np.arange(len(values))[:, None], places]


def embed(ops: Operations, weights: Weights, words: Array) -> dict[str, Array]:
    """For each role that a bag of words can have, a row for each bag."""
    meanings = ops.relu(ops.sum_of_rows(weights["words"], words))
    return {role: ops.linear(meanings, weights[role]) for role in ROLES}


class Output(NamedTuple):
    moves: Array  # logits
    winners: Array  # logits, by god and last the Old World
    gains: Array  # by god, what is still to come of the way to a victory on points, then by dial


def forward(ops: Operations, weights: Weights, embedded: Weights, given: Decisions) -> Output:
    def layer(name: str, values: Array) -> Array:
        return ops.linear(values, weights[name]) + weights[f"{name} bias"]

    parts, start = [ops.scaled(given.tables)], 0
    for role, places in CARD_PLACES.items():
        parts.append(ops.sum_of_rows(embedded[role], given.cards[:, start : start + places]))
        start += places
    table = ops.relu(layer("table", ops.join(parts)))

    # All regions share their weights, but for a bias.
    played = ops.sum_of_rows(embedded["played"], given.played)
    regions = layer("region", ops.join([ops.scaled(given.regions), played]))
    regions = ops.relu(regions + ops.linear(table, weights["table to region"])[:, None])
    whole = ops.relu(layer("whole", ops.join([table, regions.mean(1), ops.highest(regions)])))
    whole = whole + ops.relu(layer("deeper", whole))

    value = layer("value", ops.relu(layer("outlook", whole)))
    winners = value[:, : GOD_COUNT + 1] + ILLEGAL * given.absent

    # A move's logit is how well its subject suits the whole, its region and its origin.
    regions = ops.linear(regions, weights["place"]) + layer("whole to place", whole)[:, None]
    keys = layer("key", ops.relu(regions)).swapaxes(1, 2)
    subjects = ops.rows(embedded["subject"], given.subjects)
    subjects = ops.relu(subjects + layer("whole to subject", whole)[:, None])
    width, count = subjects.shape[2], len(given.moves)
    anywhere = ops.linear(subjects, weights["anywhere"])
    to = ops.join([anywhere, anywhere + subjects @ keys[:, :width]])
    away = ops.join([0 * anywhere, subjects[:, :, : keys.shape[1] - width] @ keys[:, width:]])
    codes = given.moves.clip(0)
    moves = ops.pick(to.reshape(count, -1), codes // PLACES)
    moves = moves + ops.pick(away.reshape(count, -1), codes // PLACES**2 * PLACES + codes % PLACES)
    return Output(moves + ILLEGAL * (given.moves < 0), winners, value[:, GOD_COUNT + 1 :])


def progress(state: State) -> list[float]:
    """By god, the share of the way that it has come to a victory on points, and then by dial."""
    rules = state.rules
    dials = [step / (len(rules.threats[god]) - 1) for god, step in enumerate(state.dial)]
    return [vp / rules.winning_vp for vp in state.vp] + dials


def outcome(state: State) -> list[float]:
    """Of a game that is over: who has won, as `Output.winners` orders them, and the progress."""
    assert state.result is not None
    winners = state.result.winners
    shares = [(god in winners) / max(1, len(winners)) for god in GODS]
    return [*shares, float(not winners), *progress(state)]


def worth(outcomes: Floats, gods: Array, absent: Array, for_progress: float) -> Floats:
    """To each row's god: its chance of winning, and so much of its lead over the mean rival.

    The lead tells moves apart in a game that is all but won or lost.
    """
    own = np.arange(GOD_COUNT) == np.reshape(gods, (-1, 1))
    rivals = ~own & ~absent[..., :GOD_COUNT]
    ways = outcomes[:, GOD_COUNT + 1 :].reshape(len(outcomes), 2, GOD_COUNT).sum(axis=1)
    lead = (ways * (own - rivals / rivals.sum(axis=1, keepdims=True))).sum(axis=1)
    found: Floats = (outcomes[:, :GOD_COUNT] * own).sum(axis=1) + for_progress * lead
    return found


def softmax(logits: Floats) -> Floats:
    shares: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def sample(logits: Floats, uniforms: NDArray[np.float64]) -> list[int]:
    """A move of each row, by a number from 0 to 1."""
    sums = softmax(logits).cumsum(axis=1)
    chosen: list[int] = (sums < uniforms[:, None] * sums[:, -1:]).sum(axis=1).tolist()
    return chosen


class Network:
    """Weights, and their embeddings of the bags of words that have been met so far."""

    def __init__(self, weights: Weights, lexicon: Lexicon | None = None) -> None:
        self._weights = weights
        self._lexicon = lexicon or Lexicon()
        self._embedded = embed(_NUMPY, weights, word_rows(self._lexicon.bags))

    def observer(self, state: State) -> Observer:
        return Observer(self._lexicon.of(state.rules.content), [])

    # More threads gain nothing on such small matrices, and would take the cores of other games.
    @ThreadpoolController().wrap(limits=1, user_api="blas")  # type: ignore[untyped-decorator]
    def __call__(self, given: Decisions) -> Output:
        if fresh := self._lexicon.bags[len(self._embedded["subject"]) :]:
            more = embed(_NUMPY, self._weights, word_rows(fresh))
            self._embedded = {
                role: np.concatenate([rows, more[role]]) for role, rows in self._embedded.items()
            }
        output = forward(_NUMPY, self._weights, self._embedded, given)
        return Output(*[part.astype(np.float32, copy=False) for part in output])


_NUMPY: Final = Operations()


@cache
def shipped_weights() -> Weights:
    with files("citow.bots").joinpath("network.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
