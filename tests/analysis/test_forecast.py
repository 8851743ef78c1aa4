"""The forecast is held against what the game itself then does."""

import random
from collections import Counter
from itertools import chain

import pytest

from citow import Game
from citow.analysis.forecast import Sum, Term, by_god, forecast_round, gains_of, kill_chances
from citow.content import builtin
from citow.content.ids import GODS, REGIONS
from citow.engine import pieces, run, spaces
from citow.engine.chance import Chance
from citow.engine.constants import CULTIST, DAEMON, NOBLE, NOBODY, SKAVEN, WARRIOR
from citow.engine.events import PhaseBegan
from citow.engine.figures import plain
from citow.engine.moves import DONE, PASS
from citow.engine.save.events import flattened
from citow.engine.view import View
from citow.formats.positions import read_position
from citow.formats.positions.set_up import set_up
from tests.browser.games import first_turn, positions
from tests.games import events_of, play_recorded, view_of

KHORNE, NURGLE, TZEENTCH, SLAANESH, RAT = range(5)
KISLEV = REGIONS.index("kislev")
KISLEV_FOR_NURGLE = {
    "gods": ["khorne", "nurgle", "slaanesh"],
    "phases": ["summoning", "battle", "corruption", "end"],
    "nurgle": {"power": 1},
    "kislev": {"nurgle": {"cultist": 3}, "noble": 1},
}
CARD_SETS = ("base", "morrslieb")
both_card_sets = pytest.mark.parametrize("cards", CARD_SETS)


def lived_out(state):
    """The events to the round's end if all pass and miss; None if somebody has a choice to make."""
    state.chance, state.events = Chance("", script=(1,) * 300), []
    started = state.round

    def has_ended():
        return any(event.kind in ("round", "game-over") for event in state.events)

    while not has_ended() and state.round == started:
        if idle := [move for move in state.moves if move in (PASS, DONE)]:
            run.play(state, idle[0])
        elif any(event.kind == "dial" for event in state.events):
            run.play(state, state.moves[0])  # no reward that is chosen brings VP
        else:
            return None
    ends = (at for at, e in enumerate(state.events) if e.kind in ("round", "game-over"))
    return state.events[: next(ends)]


def totals(events, kind, region=None):
    found = Counter()
    for event in events:
        if event.kind == kind and region in (None, event.region):
            found[event.god] += flattened(event).amount
    return found


def assert_foretold(ahead, events):
    for region, here in ahead.regions.items():
        own = [event for event in events if event.region == region]
        won = [
            (event.god, event.total, event.resistance) for event in own if event.kind == "dominate"
        ]
        contest = here.domination
        foreseen = contest and contest.god and (contest.god, contest.best, contest.resistance.total)
        assert won == ([foreseen] if foreseen else [])
        assert here.ruination_card == sum(totals(own, "ruin").values())
        assert by_god(here.vp) == totals(own, "score")
        assert by_god(here.counters) == totals(own, "counter")


def test_the_forecast_comes_true_when_all_pass_and_every_die_misses():
    met = set()
    games = (positions(GODS, range(5), cards=cards, old_world="mixed") for cards in CARD_SETS)
    for index, game in enumerate(chain(*games)):
        view = view_of(game, game.to_move)
        if index % 3 or view.prompt.kind != "turn" or not (events := lived_out(view.sample(0))):
            continue
        ahead, scored = forecast_round(view), totals(events, "score")
        assert_foretold(ahead, events)
        assert ahead.vp == {god: view.state.vp[at] + scored[god] for at, god in enumerate(GODS)}
        until_the_end_phase = events[: events.index(PhaseBegan("end"))]
        for region, here in ahead.regions.items():
            placed = {god: one.total for god, one in here.corruption.items() if one.total}
            assert placed == totals(until_the_end_phase, "corruption", region)
        met.update({event.kind for event in events})
        met.update({event.quantity for event in events if event.kind == "modifier"})
        met.update({event.reason for event in events if event.kind == "score"})
    assert {"dial", "dominate", "counter", "ruin", "resistance", "domination", "corruption"} <= met


@both_card_sets
def test_a_preview_comes_true_in_a_real_game_wherever_no_battle_intervenes(cards):
    """The last move of a summoning phase, with the game's own dice."""
    checked = 0
    for seed in range(25):
        game, chance = Game.new(GODS[1:], seed=seed, cards=cards), random.Random(seed)
        while game.result is None and checked < 5:
            view = view_of(game, game.to_move)
            move = chance.choice(view.moves)
            play_recorded(game, move)
            events = list(events_of(game))
            kinds = [event.kind for event in events]
            if view.prompt.kind != "turn" or "round" not in kinds or "kill" in kinds:
                continue
            if "kill-peasant" not in kinds:
                assert_foretold(forecast_round(view, move), events[: kinds.index("round")])
                checked += "dominate" in kinds
    assert checked == 5


@both_card_sets
def test_every_decision_has_a_forecast_that_adds_up_and_that_no_secret_changes(cards):
    chance = random.Random(0)
    for index, game in enumerate(positions(GODS, range(2), cards=cards, old_world="mixed")):
        view = view_of(game, game.to_move)
        if view.prompt.kind == "turn" and index % 10:
            continue
        move = chance.choice(view.moves)
        ahead = forecast_round(view, move)
        assert (ahead is None) == (view.state.phase == "end")
        assert ahead == forecast_round(View(view.sample(1), view.god), move)
        assert forecast_round(view) == forecast_round(View(view.sample(2), NOBODY))
        for here in ahead.regions.values() if ahead else ():
            sums = [
                *here.corruption.values(),
                *(here.domination.sums.values() if here.domination else ()),
            ]
            assert all(one.total == sum(term.amount for term in one.terms) for one in sums)


def test_the_forecast_goes_on_through_the_dials_rewards():
    state = set_up(read_position(KISLEV_FOR_NURGLE, builtin()), builtin())
    run.advance(state)
    view = View(state, NURGLE)
    fourth = run.find_move(state, "summon cultist kislev")
    ahead = forecast_round(view, fourth)
    assert (ahead.vp["nurgle"], ahead.dial_vp["nurgle"], ahead.counters["nurgle"]) == (7, 3, 1)
    assert forecast_round(view).vp["nurgle"] == 3
    assert gains_of(view, [fourth]) == {fourth.text: (4, 0)}


def test_forecasting_leaves_the_view_as_it_was():
    view = view_of(first_turn(), "khorne")
    before = view.to_dict(), view.state._stack[:]
    for move in view.moves:
        forecast_round(view, move)
    assert (view.to_dict(), view.state._stack) == before


def test_a_move_that_is_not_the_viewers_is_refused():
    with pytest.raises(ValueError, match="'pass' is not one of the viewer's moves"):
        forecast_round(view_of(first_turn(), "nurgle"), PASS)


@pytest.fixture
def state():
    """Khorne's first turn of five, on a bare map."""
    state = view_of(first_turn(GODS), "khorne").sample(0)
    state.tokens = [(0,) * len(tokens) for tokens in state.tokens]
    state.track = ("", "")
    state.refresh_global_effects()
    return state


def stand(state, god, *kinds):
    for kind in kinds:
        pieces.put(state, plain(god, kind), KISLEV)


def test_a_sum_names_figures_upgrades_card_costs_and_each_effect(state):
    stand(state, KHORNE, DAEMON)
    stand(state, SLAANESH, CULTIST, CULTIST)
    state.upgrades[KHORNE] = ("base/bloodthirster",)
    state.refresh_global_effects()
    spaces.lay_card(state, "insidious-lies", KISLEV, 0)
    pieces.place_tokens(state, NOBLE, KISLEV, 1, "")
    pieces.place_tokens(state, SKAVEN, KISLEV, 1, "")

    kislev = forecast_round(View(state, NOBODY)).regions["kislev"]
    assert kislev.domination.sums["khorne"] == Sum(3, (Term("figures", 1), Term("upgrades", 2)))
    assert [term.kind for term in kislev.domination.sums["slaanesh"].terms] == [
        "figures",
        "cards",
        "effect",
    ]
    assert kislev.domination.resistance == Sum(2, (Term("value", 3), Term("skaven", -1)))
    assert (kislev.domination.god, by_god(kislev.vp)) == ("slaanesh", {"slaanesh": 4})
    assert kislev.corruption == {"slaanesh": Sum(2, (Term("cultists", 2),))}
    assert by_god(kislev.counters) == {"slaanesh": 1}


def test_a_ruin_is_foreseen_with_its_ruiners_and_its_scoring(state):
    stand(state, NURGLE, CULTIST, CULTIST)
    pieces.place_corruption(state, TZEENTCH, KISLEV, 10, earns=False)
    kislev = forecast_round(View(state, NOBODY)).regions["kislev"]
    assert (kislev.toward_ruin, kislev.ruination_card) == (12, 1)
    assert [(gain.god, gain.reason) for gain in kislev.vp] == [
        ("nurgle", "ruiner"),
        ("tzeentch", "ruin-first"),
        ("nurgle", "ruin-second"),
    ]


def test_battle_losses_are_left_out_and_given_as_odds(state):
    stand(state, KHORNE, WARRIOR)
    stand(state, NURGLE, CULTIST)
    ahead = forecast_round(View(state, NOBODY))
    assert ahead.regions["kislev"].domination.leaders == ["khorne", "nurgle"]
    assert kill_chances(ahead, "kislev") == {"khorne": pytest.approx(0.75)}
