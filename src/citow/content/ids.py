"""The game's fixed names. The engine numbers each kind of thing in the order given here."""

from typing import Final, Literal, get_args

GodId = Literal["khorne", "nurgle", "tzeentch", "slaanesh", "horned-rat"]
RegionId = Literal[
    "norsca",
    "troll-country",
    "kislev",
    "empire",
    "bretonnia",
    "estalia",
    "tilea",
    "border-princes",
    "badlands",
]
KindId = Literal["cultist", "warrior", "daemon"]
TokenId = Literal["event", "hero", "noble", "peasant", "skaven", "warpstone"]
PhaseId = Literal["old-world", "draw", "summoning", "battle", "corruption", "end"]
EndingId = Literal["dial", "vp", "ruin", "old-world"]

GODS: Final[tuple[GodId, ...]] = get_args(GodId)
REGIONS: Final[tuple[RegionId, ...]] = get_args(RegionId)
KINDS: Final[tuple[KindId, ...]] = get_args(KindId)
TOKENS: Final[tuple[TokenId, ...]] = get_args(TokenId)
PHASES: Final[tuple[str, ...]] = get_args(PhaseId)
ENDINGS: Final[tuple[str, ...]] = get_args(EndingId)
LANGUAGES: Final = ("en", "hu")

BASE_GODS: Final = GODS[:4]
THE_RAT: Final = GODS[4]


def upgrade_id(card_set: str, name: str) -> str:
    """Both sets have upgrades of one name, so inside citow an upgrade's id includes its set."""
    return f"{card_set}/{name}"


def spelling(card: str) -> str:
    """A card's id as moves, files and the APIs have it: the table's set goes without saying."""
    return card.rpartition("/")[2]
