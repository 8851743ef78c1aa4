from random import Random

import numpy as np
import pytest

from citow.bots.network import Network, outcome, shipped_weights
from citow.bots.words import Lexicon
from citow.content import builtin
from tests.bots.tables import view_at
from tools.random_cards import with_unseen_cards
from tools.training import plans, self_play
from tools.training.schedule import LATE, settings_at


def test_a_seats_results_lead_back_from_the_end_of_its_game(monkeypatch):
    monkeypatch.setattr(self_play, "WITH_EARLIER", 0.7)
    lexicon = Lexicon()
    network, earlier = (Network(shipped_weights(), lexicon) for _ in range(2))
    matches = self_play.matches_for(Random(0), 3, network)
    settings = settings_at(0)._replace(policy_lambda=0.0)
    played = self_play.play(matches, network, earlier, settings, 0)
    assert any(match.others for match in matches)
    for match in matches:
        for god, rows in match.rows.items():
            assert bool(rows) != (god in match.others)
            if rows:
                assert set(played.gods[rows]) == {god}
                assert played.targets[rows[-1]] == pytest.approx(outcome(match.state))
                assert np.array_equal(played.results[rows[:-1]], played.expected[rows[1:]])


@pytest.mark.parametrize(
    ("plan", "regions"),
    [
        (plans.dial_rush, {"kislev"}),
        (plans.ruin_rush, {"norsca", "troll-country"}),
        (plans.against_the_leader, {"norsca"}),
    ],
)
def test_a_plan_favours_its_own_regions(plan, regions):
    view = view_at("""
        nurgle.power = 1
        khorne.vp = 30
        norsca.khorne = { warrior = 1, corruption = 5 }
        troll-country.nurgle = { cultist = 1, corruption = 5 }
    """)
    favoured = zip(view.moves, plan(view.state, view.god), strict=True)
    assert {move.text.split()[2] for move, yes in favoured if yes} == regions


def test_among_imitations_the_learner_has_one_seat():
    network = Network(shipped_weights())
    matches = self_play.matches_for(Random(1), 2, network, alone=True)
    played = self_play.play(matches, network, network, settings_at(LATE), 0)
    assert played.is_alone.all()
    for match in matches:
        [own] = [god for god, rows in match.rows.items() if rows]
        assert set(match.others) == set(match.state.rules.gods) - {own}


def test_a_quarter_of_the_cards_are_replaced():
    ours, theirs = builtin().every_card, with_unseen_cards(0).every_card
    changed = [name for name, card in ours.items() if card.effect != theirs[name].effect]
    assert len(changed) == round(len(ours) / 4)


def test_a_resumed_run_trains_the_same_weights_as_an_unbroken_one(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="only the train extra has it")
    from tools.training import __main__ as training

    monkeypatch.setattr(training, "SAVED_EVERY", 1)
    monkeypatch.setattr(training, "IMITATED_GAMES", 1)
    # The second generation is one that uses every setting.
    monkeypatch.setattr(training, "settings_at", lambda generation: settings_at(400 * generation))
    whole = training.train(tmp_path / "whole", 2, 2, seed=1)
    first = training.train(tmp_path / "broken", 1, 2, seed=1)
    resumed = training.train(tmp_path / "broken", 2, 2, seed=1)
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not np.array_equal(first["table"], resumed["table"])
    assert whole.keys() == shipped_weights().keys()
