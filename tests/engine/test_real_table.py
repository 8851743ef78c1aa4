"""Following a game on a real table: chance as a question, real hands and short cuts."""

import json
import random
from collections import Counter

import pytest

from citow import Game, IllegalMoveError, SetupError
from citow.bots import make_bot
from citow.content import builtin
from citow.content.ids import LANGUAGES
from citow.engine import run
from citow.formats.positions import read_position
from citow.formats.positions.corrections import taken_up
from citow.game import state_of
from citow.text import Speaker
from tests.engine.real_tables import WITH_A_DIE, mirror, table_game
from tests.games import events_of, play_recorded, snapshot, view_of
from tests.text.speakers import assert_reads_well

GODS = ["khorne", "nurgle", "tzeentch"]


def at(phase, dealt=(), more=None, **tables):
    position = read_position({"gods": GODS, "phases": [phase], **tables}, builtin())
    return Game(taken_up(position, builtin(), dealt, more, seed=1))


def texts(game):
    return [move.text for move in game.legal_moves()]


def log(game):
    return [Speaker("en", state_of(game).rules).event(event) for event in events_of(game)]


def battle(**more):
    return at("battle", kislev={"khorne": {"warrior": 1}, "nurgle": {"cultist": 3}}, **more)


def turn(cards=3, **more):
    tables = {"khorne": {"power": 5}, "nurgle": {"power": 5}} | more
    return at("summoning", more={"khorne": {"hand_size": cards}}, **tables)


@pytest.mark.parametrize("seed", range(8))
def test_a_table_that_is_told_a_seeded_games_chance_stays_equal_to_it(seed):
    assert mirror(seed) > 50


def test_the_starting_tokens_are_told_in_any_order_or_drawn():
    game = Game.at_table(GODS)
    assert game.to_move == game.view(None)["to_move"] == "table"
    game.play("choose noble kislev")
    game.play("choose noble tilea")
    assert not [text for text in texts(game) if "noble" in text or "kislev" in text]
    game.play("auto")
    tokens = {name: one["tokens"] for name, one in game.view(None)["regions"].items()}
    assert tokens["kislev"]["noble"] == tokens["tilea"]["noble"] == 1
    assert sum(map(Counter, tokens.values()), Counter()) == {
        "noble": 2, "warpstone": 3, "peasant": 4,
    }  # fmt: skip


def test_any_old_world_card_may_come_until_its_copies_are_used_up():
    game = at("old-world", old_world_track=["peasant-uprising"])
    pool = Counter(state_of(game).rules.old_world_pool) - Counter(["peasant-uprising"])
    assert sorted(texts(game)) == ["auto", *sorted(f"reveal {card}" for card in pool)]


def test_dice_are_told_one_at_a_time_and_a_six_asks_for_another():
    game = battle()
    assert texts(game) == [*(f"roll {face}" for face in range(1, 7)), "auto"]
    for face, left in ((6, 2), (2, 1)):
        game.play(f"roll {face}")
        game = Game.from_json(game.to_json())
        assert game.view(None)["prompt"]["amount"] == left
    play_recorded(game, "roll 4")
    assert log(game)[0] == "Khorne rolls 3 dice in Kislev (6, 2, 4) and scores 2 hits."


def test_auto_rolls_the_dice_that_are_left():
    game = battle()
    game.play("roll 1")
    play_recorded(game, "auto")
    assert events_of(game)[0].faces[0] == 1 < len(events_of(game)[0].faces)


@pytest.mark.parametrize(("face", "vp"), [(3, 0), (6, 1)])
def test_a_cards_own_die_is_asked_for_and_never_explodes(face, vp):
    tables = {"gods": GODS, "phases": ["summoning"], "tzeentch": {"power": 5}}
    more = {"tzeentch": {"hand_size": 1}}
    game = Game(taken_up(read_position(tables, WITH_A_DIE), WITH_A_DIE, more=more))
    game.play("play teleport kislev")
    with pytest.raises(IllegalMoveError):
        game.play("hits 1")
    game.play(f"roll {face}")
    assert (game.to_move, game.view(None)["gods"]["tzeentch"]["vp"]) == ("tzeentch", vp)


def test_a_count_of_hits_invents_no_faces():
    game = battle()
    play_recorded(game, "hits 2")
    assert log(game)[0] == "Khorne scores 2 hits in Kislev."
    assert game.view(None)["gods"]["nurgle"]["reserve"]["cultist"] == 5


def test_a_count_of_hits_must_give_the_fours_where_they_matter():
    army = {"slaanesh": {"cultist": 3, "warrior": 2}, "khorne": {"warrior": 1}}
    game = at(
        "battle", gods=[*GODS, "slaanesh"], slaanesh={"upgrades": ["daemonettes"]}, kislev=army
    )
    with pytest.raises(IllegalMoveError, match="how many of the hits are fours"):
        game.play("hits 2")
    twin = game.copy()
    game.play("hits 2 with 0 fours")
    twin.play("hits 2 with 1 four")
    assert "kill slaanesh warrior" in texts(game)
    assert "kill slaanesh warrior" not in texts(twin)


@pytest.mark.parametrize("move", ["roll 7", "pass", "hits 1 with 2 fours", "skip summoning", ""])
def test_what_chance_cannot_have_brought_is_refused(move):
    game = battle()
    before = game.to_json()
    with pytest.raises(IllegalMoveError, match="waiting to be told"):
        game.play(move)
    assert game.to_json() == before


def test_a_real_hand_could_hold_any_card_that_is_not_in_sight():
    game = turn(cards=1, khorne={"power": 12, "discards": ["the-skull-throne"]})
    unseen = Counter(state_of(game).rules.decks[0]) - Counter(["the-skull-throne"])
    assert {move.card for move in game.legal_moves()} == {"", *unseen}
    for card in unseen:
        twin = game.copy()
        twin.play(f"play {card} kislev")
        assert Game.from_json(twin.to_json()).view(None)["gods"]["khorne"]["hand_size"] == 0
    assert not any(move.card for move in turn(cards=0).legal_moves())


def test_nothing_that_can_be_seen_depends_on_the_placeholders():
    one, other = (Game.at_table(GODS, seed) for seed in (1, 2))
    assert snapshot(one)["gods"] != snapshot(other)["gods"]
    rng = random.Random(1)
    while one.result is None:
        move = rng.choice([text for text in texts(one) if text != "auto"])
        for game in (one, other):
            play_recorded(game, move)
        assert events_of(one) == events_of(other)
        for god in (None, "khorne"):
            assert one.view(god) == other.view(god)
            assert one.view(god)["hand"] == []
        assert one.view(None)["moves"] == texts(one)


def test_a_dealt_hand_is_its_gods_secret():
    game = at("summoning", ["khorne"], khorne={"power": 5, "hand": ["blood-frenzy"]})
    assert game.view("khorne")["hand"] == ["blood-frenzy"]
    assert {move.card for move in game.legal_moves()} == {"", "blood-frenzy"}
    assert "blood-frenzy" not in json.dumps([game.view(None), game.view("nurgle")])


@pytest.mark.parametrize("dealt", ["khorne", ["slaanesh"], None])
def test_only_gods_of_the_game_can_be_dealt_to(dealt):
    with pytest.raises(SetupError, match="god"):
        Game.at_table(GODS, dealt=dealt)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_plays_a_dealt_god_to_the_end(level):
    game, rng = table_game(3, dealt=[1]), random.Random(3)
    bot, made = make_bot(level, 1), 0
    while (god := game.to_move) is not None:
        is_bots = god == game.gods[1]
        made += is_bots
        game.play(bot.choose(view_of(game, god)) if is_bots else rng.choice(game.legal_moves()))
    assert made > 10


def test_a_bot_can_advise_a_god_with_real_cards():
    game = turn(cards=1)
    assert make_bot("normal", 1).choose(view_of(game, "khorne")) in game.legal_moves()


def test_a_view_that_is_run_ahead_makes_up_no_old_world_card():
    for game in (Game.at_table(GODS), at("old-world")):
        ahead = run.with_dice(view_of(game, None).state)
        assert run.until(ahead, run.DRAW_PHASE) == run.DRAW_PHASE
        assert ahead.old_world_seen == ()


def test_a_sample_needs_no_table():
    state = view_of(battle(), None).sample(1)
    assert run.until(state, run.END, lambda _, __, moves: moves[0]) == run.END
    assert state.result is not None


def test_a_card_played_by_hand_is_paid_for_and_laid_and_does_nothing():
    army = {"khorne": {"warrior": 1}, "nurgle": {"cultist": 3}}
    timings = []
    for move in ("play blood-frenzy kislev", "play blood-frenzy kislev by hand"):
        game = turn(kislev=army)
        game.play(move)
        game = Game.from_json(game.to_json())
        view = game.view(None)
        assert view["gods"]["khorne"]["hand_size"] == 2
        assert view["regions"]["kislev"]["cards"][0]["card"] == "blood-frenzy"
        game.play("skip summoning")
        timings.append(game.view(None)["prompt"]["detail"])
    assert timings == ["early", "regular"]
    game = turn()
    game.play("play battle-cry kislev by hand")
    assert game.view(None)["gods"]["khorne"]["power"] == 4


def test_an_old_world_card_revealed_by_hand_only_takes_its_place():
    game = at("old-world")
    play_recorded(game, "reveal peasant-uprising by hand")
    assert game.view(None)["old_world"]["track"] == ["peasant-uprising", None]
    assert [event.kind for event in events_of(game)[:3]] == ["old-world", "by-hand", "phase"]


def test_a_skipped_turn_keeps_its_power():
    game = turn()
    game.play("skip")
    assert (game.to_move, game.view(None)["gods"]["khorne"]["power"]) == ("nurgle", 5)


def test_a_skipped_old_world_card_still_counts_as_a_round():
    game = at("old-world")
    game.play("skip")
    assert game.view(None)["old_world"] == {
        "track": [None, None], "revealed": [], "deck_size": 7, "captives": [],
    }  # fmt: skip


@pytest.mark.parametrize("language", LANGUAGES)
def test_short_cuts_have_labels(language):
    cuts = {
        battle: ["hits 0", "hits 2 with 1 four", "skip"],
        turn: ["skip summoning", "play blood-frenzy kislev", "play blood-frenzy kislev by hand"],
    }
    for make, typed in cuts.items():
        state = state_of(make())
        labels = {Speaker(language, state.rules).move(run.find_move(state, one)) for one in typed}
        assert len(labels) == len(typed)
        for label in labels:
            assert_reads_well(label)


@pytest.mark.parametrize("move", ["skip", "skip summoning", "auto", "pass by hand"])
def test_an_ordinary_game_has_no_short_cuts_and_is_saved_as_before(move):
    game = Game.new(GODS, seed=1)
    with pytest.raises(IllegalMoveError):
        game.play(move)
    assert (snapshot(game)["format"], snapshot(battle())["format"]) == (1, 2)
