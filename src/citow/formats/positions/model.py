"""The format of a position, and writing one down; see docs/positions.md.

Cards are still named as they were typed.
"""

from typing import Annotated, Any, Final

import tomlkit
from pydantic import BeforeValidator, ConfigDict, Field, StrictInt, StrictStr

from citow.content.ids import GODS, KINDS, REGIONS, GodId, KindId, PhaseId
from citow.content.values import Flag, Model, Power
from citow.engine.constants import ALL_SPACES, RUINATION_CARDS
from citow.engine.figures import Figure
from citow.engine.options import Options
from citow.formats.names import LONGEST_NAME
from citow.formats.parsing import LONGEST_LIST

MOST_PHASES: Final = 60
# Far more than the box holds. A lesser excess gets a better message when it is laid out.
FEW: Final = Field(max_length=200)

Count = Annotated[StrictInt, Field(ge=0, le=999)]
Space = Annotated[StrictInt, Field(ge=1, le=len(ALL_SPACES))]
Die = Annotated[StrictInt, Field(ge=1, le=6)]
# The limit also makes Pydantic refuse half a surrogate pair, which JSON can spell and no page show.
Text = Annotated[StrictStr, Field(max_length=LONGEST_NAME)]
Cards = Annotated[tuple[Text, ...], Field(max_length=400)]
# A card of the region, by its name or by the number of its space.
CardHere = Annotated[
    Text, BeforeValidator(lambda given: str(given) if isinstance(given, int) else given)
]


class Table(Model):
    """Keys that are the ids of gods and regions keep their hyphens."""

    model_config = ConfigDict(
        alias_generator=lambda field: next(
            (name for name in (*GODS, *REGIONS) if name.replace("-", "_") == field), field
        )
    )

    def _given(self, ids: tuple[str, ...]) -> dict[int, Any]:
        fields = enumerate(name.replace("-", "_") for name in ids)
        return {at: getattr(self, field) for at, field in fields if field in self.model_fields_set}


class Sheet(Model):
    vp: Count = 0
    dial: Count = 0
    counters: Count = 0
    power: Power = 0
    peasants: Count = 0
    hand: Cards = ()
    deck: Cards | None = None
    discards: Cards = ()
    stored: Cards = ()
    upgrades: Cards = ()
    used_upgrades: Cards = ()


class Presence(Model):
    """What one god has in a region, and what it has done there this round."""

    cultist: Count = 0
    warrior: Count = 0
    daemon: Count = 0
    corruption: Count = 0
    kills: Count = 0
    placed: Count = 0
    dominated: Flag = False
    used_upgrades: Cards = ()


class Piece(Model):
    god: GodId
    figure: KindId


class SpecialFigure(Piece):
    """Singles out one of the figures that the region's numbers already count."""

    shielded: Flag = False
    used: Flag = False
    controller: GodId | None = None
    target_of: CardHere | None = None
    in_space: Space | None = None


class CaptiveFigure(Piece):
    card: CardHere


class RegionTable(Table):
    khorne: Presence = Presence()
    nurgle: Presence = Presence()
    tzeentch: Presence = Presence()
    slaanesh: Presence = Presence()
    horned_rat: Presence = Presence()

    event: Count = 0
    hero: Count = 0
    noble: Count = 0
    peasant: Count = 0
    skaven: Count = 0
    warpstone: Count = 0

    cards: Cards = ()
    card_spaces: Annotated[tuple[Space, ...], FEW] = ()
    special: Annotated[tuple[SpecialFigure, ...], FEW] = ()
    captives: Annotated[tuple[CaptiveFigure, ...], FEW] = ()
    ruined: Flag = False
    unscored_card: Annotated[StrictInt, Field(ge=0, le=RUINATION_CARDS)] = 0

    def presences(self) -> dict[int, Presence]:
        return self._given(GODS)


class Board(Table):
    norsca: RegionTable = RegionTable()
    troll_country: RegionTable = RegionTable()
    kislev: RegionTable = RegionTable()
    empire: RegionTable = RegionTable()
    bretonnia: RegionTable = RegionTable()
    estalia: RegionTable = RegionTable()
    tilea: RegionTable = RegionTable()
    border_princes: RegionTable = RegionTable()
    badlands: RegionTable = RegionTable()

    def regions(self) -> dict[int, RegionTable]:
        return self._given(REGIONS)


class Position(Board):
    gods: Annotated[tuple[GodId, ...], FEW]
    phases: Annotated[tuple[PhaseId, ...], Field(min_length=1, max_length=MOST_PHASES)]
    options: Options = Options()
    seed: Annotated[StrictInt, Field(ge=-(2**64), le=2**64)] = 0
    dice: Annotated[tuple[Die, ...], Field(max_length=LONGEST_LIST)] = ()
    typed_dice: Flag = False  # only the referee's page can wait for more
    moves: Annotated[tuple[Text, ...], Field(max_length=LONGEST_LIST)] = ()
    old_world_track: Annotated[tuple[Text, ...], Field(max_length=2)] = ()
    old_world_deck: Cards | None = None
    old_world_captives: Annotated[tuple[CaptiveFigure, ...], FEW] = ()

    khorne: Sheet = Sheet()
    nurgle: Sheet = Sheet()
    tzeentch: Sheet = Sheet()
    slaanesh: Sheet = Sheet()
    horned_rat: Sheet = Sheet()

    def sheets(self) -> dict[int, Sheet]:
        return self._given(GODS)


class CorrectedSheet(Sheet):
    hand_size: Count = 0


class Correction(Board):
    """Only the keys that are given count."""

    round: Annotated[Count, Field(ge=1)] = 1
    rounds_left: Count = 0  # the cards in the Old World deck
    old_world_track: Annotated[tuple[Text, ...], Field(max_length=2)] = ()
    old_world_captives: Annotated[tuple[CaptiveFigure, ...], FEW] = ()

    khorne: CorrectedSheet = CorrectedSheet()
    nurgle: CorrectedSheet = CorrectedSheet()
    tzeentch: CorrectedSheet = CorrectedSheet()
    slaanesh: CorrectedSheet = CorrectedSheet()
    horned_rat: CorrectedSheet = CorrectedSheet()

    def sheets(self) -> dict[int, CorrectedSheet]:
        return self._given(GODS)


def piece_of(figure: Figure) -> dict[str, Any]:
    return {"god": GODS[figure.owner], "figure": KINDS[figure.kind]}


def as_data(position: Position) -> dict[str, Any]:
    return position.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def as_toml(position: Position) -> str:
    """A table for each god and region, and one line for each of its keys."""
    document = tomlkit.document()
    entries = as_data(position).items()
    for key, value in sorted(
        entries, key=lambda one: (isinstance(one[1], dict), one[0] in REGIONS)
    ):
        if isinstance(value, dict):
            document[key] = {inner: _inline(one) for inner, one in value.items()}
        else:
            document[key] = _inline(value)
    return tomlkit.dumps(document)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(one) for one in value)
        return array.multiline(len(array.as_string()) > 80)
    return value
