from citow.content.ids import GODS
from tests.engine.given import every_region, given, seated


def test_o1_the_lowest_threat_makes_the_cards_choices():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["warpstone-discovery"]
    """)
    assert table.offers("nurgle") == every_region()
    assert table.but("nurgle.dial = 1").offers("tzeentch") == every_region()


def test_h2_of_two_equal_threats_the_rats_is_the_lower():
    table = seated(["nurgle", "slaanesh", "horned-rat"])("""
        phases = ["old-world"]
        old_world_deck = ["warpstone-discovery"]
        nurgle.dial = 1
        slaanesh.dial = 1
        horned-rat.dial = 1
        kislev = { hero = 1, nurgle.cultist = 1, horned-rat.cultist = 1 }
    """)
    assert table.offers("horned-rat") == every_region()
    assert table.but('phases = ["end"]').play().figures("kislev") == {"horned-rat cultist": 1}


def test_o2_a_new_card_enters_slot_one_and_pushes_the_older_ones_along():
    after = given("""
        phases = ["old-world"]
        old_world_track = ["road-wardens", "witch-hunters"]
        old_world_deck = ["skavengers"]
    """).play()
    assert after.old_world_track == ["skavengers", "road-wardens"]


def test_o2_a_discard_card_pushes_nothing():
    after = given("""
        phases = ["old-world"]
        old_world_track = ["road-wardens", "witch-hunters"]
        old_world_deck = ["plunged-into-chaos"]
    """).play()
    assert after.old_world_track == ["road-wardens", "witch-hunters"]


def test_o2_a_comet_clears_all_events_and_other_comets_so_that_slot_two_is_not_pushed():
    table = given("""
        phases = ["old-world"]
        old_world_track = ["norse-reavers", "witch-hunters"]
        old_world_deck = ["greenskins-invade"]
        kislev = { event = 1, ruined = true }
        empire.event = 1
    """)
    assert table.play().old_world_track == ["greenskins-invade", "witch-hunters"]
    assert table.play().tokens("event") == {"empire": 1, "tilea": 1, "badlands": 1}
    second = table.but('old_world_track = ["witch-hunters", "norse-reavers"]')
    assert second.play().old_world_track == ["greenskins-invade", "witch-hunters"]


def test_o3_events_stay_and_do_nothing_once_their_card_is_pushed_off():
    after = given("""
        phases = ["old-world", "draw", "summoning", "battle"]
        dice = [4, 1]
        old_world_track = ["witch-hunters", "electors-sue-for-peace"]
        old_world_deck = ["skavengers"]
        empire = { event = 1, khorne.warrior = 1, peasant = 1 }
    """).play("khorne: pass", "nurgle: pass", "tzeentch: pass", "slaanesh: pass")
    assert (after.empire.event, after.khorne.peasants) == (1, 1)


def test_r8_a_card_skips_the_ruins_among_its_regions():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["witch-hunters"]
        bretonnia.ruined = true
    """).play()
    assert after.tokens("hero") == {"empire": 1, "estalia": 1}


def test_c6_the_chooser_decides_where_a_short_supply_goes():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["witch-hunters"]
        tilea.hero = 3
    """)
    assert table.offers("nurgle") == {"choose empire", "choose bretonnia", "choose estalia"}
    assert table.play("nurgle: choose estalia").tokens("hero") == {"estalia": 1, "tilea": 3}
    assert table.but("tilea.hero = 4").play().tokens("hero") == {"tilea": 4}


def test_c6_claimed_peasants_never_return_to_the_supply():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["peasant-uprising"]
        khorne.peasants = 19
    """).play("nurgle: choose tilea")
    assert after.tokens("peasant") == {"tilea": 1}


def test_c6_there_are_six_skaven_without_the_rat_and_more_with_him():
    position = """
        phases = ["old-world"]
        old_world_deck = ["skavengers"]
        tilea.skaven = 6
    """
    assert given(position).play().badlands.skaven == 0
    assert seated(GODS)(position).play().badlands.skaven == 1
