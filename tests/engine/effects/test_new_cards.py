"""The cards of examples/new-cards.toml, and house rules. Nurgle starts with the lowest Threat."""

from pathlib import Path

from citow import Game
from citow.content import builtin
from citow.content.ids import BASE_GODS, REGIONS
from citow.content.model import EffectSpec
from citow.formats.content import content_from_text, load_content
from tests.engine.given import seated

NEW_CARDS = load_content(Path(__file__).parents[3] / "examples" / "new-cards.toml")
given = seated(BASE_GODS, NEW_CARDS)


def holding(god, card, table="", power=1):
    return given(f"phases = ['summoning']\n{god} = {{ power = {power}, hand = ['{card}'] }}").but(
        table
    )


def test_most_built_in_cards_are_wholly_composed():
    cards = builtin().every_card.values()
    composed = [card for card in cards if not any(isinstance(e, EffectSpec) for e in card.effect)]
    assert len(composed) >= 0.85 * len(cards)


def test_vp_for_each_enemy_cultist_up_to_a_limit():
    table = holding("khorne", "harvest-of-souls", "kislev.nurgle = { cultist = 2, warrior = 1 }")
    play = "khorne: play harvest-of-souls kislev"
    assert table.but("kislev.khorne.cultist = 1").play(play).each("vp") == {"khorne": 2}
    assert table.but("kislev.slaanesh.cultist = 2").play(play).each("vp") == {"khorne": 3}


def test_a_hero_is_removed_at_a_price_only_if_one_is_there():
    table = holding("khorne", "ambush", "kislev.hero = 2", power=3)
    after = table.play("khorne: play ambush kislev")
    assert (after.kislev.hero, after.khorne.power) == (1, 1)
    assert table.play("khorne: play ambush tilea").khorne.power == 2


def test_an_early_die_for_each_corruption_token_up_to_a_limit():
    table = given("""
        phases = ["battle"]
        dice = [1, 4]
        kislev = { nurgle.corruption = 2, khorne.warrior = 1, cards = ["foul-winds"] }
    """)
    assert table.play().figures("kislev") == {}
    capped = table.but("dice = [1, 1, 1, 1]").but("kislev.nurgle.corruption = 6")
    assert capped.play().figures("kislev") == {"khorne warrior": 1}


def test_more_attack_while_outnumbering_each_opponent():
    table = given("""
        phases = ["battle"]
        dice = [1, 1, 4]
        [kislev]
        khorne = { warrior = 1, cultist = 1 }
        nurgle.cultist = 1
        cards = ["weight-of-numbers"]
    """)
    assert table.play().kislev.nurgle.cultist == 0
    even = table.but("dice = [1, 1]").but("kislev.nurgle.cultist = 2")
    assert even.play().kislev.nurgle.cultist == 2


def test_opponents_who_are_present_discard_when_its_owner_dominates():
    table = given("""
        phases = ["corruption"]
        khorne.hand = ["battle-cry", "blood-frenzy"]
        nurgle.hand = ["influenza"]
        norsca = { slaanesh.cultist = 1, khorne.warrior = 1, cards = ["tithe"] }
    """)
    after = table.play("khorne: discard battle-cry")
    assert (after.khorne.hand, after.nurgle.hand) == (["blood-frenzy"], ["influenza"])
    assert len(table.but("norsca.khorne.warrior = 3").play().khorne.hand) == 2


def test_a_counter_if_its_region_is_ruined():
    table = given("""
        phases = ["corruption"]
        norsca = { khorne = { cultist = 1, corruption = 11 }, cards = ["last-rites"] }
    """)
    assert table.play().each("counters") == {"nurgle": 1}
    assert table.but("norsca.khorne.corruption = 10").play().each("counters") == {}


def test_opponents_cannot_play_magic_cards_there():
    table = given("""
        phases = ["summoning"]
        nurgle = { power = 1, hand = ["plague-aura", "influenza"] }
        kislev.cards = ["brass-collar"]
    """)
    refusal = table.refusal("play plague-aura kislev")
    assert (refusal.kind, refusal.source) == ("cannot-play", "brass-collar")
    assert {"play influenza kislev", "play plague-aura tilea"} <= table.offers("nurgle")


def test_one_of_two_options_is_chosen():
    table = holding("tzeentch", "forked-path", "empire.tzeentch.cultist = 1")
    table = table.then("tzeentch: play forked-path kislev")
    assert table.offers("tzeentch") == {"choose option 1", "choose option 2"}
    drawn, moved = (table.play(f"tzeentch: choose option {number}") for number in (1, 2))
    assert (len(drawn.tzeentch.hand), drawn.figures("kislev")) == (2, {})
    assert (len(moved.tzeentch.hand), moved.figures("kislev")) == (0, {"tzeentch cultist": 1})


def test_corruption_follows_only_if_a_figure_is_given_up():
    table = holding("nurgle", "willing-offering", "norsca.nurgle.warrior = 1")
    asked = table.then("nurgle: play willing-offering norsca")
    after = asked.play("nurgle: remove warrior")
    assert (after.figures("norsca"), after.corruption("norsca")) == ({}, {"nurgle": 2})
    assert asked.play("nurgle: done").corruption("norsca") == {}
    assert table.play("nurgle: play willing-offering tilea").corruption("tilea") == {}


def test_a_region_pays_more_and_counts_as_populous():
    after = given("""
        phases = ["corruption"]
        norsca = { nurgle.cultist = 2, cards = ["boom-town"] }
    """).play()
    assert (after.each("vp"), after.each("counters")) == ({"nurgle": 3}, {"nurgle": 1})


def test_power_whenever_an_opponent_summons_there():
    table = given("""
        phases = ["summoning"]
        khorne.power = 1
        kislev.cards = ["toll"]
    """)
    assert table.play("khorne: summon cultist tilea").each("power") == {}
    paid = table.then("khorne: summon cultist kislev")
    assert paid.play().each("power") == {"slaanesh": 1}
    assert paid.play("slaanesh: summon cultist kislev").each("power") == {}


def test_a_die_decides_a_kill():
    table = holding("tzeentch", "wild-bolt", "kislev.nurgle = { cultist = 1, warrior = 1 }")
    play = "tzeentch: play wild-bolt kislev"
    assert table.but("dice = [3]").play(play).kislev.nurgle.cultist == 1
    assert table.but("dice = [4]").play(play).figures("kislev") == {"nurgle warrior": 1}
    assert table.but("dice = [6]").play(play).kislev.nurgle.cultist == 0


def test_a_cheaper_daemon_for_the_god_with_the_fewest_vp():
    table = given("""
        phases = ["summoning"]
        khorne = { power = 3, upgrades = ["desperate-pact"] }
    """)
    assert table.play("khorne: summon daemon kislev").khorne.power == 1
    assert table.play("khorne: summon warrior kislev").khorne.power == 1
    assert table.but("khorne.vp = 1").play("khorne: summon daemon kislev").khorne.power == 0


def test_a_card_for_each_warrior_killed():
    after = given("""
        phases = ["battle"]
        dice = [4, 4, 1]
        nurgle.upgrades = ["dying-words"]
        kislev = { khorne.warrior = 1, nurgle = { warrior = 1, cultist = 1 } }
    """).play()
    assert (after.kislev.nurgle.cultist, len(after.nurgle.hand)) == (0, 1)


def test_corruption_once_a_round_for_a_dear_card():
    after = given("""
        phases = ["summoning"]
        [tzeentch]
        power = 5
        hand = ["temporal-stasis", "dazzle", "dazzle"]
        upgrades = ["lingering-spell"]
    """).play(
        "tzeentch: play temporal-stasis norsca",
        "tzeentch: play dazzle kislev",
        "tzeentch: play dazzle tilea",
    )
    assert [after.corruption(at) for at in ("norsca", "kislev", "tilea")] == [
        {},
        {"tzeentch": 1},
        {},
    ]


def test_more_defence_beside_a_noble():
    table = given("""
        phases = ["battle"]
        dice = [4, 1]
        slaanesh.upgrades = ["patrons"]
        kislev = { khorne.warrior = 1, slaanesh.cultist = 1 }
    """)
    assert table.play().kislev.slaanesh.cultist == 0
    assert table.but("kislev.noble = 1").play().kislev.slaanesh.cultist == 1


def test_the_leader_returns_a_warrior_and_the_lowest_threat_breaks_a_tie():
    table = given("""
        phases = ["old-world"]
        old_world_deck = ["envy-of-the-gods"]
        khorne.vp = 5
        kislev = { khorne.warrior = 1, slaanesh.warrior = 1 }
        tilea.khorne = { warrior = 1, cultist = 1 }
    """)
    assert table.offers("khorne") == {"choose khorne warrior kislev", "choose khorne warrior tilea"}
    after = table.but("slaanesh.vp = 5").play("nurgle: choose slaanesh")
    assert after.figures("kislev") == {"khorne warrior": 1}


def test_a_peasant_in_each_region_without_a_figure():
    after = given("""
        phases = ["old-world"]
        old_world_deck = ["resettlement"]
        kislev.khorne.warrior = 1
        norsca.ruined = true
    """).play()
    assert after.tokens("peasant") == {at: 1 for at in REGIONS if at not in ("kislev", "norsca")}


def test_dearer_summons_where_a_hero_is():
    table = given("""
        phases = ["summoning"]
        old_world_track = ["watchful-heroes"]
        khorne.power = 3
        kislev.hero = 1
    """)
    assert table.play("khorne: summon cultist kislev").khorne.power == 1
    assert table.play("khorne: summon cultist tilea").khorne.power == 2


def test_vp_for_each_warpstone_region_and_then_no_events():
    after = given("""
        phases = ["end"]
        old_world_track = ["green-dawn"]
        kislev = { warpstone = 2, event = 2, khorne.warrior = 2, nurgle.cultist = 1 }
        tilea = { warpstone = 1, khorne.cultist = 1 }
        empire = { event = 1, slaanesh.cultist = 1 }
    """).play()
    assert (after.each("vp"), after.tokens("event")) == ({"khorne": 2, "nurgle": 1}, {})


def test_cards_that_pay_for_summons_give_only_twelve_power_a_round():
    content = content_from_text(
        "upgrades.base.bloodsworn.effect = { when = 'summons', do = 'gain-power' }"
    )
    table = seated(BASE_GODS, content)("""
        phases = ["summoning"]
        khorne = { power = 1, upgrades = ["bloodsworn"] }
        kislev.khorne.cultist = 1
    """)
    there = "khorne: summon cultist empire from kislev"
    table = table.then(*[there, "khorne: summon cultist kislev from empire"] * 6)
    assert (table.play().khorne.power, table.play(there).khorne.power) == (1, 0)


def test_no_reduction_makes_a_summon_free():
    content = content_from_text(
        "upgrades.base.bloodsworn.effect = { do = 'lower', number = 'summon-cost', amount = 5 }"
    )
    table = seated(BASE_GODS, content)("""
        phases = ["summoning"]
        khorne = { power = 3, upgrades = ["bloodsworn"] }
    """)
    assert table.play("khorne: summon daemon kislev").khorne.power == 2


HOUSE_RULES = content_from_text("""
    board.winning_vp = 30
    [gods.khorne]
    starting_vp = 7
    starting_upgrades = ["Power of Blood", "vengeance"]
    second_counter = { name = "counter-for-token-region", token = "noble" }
""")


def test_a_god_starts_with_its_vp_and_those_of_its_upgrades_that_are_at_the_table():
    for cards, upgrades in {"base": ["power-of-blood"], "morrslieb": ["vengeance"]}.items():
        game = Game.new(BASE_GODS, seed=1, content=HOUSE_RULES, cards=cards)
        khorne = game.view(None)["gods"]["khorne"]
        assert (khorne["vp"], khorne["upgrades"]) == (7, upgrades)


def test_a_second_dial_condition_earns_counters_beside_the_first():
    after = seated(BASE_GODS, HOUSE_RULES)("""
        phases = ["battle", "corruption"]
        dice = [4, 1]
        norsca = { khorne.cultist = 2, noble = 1 }
        kislev = { khorne.warrior = 1, nurgle.cultist = 1 }
    """).play()
    assert after.each("counters") == {"khorne": 2}


def test_the_game_ends_at_the_vp_that_the_set_names():
    table = seated(BASE_GODS, HOUSE_RULES)("phases = ['end']")
    assert table.but("nurgle.vp = 29").play().result is None
    after = table.but("nurgle.vp = 30").play()
    assert after.result.reason == "vp"
    assert "30 VP" in after.log[-1]
