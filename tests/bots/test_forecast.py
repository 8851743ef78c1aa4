import tomllib

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from citow.analysis.odds import battle_odds
from citow.bots.forecast import Forecaster
from citow.bots.region_rollout import hits_by_luck, outcomes
from citow.content import builtin
from citow.content.ids import GODS, REGIONS
from citow.engine import run
from citow.formats.positions import play_out, read_position
from citow.formats.positions.set_up import set_up

TABLE = {"gods": list(GODS[:3]), "phases": ["summoning"], "tzeentch": {"power": 1}}


def shares_in_kislev(toml):
    state = play_out(TABLE | {"kislev": tomllib.loads(toml)}, builtin())
    forecast = Forecaster().forecasts(state)[REGIONS.index("kislev")]
    return {GODS[share.god]: share for share in forecast.shares}


def test_two_dice_miss_one_time_in_four():
    assert hits_by_luck(2, False) == (0, 1, 1, 2)


def test_a_quiet_region_is_forecast_exactly():
    nurgle = shares_in_kislev("nurgle.cultist = 4\nnoble = 1")["nurgle"]
    assert (nurgle.vp, nurgle.counters, nurgle.placed, nurgle.losses) == (4, 1, 4, 0)


def test_a_battle_shares_out_the_chances_of_a_counter():
    shares = shares_in_kislev("khorne.warrior = 1\nnurgle.cultist = 2")
    assert (shares["khorne"].counter_chance, shares["nurgle"].counter_chance) == (0.75, 0.25)


def test_a_ruin_is_forecast_with_its_prizes():
    nurgle = shares_in_kislev("nurgle = { cultist = 1, corruption = 11 }")["nurgle"]
    assert nurgle.vp == 3 + 8


KISLEV = REGIONS.index("kislev")


def figures(most):
    return st.fixed_dictionaries({"cultist": st.integers(0, 3), "warrior": st.integers(0, most)})


def kill_chances(kislev, options, **sheets):
    """Khorne's chance of a kill: as the bots forecast it, and as the engine has it exactly."""
    position = {"gods": ["khorne", "nurgle", "slaanesh"], "phases": ["battle"], "kislev": kislev}
    state = set_up(read_position(position | sheets | {"options": options}, builtin()), builtin())
    odds = battle_odds(state, KISLEV)
    if odds and not odds.exact:
        reject()
    exact = odds.sides[0].any_kill if odds else 0.0
    ends = outcomes(state.copy(), KISLEV, run.BEFORE_BATTLE)
    assert sum(one.chance for one in ends) == pytest.approx(1)
    return sum(one.chance for one in ends if one.state.counters[0]), exact


def test_a_figure_that_ignores_fours_is_forecast_as_harder_to_kill():
    kislev = {"khorne": {"warrior": 1}, "slaanesh": {"warrior": 1}}
    forecast, exact = kill_chances(kislev, {}, slaanesh={"upgrades": ["daemonettes"]})
    assert forecast == pytest.approx(exact) == pytest.approx(5 / 27)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    warriors=st.integers(1, 3),
    rival=st.sampled_from(["nurgle", "slaanesh"]),
    victims=figures(2),
    peasants=st.integers(0, 2),
    cards=st.lists(st.sampled_from(["battle-cry", "rain-of-pus"]), max_size=1),
    daemonettes=st.booleans(),
    exploding=st.booleans(),
)
def test_a_forecast_kill_is_as_likely_as_the_engine_makes_it_but_for_rounding_to_quarters(
    warriors, rival, victims, peasants, cards, daemonettes, exploding
):
    kislev = {"khorne": {"warrior": warriors}, rival: victims, "peasant": peasants, "cards": cards}
    slaanesh = {"upgrades": ["daemonettes"] * daemonettes}
    forecast, exact = kill_chances(kislev, {"exploding_sixes": exploding}, slaanesh=slaanesh)
    assert abs(forecast - exact) <= 1 / 8 + 1e-9
