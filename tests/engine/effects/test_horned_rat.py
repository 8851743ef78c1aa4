from citow.content.ids import GODS
from tests.engine.given import covers, seated

given = seated(GODS)


@covers("empty-the-warrens")
def test_empty_the_warrens_adds_one_clan_rat_from_reserve_where_a_skaven_token_is():
    table = given("""
        phases = ["summoning"]
        horned-rat = { power = 1, hand = ["empty-the-warrens"] }
        kislev.skaven = 2
    """)
    assert table.play("horned-rat: play empty-the-warrens empire").figures("empire") == {}
    table = table.then("horned-rat: play empty-the-warrens kislev")
    assert table.play().figures("kislev") == {"horned-rat cultist": 1}
    assert table.but("tilea.horned-rat.cultist = 11").play().figures("kislev") == {}


@covers("skitterleap")
def test_skitterleap_moves_one_lesser_figure_from_anywhere_even_out_of_field_of_carnage():
    table = given("""
        phases = ["summoning"]
        horned-rat = { power = 1, hand = ["skitterleap"] }
        badlands.horned-rat = { cultist = 1, warrior = 1, daemon = 1 }
        badlands.cards = ["field-of-carnage"]
    """).then("horned-rat: play skitterleap kislev")
    assert table.offers("horned-rat") == {
        "choose horned-rat cultist badlands",
        "choose horned-rat warrior badlands",
    }
    after = table.play("horned-rat: choose horned-rat warrior badlands")
    assert after.figures("kislev") == {"horned-rat warrior": 1}


@covers("doomwheel")
def test_doomwheel_rolls_two_early_dice_if_the_rat_has_a_figure_here():
    after = given("""
        phases = ["battle"]
        dice = [4, 4]
        kislev = { horned-rat.cultist = 1, khorne.warrior = 2, cards = ["doomwheel"] }
        empire = { nurgle.cultist = 1, cards = ["doomwheel"] }
    """).play()
    assert (after.figures("kislev"), after.empire.nurgle.cultist) == ({"horned-rat cultist": 1}, 1)


def test_doomwheel_does_not_roll_once_an_earlier_gods_early_dice_have_killed_its_last_figure():
    after = given("""
        phases = ["battle"]
        dice = [4, 1]
        [kislev]
        khorne.cultist = 1
        horned-rat.cultist = 1
        cards = ["doomwheel", "blood-frenzy"]
    """).play()
    assert after.figures("kislev") == {"khorne cultist": 1}


@covers("grey-seer")
def test_grey_seer_adds_a_skaven_token_from_a_supply_of_sixteen():
    table = given("""
        phases = ["summoning"]
        horned-rat = { power = 1, hand = ["grey-seer"] }
    """).then("horned-rat: play grey-seer kislev")
    assert table.play().tokens("skaven") == {"kislev": 1}
    assert table.but("tilea.skaven = 15").play().kislev.skaven == 1
    assert table.but("tilea.skaven = 16").play().kislev.skaven == 0


@covers("strength-in-numbers")
def test_strength_in_numbers_adds_one_defence_against_each_opponent_outnumbered_at_the_start():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        [kislev]
        horned-rat.cultist = 3
        khorne.daemon = 1
        cards = ["strength-in-numbers"]
    """)
    assert table.play().kislev.horned_rat.cultist == 1
    assert table.but("kislev.khorne.cultist = 2").play().kislev.horned_rat.cultist == 0
    thinned = table.but("""
        dice = [4, 4, 4, 1, 1, 1]
        kislev = { khorne.cultist = 1, cards = ["strength-in-numbers", "blood-frenzy"] }
    """)
    assert thinned.play().kislev.horned_rat.cultist == 2


@covers("verminous-horde")
def test_verminous_horde_charges_one_more_to_each_opponent_that_the_rat_outnumbers():
    table = given("""
        phases = ["summoning"]
        nurgle.power = 3
        [empire]
        horned-rat.cultist = 2
        nurgle.cultist = 1
        cards = ["verminous-horde"]
    """).then("nurgle: summon cultist empire")
    assert table.play().nurgle.power == 1
    assert table.play("nurgle: summon cultist empire").empire.nurgle.cultist == 3


@covers("warp-token-cache")
def test_warp_token_cache_is_set_aside_where_the_rat_dominated():
    after = given("""
        phases = ["corruption", "end"]
        norsca.cards = ["warp-token-cache"]
        empire.cards = ["warp-token-cache"]
    """).play()
    assert after.horned_rat.stored == after.horned_rat.discards == ["warp-token-cache"]


@covers("warp-token-cache")
def test_each_stored_cache_may_be_discarded_for_two_power_before_anyone_summons():
    table = given("""
        phases = ["summoning"]
        khorne.power = 1
        horned-rat = { power = 6, stored = ["warp-token-cache", "warp-token-cache"] }
    """).then("horned-rat: discard warp-token-cache")
    rat = table.play("horned-rat: done").horned_rat
    assert (rat.power, rat.stored, rat.discards) == (8, ["warp-token-cache"], ["warp-token-cache"])
    table = table.then("horned-rat: discard warp-token-cache")
    assert table.play().horned_rat.power == 10
    assert table.but("horned-rat.power = 9").play().horned_rat.power == 12


@covers("screaming-bell")
def test_screaming_bell_adds_a_skaven_token_and_calls_up_to_two_adjacent_clan_rats():
    table = given("""
        phases = ["summoning"]
        horned-rat = { power = 3, hand = ["screaming-bell"] }
        empire.horned-rat = { cultist = 3, warrior = 1 }
        norsca.horned-rat.cultist = 1
    """).then("horned-rat: play screaming-bell kislev")
    assert table.offers("horned-rat") == {"choose horned-rat cultist empire", "done"}
    after = table.play(*["horned-rat: choose horned-rat cultist empire"] * 2)
    assert (after.kislev.skaven, after.figures("kislev")) == (1, {"horned-rat cultist": 2})


@covers("horned-rat/clan-rats")
def test_a_paid_clan_rat_may_bring_a_second_once_in_each_region_with_a_skaven_token():
    after = given("""
        phases = ["summoning"]
        horned-rat = { power = 4, upgrades = ["clan-rats"] }
        kislev.skaven = 1
        empire.skaven = 1
    """).play(
        "horned-rat: summon cultist kislev",
        "horned-rat: choose kislev",
        "horned-rat: summon cultist kislev",
        "horned-rat: summon cultist empire",
        "horned-rat: choose empire",
        "horned-rat: summon cultist bretonnia",
    )
    assert (after.kislev.horned_rat.cultist, after.empire.horned_rat.cultist) == (3, 2)
    assert after.bretonnia.horned_rat.cultist == 1


@covers("horned-rat/rat-ogres")
def test_clan_rats_cannot_be_hit_until_every_rat_ogre_with_them_has_been_killed():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 1]
        horned-rat.upgrades = ["rat-ogres"]
        kislev = { khorne.daemon = 1, horned-rat = { cultist = 3, warrior = 1 } }
    """)
    assert table.play().figures("kislev") == {"khorne daemon": 1, "horned-rat cultist": 2}
    two_ogres = table.but("dice = [4, 4, 4, 1, 1, 1]\nkislev.horned-rat.warrior = 2")
    assert two_ogres.play().kislev.horned_rat.cultist == 3


@covers("horned-rat/rat-ogres")
def test_a_hit_that_rat_ogres_turned_away_does_not_come_back_with_a_parting_hit_at_another_god():
    table = given("""
        phases = ["battle"]
        dice = [4, 1, 1, 1, 4, 4, 4, 1, 1]
        nurgle.upgrades = ["plaguebearers"]
        horned-rat.upgrades = ["rat-ogres"]
        [kislev]
        khorne.daemon = 1
        nurgle.warrior = 1
        tzeentch.daemon = 1
        horned-rat = { cultist = 1, warrior = 1 }
    """)
    rat = table.play().kislev.horned_rat
    assert (rat.warrior, rat.cultist) == (0, 1)


@covers("horned-rat/vermin-lord")
def test_the_upgraded_vermin_lord_moves_for_one_but_still_costs_three_from_reserve():
    after = given("""
        phases = ["summoning"]
        horned-rat = { power = 6, upgrades = ["vermin-lord"] }
    """).play("horned-rat: summon daemon kislev", "horned-rat: summon daemon empire from kislev")
    assert after.horned_rat.power == 2


def test_the_upgraded_vermin_lord_still_counts_three_when_a_ruin_is_scored():
    after = given("""
        phases = ["end"]
        horned-rat.upgrades = ["vermin-lord"]
        kislev = { ruined = true, unscored_card = 1, horned-rat.daemon = 1, nurgle.corruption = 2 }
    """).play()
    assert after.each("vp") == {"horned-rat": 8, "nurgle": 4}


@covers("horned-rat/under-empire")
def test_under_empire_lets_any_figures_leave_a_new_ruin_for_one_skaven_region_and_ruin_again():
    table = given("""
        phases = ["corruption"]
        horned-rat.upgrades = ["under-empire"]
        norsca.skaven = 1
        kislev = { nurgle.corruption = 12, horned-rat = { cultist = 1, warrior = 1 }, skaven = 1 }
        tilea = { nurgle.corruption = 12, skaven = 1 }
    """)
    assert table.offers("horned-rat") == {"choose norsca", "choose tilea", "done"}
    assert table.play("horned-rat: done").each("vp") == {"horned-rat": 3}
    after = table.play(
        "horned-rat: choose tilea",
        "horned-rat: choose horned-rat warrior kislev",
        "horned-rat: done",
        "horned-rat: done",
    )
    assert after.figures("tilea") == {"horned-rat warrior": 1}
    assert after.each("vp") == {"horned-rat": 3 + 4}


@covers("horned-rat/council-of-thirteen")
def test_the_council_of_thirteen_opens_a_third_space_to_the_rat_alone_as_often_as_he_likes():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 1, hand = ["blood-frenzy"] }
        kislev.cards = ["battle-cry", "influenza"]
        empire.cards = ["battle-cry", "influenza"]
        [horned-rat]
        power = 3
        hand = ["grey-seer", "grey-seer", "grey-seer"]
        upgrades = ["council-of-thirteen"]
    """)
    assert table.refusal("play blood-frenzy kislev").kind == "spaces-full"
    table = table.then(
        "khorne: pass", "horned-rat: play grey-seer kislev", "horned-rat: play grey-seer empire"
    )
    assert table.play().tokens("skaven") == {"kislev": 1, "empire": 1}
    assert table.refusal("play grey-seer kislev").amount == 3
