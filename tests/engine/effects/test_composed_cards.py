"""Parts in combinations that no built-in card has. The engine must do what the text says."""

import tomllib

import pytest

from citow import Game
from citow.content import builtin
from citow.content.ids import BASE_GODS
from citow.formats.content import content_from_text
from citow.formats.content.effects import check_effects
from citow.formats.content.overlay import overlaid
from citow.formats.mistakes import Mistake
from citow.formats.names import names_in
from citow.text import Speaker
from tests.engine.given import seated

PLAY = "khorne: play mine kislev"


def with_card(effect):
    """Only the card is checked, which is much quicker than checking every deck."""
    changes = tomllib.loads(f"""
        [cards.mine]
        new = true
        title.en = "Mine"
        god = "khorne"
        cost = 0
        effect = {effect}
    """)
    content = overlaid(builtin(), changes)
    check_effects(content.cards["mine"], names_in(builtin()), ("cards", "mine", "effect"))
    return content


def holding(effect, table=""):
    start = "phases = ['summoning']\nkhorne = { power = 1, hand = ['mine'] }"
    return seated(BASE_GODS, with_card(effect))(start).but(table)


@pytest.mark.parametrize("number", ["power", "vp"])
def test_only_who_can_pay_a_price_is_offered_what_it_buys(number):
    table = holding(
        f"{{ when = 'played', may = true, do = 'lose-{number}', amount = 2,"
        " then = { do = 'gain-counters' } }"
    )
    assert table.but(f"khorne.{number} = 1").play(PLAY).each("counters") == {}
    after = table.but(f"khorne.{number} = 2").play(PLAY, "khorne: choose kislev")
    assert (after.each("counters"), after.each(number)) == ({"khorne": 1}, {})


def test_nothing_follows_a_loss_of_nothing():
    table = holding("{ when = 'played', do = 'lose-vp', then = { do = 'gain-counters' } }")
    assert table.play(PLAY).each("counters") == {}
    assert table.but("khorne.vp = 1").play(PLAY).each("counters") == {"khorne": 1}


def test_nothing_follows_corruption_that_is_banned():
    place = "{ when = 'played', do = 'place-corruption', then = { do = 'gain-vp' } }"
    assert holding(place).play(PLAY).each("vp") == {"khorne": 1}
    banned = holding(f"[{place}, {{ do = 'ban', what = 'corruption' }}]")
    assert banned.play(PLAY).each("vp") == {}


REMOVALS = pytest.mark.parametrize(
    ("removal", "pick"),
    [
        ("do = 'remove-tokens', tokens = ['hero']", "khorne: choose hero kislev"),
        ("do = 'remove-corruption'", "khorne: choose khorne corruption kislev"),
    ],
)
THREE_OF_EACH = "kislev = { hero = 3, khorne.corruption = 3 }"


@REMOVALS
def test_up_to_two_can_be_one(removal, pick):
    table = holding(f"{{ when = 'played', {removal}, amount = 2, may = true }}", THREE_OF_EACH)
    kislev = table.play(PLAY, pick, "khorne: done").kislev
    assert kislev.hero + kislev.khorne.corruption == 5


@REMOVALS
def test_each_time_you_do_is_each_token(removal, pick):
    effect = f"{{ when = 'played', {removal}, amount = 2, then = {{ do = 'gain-vp' }} }}"
    assert holding(effect, THREE_OF_EACH).play(PLAY).each("vp") == {"khorne": 2}


@pytest.mark.parametrize(
    ("deed", "answers"),
    [
        ("do = 'kill', where = 'named', regions = ['tilea']", []),
        ("do = 'move-figures', whose = 'enemy', where = 'anywhere', to = 'adjacent'", ["estalia"]),
    ],
)
def test_once_a_round_is_once_even_if_it_acts_elsewhere(deed, answers):
    table = holding(
        f"{{ when = 'summons', once = 'round', {deed} }}",
        "khorne.power = 2\ntilea.nurgle.cultist = 2",
    )
    summon = "khorne: summon cultist kislev"
    after = table.play(PLAY, summon, *[f"khorne: choose {one}" for one in answers], summon)
    assert after.figures("tilea") == {"nurgle cultist": 1}


@pytest.mark.parametrize(
    ("when", "deed"),
    [
        ("summons", "khorne: summon cultist kislev"),
        ("plays", "khorne: play blood-frenzy kislev"),
        ("kills", "khorne: pass"),
    ],
)
def test_sentences_on_one_deed_resolve_in_their_order(when, deed):
    offer = f"{{ when = '{when}', do = 'gain-vp', may = true }}"
    reward = f"{{ when = '{when}', do = 'gain-vp', per = {{ of = 'tokens', tokens = ['hero'] }} }}"
    hero = f"{{ when = '{when}', do = 'place-tokens', token = 'hero', may = true }}"
    table = holding(
        f"[{offer}, {hero}, {reward}]",
        "khorne = { power = 2, hand = ['mine', 'blood-frenzy'] }\n"
        "kislev = { khorne.warrior = 1, nurgle.cultist = 1 }",
    )
    if when == "kills":
        table = table.but("phases = ['summoning', 'battle']\ndice = [4, 1]")
    after = table.play(PLAY, deed, "khorne: done", "khorne: choose kislev")
    assert (after.kislev.hero, after.khorne.vp) == (1, 1)


@pytest.mark.parametrize(
    ("when", "then"),
    [
        ("played", "do = 'control'"),
        ("played", "do = 'battle'"),
        ("played", "do = 'draw', if = { of = 'marked' }"),
        ("clean-up", "do = 'keep-card'"),
    ],
)
def test_what_needs_the_card_itself_cannot_follow_in_another_region(when, then):
    effect = f"{{ when = '{when}', do = 'place-corruption', where = '%s', then = {{ {then} }} }}"
    with_card(effect % "here")
    with pytest.raises(Mistake, match=r"effect\.then\."):
        with_card(effect % "adjacent")


def test_early_dice_for_each_opponent_need_no_figure():
    content = with_card("{ do = 'raise', number = 'early-dice', who = 'each-opponent' }")
    after = seated(BASE_GODS, content)("""
        phases = ["battle"]
        dice = [1, 1, 4]
        kislev = { khorne.cultist = 1, cards = ["mine"] }
    """).play()
    assert after.figures("kislev") == {}


def test_one_gods_early_dice_bring_no_other_god_into_a_battle():
    content = content_from_text("""
        upgrades.base.bloodsworn.effect = { do = "raise", number = "dice" }
        upgrades.base.lepers.effect = { do = "raise", number = "early-dice" }
    """)
    after = seated(BASE_GODS, content)("""
        phases = ["battle"]
        dice = [1]
        khorne.upgrades = ["bloodsworn"]
        nurgle.upgrades = ["lepers"]
        kislev.slaanesh.cultist = 1
    """).play()
    assert after.figures("kislev") == {"slaanesh cultist": 1}


def test_a_cards_kill_after_a_battle_earns_khorne_no_counter():
    after = seated(BASE_GODS, with_card("{ when = 'after-battle', do = 'kill' }"))("""
        phases = ["battle"]
        dice = [1, 1]
        kislev = { khorne.warrior = 1, nurgle.cultist = 1, cards = ["mine"] }
    """).play()
    assert (after.figures("kislev"), after.each("counters")) == ({"khorne warrior": 1}, {})


def test_a_shield_stops_a_cards_kill_and_its_text_does_not_speak_of_battle_alone():
    table = holding("{ when = 'played', do = 'kill' }", "kislev.nurgle.cultist = 1")
    shielded = "kislev.special = [{ god = 'nurgle', figure = 'cultist', shielded = true }]"
    assert table.play(PLAY).figures("kislev") == {}
    assert table.but(shielded).play(PLAY).figures("kislev") == {"nurgle cultist": 1}
    assert Speaker("en").card_text("warp-shield").endswith("killed by an opponent this round.")


def test_a_second_dial_condition_that_is_due_outlasts_a_save():
    content = content_from_text("""
        gods.khorne.second_counter = { name = "counter-for-token-region", token = "noble" }
        board.supply.noble = 20
        [cards.mine]
        new = true
        title.en = "Mine"
        god = "khorne"
        copies = 20
        cost = 6
        effect = [
            { when = "played", do = "place-tokens", token = "noble" },
            { when = "dominates", do = "draw", may = true },
            { when = "clean-up", do = "draw", may = true },
        ]
    """)
    game = Game.new(BASE_GODS, seed=1, content=content)
    while "play mine norsca" not in map(str, game.legal_moves()):
        game.play(game.legal_moves()[-1])
    game.play("play mine norsca")
    while game.view(None)["phase"] != "corruption":
        game.play(game.legal_moves()[-1])
    opened = Game.from_json(game.to_json())
    for one in (game, opened):
        one.play("done")
        assert one.view(None)["gods"]["khorne"]["counters"] == 1


def test_the_last_card_of_a_hand_gets_the_space_that_holding_it_had_opened():
    content = content_from_text("""
        [upgrades.base.bloodsworn]
        effect = { do = "raise", number = "card-spaces", if = { of = "hand" } }
    """)
    table = seated(BASE_GODS, content)("""
        phases = ["summoning"]
        khorne = { power = 1, hand = ["blood-frenzy"], upgrades = ["bloodsworn"] }
        kislev.cards = ["plague-aura", "plague-touch"]
    """)
    after = table.play("khorne: play blood-frenzy kislev")
    assert after.kislev.cards == ["plague-aura", "plague-touch", "blood-frenzy"]
