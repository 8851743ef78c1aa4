"""Plain positions with one sensible answer."""

from citow.bots import make_bot
from tests.bots.tables import ROUND, view_at


def answers(toml, *phases, **table):
    """What `normal` plays there, over a few seeds."""
    view = view_at(toml, *phases, **table)
    return {str(make_bot("normal", seed).choose(view)) for seed in range(3)}


def test_khorne_sends_a_warrior_where_there_is_something_to_kill():
    assert answers("""
        khorne.power = 2
        empire.khorne.cultist = 1
        kislev.nurgle.cultist = 2
    """) == {"summon warrior kislev"}


def test_nurgle_brings_the_second_cultist_that_earns_a_counter():
    assert answers("""
        nurgle.power = 1
        estalia.nurgle.cultist = 1
    """) == {"summon cultist estalia"}


def test_the_rat_dominates_where_a_skaven_token_is():
    position = """
        horned-rat.power = 1
        tilea = { skaven = 1, horned-rat.cultist = 1 }
    """
    assert answers(position, gods=("khorne", "nurgle", "horned-rat")) == {"summon cultist tilea"}


def test_a_free_card_comes_before_the_last_power_is_spent():
    assert answers("""
        khorne = { power = 1, hand = ["blood-frenzy"] }
        empire.khorne.cultist = 1
        badlands.nurgle.cultist = 1
    """) == {"play blood-frenzy badlands"}


def test_a_card_that_would_do_nothing_stays_in_the_hand():
    moves = answers("""
        nurgle = { power = 1, hand = ["plague-touch"] }
        estalia.nurgle.cultist = 1
    """)
    assert moves == {"summon cultist estalia"}


def test_a_rival_about_to_win_on_the_dial_is_stopped():
    assert answers("""
        khorne = { power = 1, hand = ["battle-cry"] }
        slaanesh.dial = 6
        badlands = { noble = 1, slaanesh.cultist = 2 }
        empire = { khorne.cultist = 1, nurgle.cultist = 2 }
    """) == {"play battle-cry badlands"}


def test_a_card_is_judged_with_the_questions_that_follow_it():
    assert answers("""
        tzeentch = { power = 1, hand = ["teleport"] }
        khorne.dial = 8
        badlands = { khorne.warrior = 1, nurgle.cultist = 1 }
        norsca.tzeentch.cultist = 1
    """) == {"play teleport badlands"}


def test_a_hit_goes_where_it_costs_the_leader_a_counter():
    position = """
        dice = [5, 1]
        slaanesh.dial = 6
        tilea = { noble = 1, khorne.warrior = 1, nurgle.cultist = 1, slaanesh.cultist = 2 }
    """
    assert answers(position, ROUND[1:]) == {"kill slaanesh cultist"}


def test_a_hero_is_given_the_cheapest_figure():
    position = "empire = { hero = 1, khorne = { cultist = 1, daemon = 1 }, nurgle.cultist = 3 }"
    assert answers(position, ["end"]) == {"remove cultist"}


def test_a_dial_reward_removes_a_rivals_corruption():
    position = """
        nurgle = { dial = 1, counters = 1 }
        khorne.counters = 1
        empire = { nurgle.corruption = 4, tzeentch.corruption = 4 }
    """
    assert answers(position, ["end"]) == {"choose tzeentch corruption empire"}


def test_a_forced_discard_spares_the_card_that_has_a_use():
    position = """
        old_world_track = ["bretonnian-knights"]
        khorne.hand = ["blood-frenzy", "ritual-slaying"]
        bretonnia.khorne.cultist = 1
        kislev.nurgle.cultist = 2
    """
    assert answers(position, ["end"]) == {"discard ritual-slaying"}


def test_a_hit_is_chosen_though_a_parting_hit_is_still_to_come():
    chosen = answers(
        """
        dice = [4, 1, 1, 1, 4, 1]
        nurgle.upgrades = ["plaguebearers"]
        kislev.khorne = { cultist = 2, warrior = 2 }
        kislev.nurgle.warrior = 2
        """,
        phases=ROUND[1:],
    )
    assert chosen <= {"kill khorne cultist", "kill khorne warrior"}
