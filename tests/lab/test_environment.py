import importlib
import pickle
import sys
from hashlib import sha256
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from citow import Game, IllegalMoveError
from citow.content.ids import BASE_GODS, GODS
from citow.lab.environment import Environment, features
from tests.engine.effects.test_new_cards import NEW_CARDS
from tests.formats.content.random_content import random_content
from tests.games import view_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def test_it_passes_pettingzoos_own_tests():
    api_test(Environment(render_mode="ansi"), num_cycles=1000)
    seed_test(lambda: Environment(GODS, cards="morrslieb"), num_cycles=20)


@pytest.mark.parametrize(
    ("gods", "options"),
    [
        (BASE_GODS, {}),
        (GODS, {"old_world": "mixed"}),
        (GODS, {"cards": "morrslieb", "old_world": "realm-of-chaos"}),
        *[(GODS, {"content": random_content(seed)}) for seed in range(2)],
    ],
)
def test_every_move_offered_is_an_action_and_all_that_is_seen_has_a_place(gods, options):
    environment, random = Environment(gods, **options), Random(1)
    actions, places = set(environment.moves), set(environment.features)
    assert len(places) == len(environment.features)
    for seed in range(2):
        game = Game.new(gods, seed, **options)
        while game.result is None:
            view = game.view(game.to_move)
            assert actions.issuperset(view["moves"])
            assert places.issuperset(name for name, _ in features(view, environment._rules))
            game.play(random.choice(view["moves"]))


def test_it_plays_the_game_of_its_seed_and_rewards_the_winners():
    environment, game, random = Environment(), Game.new(BASE_GODS, 7), Random(1)
    environment.reset(seed=7)
    rewards = {}
    for god in environment.agent_iter():
        seen, rewards[god], over, _, _ = environment.last()
        if over:
            environment.step(None)
            continue
        offered = [environment.moves[action] for action in seen["action_mask"].nonzero()[0]]
        assert sorted(offered) == sorted(map(str, game.legal_moves()))
        power = seen["observation"][environment.features.index(f"{god}/power")]
        assert power == game.view(god)["gods"][god]["power"]
        game.play(move := random.choice(offered))
        environment.step(environment.moves.index(move))
    assert game.result.winners
    assert rewards == {god: 1 if god in game.result.winners else -1 for god in BASE_GODS}


def test_secrets_do_not_change_an_observation():
    environment = Environment()
    environment.reset(seed=1)
    before = {god: environment.observe(god)["observation"] for god in ("khorne", "nurgle")}
    environment._dealt = Game(view_of(environment._game, "khorne").sample(5))
    assert np.array_equal(environment.observe("khorne")["observation"], before["khorne"])
    assert not np.array_equal(environment.observe("nurgle")["observation"], before["nurgle"])


def test_an_action_outside_the_mask_changes_nothing():
    environment = Environment()
    environment.reset(seed=1)
    before = environment._game.to_json()
    for action in (environment.moves.index("kill peasant"), -1, len(environment.moves), None, 0.5):
        with pytest.raises(IllegalMoveError):
            environment.step(action)
    assert environment._game.to_json() == before


def test_without_pettingzoo_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "citow.lab.environment")
    with pytest.raises(ImportError, match=r'pip install "\.\[pettingzoo\]"'):
        importlib.import_module("citow.lab.environment")


def test_a_pickled_environment_plays_on_and_holds_nothing_that_is_compiled():
    env = Environment(GODS, cards="morrslieb")
    env.reset(seed=1)
    pickled = pickle.dumps(env)
    assert b"citow.engine" not in pickled
    twin, action = pickle.loads(pickled), env.last()[0]["action_mask"].argmax()
    for one in (env, twin):
        one.step(action)
    assert np.array_equal(env.last()[0]["observation"], twin.last()[0]["observation"])


@pytest.mark.parametrize(
    ("gods", "options", "size", "digest"),
    [(BASE_GODS, {}, 7445, "0b93b35f614e"), (GODS, {"cards": "morrslieb"}, 1553, "3a24fd7dfb35")],
)
def test_the_actions_keep_their_released_numbers(gods, options, size, digest):
    moves = Environment(gods, **options).moves
    assert (len(moves), sha256("/".join(moves).encode()).hexdigest()[:12]) == (size, digest)


def test_added_cards_renumber_no_action():
    before, after = Environment().moves, Environment(content=NEW_CARDS).moves
    assert after[: len(before)] == before
    assert {"play toll kislev", "upgrade patrons", "choose option 2"} <= set(after[len(before) :])
