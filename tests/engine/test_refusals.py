from typing import get_args

import pytest

from citow import IllegalMoveError
from citow.content.ids import GODS
from citow.engine.refusals import RefusalKind
from tests.engine.given import seated
from tests.engine.whole_games import decisions, new_game

given = seated(GODS, old_world="mixed")

NURGLES_TURN = given("""
    phases = ["summoning"]
    old_world_track = ["the-light-of-day", "the-horned-ones-due-revised"]
    nurgle = { power = 2, hand = ["influenza", "the-stench-of-death"] }
    tzeentch.upgrades = ["horrors"]
    norsca.ruined = true
    kislev = { nurgle = { cultist = 6, warrior = 1 }, cards = ["field-of-carnage", "dazzle"] }
    empire = { event = 1, skaven = 1, cards = ["battle-cry"] }
    [tilea]
    tzeentch.warrior = 1
    cards = ["battle-cry"]
    special = [{ god = "tzeentch", figure = "warrior", in_space = 2 }]
""")
TURN_REFUSALS = {
    "dance": ("not-offered", {"detail": "dance"}),
    "summon warrior lustria": ("unknown-region", {"detail": "lustria"}),
    "summon dragon kislev": ("unknown-figure", {"detail": "dragon"}),
    "summon cultist kislev": ("not-in-reserve", {"figure": "nurgle cultist"}),
    "summon warrior kislev from empire": ("no-figure-there", {"region": "empire"}),
    "summon warrior kislev from kislev": ("already-there", {"region": "kislev"}),
    "summon warrior tilea": ("out-of-reach", {"region": "tilea"}),
    "summon cultist empire from kislev": ("cannot-leave", {"source": "field-of-carnage"}),
    "summon warrior empire": ("cannot-arrive", {"source": "the-light-of-day"}),
    "summon daemon kislev": ("too-costly", {"amount": 3, "values": (2,)}),
    "play the-stench-of-death estalia": ("too-costly", {"amount": 3, "values": (2,)}),
    "play plague-aura estalia": ("not-in-hand", {"cards": ("plague-aura",)}),
    "play influenza norsca": ("ruined", {"region": "norsca"}),
    "play influenza kislev": ("spaces-full", {"region": "kislev", "amount": 2}),
    "play influenza tilea": ("space-blocked", {"region": "tilea"}),
    "play influenza empire": ("fewer-spaces", {"source": "the-horned-ones-due-revised"}),
}

KHORNES_HITS = given("""
    phases = ["battle"]
    dice = [4, 4]
    horned-rat.upgrades = ["rat-ogres"]
    [kislev]
    khorne.warrior = 1
    nurgle = { cultist = 1, daemon = 1 }
    tzeentch.cultist = 1
    horned-rat = { cultist = 1, warrior = 1 }
    special = [{ god = "tzeentch", figure = "cultist", shielded = true }]
""")
HIT_REFUSALS = {
    "kill khorne warrior": ("not-a-target", {"detail": "khorne warrior"}),
    "kill peasant": ("not-a-target", {"detail": "peasant"}),
    "kill tzeentch shielded cultist": ("protected", {"figure": "tzeentch shielded cultist"}),
    "kill horned-rat cultist": ("guarded", {"figure": "horned-rat cultist"}),
    "kill nurgle daemon": ("too-few-hits", {"amount": 3, "values": (2,)}),
    "done": ("must-kill", {}),
}


def check(refusal, god, kind, details):
    assert (refusal.kind, refusal.god) == (kind, god)
    assert {name: getattr(refusal, name) for name in details} == details


@pytest.mark.parametrize("move", TURN_REFUSALS)
def test_a_refused_turn_says_why(move):
    check(NURGLES_TURN.refusal(move), "nurgle", *TURN_REFUSALS[move])


@pytest.mark.parametrize("move", HIT_REFUSALS)
def test_a_refused_hit_says_why(move):
    check(KHORNES_HITS.refusal(move), "khorne", *HIT_REFUSALS[move])


def test_a_card_that_is_not_held_cannot_be_discarded():
    table = given("""
        phases = ["draw"]
        tzeentch.hand = ["dazzle"]
    """)
    check(table.refusal("discard teleport"), "tzeentch", "not-in-hand", {"cards": ("teleport",)})


def test_no_move_can_be_made_once_the_game_is_over():
    game = new_game(0)
    list(decisions(game, 0))
    with pytest.raises(IllegalMoveError) as refused:
        game.play("pass")
    assert refused.value.refusal.kind == "game-over"


def test_the_tests_here_leave_out_no_reason():
    """Only an owner's card bans the playing of cards: see `test_new_cards.py`."""
    tested = {kind for kind, _ in (*TURN_REFUSALS.values(), *HIT_REFUSALS.values())}
    tested |= {"not-told", "fours-untold"}  # in `test_real_table.py`
    assert tested | {"game-over", "cannot-play"} == set(get_args(RefusalKind))
