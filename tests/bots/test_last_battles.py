"""The last round, in which only winning counts."""

from random import Random

import pytest

from citow.bots import make_bot
from citow.bots.network import Network, shipped_weights
from citow.bots.rollout import Rollouts
from citow.engine.view import View
from tests.bots.tables import view_at, with_other_secrets

# Nurgle can be sure of 51 VP in the Border Princes, but Tzeentch will reach 52 unless a
# cultist dies in Tilea.
ONE_SHORT = """
    nurgle = { power = 1, vp = 49 }
    tzeentch.vp = 49
    border-princes = { noble = 1, nurgle.cultist = 1 }
    tilea = { noble = 1, tzeentch.cultist = 3 }
"""


def wins_after(toml, text, worlds=1):
    """The mover's chance of winning, in each world."""
    view = view_at(toml)
    move = next(move for move in view.moves if move.text == text)
    rollouts = Rollouts(Network(shipped_weights()), view, Random(0))
    return rollouts.run([move], worlds)[:, 0, view.god].tolist()


@pytest.mark.parametrize(("own", "rivals", "expected"), [(51, 50, 1), (50, 51, 0)])
def test_a_game_that_no_die_can_change_is_won_or_lost(own, rivals, expected):
    position = f"khorne = {{ power = 1, vp = {own} }}\nnurgle.vp = {rivals}"
    assert wins_after(position, "pass") == [expected]


def test_a_battle_that_decides_the_game_is_rolled():
    position = ONE_SHORT.replace("power = 1, vp = 49", "power = 1, vp = 50")
    rolled = wins_after(position, "summon warrior tilea", 100)
    assert set(rolled) == {0, 1}
    assert sum(rolled) == pytest.approx(50, abs=12)


def test_a_second_battle_in_a_region_is_a_second_chance():
    position = ONE_SHORT.replace("power = 1, vp = 49", "power = 1, vp = 50")
    position = position.replace("cultist = 3", 'cultist = 3, cards = ["reborn-in-blood"]')
    assert sum(wins_after(position, "summon warrior tilea", 100)) == pytest.approx(75, abs=12)


def test_a_battle_elsewhere_does_not_change_a_regions_dice():
    position = ONE_SHORT.replace("power = 1, vp = 49", "power = 1, vp = 50")
    elsewhere = position + "norsca = { khorne.warrior = 2, slaanesh.warrior = 1 }"
    alone, beside = (wins_after(one, "summon warrior tilea", 10) for one in (position, elsewhere))
    assert alone == beside


def test_hard_takes_a_gamble_over_a_sure_loss():
    view = view_at(ONE_SHORT)
    assert wins_after(ONE_SHORT, "summon cultist border-princes") == [0]
    for seed in range(3):
        assert make_bot("hard", seed, iterations=240).choose(view).text == "summon warrior tilea"


def test_hard_tries_a_long_shot_when_all_else_loses():
    view = view_at("""
        nurgle = { power = 1, vp = 50 }
        tzeentch.vp = 49
        border-princes = { noble = 1, nurgle.cultist = 1 }
        tilea = { noble = 2, tzeentch.warrior = 3 }
    """)
    # It wins one game in ten, so a short search does not always see it come off.
    chosen = (make_bot("hard", seed, iterations=480).choose(view).text for seed in range(5))
    assert "summon warrior tilea" in chosen


def test_secrets_cannot_change_what_hard_makes_of_the_last_battles():
    view = view_at(ONE_SHORT + 'slaanesh = { power = 2, hand = ["field-of-ecstasy"] }')
    real = view.sample(1)
    first, second = (
        make_bot("hard", 0, iterations=60).rank(seen)
        for seen in (View(real, view.god), View(with_other_secrets(real, view.god), view.god))
    )
    assert len(first) > 1
    assert first == second
