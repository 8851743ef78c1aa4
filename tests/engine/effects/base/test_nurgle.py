from tests.engine.given import covers, given


@covers("plague-aura")
def test_plague_aura_adds_one_for_each_of_nurgles_own_tokens():
    table = given("""
        phases = ["corruption"]
        kislev = { nurgle.corruption = 4, khorne.corruption = 2, cards = ["plague-aura"] }
    """)
    assert table.play().each("vp") == {"nurgle": 3}
    assert table.but("kislev.nurgle.corruption = 3").play().each("vp") == {}


@covers("plague-touch")
def test_plague_touch_takes_one_from_enemy_defence_whoever_attacks_but_never_the_last():
    table = given("""
        phases = ["battle"]
        dice = [4, 4]
        [kislev]
        khorne.warrior = 1
        nurgle.daemon = 1
        tzeentch.cultist = 2
        slaanesh = { warrior = 1, daemon = 1 }
        cards = ["plague-touch"]
    """)
    assert table.offers("khorne") == {"kill tzeentch cultist", "kill slaanesh warrior"}
    spent = table.then("khorne: kill tzeentch cultist")
    assert spent.refusal("kill slaanesh daemon").amount == 3
    assert spent.refusal("kill slaanesh daemon").values == (1,)
    assert "kill slaanesh warrior" in spent.offers("khorne")


@covers("all-things-decay")
def test_all_things_decay_removes_one_token_of_any_god_from_here():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 1, hand = ["all-things-decay"] }
        kislev = { khorne.corruption = 2, nurgle.corruption = 1, warpstone = 1 }
        empire.slaanesh.corruption = 1
    """).then("nurgle: play all-things-decay kislev")
    assert table.offers("nurgle") == {
        "choose khorne corruption kislev",
        "choose nurgle corruption kislev",
    }
    after = table.play("nurgle: choose khorne corruption kislev")
    assert after.corruption("kislev") == {"khorne": 1, "nurgle": 1}


@covers("influenza")
def test_influenza_lowers_resistance_by_two_for_everyone_and_leaves_the_pay():
    table = given("""
        phases = ["corruption"]
        empire = { khorne.warrior = 4, cards = ["influenza"] }
    """)
    assert table.play().each("vp") == {"khorne": 5}
    assert table.but("empire.khorne.warrior = 3").play().each("vp") == {}


@covers("rain-of-pus")
def test_rain_of_pus_adds_one_to_the_defence_of_nurgles_figures_only():
    table = given("""
        phases = ["battle"]
        dice = [4, 1]
        [kislev]
        khorne.warrior = 1
        nurgle = { cultist = 1, warrior = 1, daemon = 1 }
        tzeentch.cultist = 1
        peasant = 1
        cards = ["rain-of-pus"]
    """)
    assert table.offers("khorne") == {"kill tzeentch cultist", "kill peasant"}
    assert table.refusal("kill nurgle daemon").amount == 4


@covers("a-great-foul-consumption")
def test_a_great_foul_consumption_turns_each_pair_into_corruption_before_the_ruin_check():
    after = given("""
        phases = ["corruption"]
        [empire]
        nurgle = { cultist = 1, warrior = 3, daemon = 1, corruption = 9 }
        khorne.warrior = 1
        cards = ["a-great-foul-consumption"]
    """).play()
    assert (after.corruption("empire"), after.empire.ruined) == ({"nurgle": 12}, True)
    assert after.figures("empire") == {"khorne warrior": 1}
    assert (after.each("vp"), after.each("counters")) == ({"nurgle": 5 + 3}, {"nurgle": 1})


@covers("a-great-foul-consumption")
def test_a_great_foul_consumption_takes_the_figures_even_under_battle_cry():
    after = given("""
        phases = ["corruption"]
        empire = { nurgle.cultist = 2, cards = ["battle-cry", "a-great-foul-consumption"] }
    """).play()
    assert (after.figures("empire"), after.corruption("empire")) == ({}, {})


@covers("the-final-rotting")
def test_the_final_rotting_kills_a_cultist_or_warrior_for_each_token_whatever_its_defence():
    table = given("""
        phases = ["battle"]
        [kislev]
        nurgle.corruption = 2
        slaanesh = { cultist = 2, warrior = 1, daemon = 1, corruption = 3 }
        cards = ["the-final-rotting"]
    """)
    assert table.offers("nurgle") == {
        "choose slaanesh cultist kislev",
        "choose slaanesh warrior kislev",
    }
    after = table.play("nurgle: choose slaanesh warrior kislev")
    assert after.figures("kislev") == {"slaanesh cultist": 1, "slaanesh daemon": 1}


@covers("the-final-rotting")
def test_the_final_rotting_needs_no_battle():
    after = given("""
        phases = ["battle"]
        [kislev]
        nurgle.corruption = 1
        khorne.warrior = 1
        peasant = 1
        cards = ["field-of-ecstasy", "the-final-rotting"]
    """).play()
    assert (after.figures("kislev"), after.kislev.peasant) == ({}, 1)


@covers("the-stench-of-death")
def test_the_stench_of_death_adds_two_corruption_only_if_nurgle_dominates():
    table = given("""
        phases = ["corruption"]
        kislev = { nurgle.warrior = 1, cards = ["the-stench-of-death"] }
    """)
    after = table.play()
    assert (after.corruption("kislev"), after.each("counters")) == ({"nurgle": 2}, {"nurgle": 1})
    assert table.but("kislev.khorne.warrior = 5").play().corruption("kislev") == {}


@covers("base/lepers")
def test_an_upgraded_leper_goes_free_to_an_adjacent_region_without_nurgle():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 3, upgrades = ["lepers"] }
        kislev.nurgle.warrior = 1
    """)
    assert table.play("nurgle: summon cultist empire").nurgle.power == 3
    assert table.play("nurgle: summon cultist kislev").nurgle.power == 2
    assert table.play("nurgle: summon warrior empire").nurgle.power == 2
    assert table.refusal("summon cultist tilea").kind == "out-of-reach"


@covers("base/lepers")
def test_each_leper_goes_free_once_a_round_and_an_unused_one_moves_first():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 3, upgrades = ["lepers"] }
        kislev.nurgle.cultist = 2
        kislev.special = [{ god = "nurgle", figure = "cultist", used = true }]
    """).then("nurgle: summon cultist empire from kislev")
    assert table.play().nurgle.power == 3
    assert table.play("nurgle: summon cultist bretonnia from empire").nurgle.power == 2
    assert table.play("nurgle: summon cultist troll-country from kislev").nurgle.power == 2


@covers("base/lepers")
def test_a_used_leper_goes_free_again_in_the_next_round():
    after = given("""
        phases = ["end", "old-world", "draw", "summoning"]
        old_world_deck = ["plunged-into-chaos"]
        nurgle.upgrades = ["lepers"]
        kislev.nurgle.cultist = 1
        kislev.special = [{ god = "nurgle", figure = "cultist", used = true }]
    """).play("khorne: pass", "nurgle: summon cultist empire from kislev")
    assert after.nurgle.power == 6


@covers("base/plaguebearers")
def test_a_killed_plaguebearer_deals_one_hit_to_a_figure_of_its_killer():
    table = given("""
        phases = ["battle"]
        dice = [4, 1, 1]
        nurgle.upgrades = ["plaguebearers"]
        [kislev]
        khorne = { cultist = 1, warrior = 1 }
        nurgle.warrior = 1
        tzeentch.cultist = 1
        peasant = 1
    """).then("khorne: kill nurgle warrior")
    assert table.offers("nurgle") == {"kill khorne cultist", "kill khorne warrior"}
    after = table.play("nurgle: kill khorne warrior")
    assert after.figures("kislev") == {"khorne cultist": 1, "tzeentch cultist": 1}


@covers("base/plaguebearers")
def test_parting_hits_add_to_each_other_and_to_nurgles_unspent_hits():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 1, 1, 5, 1]
        nurgle.upgrades = ["plaguebearers"]
        kislev = { khorne.daemon = 1, nurgle.warrior = 2 }
    """).play()
    assert after.figures("kislev") == {}


@covers("base/plaguebearers")
def test_the_parting_hit_of_an_early_victim_waits_until_its_killer_has_rolled():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4, 1]
        nurgle.upgrades = ["plaguebearers"]
        kislev = { khorne.warrior = 1, nurgle.warrior = 1, peasant = 1, cards = ["blood-frenzy"] }
    """).play("khorne: kill nurgle warrior")
    assert (after.figures("kislev"), after.khorne.peasants) == ({}, 1)


def test_a_plaguebearer_taken_by_a_hero_deals_no_hit():
    after = given("""
        phases = ["end"]
        nurgle = { dial = 3, upgrades = ["plaguebearers"] }
        kislev = { khorne.cultist = 1, nurgle.warrior = 1, hero = 1 }
    """).play()
    assert after.figures("kislev") == {"khorne cultist": 1}


@covers("base/great-unclean-one")
def test_the_great_unclean_one_corrupts_wherever_it_is_summoned_and_earns_a_counter_at_once():
    after = given("""
        phases = ["summoning", "battle", "corruption"]
        nurgle = { power = 6, upgrades = ["great-unclean-one"] }
        kislev.nurgle.cultist = 2
    """).play("nurgle: summon daemon kislev", "nurgle: summon daemon troll-country from kislev")
    assert after.corruption("kislev") == {"nurgle": 4}
    assert (after.corruption("troll-country"), after.nurgle.counters) == ({"nurgle": 2}, 2)


def test_the_great_unclean_one_corrupts_no_ruin():
    after = given("""
        phases = ["summoning"]
        nurgle = { power = 3, upgrades = ["great-unclean-one"] }
        kislev.ruined = true
    """).play("nurgle: summon daemon kislev")
    assert (after.corruption("kislev"), after.nurgle.counters) == ({}, 0)


@covers("base/power-of-pestilence")
def test_power_of_pestilence_gives_one_more_power():
    after = given("""
        phases = ["draw"]
        nurgle.upgrades = ["power-of-pestilence"]
    """).play()
    assert after.nurgle.power == 7


@covers("base/provender-of-ruin")
def test_provender_of_ruin_pays_three_for_every_ruin_whoever_caused_it():
    after = given("""
        phases = ["corruption"]
        nurgle.upgrades = ["provender-of-ruin"]
        kislev.khorne = { cultist = 1, corruption = 11 }
        empire.nurgle = { cultist = 1, corruption = 11 }
    """).play()
    assert after.each("vp") == {"khorne": 3, "nurgle": 3 + 4 + 3}
