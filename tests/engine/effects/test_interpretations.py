"""Our rulings, from the catalogue `interpretations.toml`, that concern no single card."""

import pytest

from citow.content.ids import GODS
from tests.engine.given import seated

given = seated(GODS, old_world="mixed")
morrslieb = seated(GODS, cards="morrslieb")


@pytest.mark.parametrize(
    ("god", "dice"), [("khorne", [6, 4, 4, 4, 4, 1, 1]), ("horned-rat", [1, 1, 6, 6, 4, 4, 4])]
)
def test_with_hits_for_every_target_a_god_frees_its_own_figure_rather_than_kill_it(god, dice):
    after = given(f"""
        phases = ["battle"]
        dice = {dice}
        slaanesh.upgrades = ["keeper-of-secrets"]
        kislev = {{ slaanesh.daemon = 1, {god} = {{ cultist = 1, daemon = 1 }} }}
    """).play()
    assert after.figures("kislev") == {f"{god} cultist": 1, f"{god} daemon": 1}


def test_a_thrall_freed_in_mid_battle_rolls_if_its_owner_has_yet_to():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 4, 4, 4, 1, 1]
        slaanesh.upgrades = ["keeper-of-secrets"]
        kislev = { slaanesh.daemon = 1, khorne.daemon = 1, nurgle.warrior = 1, peasant = 1 }
    """).play("khorne: kill slaanesh daemon")
    assert after.each("peasants") == {"nurgle": 1}


def test_slaanesh_deals_the_parting_hit_of_a_plaguebearer_that_he_controls():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 1, 1, 1]
        nurgle.upgrades = ["plaguebearers"]
        slaanesh.upgrades = ["keeper-of-secrets"]
        kislev = { slaanesh.daemon = 1, khorne = { cultist = 1, warrior = 1 }, nurgle.warrior = 1 }
    """).play("slaanesh: choose nurgle warrior kislev", "slaanesh: kill khorne warrior")
    assert after.figures("kislev") == {"khorne cultist": 1, "slaanesh daemon": 1}


def test_slaanesh_moves_a_controlled_leper_free_to_where_nurgle_has_no_figure():
    after = given("""
        phases = ["summoning"]
        nurgle.upgrades = ["lepers"]
        slaanesh.power = 2
        [kislev]
        nurgle.cultist = 1
        cards = ["soporific-musk"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "soporific-musk" }]
    """).play("slaanesh: summon controlled cultist empire from kislev")
    assert after.slaanesh.power == 2


def test_a_rat_ogre_does_not_guard_a_clan_rat_that_slaanesh_controls():
    after = given("""
        phases = ["battle"]
        dice = [4, 1, 1]
        horned-rat.upgrades = ["rat-ogres"]
        [kislev]
        khorne.warrior = 1
        horned-rat = { cultist = 2, warrior = 1 }
        cards = ["soporific-musk"]
        special = [{ god = "horned-rat", figure = "cultist", target_of = "soporific-musk" }]
    """).play()
    assert (after.kislev.horned_rat.cultist, after.kislev.special) == (1, [])


def test_doomwheel_and_then_the_warrens_roll_again_in_an_extra_battle():
    after = given("""
        phases = ["battle"]
        dice = [1, 1, 4, 1, 1, 6, 4]
        old_world_track = ["the-warrens-erupt"]
        [kislev]
        skaven = 1
        horned-rat.cultist = 1
        nurgle.cultist = 4
        cards = ["doomwheel", "reborn-in-blood"]
    """).play()
    assert (after.kislev.nurgle.cultist, after.kislev.horned_rat.kills) == (1, 0)


def test_a_plaguebearer_killed_by_the_warrens_deals_no_parting_hit():
    after = given("""
        phases = ["battle"]
        dice = [4]
        old_world_track = ["the-warrens-erupt"]
        nurgle.upgrades = ["plaguebearers"]
        kislev = { skaven = 1, horned-rat.cultist = 1, nurgle.warrior = 1 }
    """).play()
    assert after.figures("kislev") == {"horned-rat cultist": 1}


def test_a_second_hate_must_mark_another_figure():
    after = morrslieb("""
        phases = ["summoning"]
        khorne = { power = 2, hand = ["hate", "hate"] }
        kislev.nurgle = { cultist = 1, warrior = 1 }
    """).play(
        "khorne: play hate kislev",
        "khorne: choose nurgle warrior kislev",
        "khorne: play hate kislev",
    )
    marks = {one["figure"]: one["target_of"] for one in after.kislev.special}
    assert marks == {"warrior": 1, "cultist": 2}


def test_a_cancelled_skulltaker_keeps_its_dead_but_neither_counts_them_nor_takes_more():
    after = morrslieb("""
        phases = ["battle", "corruption"]
        dice = [4]
        [norsca]
        tzeentch.warrior = 1
        nurgle.cultist = 1
        cards = ["skulltaker", "havoc"]
        captives = [
            { god = "nurgle", figure = "warrior", card = "skulltaker" },
            { god = "nurgle", figure = "warrior", card = "skulltaker" },
        ]
    """).play()
    assert (len(after.norsca.captives), after.each("vp")) == (2, {"tzeentch": 1})


def test_fall_from_grace_swaps_no_hero_in_a_ruin():
    after = morrslieb("""
        phases = ["end"]
        slaanesh.upgrades = ["fall-from-grace"]
        kislev = { ruined = true, hero = 1, slaanesh.cultist = 1 }
    """).play()
    assert (after.kislev.hero, after.figures("kislev")) == (1, {})


def test_two_cards_fill_a_region_even_if_one_lies_in_the_third_space():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 1, hand = ["blood-frenzy"] }
        horned-rat.upgrades = ["council-of-thirteen"]
        kislev = { cards = ["influenza", "grey-seer"], card_spaces = [2, 3] }
    """)
    assert table.refusal("play blood-frenzy kislev").kind == "spaces-full"


def test_a_pair_of_ruins_cannot_be_chosen_over_a_pair_that_can_take_tokens():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["dwarf-trollslayers"]
        norsca.ruined = true
        kislev.ruined = true
    """).play()
    assert after.tokens("hero") == {"troll-country": 1, "empire": 1}
