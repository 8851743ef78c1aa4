"""What the network is told, and what it makes of it."""

from importlib.resources import files

import numpy as np
import pytest

from citow import Game
from citow.bots import make_bot
from citow.bots.network import Network, arrays, sample, shipped_weights, softmax
from citow.bots.observation import Batch
from citow.bots.words import card_words
from citow.content.ids import BASE_GODS, GODS
from citow.engine import run
from citow.engine.view import View
from citow.formats.content import changed_content
from tests.bots.tables import view_at, with_other_secrets


@pytest.fixture
def network():
    return Network(shipped_weights())


def observed(network, *states):
    batch = Batch()
    for state in states:
        network.observer(state).observe(state, batch)
    return arrays(batch)


def states_of_a_game(seed=1):
    game, bot = Game.new(GODS, seed, cards="morrslieb"), make_bot("random", seed)
    while game.result is None:
        yield game._state.copy()
        game.play(bot.choose(View.of(game._state, game.to_move)))


def same(first, second):
    return all(np.array_equal(*pair) for pair in zip(first, second, strict=True))


def test_it_is_told_no_secret_even_in_training_where_it_reads_whole_states(network):
    for state in list(states_of_a_game())[::5]:
        twin = with_other_secrets(state, run.question(state).god)
        assert same(observed(network, state), observed(network, twin))


def test_what_is_remembered_of_a_region_is_what_would_be_seen_anew(network):
    states = list(states_of_a_game())
    observer = network.observer(states[0])
    for state in states:
        observer.observe(state, batch := Batch())
        assert same(arrays(batch), observed(network, state))


def test_a_ruin_changes_the_prizes_that_are_remembered_of_the_other_regions(network):
    state = view_at("nurgle.power = 1").sample(0)
    observer = network.observer(state)
    observer.observe(state, Batch())
    state.ruins[:2] = 1, 2
    observer.observe(state, batch := Batch())
    assert same(arrays(batch), observed(network, state))


def test_a_decision_is_judged_the_same_in_any_batch(network):
    states = list(states_of_a_game())[::20]
    together = network(observed(network, *states))
    for at, state in enumerate(states):
        alone = network(observed(network, state))
        moves = softmax(together.moves)[at]
        assert moves[: len(state.moves)] == pytest.approx(softmax(alone.moves)[0], abs=1e-4)
        assert not moves[len(state.moves) :].any()
        assert together.winners[at] == pytest.approx(alone.winners[0], abs=1e-3)


def test_sampling_follows_the_probabilities_and_never_takes_a_place_that_pads():
    logits = np.tile(np.float32([np.log(3), 0, -1e4]), (5, 1))
    assert sample(logits, np.array([0, 0.74, 0.76, 0.99, 1 - 1e-16])) == [0, 0, 1, 1, 1]


def test_a_card_is_known_by_its_cost_and_effects_and_not_by_its_id():
    card = {"new": True, "god": "nurgle", "set": "base", "copies": 1, "cost": 1}
    draw = {"when": "played", "do": "draw", "amount": 1}
    cards = {
        "one": {**card, "title": {"en": "One"}, "effect": draw},
        "twin": {**card, "title": {"en": "Twin"}, "effect": draw},
        "more": {**card, "title": {"en": "More"}, "effect": {**draw, "amount": 2}},
    }
    rules = Game.new(BASE_GODS, 0, content=changed_content({"cards": cards}))._state.rules
    one, twin, more = (set(card_words(rules, name)) for name in cards)
    assert one == twin
    assert more - one == {"amount 2"}


@pytest.mark.parametrize("god", range(len(GODS)))
@pytest.mark.parametrize("track", ["vp", "dial"])
def test_a_lead_is_good_for_its_god(network, god, track):
    level = Game.new(GODS, seed=0)._state
    level.round, level.old_world_deck = 5, level.old_world_deck[:2]
    level.vp, level.dial = [25] * len(GODS), [3] * len(GODS)
    ahead = level.copy()
    getattr(ahead, track)[god] = 45 if track == "vp" else len(level.rules.sheets[god].dial) - 2
    before, after = softmax(network(observed(network, level, ahead)).winners)[:, god]
    assert after > 1.3 * before


def test_a_god_that_is_not_in_the_game_has_no_chance(network):
    view = view_at("nurgle.power = 1", gods=BASE_GODS[1:])
    [chances] = softmax(network(observed(network, view.state)).winners)
    assert [chance > 0 for chance in chances] == [False, True, True, True, False, True]


def test_the_weights_are_small_enough_to_ship():
    assert len(files("citow.bots").joinpath("network.npz").read_bytes()) < 2_000_000
