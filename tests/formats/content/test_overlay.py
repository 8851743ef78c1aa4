import pytest

import citow
from citow.content import builtin
from citow.formats.content import load_content
from citow.formats.content.export import changes, exported
from tests.formats.content.random_content import random_content
from tests.formats.positions.typed import resolved
from tests.games import content_of


def effects(card):
    return [(spec.name, spec.parameters) for spec in card.effect]


@pytest.mark.parametrize("content", [builtin(), random_content(1)], ids=["built-in", "random"])
def test_exported_content_loads_back_the_same(tmp_path, content):
    (tmp_path / "all.toml").write_text(exported(content), encoding="utf-8")
    assert load_content(tmp_path / "all.toml").digest == content.digest


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("{ amount = 3 }", [("early-dice", {"amount": 3, "needs_figure": True})]),
        (
            "{ name = 'Early Dice', amount = 3 }",
            [("early-dice", {"amount": 3, "needs_figure": True})],
        ),
        ("{ name = 'ban-hits' }", [("ban-hits", {})]),
        ("[{ name = 'early-dice', amount = 3 }]", [("early-dice", {"amount": 3})]),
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
    assert dict(effects(load_content(path).cards["nurgles-quest"])) == {
        "counter-for-domination": {"amount": 1},
        "vp-for-domination": {"amount": 5},
    }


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
        'effect: { name = "draw-cards", amount = 1 } -> { name = "sap-power", amount = 1 }'
    )


def test_a_lasting_effect_on_a_card_that_skips_the_track_is_pointed_out(written):
    content = load_content(written("old_world.greenskins-invade.discard = true"))
    lines = changes(builtin(), content)["old_world.greenskins-invade"]
    assert [line.split()[0] for line in lines if "never act" in line] == ["cap-dice"]
