from collections import Counter

import pytest

from citow import Game, SetupError
from citow.content.ids import BASE_GODS, GODS, KINDS
from tests.games import events_of, snapshot, view_of

THREE = BASE_GODS[:3]
FIRST_POWER = {"khorne": 7, "nurgle": 6, "tzeentch": 6, "slaanesh": 6, "horned-rat": 6}


def events_before_round_one(game):
    kinds = [event.kind for event in events_of(game)]
    return events_of(game)[: kinds.index("round")]


def starting_tokens(game):
    placed = [event for event in events_before_round_one(game) if event.kind == "place-token"]
    assert len({event.region for event in placed}) == len(placed)
    return {event.region: event.token for event in placed}


def old_world_pool(gods, **options):
    return Counter(view_of(Game.new(gods, seed=1, **options), None).state.rules.old_world_pool)


def test_s1_each_god_starts_with_nothing_but_its_power_its_reserve_and_three_cards():
    game = Game.new(GODS, seed=1)
    dealt = {e.god: e.amount for e in events_before_round_one(game) if e.kind == "draw"}
    assert dealt == dict.fromkeys(GODS, 3)
    sheets = game.view(None)["gods"]
    assert {god: sheet["power"] for god, sheet in sheets.items()} == FIRST_POWER
    assert {(sheet["vp"], sheet["dial"]) for sheet in sheets.values()} == {(0, 0)}
    assert [[sheet["reserve"][kind] for kind in KINDS] for sheet in sheets.values()] == [
        [4, 6, 1],
        [6, 5, 1],
        [8, 3, 1],
        [6, 3, 1],
        [11, 3, 1],
    ]


@pytest.mark.parametrize("gods", [GODS[:2], [*THREE, "khorne"], [*THREE, "sigmar"], "khorne"])
def test_s1_a_game_needs_three_to_five_different_gods(gods):
    with pytest.raises(SetupError):
        Game.new(gods)


@pytest.mark.parametrize(
    "option", [{"cards": "all"}, {"ruiner": "round"}, {"starting_warpstones": 4}]
)
def test_an_unknown_option_or_value_is_refused_by_name(option):
    with pytest.raises(SetupError, match=next(iter(option))):
        Game.new(THREE, **option)


def test_s1_a_seed_fixes_the_shuffles_and_without_one_they_differ():
    assert snapshot(Game.new(THREE, seed=1)) == snapshot(Game.new(THREE, seed=1))
    assert snapshot(Game.new(THREE, seed=1))["gods"] != snapshot(Game.new(THREE, seed=2))["gods"]
    assert snapshot(Game.new(THREE))["gods"] != snapshot(Game.new(THREE))["gods"]


@pytest.mark.parametrize(("players", "cards"), [(3, 8), (4, 7), (5, 7)])
def test_s3_the_old_world_deck_has_eight_cards_for_three_players_and_else_seven(players, cards):
    old_world = Game.new(GODS[:players], seed=1).view(None)["old_world"]
    assert len(old_world["revealed"]) + old_world["deck_size"] == cards


@pytest.mark.parametrize(
    ("gods", "warpstones", "others"),
    [
        (THREE, 3, {"noble": 2, "peasant": 4}),
        (THREE, 2, {"noble": 2, "peasant": 4}),
        (GODS[2:], 3, {"noble": 2, "peasant": 2, "skaven": 2}),
    ],
)
def test_s4_the_starting_tokens_are_dealt_one_to_a_region_at_random(gods, warpstones, others):
    deals = [
        starting_tokens(Game.new(gods, seed=seed, starting_warpstones=warpstones))
        for seed in (1, 2)
    ]
    assert Counter(deals[0].values()) == others | {"warpstone": warpstones}
    assert deals[0] != deals[1]


def test_h1_gods_sit_in_god_order_with_the_rat_last_however_they_are_given():
    game = Game.new(["horned-rat", "slaanesh", "khorne"], seed=1)
    assert game.gods == ("khorne", "slaanesh", "horned-rat")


def test_h6_the_four_gods_change_decks_together_and_the_rat_keeps_his():
    def decks(cards):
        sheets = snapshot(Game.new(GODS, seed=1, cards=cards))["gods"]
        return {god: Counter(sheet["hand"] + sheet["deck"]) for god, sheet in sheets.items()}

    base, morrslieb = decks("base"), decks("morrslieb")
    assert {deck.total() for deck in (*base.values(), *morrslieb.values())} == {24}
    assert not any(base[god] & morrslieb[god] for god in BASE_GODS)
    assert base["horned-rat"] == morrslieb["horned-rat"]


@pytest.mark.parametrize(
    ("gods", "options", "cards", "revised"),
    [
        (THREE, {}, 28, False),
        (GODS, {}, 28, True),
        (THREE, {"cards": "morrslieb"}, 28, True),
        (THREE, {"old_world": "mixed"}, 36, True),
        (THREE, {"old_world": "realm-of-chaos"}, 9, True),
    ],
)
def test_h7_the_revised_due_replaces_the_old_with_any_part_of_the_expansion(
    gods, options, cards, revised
):
    pool = old_world_pool(gods, **options)
    assert pool.total() == cards
    assert pool["the-horned-ones-due-revised"] == revised
    assert pool["the-horned-ones-due"] == (not revised)
