"""The game's fixed names. The engine numbers each kind of thing in the order given here."""

from typing import Final

GODS: Final = ("khorne", "nurgle", "tzeentch", "slaanesh", "horned-rat")
REGIONS: Final = (
    "norsca",
    "troll-country",
    "kislev",
    "empire",
    "bretonnia",
    "estalia",
    "tilea",
    "border-princes",
    "badlands",
)
KINDS: Final = ("cultist", "warrior", "daemon")
TOKENS: Final = ("event", "hero", "noble", "peasant", "skaven", "warpstone")
PHASES: Final = ("old-world", "draw", "summoning", "battle", "corruption", "end")
LANGUAGES: Final = ("en", "hu")

BASE_GODS: Final = GODS[:4]
THE_RAT: Final = GODS[4]
