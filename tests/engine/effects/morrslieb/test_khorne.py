from citow.content.ids import GODS
from tests.engine.given import covers, seated

given = seated(GODS, cards="morrslieb")


@covers("bloodbath")
def test_bloodbath_places_one_corruption_for_each_figure_killed_but_at_most_two():
    table = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4]
        kislev = { khorne.daemon = 1, nurgle.cultist = 3, peasant = 1, cards = ["bloodbath"] }
    """)
    assert table.play().corruption("kislev") == {"khorne": 2}
    assert table.but("kislev.nurgle.cultist = 1").play().corruption("kislev") == {"khorne": 1}


@covers("terror")
def test_terror_takes_enemy_cultists_out_of_domination_but_no_other_figure():
    table = given("""
        phases = ["corruption"]
        [norsca]
        khorne.cultist = 2
        nurgle = { cultist = 3, warrior = 1 }
        cards = ["terror"]
    """)
    assert table.play().each("vp") == {"khorne": 1}
    assert table.but("norsca.nurgle.warrior = 3").play().each("vp") == {"nurgle": 1}


HATED = given("""
    phases = ["summoning", "battle"]
    khorne = { power = 1, hand = ["hate"] }
    kislev.nurgle = { cultist = 1, warrior = 1 }
""")
MARK = ("khorne: play hate kislev", "khorne: choose nurgle cultist kislev")


@covers("hate")
def test_a_hated_figure_cannot_be_summoned_away_though_its_fellows_can():
    table = HATED.but("nurgle.power = 1").then(*MARK)
    assert table.refusal("summon marked cultist empire from kislev").source == "hate"
    assert "summon warrior empire from kislev" in table.offers("nurgle")


@covers("hate")
def test_no_card_or_upgrade_moves_a_hated_figure():
    table = HATED.but("""
        nurgle = { power = 1, hand = ["virulent-outbreak"], upgrades = ["cavalcade-of-decay"] }
        tzeentch = { power = 1, hand = ["warp-portal", "glean"] }
    """).then(*MARK, "nurgle: play virulent-outbreak empire", "tzeentch: play warp-portal kislev")
    after = table.play(
        "tzeentch: discard glean", "tzeentch: choose tilea", "nurgle: pass", "tzeentch: pass"
    )
    assert (after.figures("kislev"), after.tilea.nurgle.warrior) == ({"nurgle cultist": 1}, 1)


def test_a_hated_figure_can_be_killed():
    table = HATED.but("dice = [4, 1, 1]").but("kislev.khorne.warrior = 1")
    after = table.play(*MARK, "khorne: kill nurgle marked cultist")
    assert after.kislev.nurgle.cultist == 0


@covers("rampage")
def test_rampage_makes_everyone_fight_at_once_and_then_the_next_god_takes_its_turn():
    table = given("""
        phases = ["summoning"]
        dice = [4, 1, 4]
        khorne = { power = 2, hand = ["rampage"] }
        nurgle.power = 1
        kislev = { khorne.warrior = 1, nurgle.warrior = 1 }
    """).then("khorne: play rampage kislev")
    assert (table.play().figures("kislev"), table.play().each("counters")) == ({}, {"khorne": 1})
    assert "pass" in table.offers("nurgle")


@covers("rampage")
def test_rampages_earn_one_counter_in_a_region_and_the_battle_phase_another():
    after = given("""
        phases = ["summoning", "battle"]
        dice = [4, 1, 4, 1, 4, 1]
        khorne = { power = 2, hand = ["rampage", "rampage"] }
        kislev = { khorne.warrior = 1, nurgle.cultist = 3 }
    """).play("khorne: play rampage kislev", "khorne: play rampage kislev")
    assert (after.kislev.nurgle.cultist, after.khorne.counters) == (0, 2)


@covers("rampage")
def test_rampage_fires_what_belongs_to_any_battle_but_not_what_belongs_to_the_battle_phase():
    table = given("""
        phases = ["summoning"]
        dice = [4, 1]
        options.old_world = "mixed"
        old_world_track = ["the-warrens-erupt"]
        khorne = { power = 1, hand = ["rampage"] }
        kislev = { khorne.warrior = 1, horned-rat.cultist = 2, skaven = 1, cards = ["doomwheel"] }
    """)
    assert table.play("khorne: play rampage kislev").kislev.horned_rat.cultist == 1
    bloodbath = table.but('kislev.cards = ["bloodbath"]')
    assert bloodbath.play("khorne: play rampage kislev").corruption("kislev") == {"khorne": 1}


@covers("skulltaker")
def test_skulltaker_counts_one_for_each_figure_killed_by_anyone_khornes_own_included():
    table = given("""
        phases = ["battle", "corruption"]
        dice = [4, 1, 4]
        tilea = { khorne.warrior = 1, nurgle.warrior = 1, cards = ["skulltaker"] }
    """)
    after = table.play()
    assert (after.figures("tilea"), after.each("vp")) == ({}, {"khorne": 2})
    assert [one["god"] for one in after.tilea.captives] == ["khorne", "nurgle"]


@covers("skulltaker")
def test_a_second_skulltaker_adds_only_its_cost():
    table = given("""
        phases = ["battle", "corruption"]
        dice = [4, 1]
        kislev = { khorne.warrior = 1, nurgle.cultist = 1, cards = ["skulltaker", "skulltaker"] }
    """)
    assert table.play().each("vp") == {"khorne": 3}
    assert table.but("kislev.nurgle.cultist = 5").play().each("vp") == {}


@covers("skulltaker")
def test_a_figure_on_skulltaker_cannot_be_summoned_until_the_end_phase_has_returned_it():
    table = given("""
        phases = ["summoning", "battle", "corruption", "end", "old-world", "draw", "summoning"]
        dice = [4, 4, 1, 1, 1]
        old_world_deck = ["plunged-into-chaos"]
        khorne = { power = 1, hand = ["rampage"] }
        tzeentch.power = 3
        kislev = { khorne.warrior = 1, tzeentch.daemon = 1, cards = ["skulltaker"] }
    """).then("khorne: play rampage kislev")
    assert table.refusal("summon daemon empire").kind == "not-in-reserve"
    next_round = table.then(
        "tzeentch: pass", "khorne: upgrade crimson-tide", "khorne: pass", "nurgle: pass"
    )
    assert "summon daemon empire" in next_round.offers("tzeentch")


@covers("lambs-to-the-slaughter")
def test_lambs_to_the_slaughter_drags_up_to_two_adjacent_cultists_of_different_owners():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 2, hand = ["lambs-to-the-slaughter"] }
        kislev.khorne.cultist = 1
        empire = { nurgle = { cultist = 2, warrior = 1 }, slaanesh.cultist = 1 }
        troll-country.tzeentch.cultist = 1
        norsca.horned-rat.cultist = 1
    """)
    assert table.play("khorne: play lambs-to-the-slaughter bretonnia").figures("bretonnia") == {}
    table = table.then(
        "khorne: play lambs-to-the-slaughter kislev", "khorne: choose nurgle cultist empire"
    )
    assert table.offers("khorne") == {
        "choose tzeentch cultist troll-country",
        "choose slaanesh cultist empire",
        "done",
    }
    after = table.play("khorne: choose slaanesh cultist empire")
    assert after.figures("empire") == {"nurgle cultist": 1, "nurgle warrior": 1}


@covers("lure-of-battle")
def test_lure_of_battle_drags_one_lesser_figure_of_each_opponent_from_anywhere():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 4, hand = ["lure-of-battle"] }
        kislev.khorne.cultist = 1
        badlands = { nurgle = { warrior = 2, daemon = 1 }, tzeentch.cultist = 1 }
        tilea = { slaanesh.cultist = 1, horned-rat.warrior = 1 }
    """)
    assert table.play("khorne: play lure-of-battle empire").figures("empire") == {}
    table = table.then("khorne: play lure-of-battle kislev")
    assert not {"done", "choose nurgle daemon badlands"} & table.offers("khorne")
    after = table.play(
        "khorne: choose nurgle warrior badlands",
        "khorne: choose slaanesh cultist tilea",
        "khorne: choose tzeentch cultist badlands",
    )
    assert after.figures("badlands") == {"nurgle warrior": 1, "nurgle daemon": 1}
    assert (after.figures("tilea"), len(after.figures("kislev"))) == ({}, 5)


@covers("morrslieb/bloodsworn")
def test_a_paid_bloodsworn_may_bring_a_second_once_a_round():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 2, upgrades = ["bloodsworn"] }
    """).then("khorne: summon cultist kislev")
    after = table.play("khorne: choose kislev", "khorne: summon cultist empire")
    assert (after.kislev.khorne.cultist, after.empire.khorne.cultist) == (2, 1)
    after = table.play("khorne: done", "khorne: summon cultist empire", "khorne: choose empire")
    assert (after.kislev.khorne.cultist, after.empire.khorne.cultist) == (1, 2)


@covers("morrslieb/bloodletters")
def test_upgraded_bloodletters_pay_two_for_each_figure_killed_where_one_stands():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 1, 1, 1]
        khorne.upgrades = ["bloodletters"]
        kislev = { khorne = { warrior = 1, daemon = 1 }, nurgle.cultist = 2, peasant = 1 }
    """)
    assert after.play().each("vp") == {"khorne": 4}
    assert after.but("dice = [4, 4, 4, 1]\nkislev.khorne.warrior = 0").play().each("vp") == {}


@covers("morrslieb/bloodthirster")
def test_the_upgraded_bloodthirster_rolls_six_dice():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4, 4, 4]
        khorne.upgrades = ["bloodthirster"]
        kislev = { khorne.daemon = 1, peasant = 7 }
    """).play()
    assert after.khorne.peasants == 6


@covers("morrslieb/crimson-tide")
def test_crimson_tide_pays_two_more_for_dominating_where_khorne_killed_a_figure():
    table = given("""
        phases = ["battle", "corruption"]
        dice = [4, 1]
        khorne.upgrades = ["crimson-tide"]
        norsca = { khorne = { cultist = 1, warrior = 1 }, nurgle.cultist = 1, peasant = 1 }
    """)
    assert table.play("khorne: kill nurgle cultist").each("vp") == {"khorne": 3}
    assert table.play("khorne: kill peasant").each("vp") == {"khorne": 1}


@covers("morrslieb/vengeance")
def test_vengeance_may_add_a_bloodletter_beside_a_bloodsworn_in_time_to_fight():
    table = given("""
        phases = ["battle"]
        dice = [4, 1]
        khorne.upgrades = ["vengeance"]
        kislev = { khorne.cultist = 1, nurgle.cultist = 1 }
        empire.khorne.warrior = 1
    """)
    assert table.offers("khorne") == {"choose kislev", "done"}
    after = table.play("khorne: choose kislev")
    assert after.figures("kislev") == {"khorne cultist": 1, "khorne warrior": 1}
    assert table.but("dice = []\nempire.khorne.warrior = 6").play().kislev.khorne.warrior == 0
