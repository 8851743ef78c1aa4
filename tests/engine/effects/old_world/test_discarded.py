"""The base cards that never enter the track. Nurgle starts with the lowest Threat."""

from tests.engine.given import covers, every_region, given


@covers("the-crusade-is-come")
def test_the_crusade_places_pairs_of_peasants_heroes_and_nobles_in_six_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-crusade-is-come"]
    """).then("nurgle: choose norsca", "nurgle: choose kislev")
    assert table.offers("nurgle") == every_region(but=["norsca", "kislev"])
    after = table.play(
        *[f"nurgle: choose {at}" for at in ("empire", "tilea", "estalia", "badlands")]
    )
    assert after.tokens("peasant") == {"norsca": 1, "kislev": 1}
    assert after.tokens("hero") == {"empire": 1, "tilea": 1}
    assert after.tokens("noble") == {"estalia": 1, "badlands": 1}


@covers("the-crusade-is-come")
def test_the_crusade_uses_a_region_twice_only_when_no_unruined_one_is_left():
    ruins = ("norsca", "troll-country", "badlands", "border-princes")
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-crusade-is-come"]
    """).but("\n".join(f"{region}.ruined = true" for region in ruins))
    table = table.then(*[f"nurgle: choose {at}" for at in ("kislev", "empire", "tilea", "estalia")])
    assert table.offers("nurgle") == every_region(but=ruins)
    assert table.play("nurgle: choose kislev").tokens("noble") == {"bretonnia": 1, "kislev": 1}


@covers("divine-inspiration")
def test_divine_inspiration_turns_one_peasant_into_a_hero_if_both_are_available():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["divine-inspiration"]
        norsca = { peasant = 1, ruined = true }
        kislev.peasant = 2
        empire.peasant = 1
    """)
    assert table.offers("nurgle") == {"choose peasant kislev", "choose peasant empire"}
    after = table.play("nurgle: choose peasant kislev")
    assert (after.kislev.peasant, after.tokens("hero")) == (1, {"kislev": 1})
    assert table.but("tilea.hero = 4").play().kislev.peasant == 2


@covers("electors-arise")
def test_electors_arise_places_a_noble_in_each_of_two_regions_while_the_supply_lasts():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["electors-arise"]
    """).then("nurgle: choose kislev")
    assert table.play("nurgle: choose tilea").tokens("noble") == {"kislev": 1, "tilea": 1}
    assert table.but("norsca.noble = 5").play().tokens("noble") == {"norsca": 5, "kislev": 1}


@covers("franzs-decree")
def test_franzs_decree_brings_the_next_card_at_once_if_there_is_one():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["franzs-decree", "skavengers", "meteor-showers"]
    """)
    after = table.play()
    assert (after.old_world_track, after.old_world_deck) == (["skavengers"], ["meteor-showers"])
    assert table.but('old_world_deck = ["franzs-decree"]').play().old_world_track == []


@covers("mass-exodus")
def test_mass_exodus_places_two_peasants_in_each_of_three_regions():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["mass-exodus"]
    """).play("nurgle: choose kislev", "nurgle: choose tilea", "nurgle: choose norsca")
    assert after.tokens("peasant") == {"norsca": 2, "kislev": 2, "tilea": 2}


@covers("meteor-showers")
def test_meteor_showers_place_a_warpstone_in_each_of_two_unruined_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["meteor-showers"]
        norsca.ruined = true
    """).then("nurgle: choose kislev")
    assert table.offers("nurgle") == every_region(but=["norsca", "kislev"])
    assert table.play("nurgle: choose tilea").tokens("warpstone") == {"kislev": 1, "tilea": 1}


@covers("plunged-into-chaos")
def test_plunged_into_chaos_pays_for_claimed_peasants_and_three_more_to_a_sole_leader():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["plunged-into-chaos"]
        khorne.peasants = 4
        slaanesh.peasants = 2
    """)
    assert table.play().each("vp") == {"khorne": 7, "slaanesh": 2}
    assert table.play().each("peasants") == {"khorne": 4, "slaanesh": 2}
    assert table.but("slaanesh.peasants = 4").play().each("vp") == {"khorne": 4, "slaanesh": 4}


@covers("up-from-skavenblight")
def test_up_from_skavenblight_places_a_skaven_in_or_next_to_each_warpstone_region():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["up-from-skavenblight"]
        kislev.warpstone = 2
        badlands = { warpstone = 1, ruined = true }
    """)
    assert table.offers("nurgle") == {"choose troll-country", "choose kislev", "choose empire"}
    after = table.play("nurgle: choose empire")
    assert after.tokens("skaven") == {"empire": 1, "border-princes": 1}


@covers("up-from-skavenblight")
def test_the_chooser_decides_which_warpstone_regions_get_the_last_skaven():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["up-from-skavenblight"]
        norsca.warpstone = 1
        estalia = { warpstone = 1, skaven = 4 }
        badlands.warpstone = 1
    """).then("nurgle: choose badlands")
    taken = ["kislev", "empire", "border-princes", "badlands"]
    assert table.offers("nurgle") == every_region(but=taken)
    after = table.play("nurgle: choose tilea")
    assert after.tokens("skaven") == {"estalia": 4, "tilea": 1, "badlands": 1}
