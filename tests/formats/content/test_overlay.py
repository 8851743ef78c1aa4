import pytest

import citow
from citow.content import builtin
from citow.content.named import format_1_effects
from citow.content.sentences import Sentence
from citow.formats.content import load_content
from citow.formats.content.checks import cards_of, speaker_for
from citow.formats.content.export import exported
from citow.formats.content.overlay import overlaid
from citow.formats.content.report import changes, warnings
from citow.text import Speaker
from tests.engine.effects.test_new_cards import NEW_CARDS
from tests.formats.content.random_content import random_content
from tests.formats.positions.typed import resolved
from tests.games import content_of

DOOMWHEEL = builtin().cards["doomwheel"].effect[0].parts


def effects(card):
    return [effect.parts for effect in card.effect]


@pytest.mark.parametrize(
    "content", [builtin(), random_content(1), NEW_CARDS], ids=["built-in", "random", "new cards"]
)
def test_exported_content_loads_back_the_same(tmp_path, content):
    (tmp_path / "all.toml").write_text(exported(content), encoding="utf-8")
    assert load_content(tmp_path / "all.toml").digest == content.digest


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("{ amount = 3 }", [DOOMWHEEL | {"amount": 3}]),
        ("{ who = 'Each God' }", [DOOMWHEEL | {"who": "each-god"}]),
        ("{ needs_figure = false }", [{"name": "early-dice", "amount": 2, "needs_figure": False}]),
        ("{ DO = 'Ban', what = 'hits' }", [{"do": "ban", "what": "hits"}]),
        (
            "{ name = 'Early Dice', amount = 3 }",
            [{"name": "early-dice", "amount": 3, "needs_figure": True}],
        ),
        ("{ name = 'ban-hits' }", [{"name": "ban-hits"}]),
        ("[{ name = 'early-dice', amount = 3 }]", [{"name": "early-dice", "amount": 3}]),
        ("[]", []),
    ],
)
def test_a_table_merges_into_an_effect_of_its_name_and_anything_else_replaces_it(
    written, effect, expected
):
    content = load_content(written(f"cards.doomwheel.effect = {effect}"))
    assert effects(content.cards["doomwheel"]) == expected


def test_one_of_several_effects_is_picked_by_its_name(written):
    path = written("cards.nurgles-quest.effect = { name = 'vp-for-domination', amount = 5 }")
    assert effects(load_content(path).cards["nurgles-quest"]) == [
        {"when": "dominates", "do": "gain-counters", "amount": 1},
        {"name": "vp-for-domination", "amount": 5},
    ]


def test_a_format_1_file_can_still_change_a_parameter_of_any_card():
    for place, _ in cards_of(builtin()):
        effects_then = format_1_effects()[name := "/".join(place[1:])]
        if len(effects_then) == 1 and len(named := effects_then[0]) > 1:
            key = max(named.keys() - {"name"})
            change = {"effect": {key: named[key]}}
            for part in reversed(place):
                change = {part: change}
            assert effects(overlaid(builtin(), change).every_card[name])[0][key] == named[key]


def test_an_owners_text_is_filled_in_from_a_format_1_parameter(written):
    content = load_content(written("cards.drain-power.text.en = 'Take {amount}, get {bonus}.'"))
    assert speaker_for(content, "en").card_text("drain-power") == "Take 1, get 1."


def test_a_new_card_needs_little_and_is_typed_freely(written):
    content = load_content(
        written("""
        [cards."Sírszél!"]
        NEW = TRUE
        title.hu = "Sírszél"
        god = "Nurgle"
        cost = 1
        effect = [{ name = "add-corruption", amount = 2 }]
    """)
    )
    card = content.cards["sirszel"]
    assert (card.copies, card.set, card.grade) == (1, "base", "A")
    assert speaker_for(content, "en").title("sirszel") == "Sírszél"
    assert changes(builtin(), content)["cards.sirszel"][0] == "(new)"


def test_a_text_that_changes_without_its_effect_is_pointed_out(written):
    lie = "upgrades.base.bloodthirster.text.en = 'Counts as 4.'"
    warned = changes(builtin(), load_content(written(lie)))["upgrades.base.bloodthirster"]
    assert warned[-1].endswith("will still do this: Your greater daemon counts 3 for domination.")
    both = load_content(written(lie + ";upgrades.base.bloodthirster.effect.amount = 4"))
    assert "will still do" not in str(changes(builtin(), both))


def test_a_dial_step_changes_alone_and_a_new_reward_keeps_only_the_threat(written):
    content = load_content(written("[gods.tzeentch.dial]; 1.amount = 2; 5.reward = 'upgrade'"))
    assert changes(builtin(), content) == {
        "gods.tzeentch": [
            'dial.1: { threat = 7, reward = "place-tokens", token = "warpstone" }'
            ' -> { threat = 7, reward = "place-tokens", amount = 2, token = "warpstone" }',
            'dial.5: { threat = 21, reward = "place-tokens", amount = 2, token = "warpstone" }'
            ' -> { threat = 21, reward = "upgrade" }',
        ]
    }


def test_names_may_be_typed_in_any_case_and_in_either_language(written):
    clean = load_content(
        written("""
        cards.blood-frenzy.effect = { name = "add-token", token = "warpstone", amount = 1 }
        regions.empire.value = 4
        gods.horned-rat.warrior.attack = 2
        old_world.franzs-decree.copies = 2
    """)
    )
    typed = load_content(
        written("""
        Cards."Vérőrület".Effect = { NAME = "add_token", token = "Káoszkő", amount = 1 }
        REGIONS."A Birodalom".value = 4
        gods.szarvas_patkany."Rat Ogre".attack = 2
        "Old World"."Franz's Decree".copies = 2
    """)
    )
    assert typed.digest == clean.digest != builtin().digest


def test_a_change_is_shown_with_the_text_that_follows_from_it(written):
    content = load_content(written("cards.blood-frenzy.effect.amount = 7"))
    change, english, hungarian = changes(builtin(), content)["cards.blood-frenzy"]
    assert change == "effect.amount: 2 -> 7"
    assert "7" in english and "7" in hungarian


def test_a_position_is_played_with_the_corrected_values(written):
    path = written("regions.norsca.value = 2")
    assert resolved("norsca.khorne.cultist = 3", content=path)["khorne"]["vp"] == 2


def test_a_game_keeps_its_content_whatever_happens_to_the_file(written):
    path = written("gods.khorne.power = 9")
    game = citow.Game.new(["khorne", "nurgle", "tzeentch"], seed=1, content=str(path))
    path.unlink()
    assert content_of(citow.Game.from_json(game.to_json())).gods["khorne"].power == 9


def test_an_effect_replaced_by_one_with_the_same_parameters_is_shown_as_a_change(written):
    content = load_content(written("cards.glean.effect = { name = 'sap-power', amount = 1 }"))
    assert changes(builtin(), content)["cards.glean"][0] == (
        'effect: { when = "played", do = "draw", amount = 1 } -> { name = "sap-power", amount = 1 }'
    )


@pytest.mark.parametrize(
    ("card", "effect", "key"),
    [
        ("teleport", {"when": "dominates", "do": "gain-power"}, "idle-power"),
        ("road-wardens", {"when": "revealed", "who": "each-god", "do": "lose-power"}, "idle-power"),
        ("grey-seer", {"when": "played", "do": "place-corruption"}, "no-corruption"),
        ("grey-seer", {"do": "raise", "number": "corruption"}, "no-corruption"),
    ],
)
def test_an_effect_that_can_do_nothing_is_pointed_out(card, effect, key):
    before = builtin().every_card[card]
    after = before.model_copy(update={"effect": (Sentence.model_validate(effect),)})
    assert [one.key for one in warnings(Speaker("en"), after, before)] == [f"content.{key}"]


def test_no_built_in_card_draws_a_warning():
    cards = builtin().every_card.values()
    assert [one for card in cards for one in warnings(Speaker("en"), card, card)] == []


def test_a_lasting_effect_on_a_card_that_skips_the_track_is_pointed_out(written):
    content = load_content(written("old_world.greenskins-invade.discard = true"))
    lines = changes(builtin(), content)["old_world.greenskins-invade"]
    assert sum("never act" in line for line in lines) == 1
