import random
import tomllib
from collections import Counter
from math import sqrt

import pytest

import citow
from citow.analysis.odds import Effort, all_odds, battle_odds
from citow.analysis.odds_report import percent
from citow.content import builtin
from citow.content.ids import GODS, REGIONS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.constants import NOBODY
from citow.engine.view import View
from citow.formats.positions import before_battle, read_position
from citow.formats.positions.set_up import set_up
from citow.text import Speaker

KISLEV = REGIONS.index("kislev")
BATTLE = {"gods": list(GODS), "phases": ["battle"]}
ONE_DIE = "kislev = { nurgle.warrior = 1, tzeentch.cultist = 3 };"
A_CHOICE = "kislev = { khorne.warrior = 1, nurgle.cultist = 2, tzeentch.cultist = 2, peasant = 1 }"


def position(text):
    return read_position(BATTLE | tomllib.loads(text.replace(";", "\n")), builtin())


def table(text):
    return before_battle(position(text), builtin())


def sides(odds):
    return {GODS[side.god]: side for side in odds.sides}


def test_one_exploding_die_averages_three_fifths_of_a_hit():
    odds = battle_odds(table(ONE_DIE), KISLEV)
    nurgle, tzeentch = sides(odds).values()
    assert (odds.exact, odds.margin, odds.choices) == (True, 0, False)
    assert (nurgle.dice, nurgle.hits) == pytest.approx((1, 0.6))
    assert nurgle.kills == pytest.approx((1 / 2, 5 / 12, 5 / 72, 1 / 72))
    assert tzeentch.losses == pytest.approx(nurgle.mean_kills)


def test_one_plain_die_averages_half_a_hit():
    odds = battle_odds(table(ONE_DIE + "options.exploding_sixes = false"), KISLEV)
    assert sides(odds)["nurgle"].hits == pytest.approx(0.5)
    assert sides(odds)["nurgle"].kills == pytest.approx((0.5, 0.5))


def test_early_hits_that_kill_nothing_join_the_regular_ones():
    text = "kislev = { khorne.warrior = 1, slaanesh.warrior = 1, cards = ['blood-frenzy'] }"
    khorne, slaanesh = sides(battle_odds(table(text), KISLEV)).values()
    # It takes 2 hits: from all four dice in the end, and from the early two to stop its roll.
    assert khorne.any_kill == pytest.approx(1 - 1 / 16 - 4 * (1 / 8) * (5 / 12))
    assert slaanesh.dice == pytest.approx(1 / 4 + 2 * (1 / 2) * (5 / 12))


def test_a_chance_and_its_opposite_are_shown_to_make_a_whole():
    odds = battle_odds(table("kislev = { khorne.daemon = 1, nurgle.cultist = 1 }"), KISLEV)
    shown = [percent(Speaker("en"), chance, odds) for chance in sides(odds)["khorne"].kills]
    assert shown == ["6.2%", "93.8%"]


def test_a_victim_of_early_dice_does_not_roll():
    text = "kislev = { khorne.cultist = 1, nurgle.warrior = 1, cards = ['blood-frenzy'] }"
    nurgle = sides(battle_odds(table(text), KISLEV))["nurgle"]
    assert (nurgle.dice, nurgle.any_kill) == pytest.approx((1 / 4, 1 / 8))


@pytest.mark.parametrize(
    "text",
    [
        "kislev.khorne.warrior = 2",
        "kislev = { nurgle.cultist = 1, tzeentch.cultist = 1 }",
        "kislev = { khorne.warrior = 1, nurgle.cultist = 1, cards = ['field-of-ecstasy'] }",
    ],
    ids=["no target", "no dice", "a ban"],
)
def test_there_are_no_odds_where_no_die_is_rolled(text):
    assert all_odds(table(text)) == []


def fought(text, battles):
    """Whole battle phases with dice and answers from another source of chance."""
    start, luck = set_up(position(text), builtin()), random.Random(1)
    kills, hits, losses = Counter(), Counter(), Counter()
    for _ in range(battles):
        state = start.copy()
        state.chance = Chance("", 0, tuple(luck.choices(range(1, 7), k=60)))
        state.events = []
        run.advance(state)
        while state.moves:
            run.play(state, luck.choice(state.moves))
        dead = [event for event in state.events if event.kind == "kill"]
        kills.update((god, sum(event.god == god for event in dead)) for god in GODS)
        losses.update(event.figure.split()[0] for event in dead)
        for event in state.events:
            hits[event.god] += event.hits if event.kind == "roll" else 0
    return kills, hits, losses


EXACT = {
    "two sides": "kislev = { khorne.warrior = 2, nurgle = { cultist = 2, warrior = 2 } }",
    "early dice": "khorne.upgrades = ['bloodletters'];"
    "kislev = { khorne.warrior = 1, nurgle.warrior = 3, cards = ['blood-frenzy'] }",
    "second battle": "kislev.khorne.warrior = 1; kislev.slaanesh.warrior = 2;"
    "kislev.cards = ['reborn-in-blood']",
    "more defence": "kislev = { khorne.daemon = 1, nurgle.warrior = 3, cards = ['rain-of-pus'] }",
    "parting hits": "nurgle.upgrades = ['plaguebearers'];"
    "kislev = { khorne.warrior = 2, nurgle.warrior = 2 }",
    "no fours": "slaanesh.upgrades = ['daemonettes'];"
    "kislev = { khorne.warrior = 2, slaanesh.warrior = 3 }",
    "stray dice": "options.old_world = 'mixed'; old_world_track = ['the-warrens-erupt'];"
    "kislev = { nurgle.warrior = 3, skaven = 1, event = 1, warpstone = 1, peasant = 1 }",
}


@pytest.mark.parametrize("text", EXACT.values(), ids=EXACT)
def test_exact_odds_agree_with_battles_fought_apart_from_them(text):
    battles = 500
    odds = battle_odds(table(text), KISLEV)
    kills, hits, losses = fought(text, battles)
    assert odds.exact
    for god, side in sides(odds).items():
        assert sum(side.kills) == pytest.approx(1, abs=1e-12)
        for number, chance in enumerate(side.kills):
            spread = sqrt(abs(chance * (1 - chance)) / battles)
            assert kills[god, number] / battles == pytest.approx(chance, abs=3.5 * spread + 0.002)
        assert hits[god] / battles == pytest.approx(side.hits, abs=0.2)
        assert losses[god] / battles == pytest.approx(side.losses, abs=0.15)


def test_odds_that_a_choice_changes_are_sampled_within_their_margin():
    state = table(A_CHOICE)
    (sampled,) = all_odds(state, Effort(branches=1000, samples=600), seed=5)
    weighed = battle_odds(state, KISLEV, quick=True)
    assert (sampled.exact, sampled.choices, sampled.samples, sampled.seed) == (False, True, 600, 5)
    assert sampled.margin == pytest.approx(0.04, abs=1e-4)
    assert (weighed.exact, weighed.choices) == (True, True)
    khorne = sides(weighed)["khorne"]
    assert khorne.kills[:2] == pytest.approx((1 / 4, 5 / 12))
    assert sides(weighed)["nurgle"].losses == pytest.approx(khorne.mean_kills / 2)
    assert sides(sampled)["khorne"].kills[:3] == pytest.approx(khorne.kills[:3], abs=sampled.margin)


def test_a_figure_taken_over_as_the_phase_starts_fights_for_its_captor():
    text = (
        "slaanesh.upgrades = ['keeper-of-secrets'];"
        "kislev = { slaanesh.daemon = 1, khorne.warrior = 1, peasant = 1 }"
    )
    odds = battle_odds(table(text), KISLEV)
    assert (sides(odds)["khorne"].dice, sides(odds)["slaanesh"].dice) == (0, 4)
    assert "base/keeper-of-secrets" in odds.cards


def test_a_battle_with_too_many_ways_to_go_is_sampled():
    (odds,) = all_odds(table(EXACT["two sides"]), Effort(branches=3, samples=20))
    assert odds.samples == 20


def test_odds_follow_a_change_of_upgrades_and_leave_the_state_alone():
    plain = table("kislev = { khorne.warrior = 1, nurgle.warrior = 1 }")
    upgraded = plain.copy()
    upgraded.upgrades[0] = ("base/bloodletters",)
    upgraded.refresh_global_effects()
    view = View(plain, NOBODY)
    before = view.to_dict()
    assert sides(battle_odds(view.state, KISLEV, quick=True))["nurgle"].dice == pytest.approx(1)
    assert sides(battle_odds(upgraded, KISLEV, quick=True))["nurgle"].dice == pytest.approx(1 / 4)
    assert view.to_dict() == before


def test_the_phases_before_the_battle_are_played_first():
    text = (
        "phases = ['summoning', 'battle', 'corruption']; khorne.power = 2; kislev.peasant = 1;"
        "moves = ['summon warrior kislev', 'kill peasant']"
    )
    assert sides(battle_odds(table(text), KISLEV))["khorne"].peasants == pytest.approx((0.25, 0.75))
    with pytest.raises(citow.IllegalMoveError, match="item 1"):
        table(text.replace("summon warrior", "summon daemon"))
