"""Prompts and refusals, as ids and numbers. `citow.text` makes sentences of them."""

from typing import Any, Final, Self

from mypy_extensions import mypyc_attr

from citow.content.ids import GODS, REGIONS, TOKENS, spelling
from citow.engine.constants import NO_TOKEN, NOBODY, NOWHERE, God, Region, Token
from citow.engine.figures import Figure

FIELDS: Final = (
    "kind",
    "god",
    "region",
    "origin",
    "figure",
    "token",
    "cards",
    "source",
    "amount",
    "values",
    "detail",
)

# By number. NOBODY, NOWHERE and NO_TOKEN each find the None at the end.
GOD_IDS: Final[tuple[str | None, ...]] = (*GODS, None)
REGION_IDS: Final[tuple[str | None, ...]] = (*REGIONS, None)
TOKEN_IDS: Final[tuple[str | None, ...]] = (*TOKENS, None)


@mypyc_attr(acyclic=True)
class Statement:
    """Neither a dataclass nor watched by the garbage collector: compiled, both would be slow."""

    def __init__(
        self,
        kind: str,
        god: str | None = None,
        region: str | None = None,
        origin: str | None = None,
        figure: str | None = None,
        token: str | None = None,
        cards: tuple[str, ...] = (),
        source: str | None = None,
        amount: int = 0,
        values: tuple[int, ...] = (),
        detail: str | None = None,
    ) -> None:
        self.kind: Final = kind
        self.god: Final = god
        self.region: Final = region
        self.origin: Final = origin
        self.figure: Final = figure  # as moves name it: "nurgle controlled cultist"
        self.token: Final = token
        self.cards: Final = cards
        self.source: Final = source  # the card or upgrade that is the cause
        self.amount: Final = amount
        self.values: Final = values
        self.detail: Final = detail

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Statement) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_dict()})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), tuple([getattr(self, name) for name in FIELDS])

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
            GOD_IDS[god],
            REGION_IDS[region],
            REGION_IDS[origin],
            None if figure is None else figure.words,
            TOKEN_IDS[token],
            cards,
            source or None,
            amount,
            values,
            detail or None,
        )

    def to_dict(self) -> dict[str, Any]:
        """With cards in their public spelling."""
        given = {name: getattr(self, name) for name in FIELDS}
        given["cards"], given["values"] = [spelling(card) for card in self.cards], list(self.values)
        given["source"] = spelling(self.source or "")
        return {key: value for key, value in given.items() if value}


@mypyc_attr(acyclic=True)
class Prompt(Statement):
    """The question that `god` must answer: its kind is a step's id or an effect's name."""


@mypyc_attr(acyclic=True)
class Refusal(Statement):
    """Why a move is illegal. `citow.engine.refusals` lists the kinds."""
