from citow.content.ids import GODS
from tests.engine.given import covers, seated

given = seated(GODS, cards="morrslieb")


@covers("filth")
def test_filth_swaps_one_opposing_token_for_nurgles_and_adds_none_without_one():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 1, hand = ["filth"] }
        kislev = { khorne.corruption = 2, slaanesh.corruption = 1, nurgle.corruption = 1 }
        empire.nurgle.corruption = 1
    """)
    assert table.play("nurgle: play filth empire").corruption("empire") == {"nurgle": 1}
    table = table.then("nurgle: play filth kislev")
    assert table.offers("nurgle") == {
        "choose khorne corruption kislev",
        "choose slaanesh corruption kislev",
    }
    after = table.play("nurgle: choose khorne corruption kislev")
    assert after.corruption("kislev") == {"khorne": 1, "nurgle": 2, "slaanesh": 1}


@covers("virulent-outbreak")
def test_virulent_outbreak_moves_one_leper_in_from_next_door():
    after = given("""
        phases = ["summoning"]
        nurgle = { power = 1, hand = ["virulent-outbreak"] }
        empire.nurgle = { cultist = 2, warrior = 1 }
        norsca.nurgle.cultist = 1
    """).play("nurgle: play virulent-outbreak kislev")
    assert (after.figures("kislev"), after.empire.nurgle.cultist) == ({"nurgle cultist": 1}, 1)


@covers("creeping-death")
def test_creeping_death_corrupts_only_next_to_nurgles_corruption():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 2, hand = ["creeping-death", "creeping-death"] }
        empire.nurgle.corruption = 1
        bretonnia.khorne.corruption = 1
    """)
    assert table.play("nurgle: play creeping-death empire").corruption("empire") == {"nurgle": 1}
    after = table.play(*["nurgle: play creeping-death kislev"] * 2)
    assert (after.corruption("kislev"), after.each("counters")) == ({"nurgle": 2}, {"nurgle": 1})


@covers("festering-fever")
def test_festering_fever_takes_one_regular_die_from_each_opponent_and_no_early_die():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4]
        [kislev]
        khorne.warrior = 1
        nurgle.warrior = 1
        tzeentch.warrior = 1
        peasant = 5
        cards = ["festering-fever", "bolt-of-change"]
    """).play("tzeentch: kill peasant", "khorne: kill peasant", "nurgle: kill peasant")
    assert after.each("peasants") == {"khorne": 1, "nurgle": 1, "tzeentch": 1}


@covers("quicken-decay")
def test_quicken_decay_adds_one_token_if_nurgle_places_any():
    after = given("""
        phases = ["corruption"]
        kislev = { nurgle.cultist = 1, khorne.cultist = 1, cards = ["quicken-decay"] }
        empire = { nurgle.warrior = 1, cards = ["quicken-decay"] }
    """).play()
    assert after.corruption("kislev") == {"khorne": 1, "nurgle": 2}
    assert (after.corruption("empire"), after.each("counters")) == ({}, {"nurgle": 1})


@covers("choking-stench")
def test_choking_stench_charges_opponents_one_more_for_a_summon_but_not_for_a_card():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 4, hand = ["terror"] }
        nurgle.power = 2
        kislev.cards = ["choking-stench"]
    """)
    after = table.play("khorne: summon warrior kislev", "nurgle: summon cultist kislev")
    assert after.each("power") == {"khorne": 1, "nurgle": 1}
    assert table.play("khorne: play terror kislev").khorne.power == 4


@covers("ultimate-plague")
def test_ultimate_plague_stays_where_nurgle_added_corruption_unless_the_region_is_ruined():
    table = given("""
        phases = ["corruption", "end"]
        kislev = { nurgle.cultist = 1, cards = ["ultimate-plague"] }
        empire = { nurgle.corruption = 3, khorne.cultist = 1, cards = ["ultimate-plague"] }
    """)
    after = table.play()
    assert (after.kislev.cards, after.empire.cards) == (["ultimate-plague"], [])
    assert table.but("kislev.nurgle.corruption = 11").play().kislev.cards == []


@covers("nurgles-quest")
def test_nurgles_quest_gives_a_counter_and_two_points_if_nurgle_dominates():
    table = given("""
        phases = ["corruption"]
        kislev.cards = ["nurgles-quest"]
    """)
    assert (table.play().each("vp"), table.play().each("counters")) == (
        {"nurgle": 5},
        {"nurgle": 1},
    )
    assert table.but("kislev.nurgle.cultist = 2").play().each("counters") == {"nurgle": 2}
    beaten = table.but("kislev.khorne.warrior = 5").play()
    assert (beaten.each("vp"), beaten.each("counters")) == ({"khorne": 3}, {})


@covers("morrslieb/lepers")
def test_upgraded_lepers_add_one_token_to_each_region_that_nurgle_dominates_with_any():
    after = given("""
        phases = ["corruption"]
        nurgle.upgrades = ["lepers"]
        norsca.nurgle.cultist = 2
        empire.nurgle.cultist = 1
        badlands.nurgle.warrior = 2
    """).play()
    assert (after.norsca.nurgle.corruption, after.empire.nurgle.corruption) == (3, 1)
    assert after.corruption("badlands") == {}


@covers("morrslieb/plaguebearers")
def test_each_killed_plaguebearer_leaves_a_token_and_two_can_earn_a_counter():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 1, 1]
        nurgle.upgrades = ["plaguebearers"]
        kislev = { khorne.daemon = 1, nurgle = { cultist = 1, warrior = 2 } }
    """).play()
    assert (after.corruption("kislev"), after.nurgle.counters) == ({"nurgle": 2}, 1)


@covers("morrslieb/great-unclean-one")
def test_the_great_unclean_one_places_a_token_for_each_figure_nurgle_kills_beside_it():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        nurgle.upgrades = ["great-unclean-one"]
        kislev = { nurgle.daemon = 1, khorne.cultist = 2, peasant = 1 }
        empire = { nurgle.warrior = 1, khorne.cultist = 1 }
    """).play()
    assert (after.corruption("kislev"), after.corruption("empire")) == ({"nurgle": 2}, {})


@covers("morrslieb/cavalcade-of-decay")
def test_cavalcade_of_decay_may_move_two_different_lepers_one_step_as_summoning_ends():
    table = given("""
        phases = ["summoning"]
        nurgle.upgrades = ["cavalcade-of-decay"]
        kislev.nurgle = { cultist = 3, warrior = 1 }
    """)
    assert table.play("nurgle: done").kislev.nurgle.cultist == 3
    table = table.then("nurgle: choose nurgle cultist kislev")
    assert table.offers("nurgle") == {"choose troll-country", "choose empire"}
    table = table.then("nurgle: choose empire")
    assert table.offers("nurgle") == {"choose nurgle cultist kislev", "done"}
    after = table.play("nurgle: choose nurgle cultist kislev", "nurgle: choose troll-country")
    assert after.figures("empire") == after.figures("troll-country") == {"nurgle cultist": 1}


@covers("morrslieb/infested-colony")
def test_infested_colony_spreads_two_tokens_from_a_scored_ruin_and_earns_no_counter():
    table = given("""
        phases = ["end"]
        nurgle.upgrades = ["infested-colony"]
        kislev.ruined = true
        empire = { ruined = true, unscored_card = 2, nurgle.corruption = 1, khorne.corruption = 11 }
    """)
    assert table.offers("nurgle") == {"choose bretonnia", "choose border-princes"}
    after = table.play("nurgle: choose bretonnia")
    assert (after.corruption("bretonnia"), after.nurgle.dial) == ({"nurgle": 2}, 0)
    assert table.but("empire.nurgle.corruption = 0").play().corruption("bretonnia") == {}
