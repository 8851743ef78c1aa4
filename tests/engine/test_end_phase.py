import pytest

from citow.content.ids import GODS
from tests.engine.given import seated

given = seated(GODS)
end = given('phases = ["end"]').but


def ending(table):
    result = table.play().result
    return result and (result.reason, result.winners)


def test_e1_cards_go_to_their_owners_discard_piles():
    after = end('kislev.cards = ["battle-cry", "dazzle"]').play()
    assert after.kislev.cards == []
    assert after.each("discards") == {"khorne": ["battle-cry"], "tzeentch": ["dazzle"]}


def test_e2_a_hero_makes_the_highest_threat_present_choose_a_figure_to_lose():
    table = end("""
        tzeentch.dial = 3
        kislev = { hero = 1, khorne = { cultist = 1, daemon = 1 }, nurgle.cultist = 1 }
    """)
    assert table.offers("khorne") == {"remove cultist", "remove daemon"}
    after = table.play("khorne: remove daemon")
    assert after.figures("kislev") == {"khorne cultist": 1, "nurgle cultist": 1}
    assert after.kislev.hero == 1


def test_e2_each_hero_strikes_once_at_whoever_is_highest_by_then_even_in_a_ruin():
    after = end("""
        kislev = { ruined = true, hero = 2, slaanesh.cultist = 1, khorne.cultist = 2 }
    """).play()
    assert after.figures("kislev") == {"khorne cultist": 1}


def test_c5_a_hero_sees_the_keepers_thrall_as_slaaneshs_but_a_musk_victim_is_free_by_then():
    after = end("""
        slaanesh.upgrades = ["keeper-of-secrets"]
        [kislev]
        hero = 1
        slaanesh.daemon = 1
        nurgle.warrior = 1
        special = [{ god = "nurgle", figure = "warrior", controller = "slaanesh" }]
        [empire]
        hero = 1
        khorne.cultist = 1
        nurgle.cultist = 1
        cards = ["soporific-musk"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "soporific-musk" }]
    """).play("slaanesh: remove controlled warrior")
    assert after.figures("kislev") == {"slaanesh daemon": 1}
    assert after.figures("empire") == {"nurgle cultist": 1}


def test_e3_slot_one_resolves_before_slot_two():
    table = end("""
        old_world_track = ["road-wardens", "dwarf-trollslayers"]
        kislev.hero = 1
    """)
    assert table.play().kislev.hero == 0
    swapped = table.but('old_world_track = ["dwarf-trollslayers", "road-wardens"]')
    assert swapped.play().kislev.hero == 1


@pytest.mark.parametrize(
    ("corruption", "vp"),
    [
        ((6, 4, 2, 0), {"khorne": 11, "nurgle": 5}),
        ((12, 0, 0, 0), {"khorne": 11}),
        ((5, 5, 2, 0), {"khorne": 8, "nurgle": 8}),
        ((4, 4, 4, 1), {"khorne": 5, "nurgle": 5, "tzeentch": 5}),
        ((6, 3, 3, 1), {"khorne": 11, "nurgle": 2, "tzeentch": 2}),
    ],
)
def test_e4_a_ruin_pays_first_and_second_and_ties_share_rounding_down(corruption, vp):
    tokens = "\n".join(f"{god}.corruption = {n}" for god, n in zip(GODS, corruption, strict=False))
    after = end(f"""
        [empire]
        ruined = true
        unscored_card = 2
        warpstone = 1
        {tokens}
    """).play()
    assert (after.each("vp"), after.corruption("empire"), after.empire.warpstone) == (vp, {}, 1)


def test_e4_an_old_ruin_is_not_scored_again():
    assert end("kislev = { ruined = true, horned-rat.daemon = 1 }").play().each("vp") == {}


def test_h5_the_rats_share_of_a_ruin_is_the_cost_of_the_figures_that_the_heroes_leave_him():
    table = end("""
        [kislev]
        ruined = true
        unscored_card = 1
        nurgle.corruption = 6
        horned-rat = { cultist = 2, warrior = 1, daemon = 1 }
    """)
    assert table.play().each("vp") == {"horned-rat": 8, "nurgle": 4}
    after = table.but("kislev.hero = 1").play("horned-rat: remove cultist")
    assert after.each("vp") == {"horned-rat": 6, "nurgle": 6}


def test_e5_any_counter_turns_one_step_and_a_sole_holder_of_the_most_a_second():
    table = end("""
        khorne = { dial = 2, counters = 3 }
        nurgle.counters = 2
    """)
    assert table.play().each("dial") == {"khorne": 4, "nurgle": 1}
    assert (table.play().khorne.vp, len(table.play().khorne.hand)) == (4, 2)
    assert table.play().each("counters") == {}
    assert table.but("nurgle.counters = 3").play().each("dial") == {"khorne": 3, "nurgle": 1}


def test_e5_a_god_makes_both_its_steps_before_the_next_god_turns():
    after = end("""
        khorne = { dial = 4, counters = 2 }
        slaanesh = { dial = 1, counters = 1 }
    """).play(
        "khorne: upgrade bloodsworn",
        "khorne: upgrade bloodthirster",
        "slaanesh: upgrade daemonettes",
    )
    assert after.khorne.upgrades == ["bloodsworn", "bloodthirster"]


def test_e6_a_dial_stops_at_victory_and_beats_any_number_of_points():
    table = end("""
        slaanesh = { dial = 6, counters = 1 }
        nurgle.vp = 70
    """)
    assert (ending(table), table.play().slaanesh.dial) == (("dial", ["slaanesh"]), 7)


def test_e6_among_dials_at_victory_the_most_points_win_and_a_tie_is_shared():
    table = end("""
        khorne = { dial = 8, counters = 1, vp = 10 }
        slaanesh = { dial = 6, counters = 1, vp = 10 }
    """)
    assert ending(table) == ("dial", ["khorne", "slaanesh"])
    assert ending(table.but("khorne.vp = 11")) == ("dial", ["khorne"])


def test_e6_fifty_points_end_the_game_and_the_higher_threat_breaks_a_tie():
    assert ending(end("khorne.vp = 49")) is None
    assert ending(end("khorne.vp = 50\nnurgle.vp = 51")) == ("vp", ["nurgle"])
    assert ending(end("khorne.vp = 50\nnurgle.vp = 50")) == ("vp", ["khorne"])
    assert ending(end("khorne.vp = 50\nnurgle = { vp = 50, dial = 1 }")) == ("vp", ["nurgle"])


def test_e6_a_fifth_ruin_ends_the_game_only_after_it_is_scored():
    table = given("""
        phases = ["corruption", "end"]
        old_world_deck = []
        khorne.vp = 10
        norsca.ruined = true
        troll-country.ruined = true
        tilea.ruined = true
        badlands.ruined = true
        empire.nurgle.corruption = 12
    """)
    assert ending(table.but('phases = ["corruption"]')) is None
    assert ending(table) == ("ruin", ["nurgle"])
    assert ending(table.but("khorne.vp = 12")) == ("ruin", ["khorne"])
    assert ending(table.but("khorne.vp = 50")) == ("vp", ["khorne"])


def test_e6_everybody_loses_when_the_old_world_deck_is_empty():
    assert ending(end("old_world_deck = []\nkhorne.vp = 49")) == ("old-world", [])
    assert ending(end('old_world_deck = ["skavengers"]')) is None
