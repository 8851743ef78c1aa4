"""The expert cards. The Rat starts with the lowest Threat."""

from citow.content import builtin
from citow.content.ids import GODS
from tests.engine.given import covers, every_region, seated

given = seated(GODS, old_world="mixed")


@covers("call-to-arms")
def test_call_to_arms_places_heroes_in_two_different_populous_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["call-to-arms"]
    """).then("horned-rat: choose empire")
    assert table.offers("horned-rat") == {"choose kislev", "choose bretonnia", "choose estalia"}
    assert table.play("horned-rat: choose kislev").tokens("hero") == {"kislev": 1, "empire": 1}


@covers("call-to-arms")
def test_under_call_to_arms_each_hero_adds_one_to_resistance():
    after = given("""
        phases = ["corruption"]
        old_world_track = ["call-to-arms"]
        norsca = { hero = 2, khorne.warrior = 4 }
        badlands = { hero = 2, nurgle.warrior = 3 }
    """).play()
    assert after.each("vp") == {"khorne": 1}


@covers("closing-the-portal")
def test_closing_the_portal_removes_two_warpstones_from_anywhere():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["closing-the-portal"]
        kislev.warpstone = 2
        tilea = { warpstone = 2, ruined = true }
    """).play("horned-rat: choose warpstone kislev", "horned-rat: choose warpstone tilea")
    assert after.tokens("warpstone") == {"kislev": 1, "tilea": 1}


@covers("closing-the-portal")
def test_closing_the_portal_makes_magic_cards_cost_one_more_but_not_count_for_more():
    table = given("""
        phases = ["summoning", "battle", "corruption"]
        old_world_track = ["closing-the-portal"]
        nurgle = { power = 5, hand = ["the-stench-of-death", "influenza"] }
    """).then("nurgle: play the-stench-of-death kislev")
    assert table.play().nurgle.power == 1
    assert table.play("nurgle: play influenza tilea").each("vp") == {"nurgle": 2}


@covers("high-elf-protection")
def test_high_elf_protection_marks_two_regions():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["high-elf-protection"]
    """).play("horned-rat: choose kislev", "horned-rat: choose tilea")
    assert after.tokens("event") == {"kislev": 1, "tilea": 1}


@covers("high-elf-protection")
def test_under_high_elf_protection_each_god_places_one_token_fewer_in_event_regions():
    after = given("""
        phases = ["corruption"]
        old_world_track = ["high-elf-protection"]
        kislev = { event = 1, khorne.cultist = 1, nurgle.cultist = 2, tzeentch.corruption = 1 }
        empire.khorne.cultist = 1
    """).play()
    assert after.corruption("kislev") == {"nurgle": 1, "tzeentch": 1}
    assert (after.corruption("empire"), after.each("counters")) == ({"khorne": 1}, {})


@covers("the-light-of-day")
def test_the_light_of_day_marks_two_regions():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["the-light-of-day"]
    """).play("horned-rat: choose kislev", "horned-rat: choose tilea")
    assert after.tokens("event") == {"kislev": 1, "tilea": 1}


@covers("the-light-of-day")
def test_the_light_of_day_bars_summoned_warriors_and_daemons_but_not_those_moved_by_a_card():
    table = given("""
        phases = ["summoning"]
        old_world_track = ["the-light-of-day"]
        khorne = { power = 3, hand = ["the-blood-gods-call"] }
        kislev.event = 1
        empire.khorne.warrior = 1
    """)
    for move in ("warrior kislev", "daemon kislev", "warrior kislev from empire"):
        assert table.refusal(f"summon {move}").kind == "cannot-arrive"
    assert {"summon cultist kislev", "summon daemon bretonnia"} <= table.offers("khorne")
    called = table.then("khorne: play the-blood-gods-call kislev")
    assert called.play("khorne: choose khorne warrior empire").kislev.khorne.warrior == 1


@covers("morrslieb-eclipsed")
def test_morrslieb_eclipsed_holds_the_killed_but_not_the_victims_of_heroes():
    after = given("""
        phases = ["battle", "corruption", "end"]
        dice = [4]
        old_world_track = ["morrslieb-eclipsed"]
        kislev = { tzeentch.warrior = 1, nurgle.cultist = 1, hero = 1 }
    """).play()
    assert after.figures("kislev") == {}
    assert [one["god"] for one in after.old_world_captives] == ["nurgle"]


@covers("morrslieb-eclipsed")
def test_a_figure_on_morrslieb_eclipsed_is_out_of_use_until_the_card_leaves_the_track():
    table = given("""
        phases = ["old-world", "draw", "summoning"]
        old_world_track = ["morrslieb-eclipsed"]
        old_world_deck = ["skavengers"]
        old_world_captives = [{ god = "khorne", figure = "daemon", card = "morrslieb-eclipsed" }]
    """)
    assert "summon daemon kislev" not in table.offers("khorne")
    pushed_off = table.but('old_world_track = ["road-wardens", "morrslieb-eclipsed"]')
    assert "summon daemon kislev" in pushed_off.offers("khorne")


@covers("morrslieb-eclipsed")
def test_the_dead_go_to_skulltaker_first_and_to_morrslieb_eclipsed_when_released():
    table = given("""
        phases = ["battle", "corruption", "end"]
        dice = [4]
        options.cards = "morrslieb"
        old_world_track = ["morrslieb-eclipsed"]
        norsca = { tzeentch.warrior = 1, nurgle.cultist = 1, cards = ["skulltaker"] }
    """)
    after = table.play()
    assert (after.each("vp"), len(after.old_world_captives)) == ({"khorne": 1}, 1)


@covers("rousing-the-rabble")
def test_rousing_the_rabble_puts_a_peasant_in_each_populous_region():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["rousing-the-rabble"]
    """).play()
    assert after.tokens("peasant") == {"kislev": 1, "empire": 1, "bretonnia": 1, "estalia": 1}


@covers("rousing-the-rabble")
def test_two_peasants_take_a_cultist_from_the_highest_threat_that_has_one():
    after = given("""
        phases = ["end"]
        old_world_track = ["rousing-the-rabble"]
        norsca = { peasant = 2, slaanesh.warrior = 1, khorne.cultist = 2, nurgle.cultist = 1 }
        kislev = { peasant = 1, khorne.cultist = 1 }
    """).play()
    assert (after.norsca.khorne.cultist, len(after.figures("norsca"))) == (1, 3)
    assert after.kislev.khorne.cultist == 1


@covers("vermin-outbreak")
def test_vermin_outbreak_places_skaven_in_two_regions_that_have_none():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["vermin-outbreak"]
        norsca.skaven = 1
    """).then("horned-rat: choose kislev")
    assert table.offers("horned-rat") == every_region(but=["norsca", "kislev"])
    after = table.play("horned-rat: choose tilea")
    assert after.tokens("skaven") == {"norsca": 1, "kislev": 1, "tilea": 1}


@covers("vermin-outbreak")
def test_vermin_outbreak_pays_one_more_for_dominating_a_skaven_region():
    after = given("""
        phases = ["corruption"]
        old_world_track = ["vermin-outbreak"]
        norsca = { skaven = 2, khorne.warrior = 1 }
        badlands.nurgle.warrior = 2
    """).play()
    assert after.each("vp") == {"khorne": 2, "nurgle": 1}


@covers("the-warrens-erupt")
def test_the_warrens_erupt_in_up_to_three_warpstone_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-warrens-erupt"]
        norsca.warpstone = 2
        kislev.warpstone = 1
        empire.warpstone = 1
        tilea.warpstone = 1
    """).then("horned-rat: choose norsca", "horned-rat: choose kislev")
    assert table.offers("horned-rat") == {"choose empire", "choose tilea", "done"}
    after = table.play("horned-rat: choose tilea")
    assert after.tokens("skaven") == {"norsca": 1, "kislev": 1, "tilea": 1}


@covers("the-warrens-erupt")
def test_the_warrens_roll_an_early_die_that_the_chooser_assigns_and_nobody_is_credited_with():
    table = given("""
        phases = ["battle"]
        dice = [4]
        old_world_track = ["the-warrens-erupt"]
        horned-rat.dial = 3
        nurgle.dial = 1
        tzeentch.dial = 1
        norsca = { skaven = 1, horned-rat.cultist = 1 }
        [kislev]
        skaven = 2
        peasant = 1
        khorne.cultist = 1
        nurgle.warrior = 1
        horned-rat.cultist = 1
    """)
    assert table.offers("khorne") == {"kill khorne cultist", "kill nurgle warrior"}
    after = table.play("khorne: kill nurgle warrior")
    assert (after.kislev.nurgle.warrior, after.each("counters")) == (0, {})


@covers("the-horned-ones-due-revised")
def test_the_revised_due_is_a_comet_that_puts_events_in_one_pair_of_regions():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["the-horned-ones-due-revised"]
        norsca.event = 1
    """)
    assert table.play("horned-rat: choose tilea").tokens("event") == {"estalia": 1, "tilea": 1}
    assert table.play("horned-rat: choose empire").tokens("event") == {"bretonnia": 1, "empire": 1}


def test_three_expert_cards_show_a_comet():
    comets = {
        name for name, card in builtin().old_world.items() if card.comet and card.set == "expert"
    }
    assert comets == {"high-elf-protection", "the-light-of-day", "the-horned-ones-due-revised"}


@covers("the-horned-ones-due-revised")
def test_the_revised_due_takes_a_card_space_from_everyone_where_an_event_is():
    table = given("""
        phases = ["summoning"]
        old_world_track = ["the-horned-ones-due-revised"]
        horned-rat = { power = 1, hand = ["doomwheel"] }
        kislev = { event = 1, cards = ["influenza"] }
        tilea = { skaven = 1, cards = ["influenza"] }
    """)
    assert "play doomwheel kislev" not in table.offers("horned-rat")
    assert "play doomwheel tilea" in table.offers("horned-rat")
