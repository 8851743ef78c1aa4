import signal

import pytest

from citow.lab.interruption import Interruption


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_waits_until_the_game_in_hand_is_recorded(stop):
    recorded, before = [], signal.getsignal(stop)
    with Interruption() as interruption, pytest.raises(KeyboardInterrupt):
        for game in interruption.between(iter("abc")):
            signal.raise_signal(stop)
            recorded.append(game)
    assert recorded == ["a"]
    assert signal.getsignal(stop) == before
