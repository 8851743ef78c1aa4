"""The format of a saved position. Raise `FORMAT` for any change, and upgrade older ones here."""

from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from citow.content.ids import EndingId, GodId, KindId, PhaseId, RegionId, TokenId
from citow.engine.options import Options

# Format 2 is format 1 with `real_table`. A game without one is still written, and read, as 1.
FORMAT: Final = 2

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Few = Annotated[int, Field(ge=0, le=99)]
Space = Annotated[int, Field(ge=0, le=2)]
Cards = Annotated[tuple[str, ...], Field(max_length=400)]
SavedTally = tuple[tuple[str, GodId | None, RegionId | None, int], ...]


class Saved(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SavedFigure(Saved):
    owner: GodId
    kind: KindId
    controller: GodId | None = None
    marks: tuple[Literal["shielded", "marked", "used", "slain"], ...] = ()
    bond: Space | None = None
    blocks: Space | None = None


class SavedCaptive(Saved):
    figure: SavedFigure
    card: str
    region: RegionId | None
    space: Space | None


class SavedEffect(Saved):
    card: str
    index: Few
    space: Space | None
    god: GodId | None = None  # only for a god's own rule, which has no card


class SavedStep(Saved):
    """`fields` number gods, regions, figure classes and tokens as `content.ids` orders them."""

    step: str
    fields: dict[str, bool | int | str | tuple[int, ...]] = Field(default_factory=dict)
    effect: SavedEffect | None = None
    figure: SavedFigure | None = None


class SavedGod(Saved):
    vp: Count
    power: Annotated[int, Field(ge=0, le=12)]
    dial: Few
    counters: Count
    peasants: Few
    reserve: tuple[Few, Few, Few]
    hand: Cards
    deck: Cards
    discards: Cards
    stored: Cards
    upgrades: Cards


class SavedRegion(Saved):
    figures: Annotated[tuple[SavedFigure, ...], Field(max_length=300)] = ()
    tokens: dict[TokenId, Few] = Field(default_factory=dict)
    corruption: dict[GodId, Count] = Field(default_factory=dict)
    spaces: tuple[str, str, str] = ("", "", "")
    ruination_card: Annotated[int, Field(ge=0, le=5)] = 0


ByAttacker = Annotated[list[Count], Field(min_length=6, max_length=6)]


class SavedBattle(Saved):
    region: RegionId
    fighters: tuple[SavedFigure, ...]
    rolled: ByAttacker
    hits: ByAttacker
    fours: ByAttacker
    parting: tuple[tuple[GodId, GodId, Count], ...]
    kills: tuple[tuple[GodId | None, SavedFigure], ...]


class SavedChance(Saved):
    key: str
    used: Annotated[int, Field(ge=0)]
    script: tuple[Annotated[int, Field(ge=1, le=6)], ...]


class SavedResult(Saved):
    reason: EndingId
    winners: list[GodId]


class SavedRealTable(Saved):
    held: tuple[GodId, ...]  # their `hand` and `deck` are placeholders, as `old_world_deck` is
    by_hand: Cards


class SavedState(Saved):
    format: Literal[1, 2]
    real_table: SavedRealTable | None = None
    options: Options
    chance: SavedChance
    round: Count
    phase: PhaseId
    corruption_step: bool
    result: SavedResult | None
    gods: Annotated[dict[GodId, SavedGod], Field(min_length=3)]
    regions: Annotated[dict[RegionId, SavedRegion], Field(min_length=9)]
    unscored: tuple[RegionId, ...]
    captives: tuple[SavedCaptive, ...]
    track: tuple[str, str]
    old_world_deck: Cards
    old_world_seen: Cards
    this_round: SavedTally
    this_phase: SavedTally
    battle: SavedBattle | None
    stack: Annotated[tuple[SavedStep, ...], Field(max_length=1000)]
