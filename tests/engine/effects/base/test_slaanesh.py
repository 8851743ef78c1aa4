from tests.engine.given import covers, every_region, given


@covers("abyssal-pact")
def test_abyssal_pact_voids_enemy_figures_but_not_enemy_cards():
    table = given("""
        phases = ["corruption"]
        norsca = { slaanesh.warrior = 2, nurgle.warrior = 5, cards = ["abyssal-pact"] }
    """)
    assert table.play().each("vp") == {"slaanesh": 1}
    outbid = table.but('norsca.cards = ["abyssal-pact", "the-stench-of-death"]')
    assert outbid.play().each("vp") == {"nurgle": 1}


@covers("abyssal-pact")
def test_abyssal_pact_overrides_the_skull_throne_and_the_bloodthirster():
    table = given("""
        phases = ["corruption"]
        khorne.upgrades = ["bloodthirster"]
        norsca = { slaanesh.warrior = 2, khorne.daemon = 1, cards = ["abyssal-pact"] }
    """)
    assert table.play().each("vp") == {"slaanesh": 1}
    throne = table.but('norsca.cards = ["abyssal-pact", "the-skull-throne"]')
    assert throne.play().each("vp") == {"slaanesh": 1}


@covers("perverse-infiltration")
def test_perverse_infiltration_adds_a_token_that_never_counts_toward_the_dial():
    after = given("""
        phases = ["summoning", "battle", "corruption"]
        slaanesh = { power = 1, hand = ["perverse-infiltration", "perverse-infiltration"] }
        kislev = { noble = 1, slaanesh.cultist = 1 }
    """).play(*["slaanesh: play perverse-infiltration kislev"] * 2, "slaanesh: pass")
    assert (after.corruption("kislev"), after.each("counters")) == ({"slaanesh": 3}, {})


@covers("perverse-infiltration")
def test_perverse_infiltration_makes_a_ruiner_only_if_the_whole_round_counts():
    table = given("""
        phases = ["summoning", "battle", "corruption"]
        slaanesh = { power = 1, hand = ["perverse-infiltration"] }
        kislev.nurgle = { cultist = 1, corruption = 10 }
    """).then("slaanesh: play perverse-infiltration kislev", "slaanesh: pass")
    assert table.play().each("vp") == {"nurgle": 3}
    assert table.but('options.ruiners = "round"').play().each("vp") == {"nurgle": 3, "slaanesh": 3}


@covers("dark-influence")
def test_dark_influence_moves_a_peasant_hero_or_noble_to_any_other_unruined_region():
    table = given("""
        phases = ["summoning"]
        slaanesh = { power = 1, hand = ["dark-influence"] }
        kislev = { peasant = 1, hero = 1, noble = 2, warpstone = 1, skaven = 1, event = 1 }
        norsca.ruined = true
    """).then("slaanesh: play dark-influence kislev")
    assert table.offers("slaanesh") == {
        "choose peasant kislev",
        "choose hero kislev",
        "choose noble kislev",
    }
    table = table.then("slaanesh: choose noble kislev")
    assert table.offers("slaanesh") == every_region(but=["kislev", "norsca"])
    assert table.play("slaanesh: choose tilea").tokens("noble") == {"kislev": 1, "tilea": 1}


@covers("insidious-lies")
def test_insidious_lies_add_two_for_each_noble_and_hero():
    table = given("""
        phases = ["corruption"]
        estalia = { noble = 1, hero = 1, peasant = 1, cards = ["insidious-lies"] }
    """)
    assert table.play().each("vp") == {"slaanesh": 5}
    assert table.but("estalia.khorne.warrior = 5").play().each("vp") == {}


@covers("field-of-ecstasy")
def test_field_of_ecstasy_stops_early_regular_and_extra_dice():
    table = given("""
        phases = ["battle"]
        [kislev]
        khorne.warrior = 1
        slaanesh.warrior = 1
        cards = ["blood-frenzy", "field-of-ecstasy"]
    """)
    unharmed = {"khorne warrior": 1, "slaanesh warrior": 1}
    assert table.play().figures("kislev") == unharmed
    reborn = table.but('kislev.cards = ["field-of-ecstasy", "reborn-in-blood"]')
    assert reborn.play().figures("kislev") == unharmed


@covers("soporific-musk")
def test_soporific_musk_makes_an_enemy_cultist_slaaneshs_until_the_card_leaves():
    table = given("""
        phases = ["summoning", "battle", "corruption", "end"]
        dice = [1]
        slaanesh = { power = 2, hand = ["soporific-musk"] }
        tilea = { nurgle.cultist = 2, tzeentch = { cultist = 1, warrior = 1 } }
    """).then("slaanesh: play soporific-musk tilea")
    assert table.offers("slaanesh") == {
        "choose nurgle cultist tilea",
        "choose tzeentch cultist tilea",
    }
    after = table.play("slaanesh: choose nurgle cultist tilea")
    assert after.corruption("tilea") == {"nurgle": 1, "tzeentch": 1, "slaanesh": 1}
    assert (after.each("vp"), after.tilea.special) == ({"slaanesh": 2}, [])


def test_only_slaanesh_can_summon_a_musk_victim_and_its_owner_has_it_back_on_arrival():
    table = given("""
        phases = ["summoning"]
        nurgle.power = 1
        slaanesh.power = 1
        [kislev]
        nurgle.cultist = 1
        cards = ["soporific-musk"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "soporific-musk" }]
    """)
    assert not any("from" in move for move in table.offers("nurgle"))
    after = table.play("nurgle: pass", "slaanesh: summon controlled cultist empire from kislev")
    assert (after.figures("empire"), after.empire.special) == ({"nurgle cultist": 1}, [])


def test_a_musk_victim_rolls_for_slaanesh_with_its_owners_upgrade_and_its_owner_may_kill_it():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4]
        khorne.upgrades = ["bloodsworn"]
        slaanesh.upgrades = ["seductresses"]
        [kislev]
        khorne = { cultist = 1, warrior = 1 }
        cards = ["soporific-musk"]
        special = [{ god = "khorne", figure = "cultist", target_of = "soporific-musk" }]
    """).play()
    assert (after.figures("kislev"), after.each("counters")) == ({}, {"khorne": 1})


@covers("degenerate-royalty")
def test_degenerate_royalty_is_free_among_three_corruption_tokens_and_still_counts_three():
    table = given("""
        phases = ["summoning", "battle", "corruption"]
        slaanesh = { power = 1, hand = ["degenerate-royalty"] }
        tilea = { khorne.corruption = 1, nurgle.corruption = 2 }
        kislev = { nurgle.corruption = 2, warpstone = 1 }
    """)
    assert table.refusal("play degenerate-royalty kislev").amount == 3
    table = table.then("slaanesh: play degenerate-royalty tilea")
    assert table.play().slaanesh.power == 1
    assert table.play("slaanesh: pass").each("vp") == {"slaanesh": 2}


def test_degenerate_royalty_has_no_discount_beside_changer_of_ways():
    after = given("""
        phases = ["summoning"]
        slaanesh = { power = 4, hand = ["degenerate-royalty"] }
        tilea = { nurgle.corruption = 3, cards = ["changer-of-ways"] }
    """).play("slaanesh: play degenerate-royalty tilea")
    assert after.slaanesh.power == 1


@covers("base/seductresses")
def test_upgraded_seductresses_take_two_hits_each():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        slaanesh.upgrades = ["seductresses"]
        kislev = { khorne.daemon = 1, slaanesh.cultist = 3 }
    """).play()
    assert after.kislev.slaanesh.cultist == 1


@covers("base/daemonettes")
def test_upgraded_daemonettes_cannot_be_given_fours():
    table = given("""
        phases = ["battle"]
        dice = [4, 5, 1]
        slaanesh.upgrades = ["daemonettes"]
        kislev = { khorne.warrior = 1, slaanesh.warrior = 1 }
    """)
    assert table.play().kislev.slaanesh.warrior == 1
    assert table.but("dice = [5, 5, 1]").play().kislev.slaanesh.warrior == 0


def test_fours_are_spent_first_on_victims_that_can_take_them():
    after = given("""
        phases = ["battle"]
        dice = [5, 4, 5, 1, 1]
        slaanesh.upgrades = ["daemonettes"]
        kislev = { khorne.daemon = 1, slaanesh = { cultist = 2, warrior = 1 } }
    """).play("khorne: kill slaanesh cultist", "khorne: kill slaanesh warrior")
    assert after.figures("kislev") == {"khorne daemon": 1, "slaanesh cultist": 1}


@covers("base/keeper-of-secrets")
def test_the_keeper_of_secrets_controls_a_cultist_or_warrior_until_the_round_ends():
    table = given("""
        phases = ["battle", "corruption", "end"]
        dice = [1, 1, 1, 1, 1, 1, 1, 1]
        slaanesh.upgrades = ["keeper-of-secrets"]
        norsca = { slaanesh.daemon = 1, khorne = { warrior = 1, daemon = 1 }, nurgle.cultist = 1 }
    """)
    assert table.offers("slaanesh") == {
        "choose khorne warrior norsca",
        "choose nurgle cultist norsca",
    }
    after = table.play("slaanesh: choose khorne warrior norsca")
    assert (after.each("vp"), after.norsca.special) == ({"slaanesh": 1}, [])


@covers("base/keeper-of-secrets")
def test_killing_the_keeper_of_secrets_frees_its_thrall():
    table = given("""
        phases = ["battle", "corruption"]
        dice = [4, 4, 4, 4, 1, 1]
        slaanesh.upgrades = ["keeper-of-secrets"]
        kislev = { slaanesh.daemon = 1, khorne.daemon = 1, nurgle.cultist = 1 }
    """)
    assert table.play("khorne: kill slaanesh daemon").corruption("kislev") == {"nurgle": 1}
    missed = table.but("dice = [1, 1, 1, 1, 1, 1]")
    assert missed.play().corruption("kislev") == {"slaanesh": 1}


@covers("base/power-of-pain")
def test_power_of_pain_gives_one_more_power_and_three_with_power_of_pleasure():
    table = given("""
        phases = ["draw"]
        slaanesh.upgrades = ["power-of-pain"]
    """)
    assert table.play().slaanesh.power == 7
    both = table.but('slaanesh.upgrades = ["power-of-pleasure", "power-of-pain"]')
    assert both.play().slaanesh.power == 9


@covers("base/power-of-pleasure")
def test_power_of_pleasure_gives_one_more_power_and_three_with_power_of_pain():
    table = given("""
        phases = ["draw"]
        slaanesh.upgrades = ["power-of-pleasure"]
    """)
    assert table.play().slaanesh.power == 7
    both = table.but('slaanesh.upgrades = ["power-of-pain", "power-of-pleasure"]')
    assert both.play().slaanesh.power == 9
