import signal
import sys

import pytest

from citow.lab.running import Interruption


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_waits_until_the_game_in_hand_is_recorded(stop):
    recorded, before = [], signal.getsignal(stop)
    with Interruption() as interruption, pytest.raises(KeyboardInterrupt):
        for game in interruption.between(iter("abc")):
            signal.raise_signal(stop)
            recorded.append(game)
    assert recorded == ["a"]
    assert signal.getsignal(stop) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs hang-ups")
def test_under_nohup_a_closed_terminal_stops_nothing():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with Interruption():
            assert signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, before)
