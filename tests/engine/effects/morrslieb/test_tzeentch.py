from citow.content.ids import GODS
from tests.engine.given import covers, seated

given = seated(GODS, cards="morrslieb")


@covers("bolt-of-change")
def test_bolt_of_change_rolls_one_early_die_without_a_figure():
    after = given("""
        phases = ["battle"]
        dice = [4]
        kislev = { khorne.warrior = 1, peasant = 1, cards = ["bolt-of-change"] }
    """).play("tzeentch: kill khorne warrior")
    assert (after.figures("kislev"), after.kislev.peasant) == ({}, 1)


@covers("glean")
def test_glean_draws_one_card():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["glean"], deck = ["havoc", "warpshock"] }
    """).play("tzeentch: play glean kislev")
    assert after.tzeentch.hand == ["havoc"]


@covers("warp-portal")
def test_warp_portal_trades_a_card_for_sending_any_one_figure_away():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["warp-portal", "glean"] }
        kislev = { khorne.daemon = 1, tzeentch.cultist = 1 }
    """).then("tzeentch: play warp-portal kislev")
    assert table.play("tzeentch: done").tzeentch.hand == ["glean"]
    after = table.play(
        "tzeentch: discard glean", "tzeentch: choose khorne daemon kislev", "tzeentch: choose tilea"
    )
    assert (after.figures("tilea"), after.tzeentch.hand) == ({"khorne daemon": 1}, [])


@covers("warpstorm")
def test_warpstorm_may_pull_one_warpstone_from_next_door():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["warpstorm"] }
        empire.warpstone = 2
        norsca.warpstone = 1
    """).then("tzeentch: play warpstorm kislev")
    assert table.offers("tzeentch") == {"choose warpstone empire", "done"}
    after = table.play("tzeentch: choose warpstone empire")
    assert after.tokens("warpstone") == {"norsca": 1, "kislev": 1, "empire": 1}


@covers("the-blue-scribes")
def test_the_blue_scribes_take_back_a_discard_of_another_name():
    table = given("""
        phases = ["summoning"]
        [tzeentch]
        power = 1
        hand = ["the-blue-scribes"]
        discards = ["the-blue-scribes", "glean", "havoc"]
    """).then("tzeentch: play the-blue-scribes kislev")
    assert table.offers("tzeentch") == {"take glean", "take havoc"}
    after = table.play("tzeentch: take havoc").tzeentch
    assert (after.hand, after.discards) == (["havoc"], ["the-blue-scribes", "glean"])


@covers("convocation")
def test_convocation_adds_one_for_each_warpstone_and_symbol_but_at_most_three():
    table = given("""
        phases = ["corruption"]
        kislev = { warpstone = 1, cards = ["convocation", "filth"] }
    """)
    assert table.play().each("vp") == {"tzeentch": 3}
    assert table.but("kislev.warpstone = 0").play().each("vp") == {}
    assert table.but("kislev = { warpstone = 5, khorne.warrior = 4 }").play().each("vp") == {}


@covers("warpshock")
def test_warpshock_takes_one_power_from_one_opponent_with_a_figure_here():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["warpshock"] }
        slaanesh.power = 3
        horned-rat.power = 3
        kislev = { slaanesh.warrior = 1, horned-rat.cultist = 1, tzeentch.cultist = 1 }
    """).then("tzeentch: play warpshock kislev")
    assert table.offers("tzeentch") == {"choose slaanesh", "choose horned-rat"}
    after = table.play("tzeentch: choose horned-rat")
    assert after.each("power") == {"slaanesh": 3, "horned-rat": 2}


@covers("havoc")
def test_havoc_cancels_the_cards_of_opponents_but_not_their_costs_or_tzeentchs_cards():
    after = given("""
        phases = ["corruption"]
        kislev.cards = ["nurgles-quest", "havoc"]
        estalia.cards = ["havoc", "convocation"]
    """).play()
    assert (after.each("vp"), after.each("counters")) == ({"nurgle": 3, "tzeentch": 4}, {})


@covers("havoc")
def test_havoc_lifts_a_mark():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 2, hand = ["havoc"] }
        [empire]
        nurgle.cultist = 1
        cards = ["hate"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """).play("tzeentch: play havoc empire")
    assert after.empire.special == []


@covers("transmogrify")
def test_transmogrify_swaps_an_enemy_cultist_for_an_acolyte_from_reserve_without_a_kill():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 2, hand = ["transmogrify"] }
        kislev = { nurgle = { cultist = 1, warrior = 1 }, cards = ["skulltaker"] }
    """)
    after = table.play("tzeentch: play transmogrify kislev")
    assert after.figures("kislev") == {"nurgle warrior": 1, "tzeentch cultist": 1}
    assert (after.kislev.captives, after.kislev.tzeentch.kills) == ([], 0)
    none_left = table.but("empire.tzeentch.cultist = 8")
    assert none_left.play("tzeentch: play transmogrify kislev").kislev.nurgle.cultist == 1


@covers("morrslieb/acolytes")
def test_one_acolyte_a_round_goes_free_to_a_region_with_a_card_of_tzeentchs():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 3, upgrades = ["acolytes"] }
        kislev.cards = ["glean"]
        empire.cards = ["terror"]
    """)
    assert table.play("tzeentch: summon cultist empire").tzeentch.power == 2
    table = table.then("tzeentch: summon cultist kislev")
    assert table.play().tzeentch.power == 3
    assert table.play("tzeentch: summon cultist kislev").tzeentch.power == 2


@covers("morrslieb/horrors")
def test_each_upgraded_horror_is_one_magic_symbol():
    after = given("""
        phases = ["corruption"]
        tzeentch.upgrades = ["horrors"]
        kislev.tzeentch = { cultist = 2, warrior = 2 }
        empire.tzeentch = { cultist = 2, warrior = 1 }
    """).play()
    assert after.each("counters") == {"tzeentch": 1}


@covers("morrslieb/lord-of-change")
def test_the_lord_of_change_brings_one_warpstone_once_a_round():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 6, upgrades = ["lord-of-change"] }
    """).play("tzeentch: summon daemon kislev", "tzeentch: summon daemon empire from kislev")
    assert after.tokens("warpstone") == {"kislev": 1}


@covers("morrslieb/mystical-disregard")
def test_mystical_disregard_discards_the_card_that_is_played_over_once_a_round():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 3, hand = ["convocation", "glean"], upgrades = ["mystical-disregard"] }
        kislev.cards = ["terror", "filth"]
    """).then("tzeentch: play convocation kislev")
    assert table.offers("tzeentch") == {"replace terror in space 1", "replace filth in space 2"}
    table = table.then("tzeentch: replace terror in space 1")
    after = table.play()
    assert (after.kislev.cards, after.khorne.discards) == (["convocation", "filth"], ["terror"])
    assert (after.tzeentch.power, table.refusal("play glean kislev").kind) == (2, "spaces-full")


@covers("morrslieb/mystical-disregard")
def test_mystical_disregard_may_take_a_free_space_instead():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["convocation"], upgrades = ["mystical-disregard"] }
        kislev.cards = ["joyous-surrender"]
    """).play("tzeentch: play convocation kislev", "tzeentch: done")
    assert (len(after.kislev.cards), after.tzeentch.used_upgrades) == (2, [])


@covers("morrslieb/well-of-power")
def test_well_of_power_adds_one_for_each_warpstone_region_with_a_figure_but_at_most_two():
    table = given("""
        phases = ["draw"]
        tzeentch.upgrades = ["well-of-power"]
        norsca = { warpstone = 2, tzeentch.cultist = 2 }
        kislev.warpstone = 1
        empire.warpstone = 1
    """)
    assert table.play().tzeentch.power == 7
    assert table.but("kislev.tzeentch.warrior = 1\nempire.tzeentch.daemon = 1").play().each(
        "power"
    ) == {"khorne": 7, "nurgle": 6, "tzeentch": 8, "slaanesh": 6, "horned-rat": 6}
