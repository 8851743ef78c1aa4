"""Every step of every dial, reached by turning the dial from the step before."""

import pytest

from citow.content import builtin
from citow.content.ids import GODS
from tests.engine.given import every_region, seated

VP = {
    "khorne": {1: 4, 4: 4},
    "nurgle": {1: 3, 4: 3, 8: 3},
    "tzeentch": {3: 3, 7: 5},
    "slaanesh": {1: 3},
    "horned-rat": {3: 3, 7: 5},
}
UPGRADES = {
    "khorne": (2, 5, 6),
    "nurgle": (3, 5, 7),
    "tzeentch": (2, 4, 6),
    "slaanesh": (2, 4, 5),
    "horned-rat": (2, 4, 6),
}
DRAWS = [("khorne", 3), ("khorne", 7), ("khorne", 8)]
PLACEMENTS = [
    ("tzeentch", 1, "warpstone", 1),
    ("tzeentch", 5, "warpstone", 2),
    ("slaanesh", 3, "noble", 2),
    ("horned-rat", 1, "skaven", 1),
    ("horned-rat", 5, "skaven", 2),
]
CLEANSINGS = [("nurgle", 2, 1), ("nurgle", 6, 2), ("nurgle", 9, 2)]
VICTORIES = {"khorne": 9, "nurgle": 10, "tzeentch": 8, "slaanesh": 7, "horned-rat": 8}
THREATS = {
    "khorne": [3, 6, 12, 14, 17, 23, 28, 31, 32],
    "nurgle": [1, 5, 10, 13, 18, 22, 26, 30, 33, 34],
    "tzeentch": [2, 7, 9, 15, 20, 21, 25, 29],
    "slaanesh": [4, 8, 11, 16, 19, 24, 27],
    "horned-rat": [0, 5, 9, 12, 16, 20, 24, 28],
}


def turning(god, step, cards="base"):
    """A rival's counter keeps the turn to one step, and its own step only scores."""
    rival = "nurgle" if god == "khorne" else "khorne"
    return seated(GODS, cards=cards)(f"""
        phases = ["end"]
        {god} = {{ dial = {step - 1}, counters = 1 }}
        {rival}.counters = 1
    """)


def test_the_tests_here_leave_out_no_step_of_any_dial():
    steps = [(god, step) for table in (VP, UPGRADES) for god in table for step in table[god]]
    steps += [row[:2] for row in (*DRAWS, *PLACEMENTS, *CLEANSINGS, *VICTORIES.items())]
    steps += [("slaanesh", 6)]
    dials = {god: sheet.dial for god, sheet in builtin().gods.items()}
    assert sorted(steps) == sorted((god, at) for god in GODS for at in range(1, len(dials[god])))


def test_each_step_short_of_victory_shows_its_threat():
    dials = {god: sheet.dial[:-1] for god, sheet in builtin().gods.items()}
    assert {god: [step.threat for step in dial] for god, dial in dials.items()} == THREATS


@pytest.mark.parametrize(("god", "step"), [(god, step) for god in VP for step in VP[god]])
def test_a_step_scores_its_points(god, step):
    assert turning(god, step).play().each("vp")[god] == VP[god][step]


@pytest.mark.parametrize("cards", ["base", "morrslieb"])
@pytest.mark.parametrize(("god", "step"), [(god, at) for god in GODS for at in UPGRADES[god]])
def test_a_step_offers_each_unused_upgrade_of_the_gods_five(god, step, cards):
    upgrades = builtin().upgrades["horned-rat" if god == "horned-rat" else cards]
    taken, *unused = [name for name, upgrade in upgrades.items() if upgrade.god == god]
    table = turning(god, step, cards).but(f'{god}.upgrades = ["{taken}"]')
    assert (len(unused), table.offers(god)) == (4, {f"upgrade {name}" for name in unused})
    assert table.play(f"{god}: upgrade {unused[0]}").each("upgrades") == {god: [taken, unused[0]]}


@pytest.mark.parametrize(("god", "step"), DRAWS)
def test_a_step_draws_two_cards(god, step):
    assert len(turning(god, step).play().each("hand")[god]) == 2


@pytest.mark.parametrize(("god", "step", "token", "amount"), PLACEMENTS)
def test_a_step_places_tokens_in_any_unruined_regions_together_or_apart(god, step, token, amount):
    table = turning(god, step).but("norsca.ruined = true")
    for _ in range(amount):
        assert table.offers(god) == every_region(but=["norsca"])
        table = table.then(f"{god}: choose tilea")
    assert table.play().tokens(token) == {"tilea": amount}


def test_a_step_places_no_more_tokens_than_the_supply_has():
    after = turning("slaanesh", 3).but("norsca.noble = 5").play("slaanesh: choose tilea")
    assert after.tokens("noble") == {"norsca": 5, "tilea": 1}


@pytest.mark.parametrize(("god", "step", "amount"), CLEANSINGS)
def test_a_step_removes_anyones_corruption_from_anywhere_and_must(god, step, amount):
    table = turning(god, step).but("kislev.khorne.corruption = 3\ntilea.nurgle.corruption = 3")
    assert table.offers(god) == {
        "choose khorne corruption kislev",
        "choose nurgle corruption tilea",
    }
    after = table.play(*[f"{god}: choose khorne corruption kislev"] * amount)
    assert after.kislev.khorne.corruption == 3 - amount
    only_his_own = table.but("kislev.khorne.corruption = 0")
    assert only_his_own.play().tilea.nurgle.corruption == 3 - amount


def test_slaaneshs_sixth_step_removes_two_old_world_tokens_of_any_kind_from_anywhere():
    table = turning("slaanesh", 6).but("""
        kislev = { event = 1, hero = 1, noble = 1 }
        tilea = { ruined = true, peasant = 1, skaven = 1, warpstone = 1 }
    """)
    assert len(table.offers("slaanesh")) == 6
    after = table.play("slaanesh: choose hero kislev", "slaanesh: choose warpstone tilea")
    assert after.tokens("hero") == after.tokens("warpstone") == {}


@pytest.mark.parametrize(("god", "step"), VICTORIES.items())
def test_the_last_step_wins(god, step):
    result = turning(god, step).play().result
    assert (result.reason, result.winners) == ("dial", [god])
