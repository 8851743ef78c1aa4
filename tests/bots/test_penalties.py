import pytest

from citow.bots import make_bot
from citow.bots.evaluation import Evaluator
from citow.bots.lookahead import Lookahead
from citow.bots.penalties import is_a_detour, wastes_a_card
from citow.bots.rollout import Rollout
from citow.engine.constants import GOD_COUNT
from tests.bots.tables import view_at


def fault(toml, text):
    view, evaluator = view_at(toml), Evaluator()
    state, god = view.sample(0), view.god
    move = next(move for move in view.moves if move.text == text)
    trial = Lookahead(evaluator, god, 0).follow(state, move)
    if wastes_a_card(state, god, trial, evaluator.forecaster):
        return "wasted"
    rollout = Rollout([evaluator] * GOD_COUNT, estimates=len(view.moves))
    return "detour" if is_a_detour(state, god, trial, rollout) else None


@pytest.mark.parametrize(
    ("god", "card", "there", "verdict"),
    [
        ("nurgle", "plague-touch", "", "wasted"),
        ("nurgle", "plague-touch", "nurgle.warrior = 1", None),
        ("nurgle", "all-things-decay", "", "wasted"),
        ("nurgle", "all-things-decay", "khorne.corruption = 1", None),
        ("slaanesh", "insidious-lies", "", "wasted"),
        ("slaanesh", "insidious-lies", "noble = 2", None),
        ("khorne", "battle-cry", "nurgle.warrior = 1", "wasted"),
        ("khorne", "battle-cry", "nurgle.cultist = 1", None),
        ("tzeentch", "the-meddling-of-skaven", "", "wasted"),
        ("tzeentch", "temporal-stasis", "warpstone = 1", None),
        ("tzeentch", "temporal-stasis", "", "wasted"),
        ("khorne", "blood-frenzy", "peasant = 2", None),
        ("tzeentch", "warp-shield", "", None),
    ],
)
def test_a_card_is_wasted_only_where_it_does_nothing(god, card, there, verdict):
    position = f"{god} = {{ power = 3, hand = ['{card}'] }}\n[kislev]\n{there}"
    assert fault(position, f"play {card} kislev") == verdict


# All six Lepers are out, and Khorne waits in Bretonnia.
LEPERS = """
    nurgle.power = 2
    bretonnia.khorne = { daemon = 1, warrior = 2 }
    empire = { nurgle.cultist = 5, khorne.cultist = 1 }
    kislev.nurgle.cultist = 1
"""


def test_a_figure_that_would_be_moved_on_at_once_makes_a_detour():
    assert fault(LEPERS, "summon cultist troll-country from kislev") == "detour"


def test_a_figure_that_would_stay_makes_no_detour():
    assert fault(LEPERS, "summon cultist kislev from empire") is None


def test_a_stop_that_an_upgrade_pays_for_is_no_detour():
    position = """
        nurgle = { power = 6, dial = 7, upgrades = ["great-unclean-one"] }
        bretonnia.nurgle.cultist = 6
    """
    assert fault(position, "summon daemon tilea") is None


def test_hard_does_not_throw_a_card_into_an_empty_region_on_its_prior_alone():
    view = view_at("""
        nurgle = { power = 2, hand = ["plague-aura"] }
        tzeentch.power = 2
        norsca.nurgle.cultist = 2
    """)
    for seed in range(3):
        ranking = make_bot("hard", seed, iterations=1).rank(view)
        assert ranking[0].move.verb == "summon"
        assert {one.move.card for one in ranking if one.penalty} == {"plague-aura"}


def handicaps(toml):
    ranking = make_bot("hard", 0, iterations=1).rank(view_at(toml))
    return [one.penalty for one in ranking if one.penalty]


def test_a_penalty_is_smaller_in_a_game_that_is_all_but_decided():
    position = """
        nurgle = { power = 2, hand = ["plague-aura"] }
        tzeentch = { power = 2, vp = VP }
        norsca.nurgle.cultist = 2
    """
    level, lost = (handicaps(position.replace("VP", vp)) for vp in ("0", "45"))
    assert 0 < max(lost) < 0.75 * min(level)
