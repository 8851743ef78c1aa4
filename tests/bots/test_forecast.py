import tomllib

from citow.bots.forecast import Forecaster
from citow.bots.region_rollout import hits_by_luck
from citow.content import builtin
from citow.content.ids import GODS, REGIONS
from citow.formats.positions.playing import play_out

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
