"""What a simulation is to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from citow.bots import LEVELS
from citow.content import Content, builtin
from citow.engine.rules import Rules
from citow.errors import SetupError
from citow.game import table_rules


@dataclass(frozen=True)
class Plan:
    """Raises SetupError if this makes no game."""

    seats: Mapping[str, str]  # each god's bot
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    content: Content = field(default_factory=builtin)
    think_ms: int | None = None
    iterations: int | None = None

    def __post_init__(self) -> None:
        self.rules()
        for bot in self.seats.values():
            if bot not in LEVELS:
                raise SetupError(f"There is no bot {bot!r}. Choose from {', '.join(LEVELS)}.")

    def rules(self) -> Rules:
        return table_rules(self.seats, self.options, self.content)
