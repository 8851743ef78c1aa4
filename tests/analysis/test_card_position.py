from pathlib import Path

import pytest

from citow.analysis.card_position import position_for
from citow.analysis.referee import play_through
from citow.content.ids import spelling
from citow.formats.content import changed_content, load_content

CONTENT = load_content(Path(__file__).parents[2] / "examples/new-cards.toml")


def test_every_card_opens_ready_to_be_used():
    for card in CONTENT.every_card:
        position, region = position_for(card, CONTENT)
        played = play_through(position, CONTENT, typed_dice=False)
        state = played.state
        assert played.bad_move is None, card
        if card in CONTENT.cards:
            assert f"play {card} {region}" in map(str, state.moves), card
        elif card in CONTENT.old_world:
            assert state.old_world_seen[0] == card
        else:
            assert spelling(card) in position.sheets()[state.rules.owner[card]].upgrades


@pytest.mark.parametrize(
    ("card", "holds"),
    [
        ("ambush", lambda position: position.empire.hero == 1),
        ("last-rites", lambda position: position.empire.nurgle.corruption == 5),
        ("base/desperate-pact", lambda position: position.khorne.vp < position.nurgle.vp),
    ],
)
def test_the_position_meets_the_cards_condition(card, holds):
    assert holds(position_for(card, CONTENT)[0])


def test_a_set_with_too_few_pieces_still_gets_the_card():
    content = changed_content(
        {"gods": {"khorne": {"cultist": {"count": 1}}}, "board": {"supply": {"noble": 0}}}
    )
    position, _ = position_for("degenerate-royalty", content)
    assert "degenerate-royalty" in position.slaanesh.hand
