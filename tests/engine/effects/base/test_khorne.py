from tests.engine.given import covers, given


@covers("blood-frenzy")
def test_blood_frenzy_rolls_two_dice_without_a_figure_and_its_victims_do_not_roll():
    table = given("""
        phases = ["battle"]
        dice = [4, 1]
        kislev = { nurgle.warrior = 1, cards = ["blood-frenzy"] }
    """)
    after = table.play()
    assert (after.figures("kislev"), after.each("counters")) == ({}, {"khorne": 1})
    assert table.but("kislev.khorne.cultist = 1").play().figures("kislev") == {"khorne cultist": 1}


@covers("blood-frenzy")
def test_two_blood_frenzies_roll_four_dice_together():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        kislev = { slaanesh.daemon = 1, cards = ["blood-frenzy", "blood-frenzy"] }
    """).play()
    assert after.figures("kislev") == {}


@covers("battle-cry")
def test_battle_cry_stops_the_cultists_of_every_god():
    after = given("""
        phases = ["corruption"]
        kislev = { khorne.cultist = 1, nurgle.cultist = 2, cards = ["battle-cry"] }
        empire.nurgle.cultist = 1
    """).play()
    assert (after.corruption("kislev"), after.corruption("empire")) == ({}, {"nurgle": 1})
    assert after.each("counters") == {}


@covers("battle-cry")
def test_battle_cry_stops_corruption_from_cards_and_upgrades():
    after = given("""
        phases = ["summoning"]
        nurgle = { power = 3, upgrades = ["great-unclean-one"] }
        slaanesh = { power = 1, hand = ["perverse-infiltration"] }
        kislev.cards = ["battle-cry"]
    """).play("nurgle: summon daemon kislev", "slaanesh: play perverse-infiltration kislev")
    assert after.corruption("kislev") == {}


@covers("field-of-carnage")
def test_field_of_carnage_lets_only_khorne_summon_out():
    table = given("""
        phases = ["summoning"]
        khorne.power = 1
        nurgle.power = 1
        kislev = { khorne.cultist = 1, nurgle.cultist = 1, cards = ["field-of-carnage"] }
    """).then("khorne: summon cultist empire from kislev")
    assert table.refusal("summon cultist empire from kislev").kind == "cannot-leave"
    assert {"summon cultist kislev", "summon cultist empire"} <= table.offers("nurgle")


@covers("field-of-carnage")
def test_field_of_carnage_lets_teleport_take_only_khorne_out():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["teleport"] }
        [kislev]
        khorne = { cultist = 1, warrior = 1 }
        tzeentch.cultist = 1
        cards = ["field-of-carnage"]
    """).then("tzeentch: play teleport kislev")
    assert table.offers("tzeentch") == {
        "choose khorne cultist kislev",
        "choose khorne warrior kislev",
    }


@covers("ritual-slaying")
def test_ritual_slaying_draws_for_each_figure_khorne_kills_but_not_for_peasants():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 4]
        [kislev]
        khorne.warrior = 2
        nurgle = { cultist = 1, warrior = 1 }
        peasant = 1
        cards = ["ritual-slaying"]
    """).play()
    assert (len(after.khorne.hand), after.nurgle.hand) == (2, [])
    assert after.figures("kislev") == {"khorne warrior": 1}


@covers("the-skull-throne")
def test_the_skull_throne_counts_attack_instead_of_figures():
    table = given("""
        phases = ["corruption"]
        empire = { khorne = { warrior = 1, daemon = 1 }, cards = ["the-skull-throne"] }
    """)
    assert table.play().each("vp") == {"khorne": 5}
    unarmed = table.but("empire.khorne = { cultist = 4, warrior = 2, daemon = 0 }")
    assert unarmed.play().each("vp") == {}


def test_a_second_skull_throne_adds_only_its_cost():
    after = given("""
        phases = ["corruption"]
        [kislev]
        khorne.warrior = 1
        nurgle.warrior = 4
        cards = ["the-skull-throne", "the-skull-throne"]
    """).play()
    assert after.each("vp") == {}


@covers("reborn-in-blood")
def test_reborn_in_blood_adds_a_battle_for_all_survivors_that_can_earn_a_second_counter():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 1, 1, 4, 1, 4]
        kislev = { khorne.warrior = 1, nurgle.warrior = 2, cards = ["reborn-in-blood"] }
    """).play()
    assert (after.figures("kislev"), after.each("counters")) == ({}, {"khorne": 2})


@covers("reborn-in-blood")
def test_the_extra_battle_comes_at_once_with_fresh_early_dice_and_no_old_hits():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4, 1, 5, 5]
        kislev = { tzeentch.warrior = 1, cards = ["blood-frenzy", "reborn-in-blood"] }
        empire = { khorne.warrior = 1, peasant = 2 }
    """).play()
    assert (after.figures("kislev"), after.khorne.peasants) == ({"tzeentch warrior": 1}, 2)


@covers("the-blood-gods-call")
def test_the_blood_gods_call_moves_up_to_two_figures_from_anywhere_on_the_board():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 2, hand = ["the-blood-gods-call"] }
        norsca.khorne = { cultist = 1, daemon = 1 }
        badlands = { khorne.warrior = 1, nurgle.cultist = 1 }
        kislev.khorne.warrior = 1
    """).then("khorne: play the-blood-gods-call kislev")
    assert table.offers("khorne") == {
        "choose khorne cultist norsca",
        "choose khorne daemon norsca",
        "choose khorne warrior badlands",
        "done",
    }
    assert table.play("khorne: done").figures("kislev") == {"khorne warrior": 1}
    after = table.play(
        "khorne: choose khorne daemon norsca", "khorne: choose khorne warrior badlands"
    )
    assert after.figures("kislev") == {"khorne warrior": 2, "khorne daemon": 1}


@covers("base/bloodsworn")
def test_upgraded_bloodsworn_roll_a_die_each():
    after = given("""
        phases = ["battle"]
        dice = [4, 1]
        khorne.upgrades = ["bloodsworn"]
        kislev = { khorne.cultist = 2, nurgle.cultist = 1 }
    """).play()
    assert after.figures("kislev") == {"khorne cultist": 2}


@covers("base/bloodletters")
def test_upgraded_bloodletters_roll_early_instead_of_with_the_rest():
    after = given("""
        phases = ["battle"]
        dice = [4, 1]
        khorne.upgrades = ["bloodletters"]
        kislev = { khorne = { warrior = 1, daemon = 1 }, nurgle.warrior = 1 }
    """).play()
    assert after.figures("kislev") == {"khorne warrior": 1, "khorne daemon": 1}


@covers("base/bloodletters")
def test_upgraded_bloodletters_roll_together_with_blood_frenzy():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4, 4]
        khorne.upgrades = ["bloodletters"]
        kislev = { khorne.warrior = 1, nurgle.daemon = 1, cards = ["blood-frenzy"] }
    """).play()
    assert after.figures("kislev") == {"khorne warrior": 1}


@covers("base/bloodthirster")
def test_the_upgraded_bloodthirster_counts_three_for_domination():
    table = given("""
        phases = ["corruption"]
        khorne.upgrades = ["bloodthirster"]
        tilea.khorne.daemon = 1
    """)
    assert table.play().each("vp") == {"khorne": 2}
    assert table.but("tilea.nurgle.warrior = 3").play().each("vp") == {}


@covers("base/power-of-blood")
def test_power_of_blood_gives_one_more_power():
    after = given("""
        phases = ["draw"]
        khorne.upgrades = ["power-of-blood"]
    """).play()
    assert (after.khorne.power, after.nurgle.power) == (8, 6)


@covers("base/deluge-of-ferocity")
def test_deluge_of_ferocity_draws_one_more_card():
    after = given("""
        phases = ["draw"]
        khorne.upgrades = ["deluge-of-ferocity"]
    """).play()
    assert (len(after.khorne.hand), len(after.nurgle.hand)) == (3, 2)
