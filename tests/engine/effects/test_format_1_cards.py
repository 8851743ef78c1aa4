"""Games that began before a card was corrected keep it as it was, given by name."""

import pytest

from citow.content import builtin
from citow.content.ids import BASE_GODS, GODS
from citow.content.model import EffectSpec
from citow.content.named import effects_of, format_1_effects
from citow.formats.content import changed_content
from tests.engine.given import seated

CORRECTED = {
    "cards": ("hate", "terror", "joyous-surrender", "verminous-horde", "warp-portal"),
    "old_world": ("the-crusade-is-come", "witch-hunters", "the-horned-ones-due-revised"),
}
AS_THEY_WERE = changed_content(
    {
        section: {card: {"effect": format_1_effects()[card]} for card in cards}
        for section, cards in CORRECTED.items()
    }
)
given = seated(GODS, AS_THEY_WERE, cards="morrslieb")
base_game = seated(BASE_GODS, AS_THEY_WERE)


@pytest.mark.parametrize("name", format_1_effects())
def test_every_other_card_is_the_sentences_that_its_named_effects_stand_for(name):
    card = builtin().every_card[name]
    named = card.model_copy(update={"effect": [EffectSpec(**e) for e in format_1_effects()[name]]})

    def meaning(card):
        return [effect.parts | {"choose": effect.choose or 0} for effect in effects_of(card)]

    is_corrected = any(name in cards for cards in CORRECTED.values())
    assert (meaning(named) != meaning(card)) == is_corrected


def test_terror_keeps_opponents_from_summoning_out_but_not_from_moving_by_card():
    table = given("""
        phases = ["summoning"]
        khorne.power = 1
        nurgle = { power = 1, hand = ["virulent-outbreak"] }
        kislev = { khorne.cultist = 1, nurgle.cultist = 1, cards = ["terror"] }
    """).then("khorne: summon cultist empire from kislev")
    assert table.refusal("summon cultist empire from kislev").source == "terror"
    assert table.play("nurgle: play virulent-outbreak empire").empire.nurgle.cultist == 1


def test_hate_adds_a_die_and_pays_two_for_the_marked_figure_alone():
    table = given("""
        phases = ["summoning", "battle"]
        dice = [4]
        khorne = { power = 1, hand = ["hate"] }
        kislev = { nurgle.cultist = 2, tzeentch.cultist = 1 }
    """).then("khorne: play hate kislev", "khorne: choose nurgle cultist kislev")
    assert table.play("khorne: kill nurgle marked cultist").each("vp") == {"khorne": 2}
    assert table.play("khorne: kill nurgle cultist").each("vp") == {}


def test_hates_mark_and_die_end_when_the_figure_leaves_even_if_it_comes_back():
    after = given("""
        phases = ["summoning", "battle"]
        nurgle.power = 2
        [kislev]
        nurgle.cultist = 1
        cards = ["hate"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """).play(
        "nurgle: summon marked cultist empire from kislev",
        "nurgle: summon cultist kislev from empire",
    )
    assert (after.kislev.nurgle.cultist, after.kislev.special) == (1, [])


def test_hate_pays_nothing_when_another_god_kills_the_marked_figure():
    after = given("""
        phases = ["battle"]
        dice = [1, 4]
        [kislev]
        nurgle.cultist = 1
        tzeentch.warrior = 1
        cards = ["hate"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """).play()
    assert (after.figures("kislev"), after.each("vp")) == ({"tzeentch warrior": 1}, {})


def test_festering_fever_takes_hates_lone_die_whichever_card_lies_left():
    table = given("""
        phases = ["battle"]
        [kislev]
        nurgle.cultist = 1
        cards = ["hate", "festering-fever"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """)
    assert table.play().kislev.nurgle.cultist == 1
    assert table.but('kislev.cards = ["festering-fever", "hate"]').play().kislev.nurgle.cultist == 1


def test_joyous_surrender_keeps_a_lesser_enemy_off_the_board_until_the_card_leaves():
    table = given("""
        phases = ["summoning", "battle", "corruption", "end"]
        slaanesh = { power = 2, hand = ["joyous-surrender"] }
        kislev.nurgle = { cultist = 1, warrior = 1, daemon = 1 }
    """).then("slaanesh: play joyous-surrender kislev")
    assert table.offers("slaanesh") == {
        "choose nurgle cultist kislev",
        "choose nurgle warrior kislev",
    }
    after = table.play("slaanesh: choose nurgle cultist kislev")
    assert (after.corruption("kislev"), after.kislev.nurgle.cultist) == ({}, 1)


def test_joyous_surrender_can_take_a_hated_figure_which_ends_the_mark():
    after = given("""
        phases = ["summoning", "battle", "corruption"]
        slaanesh = { power = 2, hand = ["joyous-surrender"] }
        [kislev]
        nurgle.cultist = 1
        peasant = 1
        cards = ["hate"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """).play("slaanesh: play joyous-surrender kislev")
    assert after.kislev.captives == [{"god": "nurgle", "figure": "cultist", "card": 2}]


def test_warp_portal_fetches_one_acolyte_from_any_region_with_a_warpstone():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["warp-portal"] }
        badlands = { tzeentch = { cultist = 2, warrior = 1 }, warpstone = 1 }
        empire.tzeentch.cultist = 1
    """).play("tzeentch: play warp-portal kislev")
    assert after.figures("kislev") == {"tzeentch cultist": 1}
    assert (after.badlands.tzeentch.cultist, after.badlands.warpstone) == (1, 1)


def test_havoc_frees_a_captive_and_lifts_a_mark():
    after = given("""
        phases = ["summoning"]
        tzeentch = { power = 4, hand = ["havoc", "havoc"] }
        [kislev]
        cards = ["joyous-surrender"]
        captives = [{ god = "nurgle", figure = "warrior", card = "joyous-surrender" }]
        [empire]
        nurgle.cultist = 1
        cards = ["hate"]
        special = [{ god = "nurgle", figure = "cultist", target_of = "hate" }]
    """).play("tzeentch: play havoc kislev", "tzeentch: play havoc empire")
    assert (after.figures("kislev"), after.empire.special) == ({"nurgle warrior": 1}, [])


def test_mystical_disregard_may_take_a_free_space_instead_and_frees_a_replaced_cards_captive():
    table = given("""
        phases = ["summoning"]
        tzeentch = { power = 1, hand = ["convocation"], upgrades = ["mystical-disregard"] }
        kislev.cards = ["joyous-surrender"]
        kislev.captives = [{ god = "nurgle", figure = "warrior", card = "joyous-surrender" }]
    """).then("tzeentch: play convocation kislev")
    after = table.play("tzeentch: done")
    assert (len(after.kislev.cards), after.tzeentch.used_upgrades) == (2, [])
    after = table.play("tzeentch: replace joyous-surrender in space 1")
    assert after.figures("kislev") == {"nurgle warrior": 1}


def test_witch_hunters_take_one_token_of_the_leader_from_each_hero_region():
    table = base_game("""
        phases = ["end"]
        old_world_track = ["witch-hunters"]
        khorne.vp = 5
        kislev.khorne.corruption = 1
        empire = { hero = 2, khorne.corruption = 3, slaanesh.corruption = 2 }
        tilea = { hero = 1, khorne.corruption = 1 }
    """)
    after = table.play()
    assert after.corruption("empire") == {"khorne": 2, "slaanesh": 2}
    assert (after.corruption("kislev"), after.corruption("tilea")) == ({"khorne": 1}, {})
    tied = table.but("slaanesh.vp = 5")
    assert tied.offers("nurgle") == {"choose khorne", "choose slaanesh"}
    assert tied.play("nurgle: choose slaanesh").corruption("empire") == {"khorne": 3, "slaanesh": 1}


def test_verminous_horde_adds_two_if_the_rat_outnumbers_each_opponent():
    table = given("""
        phases = ["corruption"]
        [empire]
        horned-rat.cultist = 3
        khorne.warrior = 2
        nurgle.warrior = 2
        cards = ["verminous-horde"]
    """)
    assert table.play().each("vp") == {"horned-rat": 5}
    assert table.but("empire.khorne.warrior = 3").play().each("vp") == {}
    alone = table.but("empire = { horned-rat.cultist = 2, khorne.warrior = 0, nurgle.warrior = 0 }")
    assert alone.play().each("vp") == {}
