from citow.content.ids import GODS
from tests.engine.given import covers, seated

given = seated(GODS, cards="morrslieb")


@covers("daemonic-subtlety")
def test_daemonic_subtlety_moves_a_lesser_figure_out_to_next_door_or_in_from_there():
    table = given("""
        phases = ["summoning"]
        slaanesh = { power = 1, hand = ["daemonic-subtlety"] }
        kislev.slaanesh = { cultist = 1, daemon = 1 }
        empire.slaanesh.warrior = 1
        norsca.slaanesh.cultist = 1
    """).then("slaanesh: play daemonic-subtlety kislev")
    assert table.offers("slaanesh") == {
        "choose slaanesh cultist kislev",
        "choose slaanesh warrior empire",
    }
    assert table.play("slaanesh: choose slaanesh warrior empire").kislev.slaanesh.warrior == 1
    table = table.then("slaanesh: choose slaanesh cultist kislev")
    assert table.offers("slaanesh") == {"choose troll-country", "choose empire"}
    assert table.play("slaanesh: choose empire").empire.slaanesh.cultist == 1


@covers("festival-of-sinew")
def test_festival_of_sinew_places_one_token_if_any_figure_was_killed_here_this_round():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        norsca = { khorne.kills = 1, cards = ["festival-of-sinew"] }
        kislev = { khorne.warrior = 1, nurgle.cultist = 2, cards = ["festival-of-sinew"] }
        empire = { khorne.warrior = 1, peasant = 1, cards = ["festival-of-sinew"] }
    """).play()
    assert after.corruption("norsca") == after.corruption("kislev") == {"slaanesh": 1}
    assert after.corruption("empire") == {}


@covers("corrupt-from-within")
def test_corrupt_from_within_places_one_more_token_by_a_noble_or_hero_even_without_a_figure():
    after = given("""
        phases = ["corruption"]
        norsca = { hero = 2, cards = ["corrupt-from-within"] }
        kislev = { noble = 1, slaanesh.cultist = 1, cards = ["corrupt-from-within"] }
        empire = { peasant = 1, cards = ["corrupt-from-within"] }
    """).play()
    assert (after.norsca.slaanesh.corruption, after.kislev.slaanesh.corruption) == (1, 2)
    assert (after.corruption("empire"), after.each("counters")) == ({}, {"slaanesh": 1})


@covers("rapturous-excess")
def test_rapturous_excess_pays_two_more_if_slaanesh_dominates():
    after = given("""
        phases = ["corruption"]
        norsca = { slaanesh.warrior = 1, cards = ["rapturous-excess"] }
        kislev = { khorne.warrior = 4, cards = ["rapturous-excess"] }
    """).play()
    assert after.each("vp") == {"khorne": 3, "slaanesh": 3}


@covers("shroud-of-secrets")
def test_shroud_of_secrets_adds_one_to_the_defence_of_seductresses_only():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4, 1]
        [kislev]
        khorne.daemon = 1
        slaanesh = { cultist = 2, warrior = 1 }
        cards = ["shroud-of-secrets"]
    """)
    after = table.play("khorne: kill slaanesh cultist", "khorne: kill slaanesh warrior")
    assert after.figures("kislev") == {"khorne daemon": 1, "slaanesh cultist": 1}


@covers("ascension-to-power")
def test_ascension_to_power_adds_a_noble_where_slaanesh_has_a_figure_if_one_is_left():
    table = given("""
        phases = ["summoning"]
        slaanesh = { power = 2, hand = ["ascension-to-power"] }
        kislev.slaanesh.warrior = 1
    """)
    assert table.play("slaanesh: play ascension-to-power kislev").tokens("noble") == {"kislev": 1}
    assert table.play("slaanesh: play ascension-to-power empire").tokens("noble") == {}
    none_left = table.but("tilea.noble = 6").play("slaanesh: play ascension-to-power kislev")
    assert none_left.tokens("noble") == {"tilea": 6}


@covers("joyous-surrender")
def test_joyous_surrender_adds_three_to_the_pay_while_the_marked_cultist_is_there():
    table = given("""
        phases = ["summoning", "battle", "corruption"]
        slaanesh = { power = 3, hand = ["joyous-surrender"] }
        tilea.slaanesh = { cultist = 1, warrior = 1 }
    """)
    played = table.then("slaanesh: play joyous-surrender tilea")
    assert played.play("slaanesh: pass").each("vp") == {"slaanesh": 5}
    left = played.play("slaanesh: summon marked cultist estalia from tilea")
    assert left.each("vp") == {"slaanesh": 2}


@covers("pleasure-shield")
def test_pleasure_shield_keeps_hits_off_slaaneshs_figures_which_still_fight():
    after = given("""
        phases = ["battle"]
        dice = [4]
        [kislev]
        khorne.warrior = 1
        slaanesh = { cultist = 1, warrior = 1 }
        cards = ["pleasure-shield"]
    """).play()
    assert after.figures("kislev") == {"slaanesh cultist": 1, "slaanesh warrior": 1}


@covers("debauchery")
def test_debauchery_counts_up_to_three_enemy_cultists_for_slaanesh_in_domination_only():
    table = given("""
        phases = ["corruption"]
        [empire]
        khorne.cultist = 1
        nurgle = { cultist = 4, warrior = 4 }
        cards = ["debauchery"]
    """)
    assert table.play("slaanesh: done").each("vp") == {"nurgle": 5}
    after = table.play(*["slaanesh: choose nurgle cultist empire"] * 3)
    assert after.each("vp") == {"slaanesh": 5}
    assert after.corruption("empire") == {"khorne": 1, "nurgle": 4}
    table = table.then("slaanesh: choose khorne cultist empire")
    assert table.offers("slaanesh") == {"choose nurgle cultist empire", "done"}


@covers("morrslieb/seductresses")
def test_an_upgraded_seductress_may_bring_one_noble_along():
    table = given("""
        phases = ["summoning"]
        slaanesh = { power = 1, upgrades = ["seductresses"] }
        kislev = { slaanesh.cultist = 1, noble = 2, hero = 1 }
    """).then("slaanesh: summon cultist empire from kislev")
    assert table.offers("slaanesh") == {"choose noble kislev", "done"}
    assert table.play("slaanesh: choose noble kislev").tokens("noble") == {"kislev": 1, "empire": 1}


@covers("morrslieb/daemonettes")
def test_a_battle_with_a_daemonette_and_a_killed_cultist_may_add_a_seductress_even_if_she_fell():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 4]
        slaanesh.upgrades = ["daemonettes"]
        kislev = { slaanesh.warrior = 1, khorne = { cultist = 1, warrior = 1 } }
    """)
    after = table.play("slaanesh: kill khorne cultist", "slaanesh: choose kislev")
    assert after.figures("kislev") == {"khorne warrior": 1, "slaanesh cultist": 1}
    assert table.play("slaanesh: kill khorne warrior").figures("kislev") == {"khorne cultist": 1}


@covers("morrslieb/keeper-of-secrets")
def test_the_keeper_of_secrets_stands_in_for_a_noble_and_pays_one_more_for_domination():
    table = given("""
        phases = ["corruption"]
        slaanesh.upgrades = ["keeper-of-secrets"]
        norsca.slaanesh = { cultist = 2, daemon = 1 }
        badlands.slaanesh.cultist = 2
    """)
    assert (table.play().slaanesh.vp, table.play().slaanesh.counters) == (3, 1)
    assert table.but("norsca.hero = 1").play().slaanesh.counters == 1
    assert table.but("norsca.slaanesh.cultist = 1").play().slaanesh.counters == 0


@covers("morrslieb/rise-to-power")
def test_rise_to_power_pays_one_more_for_each_noble_where_slaanesh_dominates():
    after = given("""
        phases = ["corruption"]
        slaanesh.upgrades = ["rise-to-power"]
        norsca = { slaanesh.warrior = 2, noble = 2 }
        badlands = { khorne.warrior = 2, noble = 1 }
    """).play()
    assert after.each("vp") == {"khorne": 2, "slaanesh": 5}


@covers("morrslieb/fall-from-grace")
def test_fall_from_grace_may_turn_one_hero_beside_slaanesh_into_a_noble_before_it_strikes():
    table = given("""
        phases = ["end"]
        slaanesh.upgrades = ["fall-from-grace"]
        kislev = { slaanesh.cultist = 2, hero = 2 }
        empire.hero = 1
    """)
    assert table.offers("slaanesh") == {"choose hero kislev", "done"}
    after = table.play("slaanesh: choose hero kislev").kislev
    assert (after.hero, after.noble, after.slaanesh.cultist) == (1, 1, 1)
    assert table.but("tilea.noble = 6").play().kislev.hero == 2
