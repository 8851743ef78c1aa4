import json
import random

import pytest

import citow

GODS = ["khorne", "nurgle", "tzeentch"]


def saved():
    return json.loads(citow.Game.new(GODS, seed=1).to_json())


def set_at(data, path, value):
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        data = data[key]
    if value is None:
        del data[last]
    else:
        data[last] = value


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("format", 3, "newer citow"),
        ("format", 2, "real_table"),
        ("content.cards.a-great-foul-consumption.effect.0.threshold", None, "threshold"),
        ("content.gods.khorne.dial.9", None, "dial"),
        ("regions.kislev", None, "regions"),
        ("gods.khorne.reserve", [9, 9, 9], "gods.khorne.reserve"),
        ("gods.nurgle.deck", [], "gods.nurgle.deck"),
        ("gods.nurgle.hand", ["teleport"], "teleport"),
        ("regions.kislev", {"tokens": {"hero": 5}}, "hero"),
        ("unscored", ["kislev"], "unscored"),
        ("stack.0", None, "stack.0"),
        ("stack.1.fields.phase", "tea", "stack.1.fields.phase"),
        ("stack", [], "stack"),
    ],
)
def test_a_damaged_save_is_refused_with_the_place(path, value, named):
    data = saved()
    set_at(data, path, value)
    with pytest.raises(citow.SavedGameError, match=named):
        citow.Game.from_json(json.dumps(data))


@pytest.mark.parametrize("text", [None, "", "[]", "{}"])
def test_what_is_no_save_at_all_is_refused(text):
    with pytest.raises(citow.SavedGameError):
        citow.Game.from_json(text)


def test_changing_a_result_or_a_view_does_not_change_the_game():
    game, rng = citow.Game.new(GODS, seed=1), random.Random(1)
    while game.result is None:
        game.play(rng.choice(game.legal_moves()))
    before = game.to_json()
    game.result.winners.append("slaanesh")
    game.view(None)["result"]["winners"].append("slaanesh")
    assert game.to_json() == before


def test_a_hand_saved_in_another_order_offers_the_same_moves():
    game = citow.Game.new(GODS, seed=1)
    while "pass" not in map(str, game.legal_moves()):
        game.play(game.legal_moves()[0])
    data = json.loads(game.to_json())
    hand = data["gods"]["khorne"]["hand"]
    assert len(set(hand)) > 1
    hand.reverse()
    assert citow.Game.from_json(json.dumps(data)).legal_moves() == game.legal_moves()
