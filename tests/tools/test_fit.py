import math
from pathlib import Path

import numpy as np
import pytest

from citow.bots.forecast import Forecaster
from citow.bots.value import CERTAIN, ValueFunction
from citow.bots.weights import GROUPS
from citow.content.ids import GODS


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")


def test_a_fit_learns_and_the_value_function_made_from_it_gives_the_same_odds(monkeypatch):
    from fitting import positions
    from fitting.model import Model
    from fitting.self_play import play_series

    states, inputs = [], positions.inputs

    def noting(state, forecaster):
        states.append(state)
        return inputs(state, forecaster)

    monkeypatch.setattr(positions, "inputs", noting)
    data = positions.replay(play_series([(1, np.ones((len(GODS), len(GROUPS))))]))
    model = Model(data, units=3)
    untrained = model.loss(data)
    model.train(data)
    assert model.loss(data) < untrained

    value_function = ValueFunction(model.as_data() | {"factors": {}})
    for state, chances in zip(states[::5], model.chances(data)[::5], strict=True):
        for god in state.rules.gods:
            odds = math.log(chances[god] / (1 - chances[god]))
            expected = CERTAIN * math.tanh(odds / CERTAIN)
            assert value_function.value(state, god, Forecaster()) == pytest.approx(
                expected, abs=0.03
            )
