from tests.engine.given import given


def test_b1_regions_fight_in_order():
    after = given("""
        phases = ["battle"]
        dice = [4, 1]
        tilea = { nurgle.warrior = 1, peasant = 1 }
        norsca = { slaanesh.warrior = 1, peasant = 1 }
    """).play()
    assert after.each("peasants") == {"slaanesh": 1}


def test_b1_a_god_rolls_only_where_it_has_dice_and_a_target():
    after = given("""
        phases = ["battle"]
        norsca = { khorne.daemon = 1, noble = 1, hero = 1, cards = ["blood-frenzy"] }
        kislev = { nurgle.cultist = 2, slaanesh.cultist = 1, peasant = 1 }
    """).play()
    assert after.kislev.peasant == 1


def test_b2_early_hits_that_kill_nothing_join_the_regular_hits():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 1, 1, 1]
        kislev = { khorne.warrior = 1, nurgle.daemon = 1, cards = ["blood-frenzy"] }
    """).play()
    assert after.figures("kislev") == {"khorne warrior": 1}


def test_b2_early_hits_cannot_be_saved_while_they_can_kill():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4, 4, 1, 1, 1]
        [kislev]
        khorne.warrior = 1
        nurgle = { warrior = 1, daemon = 1 }
        cards = ["blood-frenzy"]
    """).play()
    assert after.figures("kislev") == {"khorne warrior": 1, "nurgle daemon": 1}


def test_b3_gods_roll_their_total_attack_in_god_order():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 1, 1, 1, 4, 4]
        [kislev]
        peasant = 9
        khorne = { cultist = 1, warrior = 1, daemon = 1 }
        slaanesh = { cultist = 1, daemon = 1 }
        nurgle.warrior = 1
    """).play(*["khorne: kill peasant"] * 3, *["slaanesh: kill peasant"] * 2)
    assert after.each("peasants") == {"khorne": 3, "slaanesh": 2}


def test_b4_four_five_and_six_hit_and_each_six_adds_a_die_unless_that_is_switched_off():
    table = given("""
        phases = ["battle"]
        dice = [3, 4, 5, 6, 6, 6, 2]
        kislev = { khorne.daemon = 1, peasant = 9 }
    """)
    assert table.play().khorne.peasants == 5
    tame = table.but("options.exploding_sixes = false\ndice = [3, 4, 5, 6]")
    assert tame.play().khorne.peasants == 3


def test_b5_a_figure_takes_hits_to_its_defence_and_a_god_must_go_on_killing_while_it_can():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 1, 1, 1]
        kislev = { khorne.warrior = 1, slaanesh = { cultist = 1, warrior = 1, daemon = 1 } }
    """)
    assert table.offers("khorne") == {"kill slaanesh cultist", "kill slaanesh warrior"}
    assert table.play("khorne: kill slaanesh warrior").kislev.slaanesh.cultist == 1
    assert table.play("khorne: kill slaanesh cultist").kislev.slaanesh.warrior == 1
    both = table.but("kislev.peasant = 1").play("khorne: kill slaanesh cultist")
    assert both.khorne.peasants == 1


def test_b5_nobody_is_asked_when_the_hits_suffice_for_every_target():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4, 1]
        kislev = { khorne.daemon = 1, nurgle.cultist = 1, slaanesh.warrior = 1, peasant = 1 }
    """).play()
    assert (after.figures("kislev"), after.khorne.peasants) == ({"khorne daemon": 1}, 1)


def test_b5_gods_never_pool_hits():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 1, 4, 4, 1, 1, 1]
        kislev = { nurgle.daemon = 1, tzeentch.daemon = 1, slaanesh.daemon = 1 }
    """).play()
    assert after.figures("kislev") == {"nurgle daemon": 1, "slaanesh daemon": 1}


def test_b6_a_killed_figure_still_rolls_but_is_no_longer_a_target():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 4]
        kislev = { khorne.warrior = 1, nurgle.warrior = 1, tzeentch.warrior = 1 }
    """).play()
    assert after.figures("kislev") == {"tzeentch warrior": 1}


def test_b6_the_dead_return_to_reserve():
    table = given("""
        phases = ["battle", "corruption", "end", "old-world", "draw", "summoning"]
        dice = [1, 1, 1, 1, 4, 4, 4]
        old_world_deck = ["plunged-into-chaos"]
        kislev = { khorne.daemon = 1, nurgle.daemon = 1 }
    """)
    assert "summon daemon tilea" in table.offers("khorne")


def test_b7_end_of_battle_effects_wait_until_every_region_has_fought():
    table = given("""
        phases = ["battle"]
        dice = [4]
        norsca = { nurgle.corruption = 1, khorne.cultist = 1, tzeentch.cultist = 1 }
        badlands = { slaanesh.warrior = 1, khorne.cultist = 1, peasant = 1 }
    """).but('norsca.cards = ["the-final-rotting"]')
    after = table.play("slaanesh: kill peasant", "nurgle: choose khorne cultist norsca")
    assert after.figures("norsca") == {"tzeentch cultist": 1}


def test_c0_a_regions_chaos_cards_act_before_an_old_world_card_and_before_the_next_region():
    after = given("""
        phases = ["battle"]
        old_world_track = ["dark-elf-corsairs"]
        [norsca]
        event = 1
        nurgle.corruption = 1
        tzeentch = { cultist = 2, warrior = 1, daemon = 1 }
        cards = ["the-final-rotting"]
        [kislev]
        nurgle.corruption = 1
        slaanesh = { cultist = 1, warrior = 1 }
        cards = ["the-final-rotting"]
    """).play(
        "nurgle: choose tzeentch warrior norsca",
        "tzeentch: remove cultist",
        "nurgle: choose slaanesh warrior kislev",
    )
    assert after.figures("norsca") == {"tzeentch cultist": 1, "tzeentch daemon": 1}


def test_t1_khorne_earns_one_counter_in_each_region_where_he_kills_a_figure():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4, 4, 4]
        norsca = { khorne.warrior = 1, nurgle.cultist = 2 }
        kislev = { khorne.warrior = 1, nurgle.cultist = 1 }
        empire = { khorne.warrior = 1, peasant = 2 }
    """).play()
    assert after.each("counters") == {"khorne": 2}
