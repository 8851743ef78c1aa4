from tests.engine.given import covers, every_region, given

SHIELDED = '[{ god = "tzeentch", figure = "cultist", shielded = true }]'


@covers("changer-of-ways")
def test_changer_of_ways_stops_the_text_of_an_earlier_card_but_not_its_cost():
    after = given("""
        phases = ["corruption"]
        norsca = { khorne.cultist = 1, cards = ["battle-cry", "changer-of-ways"] }
    """).play()
    assert (after.corruption("norsca"), after.each("vp")) == ({"khorne": 1}, {"khorne": 1})


@covers("changer-of-ways")
def test_a_card_played_after_changer_of_ways_does_nothing_even_if_it_is_tzeentchs():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 2, hand = ["drain-power"] }
        kislev.cards = ["changer-of-ways"]
    """).play("tzeentch: play drain-power kislev")
    assert (after.tzeentch.power, after.kislev.cards) == (2, ["changer-of-ways", "drain-power"])


@covers("changer-of-ways")
def test_changer_of_ways_ends_control_and_the_cancelled_card_keeps_its_symbol():
    after = given("""
        phases = ["summoning", "battle", "corruption"]
        tzeentch = { power = 1, hand = ["changer-of-ways"] }
        [kislev]
        tzeentch.cultist = 2
        cards = ["soporific-musk"]
        special = [{ god = "tzeentch", figure = "cultist", target_of = "soporific-musk" }]
    """).play("tzeentch: play changer-of-ways kislev", "tzeentch: pass")
    assert after.corruption("kislev") == {"tzeentch": 2}
    assert after.each("counters") == {"tzeentch": 1}


def test_changer_of_ways_leaves_what_a_card_has_already_done():
    after = given("""
        phases = ["summoning", "battle"]
        tzeentch = { power = 1, hand = ["warp-shield", "changer-of-ways"] }
        kislev = { tzeentch.cultist = 1, khorne.warrior = 1 }
    """).play(
        "tzeentch: play warp-shield kislev",
        "tzeentch: play changer-of-ways kislev",
        "tzeentch: pass",
    )
    assert after.kislev.tzeentch.cultist == 1


@covers("drain-power")
def test_drain_power_takes_one_from_each_opponent_with_a_cultist_and_gains_one_in_all():
    table = given("""
        phases = ["summoning"]
        khorne.power = 4
        tzeentch = { power = 2, hand = ["drain-power"] }
        slaanesh.power = 3
        kislev = { khorne.cultist = 1, nurgle.cultist = 1, slaanesh.cultist = 2 }
        empire.slaanesh.warrior = 1
    """).then("khorne: summon cultist kislev")
    after = table.play("tzeentch: play drain-power kislev")
    assert after.each("power") == {"khorne": 2, "tzeentch": 3, "slaanesh": 2}
    after = table.play("tzeentch: play drain-power empire")
    assert after.each("power") == {"khorne": 3, "tzeentch": 3, "slaanesh": 3}


@covers("warp-shield")
def test_warp_shield_follows_the_chosen_figure_and_keeps_hits_off_it():
    table = given("""
        phases = ["summoning", "battle"]
        dice = [4, 4]
        tzeentch = { power = 1, hand = ["warp-shield"] }
        kislev = { tzeentch = { cultist = 1, warrior = 1 } }
        empire = { khorne.warrior = 1, tzeentch.cultist = 1 }
    """).then("tzeentch: play warp-shield kislev")
    assert table.offers("tzeentch") == {
        "choose tzeentch cultist kislev",
        "choose tzeentch warrior kislev",
    }
    after = table.play(
        "tzeentch: choose tzeentch cultist kislev",
        "tzeentch: summon shielded cultist empire from kislev",
    )
    assert after.figures("empire") == {"khorne warrior": 1, "tzeentch cultist": 1}


def test_a_shielded_figure_is_no_target_for_dice_or_for_the_final_rotting():
    after = given(f"""
        phases = ["battle"]
        [kislev]
        tzeentch.cultist = 1
        nurgle = {{ warrior = 1, corruption = 2 }}
        cards = ["the-final-rotting"]
        special = {SHIELDED}
    """).play()
    assert after.kislev.tzeentch.cultist == 1


def test_a_shield_is_no_help_against_a_hero_or_the_old_world_and_ends_with_the_round():
    after = given(f"""
        phases = ["battle", "corruption", "end"]
        old_world_track = ["dark-elf-corsairs"]
        norsca = {{ tzeentch.cultist = 1, event = 1, special = {SHIELDED} }}
        kislev = {{ tzeentch.cultist = 1, hero = 1, special = {SHIELDED} }}
        empire = {{ tzeentch.cultist = 1, special = {SHIELDED} }}
    """).play()
    assert after.figures("norsca") == after.figures("kislev") == {}
    assert (after.empire.tzeentch.cultist, after.empire.special) == (1, [])


@covers("teleport")
def test_teleport_sends_anybodys_cultist_or_warrior_to_any_other_region():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["teleport"] }
        kislev = { khorne = { warrior = 1, daemon = 1 }, tzeentch.cultist = 1 }
        badlands.ruined = true
    """).then("tzeentch: play teleport kislev")
    assert table.offers("tzeentch") == {
        "choose khorne warrior kislev",
        "choose tzeentch cultist kislev",
    }
    table = table.then("tzeentch: choose khorne warrior kislev")
    assert table.offers("tzeentch") == every_region(but=["kislev"])
    assert table.play("tzeentch: choose badlands").figures("badlands") == {"khorne warrior": 1}


@covers("temporal-stasis")
def test_temporal_stasis_charges_opponents_two_more_for_cards_and_summons_into_it():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 7, hand = ["blood-frenzy", "the-blood-gods-call"] }
        tzeentch.power = 2
        kislev = { khorne.cultist = 1, cards = ["temporal-stasis"] }
        norsca.khorne.warrior = 1
    """)
    assert table.play("khorne: summon warrior kislev").khorne.power == 3
    assert table.play("khorne: play blood-frenzy kislev").khorne.power == 5
    assert table.play("khorne: summon cultist empire from kislev").khorne.power == 6
    assert table.play("khorne: pass", "tzeentch: summon cultist kislev").tzeentch.power == 1
    called = table.then("khorne: play the-blood-gods-call kislev")
    assert called.play("khorne: choose khorne warrior norsca").khorne.power == 3


@covers("temporal-stasis")
def test_two_temporal_stases_stack_and_are_due_on_a_free_leper():
    after = given("""
        phases = ["summoning"]
        nurgle = { power = 6, upgrades = ["lepers"] }
        kislev.cards = ["temporal-stasis", "temporal-stasis"]
    """).play("nurgle: summon cultist kislev")
    assert after.nurgle.power == 2


@covers("the-meddling-of-skaven")
def test_the_meddling_of_skaven_makes_an_opponent_here_choose_two_discards():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["the-meddling-of-skaven"] }
        khorne.hand = ["battle-cry", "blood-frenzy", "ritual-slaying"]
        nurgle.hand = ["influenza"]
        kislev = { khorne.warrior = 1, nurgle.cultist = 1, tzeentch.cultist = 1 }
    """).then("tzeentch: play the-meddling-of-skaven kislev")
    assert table.offers("tzeentch") == {"choose khorne", "choose nurgle"}
    after = table.play(
        "tzeentch: choose khorne", "khorne: discard ritual-slaying", "khorne: discard battle-cry"
    )
    assert after.khorne.hand == ["blood-frenzy"]
    assert table.play("tzeentch: choose nurgle").nurgle.discards == ["influenza"]


@covers("the-persistence-of-change")
def test_the_persistence_of_change_may_stay_after_a_kill_but_not_after_a_peasant():
    table = given("""
        phases = ["battle", "corruption", "end"]
        dice = [4]
        [kislev]
        tzeentch.warrior = 1
        nurgle.cultist = 1
        peasant = 1
        cards = ["influenza", "the-persistence-of-change"]
    """)
    killed = table.then("tzeentch: kill nurgle cultist")
    after = killed.play("tzeentch: keep the-persistence-of-change")
    assert (after.kislev.cards, after.kislev.card_spaces) == (["the-persistence-of-change"], [2])
    assert killed.play("tzeentch: done").kislev.cards == []
    assert table.play("tzeentch: kill peasant").kislev.cards == []


@covers("dazzle")
def test_each_dazzle_stops_one_cultist_of_each_opponent():
    table = given("""
        phases = ["corruption"]
        [kislev]
        khorne.cultist = 1
        nurgle.cultist = 3
        tzeentch.cultist = 2
        cards = ["dazzle"]
    """)
    assert table.play().corruption("kislev") == {"nurgle": 2, "tzeentch": 2}
    twice = table.but('kislev.cards = ["dazzle", "dazzle"]')
    assert twice.play().corruption("kislev") == {"nurgle": 1, "tzeentch": 2}


@covers("base/acolytes")
def test_an_upgraded_acolyte_may_take_one_warpstone_along_but_not_into_a_ruin():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, upgrades = ["acolytes"] }
        kislev = { tzeentch.cultist = 1, warpstone = 2 }
        troll-country.ruined = true
    """)
    moved = table.then("tzeentch: summon cultist empire from kislev")
    after = moved.play("tzeentch: choose warpstone kislev")
    assert after.tokens("warpstone") == {"kislev": 1, "empire": 1}
    assert moved.play("tzeentch: done").tokens("warpstone") == {"kislev": 2}
    assert table.play("tzeentch: summon cultist troll-country from kislev").kislev.warpstone == 2


@covers("base/horrors")
def test_an_upgraded_horror_may_block_an_empty_card_space_until_it_moves():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 4, upgrades = ["horrors"] }
        slaanesh = { power = 2, hand = ["abyssal-pact"] }
        kislev.cards = ["battle-cry"]
    """).then("tzeentch: summon warrior kislev")
    assert "play abyssal-pact kislev" in table.then("tzeentch: done").offers("slaanesh")
    blocked = table.then("tzeentch: choose kislev")
    assert blocked.refusal("play abyssal-pact kislev").kind == "space-blocked"
    left = blocked.then(
        "slaanesh: summon cultist tilea",
        "tzeentch: summon blocking warrior empire from kislev",
        "tzeentch: done",
    )
    assert "play abyssal-pact kislev" in left.offers("slaanesh")


def test_a_blocking_horror_still_counts_as_a_figure_and_steps_down_at_the_clean_up():
    after = given("""
        phases = ["corruption", "end"]
        tzeentch.upgrades = ["horrors"]
        norsca.tzeentch.warrior = 2
        norsca.special = [{ god = "tzeentch", figure = "warrior", in_space = 1 }]
    """).play()
    assert (after.each("vp"), after.norsca.special) == ({"tzeentch": 1}, [])


@covers("base/lord-of-change")
def test_the_upgraded_lord_of_change_gives_its_region_two_magic_symbols():
    after = given("""
        phases = ["corruption"]
        tzeentch.upgrades = ["lord-of-change"]
        kislev.tzeentch = { cultist = 2, daemon = 1 }
        empire.tzeentch.cultist = 2
    """).play()
    assert after.each("counters") == {"tzeentch": 1}


@covers("base/power-of-magic")
def test_power_of_magic_gives_one_more_power():
    after = given("""
        phases = ["draw"]
        tzeentch.upgrades = ["power-of-magic"]
    """).play()
    assert after.tzeentch.power == 7


@covers("base/deluge-of-magic")
def test_deluge_of_magic_fills_the_hand_to_six():
    after = given("""
        phases = ["draw"]
        tzeentch = { upgrades = ["deluge-of-magic"], hand = ["dazzle", "teleport"] }
    """).play("tzeentch: done")
    assert len(after.tzeentch.hand) == 6
