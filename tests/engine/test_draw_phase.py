from citow.content import Content, builtin
from citow.content.ids import GODS
from tests.engine.given import CONTENT, given, seated


def test_d1_tzeentch_fills_his_hand_to_five_and_the_others_draw_two_without_limit():
    after = seated(GODS)("""
        phases = ["draw"]
        khorne.hand = ["battle-cry", "battle-cry", "battle-cry", "blood-frenzy", "blood-frenzy"]
    """).play()
    assert [len(hand) for hand in after.each("hand").values()] == [7, 2, 5, 2, 2]


def test_d1_tzeentch_may_discard_one_card_before_he_draws():
    table = given("""
        phases = ["draw"]
        tzeentch.hand = ["dazzle", "dazzle", "dazzle", "teleport", "teleport"]
        tzeentch.deck = ["warp-shield", "drain-power"]
    """)
    assert table.offers("tzeentch") == {"discard dazzle", "discard teleport", "done"}
    assert "warp-shield" not in table.play("tzeentch: done").tzeentch.hand
    after = table.play("tzeentch: discard teleport")
    assert after.tzeentch.hand == ["dazzle", "dazzle", "dazzle", "teleport", "warp-shield"]


def test_d1_an_empty_deck_is_rebuilt_from_the_discards_and_with_neither_nothing_is_drawn():
    after = given("""
        phases = ["draw"]
        khorne = { deck = ["battle-cry"], discards = ["blood-frenzy", "blood-frenzy"] }
        nurgle.deck = ["influenza"]
        slaanesh.deck = []
    """).play()
    assert (after.khorne.hand, after.khorne.discards) == (["battle-cry", "blood-frenzy"], [])
    assert (after.nurgle.hand, after.slaanesh.hand) == (["influenza"], [])


def test_d2_power_returns_to_its_starting_value_and_is_never_saved():
    after = seated(GODS)("""
        phases = ["draw"]
        khorne.power = 3
        nurgle.power = 12
    """).play()
    assert list(after.each("power").values()) == [7, 6, 6, 6, 6]


def test_d2_power_never_exceeds_twelve():
    mighty = builtin().model_dump()
    mighty["gods"]["khorne"]["power"] = 12
    table = given("""
        phases = ["draw"]
        khorne.upgrades = ["power-of-blood"]
    """)
    before = CONTENT.set(Content.model_validate(mighty))
    try:
        assert table.play().khorne.power == 12
    finally:
        CONTENT.reset(before)
