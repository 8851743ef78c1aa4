from citow.content.ids import GODS, REGIONS
from tests.engine.given import given, seated


def test_u1_turns_go_round_in_god_order_with_the_rat_last():
    table = seated(GODS)('phases = ["draw", "summoning"]')
    after = table.play(*[f"{god}: summon cultist kislev" for god in (*GODS, "khorne")])
    assert list(after.each("power").values()) == [5, 5, 5, 5, 5]


def test_u2_a_pass_ends_a_gods_phase_and_the_last_god_with_power_goes_on_alone():
    after = given("""
        phases = ["summoning"]
        khorne.power = 5
        nurgle.power = 2
    """).play("khorne: pass", "nurgle: summon cultist tilea", "nurgle: summon cultist tilea")
    assert (after.each("power"), after.decision) == ({}, None)


def test_u2_a_god_without_power_cannot_even_play_a_free_card():
    after = given("""
        phases = ["summoning"]
        khorne.hand = ["blood-frenzy"]
        nurgle.upgrades = ["lepers"]
    """).play()
    assert after.decision is None


def test_u2_a_god_that_can_only_pass_is_not_asked():
    after = given("""
        phases = ["summoning"]
        khorne.power = 1
        kislev = { khorne.cultist = 4, cards = ["temporal-stasis"] }
        empire.cards = ["temporal-stasis"]
        troll-country.cards = ["temporal-stasis"]
    """).play()
    assert (after.khorne.power, after.decision) == (0, None)


def test_u3_a_figure_costs_the_same_from_reserve_as_from_another_region():
    table = given("""
        phases = ["summoning"]
        khorne.power = 7
        kislev.khorne.warrior = 1
    """)
    assert table.play("khorne: summon warrior empire").khorne.power == 5
    moved = table.play("khorne: summon warrior empire from kislev")
    assert (moved.khorne.power, moved.figures("kislev")) == (5, {})


def test_u3_figures_are_limited():
    moves = given("""
        phases = ["summoning"]
        khorne.power = 1
        kislev.khorne.cultist = 4
    """).offers("khorne")
    assert moves == {
        "summon cultist troll-country from kislev",
        "summon cultist empire from kislev",
        "pass",
    }


def test_u4_a_god_with_no_figure_on_the_board_may_start_anywhere():
    moves = given("""
        phases = ["summoning"]
        khorne.power = 1
    """).offers("khorne")
    assert moves == {"pass", *[f"summon cultist {region}" for region in REGIONS]}


def test_u4_a_lone_figure_may_step_next_door_and_no_further_and_a_card_gives_no_reach():
    moves = given("""
        phases = ["summoning"]
        khorne.power = 1
        norsca.khorne.cultist = 1
        tilea.cards = ["battle-cry"]
    """).offers("khorne")
    assert moves == {
        "summon cultist norsca",
        "summon cultist troll-country",
        "summon cultist troll-country from norsca",
        "pass",
    }


def test_u4_a_moved_figure_may_cross_the_map_to_its_gods_other_figures():
    moves = given("""
        phases = ["summoning"]
        khorne.power = 1
        norsca.khorne.cultist = 1
        badlands.khorne.warrior = 1
    """).offers("khorne")
    assert "summon cultist border-princes from norsca" in moves


def test_u5_a_card_is_paid_for_and_takes_the_leftmost_free_space_of_any_unruined_region():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 3, hand = ["reborn-in-blood"] }
        norsca = { ruined = true, khorne.cultist = 1 }
        kislev.cards = ["dazzle", "influenza"]
        tilea = { cards = ["the-persistence-of-change"], card_spaces = [2] }
    """)
    places = {move.split()[-1] for move in table.offers("khorne") if move.startswith("play")}
    assert places == set(REGIONS) - {"norsca", "kislev"}
    after = table.play("khorne: play reborn-in-blood tilea")
    assert after.tilea.cards == ["reborn-in-blood", "the-persistence-of-change"]
    assert (after.khorne.power, after.khorne.hand) == (1, [])


def test_c1_an_effect_is_compulsory_even_against_its_owner_and_a_card_may_be_played_in_vain():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 1, hand = ["all-things-decay"] }
        kislev.nurgle.corruption = 1
    """)
    assert table.play("nurgle: play all-things-decay kislev").corruption("kislev") == {}
    assert table.play("nurgle: play all-things-decay tilea").tilea.cards == ["all-things-decay"]


def test_c4_copies_of_a_cancelling_card_do_not_cancel_each_other():
    after = seated(GODS)("""
        phases = ["summoning"]
        horned-rat = { power = 1, hand = ["grey-seer"], upgrades = ["council-of-thirteen"] }
        kislev.cards = ["changer-of-ways", "changer-of-ways"]
    """).play("horned-rat: play grey-seer kislev")
    assert after.kislev.skaven == 0


def test_c5_a_controlled_figure_gives_reach_to_its_controller_and_not_to_its_owner():
    table = given("""
        phases = ["summoning"]
        nurgle.power = 1
        slaanesh.power = 1
        [norsca]
        nurgle.cultist = 1
        cards = ["soporific-musk"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "soporific-musk" }]
    """)
    assert "summon cultist tilea" in table.offers("nurgle")
    assert table.then("nurgle: pass").refusal("summon cultist tilea").kind == "out-of-reach"
