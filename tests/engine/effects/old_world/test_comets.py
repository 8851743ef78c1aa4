"""The base cards that mark regions with Events. Nurgle starts with the lowest Threat."""

from citow.content.ids import REGIONS
from tests.engine.given import covers, every_region, given


@covers("dark-elf-corsairs")
def test_dark_elf_corsairs_land_in_norsca_bretonnia_and_estalia():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["dark-elf-corsairs"]
    """).play()
    assert after.tokens("event") == {"norsca": 1, "bretonnia": 1, "estalia": 1}


@covers("dark-elf-corsairs")
def test_after_the_battles_each_god_gives_the_corsairs_one_figure_in_each_event_region():
    after = given("""
        phases = ["battle"]
        dice = [1, 1]
        old_world_track = ["dark-elf-corsairs"]
        norsca = { event = 1, khorne = { cultist = 1, warrior = 1 }, nurgle.cultist = 2 }
        kislev.nurgle.cultist = 1
    """).play("khorne: remove warrior")
    assert after.figures("norsca") == {"khorne cultist": 1, "nurgle cultist": 1}
    assert (after.kislev.nurgle.cultist, after.each("counters")) == (1, {})


@covers("electors-sue-for-peace")
def test_the_electors_make_peace_in_the_empire_and_one_other_region():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["electors-sue-for-peace"]
    """)
    assert table.offers("nurgle") == every_region(but=["empire"])
    assert table.play("nurgle: choose tilea").tokens("event") == {"empire": 1, "tilea": 1}


@covers("electors-sue-for-peace")
def test_the_electors_peace_stops_even_early_dice_in_event_regions():
    after = given("""
        phases = ["battle"]
        dice = [4, 1]
        old_world_track = ["electors-sue-for-peace"]
        empire = { event = 1, khorne.warrior = 1, peasant = 1, cards = ["blood-frenzy"] }
        tilea = { khorne.warrior = 1, peasant = 1 }
    """).play()
    assert after.tokens("peasant") == {"empire": 1}


@covers("the-grail-is-found")
def test_the_grail_is_found_in_bretonnia_and_one_region_next_to_it():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-grail-is-found"]
    """)
    beside = ["empire", "estalia", "tilea", "border-princes"]
    assert table.offers("nurgle") == {f"choose {region}" for region in beside}
    assert table.play("nurgle: choose tilea").tokens("event") == {"bretonnia": 1, "tilea": 1}


@covers("the-grail-is-found")
def test_the_grail_clears_event_regions_before_a_ruin_is_scored():
    after = given("""
        phases = ["end"]
        old_world_track = ["the-grail-is-found"]
        bretonnia = { event = 1, ruined = true, unscored_card = 1, nurgle.corruption = 12 }
        tilea = { event = 1, warpstone = 1, khorne.corruption = 2, slaanesh.corruption = 1 }
        kislev.khorne.corruption = 1
    """).play()
    assert (after.each("vp"), after.corruption("tilea"), after.tilea.warpstone) == ({}, {}, 1)
    assert after.corruption("kislev") == {"khorne": 1}


@covers("greenskins-invade")
def test_greenskins_invade_the_empire_tilea_and_the_badlands():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["greenskins-invade"]
    """).play()
    assert after.tokens("event") == {"empire": 1, "tilea": 1, "badlands": 1}


@covers("greenskins-invade")
def test_greenskins_allow_one_die_a_battle_early_dice_included_and_sixes_still_explode():
    table = given("""
        phases = ["battle"]
        dice = [6, 4, 4]
        old_world_track = ["greenskins-invade"]
        empire = { event = 1, khorne.daemon = 1, peasant = 5, cards = ["blood-frenzy"] }
        tilea = { event = 1, nurgle.daemon = 1, peasant = 5 }
    """)
    assert table.play().each("peasants") == {"khorne": 2, "nurgle": 1}
    twice = table.but('dice = [4, 4, 1]\nempire.cards = ["reborn-in-blood"]')
    assert twice.play().each("peasants") == {"khorne": 2}


@covers("norse-reavers")
def test_norse_reavers_mark_three_regions_and_put_a_peasant_everywhere():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["norse-reavers"]
    """).play()
    assert after.tokens("event") == {"empire": 1, "bretonnia": 1, "tilea": 1}
    assert after.tokens("peasant") == dict.fromkeys(REGIONS, 1)


@covers("norse-reavers")
def test_norse_reavers_take_one_peasant_from_each_event_region():
    after = given("""
        phases = ["end"]
        old_world_track = ["norse-reavers"]
        kislev.peasant = 1
        empire = { event = 1, peasant = 2 }
        tilea = { event = 1, peasant = 1 }
    """).play()
    assert after.tokens("peasant") == {"kislev": 1, "empire": 1}


@covers("teclis-aids-the-empire")
def test_teclis_arrives_in_any_region():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["teclis-aids-the-empire"]
    """)
    assert table.offers("nurgle") == every_region()
    assert table.play("nurgle: choose tilea").tokens("event") == {"tilea": 1}


@covers("teclis-aids-the-empire")
def test_teclis_banishes_the_cultists_and_then_seeks_the_most_corrupt_unruined_region():
    table = given("""
        phases = ["end"]
        old_world_track = ["teclis-aids-the-empire"]
        norsca = { ruined = true, unscored_card = 1, khorne.corruption = 12 }
        kislev = { event = 1, khorne.daemon = 1, nurgle = { cultist = 2, corruption = 2 } }
        empire = { khorne.corruption = 2, nurgle = { corruption = 1, cultist = 1 } }
        tilea = { nurgle.corruption = 1, warpstone = 3 }
    """)
    after = table.play()
    assert (after.figures("kislev"), after.tokens("event")) == ({"khorne daemon": 1}, {"empire": 1})
    assert after.figures("empire") == {"nurgle cultist": 1}
    tied = table.but("kislev.nurgle.corruption = 3")
    assert tied.offers("nurgle") == {"choose kislev", "choose empire"}
    assert tied.play("nurgle: choose kislev").tokens("event") == {"kislev": 1}
