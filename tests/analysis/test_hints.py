import random
import tomllib

import pytest

from citow import Game
from citow.analysis.hints import explained, in_words
from citow.content import builtin
from citow.content.ids import GODS, LANGUAGES
from citow.engine import run
from citow.engine.view import View
from citow.formats.positions import play_out
from citow.learn.guided_round import MOVES, opening
from citow.server.jobs.tasks import suggest_moves
from citow.text import Speaker
from tests.formats.positions.typed import THREE_GODS
from tests.games import content_of, snapshot, view_of


def view_before(scripted):
    """The guided round, just before this move."""
    game = Game(opening())
    for move in MOVES[: MOVES.index(scripted)]:
        game.play(move)
    return view_of(game, game.to_move)


def said(view, text, language="en"):
    [move] = [move for move in view.moves if move.text == text]
    speaker = Speaker(language, view.state.rules)
    return [in_words(reason, speaker) for reason in explained(view, [move])[0].reasons]


@pytest.mark.parametrize(
    ("before", "move", "sentence"),
    [
        ("play ritual-slaying tilea", None, "You would dominate Tilea for 3 VP."),
        (
            "play ritual-slaying tilea",
            "summon cultist bretonnia",
            "You would place 1 corruption in Bretonnia, which would stand at 4 of 12.",
        ),
        (
            "summon warrior bretonnia",
            None,
            "You would have 1 of the 4 needed to dominate Bretonnia.",
        ),
        # Two dice miss together one time in four.
        ("summon warrior tilea", None, "Your chance of a kill in Tilea would be 75%."),
        ("pass", None, "The round would bring you 3 VP as it is."),
        ("pass", None, "But 1 power goes unspent."),
        ("pass", "summon cultist estalia from tilea", "But you would give up 3 VP in Tilea."),
        ("kill nurgle cultist", None, "You would earn a dial counter in Bretonnia."),
        ("kill nurgle cultist", None, "Nurgle would miss a dial counter in Bretonnia."),
        ("choose estalia", None, "Estalia would stand at 3 of 12 towards ruin."),
        (
            "upgrade *",
            "upgrade bloodsworn",
            "For the rest of the game: Your cultists have attack 1.",
        ),
    ],
)
def test_a_reason_says_what_the_move_would_do(before, move, sentence):
    assert sentence in said(view_before(before), move or before)


def test_a_reason_is_not_given_to_a_move_that_does_not_earn_it():
    reasons = said(view_before("kill nurgle cultist"), "kill nurgle warrior")
    assert not any("miss a dial counter" in reason for reason in reasons)


def test_moves_that_share_their_best_reason_are_told_apart_by_the_next():
    view = view_before("kill slaanesh warrior")
    first, second = explained(view, view.moves)
    assert first.reasons[0] == second.reasons[0]
    assert first.reasons[1] != second.reasons[1]


def test_a_card_is_judged_by_the_best_choice_that_follows_it():
    view = view_before("play ritual-slaying tilea")
    state = view.sample(0)
    state.hands[view.god] = ("the-blood-gods-call",)
    state.moves = tuple(run.moves(state))
    reasons = said(View(state, view.god), "play the-blood-gods-call bretonnia")
    assert "With the right choice after it: You would dominate Bretonnia for 3 VP." in reasons


def view_in(text):
    state = play_out(THREE_GODS | tomllib.loads(text.replace(";", "\n")), builtin())
    return View(state, run.question(state).god)


@pytest.mark.parametrize(("held", "is_redrawn"), [(5, True), (6, False)])
def test_a_discard_is_said_to_be_replaced_only_if_the_hand_has_room(held, is_redrawn):
    hand = ["dazzle", "drain-power", *["teleport"] * (held - 2)]
    view = view_in(f"phases = ['draw']; tzeentch.hand = {hand}")
    reasons = said(view, "discard dazzle")
    assert ("You would draw a new card in its place." in reasons) == is_redrawn


def test_a_controlled_figure_that_is_given_up_is_its_owners_to_summon_again():
    view = view_in(
        "gods = ['khorne', 'nurgle', 'slaanesh']; phases = ['battle', 'corruption', 'end'];"
        "old_world_track = ['dark-elf-corsairs']; [norsca]; event = 1;"
        "nurgle.cultist = 1; slaanesh.cultist = 1; cards = ['soporific-musk'];"
        "special = [{ god = 'nurgle', figure = 'cultist', target_of = 'soporific-musk' }]"
    )
    reasons = {move.piece.owner: said(view, move.text) for move in view.moves}
    assert "It would cost Nurgle 1 power to summon it again." in reasons[GODS.index("nurgle")]
    assert "You can summon it again for 1 power." in reasons[GODS.index("slaanesh")]


def test_a_new_hero_is_said_to_strike_the_highest_threat_beside_it():
    view = view_in(
        "phases = ['old-world']; old_world_deck = ['road-wardens'];"
        "kislev = { khorne.cultist = 1, tzeentch.cultist = 1 }"
    )
    assert "As things stand, the Hero in Kislev strikes Khorne." in said(view, "choose kislev")


def test_every_kind_of_decision_gets_reasons_in_both_languages():
    kinds = set()
    for seed in range(6):
        cards = ("base", "morrslieb")[seed % 2]
        game, chance = Game.new(GODS, seed, cards=cards, old_world="mixed"), random.Random(seed)
        while not game.result:
            view, move = view_of(game, game.to_move), chance.choice(game.legal_moves())
            if (view.prompt.kind, move.verb) not in kinds:
                kinds.add((view.prompt.kind, move.verb))
                assert all(said(view, move.text, language)[0] for language in LANGUAGES)
            game.play(move)
    assert {verb for _, verb in kinds} >= {
        *("summon", "play", "pass", "kill", "discard", "upgrade", "remove", "choose", "done")
    }


def test_hidden_cards_and_dice_cannot_change_a_hint():
    view = view_before("pass")
    worlds = [Game(view.sample(seed)) for seed in (1, 2)]
    assert len({view_of(world, "nurgle").hand for world in worlds}) == 2
    first, second = (
        suggest_moves("khorne", snapshot(world), content_of(world).to_json(), iterations=12)
        for world in worlds
    )
    assert first == second
    assert len({hint.move for hint in first} & {move.text for move in view.moves}) == 3


@pytest.mark.parametrize(
    ("card", "rivals_power", "buys_time"),
    [("changer-of-ways", 1, True), ("changer-of-ways", 0, False), ("dazzle", 1, False)],
)
def test_a_free_card_buys_time_while_a_rival_can_still_move(card, rivals_power, buys_time):
    view = view_in(f"phases = ['summoning']; tzeentch = {{ power = 3, hand = ['{card}'] }}")
    view.state.power[GODS.index("khorne")] = rivals_power
    reasons = said(view, f"play {card} kislev")
    assert any("what your rivals do next" in reason for reason in reasons) == buys_time
