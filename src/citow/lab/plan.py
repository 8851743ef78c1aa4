"""What a simulation is to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from citow.bots import LEVELS
from citow.content import Content, builtin
from citow.engine.rules import Rules
from citow.errors import SetupError
from citow.game import table_rules
from citow.lab.own_bots import is_own

BUILT_IN: Final = "built-in"
UNPAIRED: Final = (
    "A hard bot that thinks against the clock plays a pair's two games differently, whatever the "
    "content. Give --iterations without --think-ms for pairs that go alike."
)
NO_DIFFERENCE: Final = (
    "The two contents differ in nothing that is in play. If the change is to another god, card "
    "set or Old World deck, bring that in with --seat or --option."
)


@dataclass(frozen=True)
class Plan:
    """Raises SetupError if this makes no game."""

    seats: Mapping[str, str]  # each god's bot: a level, or `module:Class`
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    content: Content = field(default_factory=builtin)
    think_ms: int | None = None
    iterations: int | None = None
    content_name: str = BUILT_IN
    folder: Path = field(default_factory=Path.cwd)  # where users' bots are looked for first

    def __post_init__(self) -> None:
        self.rules()
        for bot in self.seats.values():
            if bot not in LEVELS and not is_own(bot):
                raise SetupError(
                    f"There is no bot {bot!r}. Choose from {', '.join(LEVELS)}, "
                    "or name your own as my_module:MyBot."
                )

    @property
    def own_bots(self) -> list[str]:
        return [bot for bot in self.seats.values() if is_own(bot)]

    @property
    def is_timed(self) -> bool:
        """Whether the clock has a say in the moves, so that no game can be played again."""
        by_the_clock = self.think_ms is not None or self.iterations is None
        return by_the_clock and "hard" in self.seats.values()

    def in_play(self) -> list[object]:
        """The parts of the content that this table uses."""
        rules = self.rules()
        sheets = [rules.sheets[god] for god in rules.gods]
        return [self.content.board, rules.regions, sheets, rules.cards]

    def rules(self) -> Rules:
        return table_rules(self.seats, self.options, self.content)
