import json
import random

import pytest

from citow.content.ids import GODS, REGIONS, TOKENS
from citow.engine import events
from citow.engine.save.changes import changed, record
from citow.engine.save.events import event_data, event_from
from citow.engine.save.write import save_table
from citow.game import state_of
from tests.engine.whole_games import new_game


def moves_of(seed):
    """Each move of a random game: the states before and after, its events and its changes."""
    state, luck = state_of(new_game(seed)), random.Random(seed)
    while state.moves:
        before = state.copy()
        happened, changes = record(state, luck.choice(state.moves))
        yield before, state, happened, json.loads(json.dumps(changes))


@pytest.mark.parametrize("seed", range(0, 768, 37))
def test_a_moves_changes_lead_to_the_table_after_it(seed):
    for before, after, happened, changes in moves_of(seed):
        assert len(changes) == sum(event.visible_to(None) for event in happened)
        if changes:
            assert save_table(changed(before, changes)) == save_table(after)


@pytest.mark.parametrize("seed", [720, 767])
def test_the_table_after_an_event_shows_what_it_tells(seed):
    for before, _, happened, changes in moves_of(seed):
        vp = before.vp[:]
        for count, event in enumerate((one for one in happened if one.visible_to(None)), 1):
            table = changed(before, changes[:count])
            match event:
                case events.Scored():
                    vp[GODS.index(event.god)] += event.amount
                case events.TokensPlaced():
                    assert table.tokens[REGIONS.index(event.region)][TOKENS.index(event.token)]
                case events.PhaseBegan(phase="draw"):
                    assert changed(before, changes[: count - 1]).track == table.track
                case events.Killed() if count < len(changes) and event.hits:
                    assert any(one.slain for one in table.figures[REGIONS.index(event.region)])
                case events.Played() if len(happened) > 1 and happened[1].kind == "phase":
                    assert event.card in table.spaces[REGIONS.index(event.region)]
            assert table.vp == vp


@pytest.mark.parametrize("seed", range(0, 768, 110))
def test_an_event_comes_back_from_its_stored_form(seed):
    for _, after, happened, _ in moves_of(seed):
        stored = json.loads(json.dumps([event_data(event) for event in happened]))
        assert [event_from(data, after.rules) for data in stored] == happened
        assert "/" not in json.dumps(stored)
