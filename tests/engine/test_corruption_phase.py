from citow.content.ids import GODS
from tests.engine.given import seated

given = seated(GODS)


def test_r1_domination_is_the_number_of_figures_plus_the_printed_costs_of_cards():
    table = given("""
        phases = ["corruption"]
        kislev = { khorne = { warrior = 1, daemon = 1 }, cards = ["reborn-in-blood"] }
    """)
    assert table.play().each("vp") == {"khorne": 3}
    assert table.but("kislev.nurgle.warrior = 5").play().each("vp") == {"nurgle": 3}


def test_r2_only_a_sole_highest_value_above_the_resistance_dominates():
    after = given("""
        phases = ["corruption"]
        norsca = { khorne.warrior = 2, tzeentch.warrior = 2 }
        kislev.nurgle.warrior = 3
        tilea.slaanesh.warrior = 3
    """).play()
    assert after.each("vp") == {"slaanesh": 2}


def test_r3_each_skaven_lowers_resistance_but_never_below_zero():
    after = given("""
        phases = ["corruption"]
        norsca = { skaven = 3, cards = ["blood-frenzy"] }
        kislev = { skaven = 1, tzeentch.warrior = 2 }
        empire = { skaven = 2, nurgle.warrior = 4 }
    """).play()
    assert after.each("vp") == {"nurgle": 5}


def test_r4_each_noble_adds_one_to_the_pay_and_nothing_to_the_resistance():
    after = given("""
        phases = ["corruption"]
        tilea = { noble = 2, khorne.warrior = 3 }
    """).play()
    assert after.each("vp") == {"khorne": 4}


def test_r5_each_cultist_places_one_token_and_only_after_all_domination():
    after = given("""
        phases = ["corruption"]
        tilea = { nurgle = { cultist = 2, corruption = 30 }, khorne.daemon = 1 }
        norsca = { nurgle.cultist = 1, cards = ["plague-aura"] }
    """).play()
    assert (after.corruption("tilea"), after.norsca.nurgle.dominated) == ({"nurgle": 32}, False)


def test_r6_twelve_corruption_tokens_and_warpstones_ruin_a_region_even_with_nobody_there():
    after = given("""
        phases = ["corruption"]
        norsca = { warpstone = 2, khorne.corruption = 5, nurgle.corruption = 5 }
        kislev = { warpstone = 1, noble = 1, khorne.corruption = 10 }
    """).play()
    assert (after.norsca.ruined, after.kislev.ruined, after.each("vp")) == (True, False, {})


def test_s2_ruination_cards_go_out_in_order_and_with_none_left_a_region_is_not_ruined():
    after = given("""
        phases = ["corruption"]
        norsca.khorne = { cultist = 1, corruption = 11 }
        troll-country.nurgle = { cultist = 1, corruption = 11 }
        kislev.tzeentch = { cultist = 1, corruption = 11 }
        empire.slaanesh = { cultist = 1, corruption = 11 }
        bretonnia = { horned-rat.cultist = 1, nurgle.corruption = 12 }
        estalia.khorne = { cultist = 1, corruption = 11 }
    """).play()
    assert list(after.each("vp").values()) == [3, 4, 4, 5, 5]
    assert (after.bretonnia.unscored_card, after.estalia.ruined) == (5, False)


def test_r7_the_ruiners_are_those_who_placed_corruption_in_this_phase_or_by_option_this_round():
    table = given("""
        phases = ["corruption"]
        [empire]
        khorne = { warrior = 1, corruption = 9 }
        nurgle.cultist = 1
        tzeentch.cultist = 1
        slaanesh = { corruption = 1, placed = 1 }
    """)
    assert table.play().each("vp") == {"nurgle": 3, "tzeentch": 3}
    whole_round = table.but('options.ruiners = "round"')
    assert whole_round.play().each("vp") == {"nurgle": 3, "tzeentch": 3, "slaanesh": 3}


def test_r8_figures_enter_and_fight_in_a_ruin_but_neither_dominate_nor_corrupt_it():
    after = given("""
        phases = ["summoning", "battle", "corruption"]
        dice = [4]
        nurgle.power = 1
        norsca = { ruined = true, nurgle.cultist = 2, peasant = 1, noble = 1 }
    """).play("nurgle: summon warrior norsca")
    assert (after.nurgle.peasants, after.norsca.noble) == (1, 1)
    assert (after.each("vp"), after.corruption("norsca")) == ({}, {})


def test_t2_nurgle_earns_one_counter_in_each_populous_region_where_he_places_two():
    after = given("""
        phases = ["corruption"]
        kislev.nurgle.cultist = 3
        empire.nurgle = { cultist = 1, corruption = 4, placed = 1 }
        tilea.nurgle.cultist = 2
    """).play()
    assert after.each("counters") == {"nurgle": 1}


def test_t3_tzeentch_needs_two_tokens_where_warpstones_and_anyones_symbols_make_two():
    after = given("""
        phases = ["corruption"]
        norsca = { tzeentch.cultist = 2, warpstone = 2 }
        kislev = { tzeentch.cultist = 2, warpstone = 1, cards = ["plague-aura"] }
        empire = { tzeentch.cultist = 2, warpstone = 1, cards = ["teleport"] }
        tilea = { tzeentch.cultist = 1, warpstone = 3 }
    """).play()
    assert after.each("counters") == {"tzeentch": 2}


def test_t4_slaanesh_needs_two_tokens_where_a_noble_or_a_hero_is():
    table = given("""
        phases = ["corruption"]
        norsca = { slaanesh.cultist = 2, noble = 1 }
        kislev = { slaanesh.cultist = 2, hero = 1 }
        empire = { slaanesh.cultist = 2, peasant = 1 }
    """)
    assert table.play().each("counters") == {"slaanesh": 2}
    assert table.but("norsca.slaanesh.cultist = 1").play().each("counters") == {"slaanesh": 1}


def test_t5_the_rat_earns_one_counter_in_each_skaven_region_that_he_dominates():
    after = given("""
        phases = ["corruption"]
        norsca = { horned-rat.cultist = 1, skaven = 2 }
        empire = { horned-rat.cultist = 1, skaven = 1 }
        badlands.horned-rat.cultist = 2
    """).play()
    assert after.each("counters") == {"horned-rat": 1}


def test_h3_the_rats_figures_place_no_corruption_and_bring_no_ruin():
    after = given("""
        phases = ["corruption"]
        empire = { horned-rat.cultist = 4, nurgle.corruption = 11 }
    """).play()
    assert (after.corruption("empire"), after.empire.ruined) == ({"nurgle": 11}, False)


def test_h4_the_rat_is_a_ruiner_with_any_figure_there_but_not_with_a_card():
    after = given("""
        phases = ["corruption"]
        kislev = { horned-rat.warrior = 1, nurgle.corruption = 12 }
        empire = { nurgle.corruption = 12, cards = ["grey-seer"] }
    """).play()
    assert after.each("vp") == {"horned-rat": 3}


def test_c5_a_clan_rat_under_slaanesh_places_slaaneshs_corruption_and_ruins_for_him():
    after = given("""
        phases = ["corruption"]
        [empire]
        horned-rat.cultist = 1
        nurgle.corruption = 11
        cards = ["soporific-musk"]
        special = [{ god = "horned-rat", figure = "cultist", target_of = "soporific-musk" }]
    """).play()
    assert (after.empire.slaanesh.corruption, after.each("vp")) == (1, {"slaanesh": 3})


def test_c3_a_ban_on_corruption_beats_a_card_that_adds_some():
    after = given("""
        phases = ["corruption"]
        norsca.cards = ["the-stench-of-death", "battle-cry"]
    """).play()
    assert (after.each("vp"), after.corruption("norsca")) == ({"nurgle": 1}, {})
