"""The other base cards that enter the track. Nurgle starts with the lowest Threat."""

from citow.content.ids import REGIONS
from tests.engine.given import covers, every_region, given


@covers("bretonnian-knights")
def test_bretonnian_knights_place_a_hero_in_bretonnia_and_one_elsewhere():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["bretonnian-knights"]
    """)
    assert table.offers("nurgle") == every_region(but=["bretonnia"])
    assert table.play("nurgle: choose tilea").tokens("hero") == {"bretonnia": 1, "tilea": 1}
    ruined = table.but("bretonnia.ruined = true")
    assert ruined.play("nurgle: choose tilea").tokens("hero") == {"tilea": 1}


@covers("bretonnian-knights")
def test_each_god_still_in_bretonnia_after_the_heroes_discards_a_card_of_its_choice():
    after = given("""
        phases = ["end"]
        old_world_track = ["bretonnian-knights"]
        khorne.hand = ["battle-cry", "blood-frenzy"]
        nurgle.hand = ["influenza"]
        slaanesh.hand = ["abyssal-pact"]
        bretonnia = { hero = 1, khorne.cultist = 2, slaanesh.cultist = 1 }
    """).play("khorne: discard blood-frenzy")
    assert after.each("discards") == {"khorne": ["blood-frenzy"]}


@covers("dwarf-trollslayers")
def test_dwarf_trollslayers_go_to_norsca_and_kislev_or_to_troll_country_and_the_empire():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["dwarf-trollslayers"]
    """)
    assert table.play("nurgle: choose norsca").tokens("hero") == {"norsca": 1, "kislev": 1}
    assert table.play("nurgle: choose empire").tokens("hero") == {"troll-country": 1, "empire": 1}
    last_one = table.but("tilea.hero = 3").play("nurgle: choose kislev")
    assert last_one.tokens("hero") == {"kislev": 1, "tilea": 3}


@covers("dwarf-trollslayers")
def test_dwarf_trollslayers_add_a_hero_to_a_region_that_has_one_too_late_to_strike():
    table = given("""
        phases = ["end"]
        old_world_track = ["dwarf-trollslayers"]
        norsca = { hero = 1, ruined = true }
        kislev = { hero = 1, khorne.cultist = 2 }
        tilea.hero = 1
    """)
    assert table.offers("nurgle") == {"choose kislev", "choose tilea"}
    after = table.play("nurgle: choose kislev")
    assert (after.kislev.hero, after.kislev.khorne.cultist) == (2, 1)


@covers("the-horned-ones-due")
def test_the_horned_ones_due_goes_to_bretonnia_and_the_empire_or_to_estalia_and_tilea():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-horned-ones-due"]
    """)
    assert table.play("nurgle: choose empire").tokens("skaven") == {"empire": 1, "bretonnia": 1}
    assert table.play("nurgle: choose estalia").tokens("skaven") == {"estalia": 1, "tilea": 1}


@covers("the-horned-ones-due")
def test_the_horned_ones_due_leaves_skaven_regions_one_space_and_the_cards_already_there():
    table = given("""
        phases = ["summoning"]
        old_world_track = ["the-horned-ones-due"]
        khorne = { power = 1, hand = ["blood-frenzy"] }
        norsca = { skaven = 1, cards = ["dazzle", "dazzle"] }
        kislev = { skaven = 1, cards = ["influenza"] }
        empire.skaven = 2
        tilea.cards = ["influenza"]
    """)
    assert table.refusal("play blood-frenzy kislev").kind == "fewer-spaces"
    assert {"play blood-frenzy empire", "play blood-frenzy tilea"} <= table.offers("khorne")
    assert table.play().norsca.cards == ["dazzle", "dazzle"]


@covers("peasant-uprising")
def test_peasants_rise_everywhere_but_in_the_badlands():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["peasant-uprising"]
    """).play()
    assert after.tokens("peasant") == dict.fromkeys(REGIONS[:-1], 1)


@covers("peasant-uprising")
def test_each_peasant_adds_one_to_resistance_for_each_uprising_and_nothing_to_the_pay():
    table = given("""
        phases = ["corruption"]
        old_world_track = ["peasant-uprising"]
        norsca = { peasant = 2, khorne.warrior = 4 }
        badlands = { peasant = 2, nurgle.warrior = 3 }
    """)
    assert table.play().each("vp") == {"khorne": 1}
    twice = table.but('old_world_track = ["peasant-uprising", "peasant-uprising"]')
    assert twice.play().each("vp") == {}


@covers("road-wardens")
def test_road_wardens_place_a_hero_in_each_of_three_populous_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["road-wardens"]
    """).then("nurgle: choose kislev")
    assert table.offers("nurgle") == {"choose empire", "choose bretonnia", "choose estalia"}
    after = table.play("nurgle: choose empire", "nurgle: choose estalia")
    assert after.tokens("hero") == {"kislev": 1, "empire": 1, "estalia": 1}


@covers("road-wardens")
def test_road_wardens_lose_one_hero_after_it_has_struck():
    after = given("""
        phases = ["end"]
        old_world_track = ["road-wardens"]
        kislev = { hero = 1, khorne.cultist = 1 }
        tilea.hero = 1
    """).play("nurgle: choose hero kislev")
    assert (after.tokens("hero"), after.figures("kislev")) == ({"tilea": 1}, {})


@covers("skavengers")
def test_skavengers_appear_in_the_border_princes_and_the_badlands():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["skavengers"]
    """).play()
    assert after.tokens("skaven") == {"border-princes": 1, "badlands": 1}


@covers("skavengers")
def test_skavengers_add_a_skaven_to_one_region_with_a_warpstone():
    table = given("""
        phases = ["end"]
        old_world_track = ["skavengers"]
    """)
    assert table.play().tokens("skaven") == {}
    table = table.but("kislev.warpstone = 1\ntilea.warpstone = 1")
    assert table.offers("nurgle") == {"choose kislev", "choose tilea"}
    assert table.play("nurgle: choose tilea").tokens("skaven") == {"tilea": 1}


@covers("warpstone-discovery")
def test_warpstone_discovery_places_two_warpstones_in_one_region():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["warpstone-discovery"]
    """).play("nurgle: choose kislev")
    assert after.tokens("warpstone") == {"kislev": 2}


@covers("warpstone-discovery")
def test_warpstone_discovery_draws_one_card_in_all_for_each_god_by_a_warpstone():
    after = given("""
        phases = ["end"]
        old_world_track = ["warpstone-discovery"]
        kislev = { warpstone = 2, khorne.cultist = 2 }
        empire.nurgle.cultist = 1
        tilea = { warpstone = 1, khorne.cultist = 1, slaanesh.warrior = 1 }
    """).play()
    held = {god: len(hand) for god, hand in after.each("hand").items()}
    assert held == {"khorne": 1, "slaanesh": 1}


@covers("witch-hunters")
def test_witch_hunters_place_heroes_in_the_empire_bretonnia_and_estalia():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["witch-hunters"]
    """).play()
    assert after.tokens("hero") == {"empire": 1, "bretonnia": 1, "estalia": 1}


@covers("witch-hunters")
def test_witch_hunters_take_one_token_of_the_highest_threat_from_each_hero_region():
    after = given("""
        phases = ["end"]
        old_world_track = ["witch-hunters"]
        khorne.dial = 1
        slaanesh.vp = 20
        kislev.khorne.corruption = 1
        empire = { hero = 2, khorne.corruption = 3, slaanesh.corruption = 2 }
        tilea = { hero = 1, slaanesh.corruption = 1 }
    """).play()
    assert after.corruption("empire") == {"khorne": 2, "slaanesh": 2}
    assert (after.corruption("kislev"), after.corruption("tilea")) == (
        {"khorne": 1},
        {"slaanesh": 1},
    )
