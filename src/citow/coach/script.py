"""The guided round: its table, its moves, and the lessons between them.

Only what the round shows is fixed. The rest of each deck, and every die after the scripted ones,
come from a secret key as in any other game.
"""

from dataclasses import dataclass
from typing import Final, Literal

from citow.content import builtin
from citow.content.ids import GODS, REGIONS, TOKENS
from citow.engine import flow, hands
from citow.engine.chance import Chance
from citow.engine.pieces import place_tokens
from citow.engine.state import State
from citow.game import Game, table_rules

LEARNER: Final = "khorne"
SEATS: Final = {LEARNER: "human", "nurgle": "easy", "slaanesh": "easy"}

OLD_WORLD_CARD: Final = "warpstone-discovery"
CARD: Final = "ritual-slaying"
FIRST_CARDS: Final = ("blood-frenzy", "the-skull-throne", "battle-cry", CARD, "reborn-in-blood")
STARTING_TOKENS: Final = {
    "noble": ("tilea", "border-princes"),
    "warpstone": ("norsca", "bretonnia", "estalia"),
    "peasant": ("troll-country", "kislev", "empire", "badlands"),
}
# Khorne and Nurgle in Bretonnia, then Khorne and Slaanesh in Tilea.
DICE: Final = (5, 2, 4, 6, 1, 4, 3)

Sight = Literal[
    "plaque", "points", "dial", "counters", "deck", "track", "ruins", "hand", "power", "region",
    "corruption", "forecast", "hint",
]  # fmt: skip


@dataclass(frozen=True)
class Rival:
    move: str


@dataclass(frozen=True)
class Cue:
    """The first event of this kind, with this god and in this region if they are given."""

    kind: str
    god: str | None = None
    region: str | None = None


@dataclass(frozen=True)
class Lesson:
    """Something to read or, with a `move`, to do. Its words are under `guide.lesson.<id>`."""

    id: str
    rule: str | None = None
    sight: Sight | None = None  # what it points at; a task points at its move
    region: str | None = None
    follower: str | None = None  # one of the learner's that it speaks of
    cue: Cue | None = None  # it stops the move before it here, rather than at its end
    move: str | None = None  # `*` stands for anything


SCRIPT: Final[tuple[Lesson | Rival, ...]] = (
    Lesson("welcome", sight="plaque"),
    Lesson("points", "E6", "points"),
    Lesson("dial", "T1", "dial"),
    Lesson("clock", "E6", "deck"),
    Rival("choose estalia"),
    Lesson("old-world", "O1", "track", "estalia", cue=Cue("place-token")),
    Lesson("draw", "D1", "hand", cue=Cue("drew", LEARNER)),
    Lesson("power", "U1", "power"),
    Lesson("summon", "U3", None, "bretonnia", "warrior", move="summon warrior bretonnia"),
    Rival("summon cultist bretonnia"),
    Rival("summon cultist tilea"),
    Lesson("adjacent", "U4", None, "tilea", "warrior", move="summon warrior tilea"),
    Rival("summon cultist estalia"),
    Rival("summon warrior tilea"),
    Lesson("region", "R2", "region", "tilea"),
    Lesson("cultist", "R5", None, "tilea", "cultist", move="summon cultist tilea"),
    Rival("summon cultist bretonnia"),
    Rival("summon cultist border-princes"),
    Lesson("card", "U5", None, "tilea", move=f"play {CARD} tilea"),
    Rival("summon cultist estalia"),
    Rival("summon cultist border-princes"),
    Lesson("forecast", None, "forecast", "tilea"),
    Lesson("pass", "U2", move="pass"),
    Rival("summon warrior bretonnia"),
    Rival("pass"),
    Rival("summon cultist estalia"),
    Lesson("battle", "B3", "region", "bretonnia", "warrior", Cue("roll")),
    Lesson("hits", "B5", None, "bretonnia", move="kill nurgle cultist"),
    Lesson("counter", "T1", "counters", "bretonnia", cue=Cue("counter")),
    Lesson("loss", "B6", "region", "bretonnia", "warrior", Cue("kill", "nurgle")),
    Lesson("six", "B4", "region", "tilea", cue=Cue("roll", LEARNER)),
    Lesson("defence", "B5", None, "tilea", move="kill slaanesh warrior"),
    Lesson("last-blow", "B6", "region", "tilea", cue=Cue("roll", "slaanesh")),
    Lesson("resisted", "R2", "region", "estalia", cue=Cue("no-domination", region="estalia")),
    Lesson("dominated", "R4", "region", "tilea", cue=Cue("score", LEARNER, "tilea")),
    Lesson("corruption", "R5", "corruption", "estalia", cue=Cue("counter", "nurgle")),
    Lesson("ruin", "R6", "ruins", "estalia", cue=Cue("counter", "nurgle")),
    Lesson("ticks", "E5", "counters", cue=Cue("clean-up")),
    Lesson("upgrade", "E5", move="upgrade *"),
    Lesson("farewell", sight="hint", cue=Cue("score", "slaanesh")),
)


def opening() -> Game:
    """With the built-in content, since an owner's corrections could spoil the script."""
    rules = table_rules(SEATS, {}, builtin())
    chance = Chance.seeded(None, DICE)
    state = State(rules, chance)
    state.events = []
    old_world = _stacked((OLD_WORLD_CARD,), chance.shuffled(rules.old_world_pool))
    state.old_world_deck = old_world[: flow.old_world_deck_size(len(SEATS))]
    for token, regions in STARTING_TOKENS.items():
        for region in regions:
            place_tokens(state, TOKENS.index(token), REGIONS.index(region), 1, "")
    for god in rules.gods:
        top = FIRST_CARDS if GODS[god] == LEARNER else ()
        state.power[god] = rules.sheets[god].power
        state.decks[god] = _stacked(top, chance.shuffled(rules.decks[god]))
        hands.draw(state, god, flow.STARTING_HAND)
    state.push(flow.BeginRound())
    flow.advance(state)
    return Game(state)


def _stacked(top: tuple[str, ...], deck: tuple[str, ...]) -> tuple[str, ...]:
    for card in top:
        deck = hands.without(deck, card)
    return top + deck
