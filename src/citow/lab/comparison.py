"""What other content changes, measured on pairs of games from one seed."""

from collections.abc import Sequence
from typing import Any

from citow.lab.intervals import Sample
from citow.lab.simulation import Record
from citow.lab.summary import ENDINGS


class Comparison:
    """Each sample holds the second game's value less the first's."""

    def __init__(self, gods: Sequence[str]) -> None:
        self._alike = 0
        self._wins = {god: Sample() for god in gods}
        self._vp = {god: Sample() for god in gods}
        self._endings = {ending: Sample() for ending in ENDINGS}
        self._rounds = Sample()

    def add(self, first: Record, second: Record) -> None:
        self._alike += first == second
        for god in self._wins:
            self._wins[god].add((god in second.winners) - (god in first.winners))
            self._vp[god].add(second.vp[god] - first.vp[god])
        for ending, sample in self._endings.items():
            sample.add((second.ending == ending) - (first.ending == ending))
        self._rounds.add(second.rounds - first.rounds)

    def to_dict(self) -> dict[str, Any]:
        return {
            "alike": self._alike,
            "wins": {god: _of_rates(sample) for god, sample in self._wins.items()},
            "endings": {ending: _of_rates(sample) for ending, sample in self._endings.items()},
            "mean_vp": {god: _of_means(sample) for god, sample in self._vp.items()},
            "mean_rounds": _of_means(self._rounds),
        }


def _of_rates(sample: Sample) -> dict[str, Any]:
    return {"difference": sample.mean(4), "interval": sample.paired_rate_interval()}


def _of_means(sample: Sample) -> dict[str, Any]:
    return {"difference": sample.mean(4), "interval": sample.mean_interval()}
