"""Gods, regions, figure classes and tokens are small numbers: indexes into `content.ids`."""

from typing import Final

from citow.content.ids import GODS, REGIONS, TOKENS

God = int
Region = int
Kind = int
Token = int
Regions = int  # a set of regions, with a bit for each

GOD_COUNT: Final = 5
# One past the last god, so that kills and hits credited to no god have a place in a list.
NOBODY: Final = 5

# Whose decision it is while a real table must say what chance brought.
TABLE: Final = "table"
# In a view, a card that its reader may not see.
HIDDEN: Final = "?"

REGION_COUNT: Final = 9
ALL_REGIONS: Final[tuple[Region, ...]] = tuple(range(REGION_COUNT))
NOWHERE: Final = -1
EVERYWHERE: Final = (1 << REGION_COUNT) - 1

CULTIST: Final = 0
WARRIOR: Final = 1
DAEMON: Final = 2
ALL_KINDS: Final[tuple[Kind, ...]] = (CULTIST, WARRIOR, DAEMON)

EVENT: Final = 0
HERO: Final = 1
NOBLE: Final = 2
PEASANT: Final = 3
SKAVEN: Final = 4
WARPSTONE: Final = 5
ALL_TOKENS: Final[tuple[Token, ...]] = (EVENT, HERO, NOBLE, PEASANT, SKAVEN, WARPSTONE)
NO_TOKEN: Final = -1

# The ids by number. NOBODY, NOWHERE and NO_TOKEN each find the None at the end.
GOD_IDS: Final[tuple[str | None, ...]] = (*GODS, None)
REGION_IDS: Final[tuple[str | None, ...]] = (*REGIONS, None)
TOKEN_IDS: Final[tuple[str | None, ...]] = (*TOKENS, None)

CARD_SPACES: Final = 2
# An upgrade can open a third.
ALL_SPACES: Final[tuple[int, ...]] = (0, 1, 2)
NO_SPACE: Final = -1

MAX_POWER: Final = 12
RUIN_AT: Final = 12
RUINATION_CARDS: Final = 5
WINNING_VP: Final = 50


def holds(regions: Regions, region: Region) -> bool:
    return regions >> region & 1 == 1


_LISTED: Final = tuple(
    tuple(region for region in ALL_REGIONS if holds(regions, region))
    for regions in range(EVERYWHERE + 1)
)


def listed(regions: Regions) -> tuple[Region, ...]:
    return _LISTED[regions]
