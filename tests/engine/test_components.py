"""The map and the followers, as play reveals them."""

import pytest

from citow.content.ids import GODS, KINDS, REGIONS
from tests.engine.given import given, seated

BORDERS = {
    ("norsca", "troll-country"),
    ("troll-country", "kislev"),
    ("kislev", "empire"),
    ("empire", "bretonnia"),
    ("empire", "border-princes"),
    ("bretonnia", "estalia"),
    ("bretonnia", "tilea"),
    ("bretonnia", "border-princes"),
    ("estalia", "tilea"),
    ("tilea", "border-princes"),
    ("border-princes", "badlands"),
}
VALUES = dict(zip(REGIONS, (1, 1, 3, 5, 3, 4, 2, 1, 1), strict=True))
POPULOUS = {"kislev", "empire", "bretonnia", "estalia"}
# On ruination card 1, on cards 2 and 3, and on cards 4 and 5.
PRIZES = {
    "norsca": ((6, 3), (7, 3), (8, 4)),
    "troll-country": ((6, 3), (7, 3), (8, 4)),
    "kislev": ((8, 4), (9, 4), (10, 5)),
    "empire": ((10, 5), (11, 5), (12, 6)),
    "bretonnia": ((8, 4), (9, 4), (10, 5)),
    "estalia": ((9, 4), (10, 5), (11, 5)),
    "tilea": ((7, 3), (8, 4), (9, 4)),
    "border-princes": ((7, 3), (8, 4), (9, 4)),
    "badlands": ((6, 3), (7, 3), (8, 4)),
}
# Cost, attack and defence of the cultist, the warrior and the greater daemon.
FOLLOWERS = {
    "khorne": ((1, 0, 1), (2, 2, 1), (3, 4, 3)),
    "nurgle": ((1, 0, 1), (1, 1, 1), (3, 3, 3)),
    "tzeentch": ((1, 0, 1), (2, 1, 2), (3, 3, 2)),
    "slaanesh": ((1, 0, 1), (2, 1, 2), (3, 2, 4)),
    "horned-rat": ((1, 0, 1), (2, 1, 2), (3, 3, 3)),
}


@pytest.mark.parametrize("region", REGIONS)
def test_a_figure_steps_over_its_regions_borders_and_no_others(region):
    moves = given(f"""
        phases = ["summoning"]
        khorne.power = 1
        {region}.khorne.cultist = 4
    """).offers("khorne")
    beside = {other for pair in BORDERS if region in pair for other in pair} - {region}
    assert moves == {"pass", *[f"summon cultist {other} from {region}" for other in beside]}


@pytest.mark.parametrize("region", REGIONS)
def test_a_region_pays_its_value_and_is_populous_or_not(region):
    after = given(f"""
        phases = ["corruption"]
        {region}.nurgle.cultist = 6
    """).play()
    assert (after.nurgle.vp, after.nurgle.counters) == (VALUES[region], region in POPULOUS)


@pytest.mark.parametrize("region", REGIONS)
def test_a_ruin_pays_the_prizes_of_its_ruination_card(region):
    for card in range(1, 6):
        after = given(f"""
            phases = ["end"]
            [{region}]
            ruined = true
            unscored_card = {card}
            khorne.corruption = 7
            nurgle.corruption = 5
        """).play()
        assert (after.khorne.vp, after.nurgle.vp) == PRIZES[region][card // 2]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("god", GODS)
def test_a_follower_has_its_cost_attack_and_defence(god, kind):
    cost, attack, defence = FOLLOWERS[god][KINDS.index(kind)]
    table = seated(GODS)(f'phases = ["summoning"]\n{god}.power = 4')
    assert table.play(f"{god}: summon {kind} kislev").each("power") == {god: 4 - cost}

    rival = "tzeentch" if god == "nurgle" else "nurgle"
    for hits, survivors in ((defence - 1, 1), (defence, 0)):
        rolls = {god: [1] * attack, rival: [6] * hits + [1]}
        after = seated(GODS)(f"""
            phases = ["battle"]
            dice = {[die for roller in GODS for die in rolls.get(roller, ())]}
            kislev = {{ {god}.{kind} = 1, {rival}.warrior = 1 }}
        """).play()
        assert after.figures("kislev").get(f"{god} {kind}", 0) == survivors
