"""A plan whose seats may hold users' own bots."""

import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from citow.analysis.simulation import Plan, Player
from citow.bots import LEVELS
from citow.engine.errors import SetupError
from citow.lab.own_bots import OwnBot, is_own

UNPAIRED: Final = (
    "A hard bot that thinks against the clock plays a pair's two games differently, whatever the "
    "content. Give --iterations without --think-ms for pairs that go alike."
)


@dataclass(frozen=True)
class LabPlan(Plan):
    """A seat's bot is a level or `module:Class`. Its games raise LabError if such a bot fails."""

    folder: Path = field(default_factory=Path.cwd)  # where users' bots are looked for first

    def __post_init__(self) -> None:
        super().__post_init__()
        for bot in self.seats.values():
            if bot not in LEVELS and not is_own(bot):
                raise SetupError(
                    f"There is no bot {bot!r}. Choose from {', '.join(LEVELS)}, "
                    "or name your own as my_module:MyBot."
                )

    @property
    def own_bots(self) -> list[str]:
        return [bot for bot in self.seats.values() if is_own(bot)]

    def bot(self, god: str, seed: int) -> Player:
        if not is_own(self.seats[god]):
            return super().bot(god, seed)
        # For a bot that takes no seed. Not enough on a cluster, where Dask draws from it too.
        random.seed(seed)
        return OwnBot(self.seats[god], self.folder, seed)
