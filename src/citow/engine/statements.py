"""What the engine has to say, as ids and numbers. `citow.text` makes sentences of it."""

from dataclasses import dataclass, fields
from typing import Any, Self

from citow.content.ids import GODS, REGIONS, TOKENS
from citow.engine.figures import Figure
from citow.engine.names import NO_TOKEN, NOBODY, NOWHERE, God, Region, Token


@dataclass(frozen=True)
class Statement:
    kind: str
    god: str | None = None
    region: str | None = None
    origin: str | None = None
    figure: str | None = None  # as moves name it: "nurgle controlled cultist"
    token: str | None = None
    cards: tuple[str, ...] = ()
    source: str | None = None  # the card or upgrade that is the cause
    amount: int = 0
    values: tuple[int, ...] = ()
    detail: str | None = None

    @classmethod
    def of(
        cls,
        kind: str,
        god: God = NOBODY,
        region: Region = NOWHERE,
        origin: Region = NOWHERE,
        figure: Figure | None = None,
        token: Token = NO_TOKEN,
        cards: tuple[str, ...] = (),
        source: str = "",
        amount: int = 0,
        values: tuple[int, ...] = (),
        detail: str = "",
    ) -> Self:
        """From the engine's numbers."""
        return cls(
            kind,
            None if god == NOBODY else GODS[god],
            None if region == NOWHERE else REGIONS[region],
            None if origin == NOWHERE else REGIONS[origin],
            None if figure is None else figure.words,
            None if token == NO_TOKEN else TOKENS[token],
            cards,
            source or None,
            amount,
            values,
            detail or None,
        )

    def to_dict(self) -> dict[str, Any]:
        given = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {key: list(v) if isinstance(v, tuple) else v for key, v in given if v}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        given: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
        return cls(**given)


class Prompt(Statement):
    """The question that `god` must answer: its kind is a step's id or an effect's name."""


class Refusal(Statement):
    """Why a move is illegal. `citow.engine.refusals` lists the kinds."""
