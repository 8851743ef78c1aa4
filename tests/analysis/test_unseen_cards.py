"""Bots, forecasts, hints and odds on cards that nobody wrote them for."""

import tomllib
from itertools import islice

import pytest

from citow import Game
from citow.analysis.forecast import by_god, forecast_round
from citow.analysis.hints import explained, in_words
from citow.analysis.odds import battle_odds
from citow.bots import LEVELS, make_bot
from citow.content.ids import BASE_GODS, GODS, REGIONS
from citow.formats.content import content_from_text
from citow.formats.positions import before_battle, read_position
from citow.text import Speaker
from tests.bots.tables import view_at
from tests.engine.effects.test_new_cards import NEW_CARDS
from tests.engine.whole_games import decisions
from tests.formats.content.random_content import random_content
from tests.games import view_of
from tests.text.speakers import assert_reads_well

KISLEV = REGIONS.index("kislev")


def study(seed, most=None):
    """Puts each sort of question in a game with random cards to the bots and to the analysis."""
    game = Game.new(GODS, seed=seed, content=random_content(seed), old_world="mixed")
    speaker = Speaker("hu", game._state.rules)
    asked = set()
    for turn, move in enumerate(islice(decisions(game, seed), most)):
        view = view_of(game, game.to_move)
        sort = (view.prompt.kind, *sorted({one.verb for one in view.moves}))
        if sort not in asked or turn % 31 == 0:
            asked.add(sort)
            for level in ("easy", "normal", "hard")[: 2 + (turn % 4 == 0)]:
                assert make_bot(level, seed, iterations=2).choose(view) in view.moves
            [hint] = explained(view, [move])
            assert hint.reasons
            for reason in hint.reasons:
                assert_reads_well(in_words(reason, speaker))


@pytest.mark.parametrize("seed", [2, 3])
def test_any_cards_can_be_played_by_bots_and_explained(seed):
    study(seed, most=120)


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        (
            "khorne = { vp = 47, power = 1, hand = ['harvest-of-souls'] };tilea.nurgle.cultist = 3",
            ["play harvest-of-souls tilea"],
        ),
        (
            "nurgle = { power = 1, hand = ['boom-town'] }; norsca.nurgle.cultist = 2",
            ["play boom-town norsca"],
        ),
        (
            "nurgle = { power = 1, hand = ['willing-offering'] }; khorne.vp = 9;"
            "empire.nurgle = { warrior = 1, corruption = 10 }",
            ["play willing-offering empire", "remove warrior"],
        ),
    ],
)
def test_normal_plays_a_useful_card_that_it_has_never_seen(position, moves):
    for made, move in enumerate(moves):
        view = view_at(f"moves = {moves[:made]}\n" + position.replace(";", "\n"), content=NEW_CARDS)
        assert str(make_bot("normal", 1).choose(view)) == move


@pytest.mark.parametrize("level", LEVELS)
def test_a_card_that_may_be_taken_back_or_left_gets_an_answer(level):
    content = content_from_text(
        'cards.blood-frenzy.effect = { when = "played", do = "take-back", may = true }'
    )
    view = view_at(
        """
        moves = ["play blood-frenzy tilea"]
        khorne = { power = 3, hand = ["blood-frenzy"], discards = ["ritual-slaying"] }
        """,
        content=content,
    )
    assert {str(move) for move in view.moves} == {"take ritual-slaying", "done"}
    for seed in range(4):
        assert make_bot(level, seed, iterations=2).choose(view) in view.moves


def test_normal_pays_for_what_follows():
    view = view_at(
        """
        options.cards = "morrslieb"
        moves = ["play warp-portal tilea"]
        tzeentch = { power = 1, hand = ["warp-portal", "havoc"] }
        tilea = { khorne.daemon = 1, tzeentch.cultist = 3, warpstone = 2 }
        """
    )
    assert str(make_bot("normal", 1).choose(view)) == "discard havoc"


def test_the_forecast_counts_a_new_card():
    view = view_at(
        "nurgle.power = 1\nnorsca = { nurgle.cultist = 2, cards = ['boom-town'] }",
        content=NEW_CARDS,
    )
    norsca = forecast_round(view).regions["norsca"]
    assert (by_god(norsca.vp), by_god(norsca.counters)) == ({"nurgle": 3}, {"nurgle": 1})


def odds_of(kislev):
    data = {"gods": list(BASE_GODS), "phases": ["battle"], **tomllib.loads(f"kislev = {kislev}")}
    return battle_odds(before_battle(read_position(data, NEW_CARDS), NEW_CARDS), KISLEV, quick=True)


def test_odds_follow_what_a_new_card_counts():
    for tokens in (1, 3):
        odds = odds_of(f"{{ nurgle.corruption = {tokens}, peasant = 1, cards = ['foul-winds'] }}")
        assert [side.dice for side in odds.sides] == [pytest.approx(tokens)]
    odds = odds_of("{ khorne.warrior = 2, nurgle.cultist = 1, cards = ['weight-of-numbers'] }")
    assert (odds.exact, odds.sides[0].dice) == (True, 6)
