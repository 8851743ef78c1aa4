"""Correcting a game to agree with the table, and taking one up."""

import pytest

from citow import Game, PositionError
from citow.engine.save.changes import changed, record_act
from citow.formats.positions.corrections import correct, public_tables
from citow.game import state_of
from tests.engine.real_tables import fuzz, table_game
from tests.engine.test_real_table import at, battle, log, turn
from tests.engine.whole_games import decisions
from tests.games import events_of, snapshot


def shown(game):
    return public_tables(state_of(game))


@pytest.mark.parametrize("seed", range(3))
def test_random_corrections_are_refused_or_the_game_plays_on_to_an_end(seed):
    assert {fate for _, fate in fuzz(seed)} == {"made", "refused"}


def test_a_correction_changes_only_what_it_names_and_says_so():
    game = turn(kislev={"noble": 1, "hero": 1, "nurgle": {"cultist": 1, "corruption": 4}})
    expected = shown(game)
    game.correct({"khorne": {"vp": 12}, "Kislev": {"noble": 0, "nurgle": {"cultist": 2}}})
    expected["khorne"]["vp"], expected["kislev"]["noble"] = 12, 0
    expected["kislev"]["nurgle"]["cultist"] = 2
    assert shown(game) == expected
    assert game.view(None)["gods"]["nurgle"]["reserve"]["cultist"] == 4
    assert log(game) == [
        "Correction for Khorne: VP from 0 to 12.",
        "Correction for Nurgle in Kislev: cultists from 1 to 2.",
        "Correction in Kislev: Nobles from 1 to 0.",
    ]


def test_the_table_as_it_stands_is_a_correction_that_changes_nothing():
    game = table_game(5)
    for count, _ in enumerate(decisions(game, 5)):
        if count % 25 == 0:
            twin = game.copy()
            twin.correct(shown(game))
            assert (twin.view(None), events_of(twin)) == (game.view(None), ())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"tilea": {"nurgle": {"cultist": 4}}}, "tilea.nurgle.cultist: That makes 7"),
        ({"norsca": {"nurgle": {"cultist": 4}}}, "norsca.nurgle.cultist: That makes 7"),
        ({"khorne": {"vp": 3}, "tilea": {"hero": 9}}, "tilea.hero: That makes 9"),
        ({"slaanesh": {"vp": 3}}, "not in this game"),
        ({"khorne": {"vp": -1}}, "khorne.vp: This must be at least 0"),
        ({"khorne": {"dial": 30}}, "goes up to step"),
        ({"khorne": {"hand": ["blood-frenzy"]}}, "Use hand_size"),
        ({"khorne": {"hand_size": 25}}, "only 24 cards"),
        ({"tilea": {"cards": ["blood-frenzy"] * 3}}, "a region has 2"),
        ({"tilea": {"unscored_card": 1}}, "needs ruined"),
        ({"rounds_left": 99}, "at most"),
        ({"kislv": {}}, "Did you mean"),
        ([], "must be a table"),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(data, cause):
    game = battle()
    before = game.to_json()
    with pytest.raises(PositionError, match=cause):
        game.correct(data)
    assert game.to_json() == before


def test_a_card_comes_from_the_hand_and_leaves_to_the_discards():
    game = turn(cards=3)
    game.correct({"kislev": {"cards": ["blood-frenzy", "battle-cry"]}})
    assert shown(game)["khorne"]["hand_size"] == 1
    game.correct({"kislev": {"cards": []}, "tilea": {"cards": ["battle-cry"]}})
    sheet = shown(game)["khorne"]
    assert (sheet["hand_size"], sheet["discards"], sheet["power"]) == (1, ["blood-frenzy"], 5)


@pytest.mark.parametrize("hand", [["the-skull-throne"], ["battle-cry"]])
def test_a_card_that_appears_does_not_show_whether_a_dealt_god_held_it(hand):
    game = at("summoning", ["khorne"], khorne={"power": 5, "hand": hand})
    copies = state_of(game).rules.decks[0].count("the-skull-throne")
    game.correct({"khorne": {"discards": ["the-skull-throne"] * copies, "deck": None}})
    assert game.view("khorne")["hand"] != ["the-skull-throne"]
    game.correct({"kislev": {"cards": ["the-skull-throne"]}})
    sheet = shown(game)["khorne"]
    assert (sheet["hand_size"], len(sheet["discards"])) == (1, copies - 1)


def test_a_dealt_gods_card_that_was_cleared_away_comes_back_from_the_discards():
    cards = {"hand": ["battle-cry"], "discards": ["battle-cry"]}
    game = at("summoning", ["khorne"], khorne={"power": 5, **cards})
    game.correct({"kislev": {"cards": ["battle-cry"]}})
    assert (game.view("khorne")["hand"], shown(game)["khorne"]["discards"]) == (["battle-cry"], [])


@pytest.mark.parametrize(
    ("track", "revealed"),
    [
        (["electors-sue-for-peace"], {"electors-sue-for-peace"}),
        (["electors-sue-for-peace", "peasant-uprising"], None),
        ([], {"peasant-uprising"}),
    ],
)
def test_an_old_world_card_that_was_entered_by_mistake_can_still_come(track, revealed):
    game = turn(old_world_track=["peasant-uprising"])
    game.correct({"old_world_track": track})
    assert set(game.view(None)["old_world"]["revealed"]) == (revealed or set(track))


def test_a_roll_follows_the_corrected_board_and_keeps_the_faces_told():
    game = battle()
    game.play("roll 5")
    game.correct({"kislev": {"khorne": {"warrior": 2}}})
    prompt = game.view(None)["prompt"]
    assert (prompt["amount"], prompt["values"]) == (3, [5])
    game.correct({"kislev": {"khorne": {"warrior": 0}}})
    assert snapshot(game)["chance"]["script"] == []
    assert game.view(None)["phase"] != "battle"


def test_a_god_that_is_added_to_a_battle_rolls():
    game = battle()
    game.correct({"kislev": {"tzeentch": {"warrior": 1}}})
    game.play("hits 0")
    assert game.view(None)["prompt"]["god"] == "tzeentch"


def test_a_god_that_had_no_dice_rolls_for_a_forgotten_figure():
    game = at("battle", kislev={"khorne": {"cultist": 1}, "nurgle": {"warrior": 1}})
    game.correct({"kislev": {"khorne": {"warrior": 1}}})
    game.play("hits 0")
    prompt = game.view(None)["prompt"]
    assert (prompt["kind"], prompt["god"], prompt["amount"]) == ("tell-dice", "khorne", 2)


def test_a_god_whose_power_is_taken_loses_the_turn():
    game = turn()
    game.correct({"khorne": {"power": 0}})
    assert game.to_move == "nurgle"


def test_a_game_that_ended_by_mistake_goes_on():
    game = at("end", khorne={"vp": 50})
    assert game.result.winners == ["khorne"]
    game.correct({"nurgle": {"vp": 51}})
    assert game.result.winners == ["nurgle"]
    game.correct({"khorne": {"vp": 40}, "nurgle": {"vp": 41}})
    assert (game.result, game.to_move, game.view(None)["round"]) == (None, "table", 2)


def test_a_correction_is_recorded_with_its_changes():
    before = state_of(turn())
    state = before.copy()
    events, changes = record_act(state, lambda table: correct(table, {"tilea": {"hero": 1}}))
    assert [event.kind for event in events] == ["correction"]
    assert changed(before, changes).tokens == state.tokens != before.tokens


def test_a_game_is_taken_up_with_hands_of_the_given_sizes():
    more = {"round": 3, "khorne": {"hand_size": 4}, "nurgle": {"hand_size": 2}}
    game = at("summoning", ["nurgle"], more, khorne={"power": 2, "discards": ["blood-frenzy"]})
    view = Game.from_json(game.to_json()).view("nurgle")
    assert (view["round"], view["old_world"]["deck_size"], len(view["hand"])) == (3, 5, 2)
    assert (view["gods"]["khorne"]["hand_size"], view["gods"]["khorne"]["deck_size"]) == (4, 19)
